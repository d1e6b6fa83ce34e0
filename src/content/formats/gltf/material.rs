//! Materials, and the textures that they share.

use super::Finish;
use super::source::Source;
use anyhow::{Context, Result};
use gltf::material::AlphaMode;
use gltf::texture::{MagFilter, MinFilter, WrappingMode};
use raster::{Blend, Filter, Lighting, Material, Sampler, Texture, Wrap};

pub struct Materials<'a> {
    source: &'a Source<'a>,
    finish: &'a Finish<'a>,
    textures: Vec<Option<Texture>>,
}

impl<'a> Materials<'a> {
    pub fn new(source: &'a Source<'a>, finish: &'a Finish<'a>) -> Self {
        let textures = vec![None; source.document.textures().len()];
        Self { source, finish, textures }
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
            material.texture = self.texture(&color.texture())?;
        }
        Ok(material)
    }

    fn texture(&mut self, described: &gltf::Texture) -> Result<Option<Texture>> {
        let made = &mut self.textures[described.index()];
        if made.is_none() {
            let image = described.source();
            let pixels =
                self.source.image(&image).with_context(|| format!("image {}", image.index()))?;
            let finish = |pixels| (self.finish.texture)(pixels, sampler(&described.sampler()));
            *made = pixels.map(finish).transpose()?;
        }
        Ok(made.clone())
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
