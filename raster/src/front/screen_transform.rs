//! A view's projection and viewport transform.

use crate::camera::Viewport;
use crate::simd::{Floats, Ints, Lanes};
use crate::triangle::{SUBPIXEL_BITS, SUBPIXELS};
use crate::view::{Projection, View};
use glam::{IVec2, Mat4, UVec2, Vec2, Vec3, Vec4};

/// Corners this many subpixels from the middle of a view, across or down, need no clipping.
pub const GUARD_BAND: f32 = (8192 * SUBPIXELS) as f32;
const MIN_NEAR: f32 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub struct ScreenTransform {
    /// The first pixel that the view may touch, and the one past the last on both axes.
    pub scissor: [IVec2; 2],
    /// From view space to `(x, y, _, w)`, where `x / w` and `y / w` are subpixels from `middle`.
    pub projection: Mat4,
    pub near: f32,
    /// One over the depth of the far plane.
    pub far_q: f32,
    pub is_overlay: bool,
    pub middle: IVec2,
    scale: Vec2,
    offset: Vec2,
}

impl ScreenTransform {
    pub fn new(view: &View, viewport: Viewport, target: UVec2) -> Self {
        let corner = UVec2::new(viewport.x, viewport.y);
        let size = UVec2::new(viewport.width, viewport.height);
        let scissor = [corner, corner.saturating_add(size)].map(|at| at.min(target).as_ivec2());
        let middle = (scissor[0] + scissor[1]) / 2;
        let corner = (corner.as_vec2() - middle.as_vec2()) * SUBPIXELS as f32;
        let size = size.as_vec2() * SUBPIXELS as f32;
        let (scale, offset, w, near, far_q) = match view.projection {
            Projection::Perspective(camera) => {
                let top_left = Vec2::new(camera.min.x, camera.max.y);
                let scale = size / (Vec2::new(camera.max.x, camera.min.y) - top_left);
                let near = camera.near.max(MIN_NEAR);
                (scale, corner - top_left * scale, Vec4::NEG_Z, near, camera.far.recip().max(0.0))
            }
            Projection::Overlay(extent) => (size / extent, corner, Vec4::W, MIN_NEAR, 0.0),
        };
        let (x, y) = (Vec4::X * scale.x + w * offset.x, Vec4::Y * scale.y + w * offset.y);
        let projection = Mat4::from_cols(x, y, Vec4::ZERO, w).transpose();
        let is_overlay = view.is_overlay();
        Self { scissor, projection, near, far_q, is_overlay, middle, scale, offset }
    }

    pub fn is_empty(&self) -> bool {
        self.scissor[0].cmpge(self.scissor[1]).any()
    }

    /// The words of a [`ScreenPos`](crate::triangle::ScreenPos), for a point within the guard band.
    #[inline(always)]
    pub fn snap<L: Lanes>(&self, [x, y, w]: [Floats<L>; 3], depth_bias: f32) -> [Ints<L>; 4] {
        let q = w.recip();
        // Truncation rounds evenly only on one side of zero, so it is done a guard band away.
        let back = self.middle * SUBPIXELS - GUARD_BAND as i32;
        let x = (x * q + (GUARD_BAND + 0.5)).truncate() + back.x as u32;
        let y = (y * q + (GUARD_BAND + 0.5)).truncate() + back.y as u32;
        let round = SUBPIXELS as u32 / 2 - 1;
        let pixel = ((x + round) >> SUBPIXEL_BITS).join16((y + round) >> SUBPIXEL_BITS);
        [x, y, (q * depth_bias).bits(), pixel]
    }

    /// The inverse transform, for pixels counted from the centre of `origin`.
    pub fn rays(&self, origin: IVec2) -> ViewRays {
        let centre = ((origin - self.middle) * SUBPIXELS + SUBPIXELS / 2).as_vec2();
        ViewRays {
            origin,
            at_origin: (centre - self.offset) / self.scale,
            step: SUBPIXELS as f32 / self.scale,
        }
    }
}

/// Where the rays through pixels cross the plane one unit ahead of the eye.
pub struct ViewRays {
    /// The pixel that others are counted from.
    pub origin: IVec2,
    pub at_origin: Vec2,
    pub step: Vec2,
}

impl ViewRays {
    /// The point in view space that shows at `pixel` with this `q`.
    pub fn point(&self, pixel: Vec2, q: f32) -> Vec3 {
        (self.at_origin + self.step * pixel).extend(-1.0) * q.recip()
    }
}
