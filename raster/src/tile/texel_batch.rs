//! The filtered, embossed texels of a round.
//!
//! Fetching in a loop of its own keeps each chain of dependent instructions short, so the processor
//! works on several blocks at once.
//!
//! Channels travel in pairs, blue-red and green-alpha, as 16-bit numbers. A texel has six
//! fractional bits.

use super::fragments::Fragment;
use super::sample::{Addressing, TapList, Taps};
use super::words::ROUND_BLOCKS;
use crate::bits::{BOTH, set_bits};
use crate::simd::{Fetcher, Group, Ints, Lanes, MAX_LANES, each_part, part_bits, vectorize};

/// One step of a stored channel, in the units of a filtered one.
pub const STEP: u32 = 64;

pub struct TexelBatch {
    /// Blue-red and green-alpha.
    blocks: [[Group<u32>; 2]; ROUND_BLOCKS],
    /// Whether they all stand for no texture.
    is_white: bool,
}

/// How a material's texels are read.
#[derive(Clone, Copy)]
struct Reader<'a> {
    words: &'a [u32],
    taps: &'a Taps,
    is_paired: bool,
    embossed: bool,
}

impl TexelBatch {
    pub fn new() -> Self {
        Self { blocks: [[Group::default(); 2]; _], is_white: false }
    }

    #[inline(always)]
    pub fn of(&self, block: usize) -> &[Group<u32>; 2] {
        &self.blocks[block]
    }

    #[inline(always)]
    pub fn of_mut(&mut self, block: usize) -> &mut [Group<u32>; 2] {
        self.is_white = false;
        &mut self.blocks[block]
    }

    /// Fetches some `blocks` of a round's `fragments`, and returns those that have a pixel with
    /// `min_alpha`.
    pub fn fill_blocks<L: Lanes>(
        &mut self,
        (addressing, taps): (Addressing, &Taps),
        fragments: &[Fragment],
        blocks: u64,
        min_alpha: u32,
    ) -> u64 {
        let reader = Reader::new(addressing, taps);
        self.is_white = false;
        vectorize!(L, || reader.specialize(
            #[inline(always)]
            |reader| match min_alpha {
                0 => self.fetch_blocks::<L>(reader, fragments, blocks, 0),
                _ => self.fetch_blocks::<L>(
                    Reader { embossed: false, ..reader },
                    fragments,
                    blocks,
                    min_alpha
                ),
            }
        ))
    }

    /// Fetches the first `count` blocks whole.
    pub fn fill_first<L: Lanes>(&mut self, (addressing, taps): (Addressing, &Taps), count: usize) {
        let reader = Reader::new(addressing, taps);
        self.is_white = false;
        vectorize!(L, || reader.specialize(
            #[inline(always)]
            |reader| {
                for group in 0..count.min(ROUND_BLOCKS) {
                    self.fetch::<L>(reader, group, 0xffff, 0);
                }
            }
        ));
    }

    pub fn fill_white(&mut self) {
        if !std::mem::replace(&mut self.is_white, true) {
            self.blocks.fill([Group([255 * STEP * BOTH; _]); 2]);
        }
    }

    #[inline(always)]
    fn fetch_blocks<L: Lanes>(
        &mut self,
        reader: Reader,
        fragments: &[Fragment],
        blocks: u64,
        min_alpha: u32,
    ) -> u64 {
        let mut transparent = 0;
        for block in set_bits(blocks).map(|block| block % ROUND_BLOCKS) {
            let mask = fragments.get(block).map_or(0, |fragment| fragment.mask());
            transparent |= u64::from(!self.fetch::<L>(reader, block, mask, min_alpha)) << block;
        }
        blocks & !transparent
    }

    /// Returns whether any pixel of `mask` has `min_alpha`.
    #[inline(always)]
    fn fetch<L: Lanes>(&mut self, reader: Reader, block: usize, mask: u32, min_alpha: u32) -> bool {
        let plain = reader.block::<L>(&reader.taps.plain, block);
        let shifted = if reader.embossed {
            Some(reader.block::<L>(&reader.taps.shifted, block))
        } else {
            None
        };
        let mut shortfalls = [Ints::<L>::from(0); _];
        each_part::<L>(
            #[inline(always)]
            |part| {
                // With wider vectors the branch is mispredicted for more than it saves.
                if L::PARTS > 2 && part_bits::<L>(mask, part) == 0 {
                    return;
                }
                let mut texel = plain.read(part);
                if let Some(shifted) = shifted {
                    texel = emboss(texel, shifted.read(part));
                }
                texel[0].store(&mut self.blocks[block][0], part);
                texel[1].store(&mut self.blocks[block][1], part);
                shortfalls[part] = texel[1] - (min_alpha << 16);
            },
        );
        min_alpha == 0 || mask & !Ints::group_sign_mask(&shortfalls) != 0
    }
}

/// The taps of one block.
#[derive(Clone, Copy)]
enum BlockTaps<'a, L: Lanes> {
    Nearest(Fetcher<'a, L, false>),
    Bilinear(Fetcher<'a, L, true>, &'a [u32; MAX_LANES]),
}

impl<'a> Reader<'a> {
    fn new(Addressing { texture, embossed, .. }: Addressing<'a>, taps: &'a Taps) -> Self {
        Self { words: &texture.words, taps, is_paired: texture.is_paired(), embossed }
    }

    /// Spelling the cases out gives each a loop without the others' branches.
    #[inline(always)]
    fn specialize<R>(self, mut work: impl FnMut(Self) -> R) -> R {
        match (self.is_paired, self.embossed) {
            (true, true) => work(Self { is_paired: true, embossed: true, ..self }),
            (true, false) => work(Self { is_paired: true, embossed: false, ..self }),
            (false, true) => work(Self { is_paired: false, embossed: true, ..self }),
            (false, false) => work(Self { is_paired: false, embossed: false, ..self }),
        }
    }

    #[inline(always)]
    fn block<L: Lanes>(self, taps: &'a TapList, block: usize) -> BlockTaps<'a, L> {
        let (texels, weights) =
            (&taps.texels.as_chunks().0[block], &taps.weights.as_chunks().0[block]);
        match self.is_paired {
            true => BlockTaps::Bilinear(Fetcher::new(self.words, texels), weights),
            false => BlockTaps::Nearest(Fetcher::new(self.words, texels)),
        }
    }
}

impl<L: Lanes> BlockTaps<'_, L> {
    #[inline(always)]
    fn read(self, part: usize) -> [Ints<L>; 2] {
        let (fetcher, weights) = match self {
            Self::Nearest(fetcher) => return channels(fetcher.words(part), 6),
            Self::Bilinear(fetcher, weights) => (fetcher, Ints::load(weights, part)),
        };
        let [left_blue_red, left_green_alpha, right_blue_red, right_green_alpha] =
            fetcher.two_pairs(part);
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

/// Multiplies a texel by one plus its height, less the height toward the light.
#[inline(always)]
fn emboss<L: Lanes>(
    [blue_red, green_height]: [Ints<L>; 2],
    [_, toward_light]: [Ints<L>; 2],
) -> [Ints<L>; 2] {
    let half_factor = green_height.sub16(toward_light).spread_high16().shl16(1) ^ (0x8000 * BOTH);
    [blue_red.shl16(1).mul_high16(half_factor), green_height.shl16(1).mul_high16(half_factor)]
}
