//! How likely each index is in one context, and the coder (rANS) that spends bits to match.

use crate::take;
use bytemuck::Zeroable;

/// All the shares of one context add up to two to this power.
const SHARE_BITS: u32 = 12;
/// The coder's state stays at or over this, by taking in 16 bits at a time.
const LEAST_STATE: u32 = 1 << 16;

/// An index, and the stretch of its context's whole that it owns.
#[derive(Clone, Copy, Zeroable)]
pub struct Share {
    start: u16,
    end: u16,
    size: u16,
    /// In the high byte, where the next context wants it.
    pub raised_index: u16,
}

/// Writes the indices that occur, likeliest first, and roughly how often each does.
pub fn write(counts: &[u32], indices: &mut Vec<u8>, grades: &mut Vec<u8>) {
    let mut seen: Vec<(u8, u8)> = (0..=u8::MAX)
        .zip(counts)
        .filter(|(_, count)| **count > 0)
        .map(|(index, count)| (u64::from(*count).pow(2).ilog2() as u8, index))
        .collect();
    seen.sort_by_key(|&(grade, index)| (!grade, index));
    grades.push(seen.len() as u8);
    grades.extend(seen.iter().map(|(grade, _)| grade));
    indices.extend(seen.iter().map(|(_, index)| index));
}

/// Appends the shares of what [`write`] wrote.
pub fn read<'a>(indices: &mut &'a [u8], grades: &mut &'a [u8], shares: &mut Vec<Share>) {
    let [count] = take(grades).map(usize::from);
    let [indices, grades] = [indices, grades].map(|list| list.split_off(..count).unwrap_or(&[]));
    // A grade is half an octave.
    let weight = |grade: &u8| [5, 7][usize::from(grade % 2)] << (grade / 2);
    let whole: u64 = grades.iter().map(weight).sum();
    // Each gets one part, however rare, and the likeliest gets what rounding leaves.
    let spare = (1 << SHARE_BITS) - count as u64;
    let size = |grade| 1 + (weight(grade) * spare / whole) as u16;
    let first = shares.len();
    let mut start = 1 << SHARE_BITS;
    for (place, (&index, grade)) in indices.iter().zip(grades).enumerate().rev() {
        let size = if place == 0 { start } else { size(grade) };
        start -= size;
        shares.push(Share { start, end: start + size, size, raised_index: u16::from(index) << 8 });
    }
    shares[first..].reverse();
}

pub fn encode(shares: impl DoubleEndedIterator<Item = Share>) -> Vec<u8> {
    let (mut state, mut words) = (LEAST_STATE, Vec::new());
    for share in shares.rev() {
        let size = u32::from(share.size);
        if state >> (32 - SHARE_BITS) >= size {
            words.push(state as u16);
            state >>= 16;
        }
        state = ((state / size) << SHARE_BITS) + state % size + u32::from(share.start);
    }
    state
        .to_le_bytes()
        .into_iter()
        .chain(words.into_iter().rev().flat_map(u16::to_le_bytes))
        .collect()
}

pub fn first_state(words: &mut &[u8]) -> u32 {
    u32::from_le_bytes(take(words))
}

/// The next share, in the context whose shares start at `place`.
#[inline(always)]
pub fn decode(state: &mut u32, words: &mut &[u8], shares: &[Share; 1 << 16], place: u16) -> Share {
    let slot = *state % (1 << SHARE_BITS);
    let mut place = usize::from(place);
    while shares[place].end <= slot as u16 {
        std::hint::cold_path();
        place = (place + 1) % shares.len();
    }
    let share = shares[place];
    *state = u32::from(share.size) * (*state >> SHARE_BITS) + slot - u32::from(share.start);
    if *state < LEAST_STATE {
        *state = *state << 16 | u32::from(u16::from_le_bytes(take(words)));
    }
    share
}
