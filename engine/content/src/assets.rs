//! Finds a file by name: in the player's folder if it is there, and else inside the binary.

use super::built_in;
use super::pixels::{self, Bitmap};
use super::quality::Quality;
use super::replacements::Replacements;
use anyhow::{Context, Result};
use files::disk::read_within;
use image::{Rgba, RgbaImage};
use raster::{Sampler, Texture, Wrap};
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MAX_FILE_BYTES: usize = 64 << 20;
const MAX_IMAGE_SIDE: u32 = 4096;

/// The game's files. It keeps nothing decoded itself.
#[derive(Clone, Debug)]
pub struct Assets {
    replacements: Arc<Replacements>,
    quality: Quality,
    /// Called with each fault that a player's file loads in spite of.
    pub(super) warn: fn(&str),
}

impl Assets {
    /// With the player's files in `folder`, which must replace something.
    pub fn new(folder: Option<&Path>, quality: Quality) -> Result<Self> {
        let replacements = folder.map(Replacements::required_in).transpose()?;
        Ok(Self::with(replacements.unwrap_or_default(), quality))
    }

    pub fn with(replacements: Replacements, quality: Quality) -> Self {
        Self { replacements: replacements.into(), quality, warn: |_| {} }
    }

    /// The same files, for another quality.
    pub fn at(&self, quality: Quality) -> Self {
        Self { quality, ..self.clone() }
    }

    /// Without the player's files.
    pub fn built_in(&self) -> Self {
        Self { replacements: Arc::default(), ..self.clone() }
    }

    /// `warn` is told at once of each file that replaces nothing.
    pub fn warning_with(self, warn: fn(&str)) -> Self {
        self.replacements.unused().iter().for_each(|line| warn(line));
        Self { warn, ..self }
    }

    /// Reports a fault that a player's file loads in spite of.
    pub fn warn(&self, warning: &str) {
        (self.warn)(warning);
    }

    pub fn quality(&self) -> Quality {
        self.quality
    }

    pub fn are_all_built_in(&self) -> bool {
        self.replacements.files().is_empty()
    }

    /// The paths of all the game's files inside `assets`.
    pub fn names() -> impl Iterator<Item = &'static str> {
        built_in::names()
    }

    /// `name` is a path inside `assets`, such as `models/scout.glb`.
    pub fn bytes(&self, name: &str) -> Result<Cow<'static, [u8]>> {
        let Some(path) = self.replacement(name) else { return built_in::bytes(name) };
        Ok(read_within(&path, MAX_FILE_BYTES)
            .with_context(|| format!("cannot read {path:?}"))?
            .into())
    }

    /// The player's file that takes the place of `name`.
    pub fn replacement(&self, name: &str) -> Option<PathBuf> {
        self.replacements.files().get(name).cloned()
    }

    pub fn image(&self, name: &str) -> Result<RgbaImage> {
        self.bitmap(name).map(Bitmap::into_image)
    }

    pub fn bitmap(&self, name: &str) -> Result<Bitmap> {
        match self.replacement(name) {
            Some(path) => Self::open_picture(&path),
            None => Bitmap::decode(&built_in::bytes(name)?, MAX_IMAGE_SIDE),
        }
    }

    /// A player's picture.
    pub fn open_picture(path: &Path) -> Result<Bitmap> {
        read_within(path, MAX_FILE_BYTES)
            .and_then(|bytes| Bitmap::decode(&bytes, MAX_IMAGE_SIDE))
            .with_context(|| format!("cannot use {}", path.display()))
    }

    /// An image, with the size and filter that the quality calls for.
    pub fn texture(&self, name: &str, wrap: Wrap) -> Result<Texture> {
        self.prepare(self.bitmap(name)?, [wrap; 2])
    }

    /// `STEM.png`, with the grey `STEM_height.png` as its alpha channel.
    pub fn with_height(&self, stem: &str, wrap: [Wrap; 2]) -> Result<Texture> {
        self.surface(&self.with_alpha(&format!("{stem}.png"), &self.height_map(stem)?)?, wrap)
    }

    /// A player's picture is flat unless it comes with a map: white, which also mirrors nothing.
    pub(super) fn height_map(&self, stem: &str) -> Result<RgbaImage> {
        let (colour, height) = (format!("{stem}.png"), format!("{stem}_height.png"));
        if self.replacement(&colour).is_some() && self.replacement(&height).is_none() {
            return Ok(RgbaImage::from_pixel(1, 1, Rgba([255; 4])));
        }
        Ok(self.quality.resize_height_map(self.bitmap(&height)?))
    }

    pub(super) fn with_alpha(&self, name: &str, map: &RgbaImage) -> Result<RgbaImage> {
        let mut colour = self.quality.resize(self.bitmap(name)?);
        pixels::set_alpha(&mut colour, map);
        Ok(colour)
    }

    pub fn prepare(&self, image: Bitmap, wrap: [Wrap; 2]) -> Result<Texture> {
        self.with_filter(&self.quality.resize(image), wrap)
    }

    pub(super) fn with_filter(&self, image: &RgbaImage, wrap: [Wrap; 2]) -> Result<Texture> {
        Ok(Texture::new(image.width(), image.height(), image, self.sampler(wrap))?)
    }

    /// The same for a solid surface.
    pub fn surface(&self, image: &RgbaImage, wrap: [Wrap; 2]) -> Result<Texture> {
        let sampler = self.quality.for_surface(self.sampler(wrap));
        Ok(Texture::new(image.width(), image.height(), image, sampler)?)
    }

    fn sampler(&self, wrap: [Wrap; 2]) -> Sampler {
        let mut sampler = Sampler::new(self.quality.filter(), Wrap::Repeat);
        sampler.wrap = wrap;
        sampler
    }
}
