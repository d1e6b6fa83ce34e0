//! The filtered, embossed texels of a group of blocks.
//!
//! Fetching in a loop of its own keeps each chain of dependent instructions short, so the processor
//! works on several blocks at once.

use super::fragments::Fragments;
use super::sample::{BOTH, Tap, Taps};
use crate::mip_chain::MipChain;
use crate::shading_state::{BlendMode, ShadingState};
use crate::simd::{Group, Ints, Lanes, MAX_LANES, part_bits, vectorize};

/// One step of a stored channel, in the units of a filtered one.
const STEP: u32 = 64;

#[derive(Default)]
pub struct TexelBatch {
    /// Blue-red and green-alpha.
    pub blocks: [[Group<u32>; 2]; MAX_LANES],
    /// A bit for each block that is not wholly transparent.
    pub visible: u32,
}

impl TexelBatch {
    pub fn fill<L: Lanes>(&mut self, state: &ShadingState, taps: &Taps, blocks: &[Fragments]) {
        let min_alpha = match state.blend {
            BlendMode::Replace => 0,
            BlendMode::Mask { min_alpha, .. } => min_alpha * (STEP / 8),
            BlendMode::Alpha | BlendMode::Add => STEP,
        };
        self.visible = (1 << blocks.len()) - 1;
        // Spelling the cases out gives each a loop without the others' branches.
        vectorize!(L, || match (state.texture, min_alpha, state.embossed) {
            (None, ..) => self.blocks[..blocks.len()].fill([Group([255 * STEP * BOTH; _]); 2]),
            (Some(texture), _, true) => self.filter::<L>(texture, taps, blocks, 0, true),
            (Some(texture), 0, _) => self.filter::<L>(texture, taps, blocks, 0, false),
            (Some(texture), min, _) => self.filter::<L>(texture, taps, blocks, min, false),
        });
    }

    #[inline(always)]
    fn filter<L: Lanes>(
        &mut self,
        texture: &MipChain,
        taps: &Taps,
        blocks: &[Fragments],
        min_alpha: u32,
        embossed: bool,
    ) {
        match texture.is_paired() {
            true => self.fetch::<L, true>(&texture.words, taps, blocks, min_alpha, embossed),
            false => self.fetch::<L, false>(&texture.words, taps, blocks, min_alpha, embossed),
        }
    }

    #[inline(always)]
    fn fetch<L: Lanes, const PAIRED: bool>(
        &mut self,
        words: &[u32],
        taps: &Taps,
        blocks: &[Fragments],
        min_alpha: u32,
        embossed: bool,
    ) {
        let mut transparent = 0;
        for (index, fragments) in blocks.iter().take(MAX_LANES).enumerate() {
            let mut visible = 0;
            for part in 0..L::PARTS {
                let mask = part_bits::<L>(fragments.mask(), part);
                if L::PARTS > 1 && mask == 0 {
                    continue;
                }
                let mut texel = read::<L, PAIRED>(&taps.plain[index], words, part);
                if embossed {
                    texel = emboss(texel, read::<L, PAIRED>(&taps.shifted[index], words, part));
                }
                texel[0].store(&mut self.blocks[index][0], part);
                texel[1].store(&mut self.blocks[index][1], part);
                if min_alpha != 0 {
                    visible |= mask & !(texel[1] - (min_alpha << 16)).sign_mask();
                }
            }
            transparent |= u32::from(min_alpha != 0 && visible == 0) << index;
        }
        self.visible &= !transparent;
    }
}

#[inline(always)]
fn read<L: Lanes, const PAIRED: bool>(tap: &Tap, words: &[u32], part: usize) -> [Ints<L>; 2] {
    if PAIRED { tap.bilinear(words, part) } else { tap.nearest(words, part) }
}

/// Multiplies a texel by one plus its height, less the height toward the light.
#[inline(always)]
fn emboss<L: Lanes>(
    [blue_red, green_height]: [Ints<L>; 2],
    [_, toward_light]: [Ints<L>; 2],
) -> [Ints<L>; 2] {
    let half_factor = green_height.sub16(toward_light).spread_high16().shl16(1) ^ (0x8000 * BOTH);
    [blue_red.shl16(1).mul_high16(half_factor), green_height.shl16(1).mul_high16(half_factor)]
}
