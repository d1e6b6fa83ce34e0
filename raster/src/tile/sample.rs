//! From texture coordinates to filtered texels.
//!
//! Channels travel in pairs, blue-red and green-alpha, as 16-bit numbers. A texel has six
//! fractional bits.

use super::fragments::Fragments;
use super::interpolants::{Interpolants, SIGN_BIAS};
use super::light_grid::{LightGrid, SHIFT_BIAS};
use crate::mip_chain::{MipChain, MipLevels, STRIP};
use crate::sampler::Wrap;
use crate::simd::{Group, Ints, Lanes, MAX_LANES, load_scalar, prefetch, vectorize};

pub const BOTH: u32 = 0x0001_0001;

/// A texture with more words than this is not likely to be in a near cache.
const CACHED_WORDS: usize = 1 << 16;
/// In blocks. Intel's processors stall on reading a word from the upper half of a fresh 512-bit store.
const PREFETCH_LAG: usize = 3;
/// Between them, these pixels touch nearly all the cache lines that their block does.
const DIAGONALS: [usize; 8] = [0, 3, 5, 6, 9, 10, 12, 15];

/// Where to sample a texture, for each pixel of a block.
#[derive(Clone, Copy, Default)]
pub struct Tap {
    texel: Group<u32>,
    /// How far toward the next texel across and down, as 16-bit fractions.
    weights: Group<u32>,
}

/// For a group of blocks. Working them all out before any is fetched hides the latency of both.
#[derive(Default)]
pub struct Taps {
    pub plain: [Tap; MAX_LANES],
    /// The emboss samples, shifted toward the light.
    pub shifted: [Tap; MAX_LANES],
}

impl Taps {
    /// With `shifts`, fills in the emboss samples too.
    pub fn set_up<L: Lanes>(
        &mut self,
        interp: &Interpolants,
        texture: &MipChain,
        blocks: &[Fragments],
        shifts: Option<&LightGrid>,
    ) {
        use Wrap::{Clamp, Repeat};
        // Spelling the common cases out gives each a loop without the others' branches.
        vectorize!(L, || match (texture.sampler.wrap, shifts) {
            ([Repeat, Repeat], None) => self.fill::<L>(interp, texture, [Repeat; 2], blocks, None),
            ([Repeat, Repeat], Some(grid)) => {
                self.fill::<L>(interp, texture, [Repeat; 2], blocks, Some(grid))
            }
            ([Clamp, Clamp], None) => self.fill::<L>(interp, texture, [Clamp; 2], blocks, None),
            (wrap, shifts) => self.fill::<L>(interp, texture, wrap, blocks, shifts),
        });
    }

    #[inline(always)]
    fn fill<L: Lanes>(
        &mut self,
        interp: &Interpolants,
        texture: &MipChain,
        wrap: [Wrap; 2],
        blocks: &[Fragments],
        shifts: Option<&LightGrid>,
    ) {
        let is_large = texture.words.len() > CACHED_WORDS;
        for (index, fragments) in blocks.iter().take(MAX_LANES).enumerate() {
            let mut shift = Group::default();
            if let Some(grid) = shifts {
                shift = grid.sample::<L>(2, fragments.block());
            }
            let (mut plain, mut shifted) = (Tap::default(), Tap::default());
            for part in 0..L::PARTS {
                let [u, v] = [interp.uv[0].at::<L>(index, part), interp.uv[1].at(index, part)];
                let half_texel = interp.levels.half_texel[index];
                let fractions = wrapped([u, v], wrap, half_texel);
                plain.locate(fractions, &interp.levels, index, part);
                let shift = Ints::load(&shift, part);
                let fractions = match wrap {
                    [Wrap::Repeat, Wrap::Repeat] => fractions.add16(shift) ^ SHIFT_BIAS,
                    _ => wrapped(
                        [u + (shift & 0xffff) - SIGN_BIAS, v + (shift >> 16) - SIGN_BIAS],
                        wrap,
                        half_texel,
                    ),
                };
                shifted.locate(fractions, &interp.levels, index, part);
            }
            self.plain[index].copy::<L>(&plain);
            if shifts.is_some() {
                self.shifted[index].copy::<L>(&shifted);
            }
            if is_large && index >= PREFETCH_LAG {
                self.plain[index - PREFETCH_LAG].prefetch(texture);
            }
        }
        if is_large {
            let last = &self.plain[blocks.len().saturating_sub(PREFETCH_LAG)..blocks.len()];
            last.iter().for_each(|tap| tap.prefetch(texture));
        }
    }
}

