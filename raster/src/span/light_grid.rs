//! Light, fog, emboss shift and mip level on a coarse grid over the visible part of a face.
//!
//! It has two rows, and columns that are up to 32 pixels apart. Two columns make one vector.

use super::barycentrics::{Barycentrics, Plane};
use super::material::SpanMaterial;
use crate::color;
use crate::simd::{Float4, ROUND_BIAS};
use crate::surface_light::{MAX_EXTRAPOLATION, SurfaceLight};
use crate::triangle::{CornerColors, Triangle};

/// A shift shorter than a quarter of a texel shows only as noise. This is its square.
const MIN_SHIFT: f32 = 1.0 / 16.0;

#[derive(Clone, Copy)]
pub struct Node {
    /// Blue, green, red and alpha, dimmed by the fog.
    pub light: Float4,
    /// What the fog adds.
    pub fog: Float4,
    /// The emboss shift, as the shader takes it.
    pub shift: u32,
    pub level: usize,
    pub embossed: bool,
}

impl Node {
    pub fn black() -> Self {
        let zero = Float4::from(0.0);
        Self { light: zero, fog: zero, shift: 0, level: 0, embossed: false }
    }
}

/// What is needed of a face to work out its nodes.
pub struct LightGrid<'a> {
    pub triangle: &'a Triangle,
    pub bary: &'a Barycentrics,
    /// It holds `u * q`, `v * q`, 1 and `q`.
    pub plane: &'a Plane,
    pub surface: Option<&'a SurfaceLight<'a>>,
    /// The upper and the lower row, twice over, counted within the band.
    pub ys: Float4,
}

impl LightGrid<'_> {
    /// The upper and the lower node of two columns, which `xs` holds twice each.
    #[inline(never)]
    pub fn columns(&self, xs: Float4, material: &SpanMaterial, to: &mut [[Node; 2]; 2]) {
        let Self { triangle, bary, plane, surface, ys } = *self;
        let ([u_dx, v_dx, _, q_dx], [u_dy, v_dy, _, q_dy]) = (plane.dx.lanes(), plane.dy.lanes());
        let ([a, b, c, _], [min, max]) = (&triangle.positions, triangle.q_range());
        let (dx, dy) = (xs - bary.origin.x, ys - bary.origin.y);
        let at = |by_column: f32, by_row: f32| dy * by_row + dx * by_column;
        let q = (at(q_dx, q_dy) + a.q).clamp(min / MAX_EXTRAPOLATION, max * MAX_EXTRAPOLATION);
        let depth = q.recip();

        let [width, height, ..] = material.texels_per_uv.lanes();
        let (u, v) = (at(u_dx, u_dy) * depth, at(v_dx, v_dy) * depth);
        let texels = |u: Float4, v: Float4| (u * width) * (u * width) + (v * height) * (v * height);
        let slope = |u_slope: f32, v_slope: f32, q_slope: f32| {
            texels(u * q_slope - u_slope, v * q_slope - v_slope)
        };
        let squared = slope(u_dx, v_dx, q_dx).max(slope(u_dy, v_dy, q_dy)) * depth * depth;

        let mut lights = [color::channels(triangle.attrs[0].color); 4];
        if triangle.is_shaded() {
            let second = (at(bary.second.x, bary.second.y) * depth * b.q).clamp(-2.0, 3.0);
            let third = (at(bary.third.x, bary.third.y) * depth * c.q).clamp(-2.0, 3.0);
            let (rgb, alpha) = CornerColors::of(triangle).at(second, third);
            lights = Float4::transposed([rgb.2, rgb.1, rgb.0, alpha]);
        }
        let (mut shifts, mut embossed) = ([[0.0; 4]; 2], 0);
        if let Some(surface) = surface {
            let (rgb, shift) = surface.light([xs, ys], depth);
            let factors = Float4::transposed([rgb.2, rgb.1, rgb.0, 1.0.into()]);
            lights.iter_mut().zip(factors).for_each(|(light, factor)| *light = *light * factor);
            let scale = material.state.emboss_scale(squared);
            let [u, v] = [shift[0] * scale, shift[1] * scale];
            embossed = texels(u, v).greater(squared.max(1.0) * MIN_SHIFT);
            shifts = [(u + ROUND_BIAS).lanes(), (v + ROUND_BIAS).lanes()];
        }
        let (squared, depths) = (squared.lanes(), depth.lanes());
        for (lane, node) in to.as_flattened_mut().iter_mut().enumerate() {
            let fog_factor = material.fog_factor(depths[lane].into());
            let light = lights[lane].max(0.0).min(Float4::new(color::MAX_FACTORS));
            *node = Node {
                light: light * material.gain * fog_factor,
                fog: material.fog(fog_factor),
                shift: shifts[0][lane].to_bits() & 0xffff | shifts[1][lane].to_bits() << 16,
                level: material.select_level(squared[lane]),
                embossed: embossed >> lane & 1 != 0,
            };
        }
    }
}
