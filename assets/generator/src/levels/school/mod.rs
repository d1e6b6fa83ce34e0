//! Deadline's school: its surfaces, and what hangs on its walls.

mod fixtures;
mod surfaces;

use super::canvas::{Canvas, Texel};
use super::{SURFACE_SLACK, Shader};
use crate::encode;
use crate::math::{gradient, ramp};
use crate::noise::At;
use crate::recipe::Recipe;
use glam::uvec2;

const COLOURS: usize = 64;

/// What is done to a surface after it is painted.
#[derive(Clone, Copy, PartialEq)]
enum Finish {
    Level,
    /// Its ledges cast shadows.
    Upright,
    /// It has no height map.
    Flat,
}

pub fn recipes() -> Vec<Recipe> {
    use Finish::*;
    let all: [(&str, (u32, u32), Finish, Shader); 16] = [
        ("bricks", (256, 256), Upright, surfaces::painted_bricks),
        ("tiles", (256, 256), Upright, surfaces::glazed_tiles),
        ("panels", (128, 256), Upright, surfaces::panels),
        ("terrazzo", (256, 256), Level, surfaces::terrazzo),
        ("parquet", (256, 256), Level, surfaces::parquet),
        ("ceiling", (128, 128), Level, surfaces::ceiling),
        ("oak", (128, 128), Level, |at| oak(at, 0.5)),
        ("lockers", (256, 256), Upright, fixtures::lockers),
        ("books", (256, 256), Upright, fixtures::books),
        ("door", (256, 256), Upright, fixtures::door),
        ("notices", (256, 128), Upright, fixtures::notices),
        ("blackboard", (512, 128), Upright, fixtures::blackboard),
        ("window", (128, 256), Flat, fixtures::window),
        ("moonlight", (64, 128), Flat, fixtures::moonlight),
        ("cube", (128, 128), Flat, fixtures::cube),
        ("slate", (128, 128), Flat, |at| slate(at, 0x1c2c28)),
    ];
    let recipe = |(stem, (width, height), finish, shader): (&str, _, Finish, Shader)| {
        let images = move || {
            let mut canvas = Canvas::paint(uvec2(width, height), shader);
            if finish == Upright {
                canvas.weather(0x4a4034);
            }
            canvas.images()
        };
        let [colour, relief] = ["", "_height"].map(|kind| format!("school/{stem}{kind}.png"));
        match finish {
            Flat => Recipe::new(colour, move || encode::compact(&images().0, 2 * COLOURS, 2.0)),
            Level | Upright => Recipe::several([colour, relief], move || {
                let (colours, heights) = images();
                [encode::compact(&colours, COLOURS, SURFACE_SLACK / 2.0), encode::grey(&heights)]
            }),
        }
    };
    all.map(recipe).into()
}

/// Varnished wood, from its `figure`: 0 is the darkest of the grain, and 1 the lightest.
fn wood(figure: f32, height: f32) -> Texel {
    Texel::new(gradient(&[0x3e2414, 0x6c4222, 0x946032, 0xb07c44], figure), height)
}

/// With its grain across the image.
fn oak(at: At, height: f32) -> Texel {
    wood(at.grain(110.0, 3.0, 3, 201), height)
}

/// With its grain down the image.
fn upright_oak(at: At, height: f32) -> Texel {
    wood(at.grain(3.0, 110.0, 3, 202), height)
}

/// A board that has been wiped many times.
fn slate(at: At, colour: u32) -> Texel {
    let wiped = ramp(0.4, 0.85, at.warped(40.0, 14.0, 203).grain(60.0, 18.0, 3, 204));
    let mut texel = Texel::new(crate::math::rgb(colour), 0.4);
    texel.tint(glam::Vec3::ONE, 0.05 * wiped);
    texel
}
