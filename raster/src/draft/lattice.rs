//! Light, emboss and mip level at a few points over the visible part of a face.
//!
//! Its columns are 16 or 32 pixels apart, and its four rows are one vector.

use super::ink::{self, Ink};
use super::runs::Run;
use super::slopes::{Plane, Slopes};
use crate::color::{self, Corners};
use crate::facet::{Facet, OVERSHOOT, Overhead};
use crate::front::Face;
use crate::simd::{Float4, ROUNDER};
use glam::IVec2;

/// Pixels between columns, where depth changes by less than a share [`GENTLE`] between them. Elsewhere
/// they are half as far apart.
pub const SPACING: usize = 32;
const GENTLE: f32 = 0.08;
const WHOLE_ROW: usize = 1 << 16;
/// A shift shorter than a quarter of a texel shows only as noise. This is its square.
const LEAST_SHIFT: f32 = 1.0 / 16.0;

#[derive(Clone, Copy)]
pub struct Node {
    /// Blue, green, red and alpha.
    pub light: Float4,
    /// As a brush takes it.
    pub shift: Float4,
    pub level: usize,
    pub embossed: bool,
}

#[derive(Default)]
pub struct Lattice {
    pub columns: Vec<[Node; 4]>,
    /// The pixel of the first column.
    pub left: usize,
    /// The logarithm of the pixels between columns.
    pub spacing_bits: u32,
    /// Columns to a pixel. A narrow triangle has two, closer than usual.
    pub columns_per_pixel: f32,
    top: usize,
    /// Out of [`WHOLE_ROW`].
    rows_per_pixel: usize,
}

impl Lattice {
    /// The last two lanes of `place` are one, and `q`.
    #[inline(never)]
    pub fn fill(
        &mut self,
        face: Face,
        slopes: &Slopes,
        place: &Plane,
        ink: &Ink,
        runs: &[Run],
        top: i32,
    ) {
        let (triangle, [least, most]) = (face.triangle, face.q_range());
        let is_gentle = place.across.lanes()[3].abs() * SPACING as f32 <= GENTLE * least;
        self.spacing_bits = SPACING.ilog2() - u32::from(!is_gentle);
        let (spacing, count, ys) = self.cover(runs);
        let mut lights = Overhead::new();
        let facet = ink.style.lit.then(|| {
            Facet::new(
                triangle,
                ink.view,
                ink.lens.rays(IVec2::new(0, top)),
                &ink.style,
                &mut lights,
            )
        });
        let colors = Corners::of(triangle);
        let ([u_across, v_across, _, q_across], [u_down, v_down, _, q_down]) =
            (place.across.lanes(), place.down.lanes());
        let ([width, height, ..], [.., alpha_gain]) = (ink.density.lanes(), ink.gain.lanes());
        let [first_q, second_q, third_q] = triangle.places.map(|place| place.q);
        let down = ys - slopes.origin.y;
        self.columns.clear();
        for column in 0..count {
            let x = (self.left + column * spacing) as i32 as f32;
            let across = x - slopes.origin.x;
            let at = |by_column: f32, by_row: f32| down * by_row + across * by_column;
            let depth =
                (at(q_across, q_down) + first_q).clamp(least / OVERSHOOT, most * OVERSHOOT).recip();
            let second = (at(slopes.second.x, slopes.second.y) * depth * second_q).clamp(-2.0, 3.0);
            let third = (at(slopes.third.x, slopes.third.y) * depth * third_q).clamp(-2.0, 3.0);
            let (mut rgb, alpha) = colors.at(second, third);
            let mut shift = [Float4::from(0.0); 2];
            if let Some(facet) = &facet {
                let light;
                (light, shift) = facet.light([x.into(), ys], depth);
                rgb = rgb.times(light);
            }
            let bounded = |channel: Float4| channel.clamp(0.0, color::BRIGHTEST);
            let alpha = alpha.clamp(0.0, color::ONE) * alpha_gain;
            let lights =
                Float4::transposed([bounded(rgb.2), bounded(rgb.1), bounded(rgb.0), alpha]);

            let (u, v) = (at(u_across, u_down) * depth, at(v_across, v_down) * depth);
            let texels =
                |u: Float4, v: Float4| (u * width) * (u * width) + (v * height) * (v * height);
            let slope = |u_slope: f32, v_slope: f32, q_slope: f32| {
                texels(u * q_slope - u_slope, v * q_slope - v_slope)
            };
            let squared = slope(u_across, v_across, q_across).max(slope(u_down, v_down, q_down))
                * depth
                * depth;
            let embossed = texels(shift[0], shift[1]).greater(squared.max(1.0) * LEAST_SHIFT);
            let (squared, [u, v]) = (squared.lanes(), shift.map(|axis| axis + ROUNDER));
            let shifts = Float4::transposed([u, v, u, v]);
            self.columns.push(std::array::from_fn(|row| Node {
                light: lights[row],
                shift: shifts[row],
                level: ink::level(squared[row]),
                embossed: embossed >> row & 1 != 0,
            }));
        }
    }

    /// The rows of nodes above and nearest to a row of pixels, and how far it is past the first.
    #[inline(always)]
    pub fn row(&self, y: usize) -> (usize, usize, f32) {
        let rows = (y - self.top) * self.rows_per_pixel;
        let past = (rows % WHOLE_ROW) as i32 as f32 / WHOLE_ROW as f32;
        ((rows / WHOLE_ROW).min(2), (rows + WHOLE_ROW / 2) / WHOLE_ROW % 4, past)
    }

    /// Returns the pixels between columns, their number, and where the rows are.
    fn cover(&mut self, runs: &[Run]) -> (usize, usize, Float4) {
        let (left, end) = runs
            .iter()
            .fold((usize::MAX, 0), |(left, end), run| (left.min(run.from()), end.max(run.to())));
        let usual = 1 << self.spacing_bits;
        let spacing;
        // Neighbouring triangles meet without a seam where their columns line up.
        (self.left, spacing) = match end - left {
            width if width <= usual => (left, (width - 1).max(1)),
            _ => (left & !(usual - 1), usual),
        };
        self.columns_per_pixel = (spacing as i32 as f32).recip();
        self.top = runs[0].y();
        let height = (runs[runs.len() - 1].y() - self.top).max(1);
        self.rows_per_pixel = (3 * WHOLE_ROW - 1) / height;
        let between_rows = height as i32 as f32 / 3.0;
        let ys = Float4::new([0.0, 1.0, 2.0, 3.0]) * between_rows + self.top as i32 as f32;
        (spacing, ((end - 1 - self.left) >> self.spacing_bits) + 2, ys)
    }
}
