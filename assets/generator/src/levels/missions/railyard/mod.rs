//! A marshalling yard in the mist of dawn.

mod buildings;
mod land;
mod trains;

use crate::encode;
use crate::levels::prelude::*;
use crate::levels::sky::{self, Sky};
use crate::levels::surface::{Finish, SQUARE, TRIM};
use crate::recipe::Recipe;
use glam::{UVec2, uvec2};
use image::RgbaImage;

const WIDE: UVec2 = uvec2(512, 256);
const SMALL: UVec2 = uvec2(128, 128);

const DAWN: Sky = Sky {
    seed: 62,
    clear: 0x7c8cb0,
    cloud: &[0x7880a0, 0xa09cac, 0xd0b4a0, 0xf8cc88, 0xffe8b0],
    cover: 0.6,
    haze: [0xa8acbc, 0x707c94],
    horizon: [sky::hills, sky::firs],
};

pub fn recipes() -> Vec<Recipe> {
    let floor = Finish { roughness: Some(0.4), colours: 48, ..Finish::FLOOR };
    let wall = Finish { stain: Some(0x2c2824), ..floor };
    let smooth = Finish { roughness: Some(0.1), ..wall };
    vec![
        wall.recipe("railyard/brick", SQUARE, buildings::brick),
        wall.recipe("railyard/bay", SQUARE, buildings::bay),
        wall.recipe("railyard/ashlar", SQUARE, buildings::ashlar),
        floor.recipe("railyard/slates", TRIM, buildings::slates),
        smooth.recipe("railyard/boards", TRIM, buildings::boards),
        smooth.recipe("railyard/glazing", SMALL, |at| buildings::panes(at, buildings::DAYLIGHT)),
        smooth.recipe("railyard/lit_panes", SMALL, |at| buildings::panes(at, buildings::LAMPLIGHT)),
        Finish { stain: None, ..smooth }.recipe("railyard/signs", SQUARE, buildings::signs),
        floor.recipe("railyard/ballast", TRIM, land::ballast),
        floor.recipe("railyard/track", uvec2(256, 512), land::track),
        floor.recipe("railyard/coal", TRIM, land::coal),
        floor.recipe("railyard/verge", TRIM, land::verge),
        smooth.recipe("railyard/van_red", WIDE, |at| trains::van(at, 0xa05840, "21 507")),
        smooth.recipe("railyard/van_blue", WIDE, |at| trains::van(at, 0x728894, "48 113")),
        smooth.recipe("railyard/livery", TRIM, trains::livery),
        smooth.recipe("railyard/iron", TRIM, trains::iron),
        cut_out("railyard/{wheel.png", SMALL, trains::wheel),
        cut_out("railyard/{firs.png", WIDE, land::firs),
        Recipe::new("railyard/sky_dawn.png", || encode::indexed_lossy(&DAWN.clouds(), 56, 2.0)),
    ]
}

/// A picture with holes. `shader` gives a colour, and the signed distance to what is solid.
fn cut_out(name: &str, size: UVec2, shader: fn(TexelPos) -> (Vec3, f32)) -> Recipe {
    Recipe::new(name, move || {
        let texel = |x, y| {
            let (colour, distance) = shader(TexelPos::new(size, x, y));
            to_rgba8(colour.extend(f32::from(distance < 0.0)))
        };
        encode::indexed(&RgbaImage::from_fn(size.x, size.y, texel), 32)
    })
}
