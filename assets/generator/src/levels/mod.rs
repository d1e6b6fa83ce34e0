//! Each level's walls, floors and sky. Lengths are in texels, 128 to the metre, with Y down.

mod bunker;
mod canvas;
mod depot;
mod factory;
mod fortress;
mod sky;
mod stuff;

use crate::encode;
use crate::noise::At;
use crate::recipe::Recipe;
use canvas::{Canvas, Texel};
use glam::{UVec2, uvec2};

const SQUARE: UVec2 = uvec2(512, 512);
const PILLAR: UVec2 = uvec2(160, 512);
const TRIM: UVec2 = uvec2(256, 256);
const SURFACE_COLOURS: usize = 64;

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
    LEVELS.into_iter().flat_map(level_recipes).collect()
}

fn level_recipes(level: &'static Level) -> Vec<Recipe> {
    let surface = |stem: &str, size, shader: Shader, upright: bool| {
        let names = ["", "_height"].map(|kind| format!("{}/{stem}{kind}.png", level.folder));
        Recipe::several(names, move || {
            let mut canvas = Canvas::paint(size, shader);
            if upright {
                canvas.weather(level.stain);
            }
            let (colours, heights) = canvas.images();
            [encode::compact(&colours, SURFACE_COLOURS, 8.0), encode::grey(&heights)]
        })
    };
    let mut recipes = vec![
        surface("pillar", PILLAR, level.pillar, true),
        surface("cap", TRIM, level.cap, false),
        surface("rubble", TRIM, level.rubble, false),
        surface("ground", SQUARE, level.ground, false),
        surface("yard", SQUARE, level.yard, false),
        Recipe::new(format!("{}/sky.png", level.folder), || {
            encode::compact(&level.sky.clouds(), 64, 2.5)
        }),
        Recipe::new(format!("{}/skyline.png", level.folder), || {
            encode::indexed(&level.sky.skyline(), 48)
        }),
    ];
    let walls = (1..).zip(level.walls);
    recipes.extend(walls.map(|(n, wall)| surface(&format!("wall{n}"), SQUARE, wall, true)));
    recipes
}
