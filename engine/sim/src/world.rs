//! The one interface through which rules ask about a level: traces, sight, collision and paths.

use crate::nav::{Area, AreaId};
use glam::Vec3;

/// Where a trace was stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub distance: f32,
    pub point: Vec3,
    /// The unit vector out of the surface.
    pub normal: Vec3,
}

/// A level's static geometry. Directions are unit vectors, and lengths are in metres.
///
/// Every query takes points with their height, so an implementation may have storeys.
pub trait World {
    /// Where an axis-aligned cube, centred on `origin`, first touches something within `range`.
    fn trace_box(&self, origin: Vec3, direction: Vec3, range: f32, half_size: f32) -> Option<Hit>;

    fn trace_ray(&self, origin: Vec3, direction: Vec3, range: f32) -> Option<Hit> {
        self.trace_box(origin, direction, range, 0.0)
    }

    /// Whether nothing solid lies between two points.
    fn sees(&self, from: Vec3, to: Vec3) -> bool {
        let (direction, distance) = (to - from).normalize_and_length();
        self.trace_ray(from, direction, distance).is_none()
    }

    /// The horizontal direction and the distance that push an upright cylinder out of a wall.
    fn penetration(&self, feet: Vec3, radius: f32) -> Option<(Vec3, f32)>;

    /// The height at which an upright cylinder would land if it were dropped.
    fn floor_below(&self, feet: Vec3, radius: f32) -> f32;

    /// How far a body may move between two collision tests without passing through a wall.
    fn longest_move(&self) -> f32;

    /// The nearest point at which a body may be.
    fn confine(&self, point: Vec3) -> Vec3;

    /// Whether a projectile here has left the level for good.
    fn is_out_of_bounds(&self, point: Vec3) -> bool;

    /// The navigation graph, which [`Routes`](crate::nav::Routes) searches. It is never empty.
    fn areas(&self) -> &[Area];

    /// The area that `point` is in, or else the nearest.
    fn area_at(&self, point: Vec3) -> AreaId;
}
