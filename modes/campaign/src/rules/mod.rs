//! The campaign: on foot with a missile launcher, against every tank in four mazes, or on a map.
//!
//! [`Campaign`] is the whole game. The level being played is a `LevelState`, whose rules are spread
//! over the files here by subject.

mod actors;
mod autopilot;
mod checkpoint;
mod collisions;
mod command;
mod commander;
mod event;
mod explosion;
mod explosives;
mod fights;
mod generate;
mod hazards;
mod instruments;
mod items;
mod mission;
mod movement;
mod player;
mod scenario;
mod scripted;
mod state;
mod tank;
#[cfg(test)]
mod tests;
pub mod tuning;
mod weapons;

pub use actors::{Actor, GAME};
pub use autopilot::Autopilot;
pub use checkpoint::Carried;
pub use command::Command;
pub use commander::CommanderPhase;
pub use event::{Event, ExplosionKind};
pub use explosives::{Dynamite, Mine};
pub use fights::Fight;
pub use instruments::Contact;
pub use items::{Item, ItemKind, KitSize};
pub use player::{Jetpack, Periscope, Player};
pub use scenario::Scenario;
pub use scripted::ScriptedLevel;
pub use sim::Phase;
pub use tank::{Behaviour, Tank, TankKind};
pub use weapons::{Rocket, Team, Warhead};

use level::Level;
use level::maze::Maze;
use sim::hash::StateHasher;
use sim::multiplayer::Seat;
use sim::progress::{Par, Progress, Step};
use sim::{Difficulty, LevelGame, Outcome, Simulation};
use state::{LevelState, Place};

#[derive(Clone, Debug)]
pub struct Campaign {
    progress: Progress,
    ticks: u32,
    cheated: bool,
    state: LevelState,
}

impl Simulation for Campaign {
    type Command = Command;
    type Event = Event;

    fn tick(&mut self, command: &Command) {
        let command = command.sanitised();
        self.state.events.clear();
        self.ticks = self.ticks.wrapping_add(1);
        match self.progress.begin_tick(command.advance) {
            Step::Play => self.play(&command),
            Step::Wait => self.wait(&command),
            Step::Respawn => self.state.respawn(),
            Step::NextLevel => {
                let player = self.state.player.clone();
                self.state =
                    LevelState::generate(self.seed(), self.difficulty(), self.level(), player);
                self.state.emit_start_events();
                self.progress.lives += self.state.params().bonus_lives;
            }
        }
        if self.progress.new_phase() == Some(Phase::Playing) {
            // The click that left the screen must not also spend a missile.
            self.state.player.reload = tuning::RELOAD_SECONDS / 2.0;
        }
        self.state.events.extend(self.progress.new_phase().map(Event::PhaseChanged));
    }

    fn events(&self) -> &[Event] {
        &self.state.events
    }

    fn outcome(&self, _: Seat) -> Outcome {
        self.phase().outcome()
    }

    fn state_hash(&self) -> u64 {
        let mut hasher = StateHasher::default();
        hasher.u32s([self.ticks, self.phase() as u32, self.lives().into(), self.cheated.into()]);
        hasher.u32s([self.level().into(), self.score(), self.total().shots]);
        self.state.hash_into(&mut hasher);
        hasher.finish()
    }
}

impl LevelGame for Campaign {
    fn progress(&self) -> &Progress {
        &self.progress
    }
}

impl Campaign {
    /// A game that starts at `level`, counted from 1.
    pub fn new(seed: u64, difficulty: Difficulty, level: u8) -> Self {
        Scenario::level(seed, difficulty, level).begin()
    }

    fn starting_with(seed: u64, mut state: LevelState) -> Self {
        state.emit_start_events();
        let last = if let Place::Maze(_) = state.place { tuning::LEVELS } else { 1 };
        let levels = [state.stats.level, last];
        let progress = Progress::new(seed, state.difficulty, levels, state.params().lives);
        Self { progress, ticks: 0, cheated: false, state }
    }

    fn play(&mut self, command: &Command) {
        self.cheated |= command.cheat;
        self.state.tick(command);
        let seconds = tuning::level_plan(self.level()).par_seconds;
        let par = Par { seconds, points_per_second: tuning::POINTS_PER_SECOND };
        let is_hunt_over = self.tanks_left() == 0 && self.state.stats.kills > 0;
        let is_cleared =
            self.mechanisms().and_then(map::Mechanisms::is_complete).unwrap_or(is_hunt_over);
        let is_alive = self.player().is_alive();
        self.progress.end_play(&mut self.state.stats, is_cleared, is_alive, par);
        if self.phase().is_cleared() {
            self.state.player.health = self.state.player.health.max(1.0);
        }
    }

    /// The level goes on behind a screen. A player who has cleared it can look round, unharmed.
    fn wait(&mut self, command: &Command) {
        let Player { yaw, pitch, .. } = self.state.player;
        if self.phase().is_cleared() {
            self.state.player.shield = tuning::SHIELD_SECONDS;
            self.state.tick(&Command {
                yaw: command.yaw,
                pitch: command.pitch,
                ..Command::default()
            });
            self.state.player.shield = 0.0;
        } else {
            self.state.tick(&Command { yaw, pitch, ..Command::default() });
        }
    }

    /// Differs for each maze; a seed for its decoration.
    pub fn level_seed(&self) -> u64 {
        self.state.seed
    }

    /// Since the start.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// If so, the score is no record.
    pub fn cheated(&self) -> bool {
        self.cheated
    }

    pub fn score(&self) -> u32 {
        self.total().score()
    }

    pub fn world(&self) -> &Level {
        &self.state.world
    }

    /// None on a map.
    pub fn maze(&self) -> Option<&Maze> {
        self.state.maze()
    }

    pub fn player(&self) -> &Player {
        &self.state.player
    }

    pub fn tanks(&self) -> &[Tank] {
        &self.state.tanks
    }

    /// Counting a commander who is still to come.
    pub fn tanks_left(&self) -> u32 {
        self.state.tanks.len() as u32 + u32::from(self.state.boss_fight.awaits_commander())
    }

    pub fn commander(&self) -> Option<(&Tank, CommanderPhase)> {
        let tank = self.tanks().iter().find(|tank| tank.kind == TankKind::Commander)?;
        Some((tank, self.state.boss_fight.phase))
    }

    pub fn items(&self) -> &[Item] {
        &self.state.items
    }

    pub fn rockets(&self) -> &[Rocket] {
        &self.state.ordnance.rockets
    }

    pub fn mines(&self) -> &[Mine] {
        &self.state.ordnance.mines
    }

    pub fn dynamite(&self) -> &[Dynamite] {
        &self.state.ordnance.dynamite
    }
}
