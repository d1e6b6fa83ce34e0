//! A view's projection and viewport transform.

use super::depth_scale::DepthScale;
use crate::camera::{Camera, Viewport};
use crate::lighting::normalize;
use crate::simd::{Floats, Ints, Lanes, Scalar, Vec3s};
use crate::triangle::{SUBPIXEL_BITS, SUBPIXELS, Triangle};
use crate::view::{Projection, View};
use glam::{IVec2, Mat4, UVec2, Vec2, Vec3, Vec4};

/// Corners this many subpixels from the middle of a view, across or down, need no clipping.
pub const GUARD_BAND: f32 = (8192 * SUBPIXELS) as f32;
const MIN_NEAR: f32 = 1e-6;
/// The depth test keeps zero for pixels that a triangle does not cover.
const MIN_FAR_Q: f32 = f32::MIN_POSITIVE;
/// Well past the rounding error of a `q`.
const MIN_DECAL_BIAS: f32 = 1.000_004;

#[derive(Clone, Copy, Debug)]
pub struct ScreenTransform {
    /// The first pixel that the view may touch, and the one past the last on both axes.
    pub scissor: [IVec2; 2],
    /// From view space to `(x, y, depth, w)`, where `x / w` and `y / w` are subpixels from `middle`.
    pub projection: Mat4,
    pub near: f32,
    pub depth_scale: DepthScale,
    /// The `q` of the far plane.
    pub far_q: f32,
    pub is_overlay: bool,
    /// Whether each pixel has [`SAMPLES`](crate::multisample::SAMPLES).
    pub is_multisampled: bool,
    pub middle: IVec2,
    scale: Vec2,
    offset: Vec2,
}

impl ScreenTransform {
    pub fn new(view: &View, viewport: Viewport, target: UVec2, antialias: bool) -> Self {
        let corner = UVec2::new(viewport.x, viewport.y);
        let size = UVec2::new(viewport.width, viewport.height);
        let scissor = [corner, corner.saturating_add(size)].map(|at| at.min(target).as_ivec2());
        let middle = (scissor[0] + scissor[1]) / 2;
        let corner = (corner.as_vec2() - middle.as_vec2()) * SUBPIXELS as f32;
        let size = size.as_vec2() * SUBPIXELS as f32;
        let (top_left, bottom_right, depth_scale) = match &view.projection {
            Projection::Camera(camera @ Camera { min, max, .. }) => {
                (min.with_y(max.y), max.with_y(min.y), DepthScale::of(camera))
            }
            Projection::Overlay(extent) => (Vec2::ZERO, *extent, DepthScale::Perspective),
        };
        let (depth, w, near, far_q) = match view.projection {
            Projection::Camera(Camera { is_orthographic: true, near, .. }) => {
                (Vec4::NEG_Z, Vec4::W, near, 1.0)
            }
            Projection::Camera(Camera { near, far, .. }) => {
                (Vec4::NEG_Z, Vec4::NEG_Z, near.max(MIN_NEAR), far.recip().max(MIN_FAR_Q))
            }
            Projection::Overlay(_) => (Vec4::W, Vec4::W, MIN_NEAR, MIN_FAR_Q),
        };
        let scale = size / (bottom_right - top_left);
        let offset = corner - top_left * scale;
        let (x, y) = (Vec4::X * scale.x + w * offset.x, Vec4::Y * scale.y + w * offset.y);
        Self {
            scissor,
            projection: Mat4::from_cols(x, y, depth, w).transpose(),
            near,
            depth_scale,
            far_q,
            is_overlay: view.is_overlay(),
            is_multisampled: antialias && !view.is_overlay(),
            middle,
            scale,
            offset,
        }
    }

    /// How many pixels beyond those whose centres it covers a triangle may have samples in.
    #[inline(always)]
    pub fn margin(&self) -> i32 {
        self.is_multisampled.into()
    }

