//! Turns a shader into the files of a surface: its colours and its height map.

use super::canvas::{Canvas, Texel};
use crate::encode;
use crate::noise::TexelPos;
use crate::recipe::Recipe;
use glam::{UVec2, uvec2};
use image::imageops::thumbnail;

pub const SQUARE: UVec2 = uvec2(512, 512);
pub const PILLAR: UVec2 = uvec2(160, 512);
pub const TRIM: UVec2 = uvec2(256, 256);

pub type Shader = fn(TexelPos) -> Texel;

/// What is done to a surface after it is painted, and how it is stored.
#[derive(Clone, Copy)]
pub struct Finish {
    /// For an upright surface, the colour of the stains that run down it.
    pub stain: Option<u32>,
    pub half_size: bool,
    pub height_map: bool,
    /// If set, the height map is [deepened](Canvas::deepen), and stored at half the size.
    pub roughness: Option<f32>,
    /// As [`encode::indexed_lossy`] takes them.
    pub colours: usize,
    pub tolerance: f32,
}

impl Finish {
    pub const FLOOR: Self = Self {
        stain: None,
        half_size: false,
        height_map: true,
        roughness: None,
        colours: 64,
        tolerance: 8.0,
    };

    pub fn recipe(
        self,
        stem: &str,
        size: UVec2,
        shader: impl Fn(TexelPos) -> Texel + Send + Sync + 'static,
    ) -> Recipe {
        let mut names = vec![format!("{stem}.png")];
        names.extend(self.height_map.then(|| format!("{stem}_height.png")));
        Recipe::several(names, move || {
            let mut canvas = Canvas::paint(size, &shader);
            if let Some(stain) = self.stain {
                canvas.weather(stain);
            }
            let mut colours = canvas.colours();
            self.roughness.inspect(|&roughness| canvas.deepen(roughness));
            let mut heights = canvas.heights(self.roughness.is_some());
            if self.half_size {
                colours = thumbnail(&colours, size.x / 2, size.y / 2);
                heights = thumbnail(&heights, size.x / 2, size.y / 2);
            }
            let mut files = vec![encode::indexed_lossy(&colours, self.colours, self.tolerance)];
            files.extend(self.height_map.then(|| encode::grey(&heights)));
            files
        })
    }
}
