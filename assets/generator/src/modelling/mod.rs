//! Turns solids and materials into a GLB file with one baked texture. Lengths are in metres.

mod bake;
pub mod glb;
pub mod material;
mod model;
mod occlusion;
mod solid;

pub use model::{Detail, Model};
pub use solid::{Chart, Solid, Vertex, cuboid, cylinder, lathe, prism, rod, sphere, stack};

use crate::encode;
use crate::recipe::Recipe;
use glam::UVec2;

/// A file with a scene for each of `details`.
pub fn recipe(
    name: &str,
    texture_size: (u32, u32),
    details: &'static [Detail],
    build: fn(&mut Model),
) -> Recipe {
    Recipe::new(format!("{name}.glb"), move || {
        let mut models: Vec<Model> =
            details.iter().map(|&detail| Model::new(detail, build)).collect();
        let size = UVec2::from(texture_size);
        let colours = if size.min_element() > 256 { 96 } else { 48 };
        let texture = encode::indexed_lossy(&bake::bake(&mut models, size), colours, 8.0);
        glb::write(&models, &texture)
    })
}
