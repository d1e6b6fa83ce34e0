//! Materials, and the images that they share.

use super::container::Buffers;
use super::extensions::{WEBP, refuse_compression};
use super::schema::{self, AlphaMode, Int, TextureInfo, Uri};
use crate::formats::blob::Blob;
use crate::formats::composite::{AlphaMap, Channel, ImageId, TextureSpec};
use crate::formats::shading::{MaterialSpec, UvMapping};
use crate::formats::sources::{ModelFiles, file_name};
use crate::formats::textures::Textures;
use anyhow::{Result, bail};
use glam::{Affine2, Vec2, Vec3, Vec4};
use raster::{Blend, Filter, Sampler, Wrap};
use std::collections::BTreeMap;

/// How much of what is behind it shows through black glass, and through colourless glass. Glass is
/// blended, so it needs some opacity to be seen at all, and more to show a colour.
const GLASS_CLARITY: [f32; 2] = [0.55, 0.8];
/// A specular-glossiness material whose diffuse colour is below this is a metal.
const METAL_DIFFUSE: f32 = 0.02;

pub struct MaterialReader<'a, 'b> {
    pub buffers: &'b Buffers<'a>,
    pub textures: &'b mut Textures<'a>,
    pub files: &'b ModelFiles<'b>,
    pub unlit: bool,
    pub reads_emission: bool,
    /// None for one whose file is missing.
    pub images: BTreeMap<Int, Option<ImageId>>,
}

impl MaterialReader<'_, '_> {
    pub fn read(&mut self, material: &schema::Material) -> Result<MaterialSpec> {
        let (colour, texture) = self.base_colour(material);
        let (texture, uv) = self.texture(texture)?.unzip();
        let mut spec = MaterialSpec {
            colour,
            texture,
            uv: uv.unwrap_or_default(),
            blend: match material.alpha_mode {
                AlphaMode::Opaque => Blend::Opaque,
                AlphaMode::Mask => Blend::Mask(material.alpha_cutoff.unwrap_or(0.5)),
                AlphaMode::Blend => Blend::Alpha,
            },
            unlit: self.unlit || material.extensions.unlit.is_some(),
            two_sided: material.double_sided,
            ..MaterialSpec::default()
        };
        self.add_transmission(&mut spec, &material.extensions.transmission)?;
        if !spec.unlit && emits(material) {
            self.add_emission(&mut spec, material)?;
        }
        for (map, name) in [
            (material.normal_texture, "normal maps"),
            (material.occlusion_texture, "occlusion maps"),
            (material.pbr_metallic_roughness.metallic_roughness_texture, "metallic-roughness maps"),
        ] {
            if map.is_some() {
                self.files.leave_out(name);
            }
        }
        Ok(spec)
    }

