//! The view frustum.

use content::Bounds;
use glam::{Vec3, Vec4};
use raster::Camera;

/// In metres. The sides stand this far out, so that rounding never culls a thing that shows.
const MARGIN: f32 = 0.05;

/// Four planes through the eye, with no near or far plane.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frustum {
    pub eye: Vec3,
    /// Each gives a point's distance inside it, as `side.dot(point.extend(1.0))`.
    sides: [Vec4; 4],
}

impl Frustum {
    pub fn new(camera: &Camera) -> Self {
        let to_world = camera.world_to_view.inverse();
        let eye = to_world.w_axis.truncate();
        let sides = [
            Vec3::new(1.0, 0.0, camera.min.x),
            Vec3::new(-1.0, 0.0, -camera.max.x),
            Vec3::new(0.0, 1.0, camera.min.y),
            Vec3::new(0.0, -1.0, -camera.max.y),
        ]
        .map(|inward| to_world.transform_vector3(inward).normalize())
        .map(|inward| inward.extend(MARGIN - inward.dot(eye)));
        Self { eye, sides }
    }

    /// May be true of a box just outside, and is never false of one that reaches inside.
    pub fn intersects(&self, bounds: Bounds) -> bool {
        is_within(&self.sides, bounds)
    }
}

/// Whether a box reaches the positive side of every plane.
#[inline]
pub fn is_within(sides: &[Vec4; 4], bounds: Bounds) -> bool {
    let (middle, half) = (bounds.center(), bounds.size() / 2.0);
    sides
        .iter()
        .all(|side| side.truncate().dot(middle) + side.truncate().abs().dot(half) + side.w >= 0.0)
}
