//! Makes a material of a [`Paint`], whose maps it merges into one texture.

use super::Finish;
use super::files::Neighbours;
use super::sketch::{Map, Paint, Tiling};
use crate::content::pixels::Bitmap;
use anyhow::Result;
use glam::{Vec2, Vec3, Vec4};
use image::{Pixel, Rgba, RgbaImage, imageops};
use raster::{Blend, Filter, Lighting, Material, Sampler, Texture, Wrap};

/// The emboss shift of a bump map at full strength, as a share of the texture's height.
const RELIEF: f32 = 1.0 / 96.0;
/// An opacity map with a smaller share of half-clear texels is cut out rather than blended.
const MOST_SOFT_EDGE: f32 = 0.15;

/// A material, and what it does to the vertices that wear it.
#[derive(Clone)]
pub struct Coat {
    pub material: Material,
    pub colour: Vec4,
    scale: Vec2,
    offset: Vec2,
}

impl Coat {
    /// Counts from the top of the image, where the files count from its bottom.
    pub fn uv(&self, uv: Vec2) -> Vec2 {
        let uv = uv * self.scale + self.offset;
        Vec2::new(uv.x, 1.0 - uv.y)
    }
}

/// A paint's maps as one texture.
#[derive(Clone)]
struct Merged {
    texture: Texture,
    has_colour: bool,
    blend: Blend,
    emboss: f32,
}

pub struct Painter<'a> {
    neighbours: &'a Neighbours<'a>,
    finish: &'a Finish<'a>,
    /// By the paint that each was made for, less whatever does not change a texel.
    merged: Vec<(Paint, Option<Merged>)>,
}

impl<'a> Painter<'a> {
    pub fn new(neighbours: &'a Neighbours<'a>, finish: &'a Finish<'a>) -> Self {
        Self { neighbours, finish, merged: Vec::new() }
    }

    pub fn coat(&mut self, paint: &Paint) -> Result<Coat> {
        let unlit = self.finish.unlit || paint.glows;
        let lighting = if unlit { Lighting::Unlit } else { Lighting::Vertex };
        let mut material = Material::default().with_lighting(lighting);
        material.two_sided = paint.two_sided;
        let mut colour = paint.colour;
        if let Some(merged) = self.shared(paint)? {
            (material.blend, material.emboss) = (merged.blend, merged.emboss);
            material.texture = Some(merged.texture);
            colour = if merged.has_colour { paint.tint } else { colour };
        }
        if paint.opacity < 1.0 {
            material.blend = Blend::Alpha;
        }
        let Map { scale, offset, .. } = leading_map(paint).cloned().unwrap_or_default();
        Ok(Coat { material, colour: colour.extend(paint.opacity), scale, offset })
    }

    fn shared(&mut self, paint: &Paint) -> Result<Option<Merged>> {
        let shows_colour = paint.texture.as_ref().is_some_and(|map| map.strength < 1.0);
        let essence = Paint {
            colour: if shows_colour { paint.colour } else { Vec3::ZERO },
            texture: paint.texture.clone(),
            opacity_map: paint.opacity_map.clone(),
            // Alpha holds either heights or opacity.
            bump_map: paint.bump_map.clone().filter(|_| paint.opacity == 1.0),
            ..Paint::default()
        };
        if let Some((_, merged)) = self.merged.iter().find(|(known, _)| *known == essence) {
            return Ok(merged.clone());
        }
        let merged = self.merge(&essence)?;
        self.merged.push((essence, merged.clone()));
        Ok(merged)
    }

    fn merge(&self, paint: &Paint) -> Result<Option<Merged>> {
        let colours =
            self.image(&paint.texture)?.map(|(image, map)| faded(image, map, paint.colour));
        let opacities = self.image(&paint.opacity_map)?;
        let heights = if opacities.is_none() { self.image(&paint.bump_map)? } else { None };
        let (has_colour, is_clear) = (colours.is_some(), opacities.is_some());
        let relief =
            heights.as_ref().map_or(0.0, |(_, map)| RELIEF * map.strength.clamp(-2.0, 2.0));
        let image = match (colours, opacities.or(heights)) {
            (colours, Some((grey, map))) => with_alpha(colours, &grey, map, is_clear),
            (Some(mut colours), None) => {
                colours.pixels_mut().for_each(|texel| texel[3] = u8::MAX);
                colours
            }
            (None, None) => return Ok(None),
        };
        let blend = if is_clear { blend_for(&image) } else { Blend::Opaque };
        let wrap = match leading_map(paint).map(|map| map.tiling) {
            Some(Tiling::Mirror) => Wrap::Mirror,
            Some(Tiling::Once) => Wrap::Clamp,
            _ => Wrap::Repeat,
        };
        let texture =
            (self.finish.texture)(Bitmap::Full(image), Sampler::new(Filter::Bilinear, wrap))?;
        let emboss = relief * texture.size().1 as f32;
        Ok(Some(Merged { texture, has_colour, blend, emboss }))
    }

    fn image<'m>(&self, map: &'m Option<Map>) -> Result<Option<(RgbaImage, &'m Map)>> {
        let Some(map) = map else { return Ok(None) };
        Ok(self.neighbours.image(&map.file)?.map(|image| (image.into_image(), map)))
    }
}

/// The one whose placing all the maps share.
fn leading_map(paint: &Paint) -> Option<&Map> {
    [&paint.texture, &paint.opacity_map, &paint.bump_map].into_iter().flatten().next()
}

/// A texture at less than full strength lets the colour under it show.
fn faded(mut image: RgbaImage, map: &Map, under: Vec3) -> RgbaImage {
    if map.inverted {
        imageops::invert(&mut image);
    }
    if map.strength < 1.0 {
        for texel in image.pixels_mut() {
            let own = Vec3::from(texel.to_rgb().0.map(f32::from));
            let mixed = (under * 255.0).lerp(own, map.strength) + 0.5;
            texel.0[..3].copy_from_slice(&mixed.to_array().map(|level| level as u8));
        }
    }
    image
}

/// Takes alpha from the brightness of `grey`, or from its own alpha if it has any and that is allowed.
fn with_alpha(
    colours: Option<RgbaImage>,
    grey: &RgbaImage,
    map: &Map,
    own_alpha: bool,
) -> RgbaImage {
    let own_alpha = own_alpha && grey.pixels().any(|texel| texel[3] < u8::MAX);
    let colours = colours.unwrap_or_else(|| RgbaImage::from_pixel(1, 1, Rgba([u8::MAX; 4])));
    let (width, height) = if colours.len() < grey.len() { grey } else { &colours }.dimensions();
    RgbaImage::from_fn(width, height, |x, y| {
        let at =
            |image: &RgbaImage| image[(x * image.width() / width, y * image.height() / height)];
        let (Rgba([red, green, blue, _]), source) = (at(&colours), at(grey));
        let level = if own_alpha { source[3] } else { source.to_luma()[0] };
        Rgba([red, green, blue, if map.inverted { u8::MAX - level } else { level }])
    })
}

/// A cut-out hides what is behind it in any order of drawing, which a blend cannot.
fn blend_for(image: &RgbaImage) -> Blend {
    let soft = image.pixels().filter(|texel| (16..240).contains(&texel[3])).count();
    let is_cut_out = (soft as f32) < MOST_SOFT_EDGE * image.pixels().len() as f32;
    if is_cut_out { Blend::Mask(0.5) } else { Blend::Alpha }
}
