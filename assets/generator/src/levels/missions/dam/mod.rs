//! High Water: a masonry dam and its power station, by moonlight.

mod outdoors;
mod station;

use crate::encode;
use crate::levels::sky::{self, Sky};
use crate::levels::surface::{Finish, Shader};
use crate::recipe::Recipe;

const FLOOR: Finish = Finish { roughness: Some(0.4), ..Finish::FLOOR };
const WALL: Finish = Finish { stain: Some(0x3a3c32), ..FLOOR };
const GLAZED: Finish = Finish { roughness: Some(0.08), tolerance: 5.0, ..FLOOR };
const PAINTED: Finish = Finish { stain: Some(0x4a3424), ..GLAZED };
const FLAT: Finish = Finish { height_map: false, tolerance: 3.0, ..Finish::FLOOR };

const NIGHT: Sky = Sky {
    seed: 44,
    clear: 0x101c40,
    cloud: &[0x141e3c, 0x22325a, 0x3a5080, 0x6c88b8, 0xc0d4f0],
    cover: 0.36,
    haze: [0x22325a, 0x101830],
    horizon: [sky::peaks, sky::firs],
};

pub fn recipes() -> Vec<Recipe> {
    let surfaces: [(&str, (u32, u32), Finish, Shader); 21] = [
        ("masonry", (512, 512), WALL, outdoors::masonry),
        ("concrete", (512, 512), WALL, outdoors::shuttered),
        ("rock", (512, 512), FLOOR, outdoors::rock),
        ("gravel", (256, 256), FLOOR, outdoors::gravel),
        ("setts", (256, 256), FLOOR, outdoors::setts),
        ("slates", (128, 128), FLOOR, outdoors::slates),
        ("water", (256, 256), FLAT, outdoors::water),
        ("foam", (256, 256), FLAT, outdoors::foam),
        ("tiles", (256, 256), GLAZED, station::cream_tiles),
        ("dado", (256, 256), GLAZED, station::dado),
        ("chequer", (256, 256), GLAZED, station::chequer),
        ("casing", (256, 256), PAINTED, station::casing),
        ("sluice", (256, 256), PAINTED, station::sluice),
        ("fins", (128, 256), PAINTED, station::fins),
        ("insulator", (32, 32), GLAZED, station::insulator),
        ("window_lit", (128, 256), FLAT, |at| station::window(at, &[0x8a4c1c, 0xf0a848, 0xffe8b0])),
        ("window_moon", (128, 256), FLAT, |at| {
            station::window(at, &[0x1c2c58, 0x5078b8, 0xb8d4f8])
        }),
        ("sign_dam", (256, 64), PAINTED, |at| station::sign(at, "TALSPERRE")),
        ("sign_gallery", (256, 64), PAINTED, |at| station::sign(at, "STOLLEN")),
        ("sign_crest", (256, 64), PAINTED, |at| station::sign(at, "KRONE")),
        ("sign_weir", (256, 64), PAINTED, |at| station::sign(at, "WEHR 1 2 3")),
    ];
    let mut recipes = Vec::from(surfaces.map(|(name, size, finish, shader)| {
        finish.recipe(&format!("dam/{name}"), size.into(), shader)
    }));
    recipes.extend([
        Recipe::new("dam/{fir.png", || encode::indexed(&outdoors::fir(), 24)),
        Recipe::new("dam/sky_night.png", || encode::indexed_lossy(&NIGHT.clouds(), 56, 2.0)),
    ]);
    recipes
}
