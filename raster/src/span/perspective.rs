//! Draws any face, dividing for perspective at each column of its [`LightGrid`].

use super::affine;
use super::band::Band;
use super::barycentrics::Barycentrics;
use super::light_grid::{LightGrid, Node, SPACING};
use super::material::{LIGHT_BIAS, SpanMaterial};
use super::scan::Span;
use crate::mip_chain::UV_ONE;
use crate::sampler::Wrap;
use crate::simd::{Float4, PixelOp, ROUND_BIAS, STEP_BITS, truncate};
use crate::triangle::Triangle;

const STEP: f32 = (1 << STEP_BITS) as f32;
/// Turns a distance in the texture into the shader's step, indexed by the number of steps.
static RECIPROCALS: [f32; SPACING + 1] =
    table!(SPACING + 1, |steps| if steps == 0 { 0.0 } else { STEP / steps as f32 });
/// How far from its first corner the shader can follow a texture that repeats.
const MAX_UV_RANGE: f32 = (1 << 22) as f32;

#[inline(never)]
pub fn draw(
    face: &Triangle,
    bary: &Barycentrics,
    material: &mut SpanMaterial,
    grid: &mut LightGrid,
    spans: &[Span],
    band: &mut Band,
) {
    let Triangle { positions, attrs } = face;
    let [first_u, first_v] = attrs[0].uv;
    let over_depth = |corner: usize| {
        let ([u, v], q) = (attrs[corner].uv, positions[corner].q);
        Float4::new([(u - first_u) * UV_ONE * q, (v - first_v) * UV_ONE * q, 1.0, q])
    };
    let plane = bary.plane([over_depth(0), over_depth(1), over_depth(2)]);
    grid.fill(face, bary, &plane, material, spans, band.top());
    if let [left, right] = &grid.columns[..]
        && material.state.lit
        && !left.iter().any(|node| node.embossed)
        && affine::is_accurate(face, material)
    {
        return draw_narrow(face, bary, material, (grid, [left, right]), spans, band);
    }
    let spacing = 1 << grid.spacing_bits;

    let axis = |at: f32, wrap: Wrap| match wrap {
        Wrap::Repeat => [(at - truncate(at) as f32) * UV_ONE, -MAX_UV_RANGE, MAX_UV_RANGE],
        Wrap::Clamp => [at * UV_ONE, 1.0, UV_ONE - 2.0],
        Wrap::Mirror => [at * UV_ONE, f32::MIN, f32::MAX],
    };
    let (u, v) = (axis(first_u, material.wrap[0]), axis(first_v, material.wrap[1]));
    let first = Float4::new([u[0], v[0], 0.0, 0.0]);
    let bounds = [Float4::new([u[1], v[1], 0.0, 0.0]), Float4::new([u[2], v[2], f32::MAX, 0.0])];
    let (wrap, mirrored) = (material.wrap, material.wrap.contains(&Wrap::Mirror));

    for span in spans {
        let in_row = plane.dy * bary.dy(span.y()) + plane.first;
        // `u`, `v` and depth.
        let uv_at = |x: usize| {
            let over_depth = plane.dx * bary.dx(x) + in_row;
            let uv = (over_depth / over_depth.lanes()[3] + first).max(bounds[0]).min(bounds[1]);
            if mirrored { mirror(uv, wrap) } else { uv }
        };
        let (nearest, downward) = grid.row(span.y());
        let light_in =
            |[upper, lower]: &[Node; 2]| (lower.light - upper.light) * downward + upper.light;

        let (mut x, last) = (span.from(), span.to() - 1);
        let mut rest = band.span_mut(span.y(), x, span.to());
        let mut past_column = (x - grid.left) & (spacing - 1);
        let columns = &grid.columns[(x - grid.left) >> grid.spacing_bits..];
        let (mut uv, mut on_left) = (uv_at(x), light_in(&columns[0]));
        for [left, right] in columns.array_windows() {
            let room = spacing - past_column;
            let steps = room.min(last - x);
            let (next_uv, on_right) = (uv_at(x + steps), light_in(right));
            let node = &left[nearest];
            let mut gain = material.set_fog(((uv + next_uv) * 0.5).lanes()[2].into());
            let mut op = material.op;
            if node.embossed {
                (op, gain, material.shader.shift) = (PixelOp::Emboss, gain + gain, node.shift);
            }
            material.bind_level(node.level);
            let (shader, light_step) =
                (&mut material.shader, (on_right - on_left) * grid.columns_per_pixel);
            shader.uv = uv + ROUND_BIAS;
            shader.step = (next_uv - uv) * RECIPROCALS[steps.min(SPACING)] + ROUND_BIAS;
            shader.light = (light_step * past_column as i32 as f32 + on_left) * gain
                + (ROUND_BIAS + LIGHT_BIAS);
            shader.light_step = light_step * gain + ROUND_BIAS;
            let pixels;
            (pixels, rest) = rest.split_at_mut(room.min(rest.len()));
            shader.draw(op, pixels);
            if rest.is_empty() {
                break;
            }
            (x, past_column, uv, on_left) = (x + room, 0, next_uv, on_right);
        }
    }
}

/// For a face between two columns, whose light needs the grid and whose texture does not.
#[inline(never)]
fn draw_narrow(
    triangle: &Triangle,
    bary: &Barycentrics,
    material: &mut SpanMaterial,
    (grid, [left, right]): (&LightGrid, [&[Node; 2]; 2]),
    spans: &[Span],
    band: &mut Band,
) {
    let (uv, fog_factor) = affine::set_up(triangle, bary, material);
    let [upper, lower] = [0, 1].map(|row| {
        let (left, right) = (left[row].light * fog_factor, right[row].light * fog_factor);
        (left, (right - left) * grid.columns_per_pixel)
    });
    for span in spans {
        let (_, downward) = grid.row(span.y());
        let step = (lower.1 - upper.1) * downward + upper.1;
        let light = (lower.0 - upper.0) * downward + upper.0;
        material.shader.light =
            step * (span.from() - grid.left) as i32 as f32 + light + (ROUND_BIAS + LIGHT_BIAS);
        material.shader.light_step = step + ROUND_BIAS;
        material.shader.uv = uv.at(bary.dx(span.from()), bary.dy(span.y()));
        material.shader.draw(material.op, band.span_mut(span.y(), span.from(), span.to()));
    }
}

#[cold]
fn mirror(uv: Float4, wrap: [Wrap; 2]) -> Float4 {
    let mut lanes = uv.lanes();
    for (at, _) in lanes.iter_mut().zip(wrap).filter(|(_, wrap)| *wrap == Wrap::Mirror) {
        let nearest_start = (*at / (2.0 * UV_ONE)).round() * (2.0 * UV_ONE);
        *at = (*at - nearest_start).abs().clamp(1.0, UV_ONE - 2.0);
    }
    Float4::new(lanes)
}
