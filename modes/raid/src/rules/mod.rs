//! Raid: an armoured walker against the garrisons of three bases.
//!
//! [`Raid`] is the whole game. The [`Base`] being played holds everything else.

mod ai;
mod alert;
mod autopilot;
mod base;
mod combat;
mod device;
mod enemy;
mod event;
mod generate;
mod intel;
mod tally;
#[cfg(test)]
mod tests;
pub mod tuning;
mod upgrade;
mod walker;

pub use ai::AiState;
pub use alert::Alarm;
pub use autopilot::Autopilot;
pub use base::{Base, FuelCell, Supply, SupplyKind};
pub use combat::{Shot, Target, Warhead};
pub use device::{Device, DeviceKind};
pub use enemy::{Enemy, EnemyKind};
pub use event::Event;
pub use intel::Contact;
pub use tally::Tally;
pub use upgrade::{Upgrade, Upgrades};
pub use walker::{Command, Legs, Walker};

use serde::{Deserialize, Serialize};
use sim::hash::StateHasher;
use sim::multiplayer::Seat;
use sim::progress::{Par, Progress, Step};
use sim::{Difficulty, LevelGame, Outcome, Phase, Simulation, Stats};

#[derive(Clone, Debug)]
pub struct Raid {
    progress: Progress,
    base: Base,
    /// Of the bases before this one.
    earlier_tally: Tally,
    /// Which of the upgrades on offer the walker will take to the next base.
    choice: usize,
}

/// What passes from one base to the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Carried {
    /// Counting the one being lived.
    lives: u8,
    /// The bases so far as one.
    earlier: Stats,
    first_base: u8,
    /// An older saved game has neither.
    #[serde(default)]
    tally: Tally,
    #[serde(default)]
    upgrades: Upgrades,
}

impl Simulation for Raid {
    type Command = Command;
    type Event = Event;

    fn tick(&mut self, command: &Command) {
        self.base.events.clear();
        match self.progress.begin_tick(command.advance) {
            Step::Play => self.play(&command.sanitised()),
            Step::Wait => self.wait(command.choose),
            Step::Respawn => self.base.land_walker(),
            Step::NextLevel => self.enter_next_base(),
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
    /// A game that starts at base `level`, counted from 1, with an upgrade for each base before it.
    pub fn new(seed: u64, difficulty: Difficulty, level: u8) -> Self {
        let mut base = Base::generate(seed, difficulty, level);
        base.walker.fit(Upgrades::default().for_level(base.stats.level));
        Self::with_base(seed, base)
    }

    /// A repeatable fight in the first base's largest yard, for benchmarks and screenshots.
    pub fn skirmish(seed: u64) -> Self {
        Self::with_base(seed, Base::skirmish(seed))
    }

    /// A game that starts in a base of the caller's making.
    pub fn with_base(seed: u64, base: Base) -> Self {
        let levels = [base.stats.level, tuning::BASES];
        let progress = Progress::new(seed, base.difficulty, levels, base.params().lives);
        Self { progress, base, earlier_tally: Tally::default(), choice: 0 }
    }

    /// The game as it stood at the start of `level`. More than the rules allow is cut down to that.
    pub fn resume(seed: u64, difficulty: Difficulty, level: u8, carried: &Carried) -> Self {
        let mut game = Self::new(seed, difficulty, level);
        game.progress.lives = carried.lives.clamp(1, game.lives());
        game.progress.resume(carried.first_base, carried.earlier);
        game.base.walker.fit(carried.upgrades.for_level(game.level()));
        if game.first_level() < game.level() {
            game.earlier_tally = carried.tally;
        }
        game
    }

    /// It means something only as a base starts.
    pub fn carried(&self) -> Carried {
        Carried {
            lives: self.lives(),
            earlier: self.earlier_stats(),
            first_base: self.first_level(),
            tally: self.earlier_tally,
            upgrades: self.walker().upgrades,
        }
    }

    /// The whole game's.
    pub fn total_tally(&self) -> Tally {
        self.earlier_tally.plus(self.base.tally)
    }

    /// The upgrade that the walker would take to the next base.
    pub fn choice(&self) -> Option<Upgrade> {
        self.walker().upgrades.on_offer().nth(self.choice)
    }

    /// With the chosen upgrade, and with one lost walker replaced.
    fn enter_next_base(&mut self) {
        let upgrades = self.choice().into_iter().fold(self.walker().upgrades, Upgrades::with);
        (self.earlier_tally, self.choice) = (self.total_tally(), 0);
        self.base = Base::generate(self.seed(), self.difficulty(), self.level());
        self.base.walker.fit(upgrades);
        self.progress.lives = (self.lives() + 1).min(self.base.params().lives);
    }

    fn play(&mut self, command: &Command) {
        self.base.tick(command);
        let seconds = tuning::base_plan(self.level()).par_seconds;
        let par = Par { seconds, points_per_second: tuning::POINTS_PER_SECOND };
        let (enemies_left, is_alive) = (self.base.enemies_left(), self.walker().is_alive());
        let is_cleared = (enemies_left == 0 && self.base.stats.kills > 0) || self.walker().has_left;
        if is_cleared {
            self.base.award_stealth();
        }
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
    fn wait(&mut self, choose: i8) {
        let Walker { yaw, pitch, upgrades, .. } = self.base.walker;
        if self.phase() == Phase::LevelCleared {
            let last = upgrades.on_offer().count().saturating_sub(1);
            self.choice = self.choice.saturating_add_signed(choose.into()).min(last);
        }
        let (stats, tally, eluded_points) =
            (self.base.stats, self.base.tally, self.base.eluded_points);
        self.base.tick(&Command { yaw, pitch, ..Command::default() });
        self.base.stats = Stats { kills: self.base.stats.kills, ..stats };
        let Tally { alarms, sabotaged, .. } = std::mem::replace(&mut self.base.tally, tally);
        // What happens between two walkers lasts, so it is counted.
        if self.phase() != Phase::LevelCleared {
            self.base.tally = Tally { alarms, sabotaged, ..tally };
        }
        self.base.eluded_points = eluded_points;
    }

    pub fn base(&self) -> &Base {
        &self.base
    }

    pub fn walker(&self) -> &Walker {
        &self.base.walker
    }
}
