//! The models. All face -Z.

mod arsenal;
mod buildings;
mod chassis;
mod furniture;
mod hover;
mod items;
mod launcher;
mod missions;
mod people;
mod prelude;
mod raid;
mod scenery;
mod tanks;
mod units;
mod weapons;

use crate::recipe::Recipe;

pub fn recipes() -> Vec<Recipe> {
    let all = [
        tanks::recipes(),
        missions::recipes(),
        hover::recipes(),
        launcher::recipes(),
        arsenal::recipes(),
        weapons::recipes(),
        items::recipes(),
        raid::recipes(),
        scenery::recipes(),
        people::recipes(),
        furniture::recipes(),
        units::recipes(),
        buildings::recipes(),
    ];
    all.into_iter().flatten().collect()
}
