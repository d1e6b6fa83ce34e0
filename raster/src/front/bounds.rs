//! Where a meshlet's bounding box lies on the screen.
//!
//! Culling must never change a pixel, so every bound allows for the rounding of the vertices'
//! transform, and every comparison keeps a box whose numbers are not finite.

use super::depth_scale::DepthScale;
use super::vertices::DrawSetup;
use crate::geometry::MeshletSummary;
use crate::simd::{Float4, Scalar, truncate};
use crate::triangle::{SUBPIXELS, ScreenBounds};
use glam::{IVec2, Vec3, Vec4};

/// Far more than the relative error of a transformed coordinate's terms.
const ROUNDING: f32 = 1e-5;

/// A view's frustum in the space of one draw's mesh.
pub struct Frustum<'a> {
    setup: &'a DrawSetup<'a>,
    /// The columns of a matrix that gives how far a point is inside the left, top, right and bottom
    /// of the view: in subpixels, times its `w`.
    sides: [Float4; 4],
    depth: Vec4,
    /// The error of `sides` and of `depth` at the origin, and its growth with a coordinate.
    side_errors: [Float4; 2],
    depth_errors: [f32; 2],
}

/// A box that may be in view.
pub struct PlacedBox<'a> {
    frustum: &'a Frustum<'a>,
    half_size: Vec3,
    /// Those of its centre.
    sides: Float4,
    depth: f32,
    min_depth: f32,
    side_error: Float4,
    depth_error: f32,
}

impl<'a> Frustum<'a> {
    #[inline]
    pub fn new(setup: &'a DrawSetup) -> Self {
        let (screen, matrix) = (setup.screen, &setup.to_screen);
        let [min, max] = screen.scissor.map(|at| ((at - screen.middle) * SUBPIXELS).as_vec2());
        let edges = Float4::new([-min.x, -min.y, max.x, max.y]);
        let terms = [matrix.x_axis, matrix.y_axis, matrix.z_axis, matrix.w_axis]
            .map(|at| (Float4::new([at.x, at.y, -at.x, -at.y]), edges * at.w));
        let [x, y, z, w] = terms.map(|(a, b)| (a.magnitude() + b.magnitude()) * ROUNDING);
        let depth = matrix.row(2);
        let depth_error = depth.abs() * ROUNDING;
        Self {
            setup,
            sides: terms.map(|(a, b)| a + b),
            depth,
            side_errors: [w, x + y + z],
            depth_errors: [depth_error.w, depth_error.truncate().element_sum()],
        }
    }

    /// None if the box is out of view.
    #[inline]
    pub fn place(&self, summary: &MeshletSummary) -> Option<PlacedBox<'_>> {
        let (&MeshletSummary { center, half_size, .. }, [x, y, z, w]) = (summary, self.sides);
        let reach = (center.abs() + half_size).element_sum();
        let side_error = self.side_errors[0] + self.side_errors[1] * reach;
        let depth_error = self.depth_errors[0] + self.depth_errors[1] * reach;

        let sides = x * center.x + y * center.y + z * center.z + w;
        let depth = self.depth.dot(center.extend(1.0));
        let depth_spread = self.depth.truncate().abs().dot(half_size) + depth_error;
        let (screen, min_depth) = (self.setup.screen, depth - depth_spread);
        let is_outside = (sides + spread([x, y, z], half_size) + side_error).less(0.0) != 0
            || depth + depth_spread < screen.near
            || screen.depth_scale == DepthScale::Perspective
                && min_depth * screen.far_q > self.setup.depth_bias;
        let frustum = self;
        (!is_outside).then_some(PlacedBox {
            frustum,
            half_size,
            sides,
            depth,
            min_depth,
            side_error,
            depth_error,
        })
    }
}

impl PlacedBox<'_> {
    /// None if it reaches the near plane, or no pixel.
    #[inline]
    pub fn bounds(&self) -> Option<ScreenBounds> {
        let Frustum { setup, sides: [x, y, z, _], .. } = *self.frustum;
        let (scale, w) = (setup.screen.depth_scale, setup.to_screen.row(3));
        let [per_w, q] =
            scale.reciprocal_and_q::<Scalar>(self.min_depth.into()).map(|it| it.value());
        let center = self.sides / scale.w_at(self.depth);
        // How far each axis moves a point on the screen from the centre, times that point's `w`.
        let axes = [x - center * w.x, y - center * w.y, z - center * w.z];
        let error = self.side_error + center.magnitude() * self.depth_error;
        let margins = (center - (spread(axes, self.half_size) + error) * per_w) / SUBPIXELS as f32;
        // Rounding down leaves half a pixel for snapping.
        let [left, top, right, bottom] =
            margins.clamp(0.0, f32::from(i16::MAX)).lanes().map(truncate);
        let [min, max] = setup.screen.scissor;
        let pixels = [min + IVec2::new(left, top), max - IVec2::new(right, bottom)];
        (self.min_depth > setup.screen.near && pixels[0].cmplt(pixels[1]).all())
            .then_some(ScreenBounds { pixels, nearest: q * setup.depth_bias })
    }
}

/// The most that a linear function changes from a box's centre to its corners.
#[inline(always)]
fn spread([x, y, z]: [Float4; 3], half_size: Vec3) -> Float4 {
    x.magnitude() * half_size.x + y.magnitude() * half_size.y + z.magnitude() * half_size.z
}
