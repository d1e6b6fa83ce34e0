//! Points for sabotage and for stealth.

use super::tuning::*;
use super::{Base, Enemy};
use serde::{Deserialize, Serialize};

/// The points here are also in [`sim::Stats::kill_points`], which makes the score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Installations, not counting alarms.
    pub sabotaged: u32,
    pub sabotage_points: u32,
    /// Enemies that never spotted the walker. The living are added when the base is taken.
    pub eluded: u32,
    pub alarms: u32,
    /// Zero until the base is taken.
    pub stealth_points: u32,
}

impl Tally {
    pub(super) fn plus(self, later: Self) -> Self {
        Self {
            sabotaged: self.sabotaged.saturating_add(later.sabotaged),
            sabotage_points: self.sabotage_points.saturating_add(later.sabotage_points),
            eluded: self.eluded.saturating_add(later.eluded),
            alarms: self.alarms.saturating_add(later.alarms),
            stealth_points: self.stealth_points.saturating_add(later.stealth_points),
        }
    }
}

impl Base {
    /// What `points` are worth at this difficulty.
    pub(super) fn scaled(&self, points: u32) -> u32 {
        points * self.params().points / 100
    }

    /// For a base that has just been taken.
    pub(super) fn award_stealth(&mut self) {
        let eluded = self.enemies.iter().filter(|enemy| !enemy.is_witness);
        let worth = |enemy: &Enemy| enemy.specs().points;
        let points = self.eluded_points + eluded.clone().map(worth).sum::<u32>();
        self.tally.eluded += eluded.count() as u32;
        let points = self.scaled(points * STEALTH_POINTS).unbounded_shr(self.tally.alarms);
        self.tally.stealth_points = points;
        self.stats.kill_points += points;
    }
}
