//! Pictures with holes: a fir, icicles and ironwork.

use crate::encode;
use crate::levels::prelude::*;
use crate::recipe::Recipe;
use glam::UVec2;
use image::RgbaImage;

/// `shader` gives a colour even where the picture is clear, so that filtering leaves no fringe.
pub fn recipe(name: &str, size: UVec2, shader: fn(TexelPos) -> (Vec3, bool)) -> Recipe {
    Recipe::new(name, move || {
        let image = RgbaImage::from_fn(size.x, size.y, |x, y| {
            let (colour, is_solid) = shader(TexelPos::new(size, x, y));
            to_rgba8(colour.extend(f32::from(is_solid)))
        });
        encode::indexed(&image, 48)
    })
}

/// It fits in a triangle, so that one face shows it.
pub fn fir(at: TexelPos) -> (Vec3, bool) {
    const TIER: f32 = 42.0;
    let (across, y) = ((at.p.x - 128.0).abs(), at.p.y);
    // Boughs droop from the trunk, and each is ragged with twigs.
    let level = y - 0.42 * across + 44.0 * (at.noise_xy(30.0, 60.0, 3, 205) - 0.5);
    let twigs = at.noise_xy(4.0, 12.0, 2, 206);
    let down = (level / TIER + 0.5 * (twigs - 0.5)).rem_euclid(1.0);
    let reach = 0.25 * y * (1.02 - 0.62 * smoothstep(0.4, 1.0, down) - 0.2 * twigs);
    let is_bough = across < reach && level < 10.0 * TIER;
    let is_trunk = across < 0.014 * y;
    let needles = gradient(&[0x14281e, 0x2a4832, 0x4c6c44], 0.45 + 0.7 * twigs - 0.7 * down);
    let load = at.noise(18.0, 2, 207) - down;
    let colour = match (is_bough, is_trunk) {
        (true, _) if load > 0.2 => gradient(&[0x8ca0b8, 0xd8dee8], load * 2.0 - 0.2),
        (true, _) => needles,
        (false, true) => rgb(0x54402e) * (0.6 + 0.8 * twigs),
        (false, false) => rgb(0x2a4034),
    };
    (colour, is_bough || is_trunk)
}

pub fn icicles(at: TexelPos) -> (Vec3, bool) {
    let roll = random((at.p.x / 16.0) as i32, 0, 208);
    let (across, length) = (repeat(at.p.x - 8.0, 16.0), 22.0 + 100.0 * roll * roll);
    let width = 8.5 * (1.0 - at.p.y / length) * (0.75 + 0.5 * at.noise(8.0, 1, 209));
    (gradient(&[0x80acd0, 0xe0eef8], 0.6 - 0.08 * across), across.abs() < width)
}

/// One crossing of its bars.
pub fn portcullis(at: TexelPos) -> (Vec3, bool) {
    let p = at.relative_to(32.0, 32.0);
    let mut iron = steel(at, if p.y.abs() < 7.0 { 0x68686c } else { 0x505054 }, 0.5, 0.6);
    iron.rivet(p, 4.5);
    (iron.colour, p.abs().min_element() < 7.0)
}

/// Two bays of a mast, one red and one white.
pub fn lattice(at: TexelPos) -> (Vec3, bool) {
    let p = vec2(at.p.x - 64.0, repeat(at.p.y - 64.0, 128.0)).abs();
    let paint = steel(at, if at.p.y < 128.0 { 0xc03c2c } else { 0xd8d4cc }, 0.5, 0.2);
    (paint.colour, p.x > 53.0 || p.y > 59.0 || (p.x - p.y).abs() < 6.5)
}
