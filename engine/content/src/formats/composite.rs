//! Merges a material's images into one texture's texels.

use crate::pixels::Bitmap;
use glam::Vec3;
use image::{Pixel, Rgba, RgbaImage, imageops};
use raster::Sampler;

/// An image's place among a model's.
pub type ImageId = usize;

/// How to make a texture.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct TextureSpec {
    /// With none it is white.
    pub colour: Option<ImageId>,
    pub inverted: bool,
    /// A colour to mix in, and its share.
    pub fade: Option<(Vec3, f32)>,
    /// Whether the colour image's alpha is left out.
    pub drops_alpha: bool,
    /// Multiplies alpha.
    pub alpha_map: Option<AlphaMap>,
    pub sampler: Sampler,
}

#[derive(Clone, Copy, PartialEq)]
pub struct AlphaMap {
    pub image: ImageId,
    pub channel: Channel,
    /// The alphas that the channel's least and greatest values stand for.
    pub range: [u8; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Channel {
    Red,
    Alpha,
    Brightness,
    /// Alpha, unless every texel is opaque.
    AlphaOrBrightness,
}

impl TextureSpec {
    pub fn images(&self) -> [Option<ImageId>; 2] {
        [self.colour, self.alpha_map.map(|map| map.image)]
    }

    /// Takes the pixels of [`Self::images`].
    pub fn composite(&self, [colour, alpha]: [Option<Bitmap>; 2]) -> Bitmap {
        let white = || Bitmap::Full(RgbaImage::from_pixel(1, 1, Rgba([u8::MAX; 4])));
        let colour = colour.unwrap_or_else(white);
        if *self == (Self { colour: self.colour, sampler: self.sampler, ..Self::default() }) {
            return colour;
        }
        let mut image = colour.into_image();
        if self.inverted {
            imageops::invert(&mut image);
        }
        if let Some((under, share)) = self.fade {
            fade(&mut image, under, share);
        }
        if self.drops_alpha {
            image.pixels_mut().for_each(|texel| texel[3] = u8::MAX);
        }
        Bitmap::Full(match self.alpha_map.zip(alpha) {
            Some((map, source)) => map.apply(&image, &source.into_image()),
            None => image,
        })
    }
}

impl AlphaMap {
    /// The result has the size of the larger image.
    fn apply(&self, colour: &RgbaImage, source: &RgbaImage) -> RgbaImage {
        let channel = match self.channel {
            Channel::Red => Some(0),
            Channel::Alpha => Some(3),
            Channel::Brightness => None,
            Channel::AlphaOrBrightness => source.pixels().any(|it| it[3] < u8::MAX).then_some(3),
        };
        let [least, greatest] = self.range.map(u32::from);
        let (width, height) =
            if colour.len() < source.len() { source } else { colour }.dimensions();
        RgbaImage::from_fn(width, height, |x, y| {
            let at =
                |image: &RgbaImage| image[(x * image.width() / width, y * image.height() / height)];
            let (Rgba([red, green, blue, own]), texel) = (at(colour), at(source));
            let level = u32::from(channel.map_or_else(|| texel.to_luma()[0], |it| texel[it]));
            let alpha = (least * (255 - level) + greatest * level) * u32::from(own) / (255 * 255);
            Rgba([red, green, blue, alpha as u8])
        })
    }
}

fn fade(image: &mut RgbaImage, under: Vec3, share: f32) {
    for texel in image.pixels_mut() {
        let own = Vec3::from(texel.to_rgb().0.map(f32::from));
        let mixed = own.lerp(under * 255.0, share) + 0.5;
        texel.0[..3].copy_from_slice(&mixed.to_array().map(|level| level as u8));
    }
}
