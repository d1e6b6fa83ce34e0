//! Finds the pixels of a tile that triangles cover and in which they are nearest so far.

use super::batch::{Batch, Outlines};
use super::edges::{BAND, Edge, Edges};
use super::layout::{self, BLOCKS, BlockSet, COLUMNS, SIDE, TILE};
use super::plane::{PlaneTable, Planes};
use super::spans::{Source, Span, Spans};
use crate::bits::ones;
use crate::front::{Chunk, Lens};
use crate::simd::{Floats, Ints, Lanes, Sixteen, WIDEST};
use crate::triangle::{SUBPIXEL_BITS, SUBPIXELS, pair};
use glam::IVec2;

/// Up to this many blocks in a triangle's bounds are all tested, which is quicker than sorting them.
const FEW_BLOCKS: u32 = 8;
/// Interpolated depth may pass that of the nearest corner by a rounding error.
const DEPTH_SLACK: f32 = 1.01;
/// A bit for the first block of each row of a band.
const FIRST_COLUMN: u64 = 0x0001_0001_0001_0001;

/// One over the depth of each pixel; infinite where the view may not draw.
pub struct DepthBuffer {
    pub blocks: [Sixteen<f32>; BLOCKS],
    /// No pixel will hold less, once the batch in hand is drawn.
    farthest: f32,
    origin: IVec2,
    setup: Setup,
}

/// What has been worked out for each triangle of a batch.
#[derive(Default)]
struct Setup {
    edges: Edges,
    q: PlaneTable,
    /// The most and least that `q` can be within the tile.
    nearest: Sixteen<f32>,
    farthest: Sixteen<f32>,
    /// The first and last block of its bounds, as pairs.
    blocks: [Sixteen<u32>; 2],
    long: u32,
    fills_tile: u32,
}

impl DepthBuffer {
    pub fn new() -> Self {
        let blocks = [Sixteen::default(); BLOCKS];
        Self { blocks, farthest: 0.0, origin: IVec2::ZERO, setup: Setup::default() }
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

    /// Those of some blocks in which a triangle may show, if its nearest corner has this `q`.
    pub fn open_to<L: Lanes>(&self, q: f32, among: BlockSet) -> BlockSet {
        let mut words = [among as u64, (among >> 64) as u64];
        L::enter(
            #[inline(always)]
            || {
                for (word, blocks) in words.iter_mut().zip(self.blocks.as_chunks::<64>().0) {
                    for block in ones(*word) {
                        let mut farther = 0;
                        for part in 0..L::PARTS {
                            let depths = Floats::<L>::load(&blocks[block % 64], part);
                            farther |= depths.less(q * DEPTH_SLACK);
                        }
                        *word &= !(u64::from(farther == 0) << block);
                    }
                }
            },
        );
        BlockSet::from(words[1]) << 64 | BlockSet::from(words[0])
    }

    /// Adds to `spans` the visible pixels of up to sixteen triangles. With `WRITE`, they hide what is
    /// behind them; without, only the `open` blocks are looked at.
    pub fn cover<L: Lanes, const WRITE: bool>(
        &mut self,
        chunks: &[Chunk],
        sources: &[Source],
        open: BlockSet,
        spans: &mut Spans,
    ) {
        let batch = Batch::new(sources.iter().map(|source| source.find(chunks)));
        L::enter(
            #[inline(always)]
            || {
                let Self { blocks: depths, farthest, origin, setup } = self;
                (setup.long, setup.fills_tile) = (0, 0);
                for part in 0..batch.parts::<L>() {
                    setup.fill(&batch.outlines::<L>(part, *origin), part);
                }
                let used = (1 << batch.len) - 1;
                if WRITE {
                    for triangle in ones((setup.fills_tile & used).into()) {
                        *farthest = farthest.max(setup.farthest[triangle % WIDEST]);
                    }
                }
                let mut hidden = 0;
                for part in 0..batch.parts::<L>() {
                    hidden |= Floats::<L>::load(&setup.nearest, part).less(*farthest)
                        << (part * L::COUNT);
                }
                for triangle in ones((used & !hidden).into()) {
                    let (q, source) = (setup.q.of::<L>(triangle), sources[triangle]);
                    let mut scan =
                        Scan::<L, WRITE> { depths, q, source, spans: spans.room(), found: 0 };
                    scan.triangle(setup, triangle % WIDEST, open);
                    let found = scan.found;
                    spans.grow(found);
                }
            },
        );
    }
}

impl Setup {
    #[inline(always)]
    fn fill<L: Lanes>(&mut self, outlines: &Outlines<L>, part: usize) {
        let verdict = self.edges.set_up(outlines, part);
        self.long |= verdict.long << (part * L::COUNT);
        self.fills_tile |= verdict.fills_tile << (part * L::COUNT);

        let q = outlines.q_planes(&outlines.shares());
        self.q.store(q, part);
        // Rounding keeps the order of numbers, so these bound what any pixel computes.
        let (across, down) = (q.across * (TILE.x - 1) as f32, q.down * (TILE.y - 1) as f32);
        let nearest = across.max(0.0) + q.at_origin + down.max(0.0);
        nearest.min(outlines.q_range()[1] * DEPTH_SLACK).store(&mut self.nearest, part);
        (across.min(0.0) + q.at_origin + down.min(0.0)).store(&mut self.farthest, part);

        let [a, b, c] =
            [first_pixel(outlines, 0), first_pixel(outlines, 1), first_pixel(outlines, 2)];
        let first = a.signed_min16(b).signed_min16(c);
        let last = a.signed_max16(b).signed_max16(c).sub16(pair(1, 1));
        for (pixel, to) in [first, last].into_iter().zip(&mut self.blocks) {
            let within = pixel.signed_max16(0).signed_min16(pair(TILE.x - 1, TILE.y - 1));
            within.shr16(SIDE.ilog2() as i32).store(to, part);
        }
    }
}

/// The first pixel whose centre is not before a corner, as a pair.
#[inline(always)]
fn first_pixel<L: Lanes>(outlines: &Outlines<L>, corner: usize) -> Ints<L> {
    let round = SUBPIXELS as u32 - 1;
    ((outlines.x[corner] + round) >> SUBPIXEL_BITS)
        .join16((outlines.y[corner] + round) >> SUBPIXEL_BITS)
}

/// The depth test of one triangle, block by block.
struct Scan<'a, L: Lanes, const WRITE: bool> {
    depths: &'a mut [Sixteen<f32>; BLOCKS],
    q: Planes<L>,
    source: Source,
    spans: &'a mut [Span; BLOCKS],
    found: usize,
}