/// Wraps both coordinates to 16-bit fractions. Half a texel is subtracted here from a mirrored one;
/// the others have had that done.
#[inline(always)]
fn wrapped<L: Lanes>([u, v]: [Ints<L>; 2], wrap: [Wrap; 2], half_texel: u32) -> Ints<L> {
    match wrap {
        [Wrap::Clamp, Wrap::Clamp] => u.saturating_join16(v) ^ (SIGN_BIAS * BOTH),
        _ => wrapped_one(u, wrap[0], half_texel).join16(wrapped_one(v, wrap[1], half_texel >> 16)),
    }
}

#[inline(always)]
fn wrapped_one<L: Lanes>(coordinate: Ints<L>, wrap: Wrap, half_texel: u32) -> Ints<L> {
    match wrap {
        Wrap::Repeat => coordinate,
        Wrap::Clamp => coordinate.saturating_join16(coordinate) ^ SIGN_BIAS,
        Wrap::Mirror => {
            (coordinate ^ (Ints::from(0) - (coordinate >> 16 & 1))).saturating_sub16(half_texel)
        }
    }
}

impl Tap {
    #[inline(always)]
    fn locate<L: Lanes>(
        &mut self,
        fractions: Ints<L>,
        levels: &MipLevels,
        index: usize,
        part: usize,
    ) {
        let texel = Ints::from(levels.size[index]).mul_high16(fractions);
        let strip = (texel & !(STRIP - 1)).dot16(levels.strip_stride[index]) + levels.start[index];
        (strip + texel.dot16(levels.strides[index])).store(&mut self.texel, part);
        fractions.mul_low16(levels.filtered_size[index]).store(&mut self.weights, part);
    }

    #[inline(always)]
    fn copy<L: Lanes>(&mut self, from: &Self) {
        for part in 0..L::PARTS {
            Ints::<L>::load(&from.texel, part).store(&mut self.texel, part);
            Ints::<L>::load(&from.weights, part).store(&mut self.weights, part);
        }
    }

    #[inline(always)]
    fn prefetch(&self, texture: &MipChain) {
        for lane in DIAGONALS {
            let texel = load_scalar(&self.texel[lane]);
            prefetch(
                texture.words.as_ptr().wrapping_add(texel << usize::from(texture.is_paired())),
            );
        }
    }

    /// For a texture of plain words.
    #[inline(always)]
    pub fn nearest<L: Lanes>(&self, words: &[u32], part: usize) -> [Ints<L>; 2] {
        channels(Ints::fetch_words(words, &self.texel, part), 6)
    }

    /// For a paired texture.
    #[inline(always)]
    pub fn bilinear<L: Lanes>(&self, words: &[u32], part: usize) -> [Ints<L>; 2] {
        let [left_blue_red, left_green_alpha, right_blue_red, right_green_alpha] =
            Ints::<L>::fetch_two_pairs(words, &self.texel, part);
        let weights = Ints::load(&self.weights, part);
        let (right, down) = (weights.spread_low16(), weights.spread_high16().shr16(10));
        [
            left_blue_red.mix_bytes16(down).mul_high16(!right)
                + right_blue_red.mix_bytes16(down).mul_high16(right),
            left_green_alpha.mix_bytes16(down).mul_high16(!right)
                + right_green_alpha.mix_bytes16(down).mul_high16(right),
        ]
    }
}

/// The channels of `0xAARRGGBB` words, with `bits` fractional bits.
#[inline(always)]
pub fn channels<L: Lanes>(words: Ints<L>, bits: i32) -> [Ints<L>; 2] {
    [(words & (0xff * BOTH)).shl16(bits), words.shr16(8).shl16(bits)]
}
