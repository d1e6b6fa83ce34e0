//! Steelwork that can be seen through. Each outline is the signed distance to its bars.

use super::Outline;
use super::surfaces::sound_steel;
use crate::levels::prelude::*;
use std::f32::consts::FRAC_1_SQRT_2;

/// With no height map, the edges are shaded in the paint, as if lit from above.
pub fn bars(at: TexelPos, outline: Outline, paint: u32) -> Texel {
    let toward_light = outline(at.moved(vec2(-0.5, -1.0))) - outline(at.moved(vec2(0.5, 1.0)));
    let edge = smoothstep(-5.0, -1.0, outline(at));
    let mut texel = sound_steel(at, paint, 0.5);
    texel.colour *= 1.0 + edge * (0.17 * toward_light - 0.12);
    texel
}

/// The distance to the nearest of two sets of diagonals, which cross every `period`.
fn diagonals(p: Vec2, period: f32) -> f32 {
    repeat(p.x + p.y, period).abs().min(repeat(p.x - p.y, period).abs()) * FRAC_1_SQRT_2
}

pub fn railing(at: TexelPos) -> f32 {
    let (x, y) = (repeat(at.p.x - 64.0, 128.0), at.p.y);
    let rails = band(y, 0.0, 12.0).min(band(y, 62.0, 70.0)).min(band(y, 128.0, 146.0));
    let joints = vec2(x, y - 66.0).length().min(vec2(x, y - 8.0).length()) - 9.0;
    rails.min(x.abs() - 5.0).min(joints).min(rectangle(vec2(x, y - 128.0), 9.0, 8.0))
}

/// More than half is solid, so that a floor of it does not vanish in the coarser mip levels.
pub fn grate(at: TexelPos) -> f32 {
    let bearers = repeat(at.p.x, 16.0).abs() - 3.0;
    let ties = repeat(at.p.y, 32.0).abs() - 3.0;
    bearers.min(ties).min(at.p.map(|v| repeat(v, 128.0).abs()).min_element() - 6.0)
}

pub fn fence(at: TexelPos) -> f32 {
    let frame = at.p.map(|v| repeat(v, 256.0).abs()).min_element() - 5.0;
    (diagonals(at.warped(64.0, 2.5, 300).p, 32.0) - 2.0).min(frame)
}

pub fn truss(at: TexelPos) -> f32 {
    let corner = at.p.map(|v| repeat(v, 256.0).abs());
    let gussets = (corner.element_sum() - 72.0) * FRAC_1_SQRT_2;
    let boss = rectangle(at.relative_to(128.0, 128.0), 22.0, 22.0);
    (diagonals(at.p, 256.0) - 9.0).min(corner.min_element() - 16.0).min(gussets).min(boss)
}

pub fn ladder(at: TexelPos) -> f32 {
    let x = (at.p.x - 64.0).abs();
    let rungs = (repeat(at.p.y - 21.3, 128.0 / 3.0).abs() - 4.5).max(x - 54.0);
    band(x, 48.0, 61.0).min(rungs)
}
