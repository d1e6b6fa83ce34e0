//! The pixel loops of a draft frame: nearest texels, with everything else linear along a row.
//!
//! They are defined here in plain Rust. On x86, [`mmx`](super::mmx) does the same in half as many
//! instructions or fewer.

use super::Float4;
use crate::triangle::pair;

/// Adding this to a float leaves it, rounded, in the low 22 bits. A [`Brush`]'s floats all have it
/// added, since the first SSE cannot convert four at once.
pub const ROUNDER: f32 = (3 << 22) as f32;
/// A brush's step across its texture has this many more bits than its place.
pub const STEP_BITS: u32 = 6;
/// A texel with less alpha than this is not blended.
pub(super) const FAINTEST: u32 = 4;

/// What a brush does to a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// Replaces pixels, and leaves alpha in their top byte. It goes two at a time, with one light.
    Replace,
    /// Replaces them singly, times half of the emboss factor.
    Emboss,
    Alpha,
    Add,
}

/// Colours are blue, green, red and alpha, out of [`color::ONE`](crate::color::ONE).
#[repr(C)]
pub struct Brush<'a> {
    /// Across and down the texture at the first pixel, out of 65536, and the step to the next.
    pub place: Float4,
    pub step: Float4,
    /// From a texel to the one whose height it is compared with.
    pub shift: Float4,
    /// Multiplies the texel. It must not step below zero, nor its alpha above one.
    pub light: Float4,
    pub light_step: Float4,
    /// Added afterward.
    pub haze: Float4,
    /// These two are pairs, twice over.
    pub(super) size: [u32; 2],
    pub(super) strides: [u32; 2],
    /// From alpha to each channel's share, out of 65536. The top byte of a pixel stays clear.
    pub(super) alpha_scale: [u16; 4],
    /// Rounds a step to 16 bits.
    pub(super) half: [u32; 2],
    /// Holds every texel that `size` and `strides` can name.
    pub(super) texels: &'a [u32],
}

impl<'a> Brush<'a> {
    /// It is white, and gives no light.
    pub fn new() -> Self {
        let zero = Float4::from(ROUNDER);
        Self {
            place: zero,
            step: zero,
            shift: zero,
            light: zero,
            light_step: zero,
            haze: zero,
            size: [pair(1, 1); 2],
            strides: [pair(1, 1); 2],
            alpha_scale: [8, 8, 8, 0],
            half: [0x8000; 2],
            texels: &[u32::MAX],
        }
    }

    /// Takes up an image of `0xAARRGGBB` texels in rows. `size` and `strides` are pairs.
    #[inline(always)]
    pub fn dip(&mut self, texels: &'a [u32], size: u32, strides: u32) {
        let last = size.wrapping_sub(pair(1, 1));
        assert!((last | strides) & 0x8000_8000 == 0 && index(last, strides) < texels.len());
        (self.texels, self.size, self.strides) = (texels, [size; 2], [strides; 2]);
    }

    #[inline(always)]
    pub fn paint(&self, stroke: Stroke, row: &mut [u32]) {
        cfg_select! {
            any(target_arch = "x86", target_arch = "x86_64") => super::mmx::paint(self, stroke, row),
            _ => self.paint_plainly(stroke, row),
        }
    }

    #[cfg(any(test, not(any(target_arch = "x86", target_arch = "x86_64"))))]
    pub(super) fn paint_plainly(&self, stroke: Stroke, row: &mut [u32]) {
        use std::array::from_fn;
        let bits = |vector: Float4| vector.lanes().map(f32::to_bits);
        let high = |a: u16, b: u16| ((u32::from(a) * u32::from(b)) >> 16) as u16;
        let [shift, mut light, light_step, haze] =
            [self.shift, self.light, self.light_step, self.haze]
                .map(|vector| bits(vector).map(|lane| lane as u16));
        let mut place = bits(self.place).map(|lane| lane << 16);
        let step = bits(self.step).map(|lane| lane << (16 - STEP_BITS));
        let fetch = |u: u16, v: u16| {
            let [x, y] = [high(u, self.size[0] as u16), high(v, (self.size[0] >> 16) as u16)];
            let texel = self.texels[index(pair(x.into(), y.into()), self.strides[0])];
            texel.to_le_bytes().map(|channel| u16::from(channel) * 257)
        };
        if stroke == Stroke::Replace {
            let round = |at: u32| (at.wrapping_add(0x8000) >> 16) as u16;
            for (pairs, pixels) in (0u16..).zip(row.chunks_mut(2)) {
                for (second, pixel) in (0..).zip(pixels) {
                    let [u, v] = [0, 1].map(|axis| {
                        let first = (place[axis].wrapping_add(second * step[axis]) >> 16) as u16;
                        first.wrapping_add(pairs.wrapping_mul(round(step[axis].wrapping_mul(2))))
                    });
                    let texel = fetch(u, v);
                    let lit = |at: usize| (high(texel[at], light[at]) >> 5) + (haze[at] >> 5);
                    *pixel = u32::from_le_bytes(from_fn(|at| lit(at).min(255) as u8));
                }
                light = from_fn(|at| light[at].wrapping_add(light_step[at].wrapping_mul(2)));
            }
            return;
        }
        for pixel in row {
            let [u, v] = [0, 1].map(|axis| (place[axis] >> 16) as u16);
            let mut texel = fetch(u, v);
            if stroke == Stroke::Emboss {
                let toward_light = fetch(u.wrapping_add(shift[0]), v.wrapping_add(shift[1]));
                let half_factor = (u32::from(texel[3]) + u32::from(!toward_light[3])).div_ceil(2);
                texel = texel.map(|channel| high(channel, half_factor as u16));
            }
            let source: [u16; 4] = from_fn(|at| high(texel[at], light[at]).wrapping_add(haze[at]));
            let before = pixel.to_le_bytes().map(u16::from);
            let alpha = self.alpha_scale.map(|scale| source[3].wrapping_mul(scale));
            let after = from_fn(|at| match stroke {
                Stroke::Replace | Stroke::Emboss => source[at] >> 5,
                _ if u32::from(texel[3] >> 8) < FAINTEST => before[at],
                Stroke::Alpha => {
                    let left = before[at] * 257 - high(before[at] * 257, alpha[at]);
                    high(source[at], alpha[at]).wrapping_add(left >> 3) >> 5
                }
                Stroke::Add => before[at] + (high(source[at], alpha[at]) >> 5),
            });
            *pixel = u32::from_le_bytes(after.map(|channel| channel.min(255) as u8));
            place = from_fn(|axis| place[axis].wrapping_add(step[axis]));
            light = from_fn(|at| light[at].wrapping_add(light_step[at]));
        }
    }
}

#[inline(always)]
fn index(texel: u32, strides: u32) -> usize {
    ((texel & 0xffff) * (strides & 0xffff) + (texel >> 16) * (strides >> 16)) as usize
}
