//! Points for kills, time and accuracy.

use super::TICK;

/// More than any game reaches, and far enough from overflow for the rest of one.
const MAX_COUNT: u32 = 1 << 28;
/// For never missing, times the number of the level.
const ACCURACY_POINTS: u32 = 1000;

/// A level that is cleared in less than `seconds` earns points for each second to spare.
#[derive(Clone, Copy, Debug)]
pub struct Par {
    pub seconds: f32,
    pub points_per_second: u32,
}

/// How one level went, or is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Stats {
    pub level: u8,
    /// Ticks of play, without the screens between.
    pub ticks: u32,
    pub kills: u32,
    pub deaths: u32,
    /// Shots fired.
    pub shots: u32,
    /// Shots that hurt an enemy.
    pub hits: u32,
    pub kill_points: u32,
    /// Zero until the level is cleared, as is `accuracy_bonus`.
    pub time_bonus: u32,
    pub accuracy_bonus: u32,
}

impl Stats {
    pub fn score(&self) -> u32 {
        self.kill_points + self.time_bonus + self.accuracy_bonus
    }

    pub fn seconds(&self) -> f32 {
        self.ticks as f32 * TICK
    }

    /// From 0 to 1.
    pub fn accuracy(&self) -> f32 {
        self.hits as f32 / self.shots.max(1) as f32
    }

    /// Awards the bonuses for a cleared level.
    pub(crate) fn add_bonuses(&mut self, par: Par) {
        self.time_bonus = (par.seconds - self.seconds()).max(0.0) as u32 * par.points_per_second;
        let points = u64::from(ACCURACY_POINTS * u32::from(self.level));
        self.accuracy_bonus =
            (points * u64::from(self.hits.min(self.shots)) / u64::from(self.shots.max(1))) as u32;
    }

    /// Clamps counts that were read from a file, so that adding to them cannot overflow.
    pub fn bounded(self) -> Self {
        self.combine(&self, |count, _| count.min(MAX_COUNT))
    }

    /// Both levels together.
    pub(crate) fn plus(self, later: &Self) -> Self {
        self.combine(later, |a, b| a + b)
    }

    fn combine(self, other: &Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Self {
            level: other.level,
            ticks: combine(self.ticks, other.ticks),
            kills: combine(self.kills, other.kills),
            deaths: combine(self.deaths, other.deaths),
            shots: combine(self.shots, other.shots),
            hits: combine(self.hits, other.hits),
            kill_points: combine(self.kill_points, other.kill_points),
            time_bonus: combine(self.time_bonus, other.time_bonus),
            accuracy_bonus: combine(self.accuracy_bonus, other.accuracy_bonus),
        }
    }
}
