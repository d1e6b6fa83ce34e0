//! Pictures that are fitted to one thing: signs, windows, stalls, casks and trees.

use super::surfaces::{ashlar, beam};
use crate::levels::prelude::*;
use glam::UVec2;
use image::RgbaImage;

const GILT: Vec3 = rgb(0xf0cc68);

/// Eight boards, one over another, so that one picture serves every shop.
pub fn signs(at: TexelPos) -> Texel {
    const BOARDS: [(&str, u32); 8] = [
        ("BROT", 0x6c4020),
        ("APOTHEKE", 0x24543c),
        ("HOTEL ADLER", 0x28385c),
        ("WEINKELLER", 0x64202c),
        ("POST", 0x2c2c2c),
        ("EISENWAREN", 0x3c4c54),
        ("TABAK", 0x84381c),
        ("OBST", 0x486028),
    ];
    let (words, colour) = BOARDS[at.p.y as usize / 64];
    let p = vec2(at.p.x - 256.0, at.p.y % 64.0 - 32.0);
    let mut texel = Texel::new(rgb(colour) * (0.8 + 0.5 * at.noise_xy(90.0, 3.0, 3, 40)), 0.4);
    let gilt = GILT * (0.75 + 0.4 * at.noise(16.0, 3, 41));
    texel.plate(rectangle(p, 250.0, 27.0).abs() - 1.5, gilt, 0.6);
    texel.plate(text(p * vec2(0.7, 1.0), words, 38.0), gilt, 0.7);
    if words.len() < 7 {
        texel.plate(((p.x.abs() - 170.0).abs() * 0.4 + p.y.abs()) - 12.0, gilt, 0.65);
    }
    texel
}

/// A lancet window in its stone surround.
pub fn stained_glass(at: TexelPos) -> Texel {
    let p = at.relative_to(64.0, 96.0);
    let opening = vec2(p.x.abs() + 44.0, p.y.min(0.0)).length() - 100.0;
    let opening = opening.max(p.y - 152.0);
    let mut texel = ashlar(at);
    texel.colour *= 0.5;
    texel.inlay(opening, || {
        let shard = at.voronoi(11.0, 42);
        let medallion = vec2(p.x, repeat(p.y + 12.0, 104.0));
        let petal = polar_repeat(medallion, 8).distance(vec2(23.0, 0.0));
        let palette: &[u32] = if opening > -8.0 || medallion.length() < 12.0 {
            &[0xe8a830, 0xf8e088]
        } else if petal < 9.5 {
            &[0xb82028, 0xf05838]
        } else if medallion.length() < 38.0 {
            &[0x38a060, 0xc8e0b0]
        } else {
            &[0x2038a8, 0x4890e8]
        };
        let mut pane = Texel::new(gradient(palette, shard.random(1)), 0.25).with_glow(1.0);
        let leads = (medallion.length() - 38.0).abs().min((opening + 8.0).abs());
        pane.plate((leads - 1.2).min(shard.inset - 0.3), SOOT, 0.45);
        pane
    });
    texel
}

/// It stopped at five to twelve.
pub fn clock(at: TexelPos) -> Texel {
    let p = at.relative_to(128.0, 128.0);
    let mut texel = concrete(at, 0x8c3428, 0.45);
    texel.inlay(p.length() - 120.0, || concrete(at, 0x284478, 0.4));
    for radius in [120.0, 76.0] {
        texel.bulge(p.length() - radius, 4.0, GILT, 0.5);
    }
    texel.plate(rectangle(polar_repeat(p, 12) - vec2(98.0, 0.0), 13.0, 4.0), GILT, 0.65);
    let hands = polyline(p, &[vec2(-50.0, -87.0), Vec2::ZERO, vec2(-3.0, -66.0)]);
    texel.plate((hands - 4.5).min(p.length() - 11.0), GILT, 0.85);
    texel
}

/// The head of a wine cask.
pub fn cask(at: TexelPos) -> Texel {
    let p = at.relative_to(128.0, 128.0);
    let mut texel = upright_oak(at, 0.4);
    texel.groove(repeat(p.x + 16.0, 32.0), 1.2);
    texel.stencil(at, text(p + vec2(0.0, 26.0), "1887", 40.0), rgb(0xe8e0c8));
    texel.bulge((p - vec2(0.0, 66.0)).length(), 10.0, GILT * 0.8, 0.6);
    texel.inlay(106.0 - p.length(), || {
        let mut staves = oak(at, 0.8);
        staves.groove(polar_repeat(p, 24).y, 1.0);
        staves
    });
    texel.inlay(120.0 - p.length(), || steel(at, 0x48484a, 0.85, 0.5));
    texel
}

pub fn awning(at: TexelPos) -> Texel {
    let across = repeat(at.p.x, 64.0).abs();
    let dye = rgb(0xe4dcc4).lerp(rgb(0xb83c2c), coverage(across - 16.0));
    Texel::new(dye * (0.78 + 0.34 * at.noise(40.0, 4, 43)), 0.3 + 0.012 * across)
}

pub fn apples(at: TexelPos) -> Texel {
    let apple = at.voronoi(15.0, 44);
    let mut texel = Texel::new(rgb(0x38281a), 0.2);
    let skin = gradient(&[0xa02418, 0xc84c20, 0xc8a838], apple.random(1));
    texel.bulge(apple.offset.length(), 8.0, skin, 0.4);
    texel.inlay(repeat(at.p.x, 128.0).abs() - 6.0, || upright_oak(at, 0.8));
    texel
}

