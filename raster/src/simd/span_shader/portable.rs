//! The span shader's state, and the definition of its loops in plain Rust.

use crate::bits::pair;
use crate::simd::four::Float4;
use crate::simd::vector::ROUND_BIAS;

/// A step in texture coordinates has this many more fractional bits than they have.
pub const STEP_BITS: u32 = 6;
/// A texel with less alpha than this is not blended.
pub(super) const MIN_ALPHA: u32 = 4;

/// What the shader does to each pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PixelOp {
    /// Replaces pixels, and leaves alpha in their top byte. It goes two at a time, with one light.
    Replace,
    /// The same, times half of the emboss factor of the first of each two.
    Emboss,
    Alpha,
    Add,
}

/// Every float has [`ROUND_BIAS`] added. Colours are blue, green, red and alpha, out of
/// [`color::ONE`](crate::color::ONE).
#[repr(C)]
pub struct SpanShader<'a> {
    /// The texture coordinates of the first pixel, out of 65536, and the step to the next.
    pub uv: Float4,
    pub step: Float4,
    /// Multiplies the texel. It must not step below zero, nor its alpha above one.
    pub light: Float4,
    pub light_step: Float4,
    /// The fog's colour, which is added last.
    pub fog: Float4,
    /// The emboss shift, as a pair, and padding.
    pub shift: [u32; 2],
    /// These two are pairs, twice over.
    pub(super) size: [u32; 2],
    pub(super) strides: [u32; 2],
    /// From alpha to each channel's blend weight, out of 65536. The top byte of a pixel stays
    /// clear.
    pub(super) alpha_scale: [u16; 4],
    /// Rounds a step to 16 bits.
    pub(super) half: [u32; 2],
    pub(super) ones: [u32; 2],
    /// Holds every texel that `size` and `strides` can name.
    pub(super) texels: &'a [u32],
}

impl<'a> SpanShader<'a> {
    /// With a white texture, and no light.
    pub fn new() -> Self {
        let zero = Float4::from(ROUND_BIAS);
        Self {
            uv: zero,
            step: zero,
            shift: [0; 2],
            light: zero,
            light_step: zero,
            fog: zero,
            size: [pair(1, 1); 2],
            strides: [pair(1, 1); 2],
            alpha_scale: [8, 8, 8, 0],
            half: [0x8000; 2],
            ones: [u32::MAX; 2],
            texels: &[u32::MAX],
        }
    }

    /// Binds an image of `0xAARRGGBB` texels in rows. `size` and `strides` are pairs.
    #[inline(always)]
    pub fn bind(&mut self, texels: &'a [u32], size: u32, strides: u32) {
        let last = size.wrapping_sub(pair(1, 1));
        assert!((last | strides) & 0x8000_8000 == 0 && index(last, strides) < texels.len());
        (self.texels, self.size, self.strides) = (texels, [size; 2], [strides; 2]);
    }

    #[cfg(any(test, not(any(target_arch = "x86", target_arch = "x86_64"))))]
    pub(super) fn draw_portable(&self, op: PixelOp, row: &mut [u32]) {
        use std::array::from_fn;
        let bits = |vector: Float4| vector.lanes().map(f32::to_bits);
        let high = |a: u16, b: u16| ((u32::from(a) * u32::from(b)) >> 16) as u16;
        let [mut light, light_step, fog] = [self.light, self.light_step, self.fog]
            .map(|vector| bits(vector).map(|lane| lane as u16));
        let mut uv = bits(self.uv).map(|lane| lane << 16);
        let step = bits(self.step).map(|lane| lane << (16 - STEP_BITS));
        let fetch = |u: u16, v: u16| {
            let [x, y] = [high(u, self.size[0] as u16), high(v, (self.size[0] >> 16) as u16)];
            let texel = self.texels[index(pair(x.into(), y.into()), self.strides[0])];
            texel.to_le_bytes().map(|channel| u16::from(channel) * 257)
        };
        if matches!(op, PixelOp::Replace | PixelOp::Emboss) {
            let round = |at: u32| (at.wrapping_add(0x8000) >> 16) as u16;
            for (pairs, pixels) in (0u16..).zip(row.chunks_mut(2)) {
                let mut shared = light;
                for (second, pixel) in (0..).zip(pixels) {
                    let [u, v] = [0, 1].map(|axis| {
                        let first = (uv[axis].wrapping_add(second * step[axis]) >> 16) as u16;
                        first.wrapping_add(pairs.wrapping_mul(round(step[axis].wrapping_mul(2))))
                    });
                    let texel = fetch(u, v);
                    if op == PixelOp::Emboss && second == 0 {
                        let [across, down] = [self.shift[0] as u16, (self.shift[0] >> 16) as u16];
                        let toward_light = fetch(u.wrapping_add(across), v.wrapping_add(down));
                        let half_factor =
                            (u32::from(texel[3]) + u32::from(!toward_light[3])).div_ceil(2);
                        shared = light.map(|channel| high(channel, half_factor as u16));
                    }
                    let lit = |at: usize| (high(texel[at], shared[at]) >> 5) + (fog[at] >> 5);
                    *pixel = u32::from_le_bytes(from_fn(|at| lit(at).min(255) as u8));
                }
                light = from_fn(|at| light[at].wrapping_add(light_step[at].wrapping_mul(2)));
            }
            return;
        }
        for pixel in row {
            let [u, v] = [0, 1].map(|axis| (uv[axis] >> 16) as u16);
            let texel = fetch(u, v);
            let source: [u16; 4] = from_fn(|at| high(texel[at], light[at]).wrapping_add(fog[at]));
            let before = pixel.to_le_bytes().map(u16::from);
            let alpha = self.alpha_scale.map(|scale| source[3].wrapping_mul(scale));
            let after = from_fn(|at| match op {
                _ if u32::from(texel[3] >> 8) < MIN_ALPHA => before[at],
                PixelOp::Alpha => {
                    let left = before[at] * 257 - high(before[at] * 257, alpha[at]);
                    high(source[at], alpha[at]).wrapping_add(left >> 3) >> 5
                }
                _ => before[at] + (high(source[at], alpha[at]) >> 5),
            });
            *pixel = u32::from_le_bytes(after.map(|channel| channel.min(255) as u8));
            uv = from_fn(|axis| uv[axis].wrapping_add(step[axis]));
            light = from_fn(|at| light[at].wrapping_add(light_step[at]));
        }
    }
}

#[inline(always)]
fn index(texel: u32, strides: u32) -> usize {
    ((texel & 0xffff) * (strides & 0xffff) + (texel >> 16) * (strides >> 16)) as usize
}
