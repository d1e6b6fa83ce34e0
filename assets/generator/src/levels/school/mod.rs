//! Deadline's school: its surfaces, and what hangs on its walls.

mod fixtures;
mod surfaces;

use super::materials::{oak, slate};
use super::surface::{Finish, Shader};
use crate::recipe::Recipe;

const FLOOR: Finish = Finish { tolerance: 4.0, ..Finish::FLOOR };
const UPRIGHT: Finish = Finish { stain: Some(0x4a4034), ..FLOOR };
const UNLIT: Finish = Finish { height_map: false, colours: 128, tolerance: 2.0, ..FLOOR };

pub fn recipes() -> Vec<Recipe> {
    let all: [(&str, (u32, u32), Finish, Shader); 16] = [
        ("bricks", (256, 256), UPRIGHT, surfaces::painted_bricks),
        ("tiles", (256, 256), UPRIGHT, surfaces::glazed_tiles),
        ("panels", (128, 256), UPRIGHT, surfaces::panels),
        ("terrazzo", (256, 256), FLOOR, surfaces::terrazzo),
        ("parquet", (256, 256), FLOOR, surfaces::parquet),
        ("ceiling", (128, 128), FLOOR, surfaces::ceiling),
        ("oak", (128, 128), FLOOR, |at| oak(at, 0.5)),
        ("lockers", (256, 256), UPRIGHT, fixtures::lockers),
        ("books", (256, 256), UPRIGHT, fixtures::books),
        ("door", (256, 256), UPRIGHT, fixtures::door),
        ("notices", (256, 128), UPRIGHT, fixtures::notices),
        ("blackboard", (512, 128), UPRIGHT, fixtures::blackboard),
        ("window", (128, 256), UNLIT, fixtures::window),
        ("moonlight", (64, 128), UNLIT, fixtures::moonlight),
        ("cube", (128, 128), UNLIT, fixtures::cube),
        ("slate", (128, 128), UNLIT, |at| slate(at, 0x1c2c28)),
    ];
    all.map(|(name, size, finish, shader)| {
        finish.recipe(&format!("school/{name}"), size.into(), shader)
    })
    .into()
}
