//! The bunker of the last mission, from the ravine at its door to the dawn over its silo.

mod machines;
mod quarters;
mod skies;
mod structure;

use crate::encode;
use crate::levels::surface::{Finish, SQUARE, Shader, TRIM};
use crate::recipe::Recipe;
use glam::{UVec2, uvec2};

const FLOOR: Finish = Finish { roughness: Some(0.5), ..Finish::FLOOR };
const WALL: Finish = Finish { stain: Some(0x4a4034), ..FLOOR };
const SMOOTH: Finish = Finish { roughness: Some(0.1), ..Finish::FLOOR };
/// What glows is drawn without relief.
const LIT: Finish = Finish { height_map: false, tolerance: 3.0, ..Finish::FLOOR };

const SURFACES: [(&str, Finish, UVec2, Shader); 22] = [
    ("rock", FLOOR, SQUARE, structure::rock),
    ("scree", FLOOR, TRIM, structure::scree),
    ("concrete", WALL, SQUARE, structure::shuttered),
    ("slabs", FLOOR, SQUARE, structure::slabs),
    ("lining", WALL, TRIM, structure::lining),
    ("tiles", SMOOTH, TRIM, structure::tiles),
    ("water", LIT, TRIM, structure::water),
    ("blast_door", WALL, SQUARE, structure::blast_door),
    ("signs", SMOOTH, uvec2(256, 384), structure::signs),
    ("plaster", WALL, SQUARE, quarters::plaster),
    ("lino", SMOOTH, TRIM, quarters::lino),
    ("lockers", SMOOTH, TRIM, quarters::lockers),
    ("canvas", FLOOR, uvec2(128, 128), quarters::canvas),
    ("farewell", SMOOTH, uvec2(512, 256), quarters::farewell),
    ("front", LIT, uvec2(512, 256), machines::front),
    ("tapes", SMOOTH, uvec2(192, 384), machines::tape_drive),
    ("memory", LIT, TRIM, machines::memory),
    ("cabinet", SMOOTH, TRIM, machines::cabinet),
    ("skin", SMOOTH, TRIM, |at| machines::skin(at, 0xdcdad2)),
    ("skin_red", SMOOTH, TRIM, |at| machines::skin(at, 0xb03828)),
    ("flame", LIT, uvec2(64, 128), machines::flame),
    ("sky_sun", LIT, uvec2(16, 16), skies::sun),
];

/// Each part of the bunker has lamps of its own colour.
const TUBES: [(&str, u32); 4] =
    [("amber", 0xffa838), ("white", 0xb8dcff), ("green", 0x58f0b8), ("red", 0xff3020)];

pub fn recipes() -> Vec<Recipe> {
    let surfaces = SURFACES
        .map(|(name, finish, size, shader)| finish.recipe(&format!("vault/{name}"), size, shader));
    let tubes = TUBES.map(|(name, colour)| {
        LIT.recipe(&format!("vault/tube_{name}"), uvec2(32, 32), move |at| {
            machines::tube(at, colour)
        })
    });
    let skies = [("night", &skies::NIGHT), ("dawn", &skies::DAWN)].map(|(name, sky)| {
        Recipe::new(format!("vault/sky_{name}.png"), || {
            encode::indexed_lossy(&sky.clouds(), 56, 3.0)
        })
    });
    surfaces.into_iter().chain(tubes).chain(skies).collect()
}
