//! Raid's three bases: clean, cold places with polished floors.

mod floors;
mod walls;

use super::canvas::{Canvas, Texel, inside};
use super::{PILLAR, SQUARE, TRIM};
use crate::encode;
use crate::math::{byte, gradient, line, ramp};
use crate::noise::{At, random};
use crate::recipe::Recipe;
use glam::{UVec2, Vec2, Vec3, vec2};
use image::{ImageBuffer, Pixel, Rgba, RgbaImage, imageops};
use std::f32::consts::TAU;

/// For [`encode::compact`].
const SLACK: f32 = 12.0;
const LEAVES_SIDE: u32 = 128;
const LEAVES: i32 = 170;

/// What one base is built of.
struct Palette {
    folder: &'static str,
    cladding: fn(At) -> Texel,
    /// Frames and skirting.
    metal: u32,
    /// Stripes and emblems.
    paint: u32,
    /// Screens.
    glow: u32,
    /// The floor's stone, from dark to light, and the metal set into it.
    marble: &'static [u32],
    inlay: u32,
    sign: &'static str,
}

static PALETTES: [Palette; 3] = [
    Palette {
        folder: "station",
        cladding: walls::ceramic,
        metal: 0x4a5664,
        paint: 0x2a6cb0,
        glow: 0x60e8ff,
        marble: &[0x283850, 0x485e7c, 0x8098b0],
        inlay: 0x8c9cac,
        sign: "N1",
    },
    Palette {
        folder: "citadel",
        cladding: walls::sandstone,
        metal: 0x5c4430,
        paint: 0x1c7c7c,
        glow: 0xffc050,
        marble: &[0x48241c, 0x7c4430, 0xb88860],
        inlay: 0xc89c50,
        sign: "S2",
    },
    Palette {
        folder: "keep",
        cladding: walls::basalt,
        metal: 0x3c3848,
        paint: 0xb82848,
        glow: 0xff68c0,
        marble: &[0x242038, 0x403858, 0x786c98],
        inlay: 0x8c7c9c,
        sign: "K3",
    },
];

pub fn recipes() -> Vec<Recipe> {
    let mut recipes = vec![
        leaves(),
        Recipe::new("raid/rock.png", || {
            encode::compact(&halved(Canvas::paint(TRIM, rock).images().0), 16, SLACK)
        }),
    ];
    for palette in &PALETTES {
        let features: [walls::Feature; 4] =
            [|_, _, _| (), walls::conduits, walls::console, walls::gate];
        for (number, feature) in (1..).zip(features) {
            let wall = move |at| walls::wall(at, palette, feature);
            recipes.push(surface(palette, &format!("wall{number}"), SQUARE, true, wall));
        }
        recipes.extend([
            surface(palette, "pillar", PILLAR, true, |at| walls::pillar(at, palette)),
            surface(palette, "cap", TRIM, false, |at| walls::coping(at, palette)),
            surface(palette, "ground", SQUARE, false, |at| floors::corridor(at, palette)),
            surface(palette, "yard", SQUARE, false, |at| floors::court(at, palette)),
        ]);
    }
    recipes
}

/// One that is not `upright` is seen only at a slant, and is stored at half the size.
fn surface(
    palette: &Palette,
    stem: &str,
    size: UVec2,
    upright: bool,
    shader: impl Fn(At) -> Texel + Send + Sync + 'static,
) -> Recipe {
    let names = ["", "_height"].map(|kind| format!("raid/{}/{stem}{kind}.png", palette.folder));
    let stain = palette.metal;
    Recipe::several(names, move || {
        let mut canvas = Canvas::paint(size, &shader);
        if upright {
            canvas.weather(stain);
        }
        let (colours, heights) = canvas.images();
        let (colours, heights) =
            if upright { (colours, heights) } else { (halved(colours), halved(heights)) };
        [encode::compact(&colours, if upright { 40 } else { 16 }, SLACK), encode::grey(&heights)]
    })
}

fn halved<P: Pixel<Subpixel = u8> + 'static>(
    image: ImageBuffer<P, Vec<u8>>,
) -> ImageBuffer<P, Vec<u8>> {
    imageops::thumbnail(&image, image.width() / 2, image.height() / 2)
}

/// Pale, for the game to tint: the face of the mountains.
fn rock(at: At) -> Texel {
    let ridges = (at.warped(40.0, 14.0, 200).noise(30.0, 4, 201) - 0.5).abs();
    Texel::new(gradient(&[0x70747c, 0xb4b4b8, 0xe0e0e0], 0.25 + ridges * 3.5), 0.5)
}

/// A pale spray of leaves with clear gaps, for the game to tint.
fn leaves() -> Recipe {
    let middle = Vec2::splat(LEAVES_SIDE as f32 / 2.0);
    let texel = move |x: u32, y: u32| {
        let p = vec2(x as f32, y as f32) + 0.5 - middle;
        let (mut shade, mut cover) = (0.6, 0.0_f32);
        for leaf in 0..LEAVES {
            let chance = |seed| random(leaf, 0, seed);
            let turn = chance(1) * TAU;
            let stalk = Vec2::from_angle(turn) * (chance(2).sqrt() * 0.72 * middle.x);
            let tip = stalk + Vec2::from_angle(turn + 2.0 * chance(3) - 1.0) * 13.0;
            let width = 3.6 * ramp(9.0, 1.0, p.distance(stalk.midpoint(tip)));
            let here = inside(line(p, stalk, tip) - width) * inside(0.6 - width);
            // Later leaves lie on top, and catch more light.
            let light = 0.4 + 0.45 * leaf as f32 / LEAVES as f32 + 0.2 * chance(4) - p.y * 0.002;
            shade += (light - shade) * here;
            cover = cover.max(here);
        }
        Rgba(Vec3::splat(shade).extend(cover).to_array().map(byte))
    };
    Recipe::new("raid/leaves.png", move || {
        encode::indexed(&RgbaImage::from_fn(LEAVES_SIDE, LEAVES_SIDE, texel), 32)
    })
}
