//! Open country: its ground, water, clouds and trees.

mod trees;

use crate::encode;
use crate::math::{gradient, rgb, smoothstep, to_rgba8};
use crate::noise::{TexelPos, random};
use crate::recipe::Recipe;
use glam::{UVec2, Vec3, Vec4, vec2};
use image::RgbaImage;

pub fn recipes() -> Vec<Recipe> {
    let tile = |stem: &str, side: u32, colours: usize, shader: fn(TexelPos) -> Vec4| {
        Recipe::new(format!("terrain/{stem}.png"), move || {
            let texel = |x, y| to_rgba8(shader(TexelPos::new(UVec2::splat(side), x, y)));
            encode::indexed_lossy(&RgbaImage::from_fn(side, side, texel), colours, 3.0)
        })
    };
    vec![
        tile("grass", 256, 32, |at| grass(at).extend(1.0)),
        tile("rock", 256, 32, |at| rock(at).extend(1.0)),
        tile("sand", 128, 16, |at| sand(at).extend(1.0)),
        tile("snow", 128, 16, |at| snow(at).extend(1.0)),
        tile("water", 256, 24, |at| water(at).extend(1.0)),
        tile("clouds", 512, 96, clouds),
        Recipe::new("terrain/trees.png", || encode::indexed(&trees::atlas(), 64)),
    ]
}

/// How much brighter a bump of this `height` is on the side that faces the light.
fn relief(at: TexelPos, height: impl Fn(TexelPos) -> f32) -> f32 {
    height(at) - height(at.moved(vec2(-1.2, -1.2)))
}

/// Tussocks, with bare patches, stones and a few flowers.
fn grass(at: TexelPos) -> Vec3 {
    let tufts = |at: TexelPos| at.noise(13.0, 3, 1);
    let blades = at.warped(20.0, 5.0, 2).noise_xy(1.6, 5.0, 1, 4);
    let lush = 0.45 * at.noise(48.0, 3, 5) + 0.55 * tufts(at);
    let green = gradient(&[0x2c4a1c, 0x4a7028, 0x6c8c34, 0x9ca850], (lush - 0.2) * 1.65);
    let turf = green * (0.74 + 0.52 * blades + 1.1 * relief(at, tufts));
    let earth = rgb(0x7c6c44) * (0.7 + 0.6 * at.noise(3.0, 2, 6));
    let worn = smoothstep(0.64, 0.76, at.noise(55.0, 5, 7) + 0.18 * (0.5 - blades));
    let cell = at.voronoi(15.0, 8);
    let reach = cell.offset.length();
    let colour = turf.lerp(earth, worn * 0.8);
    match cell.random(9) {
        ..0.025 => {
            colour.lerp(rgb(0x98948a) * (1.0 - 0.12 * cell.offset.y), smoothstep(3.2, 2.0, reach))
        }
        ..0.3 if at.noise(90.0, 1, 10) > 0.58 => {
            colour.lerp(rgb(0xf0e890), smoothstep(1.6, 0.6, reach))
        }
        _ => colour,
    }
}

/// Weathered slabs, with cracks and lichen.
fn rock(at: TexelPos) -> Vec3 {
    let height = |at: TexelPos| {
        let slab = at.warped(40.0, 26.0, 11).voronoi(51.0, 13);
        let tilt = slab.offset.dot(vec2(slab.random(1), slab.random(2)) - 0.5) * 0.03;
        let crack = smoothstep(6.0, 0.0, slab.inset) * smoothstep(0.4, 0.65, at.noise(60.0, 2, 17));
        tilt * smoothstep(0.0, 6.0, slab.inset) - 0.3 * crack
            + 1.15 * at.noise_xy(42.0, 26.0, 5, 14)
    };
    let stone =
        gradient(&[0x5a5450, 0x7c746a, 0x968c7c], at.noise_xy(70.0, 24.0, 4, 15) * 1.6 - 0.3);
    let lichen = smoothstep(0.6, 0.72, at.noise(22.0, 4, 16));
    stone.lerp(rgb(0x707848), lichen * 0.5) * (0.62 + 0.58 * height(at) + 2.4 * relief(at, height))
}

/// Rippled, with pebbles.
fn sand(at: TexelPos) -> Vec3 {
    let ripples = |at: TexelPos| at.warped(40.0, 10.0, 21).noise_xy(40.0, 7.0, 2, 23);
    let pebble = at.voronoi(12.0, 24);
    let cover = smoothstep(2.2, 1.2, pebble.offset.length()) * f32::from(pebble.random(1) < 0.12);
    let speckle = random(at.p.x as i32, at.p.y as i32, 25);
    let shade = 0.8 + 0.25 * at.noise(50.0, 3, 26) + 0.14 * speckle + 0.7 * relief(at, ripples);
    (rgb(0xc0ac80) * shade).lerp(rgb(0x746c60), cover)
}

fn snow(at: TexelPos) -> Vec3 {
    let drifts = |at: TexelPos| at.noise_xy(32.0, 16.0, 4, 31);
    gradient(&[0xb4c4dc, 0xe0e6f0, 0xf4f6f8], 0.55 + 4.5 * relief(at, drifts))
}

/// Grey wavelets, which the game colours.
fn water(at: TexelPos) -> Vec3 {
    let waves = |at: TexelPos| at.warped(32.0, 7.0, 41).noise_xy(26.0, 14.0, 3, 43);
    let slope = relief(at, waves);
    Vec3::splat(0.47 + 1.5 * slope + 0.3 * (waves(at) - 0.5) + 0.3 * smoothstep(0.07, 0.12, slope))
}

/// White where the light comes through from the left, and grey where it does not.
fn clouds(at: TexelPos) -> Vec4 {
    let density = |at: TexelPos| {
        let at = at.warped(50.0, 9.0, 51);
        0.6 * at.noise(73.0, 6, 53) + 0.4 * at.noise(40.0, 5, 54) - 0.485
    };
    let here = density(at);
    let sunward = (density(at.moved(vec2(-4.0, 1.0))) + density(at.moved(vec2(-12.0, 3.0)))) / 2.0;
    let cover = smoothstep(-0.02, 0.12, here);
    let light = 0.72 + (here - sunward) * 4.0 * cover.sqrt() - here.max(0.0) * 2.6;
    gradient(&[0x646c90, 0x9498b4, 0xd4d0d8, 0xffffff], light).extend(cover * 0.96)
}
