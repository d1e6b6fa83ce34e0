//! The quality setting, and what it does to textures.

use super::pixels::Bitmap;
use image::RgbaImage;
use raster::Filter;

/// At low quality, a texture with at least this many texels has its sides halved.
const LARGE_TEXELS: u32 = 256 * 256;
/// The same for a model's. It is lower, since small models have small textures.
const LARGE_TEXELS_ON_A_MODEL: u32 = 128 * 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    /// Nearest texels, smaller textures, fewer particles and less detail
    Low,
    /// Nearest texels
    Medium,
    /// Bilinear filtering
    #[default]
    High,
}

impl Quality {
    pub fn filter(self) -> Filter {
        if self == Self::High { Filter::Bilinear } else { Filter::Nearest }
    }

    /// Scales the distances at which models lose detail.
    pub fn lod_distance_scale(self) -> f32 {
        match self {
            Self::Low => 0.2,
            Self::Medium => 0.7,
            Self::High => 1.0,
        }
    }

    pub fn resize(self, image: Bitmap) -> RgbaImage {
        self.halve_from(LARGE_TEXELS, image)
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
