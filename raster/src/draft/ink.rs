//! A material in the form that brushes take.

use crate::front::Lens;
use crate::simd::{Brush, Float4, ROUNDER, Stroke};
use crate::style::{FULL, Merge, Style};
use crate::texels::{Texels, WHOLE};
use crate::{View, Wrap, color};

/// Light starts this much above what it should be, so that its rounded steps never take it below zero.
pub const HEADROOM: f32 = 16.0;
/// The most alpha that a brush may have, before [`HEADROOM`].
const DENSEST: f32 = color::ONE - 2.0 * HEADROOM;

pub struct Ink<'a> {
    pub view: &'a View,
    pub lens: &'a Lens,
    draw: usize,
    pub style: Style<'a>,
    pub stroke: Stroke,
    /// The least alpha that a masked surface shows at, out of 255.
    pub cutoff: Option<u32>,
    /// In rows.
    pub texels: Option<&'a Texels>,
    pub wrap: [Wrap; 2],
    /// Texels in a unit of texture coordinates.
    pub density: Float4,
    /// Multiplies a colour. An opaque surface's alpha must be zero, as a pixel's top byte is.
    pub gain: Float4,
    /// `at_eye + depth * step` is the share of each channel that shows through fog.
    clearness: [Float4; 2],
    fog: Float4,
    pub brush: Brush<'a>,
    level: usize,
}

impl<'a> Ink<'a> {
    pub fn new(view: &'a View, lens: &'a Lens) -> Self {
        let zero = Float4::from(0.0);
        Self {
            view,
            lens,
            draw: usize::MAX,
            style: Style::PLAIN,
            stroke: Stroke::Replace,
            cutoff: None,
            texels: None,
            wrap: [Wrap::Repeat; 2],
            density: zero,
            gain: zero,
            clearness: [zero; 2],
            fog: zero,
            brush: Brush::new(),
            level: usize::MAX,
        }
    }

    #[inline(always)]
    pub fn switch_to(&mut self, draw: usize) {
        let before = std::mem::replace(&mut self.draw, draw);
        let draws = &self.view.draws;
        if before != draw && draws.get(before).is_none_or(|it| it.material != draws[draw].material)
        {
            self.take_up(Style::new(&draws[draw].material, self.view, self.lens.flat));
        }
    }

    fn take_up(&mut self, style: Style<'a>) {
        (self.style, self.level) = (style, usize::MAX);
        (self.stroke, self.cutoff) = match style.merge {
            Merge::Replace => (Stroke::Replace, None),
            Merge::Mask { least_alpha, .. } => (Stroke::Replace, Some(least_alpha * 254 / FULL)),
            Merge::Alpha => (Stroke::Alpha, None),
            Merge::Add => (Stroke::Add, None),
        };
        let alpha = if style.merge == Merge::Replace { 0.0 } else { DENSEST / color::ONE };
        self.gain = Float4::new([1.0, 1.0, 1.0, alpha]);
        self.texels = style.texels.map(Texels::in_rows);
        match self.texels {
            Some(&Texels { width, height, sampler, .. }) => {
                self.wrap = sampler.wrap;
                self.density =
                    Float4::new([width as i32 as f32, height as i32 as f32, 0.0, 0.0]) / WHOLE;
            }
            None => (self.wrap, self.brush) = ([Wrap::Repeat; 2], Brush::new()),
        }
        let Some(haze) = style.haze else {
            return self.clearness = [1.0.into(), 0.0.into()];
        };
        let (at_eye, step) = (haze.at_eye / 65535.0, haze.step / 65535.0);
        self.clearness =
            [Float4::new([at_eye, at_eye, at_eye, 1.0]), Float4::new([step, step, step, 0.0])];
        self.fog = color::channels(haze.color) * (color::ONE / FULL as f32);
    }

    /// Takes up an entry of the texture's [`Levels`](crate::texels::Levels).
    #[inline(always)]
    pub fn dip(&mut self, level: usize) {
        if let Some(Texels { words, levels, .. }) = self.texels.filter(|_| level != self.level) {
            let entry = level % levels.start.len();
            let image = &words[levels.start[entry] as usize..];
            self.brush.dip(image, levels.size[entry], levels.strides[entry]);
            self.level = level;
        }
    }

    /// Gives the brush the fog at `depth`, and returns what is left of each channel's light.
    #[inline(always)]
    pub fn fog(&mut self, depth: Float4) -> Float4 {
        let clear = (depth * self.clearness[1] + self.clearness[0]).clamp(0.0, 1.0);
        self.brush.haze = self.fog - self.fog * clear + ROUNDER;
        clear
    }
}

/// The entry of a texture's levels for pixels whose length in texels has this square.
#[inline(always)]
pub fn level(squared: f32) -> usize {
    crate::texels::Levels::choose::<crate::simd::Scalar>(squared.into()).value() as usize
}
