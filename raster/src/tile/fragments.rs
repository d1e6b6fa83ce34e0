//! Lists of the pixels to shade, block by block.
//!
//! There is no buffer of triangle ids. The depth test records the pixels that pass; read backward,
//! the first record of a pixel is the one that stayed visible.

use crate::front::Chunk;
use crate::simd::{Ints, Lanes, MAX_LANES};
use crate::tiling::{BLOCKS, TILE};
use crate::triangle::Triangle;
use bytemuck::{Pod, Zeroable};
use std::ops::Range;

/// Identifies a triangle within one pass of one view. Later triangles compare greater.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TriangleId(u64);

impl TriangleId {
    #[inline(always)]
    pub fn new(chunk: usize, triangle: u32) -> Self {
        Self((chunk as u64) << 32 | u64::from(triangle))
    }

    #[inline(always)]
    pub fn find(self, chunks: &[Chunk]) -> &Triangle {
        &chunks[(self.0 >> 32) as usize].bins.triangles[self.0 as u32 as usize]
    }
}

/// Some pixels of one block of one triangle: id, block and mask in one word.
#[derive(Clone, Copy, Default)]
pub struct BlockCoverage(u64);

impl BlockCoverage {
    #[inline(always)]
    pub fn new(id: TriangleId, block: usize, mask: u32) -> Self {
        Self(id.0 << 24 | (block as u64) << 16 | u64::from(mask))
    }

    #[inline(always)]
    pub fn id(self) -> TriangleId {
        TriangleId(self.0 >> 24)
    }

    #[inline(always)]
    pub fn block(self) -> usize {
        (self.0 >> 16) as usize % BLOCKS
    }

    #[inline(always)]
    pub fn mask(self) -> u32 {
        u32::from(self.0 as u16)
    }
}

/// Twice as many as can be visible at once, so dropping the hidden ones always makes room. One
/// batch never fills it, so that blended ones are never dropped.
const CAPACITY: usize = 2 * (TILE.x * TILE.y) as usize;

/// In the order drawn.
pub struct CoverageList {
    entries: [BlockCoverage; CAPACITY],
    start: usize,
    end: usize,
}

impl CoverageList {
    pub fn new() -> Self {
        Self { entries: [BlockCoverage::default(); CAPACITY], start: 0, end: 0 }
    }

    pub fn clear(&mut self) {
        (self.start, self.end) = (0, 0);
    }

    pub fn as_slice(&self) -> &[BlockCoverage] {
        &self.entries[self.start..self.end]
    }

    /// Space for one triangle's entries, which [`commit`](Self::commit) then keeps.
    #[inline(always)]
    pub fn reserve(&mut self) -> &mut [BlockCoverage; BLOCKS] {
        if self.end > CAPACITY - BLOCKS {
            self.compact();
        }
        self.entries[self.end..].first_chunk_mut().expect("room was made")
    }

    #[inline(always)]
    pub fn commit(&mut self, count: usize) {
        self.end += count;
    }

    /// Takes out the pixels that a later entry covers, or that are `occluded` already.
    pub fn keep_visible(&mut self, mut occluded: [u16; BLOCKS]) {
        let mut start = self.end;
        for index in (self.start..self.end).rev() {
            let entry = self.entries[index % CAPACITY];
            let visible = BlockCoverage(entry.0 & !u64::from(occluded[entry.block()]));
            occluded[entry.block()] |= entry.mask() as u16;
            self.entries[(start - 1) % CAPACITY] = visible;
            start -= usize::from(visible.mask() != 0);
        }
        self.start = start;
    }

    #[cold]
    fn compact(&mut self) {
        self.keep_visible([0; BLOCKS]);
        self.entries.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
    }
}

/// The pixels to shade in one block: a [`BlockCoverage`] whose triangle is an index into a batch.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Fragments(u32);

impl Fragments {
    #[inline(always)]
    pub fn triangle(self) -> usize {
        (self.0 >> 24) as usize % MAX_LANES
    }

    #[inline(always)]
    pub fn block(self) -> usize {
        (self.0 >> 16) as usize % BLOCKS
    }

    #[inline(always)]
    pub fn mask(self) -> u32 {
        self.0 & 0xffff
    }

    /// Triangle, block and mask for one part of a group.
    #[inline(always)]
    pub fn lanes<L: Lanes>(blocks: &[Self; MAX_LANES], part: usize) -> [Ints<L>; 3] {
        let words = Ints::load(bytemuck::cast_ref(blocks), part);
        [words >> 24, words >> 16 & 0xff, words & 0xffff]
    }
}

const RUN: usize = 8;

/// The fragments of one batch of triangles.
pub struct FragmentList {
    /// There is room for a whole group past the last.
    blocks: [Fragments; (BLOCKS + 1) * MAX_LANES],
    ids: [TriangleId; MAX_LANES],
    /// Where each triangle's blocks start, and where the last one's end.
    starts: [usize; MAX_LANES + 1],
}

impl FragmentList {
    pub fn new() -> Self {
        Self { blocks: [Fragments(0); _], ids: Default::default(), starts: [0; _] }
    }

    /// Takes the entries of the next sixteen triangles, and returns those triangles.
    pub fn take_batch(&mut self, entries: &mut &[BlockCoverage]) -> &[TriangleId] {
        let (mut triangle, mut taken, mut current) = (0, 0, entries[0].id());
        let fragments = |entry: &BlockCoverage, triangle: usize| {
            Fragments((triangle as u32) << 24 | entry.0 as u32 & 0xff_ffff)
        };
        'batch: for run in entries.chunks(RUN) {
            // Most runs lie within one large triangle, and those convert as vectors.
            if let Some(run) = run.as_array::<RUN>().filter(|run| run[RUN - 1].id() == current) {
                self.blocks[taken..][..RUN]
                    .copy_from_slice(&run.each_ref().map(|entry| fragments(entry, triangle)));
                taken += RUN;
                (self.ids[triangle], self.starts[triangle + 1]) = (current, taken);
                continue;
            }
            for entry in run {
                triangle += usize::from(entry.id() != current);
                if triangle >= MAX_LANES {
                    break 'batch;
                }
                (self.blocks[taken], current) = (fragments(entry, triangle), entry.id());
                taken += 1;
                (self.ids[triangle], self.starts[triangle + 1]) = (current, taken);
            }
        }
        *entries = &entries[taken..];
        &self.ids[..(triangle + 1).min(MAX_LANES)]
    }

    /// Where the blocks of some of the batch's triangles are.
    pub fn of(&self, triangles: Range<usize>) -> Range<usize> {
        self.starts[triangles.start]..self.starts[triangles.end]
    }

    pub fn of_one(&self, triangle: usize) -> &[Fragments] {
        &self.blocks[self.of(triangle..triangle + 1)]
    }

    /// Those past the batch's last are left over from earlier ones.
    #[inline(always)]
    pub fn group(&self, first: usize) -> &[Fragments; MAX_LANES] {
        self.blocks[first..].first_chunk().expect("there is room past the last")
    }
}
