//! Turns solids and paints into a GLB file with one baked texture. Lengths are in metres.

mod bake;
mod design;
pub mod glb;
mod occlusion;
pub mod paint;
mod solid;

pub use design::{Design, Detail};
pub use solid::{Corner, Patch, Solid, ball, block, cylinder, lathe, prism, rod, stack};

use crate::encode;
use crate::recipe::Recipe;
use glam::UVec2;

/// A file with a scene for each of `details`.
pub fn recipe(
    name: &str,
    texture_size: (u32, u32),
    details: &'static [Detail],
    build: fn(&mut Design),
) -> Recipe {
    Recipe::new(format!("{name}.glb"), move || {
        let mut designs: Vec<Design> =
            details.iter().map(|&detail| Design::new(detail, build)).collect();
        let size = UVec2::from(texture_size);
        let colours = if size.min_element() > 256 { 96 } else { 48 };
        let texture = encode::compact(&bake::bake(&mut designs, size), colours, 8.0);
        glb::write(&designs, &texture)
    })
}
