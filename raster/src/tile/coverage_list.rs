//! The pixels that have passed the depth test, block by block.
//!
//! There is no buffer of triangle ids. Read backward, the first entry that has a pixel is the one
//! that stayed visible.

use super::coverage::QUEUED_BLOCKS;
use crate::simd::MAX_LANES;
use crate::tiling::{BLOCKS, TILE};
use crate::triangle::Triangle;
use bytemuck::{Pod, Zeroable};
use std::cmp::Reverse;

/// Some pixels of one block of one triangle.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(transparent)]
pub struct BlockCoverage(u64);

impl BlockCoverage {
    const TIE: u64 = 1 << 31;

    /// No pixels yet. `id` is an index into the tile's triangles.
    #[inline(always)]
    pub fn of(id: u32) -> Self {
        Self(u64::from(id) << 32)
    }

    #[inline(always)]
    pub fn with_pixels(self, block: usize, mask: u32) -> Self {
        Self(self.0 | (block as u64) << 16 | u64::from(mask))
    }

    #[inline(always)]
    pub fn id(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// The mask and the block, as a pair.
    #[inline(always)]
    pub fn pixels(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub fn block(self) -> usize {
        (self.0 >> 16) as usize % BLOCKS
    }

    #[inline(always)]
    pub fn mask(self) -> u16 {
        self.0 as u16
    }
}

/// Twice as many as can be visible at once, so dropping the hidden ones always makes room.
const CAPACITY: usize = 2 * (TILE.x * TILE.y) as usize;
/// Leaves room for a whole queue of blocks that pass and tie, and for padding.
pub const MAX_LIMIT: usize = CAPACITY - 2 * QUEUED_BLOCKS - MAX_LANES;

/// In the order drawn, with each triangle's entries together.
pub struct CoverageList {
    entries: Box<[BlockCoverage; CAPACITY]>,
    start: usize,
    end: usize,
    limit: usize,
    has_ties: bool,
}

/// Appends to a list, with its end where it can stay in a register.
pub struct Appender<'a> {
    entries: &'a mut [BlockCoverage; CAPACITY],
    pub end: usize,
    has_ties: bool,
}

impl Appender<'_> {
    /// An entry with no pixel is left out, without a branch.
    #[inline(always)]
    pub fn push(&mut self, entry: BlockCoverage) {
        self.entries[self.end % CAPACITY] = entry;
        self.end += usize::from(entry.mask() != 0);
    }

    /// For pixels that are exactly as near as what was there.
    #[inline(always)]
    pub fn push_tie(&mut self, entry: BlockCoverage) {
        self.push(BlockCoverage(entry.0 | BlockCoverage::TIE));
        self.has_ties = true;
    }
}

impl CoverageList {
    pub fn new() -> Self {
        let entries = vec![BlockCoverage::zeroed(); CAPACITY].into_boxed_slice();
        let entries = entries.try_into().ok().expect("that is its length");
        Self { entries, start: 0, end: 0, limit: 0, has_ties: false }
    }

    /// Empties it. It counts as full from `limit` entries on, which is up to [`MAX_LIMIT`].
    pub fn reset(&mut self, limit: usize) {
        (self.start, self.end, self.limit) = (0, 0, limit);
    }

    pub fn as_slice(&self) -> &[BlockCoverage] {
        &self.entries[self.start..self.end]
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.end >= self.limit
    }

    #[inline(always)]
    pub fn append<R>(&mut self, fill: impl FnOnce(&mut Appender) -> R) -> R {
        let mut appender =
            Appender { entries: &mut self.entries, end: self.end, has_ties: self.has_ties };
        let result = fill(&mut appender);
        (self.end, self.has_ties) = (appender.end, appender.has_ties);
        result
    }

    /// Makes room by dropping what is hidden.
    pub fn compact(&mut self, triangles: &[Triangle]) {
        self.keep_visible(&[0; BLOCKS], triangles);
        self.entries.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
    }

    /// Leaves each pixel in one entry at most, and none that is `occluded`.
    ///
    /// Triangles are not tested in the order given, so that order settles ties here.
    pub fn keep_visible(&mut self, occluded: &[u16; BLOCKS], triangles: &[Triangle]) {
        if !std::mem::take(&mut self.has_ties) {
            self.drop_hidden::<false>(*occluded);
            return;
        }
        if !self.drop_hidden::<true>(*occluded) {
            return;
        }
        let entries = &mut self.entries[self.start..self.end];
        entries.iter_mut().for_each(|entry| entry.0 &= !BlockCoverage::TIE);
        entries.sort_unstable_by_key(|it| (Reverse(triangles[it.id() as usize].order()), it.0));
        self.drop_hidden::<false>([0; BLOCKS]);
    }

    /// Returns whether a tie is left.
    fn drop_hidden<const TIES: bool>(&mut self, mut occluded: [u16; BLOCKS]) -> bool {
        let (entries, mut start, mut ties) = (&mut *self.entries, self.end, 0);
        for index in (self.start..self.end.min(CAPACITY)).rev() {
            let entry = entries[index];
            let before = occluded[entry.block()];
            let visible = BlockCoverage(entry.0 & !u64::from(before));
            if !TIES || entry.0 & BlockCoverage::TIE == 0 {
                occluded[entry.block()] = before | entry.mask();
            } else {
                std::hint::cold_path();
                ties |= visible.mask();
            }
            entries[start.wrapping_sub(1) % CAPACITY] = visible;
            start -= usize::from(visible.mask() != 0);
        }
        self.start = start;
        ties != 0
    }
}
