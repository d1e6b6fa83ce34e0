//! Wagons and locomotives.

use crate::levels::prelude::*;

/// One side of a goods van: planks in an iron frame, with a sliding door.
pub fn van(at: TexelPos, paint: u32, number: &str) -> Texel {
    let p = at.relative_to(256.0, 128.0);
    let is_door = p.x.abs() < 72.0;
    let across = if is_door { p.x } else { p.y };
    let (mut texel, board) = if is_door {
        (upright_oak(at, 0.62), random((p.x / 18.0).round() as i32, 1, 86))
    } else {
        (oak(at, 0.42), random((p.y / 26.0).round() as i32, 0, 86))
    };
    let left = smoothstep(0.22, 0.4, at.noise_xy(40.0, 14.0, 4, 87));
    texel.tint(rgb(paint) * (0.84 + 0.3 * board), 0.25 + 0.6 * left);
    let width = if is_door { 18.0 } else { 26.0 };
    texel.groove(repeat(across + width / 2.0, width), 0.7);
    texel.stencil(at, text(p - vec2(-190.0, 72.0), number, 22.0), rgb(0xf0e8d8));
    texel.stencil(at, text(p - vec2(-128.0, -72.0), "OB", 50.0), rgb(0xf0e8d8));

    let side = vec2(p.x.abs(), p.y);
    let brace = segment(side, vec2(76.0, 120.0), vec2(248.0, -120.0));
    let post = (side.x - 72.0).abs().min((side.x - 251.0).abs());
    texel.inlay(brace.min(post).min(123.0 - p.y.abs()) - 5.0, || {
        let mut frame = steel(at, 0x484844, 0.8, 0.7).with_drip(0.25);
        frame.rivet(vec2(post, repeat(p.y, 26.0)), 2.4);
        frame
    });
    texel.bulge(segment(p, vec2(48.0, 0.0), vec2(48.0, 44.0)), 3.0, rgb(0xb8b0a0), 0.8);
    texel.plate(rectangle(p - vec2(206.0, 70.0), 15.0, 20.0), rgb(0xd0c8a8), 0.5);
    texel.tint(rgb(0x342c24), 0.5 * smoothstep(60.0, 150.0, p.y));
    texel
}

/// A locomotive's green cladding, with a lined brass band.
pub fn livery(at: TexelPos) -> Texel {
    let mut texel = steel(at, 0x3c7454, 0.5, 0.05);
    let from_band = repeat(at.p.x - 128.0, 256.0).abs();
    texel.plate(from_band - 12.0, rgb(0x242424), 0.6);
    texel.plate(from_band - 5.0, rgb(0xd0a848), 0.72);
    texel.groove(repeat(at.p.x, 256.0), 0.8);
    texel.rivet(vec2(repeat(at.p.x, 256.0).abs() - 9.0, repeat(at.p.y, 16.0)), 2.6);
    texel
}

/// The sooty plate of smokeboxes, frames and wagon roofs.
pub fn iron(at: TexelPos) -> Texel {
    let plate = at.bricks(256.0, 128.0, 0.5, 0.0);
    let mut texel = steel(at, 0x585c60, 0.5, 0.15);
    texel.groove(plate.inset, 0.8);
    texel.rivet(vec2(repeat(at.p.x, 16.0), plate.offset.y.abs() - 55.0), 2.6);
    texel
}

pub fn wheel(at: TexelPos) -> (Vec3, f32) {
    let p = at.relative_to(64.0, 64.0);
    let reach = p.length();
    let spoke = polar_repeat(p, 12).y.abs();
    let colour = match reach {
        ..6.0 | 56.0.. => rgb(0xa0a0a0),
        51.0.. => rgb(0x383434),
        _ => rgb(0xa04030) * (1.0 - 0.08 * spoke.min(4.0)),
    };
    let solid = (spoke - 3.4).min(reach - 15.0).min(47.0 - reach).max(reach - 63.0);
    (colour * (0.7 + 0.5 * at.noise(16.0, 3, 88)), solid)
}
