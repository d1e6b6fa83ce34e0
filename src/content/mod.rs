//! Loads textures and models.

mod gltf;
mod model;
mod quality;

pub use gltf::Finish;
pub use model::{Bounds, Model, ModelCamera, Part, Surface};
pub use quality::Quality;
mod assets;
pub use assets::Assets;
