//! Points for kills, time and accuracy.

use super::tuning::{ACCURACY_POINTS, POINTS_PER_SECOND, level_plan};
use crate::sim::TICK;

/// How one level went, or is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Tally {
    pub level: u8,
    /// Ticks of play, without the screens between.
    pub ticks: u32,
    pub kills: u32,
    pub deaths: u32,
    /// Missiles fired.
    pub shots: u32,
    /// Missiles that hurt a tank.
    pub hits: u32,
    pub kill_points: u32,
    /// Zero until the level is cleared, as is `accuracy_bonus`.
    pub time_bonus: u32,
    pub accuracy_bonus: u32,
}

impl Tally {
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

    /// Adds the bonuses for a cleared level.
    pub(super) fn close(&mut self) {
        let spare = (level_plan(self.level).par_seconds - self.seconds()).max(0.0);
        self.time_bonus = spare as u32 * POINTS_PER_SECOND;
        self.accuracy_bonus =
            ACCURACY_POINTS * u32::from(self.level) * self.hits / self.shots.max(1);
    }

    /// Both levels together.
    pub(super) fn plus(self, later: &Tally) -> Tally {
        Tally {
            level: later.level,
            ticks: self.ticks + later.ticks,
            kills: self.kills + later.kills,
            deaths: self.deaths + later.deaths,
            shots: self.shots + later.shots,
            hits: self.hits + later.hits,
            kill_points: self.kill_points + later.kill_points,
            time_bonus: self.time_bonus + later.time_bonus,
            accuracy_bonus: self.accuracy_bonus + later.accuracy_bonus,
        }
    }
}
