//! Paints a solid face that is very small or very thin in one colour and at one depth. Most of a model's are
//! like that, and setting up edges and slopes would cost several times what their pixels do.

use super::band::Band;
use super::ink::{self, HEADROOM, Ink};
use super::runs::Scanner;
use crate::color;
use crate::front::Face;
use crate::simd::{Float4, ROUNDER, Stroke, truncate};
use crate::texels::WHOLE;
use crate::triangle::{Place, SUBPIXEL_BITS, SUBPIXELS, Triangle};

/// In pixels: the largest speck of any shape, and one that is no thicker than [`THREAD`].
const LARGEST: f32 = 12.0;
pub const LARGEST_THREAD: f32 = 64.0;
const THREAD: f32 = 1.5;
const LARGEST_BOUNDS: i32 = 160;
/// The most by which one corner of a thread may be nearer than another.
const NEARER: f32 = 1.12;
/// In square subpixels. It takes in pixels on an edge, which a larger neighbour may round away.
const MARGIN: f32 = 64.0;

/// Returns false, having done nothing, if the face is no speck.
#[inline(never)]
pub fn paint(face: Face, ink: &mut Ink, scanner: &mut Scanner, band: &mut Band) -> bool {
    let [a, b, c, d] = face.corners();
    let (across, down) = (face.extent(0), face.extent(1));
    if face.area() > LARGEST {
        let length = (across[1] - across[0]).max(down[1] - down[0]);
        let [least, most] = face.q_range();
        if face.area() > length as f32 * (THREAD / SUBPIXELS as f32) || most > least * NEARER {
            return false;
        }
    }
    let pixels = |[first, last]: [i32; 2], [least, most]: [i32; 2]| {
        let pixel = |at: i32| (at + SUBPIXELS / 2 - 1) >> SUBPIXEL_BITS;
        [pixel(first).max(least), pixel(last).min(most)]
    };
    let ([left, right], [top, bottom]) =
        (pixels(across, scanner.columns), pixels(down, scanner.rows));
    if (right - left) * (bottom - top) > LARGEST_BOUNDS {
        return false;
    }
    // A lane for each edge.
    let round = |axis: usize, first: i32| {
        let from = |place: &Place| (place.at[axis] - first * SUBPIXELS - SUBPIXELS / 2) as f32;
        let [a, b, c, d] = [from(a), from(b), from(c), from(d)];
        (Float4::new([a, b, c, d]), Float4::new([b, c, d, a]))
    };
    let ((x, next_x), (y, next_y)) = (round(0, left), round(1, top));
    let (across, down) = ((y - next_y) * SUBPIXELS as f32, (next_x - x) * SUBPIXELS as f32);
    let mut in_row = x * next_y - next_x * y + MARGIN;
    let q = (a.q + b.q + c.q + d.q) / 4.0;
    let mut color = None;
    for row in (top - band.top()) as usize..(bottom - band.top()).max(0) as usize {
        let mut inside = in_row;
        for column in left..right {
            if inside.less(0.0) == 0 && scanner.claim(column as usize, row, q) {
                let color = *color.get_or_insert_with(|| mean_color(face.triangle, q, ink));
                band.run_mut(row, column as usize, column as usize + 1)[0] = color;
            }
            inside = inside + across;
        }
        in_row = in_row + down;
    }
    true
}

#[inline(never)]
fn mean_color(triangle: &Triangle, q: f32, ink: &mut Ink) -> u32 {
    ink.switch_to(triangle.draw());
    let [a, b, c] = &triangle.coats;
    let ([bu, bv], [cu, cv]) =
        ([b.uv[0] - a.uv[0], b.uv[1] - a.uv[1]], [c.uv[0] - a.uv[0], c.uv[1] - a.uv[1]]);
    let [width, height, ..] = (ink.density * (WHOLE * SUBPIXELS as f32)).lanes();
    let texels = (bu * cv - cu * bv) * width * height / triangle.doubled_area();
    ink.dip(ink::level(texels.max(-texels)));

    let [u, v] = [a.uv[0] + (bu + cu) * (1.0 / 3.0), a.uv[1] + (bv + cv) * (1.0 / 3.0)];
    let within = |at: f32| at - truncate(at) as f32;
    ink.brush.place = Float4::new([within(u), within(v), 0.0, 0.0]) * WHOLE + ROUNDER;
    let gain = ink.fog(q.recip().into()) * ink.gain;
    ink.brush.light = color::channels(a.color) * gain + (ROUNDER + HEADROOM);
    let mut pixel = [0];
    ink.brush.paint(Stroke::Replace, &mut pixel);
    pixel[0]
}
