//! The current material, in the form that the span renderer reads.

use crate::color::{self, MAX_CHANNEL};
use crate::front::{ScreenTransform, ViewRays};
use crate::mip_chain::{MipChain, MipLevel, UV_ONE};
use crate::sampler::Wrap;
use crate::shading_state::{BlendMode, ShadingState};
use crate::simd::{Float4, PixelOp, ROUND_BIAS, Scalar, SpanShader};
use crate::view::View;
use glam::IVec2;

/// Added to light, so that its rounded steps never take it below zero.
pub const LIGHT_BIAS: f32 = 16.0;
/// The most alpha that the shader may have, before [`LIGHT_BIAS`].
const MAX_ALPHA: f32 = color::ONE - 2.0 * LIGHT_BIAS;
/// Goes to a smaller mip level nearly half a step early, which reads a third fewer lines of memory and
/// makes nearest texels glitter less.
const LEVEL_BIAS: f32 = 1.8;

pub struct SpanMaterial<'a> {
    pub view: &'a View,
    /// Pixels are counted from the target's first.
    pub rays: ViewRays,
    draw: usize,
    pub state: ShadingState<'a>,
    pub op: PixelOp,
    /// The alpha test's threshold, out of 255.
    pub cutoff: Option<u32>,
    /// In rows.
    pub texture: Option<&'a MipChain>,
    pub wrap: [Wrap; 2],
    /// Texels in a unit of texture coordinates.
    pub texels_per_uv: Float4,
    /// Multiplies a colour. An opaque surface's alpha must be zero, as a pixel's top byte is.
    pub gain: Float4,
    /// `at_eye + depth * step` is each channel's fog factor: 1 with no fog.
    fog_params: [Float4; 2],
    fog_color: Float4,
    pub shader: SpanShader<'a>,
    level: usize,
}

impl<'a> SpanMaterial<'a> {
    pub fn new(view: &'a View, screen: &ScreenTransform) -> Self {
        let zero = Float4::from(0.0);
        Self {
            view,
            rays: screen.rays(IVec2::ZERO),
            draw: usize::MAX,
            state: ShadingState::PLAIN,
            op: PixelOp::Replace,
            cutoff: None,
            texture: None,
            wrap: [Wrap::Repeat; 2],
            texels_per_uv: zero,
            gain: zero,
            fog_params: [zero; 2],
            fog_color: zero,
            shader: SpanShader::new(),
            level: usize::MAX,
        }
    }

    #[inline(always)]
    pub fn switch_to(&mut self, draw: usize) {
        let before = std::mem::replace(&mut self.draw, draw);
        let draws = &self.view.draws;
        if before != draw && draws.get(before).is_none_or(|it| !it.is_shaded_like(&draws[draw])) {
            self.load(ShadingState::new(&draws[draw], self.view));
        }
    }

    fn load(&mut self, state: ShadingState<'a>) {
        (self.state, self.level) = (state, usize::MAX);
        (self.op, self.cutoff) = match state.blend {
            BlendMode::Replace => (PixelOp::Replace, None),
            BlendMode::Mask { min_alpha } => {
                (PixelOp::Replace, Some(min_alpha * 254 / MAX_CHANNEL))
            }
            BlendMode::Alpha => (PixelOp::Alpha, None),
            BlendMode::Add => (PixelOp::Add, None),
        };
        let alpha = if state.blend == BlendMode::Replace { 0.0 } else { MAX_ALPHA / color::ONE };
        self.gain = Float4::new([1.0, 1.0, 1.0, alpha]);
        self.texture = state.texture.map(MipChain::in_rows);
        match self.texture {
            Some(&MipChain { width, height, sampler, .. }) => {
                self.wrap = sampler.wrap;
                self.texels_per_uv =
                    Float4::new([width as i32 as f32, height as i32 as f32, 0.0, 0.0]) / UV_ONE;
            }
            None => (self.wrap, self.shader) = ([Wrap::Repeat; 2], SpanShader::new()),
        }
        let Some(fog) = state.fog else {
            return self.fog_params = [1.0.into(), 0.0.into()];
        };
        let (at_eye, step) = (fog.at_eye / 65535.0, fog.step / 65535.0);
        self.fog_params =
            [Float4::new([at_eye, at_eye, at_eye, 1.0]), Float4::new([step, step, step, 0.0])];
        self.fog_color = color::channels(fog.color) * (color::ONE / MAX_CHANNEL as f32);
    }

    /// [`MipLevel::select`] for one value. Relief needs the finer level.
    #[inline(always)]
    pub fn select_level(&self, squared: f32) -> usize {
        let bias = if self.state.embossed { 1.0 } else { LEVEL_BIAS };
        MipLevel::select::<Scalar>((squared * bias).into()).value() as usize
    }

    /// Binds a [`MipChain::level`].
    #[inline(always)]
    pub fn bind_level(&mut self, level: usize) {
        if let Some(texture) = self.texture.filter(|_| level != self.level) {
            let MipLevel { start, size, strides, .. } = texture.level(level);
            self.shader.bind(&texture.words[start as usize..], size, strides | 1);
            self.level = level;
        }
    }

    /// Each channel's fog factor.
    #[inline(always)]
    pub fn fog_factor(&self, depth: Float4) -> Float4 {
        (depth * self.fog_params[1] + self.fog_params[0]).clamp(0.0, 1.0)
    }

    /// What the fog adds to a colour.
    #[inline(always)]
    pub fn fog(&self, factor: Float4) -> Float4 {
        self.fog_color - self.fog_color * factor
    }

    /// Sets the shader's fog for `depth`, and returns each channel's fog factor.
    #[inline(always)]
    pub fn set_fog(&mut self, depth: Float4) -> Float4 {
        let factor = self.fog_factor(depth);
        self.shader.fog = self.fog(factor) + ROUND_BIAS;
        factor
    }
}
