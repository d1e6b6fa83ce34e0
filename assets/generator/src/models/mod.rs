//! The models. All face -Z.

mod chassis;
mod forces;
mod furniture;
mod hover;
mod items;
mod launcher;
mod people;
mod raid;
mod scenery;
mod tanks;
mod weapons;
mod works;

use crate::recipe::Recipe;

pub fn recipes() -> Vec<Recipe> {
    let all = [
        tanks::recipes(),
        hover::recipes(),
        launcher::recipes(),
        weapons::recipes(),
        items::recipes(),
        raid::recipes(),
        scenery::recipes(),
        people::recipes(),
        furniture::recipes(),
        forces::recipes(),
        works::recipes(),
    ];
    all.into_iter().flatten().collect()
}
