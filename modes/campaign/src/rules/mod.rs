//! The campaign: on foot with a missile launcher, against every tank in four mazes.
//!
//! [`Campaign`] runs the lives, levels and screens. The level being played is a `World`, whose
//! rules are spread over the files here by subject.

mod autopilot;
mod checkpoint;
mod command;
mod commander;
mod event;
mod explosion;
mod explosives;
mod fights;
mod instruments;
mod items;
mod level;
mod ordnance;
mod player;
mod puppets;
mod stage;
mod tank;
#[cfg(test)]
mod tests;
mod traffic;
pub mod tuning;
mod world;

pub use autopilot::Autopilot;
pub use checkpoint::Carried;
pub use command::Command;
pub use commander::CommanderPhase;
pub use event::{Event, ExplosionKind};
pub use explosives::{Dynamite, Mine};
pub use fights::Fight;
pub use instruments::Contact;
pub use items::{Item, ItemKind, KitSize};
pub use ordnance::Team;
pub use player::{Jetpack, Periscope, Player};
pub use puppets::Puppets;
pub use sim::{Phase, Tally};
pub use stage::Stage;
pub use tank::{Behaviour, Tank, TankKind};

use sim::digest::Digest;
use sim::maze::Maze;
use sim::rng::Rng;
use sim::rocket::Rocket;
use sim::{Difficulty, TICK};
use world::World;

#[derive(Clone, Debug)]
pub struct Campaign {
    seed: u64,
    ticks: u32,
    phase: Phase,
    phase_ticks: u32,
    lives: u8,
    cheated: bool,
    tallies: Vec<Tally>,
    world: World,
}

impl Campaign {
    /// A game that starts at `level`, counted from 1.
    pub fn new(seed: u64, difficulty: Difficulty, level: u8) -> Self {
        Stage::level(seed, difficulty, level).begin()
    }

    fn starting_with(seed: u64, mut world: World) -> Self {
        world.announce();
        Self {
            seed,
            ticks: 0,
            phase: Phase::Playing,
            phase_ticks: 0,
            lives: world.rules().lives,
            cheated: false,
            tallies: vec![world.tally],
            world,
        }
    }

    /// Advances by one tick. The world goes on behind a level or death screen.
    pub fn tick(&mut self, command: &Command) {
        let command = command.sanitised();
        self.world.events.clear();
        self.ticks = self.ticks.wrapping_add(1);
        self.phase_ticks = self.phase_ticks.saturating_add(1);
        match self.phase {
            Phase::Playing => self.play(&command),
            _ if command.advance && self.can_advance() => self.advance(),
            Phase::LevelCleared | Phase::Won => {
                self.world.player.shield = tuning::SHIELD_SECONDS;
                let Command { yaw, pitch, .. } = command;
                self.world.tick(&Command { yaw, pitch, ..Command::default() });
                self.world.player.shield = 0.0;
            }
            Phase::Dead | Phase::Lost => {
                let Player { yaw, pitch, .. } = self.world.player;
                self.world.tick(&Command { yaw, pitch, ..Command::default() });
            }
        }
    }

    fn play(&mut self, command: &Command) {
        self.cheated |= command.cheat;
        self.world.tally.ticks = self.world.tally.ticks.saturating_add(1);
        self.world.tick(command);
        if self.world.tally.kills > 0 && self.tanks_left() == 0 {
            // A last tank that takes the player with it has still lost.
            self.world.player.health = self.world.player.health.max(1.0);
            let par = tuning::level_plan(self.level()).par_seconds;
            let for_accuracy = tuning::ACCURACY_POINTS * u32::from(self.level());
            self.world.tally.close(par, tuning::POINTS_PER_SECOND, for_accuracy);
            let last = self.level() == tuning::LEVELS;
            self.enter(if last { Phase::Won } else { Phase::LevelCleared });
        } else if !self.world.player.is_alive() {
            self.world.tally.deaths += 1;
            self.lives -= 1;
            self.enter(if self.lives == 0 { Phase::Lost } else { Phase::Dead });
        }
        self.tallies.pop();
        self.tallies.push(self.world.tally);
    }

