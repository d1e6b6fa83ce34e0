//! Raid's three bases: clean, cold places with polished floors.

mod floors;
mod theme;
mod walls;

use super::prelude::*;
use super::surface::{Finish, PILLAR, SQUARE, TRIM};
use crate::encode;
use crate::recipe::Recipe;
use image::RgbaImage;
use std::f32::consts::TAU;
use theme::Theme;

/// Floors are seen only at a slant, so half the size is enough.
const FLOOR: Finish = Finish { half_size: true, colours: 16, tolerance: 12.0, ..Finish::FLOOR };
const LEAVES_SIDE: u32 = 128;
const LEAVES: i32 = 170;

static THEMES: [Theme; 3] = [
    Theme {
        folder: "station",
        cladding: walls::ceramic,
        metal: 0x4a5664,
        paint: 0x2a6cb0,
        glow: 0x60e8ff,
        marble: &[0x283850, 0x485e7c, 0x8098b0],
        inlay: 0x8c9cac,
        sign: "N1",
    },
    Theme {
        folder: "citadel",
        cladding: walls::sandstone,
        metal: 0x5c4430,
        paint: 0x1c7c7c,
        glow: 0xffc050,
        marble: &[0x48241c, 0x7c4430, 0xb88860],
        inlay: 0xc89c50,
        sign: "S2",
    },
    Theme {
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
    let rock = Finish { height_map: false, ..FLOOR }.recipe("raid/rock", TRIM, rock);
    let mut recipes = vec![leaves(), rock];
    for theme in &THEMES {
        let upright = Finish { stain: Some(theme.metal), half_size: false, colours: 40, ..FLOOR };
        let path = |name: &str| format!("raid/{}/{name}", theme.folder);
        let features: [walls::Feature; 4] =
            [|_, _, _| (), walls::conduits, walls::console, walls::gate];
        for (number, feature) in (1..).zip(features) {
            let wall = move |at| walls::wall(at, theme, feature);
            recipes.push(upright.recipe(&path(&format!("wall{number}")), SQUARE, wall));
        }
        recipes.extend([
            upright.recipe(&path("pillar"), PILLAR, |at| walls::pillar(at, theme)),
            FLOOR.recipe(&path("cap"), TRIM, |at| walls::cap(at, theme)),
            FLOOR.recipe(&path("ground"), SQUARE, |at| floors::corridor(at, theme)),
            FLOOR.recipe(&path("yard"), SQUARE, |at| floors::yard(at, theme)),
        ]);
    }
    recipes
}

/// Pale, for the game to tint: the face of the mountains.
fn rock(at: TexelPos) -> Texel {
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
            let width = 3.6 * smoothstep(9.0, 1.0, p.distance(stalk.midpoint(tip)));
            let here = coverage(segment(p, stalk, tip) - width) * coverage(0.6 - width);
            // Later leaves lie on top, and catch more light.
            let light = 0.4 + 0.45 * leaf as f32 / LEAVES as f32 + 0.2 * chance(4) - p.y * 0.002;
            shade += (light - shade) * here;
            cover = cover.max(here);
        }
        to_rgba8(Vec3::splat(shade).extend(cover))
    };
    Recipe::new("raid/leaves.png", move || {
        encode::indexed(&RgbaImage::from_fn(LEAVES_SIDE, LEAVES_SIDE, texel), 32)
    })
}
