//! The quality setting, and what it does to textures.

use super::pixels::Bitmap;
use image::RgbaImage;
use raster::{Filter, Sampler};

/// At low quality, a texture with at least this many texels has its sides halved.
const LARGE_TEXELS: u32 = 256 * 256;
/// The same for a model's. It is lower, since small models have small textures.
const LARGE_TEXELS_ON_A_MODEL: u32 = 128 * 128;
const ANISOTROPY: u8 = 4;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum, serde::Serialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    /// Nearest texels, smaller textures, fewer particles and less detail
    Low,
    /// Nearest texels
    Medium,
    /// Bilinear filtering and cast shadows
    #[default]
    High,
    /// High, with antialiasing and sharper textures
    Ultra,
}

impl Quality {
    pub fn filter(self) -> Filter {
        if self >= Self::High { Filter::Bilinear } else { Filter::Nearest }
    }

    /// How to read the texture of a solid surface, which may be seen at a slant.
    pub fn for_surface(self, sampler: Sampler) -> Sampler {
        if self == Self::Ultra { sampler.sharpened(ANISOTROPY) } else { sampler }
    }

    /// The first, second or third of some values. Ultra takes that of high.
    pub fn pick<T: Copy>(self, [low, medium, high]: [T; 3]) -> T {
        match self {
            Self::Low => low,
            Self::Medium => medium,
            Self::High | Self::Ultra => high,
        }
    }

    /// Scales the distances at which models lose detail.
    pub fn lod_distance_scale(self) -> f32 {
        self.pick([0.2, 0.7, 1.0])
    }

    pub fn resize(self, image: Bitmap) -> RgbaImage {
        self.halve_from(LARGE_TEXELS, image)
    }

    /// One that has half the size of its picture suits low quality as it is.
    pub(super) fn resize_height_map(self, image: Bitmap) -> RgbaImage {
        self.halve_from(LARGE_TEXELS + 1, image)
    }

    pub(super) fn resize_for_model(self, image: Bitmap) -> RgbaImage {
        self.halve_from(LARGE_TEXELS_ON_A_MODEL, image)
    }

    fn halve_from(self, texels: u32, image: Bitmap) -> RgbaImage {
        let (width, height) = image.size();
        let is_large = width * height >= texels && width.min(height) > 1;
        if self == Self::Low && is_large { image.halved() } else { image.into_image() }
    }
}
