//! Finds a file by name: in the player's folder if it is there, and else inside the binary.

use super::deferred::{Backlog, Deferred};
use super::folder::{Folder, read_file};
use super::formats::{IMAGE_ENDINGS, MODEL_ENDINGS};
use super::pixels::{self, Bitmap};
use super::{Quality, built_in};
use anyhow::{Context, Result, ensure};
use image::RgbaImage;
use raster::{Sampler, Texture, Wrap};
use std::borrow::Cow;
use std::path::{Path, PathBuf};

const MAX_FILE_BYTES: usize = 64 << 20;
const MAX_IMAGE_SIDE: u32 = 4096;

/// The game's files. It keeps nothing decoded itself.
#[derive(Clone, Debug)]
pub struct Assets {
    replacements: Option<PathBuf>,
    quality: Quality,
    /// Is told of each fault that a player's file loads in spite of.
    pub(super) warn: fn(&str),
    backlog: Backlog,
}

impl Assets {
    /// Files in `replacements` take the place of built-in ones with the same relative path, in any
    /// letter case and any format of the same kind.
    pub fn new(replacements: Option<&Path>, quality: Quality) -> Result<Self> {
        if let Some(folder) = replacements {
            ensure!(folder.is_dir(), "{folder:?} is not a folder; give --assets one that exists");
            let listed = Folder::new(folder);
            ensure!(
                built_in::names().any(|name| stand_in(&listed, name).is_some()),
                "{folder:?} replaces nothing; files in it need paths such as factory/wall1.png"
            );
        }
        let replacements = replacements.map(Path::to_owned);
        Ok(Self { replacements, quality, warn: |_| {}, backlog: Backlog::default() })
    }

    pub fn warning_with(self, warn: fn(&str)) -> Self {
        Self { warn, ..self }
    }

    pub fn quality(&self) -> Quality {
        self.quality
    }

    pub fn are_all_built_in(&self) -> bool {
        self.replacements.is_none()
    }

    /// Puts off loading until the value is used, unless a player's files, which may be faulty, are about.
    pub fn when_needed<T: Send + 'static>(
        &self,
        load: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<Deferred<T>> {
        if !self.are_all_built_in() {
            return load(self).map(Deferred::from);
        }
        let assets = self.clone();
        Ok(Deferred::new(move || load(&assets).expect("built-in files are tested")))
    }

    /// The same for what takes long enough to be noticed, which goes on the backlog as well.
    pub fn soon<T: Send + Sync + 'static>(
        &self,
        load: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<Deferred<T>> {
        let value = self.when_needed(load)?;
        if self.are_all_built_in() {
            self.backlog.add(&value);
        }
        Ok(value)
    }

    pub fn backlog(&self) -> &Backlog {
        &self.backlog
    }

    /// `name` is a path inside `assets`, such as `models/scout.glb`.
    pub fn bytes(&self, name: &str) -> Result<Cow<'static, [u8]>> {
        let Some(path) = self.replacement(name) else { return built_in::bytes(name) };
        Ok(read_file(&path, MAX_FILE_BYTES)
            .with_context(|| format!("cannot read {path:?}"))?
            .into())
    }

    pub(super) fn replacement(&self, name: &str) -> Option<PathBuf> {
        stand_in(&Folder::new(self.replacements.as_ref()?), name)
    }

    pub fn image(&self, name: &str) -> Result<RgbaImage> {
        self.bitmap(name).map(Bitmap::into_image)
    }

    pub fn bitmap(&self, name: &str) -> Result<Bitmap> {
        if self.replacement(name).is_none() {
            return built_in::bitmap(name);
        }
        Bitmap::decode(&self.bytes(name)?, MAX_IMAGE_SIDE).with_context(|| {
            format!("{name} must be a PNG or JPEG image of at most {MAX_IMAGE_SIDE} pixels a side")
        })
    }

    /// An image, with the size and filter that the quality calls for.
    pub fn texture(&self, name: &str, wrap: Wrap) -> Result<Texture> {
        self.prepare(self.bitmap(name)?, [wrap; 2])
    }

    /// `STEM.png`, with the grey image `STEM_MAP.png` as its alpha channel.
    pub(super) fn with_map(&self, stem: &str, map: &str, wrap: [Wrap; 2]) -> Result<Texture> {
        let map = self.quality.resize(self.bitmap(&format!("{stem}_{map}.png"))?);
        self.with_alpha(&format!("{stem}.png"), &map, wrap)
    }

    pub(super) fn with_alpha(
        &self,
        name: &str,
        map: &RgbaImage,
        wrap: [Wrap; 2],
    ) -> Result<Texture> {
        let mut colour = self.quality.resize(self.bitmap(name)?);
        pixels::set_alpha(&mut colour, map);
        self.with_filter(&colour, wrap)
    }

    pub(super) fn prepare(&self, image: Bitmap, wrap: [Wrap; 2]) -> Result<Texture> {
        self.with_filter(&self.quality.resize(image), wrap)
    }

    pub(super) fn with_filter(&self, image: &RgbaImage, wrap: [Wrap; 2]) -> Result<Texture> {
        let mut sampler = Sampler::new(self.quality.filter(), Wrap::Repeat);
        sampler.wrap = wrap;
        Ok(Texture::new(image.width(), image.height(), image, sampler)?)
    }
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
