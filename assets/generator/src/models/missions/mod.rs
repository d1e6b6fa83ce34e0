//! The missions' enemies, bosses and targets. All but the shell have a tank's six named nodes, so
//! that the game poses them alike; a node that a machine has no use for is an empty marker.

mod central;
mod fittings;
mod landship;
mod light;
mod targets;
mod vehicles;

use super::prelude::*;

pub fn recipes() -> Vec<Recipe> {
    vec![
        recipe("models/crawler", (256, 160), Detail::ALL, light::crawler),
        recipe("models/sentry", (256, 192), Detail::ALL, light::sentry),
        recipe("models/drone", (256, 192), Detail::ALL, light::drone),
        recipe("models/mortar", (512, 384), Detail::ALL, vehicles::mortar),
        recipe("models/shell", (64, 64), Detail::ALL, vehicles::shell),
        recipe("models/truck", (512, 384), Detail::ALL, vehicles::truck),
        recipe("models/generator", (384, 272), Detail::ALL, targets::generator),
        recipe("models/mast", (320, 256), Detail::ALL, targets::mast),
        recipe("models/fuel", (256, 160), Detail::ALL, targets::fuel),
        recipe("models/landship", (1024, 704), Detail::ALL, landship::landship),
        recipe("models/sponson", (256, 160), Detail::ALL, landship::sponson),
        recipe("models/howitzer", (256, 224), Detail::ALL, landship::howitzer),
        recipe("models/central", (1024, 704), Detail::ALL, central::central),
        recipe("models/ring_gun", (256, 160), Detail::ALL, central::ring_gun),
        recipe("models/cooler", (256, 160), Detail::ALL, central::cooler),
    ]
}
