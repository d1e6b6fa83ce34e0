//! The coverage and depth tests of a tile.

use super::batch::{Batch, BatchCorners};
use super::edges::{Edge, Edges, ROWS_PER_WORD};
use super::fragments::{BlockCoverage, CoverageList, TriangleId};
use super::layout::{self, BlockSet};
use super::plane::{PlaneTable, Planes};
use crate::bits::{pair, set_bits};
use crate::front::{Chunk, ScreenTransform};
use crate::simd::{Floats, Group, Ints, Lanes, MAX_LANES, vectorize};
use crate::tiling::{BLOCK, BLOCKS, COLUMNS, TILE};
use crate::triangle::{SUBPIXEL_BITS, SUBPIXELS};
use glam::IVec2;

/// With up to this many blocks in its bounds, testing all is quicker than classifying.
const FEW_BLOCKS: u32 = 8;
/// Interpolated depth may pass that of the nearest corner by a rounding error.
const DEPTH_SLACK: f32 = 1.01;
/// A bit for the first block of each row in a 64-bit mask.
const FIRST_COLUMN: u64 = 0x0001_0001_0001_0001;

/// One over the depth of each pixel; infinite where the view may not draw.
pub struct DepthBuffer {
    pub blocks: [Group<f32>; BLOCKS],
    /// A lower bound on every pixel's `q`, once the current batch is drawn.
    farthest: f32,
    origin: IVec2,
    setup: Setup,
}

/// What has been worked out for each triangle of a batch.
#[derive(Default)]
struct Setup {
    edges: Edges,
    q: PlaneTable,
    /// The maximum and minimum that `q` can be within the tile.
    nearest: Group<f32>,
    farthest: Group<f32>,
    /// The first and last block of its bounds, as pairs.
    blocks: [Group<u32>; 2],
    long: u32,
    fills_tile: u32,
}

impl DepthBuffer {
    pub fn new() -> Self {
        let blocks = [Group::default(); BLOCKS];
        Self { blocks, farthest: 0.0, origin: IVec2::ZERO, setup: Setup::default() }
    }

    pub fn clear<L: Lanes>(&mut self, screen: &ScreenTransform, origin: IVec2) {
        (self.farthest, self.origin) = (screen.far_q, origin);
        let (first, end) = (screen.scissor[0] - origin, screen.scissor[1] - origin);
        vectorize!(L, || {
            if first.cmple(IVec2::ZERO).all() && end.cmpge(TILE).all() {
                return self.blocks.fill(Group([screen.far_q; MAX_LANES]));
            }
            for (block, depths) in self.blocks.iter_mut().enumerate() {
                for part in 0..L::PARTS {
                    let at = layout::coordinate_pairs::<L>(block, part);
                    let inside = !at.sub16(pair(first.x, first.y)) & at.sub16(pair(end.x, end.y));
                    let far = Ints::<L>::from(screen.far_q.to_bits());
                    let depth =
                        far.select((inside & inside << 16).sign_mask(), f32::INFINITY.to_bits());
                    depth.as_floats().store(depths, part);
                }
            }
        });
    }

    /// The blocks `among` these that do not hide a triangle whose nearest corner has this `q`.
    pub fn unoccluded_blocks<L: Lanes>(&self, q: f32, among: BlockSet) -> BlockSet {
        let mut words = [among as u64, (among >> 64) as u64];
        vectorize!(L, || {
            for (word, blocks) in words.iter_mut().zip(self.blocks.as_chunks::<64>().0) {
                for block in set_bits(*word) {
                    let mut farther = 0;
                    for part in 0..L::PARTS {
                        let depths = Floats::<L>::load(&blocks[block % 64], part);
                        farther |= depths.less(q * DEPTH_SLACK);
                    }
                    *word &= !(u64::from(farther == 0) << block);
                }
            }
        });
        BlockSet::from(words[1]) << 64 | BlockSet::from(words[0])
    }

    /// Adds to `coverage` the visible pixels of up to sixteen triangles. With `WRITE` their depth
    /// is written; without, only the `candidates` are tested.
    pub fn cover<L: Lanes, const WRITE: bool>(
        &mut self,
        chunks: &[Chunk],
        ids: &[TriangleId],
        candidates: BlockSet,
        coverage: &mut CoverageList,
    ) {
        let batch = Batch::new(ids.iter().map(|id| id.find(chunks)));
        vectorize!(L, || {
            let Self { blocks: depths, farthest, origin, setup } = self;
            (setup.long, setup.fills_tile) = (0, 0);
            for part in 0..batch.parts::<L>() {
                setup.fill(&batch.corners::<L>(part, *origin), part);
            }
            let used = (1 << batch.len) - 1;
            if WRITE {
                for triangle in set_bits((setup.fills_tile & used).into()) {
                    *farthest = farthest.max(setup.farthest[triangle % MAX_LANES]);
                }
            }
            let mut hidden = 0;
            for part in 0..batch.parts::<L>() {
                hidden |=
                    Floats::<L>::load(&setup.nearest, part).less(*farthest) << (part * L::COUNT);
            }
            for triangle in set_bits((used & !hidden).into()) {
                let (q, id) = (setup.q.of::<L>(triangle), ids[triangle]);
                let mut scan =
                    Scan::<L, WRITE> { depths, q, id, coverage: coverage.reserve(), found: 0 };
                scan.triangle(setup, triangle % MAX_LANES, candidates);
                let found = scan.found;
                coverage.commit(found);
            }
        });
    }
}

