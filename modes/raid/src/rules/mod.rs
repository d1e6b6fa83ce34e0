//! Raid: an armoured walker against the garrisons of three bases.
//!
//! [`Raid`] is the whole game. The [`Base`] being played holds everything else.

mod ai;
mod autopilot;
mod base;
mod combat;
mod enemy;
mod event;
mod generate;
#[cfg(test)]
mod tests;
pub mod tuning;
mod walker;

pub use ai::AiState;
pub use autopilot::Autopilot;
pub use base::{Base, FuelCell, Supply, SupplyKind};
pub use combat::{Shot, Target, Warhead};
pub use enemy::{Enemy, EnemyKind};
pub use event::Event;
pub use walker::{Command, Legs, Walker};

use serde::{Deserialize, Serialize};
use sim::hash::StateHasher;
use sim::multiplayer::Seat;
use sim::progress::{Par, Progress, Step};
use sim::{Difficulty, LevelGame, Outcome, Simulation, Stats};

#[derive(Clone, Debug)]
pub struct Raid {
    progress: Progress,
    base: Base,
}

/// What passes from one base to the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Carried {
    /// Counting the one being lived.
    lives: u8,
    /// The bases so far as one.
    earlier: Stats,
    first_base: u8,
}

impl Simulation for Raid {
    type Command = Command;
    type Event = Event;

    fn tick(&mut self, command: &Command) {
        self.base.events.clear();
        match self.progress.begin_tick(command.advance) {
            Step::Play => self.play(&command.sanitised()),
            Step::Wait => self.wait(),
            Step::Respawn => self.base.land_walker(),
            Step::NextLevel => {
                self.base = Base::generate(self.seed(), self.difficulty(), self.level())
            }
        }
        self.base.events.extend(self.progress.new_phase().map(Event::PhaseChanged));
    }

    fn events(&self) -> &[Event] {
        &self.base.events
    }

    fn outcome(&self, _: Seat) -> Outcome {
        self.phase().outcome()
    }

    fn state_hash(&self) -> u64 {
        let (mut hasher, total) = (StateHasher::default(), self.total());
        hasher.u32s([self.phase() as u32, self.lives().into(), self.level().into()]);
        hasher.u32s([total.ticks, total.score(), total.shots, total.hits]);
        self.base.hash_into(&mut hasher);
        hasher.finish()
    }
}

impl LevelGame for Raid {
    fn progress(&self) -> &Progress {
        &self.progress
    }
}

impl Raid {
    /// A game that starts at base `level`, counted from 1.
    pub fn new(seed: u64, difficulty: Difficulty, level: u8) -> Self {
        Self::with_base(seed, Base::generate(seed, difficulty, level))
    }

    /// A repeatable fight in the first base's largest yard, for benchmarks and screenshots.
    pub fn skirmish(seed: u64) -> Self {
        Self::with_base(seed, Base::skirmish(seed))
    }

    /// A game that starts in a base of the caller's making.
    pub fn with_base(seed: u64, base: Base) -> Self {
        let levels = [base.stats.level, tuning::BASES];
        Self { progress: Progress::new(seed, base.difficulty, levels, base.params().lives), base }
    }

    /// The game as it stood at the start of `level`. More than the rules allow is cut down to that.
    pub fn resume(seed: u64, difficulty: Difficulty, level: u8, carried: &Carried) -> Self {
        let mut game = Self::new(seed, difficulty, level);
        game.progress.lives = carried.lives.clamp(1, game.lives());
        game.progress.resume(carried.first_base, carried.earlier);
        game
    }

    /// It means something only as a base starts.
    pub fn carried(&self) -> Carried {
        Carried {
            lives: self.lives(),
            earlier: self.earlier_stats(),
            first_base: self.first_level(),
        }
    }

    fn play(&mut self, command: &Command) {
        self.base.tick(command);
        let seconds = tuning::base_plan(self.level()).par_seconds;
        let par = Par { seconds, points_per_second: tuning::POINTS_PER_SECOND };
        let (enemies_left, is_alive) = (self.base.enemies_left(), self.walker().is_alive());
        let is_cleared = enemies_left == 0 && self.base.stats.kills > 0;
        self.progress.end_play(&mut self.base.stats, is_cleared, is_alive, par);
        if self.phase().is_cleared() {
            self.base.walker.grace = f32::INFINITY;
            if !is_alive {
                self.base.walker.armour = 1.0;
                self.base.events.retain(|&event| event != Event::WalkerDestroyed);
            }
        }
    }

    /// The base goes on behind a screen, but nothing there earns points.
    fn wait(&mut self) {
        let (Walker { yaw, pitch, .. }, stats) = (self.base.walker, self.base.stats);
        self.base.tick(&Command { yaw, pitch, ..Command::default() });
        self.base.stats = Stats { kills: self.base.stats.kills, ..stats };
    }

    pub fn base(&self) -> &Base {
        &self.base
    }

    pub fn walker(&self) -> &Walker {
        &self.base.walker
    }
}
