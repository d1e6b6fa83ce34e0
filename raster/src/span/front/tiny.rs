//! Gives an opaque face that is very small or very thin one colour and one depth, and finds its pixels at
//! once. Most of a model's are, and storing and setting them up would cost several times what their pixels do.

use super::outline::Outline;
use crate::color;
use crate::front::{TinyFace, TinyFaces, VertexCache};
use crate::mip_chain::UV_ONE;
use crate::simd::{Float4, PixelOp, ROUND_BIAS, truncate};
use crate::span::flat_light;
use crate::span::material::{LIGHT_BIAS, SpanMaterial};
use crate::tiling::BAND_ROWS;
use crate::triangle::{Order, SUBPIXELS};
use glam::Vec2;

const PIXEL: f32 = SUBPIXELS as f32;
/// In pixels: the largest area of any shape, and of a sliver no wider than [`SLIVER_WIDTH`].
const MAX_AREA: f32 = 24.0;
const MAX_SLIVER_AREA: f32 = 64.0;
const SLIVER_WIDTH: f32 = 1.5;
/// The most by which one corner of a sliver may be nearer than another.
const MAX_DEPTH_RATIO: f32 = 1.12;
/// In pixels. It takes in those on an edge, which a larger neighbour may round away.
const MARGIN: f32 = 1.0 / 256.0;
/// Read from index `4 - n`, this ends all but the first `n` rows at their first column.
static ROW_LIMITS: [f32; 8] = table!(8, |row| if row < 4 { f32::INFINITY } else { ROUND_BIAS });

#[inline(always)]
pub fn suits(face: &Outline) -> bool {
    let area = face.areas[1] / (2.0 * PIXEL * PIXEL);
    let [.., width, height] = (face.pixels[1] - face.pixels[0]).lanes();
    let is_sliver = || {
        let limits = face.qs * MAX_DEPTH_RATIO;
        let (next, opposite) = (face.qs.rotated(), face.qs.rotated().rotated());
        (area <= width * SLIVER_WIDTH || area <= height * SLIVER_WIDTH)
            && limits.less(next.max(opposite).max(opposite.rotated())) == 0
    };
    area <= MAX_SLIVER_AREA && width <= u8::MAX.into() && (area <= MAX_AREA || is_sliver())
}

#[inline(always)]
pub fn add(
    face: &Outline,
    order: Order,
    vertices: &VertexCache,
    material: &mut SpanMaterial,
    to_bands: &mut TinyFaces,
) {
    let [[.., left, _], [.., right, _]] = face.pixels.map(Float4::lanes);
    // Pixels from the centre of the first column, and of the target's first row.
    let (xs, ys) = (face.xs / PIXEL - (left + 0.5), face.ys / PIXEL - 0.5);
    let [dx, dy] = face.edges();
    let (xs, ys, slopes, dy) = (xs.lanes(), ys.lanes(), (dx / dy).lanes(), dy.lanes());
    let (mut rows, mut shaded) = (face.rows(), None);
    while !rows.is_empty() {
        let end_of_band = (rows.start as u32 + 1).next_multiple_of(BAND_ROWS) as i32;
        let count = (end_of_band.min(rows.end) - rows.start).min(4);
        let y = Float4::new([0.0, 1.0, 2.0, 3.0]) + rows.start as f32;
        let (mut from, mut to) = (Float4::from(0.0), Float4::from(right - left - 1.0));
        for edge in 0..4 {
            let x = || (y - ys[edge]) * slopes[edge] + xs[edge];
            if dy[edge] > 0.0 {
                to = to.min(x());
            } else if dy[edge] < 0.0 {
                from = from.max(x());
            }
        }
        let from = from + (0.5 - MARGIN) + ROUND_BIAS;
        let to = (to + (0.5 + MARGIN)).max(0.0) + ROUND_BIAS;
        // Rows past the last are left empty.
        let to = to.min(Float4::read(&ROW_LIMITS[4 - count as usize..].as_chunks().0[0]));
        if from.less(to) != 0 {
            let (q, color) = *shaded.get_or_insert_with(|| shade(face, order, vertices, material));
            let bytes = |columns: Float4| columns.lanes().map(|it| it.to_bits() as u8);
            let (from, to) = (bytes(from.min(to)), bytes(to));
            let (left, top) = (truncate(left) as u16, rows.start as u16);
            to_bands.push(TinyFace { q, color, left, top, from, to });
        }
        rows.start += count;
    }
}

/// Its depth and its colour.
#[inline(always)]
fn shade(
    face: &Outline,
    order: Order,
    vertices: &VertexCache,
    material: &mut SpanMaterial,
) -> (f32, u32) {
    material.switch_to(order.draw as usize);
    let [a, b, c, d] = face.qs.lanes();
    let q = (a + b + c + d) / 4.0;
    let [a, b, c, _] = face.corners;
    let [a, b, c] = [vertices.attrs(a), vertices.attrs(b), vertices.attrs(c)];
    let ([bu, bv], [cu, cv]) =
        ([b.uv[0] - a.uv[0], b.uv[1] - a.uv[1]], [c.uv[0] - a.uv[0], c.uv[1] - a.uv[1]]);
    let [width, height, ..] = (material.texels_per_uv * (UV_ONE * PIXEL)).lanes();
    let texels = (bu * cv - cu * bv) * width * height / face.areas[0];
    material.bind_level(material.select_level(texels.max(-texels)));

    let [u, v] = [a.uv[0] + (bu + cu) * (1.0 / 3.0), a.uv[1] + (bv + cv) * (1.0 / 3.0)];
    let within = |at: f32| at - truncate(at) as f32;
    material.shader.uv = Float4::new([within(u), within(v), 0.0, 0.0]) * UV_ONE + ROUND_BIAS;
    let mut light = color::channels(a.color);
    if material.state.lit {
        let [.., x, y] = ((face.pixels[0] + face.pixels[1]) / 2.0).lanes();
        light =
            (light * flat_light::at(material, order, Vec2::new(x, y), q)).min(color::MAX_FACTOR);
    }
    let gain = material.set_fog(q.recip().into()) * material.gain;
    material.shader.light = light * gain + (ROUND_BIAS + LIGHT_BIAS);
    let mut pixel = [0];
    material.shader.draw(PixelOp::Replace, &mut pixel);
    (q, pixel[0])
}
