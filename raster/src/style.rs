//! A material in the form that the pixel loops read.

use crate::texels::Texels;
use crate::{Blend, Lighting, Material, View};
use glam::Vec3;

/// A channel at full brightness after shading: 255, with three bits below the point.
pub const FULL: u32 = 255 * 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Merge {
    Replace,
    /// Replaces where alpha is at least `least_alpha`, and hides what is behind if it is `solid`.
    Mask {
        least_alpha: u32,
        solid: bool,
    },
    Alpha,
    Add,
}

/// `at_eye + depth * step` is the share of a surface that shows through, out of 65535.
#[derive(Clone, Copy)]
pub struct Haze {
    pub at_eye: f32,
    pub step: f32,
    /// Blue-red and green, out of [`FULL`].
    pub color: [u32; 2],
}

#[derive(Clone, Copy)]
pub struct Style<'a> {
    pub texels: Option<&'a Texels>,
    pub merge: Merge,
    pub haze: Option<Haze>,
    /// Whether it is lit across each triangle, as a [`Facet`](crate::facet::Facet).
    pub lit: bool,
    /// Whether the height map is read a second time.
    pub embossed: bool,
}

impl<'a> Style<'a> {
    pub const PLAIN: Self =
        Self { texels: None, merge: Merge::Replace, haze: None, lit: false, embossed: false };

    pub fn new(material: &'a Material, view: &View, flat: bool) -> Self {
        let merge = match material.blend {
            Blend::Opaque => Merge::Replace,
            Blend::Mask(cutoff) => {
                // Filtering rounds down, and must not drop what is exactly at the cutoff.
                let least_alpha = ((cutoff * FULL as f32 - 1.0) as u32).min(2 * FULL);
                Merge::Mask { least_alpha, solid: !flat }
            }
            Blend::Alpha => Merge::Alpha,
            Blend::Add => Merge::Add,
        };
        let haze = view.fog.filter(|_| material.fog && !flat).map(|fog| {
            let step = -65535.0 / (fog.end - fog.start).max(1e-6);
            let color = if merge == Merge::Add { Vec3::ZERO } else { fog.color };
            let color = (color * FULL as f32 + 0.5).as_uvec3().min(glam::UVec3::splat(FULL));
            Haze {
                at_eye: 65535.0 - fog.start * step,
                step,
                color: [color.z | color.x << 16, color.y],
            }
        });
        let texels = material.texture.as_ref().map(|texture| &*texture.0);
        let lit = material.lighting == Lighting::Surface && !flat;
        Self {
            texels,
            merge,
            haze,
            lit,
            embossed: lit && texels.is_some() && merge == Merge::Replace && material.emboss != 0.0,
        }
    }
}
