//! What an explosion does to whatever stands near it.

use super::body::Body;
use super::hull::Hull;
use super::maze::Maze;
use glam::Vec3;

/// The share of a throw that goes upward, so that ground friction does not swallow it at once.
const LIFT: f32 = 0.4;
/// In m/s. However many blasts add up, they lift nothing onto a wall.
const TOP_RISE: f32 = 8.0;

/// Damage and throw are greatest on contact, and fall evenly to nothing at `radius`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blast {
    /// In metres.
    pub radius: f32,
    pub damage: f32,
    /// The speed that it gives a person, in m/s.
    pub throw: f32,
}

impl Blast {
    /// The share of its force that reaches `hull` from `origin`, if any does. Walls stop it.
    pub fn share(&self, origin: Vec3, hull: &Hull, maze: &Maze) -> Option<f32> {
        let share = 1.0 - hull.distance_to(origin) / self.radius;
        (share > 0.0 && maze.sees(origin, hull.centre())).then_some(share)
    }

    /// Throws `body` away from `origin` with a `share` of its force.
    pub fn hurl(&self, origin: Vec3, body: &mut Body, share: f32) {
        let away = (body.position - origin).with_y(0.0).normalize_or_zero();
        body.velocity += away.with_y(LIFT) * (self.throw * share);
        body.velocity.y = body.velocity.y.min(TOP_RISE);
    }
}
