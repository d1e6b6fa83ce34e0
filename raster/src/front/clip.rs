//! Clips a triangle to the part in front of the near plane and within the guard band.
//!
//! Few triangles need it, so it is plain scalar code.

use super::screen_transform::{GUARD_BAND, ScreenTransform};
use crate::color;
use crate::triangle::VertexAttributes;
use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

#[derive(Clone, Copy)]
pub struct ClipVertex {
    /// The `x`, `y` and depth of [`ScreenTransform::projection`].
    pub at: Vec3,
    pub attrs: VertexAttributes,
}

/// Five planes add five corners to a convex polygon, and rounding may add more.
pub const MAX_CORNERS: usize = 12;
type Polygon = ArrayVec<ClipVertex, MAX_CORNERS>;

/// Calls `emit` with each triangle of what is left.
pub fn triangle(
    corners: [ClipVertex; 3],
    screen: &ScreenTransform,
    mut emit: impl FnMut([ClipVertex; 3]),
) {
    if !corners.iter().all(|corner| corner.at.is_finite()) {
        return;
    }
    let (near, reach) = (screen.near, |depth| screen.depth_scale.w_at(depth) * GUARD_BAND);
    let mut polygon = Polygon::from_iter(corners);
    clip_to_plane(&mut polygon, &|at| at.z - near);
    clip_to_plane(&mut polygon, &|at| reach(at.z) - at.x);
    clip_to_plane(&mut polygon, &|at| reach(at.z) + at.x);
    clip_to_plane(&mut polygon, &|at| reach(at.z) - at.y);
    clip_to_plane(&mut polygon, &|at| reach(at.z) + at.y);
    for ClipVertex { at, .. } in &mut polygon {
        // Cuts across enormous triangles land far from their planes, or overflow.
        let depth = at.z.max(near);
        if !(at.is_finite() && reach(depth).is_finite()) {
            return;
        }
        let limit = Vec2::splat(reach(depth));
        *at = at.truncate().clamp(-limit, limit).extend(depth);
    }
    for index in 2..polygon.len() {
        emit([polygon[0], polygon[index - 1], polygon[index]]);
    }
}

/// Keeps the part where `distance` is not negative.
#[inline(never)]
fn clip_to_plane(polygon: &mut Polygon, distance: &dyn Fn(Vec3) -> f32) {
    let inside = |corner: &ClipVertex| distance(corner.at) >= 0.0;
    if polygon.iter().all(inside) {
        return;
    }
    // Always from the inside out, so that both triangles along an edge cut it at the same point.
    let crossing = |within: &ClipVertex, beyond: &ClipVertex| {
        let (from, to) = (distance(within.at), distance(beyond.at));
        lerp(within, beyond, from / (from - to))
    };
    let whole = std::mem::take(polygon);
    for (index, a) in whole.iter().enumerate() {
        let b = whole.get(index + 1).unwrap_or(&whole[0]);
        if inside(a) {
            _ = polygon.try_push(*a);
        }
        if inside(a) != inside(b) {
            let (within, beyond) = if inside(a) { (a, b) } else { (b, a) };
            _ = polygon.try_push(crossing(within, beyond));
        }
    }
}

fn lerp(a: &ClipVertex, b: &ClipVertex, t: f32) -> ClipVertex {
    let (from, to) = (Vec2::from(a.attrs.uv), Vec2::from(b.attrs.uv));
    let color = color::unpack(a.attrs.color).lerp(color::unpack(b.attrs.color), t);
    let uv = (from + (to - from) * t).to_array();
    ClipVertex {
        at: a.at + (b.at - a.at) * t,
        attrs: VertexAttributes { uv, color: color::pack(color / color::ONE) },
    }
}
