//! Finds the pixels of a tile that a triangle covers and in which it is nearest so far.

use super::layout::{self, BLOCKS, COLUMNS, ROWS, SIDE, TILE};
use super::plane::{Barycentrics, Plane};
use super::spans::{Source, Span};
use crate::bits::ones;
use crate::front::Lens;
use crate::simd::{Floats, Ints, Lanes, Sixteen, WIDEST};
use crate::triangle::{Triangle, pair};
use glam::{IVec2, UVec2};

/// Triangles whose bounds hold at most this many blocks test them all, without sorting them first.
const FEW_BLOCKS: u32 = 6;
/// How many rows of blocks one word has a bit for each of.
const ROWS_PER_WORD: usize = 64 / COLUMNS;
/// An edge's value changes by less than this across a tile, so one beyond it can be cut to it.
const FAR_FROM_EDGE: i64 = 1 << 30;
/// The steps of a long edge are split at this bit, to fit 16-bit multiplications.
const SPLIT: i32 = 12;
/// Interpolated depth may pass that of the nearest corner by a rounding error.
const DEPTH_SLACK: f32 = 1.01;

/// One over the depth of each pixel; infinite where the view may not draw.
pub struct DepthBuffer {
    pub blocks: [Sixteen<f32>; BLOCKS],
    /// No pixel holds less.
    farthest: f32,
    origin: IVec2,
}

impl DepthBuffer {
    pub fn new() -> Self {
        Self { blocks: [Sixteen::default(); BLOCKS], farthest: 0.0, origin: IVec2::ZERO }
    }

    pub fn clear<L: Lanes>(&mut self, lens: &Lens, origin: IVec2) {
        (self.farthest, self.origin) = (lens.far_q, origin);
        let (first, end) = (lens.scissor[0] - origin, lens.scissor[1] - origin);
        L::enter(
            #[inline(always)]
            || {
                if first.cmple(IVec2::ZERO).all() && end.cmpge(TILE).all() {
                    return self.blocks.fill(Sixteen([lens.far_q; WIDEST]));
                }
                for (block, depths) in self.blocks.iter_mut().enumerate() {
                    for part in 0..L::PARTS {
                        let at = layout::coordinate_pairs::<L>(block, part);
                        let inside =
                            !at.sub16(pair(first.x, first.y)) & at.sub16(pair(end.x, end.y));
                        let far = Ints::<L>::from(lens.far_q.to_bits());
                        let depth =
                            far.or_else((inside & inside << 16).signs(), f32::INFINITY.to_bits());
                        depth.as_floats().store(depths, part);
                    }
                }
            },
        );
    }

    /// Lists the triangle's visible pixels in `spans`, and returns how many spans that took. With
    /// `WRITE`, the triangle hides what comes later.
    #[inline(always)]
    pub fn cover<L: Lanes, const WRITE: bool>(
        &mut self,
        triangle: &Triangle,
        source: Source,
        spans: &mut [Span; BLOCKS],
    ) -> usize {
        if triangle.q_range()[1] * DEPTH_SLACK < self.farthest {
            return 0;
        }
        let [first, last] = layout::blocks_within(triangle.bounds(), self.origin);
        let size = last - first + 1;
        let edges = Edges::new(triangle, self.origin);
        let q = Barycentrics::new(triangle, self.origin).q(triangle);
        let mut scan = Scan::<WRITE> { depths: &mut self.blocks, q, source, spans, found: 0 };
        let columns = ((1 << size.x) - 1) << first.x;
        if size.x * size.y <= FEW_BLOCKS && size.y <= ROWS_PER_WORD as u32 && !edges.long {
            let rows = 0x0001_0001_0001_0001 >> (64 - COLUMNS as u32 * size.y);
            for block in ones(columns * rows) {
                scan.crossed::<L, false>(first.y as usize * COLUMNS + block, &edges);
            }
            return scan.found;
        }
        let (crossed, filled) = edges.sort_blocks::<L>(first, last, columns as u16);
        for word in 0..ROWS / ROWS_PER_WORD {
            for block in ones(crossed[word]) {
                match edges.long {
                    true => scan.crossed::<L, true>(word * 64 + block, &edges),
                    false => scan.crossed::<L, false>(word * 64 + block, &edges),
                }
            }
            for block in ones(filled[word]) {
                scan.filled::<L>(word * 64 + block);
            }
        }
        let found = scan.found;
        if WRITE && filled == [u64::MAX; _] {
            let fall = (q.step * (TILE - 1).as_vec2()).min(glam::Vec2::ZERO);
            self.farthest = self.farthest.max(fall.x + q.at_origin + fall.y);
        }
        found
    }
}

