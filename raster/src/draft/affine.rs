//! Paints a triangle whose depth hardly changes: a small one, a billboard, or part of an overlay.

use super::band::Band;
use super::ink::{self, HEADROOM, Ink};
use super::runs::Run;
use super::slopes::{Plane, Slopes};
use crate::front::Face;
use crate::simd::{Float4, ROUNDER, STEP_BITS, truncate};
use crate::texels::WHOLE;
use crate::triangle::{Coat, SUBPIXELS, Triangle};
use crate::{Wrap, color};

/// Leaving perspective out may move a texel this many pixels.
const SLIDE: f32 = 0.75;
/// Within this many pixels, rounded steps of light cannot use up their [`HEADROOM`].
const LONGEST_SHADING: i32 = 30;
/// Within this many, its rounded steps stray a quarter of a texel at most in a texture 1024 wide.
const LONGEST_STROKE: usize = 64;

/// Whether its texture, and its own colours, can do without perspective.
#[inline(never)]
pub fn suits(face: Face, ink: &Ink) -> bool {
    let coats = &face.triangle.coats;
    let extent = |axis: usize| {
        let [least, most] = face.extent(axis);
        most - least
    };
    let ([least, most], width) = (face.q_range(), extent(0));
    let needs_wrapping = |axis: usize| {
        ink.wrap[axis] != Wrap::Repeat
            && coats.iter().any(|coat| !(0.0..=1.0).contains(&coat.uv[axis]))
    };
    // Light that is carried on to a fourth corner without perspective could fall below zero.
    let can_be_shaded =
        width <= LONGEST_SHADING * SUBPIXELS && (face.is_triangle() || most < least * 1.125);
    (most - least) * width.max(extent(1)) as f32 <= least * (4.0 * SLIDE * SUBPIXELS as f32)
        && (can_be_shaded || !is_shaded(coats))
        && !needs_wrapping(0)
        && !needs_wrapping(1)
}

/// Readies the brush, and returns where pixels are in the texture and what fog leaves of their light.
#[inline(always)]
pub fn dip(triangle: &Triangle, slopes: &Slopes, ink: &mut Ink) -> (Plane, Float4) {
    let Triangle { places, coats: [a, b, c] } = triangle;
    let depth = 3.0 / (places[0].q + places[1].q + places[2].q);
    let clear = ink.fog(depth.into());

    let uv = |coat: &Coat| Float4::new([coat.uv[0], coat.uv[1], 0.0, 0.0]) * WHOLE;
    let mut place = slopes.plane([uv(a), uv(b), uv(c)]);
    place.first = first_place(a) + ROUNDER;
    ink.brush.step = place.across * (1 << STEP_BITS) as f32 + ROUNDER;
    let (across, down) = (place.across * ink.density, place.down * ink.density);
    let ([x, y, ..], [z, w, ..]) = ((across * across).lanes(), (down * down).lanes());
    ink.dip(ink::level(if x + y > z + w { x + y } else { z + w }));
    (place, clear)
}

/// For a face that is not lit at its pixels.
#[inline(never)]
pub fn paint(triangle: &Triangle, slopes: &Slopes, ink: &mut Ink, runs: &[Run], band: &mut Band) {
    let (coats @ [a, b, c], (place, clear)) = (&triangle.coats, dip(triangle, slopes, ink));
    let gain = clear * ink.gain;
    let (brush, stroke) = (&mut ink.brush, ink.stroke);
    let light = |coat: &Coat| color::channels(coat.color) * gain;
    if is_shaded(coats) {
        let light = slopes.plane([light(a), light(b), light(c)]);
        let brightest = ink.gain * Float4::new(BRIGHTEST);
        brush.light_step = light.across + ROUNDER;
        for run in runs {
            let (across, down) = (slopes.across(run.from()), slopes.down(run.y()));
            brush.place = place.at(across, down);
            brush.light = light.at(across, down).max(0.0).min(brightest) + (ROUNDER + HEADROOM);
            brush.paint(stroke, band.run_mut(run.y(), run.from(), run.to()));
        }
    } else {
        (brush.light, brush.light_step) = (light(a) + (ROUNDER + HEADROOM), ROUNDER.into());
        for run in runs {
            let mut rest = band.run_mut(run.y(), run.from(), run.to());
            brush.place = place.at(slopes.across(run.from()), slopes.down(run.y()));
            while rest.len() > LONGEST_STROKE {
                let pixels;
                (pixels, rest) = rest.split_at_mut(LONGEST_STROKE);
                brush.paint(stroke, pixels);
                brush.place = place.at(slopes.across(run.to() - rest.len()), slopes.down(run.y()));
            }
            brush.paint(stroke, rest);
        }
    }
}

const BRIGHTEST: [f32; 4] = [color::BRIGHTEST, color::BRIGHTEST, color::BRIGHTEST, color::ONE];

/// A corner's place in its texture, less whole repeats, which a brush has no room for.
#[inline(always)]
fn first_place(Coat { uv, .. }: &Coat) -> Float4 {
    let [u, v] = uv.map(|at| at - truncate(at) as f32);
    Float4::new([u, v, 0.0, 0.0]) * WHOLE
}

#[inline(always)]
fn is_shaded([a, b, c]: &[Coat; 3]) -> bool {
    a.color != b.color || a.color != c.color
}
