//! Each level's walls, floors and sky. Lengths are in texels, 128 to the metre, with Y down.

mod bases;
mod bunker;
mod canvas;
mod depot;
mod factory;
mod fortress;
mod level;
mod materials;
mod missions;
mod prelude;
mod school;
mod sky;
mod surface;

use crate::recipe::Recipe;
use level::Level;

pub fn recipes() -> Vec<Recipe> {
    let levels = [&factory::LEVEL, &fortress::LEVEL, &depot::LEVEL, &bunker::LEVEL];
    levels
        .into_iter()
        .flat_map(Level::recipes)
        .chain(bases::recipes())
        .chain(school::recipes())
        .chain(missions::recipes())
        .collect()
}