/// A triangle's edges within one tile.
struct Edges {
    steps: [IVec2; 3],
    at_origin: [i32; 3],
    /// Whether a step needs more than 16 bits.
    long: bool,
}

impl Edges {
    #[inline(always)]
    fn new(triangle: &Triangle, origin: IVec2) -> Self {
        let mut edges = Self { steps: [IVec2::ZERO; 3], at_origin: [0; 3], long: false };
        let mut spill = 0;
        for index in 0..3 {
            let edge = triangle.edge(index, origin);
            edges.steps[index] = edge.step;
            edges.at_origin[index] = edge.at_origin.clamp(-FAR_FROM_EDGE, FAR_FROM_EDGE) as i32;
            spill |= (edge.step.x + 0x8000) | (edge.step.y + 0x8000);
        }
        edges.long = spill >> 16 != 0;
        edges
    }

    /// One edge's value at some pixels, given as pairs.
    #[inline(always)]
    fn at<L: Lanes, const LONG: bool>(&self, index: usize, pixels: Ints<L>) -> Ints<L> {
        let (step, at_origin) = (self.steps[index], self.at_origin[index] as u32);
        if LONG {
            let (coarse, fine) = (step >> SPLIT, step & ((1 << SPLIT) - 1));
            let coarse = pixels.dot16(pair(coarse.x, coarse.y)) << SPLIT;
            coarse + pixels.dot16(pair(fine.x, fine.y)) + at_origin
        } else {
            pixels.dot16(pair(step.x, step.y)) + at_origin
        }
    }

    /// A bit for each block that an edge crosses, and for each that lies wholly inside.
    #[inline(always)]
    fn sort_blocks<L: Lanes>(
        &self,
        first: UVec2,
        last: UVec2,
        columns: u16,
    ) -> ([u64; 2], [u64; 2]) {
        let (mut crossed, mut filled) = (0u128, 0u128);
        for row in first.y as usize..last.y as usize + 1 {
            let (mut missed, mut cut) = (0, 0);
            for part in 0..L::PARTS {
                let corners = layout::corner_pairs::<L>(row, part);
                let (mut best, mut worst) = (Ints::from(0), Ints::from(0));
                for index in 0..3 {
                    let (value, across) =
                        (self.at::<L, true>(index, corners), self.steps[index] * (SIDE as i32 - 1));
                    best = best | (value + across.max(IVec2::ZERO).element_sum() as u32);
                    worst = worst | (value + across.min(IVec2::ZERO).element_sum() as u32);
                }
                missed |= best.signs() << (part * L::COUNT);
                cut |= worst.signs() << (part * L::COUNT);
            }
            crossed |= u128::from(columns & (cut & !missed) as u16) << (row % ROWS * COLUMNS);
            filled |= u128::from(columns & !cut as u16) << (row % ROWS * COLUMNS);
        }
        ([crossed as u64, (crossed >> 64) as u64], [filled as u64, (filled >> 64) as u64])
    }
}

/// The depth test of one triangle, block by block.
struct Scan<'a, const WRITE: bool> {
    depths: &'a mut [Sixteen<f32>; BLOCKS],
    q: Plane,
    source: Source,
    spans: &'a mut [Span; BLOCKS],
    found: usize,
}

impl<const WRITE: bool> Scan<'_, WRITE> {
    #[inline(always)]
    fn crossed<L: Lanes, const LONG: bool>(&mut self, block: usize, edges: &Edges) {
        let mut mask = 0;
        for part in 0..L::PARTS {
            let at = layout::coordinate_pairs::<L>(block, part);
            let outside = edges.at::<L, LONG>(0, at)
                | edges.at::<L, LONG>(1, at)
                | edges.at::<L, LONG>(2, at);
            // A negative `q` loses to everything, which saves a mask.
            let q = self.q.at(layout::coordinates::<L>(block, part)).bits() | outside & 0x8000_0000;
            mask |= self.test(block, part, q.as_floats());
        }
        self.note(block, mask);
    }

    #[inline(always)]
    fn filled<L: Lanes>(&mut self, block: usize) {
        let mut mask = 0;
        for part in 0..L::PARTS {
            mask |= self.test(block, part, self.q.at(layout::coordinates::<L>(block, part)));
        }
        self.note(block, mask);
    }

    #[inline(always)]
    fn test<L: Lanes>(&mut self, block: usize, part: usize, q: Floats<L>) -> u32 {
        let depths = &mut self.depths[block % BLOCKS];
        let before = Floats::load(depths, part);
        if WRITE {
            q.max(before).store(depths, part);
        }
        q.greater(before) << (part * L::COUNT)
    }

    #[inline(always)]
    fn note(&mut self, block: usize, mask: u32) {
        self.spans[self.found % BLOCKS] = Span::new(self.source, block, mask);
        self.found += usize::from(mask != 0);
    }
}
