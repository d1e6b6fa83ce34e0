//! Blocks of pixels of one material that wait for their texels.
//!
//! Working out addresses well ahead of fetching them hides the latency of both. It also lets small
//! triangles that meet in a block share one slot, so that the costly half runs on full vectors.

use super::layout::BLOCKS;
use crate::simd::Sixteen;

pub const SLOTS: usize = 32;

/// Where to sample a texture.
#[derive(Clone, Copy, Default)]
pub struct Tap {
    pub texel: Sixteen<u32>,
    /// How far toward the next texel across and down, as 16-bit fractions.
    pub between: Sixteen<u32>,
}

/// Only what the material needs is filled in.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    pub tap: Tap,
    /// In the form of [`color::pack`](crate::color::pack), lit and dimmed by fog.
    pub color: [Sixteen<u32>; 2],
    /// The share of fog, in both halves.
    pub fog: Sixteen<u32>,
    /// The emboss sample, shifted toward the light.
    pub shifted: Tap,
    /// The bits of `q`, for a masked surface.
    pub q: Sixteen<u32>,
    /// An odd number of cache lines spreads the slots over all of the cache's sets.
    _padding: Sixteen<u32>,
}

pub struct Fragments {
    slots: [Slot; SLOTS],
    /// Each slot's block in the high half, and its mask in the low.
    pixels: [u32; SLOTS],
    len: usize,
    /// Each block's newest slot, if it has one.
    newest: [u8; BLOCKS],
}

impl Fragments {
    pub fn new() -> Self {
        Self { slots: [Slot::default(); SLOTS], pixels: [0; SLOTS], len: 0, newest: [0; BLOCKS] }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The slot for these pixels, and the mask of those that others have in it. One must be free.
    #[inline(always)]
    pub fn claim(&mut self, block: usize, mask: u32) -> (&mut Slot, u32) {
        let (newest, tag) = (usize::from(self.newest[block]) % SLOTS, (block as u32) << 16);
        let others = self.pixels[newest] ^ tag;
        let shares = (newest < self.len) & (others & (0xffff_0000 | mask) == 0);
        let index = std::hint::select_unpredictable(shares, newest, self.len) % SLOTS;
        let others = std::hint::select_unpredictable(shares, others, 0);
        self.len += usize::from(!shares);
        self.newest[block] = index as u8;
        self.pixels[index] = tag | others | mask;
        (&mut self.slots[index], others)
    }

    /// Takes every slot out, oldest first, with its block and mask.
    #[inline(always)]
    pub fn drain(&mut self) -> impl Iterator<Item = (&Slot, usize, u32)> {
        let slots = self.slots.iter().zip(&self.pixels).take(std::mem::take(&mut self.len));
        slots.map(|(slot, pixels)| (slot, (pixels >> 16) as usize % BLOCKS, pixels & 0xffff))
    }
}
