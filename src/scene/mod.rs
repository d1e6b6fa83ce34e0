//! Turns a world and a camera into what the rasterizer draws.

mod options;
mod stereo;

pub use options::{Culling, Options, Shot};
pub use stereo::{Eye, Lens, Stereo, StereoMode};