impl Setup {
    #[inline(always)]
    fn fill<L: Lanes>(&mut self, corners: &BatchCorners<L>, part: usize) {
        let flags = self.edges.set_up(corners, part);
        self.long |= flags.long << (part * L::COUNT);
        self.fills_tile |= flags.fills_tile << (part * L::COUNT);

        let q = corners.q_planes(&corners.barycentrics());
        self.q.store(q, part);
        // Rounding keeps the order of numbers, so these bound what any pixel computes.
        let (dx, dy) = (q.dx * (TILE.x - 1) as f32, q.dy * (TILE.y - 1) as f32);
        let nearest = dx.max(0.0) + q.at_origin + dy.max(0.0);
        nearest.min(corners.q_range()[1] * DEPTH_SLACK).store(&mut self.nearest, part);
        (dx.min(0.0) + q.at_origin + dy.min(0.0)).store(&mut self.farthest, part);

        let [a, b, c] = [first_pixel(corners, 0), first_pixel(corners, 1), first_pixel(corners, 2)];
        let first = a.signed_min16(b).signed_min16(c);
        let last = a.signed_max16(b).signed_max16(c).sub16(pair(1, 1));
        for (pixel, to) in [first, last].into_iter().zip(&mut self.blocks) {
            let within = pixel.signed_max16(0).signed_min16(pair(TILE.x - 1, TILE.y - 1));
            within.shr16(BLOCK.ilog2() as i32).store(to, part);
        }
    }
}

/// The first pixel whose centre is not before a corner, as a pair.
#[inline(always)]
fn first_pixel<L: Lanes>(corners: &BatchCorners<L>, corner: usize) -> Ints<L> {
    let round = SUBPIXELS as u32 - 1;
    ((corners.x[corner] + round) >> SUBPIXEL_BITS)
        .join16((corners.y[corner] + round) >> SUBPIXEL_BITS)
}

/// The depth test of one triangle, block by block.
struct Scan<'a, L: Lanes, const WRITE: bool> {
    depths: &'a mut [Group<f32>; BLOCKS],
    q: Planes<L>,
    id: TriangleId,
    coverage: &'a mut [BlockCoverage; BLOCKS],
    found: usize,
}

impl<L: Lanes, const WRITE: bool> Scan<'_, L, WRITE> {
    #[inline(always)]
    fn triangle(&mut self, setup: &Setup, triangle: usize, candidates: BlockSet) {
        let (first, last) =
            (setup.blocks[0][triangle] as usize, setup.blocks[1][triangle] as usize);
        let (columns, mut row, last_row) =
            ([first % COLUMNS, last % COLUMNS], first >> 16, last >> 16);
        let in_columns = ((2u64 << columns[1]) - (1 << columns[0])) * FIRST_COLUMN;
        let (edges, long) = (setup.edges.of::<L>(triangle), setup.long >> triangle & 1 != 0);
        while row <= last_row {
            let rows = (last_row + 1 - row).min(ROWS_PER_WORD);
            let (mut partial, first) = (in_columns >> (64 - rows * COLUMNS), row * COLUMNS);
            if !WRITE {
                partial &= (candidates >> first) as u64;
            }
            if partial.count_ones() > FEW_BLOCKS / L::PARTS.min(2) as u32 {
                let [touched, inside] = setup.edges.classify_blocks::<L>(triangle, row, columns);
                for block in set_bits(partial & inside) {
                    self.full(first + block);
                }
                partial &= touched & !inside;
            }
            if long {
                for block in set_bits(partial) {
                    self.partial::<true>(first + block, &edges);
                }
            } else {
                for block in set_bits(partial) {
                    self.partial::<false>(first + block, &edges);
                }
            }
            row += ROWS_PER_WORD;
        }
    }

    #[inline(always)]
    fn partial<const LONG: bool>(&mut self, block: usize, [a, b, c]: &[Edge<L>; 3]) {
        let mut mask = 0;
        for part in 0..L::PARTS {
            let at = layout::coordinate_pairs::<L>(block, part);
            let outside = a.at::<LONG>(at) | b.at::<LONG>(at) | c.at::<LONG>(at);
            // A negative `q` loses to everything, which saves a mask.
            let q = self.q.at(layout::coordinates::<L>(block, part)).bits() | outside & 0x8000_0000;
            mask |= self.test(block, part, q.as_floats());
        }
        self.record(block, mask);
    }

    #[inline(always)]
    fn full(&mut self, block: usize) {
        let mut mask = 0;
        for part in 0..L::PARTS {
            mask |= self.test(block, part, self.q.at(layout::coordinates::<L>(block, part)));
        }
        self.record(block, mask);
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
    fn record(&mut self, block: usize, mask: u32) {
        self.coverage[self.found % BLOCKS] = BlockCoverage::new(self.id, block, mask);
        self.found += usize::from(mask != 0);
    }
}
