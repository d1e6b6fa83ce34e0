//! A material in the form that the pixel loops read.

use crate::color::MAX_CHANNEL;
use crate::draw::Draw;
use crate::light::FogParams;
use crate::material::{Blend, Lighting};
use crate::mip_chain::MipChain;
use crate::shader::Shader;
use crate::simd::{Floats, Lanes};
use crate::view::View;

/// A shift of a few of the finest texels would vanish in the smaller mip levels, so it is kept this long.
const MIN_SHIFT_PIXELS: f32 = 3.0;
/// The most that it is lengthened for that.
const MAX_SHIFT_SCALE: f32 = 32.0;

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
    /// [`MIN_SHIFT_PIXELS`] over the material's emboss shift, squared.
    min_shift: f32,
    pub has_lightmap: bool,
    /// Whether the view has shadows that may fall on it.
    pub shadowed: bool,
    /// With how often it repeats.
    pub detail: Option<(&'a MipChain, u8)>,
    pub shader: Option<&'a Shader>,
}

impl<'a> ShadingState<'a> {
    pub const PLAIN: Self = Self {
        texture: None,
        blend: BlendMode::Replace,
        is_solid: true,
        fog: None,
        lit: false,
        embossed: false,
        min_shift: 0.0,
        has_lightmap: false,
        shadowed: false,
        detail: None,
        shader: None,
    };

    /// What lengthens the emboss shift, given the squared length of a pixel in texels.
    #[inline(always)]
    pub fn emboss_scale<L: Lanes>(&self, squared: Floats<L>) -> Floats<L> {
        (squared * self.min_shift).clamp(1.0, MAX_SHIFT_SCALE * MAX_SHIFT_SCALE).sqrt()
    }

    pub fn new(draw: &Draw, view: &'a View) -> Self {
        let (material, is_overlay) = (&view.materials[draw.material], view.is_overlay());
        let blend = match draw.blend {
            Blend::Opaque => BlendMode::Replace,
            Blend::Mask(cutoff) => {
                // Filtering rounds down, and must not drop what is exactly at the cutoff.
                let min_alpha = ((cutoff * MAX_CHANNEL as f32 - 1.0) as u32).min(2 * MAX_CHANNEL);
                BlendMode::Mask { min_alpha }
            }
            Blend::Alpha => BlendMode::Alpha,
            Blend::Add => BlendMode::Add,
        };
        let fog = view.fog.filter(|_| material.fog && !is_overlay).map(|(_, fog)| FogParams {
            color: if blend == BlendMode::Add { [0; 2] } else { fog.color },
            ..fog
        });
        let (images, lighting) = (view.materials.images(draw.material), view.lighting(draw));
        let (texture, lit) = (images.texture.as_deref(), lighting == Lighting::Surface);
        let has_height = texture.is_some() && material.blend == Blend::Opaque;
        let is_solid = !is_overlay && matches!(blend, BlendMode::Replace | BlendMode::Mask { .. });
        Self {
            texture,
            blend,
            is_solid,
            fog,
            lit,
            embossed: lit && has_height && material.emboss != 0.0,
            min_shift: (MIN_SHIFT_PIXELS * MIN_SHIFT_PIXELS / (material.emboss * material.emboss))
                .min(1.0),
            has_lightmap: lit && material.lightmap.is_some(),
            shadowed: lighting != Lighting::Unlit
                && draw.receives_shadows
                && !view.shadows().is_empty(),
            detail: texture.and(images.detail.as_deref()).map(|it| (it, material.detail_repeats)),
            shader: material.shader.as_ref(),
        }
    }
}
