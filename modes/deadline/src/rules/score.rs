//! A round's score, its parts, and its grade.

use super::tuning::{POINTS_A_SECOND_LEFT, STARTING_POINTS};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// How many wrong pieces were taken.
    pub mistakes: u32,
    /// Points won.
    pub answers: u32,
    pub time_left: u32,
    /// Points lost.
    pub penalties: u32,
    pub help: u32,
}

impl Score {
    pub fn total(&self) -> u32 {
        STARTING_POINTS + self.answers + self.time_left - self.penalties - self.help
    }

    /// Takes up to `points` for a mistake, and tells how many there were to take.
    pub(super) fn penalise(&mut self, points: u32) -> u32 {
        let taken = points.min(self.total());
        self.mistakes += 1;
        self.penalties += taken;
        taken
    }

    /// Pays for help if there are points enough, and tells whether there were.
    pub(super) fn pay(&mut self, points: u32) -> bool {
        let affordable = points <= self.total();
        self.help += if affordable { points } else { 0 };
        affordable
    }

    pub(super) fn reward_time(&mut self, seconds: u32) {
        self.time_left = seconds * POINTS_A_SECOND_LEFT;
    }

    /// The mark for a round that was handed in.
    pub fn grade(&self) -> &'static str {
        match (self.mistakes, self.help) {
            (0, 0) => "A+",
            (0, _) => "A",
            (1, _) => "B",
            (2 | 3, _) => "C",
            _ => "D",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoundResult {
    pub won: bool,
    pub cheated: bool,
    /// How many right answers were taken.
    pub found: u32,
    pub seconds: u32,
    pub score: Score,
}

impl RoundResult {
    pub fn grade(&self) -> &'static str {
        match (self.cheated, self.won) {
            (true, _) => "Void",
            (false, true) => self.score.grade(),
            (false, false) => "F",
        }
    }
}
