//! The pixels to shade for a batch of triangles, block by block.

use super::coverage_list::BlockCoverage;
use super::index_list::BitOffsets;
use crate::bits::pair;
use crate::simd::{Ints, Lanes, MAX_LANES, vectorize};
use crate::tiling::BLOCKS;
use bytemuck::{Pod, Zeroable};
use std::ops::Range;

/// The most triangles in a batch.
pub const BATCH: usize = 64;
/// The most entries of a coverage list that a batch takes.
pub const MAX_ENTRIES: usize = 512;

static BIT_INDICES: BitOffsets = BitOffsets::new(1, 4);
const UP_TO_LANE: [u32; MAX_LANES] = table!(MAX_LANES, |lane| (2 << lane) - 1);

/// A [`BlockCoverage`] whose triangle is an index into a batch.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Fragment(u32);

impl Fragment {
    const TRIANGLE_SHIFT: i32 = 16 + BLOCKS.ilog2() as i32;

    #[inline(always)]
    pub fn triangle(self) -> usize {
        (self.0 >> Self::TRIANGLE_SHIFT) as usize % BATCH
    }

    #[inline(always)]
    pub fn block(self) -> usize {
        (self.0 >> 16) as usize % BLOCKS
    }

    #[inline(always)]
    pub fn mask(self) -> u32 {
        self.0 & 0xffff
    }

    /// The triangles of one part of a group.
    #[inline(always)]
    pub fn triangles<L: Lanes>(group: &[Self; MAX_LANES], part: usize) -> Ints<L> {
        Ints::load(bytemuck::cast_ref(group), part) >> Self::TRIANGLE_SHIFT
    }

    /// Block and mask for one part of a group.
    #[inline(always)]
    pub fn lanes<L: Lanes>(group: &[Self; MAX_LANES], part: usize) -> [Ints<L>; 2] {
        let words = Ints::load(bytemuck::cast_ref(group), part);
        [words >> 16 & (BLOCKS as u32 - 1), words & 0xffff]
    }
}

/// Consecutive fragments of a batch.
#[derive(Clone, Copy)]
pub struct Fragments<'a> {
    /// It goes on past `len`, with leftovers that are harmless to compute with.
    padded: &'a [Fragment],
    /// The index of the first in its batch.
    pub first: usize,
    pub len: usize,
}

impl<'a> Fragments<'a> {
    #[inline(always)]
    pub fn as_slice(self) -> &'a [Fragment] {
        &self.padded[..self.len]
    }

    /// The index of their triangle, if they all have the same.
    #[inline(always)]
    pub fn only_triangle(self) -> Option<usize> {
        let [first, last] = [0, self.len - 1].map(|index| self.padded[index].triangle());
        (first == last).then_some(first)
    }

    /// A bit for each, if there are no more than 64.
    #[inline(always)]
    pub fn all(self) -> u64 {
        u64::MAX >> (u64::BITS as usize - self.len)
    }

    #[inline(always)]
    pub fn groups(self) -> &'a [[Fragment; MAX_LANES]] {
        &self.padded.as_chunks().0[..self.len.div_ceil(MAX_LANES)]
    }

    pub fn chunks(self, size: usize) -> impl Iterator<Item = Self> {
        (0..self.len).step_by(size).map(move |offset| Self {
            padded: &self.padded[offset..],
            first: self.first + offset,
            len: (self.len - offset).min(size),
        })
    }
}

pub struct FragmentBatch {
    /// Where each triangle's fragments start, and where the last one's end.
    starts: [u32; BATCH + 1],
    ids: [u32; BATCH],
    /// There is room for a whole group past the last.
    fragments: [[u32; MAX_LANES]; MAX_ENTRIES / MAX_LANES + 1],
}

impl FragmentBatch {
    pub fn new() -> Self {
        Self { starts: [0; _], ids: [0; _], fragments: [[0; _]; _] }
    }

    /// Takes the first of `entries`, and returns their triangles' ids.
    pub fn take<L: Lanes>(&mut self, entries: &mut &[BlockCoverage]) -> &[u32] {
        let Self { starts, ids, fragments } = self;
        let from = &entries[..entries.len().min(MAX_ENTRIES)];
        let (triangles, taken) = vectorize!(L, || {
            let (mut triangles, mut taken, mut last_id) = (0, 0, !from[0].id());
            for (group, to) in from.chunks(MAX_LANES).zip(fragments) {
                let Some(list) = starts[triangles..BATCH].first_chunk_mut() else { break };
                let is_first = match group.as_array() {
                    Some(whole) => convert::<L>(whole, last_id, triangles, to),
                    None => {
                        let padded = std::array::from_fn(|lane| group[lane.min(group.len() - 1)]);
                        convert::<L>(&padded, last_id, triangles, to)
                    }
                };
                triangles += BIT_INDICES.expand::<L>(is_first, taken as u32, list);
                (last_id, taken) = (group[group.len() - 1].id(), taken + group.len());
            }
            (triangles, taken)
        });
        starts[triangles] = taken as u32;
        *entries = &entries[taken..];
        for (id, &start) in ids.iter_mut().zip(&starts[..triangles]) {
            *id = from[start as usize].id();
        }
        &ids[..triangles]
    }

    /// Those of some of the batch's triangles.
    pub fn of(&self, triangles: Range<usize>) -> Fragments<'_> {
        let [first, end] = [triangles.start, triangles.end].map(|it| self.starts[it] as usize);
        let padded = bytemuck::cast_slice(&self.fragments.as_flattened()[first..]);
        Fragments { padded, first, len: end - first }
    }
}

/// Makes fragments of a `group` that follows this many `triangles`. Returns a mask of the entries
/// that start a triangle.
#[inline(always)]
fn convert<L: Lanes>(
    group: &[BlockCoverage; MAX_LANES],
    last_id: u32,
    triangles: usize,
    to: &mut [u32; MAX_LANES],
) -> u32 {
    let (mut is_first, mut counts) = (0, [Ints::<L>::from(0); MAX_LANES]);
    // Most groups lie within one large triangle.
    if group[MAX_LANES - 1].id() != last_id {
        for part in 0..L::PARTS {
            let ids = Ints::<L>::load_words(
                #[inline(always)]
                |lane| group[part * L::COUNT + lane].id(),
            );
            let before = Ints::load_words(
                #[inline(always)]
                |lane| (part * L::COUNT + lane).checked_sub(1).map_or(last_id, |at| group[at].id()),
            );
            is_first |= (!(ids ^ before).is_zero()).sign_mask() << (part * L::COUNT);
        }
        for (part, count) in counts[..L::PARTS].iter_mut().enumerate() {
            *count = count_ones(Ints::load(&UP_TO_LANE, part) & is_first);
        }
    }
    for (part, &count) in counts[..L::PARTS].iter().enumerate() {
        let pixels = Ints::<L>::load_words(
            #[inline(always)]
            |lane| group[part * L::COUNT + lane].pixels(),
        );
        (pixels | (count + (triangles as u32).wrapping_sub(1)) << Fragment::TRIANGLE_SHIFT)
            .store(to, part);
    }
    is_first
}

/// Of numbers that have sixteen bits.
#[inline(always)]
pub fn count_ones<L: Lanes>(bits: Ints<L>) -> Ints<L> {
    let twos = bits - (bits >> 1 & 0x5555);
    let fours = (twos & 0x3333) + (twos >> 2 & 0x3333);
    ((fours + (fours >> 4)) & 0x0f0f).mul_low16(pair(0x0101, 0)) >> 8
}
