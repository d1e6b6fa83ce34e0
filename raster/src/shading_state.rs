//! A material in the form that the pixel loops read.

use crate::material::{Blend, Lighting};
use crate::mip_chain::MipChain;
use crate::view::{Draw, View};
use glam::Vec3;

/// A channel at full brightness after shading: 255, with three fractional bits.
pub const MAX_CHANNEL: u32 = 255 * 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlendMode {
    Replace,
    /// An alpha test: replaces where alpha is at least `min_alpha`.
    Mask {
        min_alpha: u32,
    },
    Alpha,
    Add,
}

/// `at_eye + depth * step` is the fog factor: 65535 with no fog, and 0 in full fog.
#[derive(Clone, Copy)]
pub struct FogParams {
    pub at_eye: f32,
    pub step: f32,
    /// Blue-red and green, out of [`MAX_CHANNEL`].
    pub color: [u32; 2],
}

#[derive(Clone, Copy)]
pub struct ShadingState<'a> {
    pub texture: Option<&'a MipChain>,
    pub blend: BlendMode,
    /// Whether it is opaque or masked in a 3D view, and so may be drawn in any order.
    pub is_solid: bool,
    pub fog: Option<FogParams>,
    /// Whether it has [`Lighting::Surface`].
    pub lit: bool,
    /// Whether the height map is read a second time.
    pub embossed: bool,
}

impl<'a> ShadingState<'a> {
    pub const PLAIN: Self = Self {
        texture: None,
        blend: BlendMode::Replace,
        is_solid: true,
        fog: None,
        lit: false,
        embossed: false,
    };

    pub fn new(draw: &'a Draw, view: &View) -> Self {
        let (material, is_overlay) = (&draw.material, view.is_overlay());
        let blend = match draw.blend() {
            Blend::Opaque => BlendMode::Replace,
            Blend::Mask(cutoff) => {
                // Filtering rounds down, and must not drop what is exactly at the cutoff.
                let min_alpha = ((cutoff * MAX_CHANNEL as f32 - 1.0) as u32).min(2 * MAX_CHANNEL);
                BlendMode::Mask { min_alpha }
            }
            Blend::Alpha => BlendMode::Alpha,
            Blend::Add => BlendMode::Add,
        };
        let fog = view.fog.filter(|_| material.fog && !is_overlay).map(|fog| {
            let step = -65535.0 / (fog.end - fog.start).max(1e-6);
            let color = if blend == BlendMode::Add { Vec3::ZERO } else { fog.color };
            let color =
                (color * MAX_CHANNEL as f32 + 0.5).as_uvec3().min(glam::UVec3::splat(MAX_CHANNEL));
            FogParams {
                at_eye: 65535.0 - fog.start * step,
                step,
                color: [color.z | color.x << 16, color.y],
            }
        });
        let texture = material.texture.as_ref().map(|texture| &*texture.0);
        let lit = material.lighting == Lighting::Surface && !is_overlay;
        let has_height = texture.is_some() && material.blend == Blend::Opaque;
        let is_solid = !is_overlay && matches!(blend, BlendMode::Replace | BlendMode::Mask { .. });
        Self {
            texture,
            blend,
            is_solid,
            fog,
            lit,
            embossed: lit && has_height && material.emboss != 0.0,
        }
    }
}
