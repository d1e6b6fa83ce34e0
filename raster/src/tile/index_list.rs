//! Turns a mask of sixteen bits into list entries without a branch.
//!
//! A loop over the set bits would be mispredicted about once for each mask, which costs as much as
//! the work on a small triangle.

use crate::bits::nth_set_bit;
use crate::simd::{Lanes, MAX_LANES};

const BYTE: usize = 8;

/// For each byte, an offset for each of its set bits, lowest first.
pub struct BitOffsets {
    offsets: [[u32; BYTE]; 256],
    /// What the offsets of the second byte add to those of the first.
    second_byte: u32,
}

impl BitOffsets {
    /// A bit's offset is `per_column` and `per_row` times its place in a square of 4x4.
    pub const fn new(per_column: u32, per_row: u32) -> Self {
        let offsets = table!(256, |byte| table!(BYTE, |nth| {
            let bit = (nth_set_bit(byte, nth) % BYTE) as u32;
            bit % 4 * per_column + bit / 4 * per_row
        }));
        Self { offsets, second_byte: 2 * per_row }
    }

    /// Writes `base` plus the offset of each set bit of `mask` to the start of `list`, and returns
    /// how many. The rest of `list` is overwritten too.
    #[inline(always)]
    pub fn expand<L: Lanes>(&self, mask: u32, base: u32, list: &mut [u32; MAX_LANES]) -> usize {
        let [low, high] = (mask as u16).to_le_bytes();
        let (mut first, mut second) =
            (self.offsets[usize::from(low)], self.offsets[usize::from(high)]);
        for (first, second) in first.iter_mut().zip(&mut second) {
            *first = first.wrapping_add(base);
            *second = second.wrapping_add(base).wrapping_add(self.second_byte);
        }
        let count = L::count_bits(low).min(BYTE);
        list[..BYTE].copy_from_slice(&first);
        list[count..][..BYTE].copy_from_slice(&second);
        count + L::count_bits(high)
    }
}
