//! Affine texture mapping, for a face whose depth hardly changes: a small one, a billboard, or part
//! of an overlay.

use super::band::Band;
use super::barycentrics::{Barycentrics, Plane};
use super::flat_light;
use super::material::{LIGHT_BIAS, SpanMaterial};
use super::scan::Span;
use crate::color;
use crate::mip_chain::UV_ONE;
use crate::sampler::Wrap;
use crate::simd::{Float4, PixelOp, ROUND_BIAS, STEP_BITS, truncate};
use crate::triangle::{SUBPIXELS, Triangle, VertexAttributes};
use glam::IVec2;

/// Leaving perspective out may move a texel this many pixels.
const MAX_UV_ERROR: f32 = 1.0;
/// Within this many pixels, rounded steps of light cannot use up their [`LIGHT_BIAS`].
const MAX_SHADED_WIDTH: i32 = 30;
/// Within this many pixels, rounded texture steps drift at most a quarter of a texel in 1024.
const MAX_SPAN: usize = 64;

/// Whether its texture and its vertex colours can be interpolated without perspective.
#[inline(never)]
pub fn is_accurate(face: &Triangle, material: &SpanMaterial) -> bool {
    let attrs = &face.attrs;
    let extent = |axis: usize| {
        let [min, max] = face.extent(axis);
        max - min
    };
    let ([min, max], width) = (face.q_range(), extent(0));
    let needs_wrapping = |axis: usize| {
        material.wrap[axis] != Wrap::Repeat
            && attrs.iter().any(|vertex| !(0.0..=1.0).contains(&vertex.uv[axis]))
    };
    // Light that is extrapolated to a fourth corner without perspective could fall below zero.
    let can_be_shaded =
        width <= MAX_SHADED_WIDTH * SUBPIXELS && (!face.is_quad() || max < min * 1.125);
    (max - min) * width.max(extent(1)) as f32 <= min * (4.0 * MAX_UV_ERROR * SUBPIXELS as f32)
        && (can_be_shaded || !face.is_shaded())
        && !needs_wrapping(0)
        && !needs_wrapping(1)
}

/// Sets the shader's steps, mip level and fog. Returns the texture coordinates and the fog factor.
#[inline(always)]
fn set_up(
    triangle: &Triangle,
    bary: &Barycentrics,
    material: &mut SpanMaterial,
) -> (Plane, Float4) {
    let Triangle { positions, attrs: [a, b, c] } = triangle;
    let depth = 3.0 / (positions[0].q + positions[1].q + positions[2].q);
    let fog_factor = material.set_fog(depth.into());

    let scaled_uv =
        |vertex: &VertexAttributes| Float4::new([vertex.uv[0], vertex.uv[1], 0.0, 0.0]) * UV_ONE;
    let mut uv = bary.plane([scaled_uv(a), scaled_uv(b), scaled_uv(c)]);
    uv.first = first_uv(a) + ROUND_BIAS;
    material.shader.step = uv.dx * (1 << STEP_BITS) as f32 + ROUND_BIAS;
    let (dx, dy) = (uv.dx * material.texels_per_uv, uv.dy * material.texels_per_uv);
    let ([x, y, ..], [z, w, ..]) = ((dx * dx).lanes(), (dy * dy).lanes());
    material.bind_level(material.select_level(if x + y > z + w { x + y } else { z + w }));
    (uv, fog_factor)
}

/// For a face that is not lit at its pixels, or may have a [`flat_light`].
#[inline(never)]
pub fn draw(
    triangle: &Triangle,
    bary: &Barycentrics,
    material: &mut SpanMaterial,
    spans: &[Span],
    band: &mut Band,
) {
    let (uv, fog_factor) = set_up(triangle, bary, material);
    let mut gain = fog_factor * material.gain;
    if material.state.lit {
        let ([a, _, c, _], origin) = (&triangle.positions, IVec2::ZERO);
        let middle = triangle.corner(0, origin).midpoint(triangle.corner(2, origin));
        gain = gain * flat_light::at(material, triangle.order(), middle, (a.q + c.q) / 2.0);
    }
    let brightest = material.gain * Float4::new(color::MAX_FACTORS);
    let has_solid_texture = material.texture.is_none_or(|it| it.min_alpha == 1.0);
    let (shader, op) = (&mut material.shader, material.op);
    let light = |vertex: &VertexAttributes| (color::channels(vertex.color) * gain).min(brightest);
    let [a, b, c] = &triangle.attrs;
    if triangle.is_shaded() {
        let light = bary.plane([light(a), light(b), light(c)]);
        shader.light_step = light.dx + ROUND_BIAS;
        for span in spans {
            let (dx, dy) = (bary.dx(span.from()), bary.dy(span.y()));
            shader.uv = uv.at(dx, dy);
            shader.light = light.at(dx, dy).max(0.0).min(brightest) + (ROUND_BIAS + LIGHT_BIAS);
            shader.draw(op, band.span_mut(span.y(), span.from(), span.to()));
        }
    } else {
        // Most of a control panel is blended, and yet solid.
        let is_solid =
            op == PixelOp::Alpha && has_solid_texture && a.color[1] >> 16 == color::ONE as u32;
        let (op, light) = match is_solid {
            true => (PixelOp::Replace, light(a) * Float4::new([1.0, 1.0, 1.0, 0.0])),
            false => (op, light(a)),
        };
        (shader.light, shader.light_step) = (light + (ROUND_BIAS + LIGHT_BIAS), ROUND_BIAS.into());
        if op == PixelOp::Replace && material.texture.is_none() {
            let mut pixel = [0];
            shader.draw(op, &mut pixel);
            return spans
                .iter()
                .for_each(|it| band.span_mut(it.y(), it.from(), it.to()).fill(pixel[0]));
        }
        for span in spans {
            let mut rest = band.span_mut(span.y(), span.from(), span.to());
            shader.uv = uv.at(bary.dx(span.from()), bary.dy(span.y()));
            while rest.len() > MAX_SPAN {
                let pixels;
                (pixels, rest) = rest.split_at_mut(MAX_SPAN);
                shader.draw(op, pixels);
                shader.uv = uv.at(bary.dx(span.to() - rest.len()), bary.dy(span.y()));
            }
            shader.draw(op, rest);
        }
    }
}

/// A corner's texture coordinates without whole repeats, which the shader has no bits for.
#[inline(always)]
fn first_uv(VertexAttributes { uv, .. }: &VertexAttributes) -> Float4 {
    let [u, v] = uv.map(|at| at - truncate(at) as f32);
    Float4::new([u, v, 0.0, 0.0]) * UV_ONE
}
