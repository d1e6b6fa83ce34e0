//! The rules. No clock, file, socket, pixel or sound: a seed and commands go in, a world comes out.
//!
//! The modules here serve every mode; each mode's own rules are a folder beside them.

pub mod angle;
pub mod blast;
pub mod body;
pub mod digest;
pub mod hull;
pub mod maze;
pub mod multiplayer;
pub mod rng;
pub mod rocket;
mod tally;
pub mod terrain;

pub use tally::Tally;

/// How often the world advances.
pub const TICKS_PER_SECOND: u32 = 60;
/// The length of one tick, in seconds.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// Names one moving thing for as long as it exists. No two things in a game share one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u32);

impl Id {
    /// Treats `self` as a counter and draws a fresh id from it.
    pub fn issue(&mut self) -> Id {
        self.0 += 1;
        *self
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// Where a game of levels and lives stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Playing,
    LevelCleared,
    /// With a life left.
    Dead,
    Won,
    Lost,
}

/// Runs a timer down by one tick, and tells whether it now stands at zero.
pub fn count_down(seconds: &mut f32) -> bool {
    // The margin keeps rounding from adding a tick to a whole number of them.
    *seconds = if *seconds > TICK * 1.5 { *seconds - TICK } else { 0.0 };
    *seconds == 0.0
}

/// A number from a command, no farther than `most` from zero. NaN counts as zero.
pub fn within(value: f32, most: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-most, most) }
}

/// The first of `choices` with the lowest `cost`.
pub fn cheapest<T>(
    choices: impl IntoIterator<Item = T>,
    mut cost: impl FnMut(&T) -> f32,
) -> Option<T> {
    let priced = choices.into_iter().map(|choice| (cost(&choice), choice));
    priced.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, choice)| choice)
}

/// Metres between two points as a map shows them.
pub fn level_distance(a: glam::Vec3, b: glam::Vec3) -> f32 {
    (a - b).with_y(0.0).length()
}
