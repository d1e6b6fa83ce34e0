//! Materials, and the textures that they share.

use super::source::Source;
use super::{Allowance, Finish, MAX_TEXELS};
use anyhow::{Context, Result, anyhow, ensure};
use gltf::material::AlphaMode;
use gltf::texture::{MagFilter, MinFilter, WrappingMode};
use image::{ImageReader, RgbaImage};
use raster::{Blend, Filter, Lighting, MAX_SIDE, Material, Sampler, Texture, Wrap};
use std::io::Cursor;

pub struct Materials<'a> {
    source: &'a Source,
    finish: &'a Finish<'a>,
    textures: Vec<Option<Texture>>,
    texels: Allowance,
}

impl<'a> Materials<'a> {
    pub fn new(source: &'a Source, finish: &'a Finish<'a>) -> Self {
        let textures = vec![None; source.document.textures().len()];
        Self { source, finish, textures, texels: Allowance::new(MAX_TEXELS, "texels") }
    }

    pub fn get(&mut self, described: &gltf::Material) -> Result<Material> {
        let blend = match described.alpha_mode() {
            AlphaMode::Opaque => Blend::Opaque,
            AlphaMode::Mask => Blend::Mask(described.alpha_cutoff().unwrap_or(0.5)),
            AlphaMode::Blend => Blend::Alpha,
        };
        let unlit = self.finish.unlit || described.unlit();
        let lighting = if unlit { Lighting::Unlit } else { Lighting::Vertex };
        let mut material = Material::default().with_blend(blend).with_lighting(lighting);
        material.two_sided = described.double_sided();
        if let Some(color) = described.pbr_metallic_roughness().base_color_texture() {
            material.texture = Some(self.texture(&color.texture())?);
        }
        Ok(material)
    }

    fn texture(&mut self, described: &gltf::Texture) -> Result<Texture> {
        if let Some(texture) = &self.textures[described.index()] {
            return Ok(texture.clone());
        }
        let image = described.source();
        let pixels = self.decode(&image).with_context(|| format!("image {}", image.index()))?;
        let texture = (self.finish.texture)(pixels, sampler(&described.sampler()))?;
        Ok(self.textures[described.index()].insert(texture).clone())
    }

    fn decode(&mut self, image: &gltf::Image) -> Result<RgbaImage> {
        let bytes = self.source.image(image)?;
        let reader = || ImageReader::new(Cursor::new(&bytes)).with_guessed_format();
        let unreadable = |error| anyhow!("it is not a readable PNG or JPEG: {error}");
        let (width, height) = reader()?.into_dimensions().map_err(unreadable)?;
        ensure!(width.max(height) <= MAX_SIDE, "at {width}x{height}, it is over {MAX_SIDE} a side");
        self.texels.spend(width as usize * height as usize)?;
        Ok(reader()?.decode().map_err(unreadable)?.into_rgba8())
    }
}

/// Filters that blend two mip levels read the nearer one.
fn sampler(described: &gltf::texture::Sampler) -> Sampler {
    use MinFilter::{Linear, Nearest, NearestMipmapLinear, NearestMipmapNearest};
    let mut sampler = Sampler::default();
    if described.mag_filter() == Some(MagFilter::Nearest) {
        sampler.magnify = Filter::Nearest;
    }
    if let Some(Nearest | NearestMipmapNearest | NearestMipmapLinear) = described.min_filter() {
        sampler.minify = Filter::Nearest;
    }
    sampler.mipmaps = !matches!(described.min_filter(), Some(Nearest | Linear));
    sampler.wrap = [described.wrap_s(), described.wrap_t()].map(|wrap| match wrap {
        WrappingMode::Repeat => Wrap::Repeat,
        WrappingMode::ClampToEdge => Wrap::Clamp,
        WrappingMode::MirroredRepeat => Wrap::Mirror,
    });
    sampler
}
