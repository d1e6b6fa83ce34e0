//! Moves a model that lies far from its origin, as surveys and CAD drawings do, close to it.
//! Single precision could neither hold its vertices nor steer a camera round it.

use glam::DVec3;

/// In radii. At this distance single precision still resolves a ten-thousandth of a radius.
const FAR: f64 = 1024.0;

/// A box along the axes, in double precision.
#[derive(Clone, Copy)]
pub struct Extent {
    min: DVec3,
    max: DVec3,
}

impl Extent {
    /// Of the finite `points`.
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        let empty = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };
        let grow = |Self { min, max }, point| Self { min: min.min(point), max: max.max(point) };
        points.into_iter().filter(|point| point.is_finite()).fold(empty, grow)
    }

    /// Nothing is far from a box that has no size.
    pub fn is_far_from(&self, point: DVec3) -> bool {
        let radius = self.min.distance(self.max) / 2.0;
        radius > 0.0 && self.min.midpoint(self.max).distance(point) > FAR * radius
    }

    /// The point to measure from: zero if that is near, and else the middle of the box's floor.
    pub fn origin(&self) -> DVec3 {
        let floor = self.min.midpoint(self.max).with_y(self.min.y);
        if self.is_far_from(DVec3::ZERO) { floor } else { DVec3::ZERO }
    }
}
