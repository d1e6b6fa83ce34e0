//! The Eyrie: a fortress on a snowbound peak.

mod buildings;
mod cutouts;
mod ground;

use crate::encode;
use crate::levels::sky::{self, Sky};
use crate::levels::surface::{Finish, SQUARE, TRIM};
use crate::recipe::Recipe;
use glam::uvec2;

const SKY: Sky = Sky {
    seed: 150,
    clear: 0x3a68b0,
    cloud: &[0x7890b8, 0x98acd0, 0xbccae2, 0xdee4f0, 0xf8f2ea],
    cover: 0.3,
    haze: [0x9cb2d4, 0x6c84ac],
    horizon: [sky::peaks, sky::firs],
};

pub fn recipes() -> Vec<Recipe> {
    let soft = Finish { roughness: Some(0.15), colours: 40, tolerance: 3.0, ..Finish::FLOOR };
    let rough = Finish { roughness: Some(0.5), ..Finish::FLOOR };
    let wall = Finish { stain: Some(0x3c3630), ..rough };
    let joinery = Finish { roughness: Some(0.1), ..wall };
    vec![
        soft.recipe("mountain/snow", SQUARE, |at| ground::snow(at, 0.5)),
        soft.recipe("mountain/ice", TRIM, ground::ice),
        rough.recipe("mountain/rock", SQUARE, ground::rock),
        rough.recipe("mountain/crag", SQUARE, ground::crag),
        rough.recipe("mountain/road", SQUARE, ground::road),
        rough.recipe("mountain/setts", SQUARE, ground::drifted_setts),
        rough.recipe("mountain/flags", TRIM, buildings::flagstones),
        wall.recipe("mountain/masonry", SQUARE, buildings::masonry),
        wall.recipe("mountain/ashlar", TRIM, buildings::ashlar),
        wall.recipe("mountain/concrete", TRIM, buildings::cast_concrete),
        joinery.recipe("mountain/timber", TRIM, buildings::timber),
        joinery.recipe("mountain/framing", TRIM, buildings::framing),
        joinery.recipe("mountain/shingles", TRIM, buildings::shingles),
        joinery.recipe("mountain/window", uvec2(128, 192), buildings::window),
        joinery.recipe("mountain/banner", uvec2(128, 256), buildings::banner),
        joinery.recipe("mountain/signs", TRIM, buildings::signs),
        cutouts::recipe("mountain/{fir.png", uvec2(256, 512), cutouts::fir),
        cutouts::recipe("mountain/{icicles.png", uvec2(256, 128), cutouts::icicles),
        cutouts::recipe("mountain/{portcullis.png", uvec2(64, 64), cutouts::portcullis),
        cutouts::recipe("mountain/{lattice.png", uvec2(128, 256), cutouts::lattice),
        Recipe::new("mountain/sky_alpine.png", || encode::indexed_lossy(&SKY.clouds(), 56, 3.0)),
    ]
}
