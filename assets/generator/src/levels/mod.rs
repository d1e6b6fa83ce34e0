//! Each level's walls, floors and sky. Lengths are in texels, 128 to the metre, with Y down.

mod bases;
mod bunker;
mod canvas;
mod depot;
mod factory;
mod fortress;
mod school;
mod sky;
mod stuff;

use crate::encode;
use crate::noise::At;
use crate::recipe::Recipe;
use canvas::{Canvas, Texel};
use glam::{UVec2, uvec2};

const SQUARE: UVec2 = uvec2(512, 512);
const PILLAR: UVec2 = uvec2(160, 512);
const RUBBLE: UVec2 = uvec2(176, 176);
const TRIM: UVec2 = uvec2(256, 256);
const SURFACE_COLOURS: usize = 64;

const SURFACE_SLACK: f32 = 8.0;

type Shader = fn(At) -> Texel;

struct Level {
    folder: &'static str,
    /// The colour of what runs down its walls.
    stain: u32,
    walls: [Shader; 4],
    pillar: Shader,
    cap: Shader,
    rubble: Shader,
    ground: Shader,
    yard: Shader,
    sky: sky::Sky,
}

const LEVELS: [&Level; 4] = [&factory::LEVEL, &fortress::LEVEL, &depot::LEVEL, &bunker::LEVEL];

pub fn recipes() -> Vec<Recipe> {
    LEVELS
        .into_iter()
        .flat_map(level_recipes)
        .chain(bases::recipes())
        .chain(school::recipes())
        .collect()
}

fn level_recipes(level: &'static Level) -> Vec<Recipe> {
    // Only upright surfaces have variants.
    let surface = |stem: &str, size, shader: Shader, variant: Option<u32>| {
        let names = ["", "_height"].map(|kind| format!("{}/{stem}{kind}.png", level.folder));
        Recipe::several(names, move || {
            let mut canvas = Canvas::paint(size, |at| shader(at.in_variant(variant.unwrap_or(0))));
            if variant.is_some() {
                canvas.weather(level.stain);
            }
            let (colours, heights) = canvas.images();
            [encode::compact(&colours, SURFACE_COLOURS, SURFACE_SLACK), encode::grey(&heights)]
        })
    };
    let mut recipes = vec![
        surface("pillar", PILLAR, level.pillar, Some(0)),
        surface("cap", TRIM, level.cap, None),
        surface("rubble", RUBBLE, level.rubble, None),
        surface("ground", SQUARE, level.ground, None),
        surface("yard", SQUARE, level.yard, None),
        Recipe::new(format!("{}/sky.png", level.folder), || {
            encode::compact(&level.sky.clouds(), 56, 3.0)
        }),
        Recipe::new(format!("{}/skyline.png", level.folder), || {
            encode::indexed(&level.sky.skyline(), 48)
        }),
    ];
    let walls = (1..).zip(level.walls);
    recipes.extend(walls.map(|(n, wall)| surface(&format!("wall{n}"), SQUARE, wall, Some(n - 1))));
    recipes
}
