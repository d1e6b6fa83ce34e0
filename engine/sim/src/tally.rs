//! Points for kills, time and accuracy.

use super::TICK;

/// More than any game reaches, and far enough from overflow for the rest of one.
const MOST_COUNTED: u32 = 1 << 28;

/// How one level went, or is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Tally {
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

    /// Adds the bonuses for a cleared level: `per_second` under par, and up to `for_accuracy`.
    pub fn close(&mut self, par_seconds: f32, per_second: u32, for_accuracy: u32) {
        self.time_bonus = (par_seconds - self.seconds()).max(0.0) as u32 * per_second;
        self.accuracy_bonus = for_accuracy * self.hits / self.shots.max(1);
    }

    /// One that was read from a file, cut down so that counting on cannot overflow.
    pub fn bounded(mut self) -> Self {
        let Self {
            level: _,
            ticks,
            kills,
            deaths,
            shots,
            hits,
            kill_points,
            time_bonus,
            accuracy_bonus,
        } = &mut self;
        for count in [ticks, kills, deaths, shots, hits, kill_points, time_bonus, accuracy_bonus] {
            *count = MOST_COUNTED.min(*count);
        }
        self
    }

    /// Both levels together.
    pub fn plus(self, later: &Tally) -> Tally {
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
