//! An emptied market town at noon in autumn.

mod fronts;
mod ornaments;
mod surfaces;

use crate::encode;
use crate::levels::sky::{self, Sky};
use crate::levels::surface::{Finish, SQUARE, TRIM};
use crate::recipe::Recipe;
use glam::{UVec2, uvec2};

const SMALL: UVec2 = uvec2(128, 128);
const IVY: &[u32] = &[0x1e3018, 0x304820, 0x4c6428, 0x6c3824];

/// Each colour of house: its name, plaster and shutters.
const HOUSES: [(&str, u32, u32); 4] = [
    ("ochre", 0xdcb060, 0x3f6a48),
    ("rose", 0xd48e7a, 0x5c4434),
    ("blue", 0x92b0c0, 0x8c3a2c),
    ("sage", 0xaab888, 0x34506c),
];

const SKY: Sky = Sky {
    seed: 33,
    clear: 0x5c94dc,
    cloud: &[0xa4b8d8, 0xc8d6ea, 0xf0f2f6, 0xfffcf4],
    cover: 0.24,
    haze: [0xb4c8e0, 0x8c9cb0],
    horizon: [sky::hills, sky::firs],
};

pub fn recipes() -> Vec<Recipe> {
    let floor = Finish { roughness: Some(0.4), ..Finish::FLOOR };
    let smooth = Finish { roughness: Some(0.15), tolerance: 5.0, ..floor };
    let upright = Finish { stain: Some(0x4a4034), ..smooth };
    let painted = Finish { colours: 128, ..smooth };
    let foliage =
        |name, palette| Recipe::new(name, move || encode::indexed(&ornaments::crown(palette), 32));
    let mut recipes = vec![
        upright.recipe("town/timber", TRIM, |at| fronts::timber(at, fronts::BROWN, true)),
        upright.recipe("town/timber_red", TRIM, |at| fronts::timber(at, fronts::OXBLOOD, true)),
        upright.recipe("town/frame", TRIM, |at| fronts::timber(at, fronts::BROWN, false)),
        upright.recipe("town/shop_green", SQUARE, |at| fronts::shop(at, 0x3c7058, true)),
        upright.recipe("town/shop_red", SQUARE, |at| fronts::shop(at, 0x94402f, false)),
        upright.recipe("town/porch", SQUARE, fronts::porch),
        floor.recipe("town/ashlar", SQUARE, surfaces::ashlar),
        floor.recipe("town/cobbles", SQUARE, surfaces::cobbles),
        smooth.recipe("town/plaster", SQUARE, surfaces::shelled_plaster),
        smooth.recipe("town/flags", TRIM, surfaces::flags),
        floor.recipe("town/brick", TRIM, surfaces::brick),
        floor.recipe("town/tiles", TRIM, |at| surfaces::roof(at, surfaces::CLAY)),
        floor.recipe("town/slates", TRIM, |at| surfaces::roof(at, surfaces::VERDIGRIS)),
        smooth.recipe("town/wallpaper", TRIM, surfaces::wallpaper),
        smooth.recipe("town/beam", SMALL, surfaces::beam),
        floor.recipe("town/lawn", TRIM, surfaces::lawn),
        floor.recipe("town/forest", TRIM, surfaces::forest),
        smooth.recipe("town/awning", SMALL, ornaments::awning),
        painted.recipe("town/apples", SMALL, ornaments::apples),
        painted.recipe("town/signs", SQUARE, ornaments::signs),
        painted.recipe("town/glass", uvec2(128, 256), ornaments::stained_glass),
        painted.recipe("town/notices", uvec2(256, 128), ornaments::notices),
        Finish { height_map: false, ..smooth }.recipe("town/water", TRIM, surfaces::water),
        smooth.recipe("town/clock", TRIM, ornaments::clock),
        smooth.recipe("town/cask", TRIM, ornaments::cask),
        foliage("town/{crown.png", surfaces::AUTUMN),
        foliage("town/{ivy.png", IVY),
        Recipe::new("town/{balusters.png", || encode::indexed(&ornaments::balusters(), 24)),
        Recipe::new("town/{bunting.png", || encode::indexed(&ornaments::bunting(), 24)),
        Recipe::new("town/{wheel.png", || encode::indexed(&ornaments::wheel(), 24)),
        Recipe::new("town/sky_noon.png", || encode::indexed_lossy(&SKY.clouds(), 56, 3.0)),
    ];
    for (name, wall, shutters) in HOUSES {
        let storey = move |at| fronts::storey(at, wall, shutters);
        recipes.push(upright.recipe(&format!("town/front_{name}"), TRIM, storey));
        let plain = move |at| surfaces::plaster(at, wall);
        recipes.push(smooth.recipe(&format!("town/wall_{name}"), SMALL, plain));
    }
    recipes
}
