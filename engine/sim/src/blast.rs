//! Splash damage and knockback.

use super::World;
use super::body::Body;
use super::hull::Hull;
use glam::Vec3;

/// The share of a knockback that goes upward, so that ground friction does not swallow it at once.
const LIFT: f32 = 0.4;
/// In m/s. However many blasts add up, they lift nothing onto a wall.
const TOP_RISE: f32 = 8.0;

/// Damage and knockback are greatest on contact, and fall evenly to nothing at `radius`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blast {
    /// In metres.
    pub radius: f32,
    pub damage: f32,
    /// The speed that it gives a person, in m/s.
    pub knockback: f32,
}

/// The share of a blast's force at `distance` from its centre. It is negative beyond `radius`.
pub fn falloff(distance: f32, radius: f32) -> f32 {
    1.0 - distance.max(0.0) / radius
}

impl Blast {
    /// For a bullet, which harms only what it strikes.
    pub const fn direct(damage: f32) -> Self {
        Self { radius: 0.0, damage, knockback: 0.0 }
    }

    /// The share of its force that reaches `hull` from `origin`, if any does. Walls stop it.
    pub fn share(&self, origin: Vec3, hull: &Hull, world: &dyn World) -> Option<f32> {
        let share = falloff(hull.distance_to(origin), self.radius);
        (share > 0.0 && world.sees(origin, hull.centre())).then_some(share)
    }

    /// Throws `body` away from `origin` with a `share` of its force.
    pub fn knock_back(&self, origin: Vec3, body: &mut Body, share: f32) {
        let away = (body.position - origin).with_y(0.0).normalize_or_zero();
        body.velocity += away.with_y(LIFT) * (self.knockback * share);
        body.velocity.y = body.velocity.y.min(TOP_RISE);
    }
}
