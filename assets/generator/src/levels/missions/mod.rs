//! The textures of each mission, and the kit that they share.

mod dam;
mod foundry;
mod kit;
mod mountain;
mod railyard;
mod town;
mod vault;

use crate::recipe::Recipe;

pub fn recipes() -> Vec<Recipe> {
    let places = [
        kit::recipes,
        foundry::recipes,
        railyard::recipes,
        town::recipes,
        dam::recipes,
        mountain::recipes,
        vault::recipes,
    ];
    places.into_iter().flat_map(|recipes| recipes()).collect()
}
