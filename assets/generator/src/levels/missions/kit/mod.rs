//! The textures that every mission shares.

mod fittings;
mod openwork;
mod surfaces;

use crate::encode;
use crate::levels::canvas::Canvas;
use crate::levels::prelude::*;
use crate::levels::surface::{Finish, Shader};
use crate::recipe::Recipe;

const STAIN: u32 = 0x38261a;
const FLAT: Finish = Finish { roughness: Some(0.2), tolerance: 6.0, ..Finish::FLOOR };
const UPRIGHT: Finish = Finish { stain: Some(STAIN), ..FLAT };
/// Small and seen from close by, so its heights are kept at full size.
const FINE: Finish = Finish { roughness: None, colours: 96, tolerance: 4.0, ..UPRIGHT };

/// The signed distance to what is solid.
type Outline = fn(TexelPos) -> f32;

pub fn recipes() -> Vec<Recipe> {
    let solid: [(&str, (u32, u32), Finish, Shader); 21] = [
        ("steel", (256, 256), UPRIGHT, surfaces::riveted_plate),
        ("rust", (256, 256), UPRIGHT, surfaces::rusty_sheet),
        ("girder", (256, 64), FINE, surfaces::girder),
        ("tread", (256, 256), Finish { stain: None, ..FINE }, surfaces::tread),
        ("hazard", (128, 128), FLAT, surfaces::stripes),
        ("planks", (256, 256), FLAT, surfaces::planks),
        ("sandbags", (256, 256), UPRIGHT, surfaces::sandbags),
        ("pipe", (128, 128), FLAT, surfaces::flanged_pipe),
        ("cracked", (512, 512), UPRIGHT, surfaces::cracked),
        ("crate", (256, 256), UPRIGHT, fittings::packing_case),
        ("barrel", (256, 128), UPRIGHT, fittings::barrel),
        ("door", (256, 384), UPRIGHT, fittings::door),
        ("gate", (512, 512), UPRIGHT, fittings::gate),
        ("switch", (128, 128), FINE, fittings::switch),
        ("console", (256, 128), FINE, fittings::console),
        ("vent", (128, 128), FINE, fittings::vent),
        ("lamp", (64, 64), FINE, |at| fittings::lamp(at, &[0xe0a050, 0xffe8b0, 0xfffff4])),
        ("lamp_red", (64, 64), FINE, |at| fittings::lamp(at, &[0x901008, 0xff3820, 0xffb890])),
        ("sign_exit", (128, 64), FINE, fittings::exit_sign),
        ("sign_danger", (128, 64), FINE, fittings::danger_sign),
        ("sign_arrow", (128, 64), FINE, fittings::arrow_sign),
    ];
    let open: [(&str, (u32, u32), Outline, u32); 5] = [
        ("railing", (256, 144), openwork::railing, 0xb8a468),
        ("grate", (128, 128), openwork::grate, 0x74787a),
        ("fence", (256, 256), openwork::fence, 0xa0a8a8),
        ("truss", (256, 256), openwork::truss, 0x647074),
        ("ladder", (128, 128), openwork::ladder, 0xd0a830),
    ];
    let solid = solid.map(|(name, size, finish, shader)| {
        finish.recipe(&format!("kit/{name}"), size.into(), shader)
    });
    let open = open.map(|(name, size, outline, paint)| {
        Recipe::new(format!("kit/{{{name}.png"), move || with_holes(size, outline, paint))
    });
    solid.into_iter().chain(open).collect()
}

/// Clear texels keep the steel's colour, so that filtering leaves no dark fringe.
fn with_holes(size: (u32, u32), outline: Outline, paint: u32) -> Vec<u8> {
    let mut image = Canvas::paint(size.into(), |at| openwork::bars(at, outline, paint)).colours();
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        if outline(TexelPos::new(size.into(), x, y)) > 0.0 {
            *pixel = to_rgba8((rgb(paint) * 0.7).extend(0.0));
        }
    }
    encode::indexed(&image, 48)
}
