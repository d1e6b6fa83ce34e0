//! A model's textures. All its images are measured by their headers first, and then each is
//! decoded once.

use super::LoadOptions;
use super::blob::Blob;
use super::composite::{ImageId, TextureSpec};
use super::limits::{Budget, MAX_MEMORY, MAX_TEXELS};
use super::sources::ModelFiles;
use crate::pixels::{Bitmap, ImageHeader, texels};
use anyhow::{Context, Result};
use raster::{MAX_SIDE, Texture};
use std::collections::BTreeMap;
use std::iter::successors;

/// For each texel of a bilinear texture with its mipmaps.
const TEXTURE_BYTES: u64 = 12;
/// For each texel of an image, while it is decoded or copied into a texture.
const SCRATCH_BYTES: u64 = 13;
/// Images are never reduced below this.
const LEAST_SIDE: u32 = 16;
/// A texture with a smaller share of half-clear texels is as good as cut out.
const MOST_SOFT_EDGE: f32 = 0.15;

struct Image<'a> {
    name: String,
    file: Blob<'a>,
    header: ImageHeader,
    /// How many textures are still to be made of it.
    uses: usize,
    /// Kept between those uses.
    pixels: Option<Bitmap>,
}

/// What a texture's alpha is like.
#[derive(Clone, Copy)]
pub struct Opacity {
    pub is_all_solid: bool,
    pub is_partly_solid: bool,
    /// Whether nearly every texel is either solid or clear.
    pub is_hard: bool,
}

struct Request {
    spec: TextureSpec,
    made: Option<(Texture, Opacity)>,
}

pub struct Textures<'a> {
    images: Vec<Image<'a>>,
    ids: BTreeMap<Blob<'a>, ImageId>,
    texels: Budget,
    /// By their images, so that those of one image are made one after another.
    requests: BTreeMap<[Option<ImageId>; 2], Vec<Request>>,
}

impl<'a> Textures<'a> {
    pub fn new() -> Self {
        let texels = Budget::new(MAX_TEXELS, "texels; make its textures smaller");
        Self { images: Vec::new(), ids: BTreeMap::new(), texels, requests: BTreeMap::new() }
    }

    /// Reads only its header. `name` is for messages.
    pub fn add_image(&mut self, file: Blob<'a>, name: String) -> Result<ImageId> {
        if let Some(&id) = self.ids.get(&file) {
            return Ok(id);
        }
        let header = ImageHeader::read(file.reader()?, MAX_SIDE).with_context(|| name.clone())?;
        self.texels.spend(header.size.0 as usize * header.size.1 as usize)?;
        self.ids.insert(file.clone(), self.images.len());
        self.images.push(Image { name, file, header, uses: 0, pixels: None });
        Ok(self.images.len() - 1)
    }

    pub fn has_alpha(&self, image: ImageId) -> bool {
        self.images[image].header.has_alpha
    }

    pub fn request(&mut self, spec: TextureSpec) {
        let alike = self.requests.entry(spec.images()).or_default();
        if alike.iter().all(|request| request.spec != spec) {
            alike.push(Request { spec, made: None });
            spec.images().into_iter().flatten().for_each(|image| self.images[image].uses += 1);
        }
    }

    /// Makes all that were requested. The model holds `held` bytes of memory meanwhile, and will
    /// need `needed` more afterwards. Images are reduced if there would not be room.
    pub fn make(
        &mut self,
        held: u64,
        needed: u64,
        files: &ModelFiles,
        options: &LoadOptions,
    ) -> Result<()> {
        let scratch = self.images.iter().filter(|image| image.uses > 0).map(Image::scratch_memory);
        let room = MAX_MEMORY.saturating_sub(held + scratch.fold(needed, u64::max));
        let mut sides = successors(Some(MAX_SIDE), |&side| (side > LEAST_SIDE).then_some(side / 2));
        let side = sides.find(|&side| self.memory(side) <= room).unwrap_or(LEAST_SIDE);
        if self.memory(side) < self.memory(MAX_SIDE) {
            files.warn(format!("its textures are reduced to {side} a side, to fit in memory"));
        }
        for Request { spec, made } in self.requests.values_mut().flatten() {
            let has_alpha =
                spec.images().iter().flatten().any(|&it| self.images[it].header.has_alpha);
            let [colour, alpha] = spec.images().map(|it| it.map(|it| self.images[it].take(side)));
            let pixels = spec.composite([colour.transpose()?, alpha.transpose()?]);
            let varies = has_alpha || spec.alpha_map.is_some();
            let opacity = if varies { Opacity::of(&pixels) } else { Opacity::SOLID };
            *made = Some(((options.texture)(pixels, spec.sampler)?, opacity));
        }
        Ok(())
    }

    /// None unless it was requested and made.
    pub fn get(&self, spec: &TextureSpec) -> Option<(Texture, Opacity)> {
        self.requests.get(&spec.images())?.iter().find(|it| it.spec == *spec)?.made.clone()
    }

    /// Of all the textures, if images are reduced to `side`.
    fn memory(&self, side: u32) -> u64 {
        let texels = |&image: &ImageId| {
            let (width, height) = reduced(self.images[image].header.size, side);
            u64::from(width.next_multiple_of(8) * height.next_multiple_of(8))
        };
        let largest = |images: &[Option<ImageId>]| images.iter().flatten().map(texels).max();
        let each =
            self.requests.iter().map(|(it, all)| all.len() as u64 * largest(it).unwrap_or(0));
        TEXTURE_BYTES * each.sum::<u64>()
    }
}

impl Image<'_> {
    fn scratch_memory(&self) -> u64 {
        let (width, height) = self.header.size;
        SCRATCH_BYTES * u64::from(width * height) + self.file.len() as u64
    }

    /// Its pixels for one of its uses.
    fn take(&mut self, side: u32) -> Result<Bitmap> {
        let pixels = match self.pixels.take() {
            Some(pixels) => pixels,
            None => self.decode(side).with_context(|| self.name.clone())?,
        };
        self.uses -= 1;
        if self.uses == 0 {
            return Ok(pixels);
        }
        let image = pixels.into_image();
        self.pixels = Some(Bitmap::Full(image.clone()));
        Ok(Bitmap::Full(image))
    }

    fn decode(&self, side: u32) -> Result<Bitmap> {
        let mut pixels = Bitmap::decode(&self.file.read()?, MAX_SIDE)?;
        while pixels.size() != reduced(pixels.size(), side) {
            pixels = Bitmap::Full(pixels.halved());
        }
        Ok(pixels)
    }
}

/// Halved until it is within `side`, or one texel thin.
fn reduced((width, height): (u32, u32), side: u32) -> (u32, u32) {
    let is_done = width.max(height) <= side || width.min(height) == 1;
    if is_done { (width, height) } else { reduced((width / 2, height / 2), side) }
}

impl Opacity {
    pub const SOLID: Self = Self { is_all_solid: true, is_partly_solid: true, is_hard: true };

    fn of(pixels: &Bitmap) -> Self {
        let mut counts = [0u32; 256];
        let count = |[.., alpha]: [u8; 4]| counts[usize::from(alpha)] += 1;
        match pixels {
            Bitmap::Full(image) => texels(image).iter().copied().for_each(count),
            Bitmap::Indexed(image) => image.texels().for_each(count),
        }
        let [all, soft] = [&counts[..], &counts[16..240]].map(|it| it.iter().sum::<u32>());
        Self {
            is_all_solid: counts[255] == all,
            is_partly_solid: counts[255] > 0,
            is_hard: (soft as f32) < MOST_SOFT_EDGE * all as f32,
        }
    }
}
