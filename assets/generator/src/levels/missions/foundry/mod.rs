//! The foundry: sooty brick, hot iron, and the tanks that are made of it.

mod buildings;
mod fumes;
mod iron;

use crate::encode;
use crate::levels::sky::{self, Sky};
use crate::levels::surface::{Finish, SQUARE, TRIM};
use crate::recipe::Recipe;
use glam::uvec2;

const DUSK: Sky = Sky {
    seed: 61,
    clear: 0xd9814a,
    cloud: &[0x3c2a3c, 0x5e3844, 0x9c4c40, 0xf09a4c, 0xffdc94],
    cover: 0.58,
    haze: [0x9a5a40, 0x4a2c2c],
    horizon: [sky::hills, sky::factories],
};

pub fn recipes() -> Vec<Recipe> {
    let floor = Finish { roughness: Some(0.45), ..Finish::FLOOR };
    let wall = Finish { stain: Some(0x2c2019), ..floor };
    let metal = Finish { stain: Some(0x4e2c1a), roughness: Some(0.15), ..floor };
    let glowing = Finish { height_map: false, ..Finish::FLOOR };
    vec![
        wall.recipe("foundry/brick", SQUARE, buildings::brick),
        wall.recipe("foundry/whitewash", SQUARE, buildings::whitewash),
        wall.recipe("foundry/firebrick", TRIM, buildings::firebrick),
        metal.recipe("foundry/cladding", TRIM, buildings::cladding),
        metal.recipe("foundry/sign", uvec2(512, 96), buildings::sign),
        metal.recipe("foundry/poster", uvec2(192, 256), buildings::poster),
        glowing.recipe("foundry/window", uvec2(128, 256), buildings::window),
        glowing.recipe("foundry/rooflight", uvec2(128, 128), buildings::rooflight),
        floor.recipe("foundry/cinders", SQUARE, iron::cinders),
        floor.recipe("foundry/plates", SQUARE, iron::plates),
        floor.recipe("foundry/scrap", SQUARE, iron::scrap),
        metal.recipe("foundry/shell", TRIM, iron::shell),
        metal.recipe("foundry/primer", TRIM, iron::primer),
        metal.recipe("foundry/wheels", uvec2(512, 96), iron::wheels),
        glowing.recipe("foundry/lava", TRIM, |at| iron::melt(at, 1.0)),
        glowing.recipe("foundry/melt", TRIM, |at| iron::melt(at, 0.0)),
        Recipe::new("foundry/flame.png", || encode::indexed(&fumes::flame(), 96)),
        Recipe::new("foundry/smoke.png", || encode::indexed(&fumes::smoke(), 64)),
        Recipe::new("foundry/sky_dusk.png", || encode::indexed_lossy(&DUSK.clouds(), 56, 3.0)),
    ]
}
