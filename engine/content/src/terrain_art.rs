//! The textures of open country.

use super::assets::Assets;
use super::pixels::Bitmap;
use anyhow::Result;
use glam::Vec3;
use image::RgbaImage;
use raster::{Filter, Sampler, Texture, Wrap};

pub const TREE_CELLS: usize = 6;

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
    /// For each of those cells, the least trapezium round its tree: how far that reaches from the
    /// middle at the foot and at the top, as shares of the cell's width.
    pub outlines: [[f32; 2]; TREE_CELLS],
}

impl TerrainArt {
    pub fn load(assets: &Assets) -> Result<Self> {
        let soil = |stem| Soil::load(assets, stem);
        let mut water = assets.image("terrain/water.png")?;
        water.pixels_mut().for_each(|texel| texel[3] = texel[1].saturating_add(80));
        let trees = assets.image("terrain/trees.png")?;
        let outlines = std::array::from_fn(|cell| outline(&trees, cell as u32));
        let trees = assets.quality().resize(Bitmap::Full(trees));
        // A wood is many layers deep, and filtering them all would not show.
        let mut sampler = Sampler::new(assets.quality().filter(), Wrap::Clamp);
        sampler.minify = Filter::Nearest;
        Ok(Self {
            outlines,
            soils: [soil("grass")?, soil("rock")?, soil("sand")?, soil("snow")?],
            water: assets.prepare(Bitmap::Full(water), [Wrap::Repeat; 2])?,
            clouds: assets.texture("terrain/clouds.png", Wrap::Repeat)?,
            trees: Texture::new(trees.width(), trees.height(), &trees, sampler)?,
        })
    }
}

fn outline(atlas: &RgbaImage, cell: u32) -> [f32; 2] {
    let (width, height) = (atlas.width() / TREE_CELLS as u32, atlas.height());
    // For each row, how far up it is and how far its leaves reach.
    let row = |y: u32| {
        let painted = |x: &u32| atlas[(cell * width + x, y)][3] > 0;
        let ends = [(0..width).find(painted), (0..width).rfind(painted)].into_iter().flatten();
        let reach = ends.map(|x| ((x as f32 + 0.5) / width as f32 - 0.5).abs()).fold(0.0, f32::max);
        (1.0 - (y as f32 + 0.5) / height as f32, reach)
    };
    let rows: Vec<(f32, f32)> = (0..height).map(row).collect();
    let fit = |foot: f32| {
        let tops = rows.iter().map(|&(rise, reach)| foot + (reach - foot) / rise);
        [foot, tops.fold(0.01, f32::max)]
    };
    let fits = (1..=20u8).map(|step| fit(f32::from(step) / 40.0)).filter(|&[_, top]| top <= 0.5);
    fits.min_by_key(|[foot, top]| (foot + top).to_bits()).unwrap_or([0.5; 2])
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
        let pattern = assets
            .surface(&assets.quality().resize(Bitmap::Full(picture.clone())), [Wrap::Repeat; 2])?;
        Ok(Self { colour: Vec3::from_array(mean) / 255.0, pattern, picture })
    }

    /// How much brighter than the mean one texel of its pattern is, from -1 to 1.
    pub fn mottle(&self, x: u32, y: u32) -> f32 {
        let texel = self.picture[(x % self.picture.width(), y % self.picture.height())];
        f32::from(texel[1]) / (255.0 * Self::MEAN) - 1.0
    }
}