    fn advance(&mut self) {
        match self.phase {
            Phase::Playing => return,
            Phase::Dead => self.world.respawn(),
            Phase::LevelCleared => {
                self.world = self.world.next_level(self.seed);
                self.world.announce();
                self.tallies.push(self.world.tally);
                self.lives += self.world.rules().bonus_lives;
            }
            Phase::Won | Phase::Lost => {
                let seed = Rng::new(self.seed, 0).seed();
                let fresh = Self::new(seed, self.difficulty(), self.tallies[0].level);
                *self = Self { ticks: self.ticks, ..fresh };
            }
        }
        // The click that left the screen must not also spend a missile.
        self.world.player.reload = tuning::RELOAD_SECONDS / 2.0;
        self.enter(Phase::Playing);
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.phase_ticks) = (phase, 0);
        self.world.events.push(Event::PhaseChanged(phase));
    }

    /// What happened in the last tick, or at the start.
    pub fn events(&self) -> &[Event] {
        &self.world.events
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Seconds since the phase began.
    pub fn phase_seconds(&self) -> f32 {
        self.phase_ticks as f32 * TICK
    }

    /// Whether `advance` would be heeded now.
    pub fn can_advance(&self) -> bool {
        self.phase != Phase::Playing && self.phase_seconds() >= tuning::SCREEN_SECONDS
    }

    pub fn difficulty(&self) -> Difficulty {
        self.world.difficulty
    }

    pub fn level(&self) -> u8 {
        self.world.tally.level
    }

    /// Differs for each maze; a seed for its decoration.
    pub fn level_seed(&self) -> u64 {
        self.world.seed
    }

    /// Since the start.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Counting the one being lived.
    pub fn lives(&self) -> u8 {
        self.lives
    }

    /// If so, the score is no record.
    pub fn cheated(&self) -> bool {
        self.cheated
    }

    /// One for each level played; the last is this level's.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    /// This level's.
    pub fn tally(&self) -> &Tally {
        &self.tallies[self.tallies.len() - 1]
    }

    /// The whole game's.
    pub fn total(&self) -> Tally {
        self.tallies.iter().fold(Tally::default(), Tally::plus)
    }

    pub fn score(&self) -> u32 {
        self.total().score()
    }

    pub fn maze(&self) -> &Maze {
        &self.world.maze
    }

    pub fn player(&self) -> &Player {
        &self.world.player
    }

    pub fn tanks(&self) -> &[Tank] {
        &self.world.tanks
    }

    /// Counting a commander who is still to come.
    pub fn tanks_left(&self) -> u32 {
        self.world.tanks.len() as u32 + u32::from(self.world.finale.awaits_commander())
    }

    pub fn commander(&self) -> Option<(&Tank, CommanderPhase)> {
        let tank = self.tanks().iter().find(|tank| tank.kind == TankKind::Commander)?;
        Some((tank, self.world.finale.phase))
    }

    pub fn items(&self) -> &[Item] {
        &self.world.items
    }

    pub fn rockets(&self) -> &[Rocket] {
        &self.world.ordnance.rockets
    }

    pub fn mines(&self) -> &[Mine] {
        &self.world.ordnance.mines
    }

    pub fn dynamite(&self) -> &[Dynamite] {
        &self.world.ordnance.dynamite
    }

    /// A fingerprint of the game, which is the same on every platform.
    pub fn state_hash(&self) -> u64 {
        let mut digest = Digest::new();
        digest.words([self.ticks, self.phase as u32, self.lives.into(), self.cheated.into()]);
        digest.words([self.level().into(), self.score(), self.total().shots]);
        self.world.digest(&mut digest);
        digest.finish()
    }
}
