//! Cuts a triangle down to the part in front of the near plane and within the guard band.
//!
//! Few triangles need it, so it is plain scalar code.

use super::lens::GUARD;
use crate::color;
use crate::triangle::Coat;
use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

#[derive(Clone, Copy)]
pub struct Corner {
    /// The `x`, `y` and `w` of [`Lens::projection`](super::Lens::projection).
    pub at: Vec3,
    pub coat: Coat,
}

/// Five planes add five corners to a convex polygon. Rounding can dent it, hence the spare room.
type Polygon = ArrayVec<Corner, 12>;

/// Calls `emit` with each triangle of what is left.
pub fn triangle(corners: [Corner; 3], near: f32, mut emit: impl FnMut([Corner; 3])) {
    if !corners.iter().all(|corner| corner.at.is_finite()) {
        return;
    }
    let mut polygon = Polygon::from_iter(corners);
    cut(&mut polygon, |at| at.z - near);
    cut(&mut polygon, |at| at.z * GUARD - at.x);
    cut(&mut polygon, |at| at.z * GUARD + at.x);
    cut(&mut polygon, |at| at.z * GUARD - at.y);
    cut(&mut polygon, |at| at.z * GUARD + at.y);
    for Corner { at, .. } in &mut polygon {
        // Cuts across enormous triangles land far from their planes, or overflow.
        let w = at.z.max(near);
        if !(at.is_finite() && (w * GUARD).is_finite()) {
            return;
        }
        *at = at.truncate().clamp(Vec2::splat(-w * GUARD), Vec2::splat(w * GUARD)).extend(w);
    }
    for index in 2..polygon.len() {
        emit([polygon[0], polygon[index - 1], polygon[index]]);
    }
}

/// Keeps the part where `distance` is not negative.
fn cut(polygon: &mut Polygon, distance: impl Fn(Vec3) -> f32) {
    let inside = |corner: &Corner| distance(corner.at) >= 0.0;
    if polygon.iter().all(inside) {
        return;
    }
    // Always from the inside out, so that both triangles along an edge cut it at the same point.
    let crossing = |within: &Corner, beyond: &Corner| {
        let (from, to) = (distance(within.at), distance(beyond.at));
        between(within, beyond, from / (from - to))
    };
    let next = polygon.iter().cycle().skip(1);
    let kept = polygon.iter().zip(next).flat_map(|(a, b)| match (inside(a), inside(b)) {
        (true, true) => [Some(*a), None],
        (true, false) => [Some(*a), Some(crossing(a, b))],
        (false, true) => [Some(crossing(b, a)), None],
        (false, false) => [None, None],
    });
    *polygon = kept.flatten().take(polygon.capacity()).collect();
}

fn between(a: &Corner, b: &Corner, share: f32) -> Corner {
    let (from, to) = (Vec2::from(a.coat.uv), Vec2::from(b.coat.uv));
    let color = color::unpack(a.coat.color).lerp(color::unpack(b.coat.color), share);
    let uv = (from + (to - from) * share).to_array();
    Corner {
        at: a.at + (b.at - a.at) * share,
        coat: Coat { uv, color: color::pack(color / color::ONE) },
    }
}
