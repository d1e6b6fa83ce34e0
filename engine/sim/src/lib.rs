//! What the rules of every mode are built from.
//!
//! Rules have no clock, file, socket, pixel or sound, and compute the same bits on every platform.
//! A mode implements [`Simulation`], and asks about its level through [`World`].

pub mod angle;
pub mod blast;
pub mod body;
mod bounds;
pub mod hash;
pub mod hull;
pub mod multiplayer;
pub mod nav;
pub mod progress;
pub mod projectile;
pub mod rng;
mod simulation;
mod stats;
pub mod testing;
mod world;

pub use bounds::Bounds;
pub use progress::{LevelGame, Phase, Restart};
pub use simulation::{Outcome, Simulation};
pub use stats::Stats;
pub use world::{Cylinder, Hit, World, is_floor};

use glam::Vec3;

/// How often a simulation advances.
pub const TICKS_PER_SECOND: u32 = 60;
/// The length of one tick, in seconds.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// Identifies an entity. No two entities in a game share one.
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

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];
}

/// Runs a timer down by one tick, and tells whether it now stands at zero.
pub fn count_down(seconds: &mut f32) -> bool {
    // The margin keeps rounding from adding a tick to a whole number of them.
    *seconds = if *seconds > TICK * 1.5 { *seconds - TICK } else { 0.0 };
    *seconds == 0.0
}

/// Clamps a number from a command to ±`limit`. NaN counts as zero.
pub fn clamp_input(value: f32, limit: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-limit, limit) }
}

/// The first of `choices` with the lowest `cost`.
pub fn min_by_cost<T>(
    choices: impl IntoIterator<Item = T>,
    mut cost: impl FnMut(&T) -> f32,
) -> Option<T> {
    let costed = choices.into_iter().map(|choice| (cost(&choice), choice));
    costed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, choice)| choice)
}

/// The distance between two points, ignoring height.
pub fn flat_distance(a: Vec3, b: Vec3) -> f32 {
    (a - b).with_y(0.0).length()
}

/// The horizontal unit vector from one point toward another, or zero if one is above the other.
pub fn flat_direction(from: Vec3, to: Vec3) -> Vec3 {
    (to - from).with_y(0.0).normalize_or_zero()
}
