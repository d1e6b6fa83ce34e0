//! Rockets fly straight until they meet something.

use super::Id;
use glam::Vec3;

#[derive(Clone, Copy, Debug)]
pub struct Rocket {
    pub id: Id,
    /// Who fired it. It never strikes them.
    pub owner: Id,
    pub position: Vec3,
    /// Where it was a tick ago.
    pub previous: Vec3,
    /// A unit vector.
    pub direction: Vec3,
    /// In m/s.
    pub speed: f32,
}

impl Rocket {
    /// Where to draw it, a fraction `t` of the way through the last tick.
    pub fn position_at(&self, t: f32) -> Vec3 {
        self.previous.lerp(self.position, t)
    }
}
