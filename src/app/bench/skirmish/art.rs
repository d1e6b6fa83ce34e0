//! Copies of some of the game's art. They are frozen with the workload, and never made again.

use anyhow::{Context, Result};
use content::pixels::{Bitmap, set_alpha};
use content::{LoadOptions, Model};
use image::RgbaImage;
use raster::{Material, Sampler, Texture};

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_bytes!(concat!("art/", $name)))),*]
    };
}

pub const FILES: &[(&str, &[u8])] = embed![
    "chimney.glb",
    "crate.png",
    "crate_height.png",
    "fence.png",
    "ground.png",
    "ground_height.png",
    "heavy.glb",
    "raider.glb",
    "sky.png",
    "sprites.png",
    "sprites_opacity.png",
    "wall1.png",
    "wall1_height.png",
    "wall4.png",
    "wall4_height.png",
];

const LONGEST_SIDE: u32 = 1024;

/// With the grey picture `alpha` as its alpha channel, if one is named.
pub fn material(name: &str, alpha: Option<&str>, sampler: Sampler) -> Result<Material> {
    let picture = |name| Bitmap::decode(file(name)?, LONGEST_SIDE).map(Bitmap::into_image);
    let mut colour = picture(name)?;
    if let Some(alpha) = alpha {
        set_alpha(&mut colour, &picture(alpha)?);
    }
    Ok(Material::textured(&texture(&colour, sampler)?))
}

/// Its levels of detail, finest first.
pub fn model(name: &str, sampler: Sampler) -> Result<Vec<Model>> {
    let texture = |image: Bitmap, _| texture(&image.into_image(), sampler);
    let options = LoadOptions { unlit: false, texture: &texture, warn: &|_| {} };
    Model::scenes_from_bytes(file(name)?, &options)
}

fn texture(image: &RgbaImage, sampler: Sampler) -> Result<Texture> {
    Ok(Texture::new(image.width(), image.height(), image, sampler)?)
}

fn file(name: &str) -> Result<&'static [u8]> {
    let found = FILES.iter().find(|file| file.0 == name);
    found.map(|file| file.1).with_context(|| format!("the skirmish has no {name}"))
}