    /// What a decal's `q` is multiplied by, to bring it forward well past the error of interpolation:
    /// by a thousandth of its distance, or with no perspective by up to the width of a pixel.
    pub fn decal_bias(&self) -> f32 {
        match self.depth_scale {
            DepthScale::Perspective => 1.001,
            DepthScale::Orthographic { range, .. } => {
                let pixel = SUBPIXELS as f32 / self.scale.abs().min_element();
                MIN_DECAL_BIAS + (0.5 * pixel / range).min(0.001)
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.scissor[0].cmpge(self.scissor[1]).any()
    }

    /// The words of a [`ScreenPos`](crate::triangle::ScreenPos), for a point within the guard band.
    #[inline(always)]
    pub fn snap<L: Lanes>(&self, [x, y, depth]: [Floats<L>; 3], depth_bias: f32) -> [Ints<L>; 4] {
        let [per_w, q] = self.depth_scale.reciprocal_and_q(depth);
        // Truncation rounds evenly only on one side of zero, so it is done a guard band away.
        let back = self.middle * SUBPIXELS - GUARD_BAND as i32;
        let x = (x * per_w + (GUARD_BAND + 0.5)).truncate() + back.x as u32;
        let y = (y * per_w + (GUARD_BAND + 0.5)).truncate() + back.y as u32;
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
            depth_scale: self.depth_scale,
        }
    }
}

/// Where the rays through pixels cross the plane one unit ahead of the eye.
#[derive(Clone, Copy)]
pub struct ViewRays {
    /// The pixel that others are counted from.
    pub origin: IVec2,
    pub at_origin: Vec2,
    pub step: Vec2,
    pub depth_scale: DepthScale,
}

impl ViewRays {
    /// The same rays, for pixels counted from another.
    #[inline(always)]
    pub fn counted_from(self, origin: IVec2) -> Self {
        Self {
            origin,
            at_origin: self.at_origin + self.step * (origin - self.origin).as_vec2(),
            ..self
        }
    }

    /// The points in view space that show at some pixels, at these depths.
    #[inline(always)]
    pub fn points<L: Lanes>(&self, [x, y]: [Floats<L>; 2], depth: Floats<L>) -> Vec3s<L> {
        let (Self { at_origin, step, .. }, w) = (self, self.depth_scale.w(depth));
        Vec3s((x * step.x + at_origin.x) * w, (y * step.y + at_origin.y) * w, depth * -1.0)
    }

    /// The one that shows at `pixel` with this `q`.
    #[inline(always)]
    pub fn point(&self, pixel: Vec2, q: f32) -> Vec3 {
        let depth = self.depth_scale.depth::<Scalar>(q.into());
        let Vec3s(x, y, z) = self.points([pixel.x.into(), pixel.y.into()], depth);
        Vec3::new(x.value(), y.value(), z.value())
    }

    /// On the side that is seen, the normal of a plane with this `q` at the origin and these slopes.
    #[inline(always)]
    pub fn normal(&self, q: f32, slopes: Vec2) -> Vec3 {
        let slopes = slopes / self.step;
        normalize(match self.depth_scale {
            DepthScale::Perspective => (-slopes).extend(q - slopes.dot(self.at_origin)),
            DepthScale::Orthographic { range, .. } => (-slopes * range).extend(1.0),
        })
    }

    /// A triangle's first three corners in view space, and its normal on the side that is seen.
    #[inline]
    pub fn plane(&self, triangle: &Triangle) -> ([Vec3; 3], Vec3) {
        let point = |at| self.point(triangle.corner(at, self.origin), triangle.positions[at].q);
        let corners @ [a, b, c] = [point(0), point(1), point(2)];
        let ray = if self.depth_scale == DepthScale::Perspective { a } else { Vec3::NEG_Z };
        let normal = normalize((b - a).cross(c - a));
        (corners, if normal.dot(ray) > 0.0 { -normal } else { normal })
    }
}