/// A handrail on sawn boards, clear between them.
pub fn balusters() -> RgbaImage {
    const SIZE: UVec2 = UVec2::splat(128);
    RgbaImage::from_fn(SIZE.x, SIZE.y, |x, y| {
        let at = TexelPos::new(SIZE, x, y);
        let is_rail = band(at.p.y, 16.0, 116.0) > 0.0;
        let half_width = 4.0 + 6.0 * smoothstep(0.0, 25.0, repeat(at.p.y - 16.0, 50.0).abs());
        let across = repeat(at.p.x, 32.0).abs() / half_width;
        let shade = if is_rail { 1.2 } else { 1.1 - 0.4 * across.min(1.0) };
        to_rgba8((beam(at).colour * shade).extend(f32::from(is_rail || across < 1.0)))
    })
}

/// Two bills on a board: the order to leave, and one for a dance that was never held.
pub fn notices(at: TexelPos) -> Texel {
    let mut texel = beam(at);
    let bills = [(66.0, "ALLE", "ABREISEN", 0xd8d0b8), (190.0, "ERNTE", "TANZ", 0xd8b860)];
    for (x, heading, subject, paper) in bills {
        let p = at.relative_to(x, 64.0);
        texel.inlay(rectangle(p, 54.0, 54.0) + 9.0 * (at.noise(14.0, 3, 48) - 0.5), || {
            let mut bill = Texel::new(rgb(paper) * (0.8 + 0.3 * at.noise(30.0, 3, 49)), 0.7);
            bill.tint(rgb(0xa02820), coverage(text(p + vec2(0.0, 32.0), heading, 24.0)));
            let gaps = 9.0 * (at.noise(4.0, 1, 50) - 0.6).max(0.0);
            let lines =
                rectangle(p - vec2(0.0, 28.0), 40.0, 17.0).max(repeat(p.y, 7.0).abs() - 1.0);
            bill.tint(
                SOOT,
                0.8 * coverage(text(p + vec2(0.0, 5.0), subject, 17.0).min(lines + gaps)),
            );
            bill
        });
    }
    texel
}

/// Faded pennants on a cord that sags once across the image.
pub fn bunting() -> RgbaImage {
    const SIZE: UVec2 = UVec2::new(512, 64);
    const DYES: [u32; 4] = [0xc04434, 0xe8e0c8, 0x4870a8, 0xe0b040];
    RgbaImage::from_fn(SIZE.x, SIZE.y, |x, y| {
        let p = TexelPos::new(SIZE, x, y).relative_to(256.0, 34.0);
        let drop = p.y + p.x * p.x / 2048.0;
        let is_pennant = drop > 0.0 && repeat(p.x + 16.0, 32.0).abs() < 13.0 - 0.45 * drop;
        let colour = rgb(if drop > 1.0 { DYES[x as usize / 32 % 4] } else { 0x3c342c });
        to_rgba8(colour.extend(f32::from(is_pennant || drop.abs() < 1.2)))
    })
}

/// A cart's wheel, with an iron tyre.
pub fn wheel() -> RgbaImage {
    const SIZE: UVec2 = UVec2::splat(128);
    RgbaImage::from_fn(SIZE.x, SIZE.y, |x, y| {
        let at = TexelPos::new(SIZE, x, y);
        let p = at.relative_to(64.0, 64.0);
        let is_open = band(p.length(), 12.0, 52.0) < 0.0 && polar_repeat(p, 10).y.abs() > 3.0;
        let colour = if band(p.length(), 5.0, 59.0) < 0.0 { beam(at).colour } else { SOOT * 2.5 };
        to_rgba8(colour.extend(f32::from(p.length() < 63.0 && !is_open)))
    })
}

/// Boughs and leaves, clear between them.
pub fn crown(palette: &[u32]) -> RgbaImage {
    const SIZE: UVec2 = UVec2::splat(256);
    RgbaImage::from_fn(SIZE.x, SIZE.y, |x, y| {
        let at = TexelPos::new(SIZE, x, y);
        let p = at.relative_to(128.0, 122.0);
        let (leaf, clump) = (at.voronoi(5.0, 45), at.noise(30.0, 2, 46));
        let density = (122.0 - p.length()).min(42.0) / 42.0 + 1.5 * (clump - 0.62);
        let has_leaf = p.length() < 120.0 && leaf.random(1) < density;
        let fork = vec2(at.warped(30.0, 6.0, 47).p.x - 128.0, p.y).abs().with_y(p.y);
        let bough = |tip| segment(fork, vec2(0.0, 130.0), tip);
        let boughs = bough(vec2(20.0, -60.0)).min(bough(vec2(75.0, 10.0)));
        let has_bough = boughs < 1.8 + p.y.max(0.0) * 0.025;
        let light =
            0.55 - p.y * 0.002 + 2.2 * (clump - at.moved(vec2(0.0, -7.0)).noise(30.0, 2, 46));
        let leaves = gradient(palette, light + 0.5 * (leaf.random(2) - 0.4));
        let colour = if has_bough && !has_leaf { rgb(0x4c3c2c) } else { leaves };
        to_rgba8(colour.extend(f32::from(has_leaf || has_bough)))
    })
}
