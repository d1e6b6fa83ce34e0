//! How likely each index is in one context, and the coder (rANS) that spends bits to match.

use crate::take;
use bytemuck::Zeroable;

/// All the shares of one context add up to two to this power.
const SHARE_BITS: u32 = 12;
/// The coder's state stays at or over this, by taking in 16 bits at a time.
const LEAST_STATE: u32 = 1 << 16;

/// An index, and the stretch of its context's whole that it owns.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(8))]
pub struct Share {
    start: u16,
    end: u16,
    size: u16,
    pub index: u8,
}

/// A context's likeliest share, which starts at 0, and the place of the next.
#[derive(Clone, Copy, Zeroable)]
pub struct Head {
    size: u32,
    index: u8,
    pub second: u16,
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
pub fn read<'a>(indices: &mut &'a [u8], grades: &mut &'a [u8], shares: &mut Vec<Share>) -> Head {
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
        shares.push(Share { start, end: start + size, size, index });
    }
    shares[first..].reverse();
    let Share { size, index, .. } = shares.get(first).copied().unwrap_or(Share::zeroed());
    Head { size: size.into(), index, second: (first + 1) as u16 }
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

/// The next index, in the context that starts with `head`.
#[inline(always)]
pub fn decode(state: &mut u32, words: &mut &[u8], shares: &[Share; 1 << 16], head: &Head) -> u8 {
    let (mut slot, mut size, mut index) = (*state % (1 << SHARE_BITS), head.size, head.index);
    if slot >= size {
        std::hint::cold_path();
        let mut place = head.second;
        while shares[usize::from(place)].end <= slot as u16 {
            place = place.wrapping_add(1);
        }
        let share = &shares[usize::from(place)];
        (slot, size, index) = (slot - u32::from(share.start), share.size.into(), share.index);
    }
    *state = size * (*state >> SHARE_BITS) + slot;
    if *state < LEAST_STATE {
        std::hint::cold_path();
        *state = *state << 16 | u32::from(u16::from_le_bytes(take(words)));
    }
    index
}
