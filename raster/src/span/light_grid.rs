//! Light, emboss shift and mip level on a coarse grid over the visible part of a face.
//!
//! It has two rows, and columns that are 16 or 32 pixels apart. Two columns make one vector.

use super::barycentrics::{Barycentrics, Plane};
use super::material::{self, SpanMaterial};
use super::scan::Span;
use crate::color;
use crate::simd::{Float4, ROUND_BIAS};
use crate::surface_light::{LightsInRange, MAX_EXTRAPOLATION, SurfaceLight};
use crate::triangle::CornerColors;
use crate::triangle::Triangle;
use glam::IVec2;

/// Pixels between columns, where depth changes by less than the fraction [`MAX_DEPTH_CHANGE`]
/// between them. Elsewhere, and for baked light, which has the edges of shadows, they are half as far apart.
pub const SPACING: usize = 32;
const MAX_DEPTH_CHANGE: f32 = 0.08;
/// A shift shorter than a quarter of a texel shows only as noise. This is its square.
const MIN_SHIFT: f32 = 1.0 / 16.0;

#[derive(Clone, Copy)]
pub struct Node {
    /// Blue, green, red and alpha.
    pub light: Float4,
    /// The emboss shift, as the shader takes it.
    pub shift: Float4,
    pub level: usize,
    pub embossed: bool,
}

#[derive(Default)]
pub struct LightGrid {
    pub columns: Vec<[Node; 2]>,
    /// The pixel of the first column.
    pub left: usize,
    /// The logarithm of the pixels between columns.
    pub spacing_bits: u32,
    /// Columns to a pixel. A narrow triangle has two, closer than usual.
    pub columns_per_pixel: f32,
    top: usize,
    rows_per_pixel: f32,
}

impl LightGrid {
    /// `plane` holds `u * q`, `v * q`, 1 and `q`.
    #[inline(never)]
    pub fn fill(
        &mut self,
        triangle: &Triangle,
        bary: &Barycentrics,
        plane: &Plane,
        material: &SpanMaterial,
        spans: &[Span],
        top: i32,
    ) {
        let [min, max] = triangle.q_range();
        let mut lights = LightsInRange::new();
        let surface = material.state.lit.then(|| {
            let rays = material.screen.rays(IVec2::new(0, top));
            SurfaceLight::new(triangle, material.view, rays, &material.state, &mut lights)
        });
        let is_shallow = plane.dx.lanes()[3].abs() * SPACING as f32 <= MAX_DEPTH_CHANGE * min;
        let is_baked = surface.as_ref().is_some_and(SurfaceLight::is_baked);
        self.spacing_bits = SPACING.ilog2() - u32::from(is_baked || !is_shallow);
        let (spacing, count, ys) = self.cover(spans);
        let colors = CornerColors::of(triangle);
        let ([u_dx, v_dx, _, q_dx], [u_dy, v_dy, _, q_dy]) = (plane.dx.lanes(), plane.dy.lanes());
        let ([width, height, ..], [.., alpha_gain]) =
            (material.texels_per_uv.lanes(), material.gain.lanes());
        let [first_q, second_q, third_q, _] = triangle.positions.map(|corner| corner.q);
        let dy = ys - bary.origin.y;
        self.columns.clear();
        let pair = Float4::new([0.0, 0.0, 1.0, 1.0]) * spacing as i32 as f32;
        for column in (0..count).step_by(2) {
            let xs = pair + (self.left + column * spacing) as i32 as f32;
            let dx = xs - bary.origin.x;
            let at = |by_column: f32, by_row: f32| dy * by_row + dx * by_column;
            let depth = (at(q_dx, q_dy) + first_q)
                .clamp(min / MAX_EXTRAPOLATION, max * MAX_EXTRAPOLATION)
                .recip();
            let second = (at(bary.second.x, bary.second.y) * depth * second_q).clamp(-2.0, 3.0);
            let third = (at(bary.third.x, bary.third.y) * depth * third_q).clamp(-2.0, 3.0);
            let (mut rgb, alpha) = colors.at(second, third);
            let mut shift = [Float4::from(0.0); 2];
            if let Some(surface) = &surface {
                let light;
                (light, shift) = surface.light([xs, ys], depth);
                rgb = rgb.modulate(light);
            }
            let bounded = |channel: Float4| channel.clamp(0.0, color::MAX_FACTOR);
            let alpha = alpha.clamp(0.0, color::ONE) * alpha_gain;
            let lights =
                Float4::transposed([bounded(rgb.2), bounded(rgb.1), bounded(rgb.0), alpha]);

            let (u, v) = (at(u_dx, u_dy) * depth, at(v_dx, v_dy) * depth);
            let texels =
                |u: Float4, v: Float4| (u * width) * (u * width) + (v * height) * (v * height);
            let slope = |u_slope: f32, v_slope: f32, q_slope: f32| {
                texels(u * q_slope - u_slope, v * q_slope - v_slope)
            };
            let squared = slope(u_dx, v_dx, q_dx).max(slope(u_dy, v_dy, q_dy)) * depth * depth;
            let scale = material.state.emboss_scale(squared);
            let shift = [shift[0] * scale, shift[1] * scale];
            let embossed = texels(shift[0], shift[1]).greater(squared.max(1.0) * MIN_SHIFT);
            let (squared, [u, v]) = (squared.lanes(), shift.map(|axis| axis + ROUND_BIAS));
            let shifts = Float4::transposed([u, v, u, v]);
            let node = |lane: usize| Node {
                light: lights[lane],
                shift: shifts[lane],
                level: material::level(squared[lane]),
                embossed: embossed >> lane & 1 != 0,
            };
            self.columns.extend([[node(0), node(1)], [node(2), node(3)]]);
        }
    }

    /// The row of nodes that is nearer to a row of pixels, and how far that is past the upper one.
    #[inline(always)]
    pub fn row(&self, y: usize) -> (usize, f32) {
        let downward = (y - self.top) as i32 as f32 * self.rows_per_pixel;
        (usize::from(downward > 0.5), downward)
    }

    /// Returns the pixels between columns, their number, and where the rows are.
    fn cover(&mut self, spans: &[Span]) -> (usize, usize, Float4) {
        let (left, end) = spans
            .iter()
            .fold((usize::MAX, 0), |(left, end), span| (left.min(span.from()), end.max(span.to())));
        let usual = 1 << self.spacing_bits;
        let spacing;
        // Neighbouring triangles meet without a seam where their columns line up.
        (self.left, spacing) = match end - left {
            width if width <= usual => (left, (width - 1).max(1)),
            _ => (left & !(usual - 1), usual),
        };
        self.columns_per_pixel = (spacing as i32 as f32).recip();
        self.top = spans[0].y();
        let height = (spans[spans.len() - 1].y() - self.top).max(1) as i32 as f32;
        self.rows_per_pixel = height.recip();
        let ys = Float4::new([0.0, 1.0, 0.0, 1.0]) * height + self.top as i32 as f32;
        (spacing, ((end - 1 - self.left) >> self.spacing_bits) + 2, ys)
    }
}
