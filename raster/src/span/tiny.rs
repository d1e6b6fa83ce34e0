//! Draws an opaque face that is very small or very thin with one colour and one depth. Most of a
//! model's are, and the full set-up would cost several times what their pixels do.

use super::band::Band;
use super::material::{self, LIGHT_BIAS, SpanMaterial};
use super::scan::ScanConverter;
use crate::color;
use crate::mip_chain::UV_ONE;
use crate::simd::{Float4, PixelOp, ROUND_BIAS, truncate};
use crate::triangle::{SUBPIXELS, ScreenPos, Triangle, first_pixel};

/// In pixels: the largest area of any shape, and of a sliver no wider than [`SLIVER_WIDTH`].
const MAX_AREA: f32 = 12.0;
pub const MAX_SLIVER_AREA: f32 = 64.0;
const SLIVER_WIDTH: f32 = 1.5;
const MAX_BOUNDS: i32 = 160;
/// The most by which one corner of a sliver may be nearer than another.
const MAX_DEPTH_RATIO: f32 = 1.12;
/// In square subpixels. It takes in pixels on an edge, which a larger neighbour may round away.
const MARGIN: f32 = 64.0;

/// Returns false, having done nothing, if the face is too large.
#[inline(never)]
pub fn draw(
    face: &Triangle,
    material: &mut SpanMaterial,
    scanner: &mut ScanConverter,
    band: &mut Band,
) -> bool {
    let [a, b, c, d] = face.positions.each_ref();
    let (xs, ys) = (face.extent(0), face.extent(1));
    if face.area() > MAX_AREA {
        let length = (xs[1] - xs[0]).max(ys[1] - ys[0]);
        let [min, max] = face.q_range();
        if face.area() > length as f32 * (SLIVER_WIDTH / SUBPIXELS as f32)
            || max > min * MAX_DEPTH_RATIO
        {
            return false;
        }
    }
    let pixels = |[first, last]: [i32; 2], [min, max]: [i32; 2]| {
        [first_pixel(first).max(min), first_pixel(last).min(max)]
    };
    let ([left, right], [top, bottom]) = (pixels(xs, scanner.columns), pixels(ys, scanner.rows));
    if (right - left) * (bottom - top) > MAX_BOUNDS {
        return false;
    }
    // A lane for each edge.
    let round = |axis: usize, first: i32| {
        let from = |to: &ScreenPos| (to.xy[axis] - first * SUBPIXELS - SUBPIXELS / 2) as f32;
        let [a, b, c, d] = [from(a), from(b), from(c), from(d)];
        (Float4::new([a, b, c, d]), Float4::new([b, c, d, a]))
    };
    let ((x, next_x), (y, next_y)) = (round(0, left), round(1, top));
    let (dx, dy) = ((y - next_y) * SUBPIXELS as f32, (next_x - x) * SUBPIXELS as f32);
    let mut in_row = x * next_y - next_x * y + MARGIN;
    let q = (a.q + b.q + c.q + d.q) / 4.0;
    let mut color = None;
    for row in (top - band.top()) as usize..(bottom - band.top()).max(0) as usize {
        let mut inside = in_row;
        for column in left..right {
            if inside.less(0.0) == 0 && scanner.test_and_set(column as usize, row, q) {
                let color = *color.get_or_insert_with(|| mean_color(face, q, material));
                band.span_mut(row, column as usize, column as usize + 1)[0] = color;
            }
            inside = inside + dx;
        }
        in_row = in_row + dy;
    }
    true
}

#[inline(never)]
fn mean_color(triangle: &Triangle, q: f32, material: &mut SpanMaterial) -> u32 {
    material.switch_to(triangle.draw());
    let [a, b, c] = &triangle.attrs;
    let ([bu, bv], [cu, cv]) =
        ([b.uv[0] - a.uv[0], b.uv[1] - a.uv[1]], [c.uv[0] - a.uv[0], c.uv[1] - a.uv[1]]);
    let [width, height, ..] = (material.texels_per_uv * (UV_ONE * SUBPIXELS as f32)).lanes();
    let texels = (bu * cv - cu * bv) * width * height / triangle.doubled_area();
    material.bind_level(material::level(texels.max(-texels)));

    let [u, v] = [a.uv[0] + (bu + cu) * (1.0 / 3.0), a.uv[1] + (bv + cv) * (1.0 / 3.0)];
    let within = |at: f32| at - truncate(at) as f32;
    material.shader.uv = Float4::new([within(u), within(v), 0.0, 0.0]) * UV_ONE + ROUND_BIAS;
    let gain = material.set_fog(q.recip().into()) * material.gain;
    material.shader.light = color::channels(a.color) * gain + (ROUND_BIAS + LIGHT_BIAS);
    let mut pixel = [0];
    material.shader.draw(PixelOp::Replace, &mut pixel);
    pixel[0]
}