impl<L: Lanes, const WRITE: bool> Scan<'_, L, WRITE> {
    #[inline(always)]
    fn triangle(&mut self, setup: &Setup, triangle: usize, open: BlockSet) {
        let (first, last) =
            (setup.blocks[0][triangle] as usize, setup.blocks[1][triangle] as usize);
        let (columns, mut row, last_row) =
            ([first % COLUMNS, last % COLUMNS], first >> 16, last >> 16);
        let in_columns = ((2u64 << columns[1]) - (1 << columns[0])) * FIRST_COLUMN;
        let (edges, long) = (setup.edges.of::<L>(triangle), setup.long >> triangle & 1 != 0);
        while row <= last_row {
            let rows = (last_row + 1 - row).min(BAND);
            let (mut crossed, first) = (in_columns >> (64 - rows * COLUMNS), row * COLUMNS);
            if !WRITE {
                crossed &= (open >> first) as u64;
            }
            if crossed.count_ones() > FEW_BLOCKS / L::PARTS.min(2) as u32 {
                let [touched, inside] = setup.edges.sort_blocks::<L>(triangle, row, columns);
                for block in ones(crossed & inside) {
                    self.filled(first + block);
                }
                crossed &= touched & !inside;
            }
            if long {
                for block in ones(crossed) {
                    self.crossed::<true>(first + block, &edges);
                }
            } else {
                for block in ones(crossed) {
                    self.crossed::<false>(first + block, &edges);
                }
            }
            row += BAND;
        }
    }

    #[inline(always)]
    fn crossed<const LONG: bool>(&mut self, block: usize, [a, b, c]: &[Edge<L>; 3]) {
        let mut mask = 0;
        for part in 0..L::PARTS {
            let at = layout::coordinate_pairs::<L>(block, part);
            let outside = a.at::<LONG>(at) | b.at::<LONG>(at) | c.at::<LONG>(at);
            // A negative `q` loses to everything, which saves a mask.
            let q = self.q.at(layout::coordinates::<L>(block, part)).bits() | outside & 0x8000_0000;
            mask |= self.test(block, part, q.as_floats());
        }
        self.note(block, mask);
    }

    #[inline(always)]
    fn filled(&mut self, block: usize) {
        let mut mask = 0;
        for part in 0..L::PARTS {
            mask |= self.test(block, part, self.q.at(layout::coordinates::<L>(block, part)));
        }
        self.note(block, mask);
    }

    #[inline(always)]
    fn test(&mut self, block: usize, part: usize, q: Floats<L>) -> u32 {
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
