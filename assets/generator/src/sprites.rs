//! The atlas of particles and decals, in the order that the game's `SpriteId` gives.

use crate::encode;
use crate::math::{gradient, polar_repeat, smoothstep, to_byte};
use crate::noise::noise3;
use crate::recipe::Recipe;
use glam::{Quat, Vec2, Vec3, Vec4, vec2};
use image::{GrayImage, Luma, Rgba, RgbaImage};

const CELL: u32 = 128;
const COLUMNS: u32 = 8;
const ROWS: u32 = 4;
const FIRE: &[u32] = &[0x1c1816, 0x3c2a22, 0x9c2c0c, 0xf07014, 0xffb838, 0xffeca0, 0xffffff];

pub fn recipes() -> Vec<Recipe> {
    // Opacity has a file of its own: within a palette, its steps would show as rings.
    vec![Recipe::several(["sprites.png", "sprites_opacity.png"].map(String::from), || {
        let mut atlas = atlas();
        // With up to 128 levels it packs well. Only steps among the faintest would show.
        let level = |alpha: u8| if alpha < 33 { alpha } else { (alpha.min(254) + 1) / 3 * 3 };
        let opacity = GrayImage::from_fn(atlas.width(), atlas.height(), |x, y| {
            Luma([level(atlas[(x, y)][3])])
        });
        atlas.pixels_mut().for_each(|texel| texel[3] = u8::MAX);
        vec![encode::indexed_lossy(&atlas, 80, 9.0), encode::grey(&opacity)]
    })]
}

fn atlas() -> RgbaImage {
    RgbaImage::from_fn(COLUMNS * CELL, ROWS * CELL, |x, y| {
        let p = (vec2((x % CELL) as f32, (y % CELL) as f32) + 0.5) / (CELL / 2) as f32 - 1.0;
        let cell = y / CELL * COLUMNS + x / CELL;
        let texel = sprite(cell, p);
        let alpha = texel.w.clamp(0.0, 1.0) * smoothstep(0.97, 0.86, p.abs().max_element());
        let [r, g, b] = texel.truncate().to_array().map(to_byte);
        // Steps do not show in the turbulent cells, and make a smaller file.
        let step = if cell < 22 { 4 } else { 1 };
        Rgba([r, g, b, to_byte(alpha) / step * step])
    })
}

/// `p` runs from -1 to 1, with Y down.
fn sprite(cell: u32, p: Vec2) -> Vec4 {
    let white = |alpha: f32| Vec3::ONE.extend(alpha);
    let reach = p.length();
    let glow = |radius: f32| smoothstep(radius, -radius, reach) * 2.0;
    let ray = |count, width: f32, length: f32| {
        let p = polar_repeat(p, count);
        smoothstep(width * (1.0 - p.x / length).max(0.01), 0.0, p.y.abs())
            * smoothstep(length, 0.0, p.x)
    };
    let rough = |size, seed| noise3(p.extend(0.0), size, 4, seed);
    let rays = |size, seed| noise3(p.normalize_or_zero().extend(reach * 0.25), size, 3, seed);
    match cell {
        0..16 => fireball(p, cell as f32 / 15.0),
        16..20 => smoke(p, cell),
        20..22 => flame(p, cell),
        22 | 29 => white(0.0),
        23 => white(glow(1.0) * (0.55 + 0.45 * glow(0.7))),
        24 => white(glow(0.9) * 0.5 + glow(0.35) + ray(4, 0.07, 1.0) + 0.5 * ray(10, 0.05, 0.7)),
        25 => {
            let heat = 1.0 - reach / (0.2 + 0.95 * rays(0.3, 1));
            gradient(FIRE, 0.5 + heat * 0.7).extend(smoothstep(0.0, 0.45, heat))
        }
        26 => white(
            smoothstep(0.6, 0.86, reach) * smoothstep(0.92, 0.84, reach) * (0.4 + rays(0.2, 2)),
        ),
        27 => {
            let burn = 1.0 - reach / (0.5 + 0.6 * rays(0.18, 3));
            Vec3::splat(0.02 + 0.08 * rough(0.2, 4))
                .extend(smoothstep(0.0, 0.65, burn) * (0.7 + 0.45 * rough(0.2, 5)))
        }
        28 => Vec3::ZERO.extend(smoothstep(0.95, 0.5, (p * p).length().sqrt())),
        30 => white(smoothstep(0.8, 0.25, reach)),
        _ => white(
            smoothstep(0.5, 0.0, p.x.abs())
                * smoothstep(-0.9, 0.6, p.y)
                * smoothstep(0.9, 0.6, p.y),
        ),
    }
}

/// Rounded lumps with creases between them, from 0 to about 1.
fn billows(p: Vec3, seed: u32) -> f32 {
    // Each layer is turned, or the creases would follow the axes.
    let lumps = |size: f32| {
        let turned =
            Quat::from_axis_angle(Vec3::new(size * 8.0 - 1.0, 1.0, 1.5).normalize(), 0.7 + size)
                * p;
        (noise3(turned, size, 1, seed) - 0.5).abs() * 2.0
    };
    lumps(0.5) * 0.9 + lumps(0.24) * 0.55 + lumps(0.11) * 0.3 + lumps(0.05) * 0.12
}

fn fireball(p: Vec2, age: f32) -> Vec4 {
    let radius = 0.9 - 0.5 * (1.0 - age) * (1.0 - age) * (1.0 - age);
    let p = p / radius;
    let depth = (1.0 - p.length_squared()).max(0.0).sqrt();
    let lumps = billows(p.extend(depth * 0.5 + age * 0.6) + Vec3::Y * age * 0.3, 7);
    let body = 0.74 + 0.32 * lumps - p.length();
    if body < -0.15 {
        return gradient(FIRE, 0.5 - 0.9 * age).extend(0.0);
    }
    let heat = 0.66 - 0.92 * age + 0.45 * body + (0.25 + 0.4 * age) * (lumps - 0.3);
    let soot = 0.16 * lumps * smoothstep(0.3, 0.1, heat);
    let thinning = smoothstep(-0.3, 0.3, lumps + 2.0 - 2.0 * age) * smoothstep(1.3, 0.6, age);
    (gradient(FIRE, heat) + soot).extend(smoothstep(0.0, 0.12 + 0.3 * age, body) * thinning)
}

fn smoke(p: Vec2, seed: u32) -> Vec4 {
    let lumps = |p: Vec2| billows(p.extend(0.0) * 0.8, seed);
    let body = 0.68 + 0.3 * lumps(p) - p.length();
    let light = 0.72 + 0.2 * lumps(p) + 0.3 * (lumps(p) - lumps(p - 0.06)) - 0.16 * p.y;
    Vec3::splat(if body < -0.15 { 0.7 } else { light })
        .extend(smoothstep(-0.05, 0.34, body) * (0.66 + 0.45 * lumps(p)))
}

fn flame(p: Vec2, seed: u32) -> Vec4 {
    let rise = smoothstep(0.9, -0.9, p.y);
    let lick = noise3(vec2(p.x, p.y * 0.45).extend(0.0), 0.24, 3, seed) - 0.5;
    let across = (p.x + lick * rise * 0.8) / (0.62 - 0.4 * rise);
    let down = (p.y - 0.42) / if p.y > 0.42 { 0.46 } else { 1.3 };
    let heat = 1.0 - vec2(across, down).length() + lick * rise;
    gradient(FIRE, 0.42 + 0.52 * heat).extend(smoothstep(0.0, 0.4, heat))
}
