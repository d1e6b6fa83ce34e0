//! Paints any face, dividing for perspective at each column of its [`Lattice`].

use super::affine;
use super::band::Band;
use super::ink::{HEADROOM, Ink};
use super::lattice::{Lattice, Node, SPACING};
use super::runs::Run;
use super::slopes::Slopes;
use crate::Wrap;
use crate::front::Face;
use crate::simd::{Float4, ROUNDER, STEP_BITS, Stroke, truncate};
use crate::texels::WHOLE;
use crate::triangle::Triangle;

const STEP: f32 = (1 << STEP_BITS) as f32;
/// From a distance in a texture to a brush's step, by the number of steps.
static RECIPROCALS: [f32; SPACING + 1] =
    table!(SPACING + 1, |steps| if steps == 0 { 0.0 } else { STEP / steps as f32 });
/// How far from its first corner a brush can follow a texture that repeats.
const REACH: f32 = (1 << 22) as f32;

#[inline(never)]
pub fn paint(
    face: Face,
    slopes: &Slopes,
    ink: &mut Ink,
    lattice: &mut Lattice,
    runs: &[Run],
    band: &mut Band,
) {
    let Triangle { places, coats } = face.triangle;
    let [first_u, first_v] = coats[0].uv;
    let over_depth = |corner: usize| {
        let ([u, v], q) = (coats[corner].uv, places[corner].q);
        Float4::new([(u - first_u) * WHOLE * q, (v - first_v) * WHOLE * q, 1.0, q])
    };
    let plane = slopes.plane([over_depth(0), over_depth(1), over_depth(2)]);
    lattice.fill(face, slopes, &plane, ink, runs, band.top());
    if let [left, right] = &lattice.columns[..]
        && ink.style.lit
        && !left.iter().any(|node| node.embossed)
        && affine::suits(face, ink)
    {
        return paint_narrow(face.triangle, slopes, ink, (lattice, [left, right]), runs, band);
    }
    let spacing = 1 << lattice.spacing_bits;

    let axis = |at: f32, wrap: Wrap| match wrap {
        Wrap::Repeat => [(at - truncate(at) as f32) * WHOLE, -REACH, REACH],
        Wrap::Clamp => [at * WHOLE, 1.0, WHOLE - 2.0],
        Wrap::Mirror => [at * WHOLE, f32::MIN, f32::MAX],
    };
    let (u, v) = (axis(first_u, ink.wrap[0]), axis(first_v, ink.wrap[1]));
    let first = Float4::new([u[0], v[0], 0.0, 0.0]);
    let bounds = [Float4::new([u[1], v[1], 0.0, 0.0]), Float4::new([u[2], v[2], f32::MAX, 0.0])];
    let (wrap, mirrored) = (ink.wrap, ink.wrap.contains(&Wrap::Mirror));

    for run in runs {
        let in_row = plane.down * slopes.down(run.y()) + plane.first;
        // Across and down the texture, and depth.
        let place_at = |x: usize| {
            let over_depth = plane.across * slopes.across(x) + in_row;
            let place = (over_depth / over_depth.lanes()[3] + first).max(bounds[0]).min(bounds[1]);
            if mirrored { mirror(place, wrap) } else { place }
        };
        let (above, nearest, downward) = lattice.row(run.y());
        let light_in = |column: &[Node; 4]| {
            let upper = column[above].light;
            (column[above + 1].light - upper) * downward + upper
        };

        let (mut x, last) = (run.from(), run.to() - 1);
        let mut rest = band.run_mut(run.y(), x, run.to());
        let mut past_column = (x - lattice.left) & (spacing - 1);
        let columns = &lattice.columns[(x - lattice.left) >> lattice.spacing_bits..];
        let (mut place, mut on_left) = (place_at(x), light_in(&columns[0]));
        for [left, right] in columns.array_windows() {
            let room = spacing - past_column;
            let steps = room.min(last - x);
            let (next_place, on_right) = (place_at(x + steps), light_in(right));
            let node = &left[nearest];
            let mut gain = ink.fog(((place + next_place) * 0.5).lanes()[2].into());
            let mut stroke = ink.stroke;
            if node.embossed {
                (stroke, gain, ink.brush.shift) = (Stroke::Emboss, gain + gain, node.shift);
            }
            ink.dip(node.level);
            let (brush, light_step) =
                (&mut ink.brush, (on_right - on_left) * lattice.columns_per_pixel);
            brush.place = place + ROUNDER;
            brush.step = (next_place - place) * RECIPROCALS[steps.min(SPACING)] + ROUNDER;
            brush.light =
                (light_step * past_column as i32 as f32 + on_left) * gain + (ROUNDER + HEADROOM);
            brush.light_step = light_step * gain + ROUNDER;
            let pixels;
            (pixels, rest) = rest.split_at_mut(room.min(rest.len()));
            brush.paint(stroke, pixels);
            if rest.is_empty() {
                break;
            }
            (x, past_column, place, on_left) = (x + room, 0, next_place, on_right);
        }
    }
}

/// For a face between two columns, whose light needs the lattice and whose texture does not.
#[inline(never)]
fn paint_narrow(
    triangle: &Triangle,
    slopes: &Slopes,
    ink: &mut Ink,
    (lattice, [left, right]): (&Lattice, [&[Node; 4]; 2]),
    runs: &[Run],
    band: &mut Band,
) {
    let (place, clear) = affine::dip(triangle, slopes, ink);
    let lights: [_; 4] = std::array::from_fn(|row| {
        let (left, right) = (left[row].light * clear, right[row].light * clear);
        (left, (right - left) * lattice.columns_per_pixel)
    });
    for run in runs {
        let (above, _, downward) = lattice.row(run.y());
        let (upper, lower) = (lights[above], lights[above + 1]);
        let step = (lower.1 - upper.1) * downward + upper.1;
        let light = (lower.0 - upper.0) * downward + upper.0;
        ink.brush.light =
            step * (run.from() - lattice.left) as i32 as f32 + light + (ROUNDER + HEADROOM);
        ink.brush.light_step = step + ROUNDER;
        ink.brush.place = place.at(slopes.across(run.from()), slopes.down(run.y()));
        ink.brush.paint(ink.stroke, band.run_mut(run.y(), run.from(), run.to()));
    }
}

#[cold]
fn mirror(place: Float4, wrap: [Wrap; 2]) -> Float4 {
    let mut lanes = place.lanes();
    for (at, _) in lanes.iter_mut().zip(wrap).filter(|(_, wrap)| *wrap == Wrap::Mirror) {
        let nearest_start = (*at / (2.0 * WHOLE)).round() * (2.0 * WHOLE);
        *at = (*at - nearest_start).abs().clamp(1.0, WHOLE - 2.0);
    }
    Float4::new(lanes)
}
