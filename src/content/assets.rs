//! Finds a file by name: in the player's folder if it is there, and else inside the binary.

use super::Quality;
use super::folder::{Folder, read_file};
use super::formats::{IMAGE_ENDINGS, MODEL_ENDINGS};
use anyhow::{Context, Result, ensure};
use image::{ImageReader, Limits, RgbaImage};
use raster::{Sampler, Texture, Wrap};
use std::borrow::Cow;
use std::io::Cursor;
use std::path::{Path, PathBuf};

/// Every file under `assets`, listed by `build.rs`.
pub(super) const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

const MAX_FILE_BYTES: usize = 64 << 20;
const MAX_IMAGE_SIDE: u32 = 4096;

/// The game's files. It keeps nothing decoded, so what a caller drops is freed.
#[derive(Clone, Debug)]
pub struct Assets {
    replacements: Option<PathBuf>,
    quality: Quality,
    /// Is told of each fault that a player's file loads in spite of.
    pub(super) warn: fn(&str),
}

impl Assets {
    /// Files in `replacements` take the place of built-in ones with the same relative path, in any
    /// letter case and any format of the same kind.
    pub fn new(replacements: Option<&Path>, quality: Quality) -> Result<Self> {
        if let Some(folder) = replacements {
            ensure!(folder.is_dir(), "{folder:?} is not a folder; give --assets one that exists");
            let listed = Folder::new(folder);
            ensure!(
                BUILT_IN.iter().any(|(name, _)| stand_in(&listed, name).is_some()),
                "{folder:?} replaces nothing; files in it need paths such as factory/wall1.png"
            );
        }
        Ok(Self { replacements: replacements.map(Path::to_owned), quality, warn: |_| {} })
    }

    pub fn warning_with(self, warn: fn(&str)) -> Self {
        Self { warn, ..self }
    }

    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// `name` is a path inside `assets`, such as `models/scout.glb`.
    pub fn bytes(&self, name: &str) -> Result<Cow<'static, [u8]>> {
        let Some(path) = self.replacement(name) else { return Ok(built_in(name)?.into()) };
        Ok(read_file(&path, MAX_FILE_BYTES)
            .with_context(|| format!("cannot read {path:?}"))?
            .into())
    }

    pub(super) fn replacement(&self, name: &str) -> Option<PathBuf> {
        stand_in(&Folder::new(self.replacements.as_ref()?), name)
    }

    pub fn image(&self, name: &str) -> Result<RgbaImage> {
        let mut reader = ImageReader::new(Cursor::new(self.bytes(name)?)).with_guessed_format()?;
        let mut limits = Limits::default();
        limits.max_image_width = Some(MAX_IMAGE_SIDE);
        limits.max_image_height = Some(MAX_IMAGE_SIDE);
        reader.limits(limits);
        let image = reader.decode().with_context(|| {
            format!("{name} must be a PNG or JPEG image of at most {MAX_IMAGE_SIDE} pixels a side")
        })?;
        Ok(image.into_rgba8())
    }

    /// An image, with the size and filter that the quality calls for.
    pub fn texture(&self, name: &str, wrap: Wrap) -> Result<Texture> {
        self.prepare(self.image(name)?, [wrap; 2])
    }

    /// `STEM.png`, with the grey image `STEM_MAP.png` as its alpha channel.
    pub(super) fn with_map(&self, stem: &str, map: &str, wrap: [Wrap; 2]) -> Result<Texture> {
        let mut colour = self.image(&format!("{stem}.png"))?;
        let grey = self.image(&format!("{stem}_{map}.png"))?;
        // A player may replace one of the pair with an image of another size.
        let (width, height) = colour.dimensions();
        for (x, y, texel) in colour.enumerate_pixels_mut() {
            texel[3] = grey[(x * grey.width() / width, y * grey.height() / height)][0];
        }
        self.prepare(colour, wrap)
    }

    pub(super) fn prepare(&self, image: RgbaImage, wrap: [Wrap; 2]) -> Result<Texture> {
        let image = self.quality.resize(image);
        let mut sampler = Sampler::new(self.quality.filter(), Wrap::Repeat);
        sampler.wrap = wrap;
        Ok(Texture::new(image.width(), image.height(), &image, sampler)?)
    }
}

pub(super) fn built_in(name: &str) -> Result<&'static [u8]> {
    let entry = BUILT_IN.iter().find(|entry| entry.0 == name);
    Ok(entry.with_context(|| format!("there is no asset named {name}"))?.1)
}

fn stand_in(folder: &Folder, name: &str) -> Option<PathBuf> {
    let find = |name: &str| folder.find(&Vec::from_iter(name.split('/')));
    find(name).or_else(|| {
        let (stem, ending) = name.rsplit_once('.')?;
        let kind =
            [&MODEL_ENDINGS[..], &IMAGE_ENDINGS].into_iter().find(|it| it.contains(&ending))?;
        kind.iter().find_map(|ending| find(&format!("{stem}.{ending}")))
    })
}
