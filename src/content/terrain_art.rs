//! The textures of open country.

use super::Assets;
use anyhow::Result;
use glam::Vec3;
use image::RgbaImage;
use raster::{Texture, Wrap};

/// One kind of ground. Its colour is kept apart from its pattern, so that kinds can shade into each other.
pub struct Soil {
    /// The mean of its picture.
    pub colour: Vec3,
    /// Its picture, scaled to a mean of [`Soil::MEAN`] in each channel. It tiles.
    pub pattern: Texture,
    picture: RgbaImage,
}

pub struct TerrainArt {
    /// Grass, rock, sand and snow.
    pub soils: [Soil; 4],
    /// Grey wavelets, clearest where they are darkest. It tiles.
    pub water: Texture,
    /// With straight alpha, lit from the left. It tiles.
    pub clouds: Texture,
    /// Six cells in a row: spruce, pine, oak, birch, a dead conifer and a dead broadleaf.
    pub trees: Texture,
}

impl TerrainArt {
    pub fn load(assets: &Assets) -> Result<Self> {
        let soil = |stem| Soil::load(assets, stem);
        let mut water = assets.image("terrain/water.png")?;
        water.pixels_mut().for_each(|texel| texel[3] = texel[1].saturating_add(80));
        Ok(Self {
            soils: [soil("grass")?, soil("rock")?, soil("sand")?, soil("snow")?],
            water: assets.prepare(water, [Wrap::Repeat; 2])?,
            clouds: assets.texture("terrain/clouds.png", Wrap::Repeat)?,
            trees: assets.texture("terrain/trees.png", Wrap::Clamp)?,
        })
    }
}

impl Soil {
    pub const MEAN: f32 = 0.5;

    fn load(assets: &Assets, stem: &str) -> Result<Self> {
        let mut picture = assets.image(&format!("terrain/{stem}.png"))?;
        let count = u64::from(picture.width() * picture.height());
        let mean = [0, 1, 2].map(|channel| {
            let sum: u64 = picture.pixels().map(|texel| u64::from(texel[channel])).sum();
            (sum / count).max(1) as f32
        });
        for texel in picture.pixels_mut() {
            for (value, mean) in texel.0.iter_mut().zip(mean) {
                *value = (f32::from(*value) * (255.0 * Self::MEAN / mean)) as u8;
            }
        }
        let pattern = assets.prepare(picture.clone(), [Wrap::Repeat; 2])?;
        Ok(Self { colour: Vec3::from_array(mean) / 255.0, pattern, picture })
    }

    /// How much brighter than the mean one texel of its pattern is, from -1 to 1.
    pub fn mottle(&self, x: u32, y: u32) -> f32 {
        let texel = self.picture[(x % self.picture.width(), y % self.picture.height())];
        f32::from(texel[1]) / (255.0 * Self::MEAN) - 1.0
    }
}
