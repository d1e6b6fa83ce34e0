//! The cubes that float about the building.

use super::tuning::*;
use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// With its place in the round's list.
    Right(usize),
    Wrong(usize),
    Bigger,
    Faster,
}

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub kind: Kind,
    /// The point of the floor that it floats over.
    pub spot: Vec3,
    /// In radians. It keeps the pieces out of step.
    pub phase: f32,
    pub taken: bool,
    /// Seconds for which it still shows whether it is right.
    pub revealed: f32,
}

impl Piece {
    pub fn is_special(&self) -> bool {
        matches!(self.kind, Kind::Bigger | Kind::Faster)
    }

    /// In metres.
    pub fn side(&self) -> f32 {
        if self.is_special() { SPECIAL_SIDE } else { CUBE_SIDE }
    }

    /// Its middle, at this time since the game began.
    pub fn centre(&self, seconds: f32) -> Vec3 {
        self.spot.with_y(CUBE_HEIGHT + CUBE_BOB * libm::sinf(1.7 * seconds + self.phase))
    }

    pub fn yaw(&self, seconds: f32) -> f32 {
        self.phase + seconds * CUBE_SPIN * if self.is_special() { 4.0 } else { 1.0 }
    }
}
