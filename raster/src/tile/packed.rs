//! Shades the pixels of sparse blocks side by side, whatever their triangles.
//!
//! A block costs the same however few of its pixels show, and small triangles leave most of them
//! empty. Packing changes no pixel, so what counts as sparse may follow the width of a vector.

use super::fragments::{Fragment, Fragments, count_ones};
use super::interpolants::Interpolants;
use super::layout::InBlock;
use super::sample::{Addressing, Taps};
use super::words::ROUND_BLOCKS;
use crate::bits::{nth_set_bit, set_bits};
use crate::simd::{Ints, Lanes, MAX_LANES, vectorize};
use crate::tiling::BLOCKS;

/// As many indices of pixels as a `u64` holds.
const MAX_PIXELS: usize = 8;
const CAPACITY: usize = ROUND_BLOCKS * MAX_PIXELS;

/// For each value of the low byte of a mask, and of its high byte, the index of each set bit.
static BIT_INDICES: [[u64; 256]; 2] = table!(2, |high| table!(256, |byte| {
    u64::from_le_bytes(table!(MAX_PIXELS, |nth| match nth < byte.count_ones() as usize {
        true => (nth_set_bit(byte, nth) + 8 * high) as u8,
        false => 0,
    }))
}));

/// A word for each pixel. A whole vector may be stored at any of them.
type PackedWords = [u32; CAPACITY + 2 * MAX_LANES];

/// Which pixel of the tile, and of which block of the round.
#[derive(Clone, Copy)]
pub struct Place(pub u32);

impl Place {
    #[inline(always)]
    pub fn in_tile(self) -> usize {
        self.0 as usize % (BLOCKS * MAX_LANES)
    }

    #[inline(always)]
    pub fn index_in_round(self) -> usize {
        (self.0 >> 16) as usize
    }
}

#[repr(align(64))]
pub struct PackedPixels {
    pub places: PackedWords,
    pub color: [PackedWords; 2],
    pub fog: PackedWords,
    pub taps: Taps,
    pub len: usize,
}

/// A mask of the blocks of a round that are quicker to shade packed.
pub fn sparse_blocks<L: Lanes>(fragments: Fragments) -> u64 {
    vectorize!(L, || {
        let mut sparse = 0;
        for (index, group) in fragments.groups().iter().enumerate() {
            for part in 0..L::PARTS {
                let [_, masks] = Fragment::lanes::<L>(group, part);
                let excess = count_ones(masks) - (L::COUNT.min(MAX_PIXELS) as u32 + 1);
                sparse |= u64::from(excess.sign_mask()) << (index * MAX_LANES + part * L::COUNT);
            }
        }
        sparse & fragments.all()
    })
}

impl PackedPixels {
    pub fn new() -> Self {
        Self { places: [0; _], color: [[0; _]; _], fog: [0; _], taps: Taps::new(), len: 0 }
    }

    /// A bit for each sixteen pixels.
    pub fn groups(&self) -> u64 {
        (1 << self.len.div_ceil(MAX_LANES)) - 1
    }

    /// Packs the `sparse` blocks of a round.
    #[inline(always)]
    pub fn fill<L: Lanes>(
        &mut self,
        (fragments, sparse): (Fragments, u64),
        interp: &Interpolants,
        addressing: Addressing,
    ) {
        let (fragments, shaded, is_foggy, mut len) =
            (fragments.as_slice(), interp.is_shaded, interp.is_foggy, 0);
        for block in set_bits(sparse).map(|block| block % ROUND_BLOCKS) {
            let (fragment, at) = (fragments[block], len % CAPACITY);
            let [low, high] = (fragment.mask() as u16).to_le_bytes();
            let later =
                BIT_INDICES[1][usize::from(high)].wrapping_shl(8 * L::count_bits(low) as u32);
            let lanes = Ints::<L>::from_bytes(BIT_INDICES[0][usize::from(low)] | later);
            let pixels = InBlock::of_lanes(lanes);
            len += L::count_bits(low) + L::count_bits(high);

            (lanes + ((block << 16) + fragment.block() * MAX_LANES) as u32)
                .store_at(&mut self.places, at);
            let [blue_red, green_alpha] = interp.color_at(block, pixels, shaded);
            blue_red.store_at(&mut self.color[0], at);
            green_alpha.store_at(&mut self.color[1], at);
            if is_foggy {
                interp.fog.at(block, pixels).store_at(&mut self.fog, at);
            }
            self.taps.store(
                at,
                addressing.taps(&interp.texture, block, pixels),
                addressing.embossed,
            );
        }
        self.len = len;
        // What is left of the last group must not be left over from another texture.
        for part in 0..L::PARTS {
            self.taps.store::<L>(len + part * L::COUNT, [[0.into(); 2]; 2], true);
        }
    }
}
