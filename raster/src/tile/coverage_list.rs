//! The pixels that have passed the depth test, block by block.
//!
//! There is no buffer of triangle ids. Read backward, the first entry that has a pixel is the one
//! that stayed visible.

use super::coverage::QUEUED_BLOCKS;
use crate::multisample::{SAMPLES, SLOTS, SampleMasks, any_sample};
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
    fn with_mask(self, mask: u16) -> Self {
        Self(self.0 & !0xffff | u64::from(mask))
    }

    #[inline(always)]
    pub fn mask(self) -> u16 {
        self.0 as u16
    }
}

/// Twice as many as can be visible at once, so dropping the hidden ones always makes room.
const CAPACITY: usize = 2 * SAMPLES * (TILE.x * TILE.y) as usize;
const _: () = assert!(CAPACITY <= 1 << 16, "a mask can hold an index");
/// Leaves room for a whole queue of blocks that pass and tie, and for padding.
pub const MAX_LIMIT: usize = CAPACITY - 2 * QUEUED_BLOCKS - MAX_LANES;

/// In the order drawn, with each triangle's entries together.
pub struct CoverageList {
    entries: Box<[BlockCoverage; CAPACITY]>,
    /// With multisampling, the sample masks of each entry, and room to sort them.
    samples: [Box<[SampleMasks; CAPACITY]>; 2],
    is_multisampled: bool,
    start: usize,
    end: usize,
    limit: usize,
    has_ties: bool,
}

/// Appends to a list, with its end where it can stay in a register.
pub struct Appender<'a> {
    entries: &'a mut [BlockCoverage; CAPACITY],
    samples: &'a mut [SampleMasks; CAPACITY],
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

    /// Sets the samples of the next entry, and returns its mask.
    #[inline(always)]
    pub fn set_samples(&mut self, masks: SampleMasks) -> u32 {
        self.samples[self.end % CAPACITY] = masks;
        any_sample(masks).into()
    }
}

/// Memory that starts as zeros costs nothing until it is used, and most of this never is.
fn zeroed<T: Zeroable>() -> Box<[T; CAPACITY]> {
    bytemuck::zeroed_slice_box(CAPACITY).try_into().ok().expect("that is its length")
}

impl CoverageList {
    pub fn new() -> Self {
        let (entries, samples) = (zeroed(), [zeroed(), zeroed()]);
        Self {
            entries,
            samples,
            is_multisampled: false,
            start: 0,
            end: 0,
            limit: 0,
            has_ties: false,
        }
    }

    /// Empties it. It counts as full from `limit` entries on, which is up to [`MAX_LIMIT`].
    pub fn reset(&mut self, limit: usize, is_multisampled: bool) {
        (self.start, self.end, self.limit, self.is_multisampled) = (0, 0, limit, is_multisampled);
    }

    pub fn as_slice(&self) -> &[BlockCoverage] {
        &self.entries[self.start..self.end]
    }

    /// With multisampling, the sample masks of each entry, and padding.
    pub fn samples(&self) -> Option<&[SampleMasks]> {
        self.is_multisampled.then(|| &self.samples[0][self.start..])
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.end >= self.limit
    }

    #[inline(always)]
    pub fn append<R>(&mut self, fill: impl FnOnce(&mut Appender) -> R) -> R {
        let mut appender = Appender {
            entries: &mut self.entries,
            samples: &mut self.samples[0],
            end: self.end,
            has_ties: self.has_ties,
        };
        let result = fill(&mut appender);
        (self.end, self.has_ties) = (appender.end, appender.has_ties);
        result
    }

    /// Makes room by dropping what is hidden.
    pub fn compact(&mut self, triangles: &[Triangle]) {
        self.keep_visible(&[0; SLOTS], triangles);
        self.entries.copy_within(self.start..self.end, 0);
        if self.is_multisampled {
            self.samples[0].copy_within(self.start..self.end, 0);
        }
        (self.start, self.end) = (0, self.end - self.start);
    }

    /// Leaves each pixel in one entry at most, and none that is `occluded`.
    ///
    /// Triangles are not tested in the order given, so that order settles ties here.
    pub fn keep_visible(&mut self, occluded: &[u16; SLOTS], triangles: &[Triangle]) {
        let has_tie = match (std::mem::take(&mut self.has_ties), self.is_multisampled) {
            (_, true) => self.drop_hidden_samples(occluded),
            (true, false) => self.drop_hidden::<true>(occluded),
            (false, false) => self.drop_hidden::<false>(occluded),
        };
        if !has_tie {
            return;
        }
        let entries = &mut self.entries[self.start..self.end];
        for (index, entry) in (self.start..).zip(&mut *entries) {
            entry.0 &= !BlockCoverage::TIE;
            if self.is_multisampled {
                *entry = entry.with_mask(index as u16);
            }
        }
        entries.sort_unstable_by_key(|it| (Reverse(triangles[it.id() as usize].order()), it.0));
        if self.is_multisampled {
            self.samples.reverse();
            let [sorted, before] = &mut self.samples;
            for (to, entry) in sorted[self.start..].iter_mut().zip(&*entries) {
                *to = before[usize::from(entry.mask())];
            }
            self.drop_hidden_samples(&[0; _]);
        } else {
            self.drop_hidden::<false>(&[0; _]);
        }
    }

    /// As [`Self::drop_hidden`].
    fn drop_hidden_samples(&mut self, occluded: &[u16; SLOTS]) -> bool {
        let mut occluded: [u64; BLOCKS] =
            bytemuck::pod_read_unaligned(bytemuck::cast_slice(occluded));
        let (entries, samples) = (&mut *self.entries, &mut *self.samples[0]);
        let (mut start, mut ties) = (self.end, 0);
        for index in (self.start..self.end.min(CAPACITY)).rev() {
            let entry = entries[index];
            let visible = samples[index] & !occluded[entry.block()];
            if entry.0 & BlockCoverage::TIE == 0 {
                occluded[entry.block()] |= visible;
            } else {
                std::hint::cold_path();
                ties |= visible;
            }
            let to = start.wrapping_sub(1) % CAPACITY;
            (entries[to], samples[to]) = (entry.with_mask(any_sample(visible)), visible);
            start -= usize::from(visible != 0);
        }
        self.start = start;
        ties != 0
    }

    /// Returns whether a tie is left.
    fn drop_hidden<const TIES: bool>(&mut self, occluded: &[u16; SLOTS]) -> bool {
        let mut occluded = occluded.as_chunks::<BLOCKS>().0[0];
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