    fn base_colour<'m>(&self, material: &'m schema::Material) -> (Vec4, Option<&'m TextureInfo>) {
        let colour = |factor: Option<[f32; 4]>| factor.map_or(Vec4::ONE, Vec4::from);
        let Some(old) = &material.extensions.specular_glossiness else {
            let pbr = &material.pbr_metallic_roughness;
            return (colour(pbr.base_color_factor), pbr.base_color_texture.as_deref());
        };
        let (diffuse, specular_map) =
            (colour(old.diffuse_factor), old.specular_glossiness_texture.as_deref());
        // All of a metal's colour is in its reflection.
        let has_specular = old.specular_factor.is_some() || specular_map.is_some();
        if has_specular
            && old.diffuse_texture.is_none()
            && diffuse.truncate().max_element() < METAL_DIFFUSE
        {
            let specular = old.specular_factor.map_or(Vec3::ONE, Vec3::from);
            let is_opaque = matches!(material.alpha_mode, AlphaMode::Opaque);
            return (specular.extend(diffuse.w), specular_map.filter(|_| is_opaque));
        }
        if specular_map.is_some() {
            self.files.leave_out("specular-glossiness maps");
        }
        (diffuse, old.diffuse_texture.as_deref())
    }

    /// Glass becomes a blended surface.
    fn add_transmission(
        &mut self,
        spec: &mut MaterialSpec,
        glass: &schema::Transmission,
    ) -> Result<()> {
        if glass.transmission_factor <= 0.0 {
            return Ok(());
        }
        if spec.blend == Blend::Opaque {
            spec.colour.w = 1.0;
            if let Some(texture) = &mut spec.texture {
                texture.drops_alpha = texture.colour.is_some_and(|it| self.textures.has_alpha(it));
            }
        }
        spec.blend = Blend::Alpha;
        let ([black, clear], paleness) =
            (GLASS_CLARITY, spec.colour.truncate().saturate().min_element());
        let opacity =
            1.0 - glass.transmission_factor.min(1.0) * (black + (clear - black) * paleness);
        match self.texture(glass.transmission_texture.as_deref())? {
            Some((TextureSpec { colour: Some(image), sampler, .. }, uv))
                if spec.texture.is_none() || uv == spec.uv =>
            {
                let range = [u8::MAX, (opacity * 255.0) as u8];
                let texture =
                    spec.texture.get_or_insert(TextureSpec { sampler, ..Default::default() });
                texture.alpha_map = Some(AlphaMap { image, channel: Channel::Red, range });
                spec.uv = uv;
            }
            map => {
                if map.is_some() {
                    self.files.leave_out("transmission maps that have their own coordinates");
                }
                spec.colour.w *= opacity;
            }
        }
        Ok(())
    }

    fn add_emission(&mut self, spec: &mut MaterialSpec, material: &schema::Material) -> Result<()> {
        if !self.reads_emission {
            self.files.leave_out("emission, for want of memory");
            return Ok(());
        }
        let strength = material.extensions.emissive_strength.emissive_strength.unwrap_or(1.0);
        let colour = to_srgb(Vec3::from(material.emissive_factor) * strength);
        let map = self.texture(material.emissive_texture.as_deref())?;
        // With its map missing, the whole surface would glow.
        if map.is_some() || material.emissive_texture.is_none() {
            spec.set_emission(colour, map, self.textures);
        }
        Ok(())
    }

    fn texture(&mut self, info: Option<&TextureInfo>) -> Result<Option<(TextureSpec, UvMapping)>> {
        let (Some(info), document) = (info, self.buffers.document) else { return Ok(None) };
        let texture = info.index.of(&document.textures, "texture")?;
        let webp = texture.extensions.get(WEBP).and_then(|webp| webp.source);
        let Some(source) = webp.or(texture.source) else {
            refuse_compression(texture.extensions.keys())?;
            self.files.warn(format!("texture {} has no image", info.index.0));
            return Ok(None);
        };
        let colour = match self.images.get(&source) {
            Some(&known) => known,
            None => self.image(source)?,
        };
        self.images.insert(source, colour);
        let described =
            texture.sampler.map(|it| it.of(&document.samplers, "sampler")).transpose()?;
        let sampler = described.map(sampler).unwrap_or_default();
        Ok(colour
            .and(Some((TextureSpec { colour, sampler, ..Default::default() }, uv_mapping(info)))))
    }

    fn image(&mut self, index: Int) -> Result<Option<ImageId>> {
        let image = index.of(&self.buffers.document.images, "image")?;
        let numbered = format!("image {}", index.0);
        let (file, name) = match (image.buffer_view, &image.uri) {
            (Some(view), _) => (Some(self.buffers.view(view)?), numbered),
            (None, Some(Uri::Data(data))) => (Some(Blob::Memory(data)), numbered),
            (None, Some(Uri::File(name))) => (self.files.image(name)?, file_name(name)),
            (None, None) => bail!("{numbered} has no data"),
        };
        file.map(|file| self.textures.add_image(file, name)).transpose()
    }
}

pub fn emits(material: &schema::Material) -> bool {
    material.emissive_factor.iter().any(|&level| level > 0.0)
}

/// glTF's factors and vertex colours are linear, but textures and the screen are in sRGB.
pub fn to_srgb(linear: Vec3) -> Vec3 {
    linear.map(|level| match level {
        1.0 => 1.0,
        ..=0.003_130_8 => 12.92 * level,
        _ => 1.055 * libm::powf(level, 1.0 / 2.4) - 0.055,
    })
}

fn uv_mapping(info: &TextureInfo) -> UvMapping {
    let schema::TextureTransform { offset, rotation, scale, tex_coord } = info.extensions.transform;
    let scale = scale.map_or(Vec2::ONE, Vec2::from);
    // The rotation is counter-clockwise on the image, where V runs downward.
    let transform = Affine2::from_scale_angle_translation(scale, -rotation, offset.into());
    UvMapping { set: tex_coord.unwrap_or(info.tex_coord).0, transform }
}

/// Filters that blend two mip levels read the nearer one.
fn sampler(described: &schema::Sampler) -> Sampler {
    const NEAREST: usize = 9728;
    const LINEAR: usize = 9729;
    const NEAREST_MIPMAP_NEAREST: usize = 9984;
    const NEAREST_MIPMAP_LINEAR: usize = 9986;
    const CLAMP_TO_EDGE: usize = 33071;
    const MIRRORED_REPEAT: usize = 33648;
    let filter = |Int(code)| match code {
        NEAREST | NEAREST_MIPMAP_NEAREST | NEAREST_MIPMAP_LINEAR => Filter::Nearest,
        _ => Filter::Bilinear,
    };
    let mut sampler = Sampler::default();
    (sampler.magnify, sampler.minify) =
        (filter(described.mag_filter), filter(described.min_filter));
    sampler.mipmaps = !matches!(described.min_filter.0, NEAREST | LINEAR);
    sampler.wrap = [described.wrap_s, described.wrap_t].map(|Int(code)| match code {
        CLAMP_TO_EDGE => Wrap::Clamp,
        MIRRORED_REPEAT => Wrap::Mirror,
        _ => Wrap::Repeat,
    });
    sampler
}
