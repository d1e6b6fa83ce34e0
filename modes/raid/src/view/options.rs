//! What the player chooses about Raid's picture.

use render::Options;
use std::ops::RangeInclusive;

/// How many levels of recursion trees and mountains may have.
pub const FRACTAL_DEPTHS: RangeInclusive<u8> = 1..=6;

#[derive(Clone, Copy)]
pub struct RaidOptions {
    pub common: Options,
    pub reflections: bool,
    pub sight_cones: bool,
    pub trees: bool,
    pub mountains: bool,
    /// One of [`FRACTAL_DEPTHS`].
    pub fractal_depth: u8,
}

impl Default for RaidOptions {
    fn default() -> Self {
        Self {
            common: Options::default(),
            reflections: true,
            sight_cones: true,
            trees: true,
            mountains: true,
            fractal_depth: 5,
        }
    }
}
