//! Raid: an armoured walker against the garrisons of three bases.
//!
//! [`Raid`] runs the lives and the screens. The [`Base`] being played holds everything else.

mod autopilot;
mod base;
mod combat;
mod enemy;
mod event;
mod garrison;
mod mind;
mod navigator;
#[cfg(test)]
mod tests;
pub mod tuning;
mod walker;

pub use autopilot::Autopilot;
pub use base::{Base, FuelCell, Supply, SupplyKind};
pub use combat::{Shot, Target};
pub use enemy::{Enemy, EnemyKind};
pub use event::Event;
pub use mind::Mood;
pub use walker::{Command, Legs, Walker};

use serde::{Deserialize, Serialize};
use sim::digest::Digest;
use sim::{Difficulty, Phase, TICK, Tally};

#[derive(Clone, Debug)]
pub struct Raid {
    seed: u64,
    carried: Carried,
    phase: Phase,
    phase_ticks: u32,
    base: Base,
}

/// What passes from one base to the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Carried {
    /// Counting the one being lived.
    lives: u8,
    /// The bases so far as one.
    earlier: Tally,
    first_base: u8,
}

impl Raid {
    /// A game that starts at base `level`, counted from 1.
    pub fn new(seed: u64, difficulty: Difficulty, level: u8) -> Self {
        Self::inside(seed, Base::generate(seed, difficulty, level))
    }

    /// A repeatable fight in the first base's largest yard, for benchmarks and screenshots.
    pub fn skirmish(seed: u64) -> Self {
        Self::inside(seed, Base::skirmish(seed))
    }

    /// A game that starts in a base of the caller's making.
    pub fn inside(seed: u64, base: Base) -> Self {
        let (lives, first_base) = (base.rules().lives, base.tally.level);
        let carried = Carried { lives, earlier: Tally::default(), first_base };
        Self { seed, carried, phase: Phase::Playing, phase_ticks: 0, base }
    }

    /// The game as it stood at the start of `level`. More than the rules allow is cut down to that.
    pub fn resume(seed: u64, difficulty: Difficulty, level: u8, carried: &Carried) -> Self {
        let fresh = Self::new(seed, difficulty, level);
        let lives = carried.lives.clamp(1, fresh.lives());
        Self { carried: Carried { lives, earlier: carried.earlier.bounded(), ..*carried }, ..fresh }
    }

    /// Advances by one tick. The base goes on behind a screen.
    pub fn tick(&mut self, command: &Command) {
        self.base.events.clear();
        self.phase_ticks = self.phase_ticks.saturating_add(1);
        let Walker { yaw, pitch, .. } = self.base.walker;
        match self.phase {
            Phase::Playing => self.play(&command.sanitised()),
            Phase::Dead if command.advance && self.can_advance() => {
                self.base.land_walker();
                self.enter(Phase::Playing);
            }
            Phase::LevelCleared if command.advance && self.can_advance() => {
                self.carried.earlier = self.total();
                self.base = Base::generate(self.seed, self.base.difficulty, self.level() + 1);
                self.enter(Phase::Playing);
            }
            _ => {
                let tally = self.base.tally;
                self.base.tick(&Command { yaw, pitch, ..Command::default() });
                self.base.tally = Tally { kills: self.base.tally.kills, ..tally };
            }
        }
    }

    fn play(&mut self, command: &Command) {
        self.base.tally.ticks = self.base.tally.ticks.saturating_add(1);
        self.base.tick(command);
        let (level, walker) = (self.level(), &mut self.base.walker);
        if !walker.is_alive() {
            self.base.tally.deaths += 1;
            self.carried.lives -= 1;
            self.enter(if self.lives() == 0 { Phase::Lost } else { Phase::Dead });
        } else if self.base.enemies.is_empty() && self.base.tally.kills > 0 {
            walker.grace = f32::INFINITY;
            let par = tuning::base_plan(level).par_seconds;
            let for_accuracy = tuning::ACCURACY_POINTS * u32::from(level);
            self.base.tally.close(par, tuning::POINTS_PER_SECOND, for_accuracy);
            self.enter(if level == tuning::BASES { Phase::Won } else { Phase::LevelCleared });
        }
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.phase_ticks) = (phase, 0);
        self.base.events.push(Event::PhaseChanged(phase));
    }

    pub fn base(&self) -> &Base {
        &self.base
    }

    pub fn walker(&self) -> &Walker {
        &self.base.walker
    }

    /// What happened in the last tick, or at the start.
    pub fn events(&self) -> &[Event] {
        &self.base.events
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

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn level(&self) -> u8 {
        self.base.tally.level
    }

    pub fn lives(&self) -> u8 {
        self.carried.lives
    }

    pub fn carried(&self) -> Carried {
        self.carried
    }

    pub fn began_at_the_first_base(&self) -> bool {
        self.carried.first_base == 1
    }

    /// The whole game's.
    pub fn total(&self) -> Tally {
        self.carried.earlier.plus(&self.base.tally)
    }

    /// A fingerprint of the game, which is the same on every platform.
    pub fn state_hash(&self) -> u64 {
        let (mut digest, total) = (Digest::new(), self.total());
        digest.words([self.phase as u32, self.lives().into(), self.level().into()]);
        digest.words([total.ticks, total.score(), total.shots, total.hits]);
        self.base.digest(&mut digest);
        digest.finish()
    }
}
