//! The campaign: on foot with a missile launcher, against every tank in four mazes, or on maps.
//!
//! [`Campaign`] is the whole game. The level being played is a `LevelState`, whose rules are spread
//! over the files here by subject.

mod actors;
mod arsenal;
mod autopilot;
mod bosses;
mod collisions;
mod command;
mod commander;
mod damage;
mod enemy;
mod event;
mod explosion;
mod explosives;
mod fights;
mod generate;
mod goals;
mod hazards;
mod instruments;
mod inventory;
mod items;
mod map_level;
mod maze_save;
mod mission_save;
mod movement;
mod operations;
mod ordnance;
mod player;
mod scenario;
mod scripted;
mod state;
#[cfg(test)]
mod tests;
pub mod tuning;
mod weapons;
mod wrecks;

pub use actors::{Actor, GAME, enemies_of};
pub use arsenal::{Hands, PerWeapon, Weapon};
pub use autopilot::Autopilot;
pub use command::Command;
pub use enemy::{Behaviour, Broken, Enemy, EnemyKind, Part};
pub use event::{Event, ExplosionKind};
pub use explosives::{Charge, Dynamite, Mine};
pub use fights::{Fight, boss_fight};
pub use goals::{Goal, Task};
pub use instruments::Contact;
pub use items::{Item, ItemKind, KitSize};
pub use maze_save::Carried;
pub use mission_save::MissionSave;
pub use operations::{MISSIONS, SavedOperations};
pub use ordnance::{Rocket, Shot, Team, Warhead};
pub use player::{Jetpack, Periscope, Player};
pub use scenario::Scenario;
pub use scripted::ScriptedLevel;
pub use sim::{Phase, Restart};
pub use state::Uses;
pub use wrecks::Wreck;

use level::Level;
use level::maze::Maze;
use operations::Operations;
use sim::hash::StateHasher;
use sim::multiplayer::Seat;
use sim::progress::{Par, Progress, Step};
use sim::{Difficulty, LevelGame, Outcome, Simulation};
use state::LevelState;

#[derive(Clone, Debug)]
pub struct Campaign {
    progress: Progress,
    ticks: u32,
    cheated: bool,
    state: LevelState,
    operations: Operations,
}

impl Simulation for Campaign {
    type Command = Command;
    type Event = Event;

    fn tick(&mut self, command: &Command) {
        let command = command.sanitised();
        self.state.events.clear();
        self.ticks = self.ticks.wrapping_add(1);
        if let Some(from) = command.restart {
            return self.restart(from);
        }
        if let Some(seconds) = &mut self.operations.briefing {
            *seconds += sim::TICK;
            self.operations
                .briefing
                .take_if(|it| command.advance && *it >= tuning::BRIEFING_SECONDS);
            return;
        }
        match self.progress.begin_tick(command.advance && self.wanted_map().is_none()) {
            Step::Play => self.play(&command),
            Step::Wait => self.wait(&command),
            Step::Respawn if self.maze().is_some() => self.state.respawn(),
            Step::Respawn => self.restart(Restart::Checkpoint),
            Step::NextLevel => match self.operations.next_map.take() {
                Some(map) => self.begin_next_mission(&map),
                None => self.begin_next_maze(),
            },
        }
        if self.progress.new_phase() == Some(Phase::Playing) {
            // The click that left the screen must not also spend a missile.
            let hands = &mut self.state.player.hands;
            (hands.wait, hands.full_wait) = (tuning::RELOAD_SECONDS / 2.0, tuning::RELOAD_SECONDS);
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

    fn starting_with(seed: u64, state: LevelState) -> Self {
        let last = if state.maze().is_some() { tuning::LEVELS } else { state.stats.level };
        Self::of_levels(seed, state, last)
    }

    fn of_levels(seed: u64, mut state: LevelState, last: u8) -> Self {
        state.emit_start_events();
        let mut progress =
            Progress::new(seed, state.difficulty, [state.stats.level, last], state.params().lives);
        progress.replay(state.stats);
        progress.has_endless_lives = state.maze().is_none();
        Self { progress, ticks: 0, cheated: false, state, operations: Operations::default() }
    }

    fn begin_next_maze(&mut self) {
        let LevelState { player, uses, .. } = &self.state;
        let mut state =
            LevelState::generate(self.seed(), self.difficulty(), self.level(), player.clone());
        state.uses = *uses;
        state.emit_start_events();
        self.progress.lives += state.params().bonus_lives;
        self.state = state;
    }

    fn play(&mut self, command: &Command) {
        self.cheated |= command.cheat;
        self.state.tick(command);
        let par = Par { seconds: self.par_seconds(), points_per_second: tuning::POINTS_PER_SECOND };
        let is_hunt_over = self.enemies_left() == 0 && self.state.stats.kills > 0;
        let is_cleared = self.mechanisms().map_or(is_hunt_over, map::Mechanisms::is_complete);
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

    pub fn enemies(&self) -> &[Enemy] {
        &self.state.enemies
    }

    /// Counting a commander who is still to come.
    pub fn enemies_left(&self) -> u32 {
        self.state.enemies.len() as u32 + u32::from(self.state.commander_fight.awaits_commander())
    }

    /// A level that is cleared sooner earns a bonus.
    pub fn par_seconds(&self) -> f32 {
        self.map()
            .map_or_else(|| tuning::level_plan(self.level()).par_seconds, |map| map.par_seconds)
    }

    pub fn uses(&self) -> Uses {
        self.state.uses
    }

    pub fn wrecks(&self) -> &[Wreck] {
        &self.state.wrecks
    }

    pub fn charges(&self) -> &[Charge] {
        &self.state.ordnance.charges
    }

    /// The missile that the player is steering, and looks from.
    pub fn guided_missile(&self) -> Option<&Rocket> {
        self.rockets().iter().find(|it| Some(it.id) == self.player().guiding)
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
