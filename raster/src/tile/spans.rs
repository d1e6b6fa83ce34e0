//! Which pixels of which triangles are to be shaded.
//!
//! There is no buffer of triangle ids. The depth test notes the pixels that pass, block by block;
//! read backward, the first note to name a pixel is the one that stayed visible.

use super::layout::{BLOCKS, TILE};
use crate::front::Chunk;
use crate::simd::{Ints, Lanes, WIDEST};
use crate::triangle::Triangle;
use bytemuck::{Pod, Zeroable};
use std::ops::Range;

/// Names a triangle within one pass of one view. Later triangles compare greater.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Source(u64);

impl Source {
    #[inline(always)]
    pub fn new(chunk: usize, triangle: u32) -> Self {
        Self((chunk as u64) << 32 | u64::from(triangle))
    }

    #[inline(always)]
    pub fn find(self, chunks: &[Chunk]) -> &Triangle {
        &chunks[(self.0 >> 32) as usize].bins.triangles[self.0 as u32 as usize]
    }
}

/// Some pixels of one block of one triangle: source, block and mask in one word.
#[derive(Clone, Copy, Default)]
pub struct Span(u64);

impl Span {
    #[inline(always)]
    pub fn new(source: Source, block: usize, mask: u32) -> Self {
        Self(source.0 << 24 | (block as u64) << 16 | u64::from(mask))
    }

    #[inline(always)]
    pub fn source(self) -> Source {
        Source(self.0 >> 24)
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

/// Twice as many as can be visible at once, so dropping the hidden ones always makes room. One batch
/// never fills it, so that blended spans are never dropped.
const CAPACITY: usize = 2 * (TILE.x * TILE.y) as usize;

/// Spans in the order drawn.
pub struct Spans {
    spans: [Span; CAPACITY],
    start: usize,
    end: usize,
}

impl Spans {
    pub fn new() -> Self {
        Self { spans: [Span::default(); CAPACITY], start: 0, end: 0 }
    }

    pub fn clear(&mut self) {
        (self.start, self.end) = (0, 0);
    }

    pub fn as_slice(&self) -> &[Span] {
        &self.spans[self.start..self.end]
    }

    /// Space for one triangle's spans, which [`grow`](Self::grow) then keeps.
    #[inline(always)]
    pub fn room(&mut self) -> &mut [Span; BLOCKS] {
        if self.end > CAPACITY - BLOCKS {
            self.make_room();
        }
        self.spans[self.end..].first_chunk_mut().expect("room was made")
    }

    #[inline(always)]
    pub fn grow(&mut self, count: usize) {
        self.end += count;
    }

    /// Takes out the pixels that a later span covers, or that are `claimed` already.
    pub fn keep_visible(&mut self, mut claimed: [u16; BLOCKS]) {
        let mut start = self.end;
        for index in (self.start..self.end).rev() {
            let span = self.spans[index % CAPACITY];
            let visible = Span(span.0 & !u64::from(claimed[span.block()]));
            claimed[span.block()] |= span.mask() as u16;
            self.spans[(start - 1) % CAPACITY] = visible;
            start -= usize::from(visible.mask() != 0);
        }
        self.start = start;
    }

    #[cold]
    fn make_room(&mut self) {
        self.keep_visible([0; BLOCKS]);
        self.spans.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
    }
}

/// A span whose triangle is named by its place in a batch.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Dab(u32);

impl Dab {
    #[inline(always)]
    pub fn triangle(self) -> usize {
        (self.0 >> 24) as usize % WIDEST
    }

    #[inline(always)]
    pub fn block(self) -> usize {
        (self.0 >> 16) as usize % BLOCKS
    }

    #[inline(always)]
    pub fn mask(self) -> u32 {
        self.0 & 0xffff
    }

    /// Triangle, block and mask for one part of some dabs.
    #[inline(always)]
    pub fn lanes<L: Lanes>(dabs: &[Self; WIDEST], part: usize) -> [Ints<L>; 3] {
        let words = Ints::load(bytemuck::cast_ref(dabs), part);
        [words >> 24, words >> 16 & 0xff, words & 0xffff]
    }
}

const RUN: usize = 8;

/// The spans of one batch of triangles.
pub struct Dabs {
    /// There is room for a whole group past the last.
    dabs: [Dab; (BLOCKS + 1) * WIDEST],
    sources: [Source; WIDEST],
    /// Where each triangle's dabs start, and where the last one's end.
    starts: [usize; WIDEST + 1],
}

impl Dabs {
    pub fn new() -> Self {
        Self { dabs: [Dab(0); _], sources: Default::default(), starts: [0; _] }
    }

    /// Takes the spans of the next sixteen triangles, and returns those triangles.
    pub fn take_batch(&mut self, spans: &mut &[Span]) -> &[Source] {
        let (mut triangle, mut taken, mut current) = (0, 0, spans[0].source());
        let dab =
            |span: &Span, triangle: usize| Dab((triangle as u32) << 24 | span.0 as u32 & 0xff_ffff);
        'batch: for run in spans.chunks(RUN) {
            // Most runs lie within one large triangle, and those convert as vectors.
            if let Some(run) = run.as_array::<RUN>().filter(|run| run[RUN - 1].source() == current)
            {
                self.dabs[taken..][..RUN]
                    .copy_from_slice(&run.each_ref().map(|span| dab(span, triangle)));
                taken += RUN;
                (self.sources[triangle], self.starts[triangle + 1]) = (current, taken);
                continue;
            }
            for span in run {
                triangle += usize::from(span.source() != current);
                if triangle >= WIDEST {
                    break 'batch;
                }
                (self.dabs[taken], current) = (dab(span, triangle), span.source());
                taken += 1;
                (self.sources[triangle], self.starts[triangle + 1]) = (current, taken);
            }
        }
        *spans = &spans[taken..];
        &self.sources[..(triangle + 1).min(WIDEST)]
    }

    /// Where the dabs of some of the batch's triangles are.
    pub fn of(&self, triangles: Range<usize>) -> Range<usize> {
        self.starts[triangles.start]..self.starts[triangles.end]
    }

    pub fn of_one(&self, triangle: usize) -> &[Dab] {
        &self.dabs[self.of(triangle..triangle + 1)]
    }

    /// Those past the batch's last are left over from earlier ones.
    #[inline(always)]
    pub fn group(&self, first: usize) -> &[Dab; WIDEST] {
        self.dabs[first..].first_chunk().expect("there is room past the last")
    }
}
