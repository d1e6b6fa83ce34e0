//! Turns a world and a camera into what the rasterizer draws.
//!
//! The modules here serve every mode; what is particular to one is a folder beside them. For each
//! eye, `visibility` finds the rooms in view and `lights` shares the lights out among them. Then the
//! sky, the maze and all that is in it go through a `RenderContext`, which culls them.

pub mod atmosphere;
pub mod context;
pub mod debris;
mod environment;
pub mod explosions;
pub mod follow;
pub mod lights;
mod logo;
pub mod maze;
mod options;
pub mod particles;
mod seats;
pub mod sky;
pub mod sprites;
mod stereo;
pub mod styles;
pub mod terrain;
pub mod visibility;
pub mod weather;

pub use context::draw_surfaces;
pub use logo::{Logo, LogoPose};
pub use options::{Culling, FRACTAL_DEPTHS, FrameParams, Options};
pub use seats::SEAT_COLOURS;
pub use stereo::{Eye, Lens, Stereo, StereoMode};
