//! Bit sets, and pairs of 16-bit numbers packed into a word.

use glam::IVec2;

/// Times a 16-bit number, this makes a [`pair`] of it.
pub const BOTH: u32 = pair(1, 1);

/// The indices of the bits that are set, lowest first.
#[inline(always)]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}

/// The index of a set bit, counting from the lowest. For tables.
pub const fn nth_set_bit(word: usize, nth: usize) -> usize {
    if nth == 0 {
        word.trailing_zeros() as usize
    } else {
        nth_set_bit(word & word.wrapping_sub(1), nth - 1)
    }
}

/// Two signed 16-bit numbers in a word, the first in the low half.
#[inline(always)]
pub const fn pair(x: i32, y: i32) -> u32 {
    x as u32 & 0xffff | (y as u32) << 16
}

#[inline(always)]
pub fn unpair(word: u32) -> IVec2 {
    IVec2::new((word as i16).into(), word as i32 >> 16)
}
