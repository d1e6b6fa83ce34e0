//! The filtered, embossed texels of a group of blocks.
//!
//! Fetching in a loop of its own keeps each chain of dependent instructions short, so the processor
//! works on several blocks at once.

use super::sample::{BOTH, Tap, Taps};
use super::spans::Dab;
use crate::simd::{Ints, Lanes, Sixteen, WIDEST, part_bits};
use crate::style::{Merge, Style};
use crate::texels::Texels;

/// One step of a stored channel, in the units of a filtered one.
const STEP: u32 = 64;

#[derive(Default)]
pub struct Swatches {
    /// Blue-red and green-alpha.
    pub blocks: [[Sixteen<u32>; 2]; WIDEST],
    /// A bit for each block that is not wholly transparent.
    pub showing: u32,
}

impl Swatches {
    pub fn fill<L: Lanes>(&mut self, style: &Style, taps: &Taps, dabs: &[Dab]) {
        let least_alpha = match style.merge {
            Merge::Replace => 0,
            Merge::Mask { least_alpha, .. } => least_alpha * (STEP / 8),
            Merge::Alpha | Merge::Add => STEP,
        };
        self.showing = (1 << dabs.len()) - 1;
        L::enter(
            #[inline(always)]
            // Spelling the cases out gives each a loop without the others' branches.
            || match (style.texels, least_alpha, style.embossed) {
                (None, ..) => self.blocks[..dabs.len()].fill([Sixteen([255 * STEP * BOTH; _]); 2]),
                (Some(texels), _, true) => self.filter::<L>(texels, taps, dabs, 0, true),
                (Some(texels), 0, _) => self.filter::<L>(texels, taps, dabs, 0, false),
                (Some(texels), least, _) => self.filter::<L>(texels, taps, dabs, least, false),
            },
        );
    }

    #[inline(always)]
    fn filter<L: Lanes>(
        &mut self,
        texels: &Texels,
        taps: &Taps,
        dabs: &[Dab],
        least_alpha: u32,
        embossed: bool,
    ) {
        match texels.is_paired() {
            true => self.fetch::<L, true>(&texels.words, taps, dabs, least_alpha, embossed),
            false => self.fetch::<L, false>(&texels.words, taps, dabs, least_alpha, embossed),
        }
    }

    #[inline(always)]
    fn fetch<L: Lanes, const PAIRED: bool>(
        &mut self,
        words: &[u32],
        taps: &Taps,
        dabs: &[Dab],
        least_alpha: u32,
        embossed: bool,
    ) {
        let mut transparent = 0;
        for (index, dab) in dabs.iter().take(WIDEST).enumerate() {
            let mut showing = 0;
            for part in 0..L::PARTS {
                let mask = part_bits::<L>(dab.mask(), part);
                if L::PARTS > 1 && mask == 0 {
                    continue;
                }
                let mut texel = read::<L, PAIRED>(&taps.plain[index], words, part);
                if embossed {
                    texel = emboss(texel, read::<L, PAIRED>(&taps.shifted[index], words, part));
                }
                texel[0].store(&mut self.blocks[index][0], part);
                texel[1].store(&mut self.blocks[index][1], part);
                if least_alpha != 0 {
                    showing |= mask & !(texel[1] - (least_alpha << 16)).signs();
                }
            }
            transparent |= u32::from(least_alpha != 0 && showing == 0) << index;
        }
        self.showing &= !transparent;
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
