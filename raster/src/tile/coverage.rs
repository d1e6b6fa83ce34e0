//! Finds the blocks that a batch of triangles may show in, and queues them for the depth test.
//!
//! A triangle's bounds are cut into 4x4 cells three times over: a region of 64x64 pixels into
//! superblocks, a superblock into blocks, and a block into pixels. One table of steps serves
//! all three, since only the size of a cell changes. A small triangle starts at its superblock.
//!
//! The blocks of many triangles go into one queue, so no loop's length depends on a small triangle.

use super::batch::Batch;
use super::coarse_depth::CoarseDepth;
use super::coverage_list::BlockCoverage;
use super::edges::{EdgeSetup, MAX_EDGES, depth_steps, edge_steps};
use super::index_list::BitOffsets;
use super::layout;
use crate::bits::{pair, set_bits};
use crate::simd::{Floats, Group, Ints, Lanes, MAX_LANES, Parts, each_part, vectorize};
use crate::tiling::{BLOCKS, COLUMNS, ROWS};
use bytemuck::{Pod, Zeroable};
use glam::IVec2;

/// Cells along the side of a block, a superblock or a region.
pub const SIDE: usize = 4;
const SIDE_BITS: i32 = SIDE.ilog2() as i32;
/// Blocks along the side of a region.
const REGION: usize = SIDE * SIDE;
const _: () = assert!(ROWS <= REGION, "a tile is one row of regions");
const ALL_CELLS: u32 = 0xffff;
/// The area, in pixels, from which a triangle covers enough whole blocks to pay for finding them.
const MIN_THICK_AREA: f32 = 768.0;
/// The queue is flushed once it has this many superblocks, so it always has room for a region's.
const FLUSH_AT: usize = 16;
const SUPERBLOCKS: usize = FLUSH_AT + MAX_LANES;
pub const QUEUED_BLOCKS: usize = SUPERBLOCKS * MAX_LANES;

/// For the last column of blocks that some bounds have in a region, a mask of the blocks that they
/// have in each superblock. The second table is for the last row.
static BLOCKS_WITHIN: [[[u16; MAX_LANES]; REGION]; 2] =
    table!(2, |axis| table!(REGION, |last| table!(MAX_LANES, |cell| {
        let count = (last + 1).saturating_sub([cell % SIDE, cell / SIDE][axis] * SIDE);
        let count = if count < SIDE { count } else { SIDE };
        [((1u32 << count) - 1) * 0x1111, (1 << (SIDE * count)) - 1][axis] as u16
    })));
/// A superblock's first block, counted from its region's.
const SUPERBLOCK_OFFSETS: [u16; MAX_LANES] =
    table!(MAX_LANES, |cell| ((cell / SIDE * COLUMNS + cell % SIDE) * SIDE) as u16);
static BLOCK_OFFSETS: BitOffsets = BitOffsets::new(pair(1, 1), pair(SIDE as i32, COLUMNS as i32));

/// What the depth test needs of a triangle. Its size is a power of two, for a quick index.
#[derive(Clone, Copy, Default)]
#[repr(C, align(512))]
pub struct QueuedTriangle {
    /// What the values of a block add up to at each of its pixels: for each edge, and then `q`
    /// as the bits of floats. Times the side of a cell, it is the same for any larger square's cells.
    pub steps: [Group<u32>; MAX_EDGES + 1],
    pub nearest: f32,
    /// With its id, and no pixels.
    pub coverage: BlockCoverage,
}

/// The same for sixteen cells. An edge's is its minimum over the cell, so it is negative if the
/// edge lets any pixel through. `q` is that of the cell's first pixel.
#[derive(Clone, Copy)]
struct Cells<L: Lanes, const EDGES: usize>([Parts<Ints<L>>; MAX_EDGES + 1]);

/// A block of a triangle, or a whole superblock that is inside it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct QueuedBlock(u32);

impl QueuedBlock {
    const TRIANGLE_SHIFT: u32 = QUEUED_BLOCKS.ilog2();
    const WHOLE: u32 = 1 << 31;

    /// An index into [`BlockQueue::values`].
    #[inline(always)]
    pub fn cell(self) -> usize {
        self.0 as usize % QUEUED_BLOCKS
    }

    /// Its index in the batch.
    #[inline(always)]
    pub fn triangle(self) -> usize {
        (self.0 >> Self::TRIANGLE_SHIFT) as usize % MAX_LANES
    }

    #[inline(always)]
    pub fn block(self) -> usize {
        (self.0 >> 16) as usize % BLOCKS
    }

    #[inline(always)]
    pub fn is_whole_superblock(self) -> bool {
        self.0 & Self::WHOLE != 0
    }
}

pub struct BlockQueue {
    pub setup: EdgeSetup,
    pub is_multisampled: bool,
    /// Without one, the last edge is left out.
    pub has_quad: bool,
    pub triangles: [QueuedTriangle; MAX_LANES],
    /// The [`Cells`] of each superblock in the queue.
    pub values: [[Group<u32>; SUPERBLOCKS]; MAX_EDGES + 1],
    entries: [u32; QUEUED_BLOCKS + MAX_LANES],
    pub coarse_depth: CoarseDepth,
}

/// Runs the depth test on this many [`BlockQueue::entries`].
pub type Flush<'a> = &'a mut dyn FnMut(&mut BlockQueue, usize);

impl BlockQueue {
    pub fn new() -> Self {
        Self {
            setup: EdgeSetup::default(),
            is_multisampled: false,
            has_quad: false,
            triangles: Default::default(),
            values: Default::default(),
            entries: [0; _],
            coarse_depth: CoarseDepth::new(),
        }
    }

    pub fn entries(&self) -> &[QueuedBlock] {
        bytemuck::cast_slice(&self.entries)
    }

    /// Passes the blocks of each triangle to `flush`, in the batch's order. Triangles that are
    /// `opaque` hide later ones.
    pub fn cover<L: Lanes>(
        &mut self,
        batch: Batch,
        has_quad: bool,
        origin: IVec2,
        opaque: bool,
        flush: Flush,
    ) {
        self.has_quad = has_quad;
        match self.has_quad {
            true => self.cover_with::<L, MAX_EDGES>(batch, origin, opaque, flush),
            false => self.cover_with::<L, 3>(batch, origin, opaque, flush),
        }
    }

    fn cover_with<L: Lanes, const EDGES: usize>(
        &mut self,
        batch: Batch,
        origin: IVec2,
        opaque: bool,
        flush: Flush,
    ) {
        vectorize!(L, || for part in 0..batch.parts::<L>() {
            self.setup.fill::<L, EDGES>(
                batch.part::<L>(part).corners::<L>(origin),
                part,
                self.is_multisampled,
            );
        });
        vectorize!(L, || {
            let (queue, mut fill) = (self, Fill::default());
            for triangle in 0..batch.len() {
                let steps = queue.set_up_steps::<L, EDGES>(triangle, batch.ids[triangle]);
                let more = queue.setup.more_blocks[triangle];
                if more & !pair(SIDE as i32 - 1, SIDE as i32 - 1) == 0 {
                    fill = queue.push_small(triangle, steps, more, fill);
                    fill = queue.flush_from(FLUSH_AT, fill, flush);
                    continue;
                }
                let is_thick = batch.triangle(triangle).area() >= MIN_THICK_AREA;
                for left in (0..more as usize % COLUMNS / REGION + 1).map(|region| region * REGION)
                {
                    fill = match is_thick {
                        true => vectorize!(L, || queue.push_region::<L, EDGES>(
                            triangle,
                            left,
                            Some(opaque),
                            fill
                        )),
                        false => vectorize!(L, || queue
                            .push_region::<L, EDGES>(triangle, left, None, fill)),
                    };
                    fill = queue.flush_from(FLUSH_AT, fill, flush);
                }
            }
            queue.flush_from(1, fill, flush);
        });
    }

    #[inline(always)]
    fn set_up_steps<L: Lanes, const EDGES: usize>(
        &mut self,
        triangle: usize,
        id: u32,
    ) -> Cells<L, EDGES> {
        let EdgeSetup { edges: [a, b, c, d], q, nearest, .. } = &self.setup;
        let steps = Cells([
            edge_steps(a, triangle),
            edge_steps(b, triangle),
            edge_steps(c, triangle),
            edge_steps(d, triangle),
            depth_steps(q.dx[triangle], q.dy[triangle]),
        ]);
        let queued = &mut self.triangles[triangle];
        (queued.nearest, queued.coverage) = (nearest[triangle], BlockCoverage::of(id));
        steps.store(queued.steps.each_mut());
        steps
    }

    /// The bounds have `more` columns and rows than one block, and no more than one superblock.
    #[inline(always)]
    fn push_small<L: Lanes, const EDGES: usize>(
        &mut self,
        triangle: usize,
        steps: Cells<L, EDGES>,
        more: u32,
        fill: Fill,
    ) -> Fill {
        let (block, start) =
            (self.setup.first_block[triangle] as usize, self.setup.start(triangle));
        let blocks = steps.subdivide(start, SIDE_BITS);
        let within = first_cells(more as usize % SIDE, (more >> 16) as usize % SIDE);
        self.push(triangle, block, &blocks, blocks.touched() & within, false, fill)
    }

    /// Queues the region that starts `left` blocks into a triangle's bounds. For a triangle that is
    /// thick enough to cover whole blocks, `opaque` is set.
    #[inline(always)]
    fn push_region<L: Lanes, const EDGES: usize>(
        &mut self,
        triangle: usize,
        left: usize,
        opaque: Option<bool>,
        mut fill: Fill,
    ) -> Fill {
        let (setup, triangle) = (&self.setup, triangle % MAX_LANES);
        let (first_block, more) =
            (setup.first_block[triangle] as usize + left, setup.more_blocks[triangle]);
        let last =
            [(more as usize % COLUMNS - left).min(REGION - 1), (more >> 16) as usize % REGION];
        let (columns, rows) = (&BLOCKS_WITHIN[0][last[0]], &BLOCKS_WITHIN[1][last[1]]);

        let steps = Cells::<L, EDGES>::load(&self.triangles[triangle].steps);
        let cells = steps.subdivide(setup.region(triangle, left), 2 * SIDE_BITS);
        let mut superblocks = [Group::default(); MAX_EDGES + 1];
        cells.store(superblocks.each_mut());
        for cell in set_bits((cells.touched() & first_cells(last[0] / SIDE, last[1] / SIDE)).into())
        {
            let (cell, [a, b, c, d, q]) = (cell % MAX_LANES, &superblocks);
            let block = first_block + usize::from(SUPERBLOCK_OFFSETS[cell]);
            let within = u32::from(columns[cell] & rows[cell]);
            let blocks = steps.subdivide([a[cell], b[cell], c[cell], d[cell], q[cell]], SIDE_BITS);
            let shown = self.shown(triangle, block, &blocks) & within;
            let mut is_whole = false;
            if let Some(opaque) = opaque {
                if shown == 0 {
                    continue;
                }
                is_whole = shown
                    & self.occlude(triangle, block, &blocks, if opaque { within } else { 0 })
                    == ALL_CELLS;
            }
            fill = self.push(triangle, block, &blocks, shown, is_whole, fill);
        }
        fill
    }

    /// A mask of the `blocks` that neither an edge nor the coarse depth rejects.
    #[inline(always)]
    fn shown<L: Lanes, const EDGES: usize>(
        &self,
        triangle: usize,
        block: usize,
        blocks: &Cells<L, EDGES>,
    ) -> u32 {
        let (Self { setup, coarse_depth, .. }, mut shown) = (self, [Ints::from(0); _]);
        for (part, shown) in shown[..L::PARTS].iter_mut().enumerate() {
            let nearest = blocks.0[MAX_EDGES][part].as_floats() + setup.q.rise[triangle];
            let behind =
                (nearest.min(setup.nearest[triangle]) - coarse_depth.load(block, part)).bits();
            *shown = blocks.signs([0; _], part) & !behind;
        }
        Ints::group_sign_mask(&shown)
    }

    /// Returns a mask of the `blocks` that are wholly inside. Those of them that are `occluders`
    /// raise the coarse depth.
    #[inline(always)]
    fn occlude<L: Lanes, const EDGES: usize>(
        &mut self,
        triangle: usize,
        block: usize,
        blocks: &Cells<L, EDGES>,
        occluders: u32,
    ) -> u32 {
        let EdgeSetup { edges: [a, b, c, d], q, nearest, .. } = &self.setup;
        let (mut inside, mut bounds, mask) = (0, Group::default(), Ints::from(occluders << 16));
        for part in 0..L::PARTS {
            let signs = blocks.signs(
                [a.range[triangle], b.range[triangle], c.range[triangle], d.range[triangle]],
                part,
            );
            inside |= signs.sign_mask() << (part * L::COUNT);
            let farthest =
                (blocks.0[MAX_EDGES][part].as_floats() + q.fall[triangle]).min(nearest[triangle]);
            let farthest =
                farthest.bits() & (signs & layout::mask_to_signs(mask, part)).signed_shr(31);
            farthest.as_floats().max(self.coarse_depth.load(block, part)).store(&mut bounds, part);
        }
        if occluders != 0 {
            self.coarse_depth.store(block, &bounds);
        }
        inside
    }

    #[inline(always)]
    fn push<L: Lanes, const EDGES: usize>(
        &mut self,
        triangle: usize,
        block: usize,
        blocks: &Cells<L, EDGES>,
        shown: u32,
        is_whole: bool,
        fill: Fill,
    ) -> Fill {
        let superblock = fill.superblocks % SUPERBLOCKS;
        let [a, b, c, d, q] = &mut self.values;
        blocks.store([
            &mut a[superblock],
            &mut b[superblock],
            &mut c[superblock],
            &mut d[superblock],
            &mut q[superblock],
        ]);
        let first = (superblock * MAX_LANES
            + (triangle << QueuedBlock::TRIANGLE_SHIFT | block << 16)) as u32;
        let list =
            self.entries[fill.entries % QUEUED_BLOCKS..].first_chunk_mut().expect("it is padded");
        let added = if is_whole {
            list[0] = first | QueuedBlock::WHOLE;
            1
        } else {
            BLOCK_OFFSETS.expand::<L>(shown, first, list)
        };
        Fill { superblocks: superblock + usize::from(shown != 0), entries: fill.entries + added }
    }

    /// Flushes it if it has this many `superblocks`.
    #[inline(always)]
    fn flush_from(&mut self, superblocks: usize, fill: Fill, flush: Flush) -> Fill {
        if fill.superblocks < superblocks {
            return fill;
        }
        flush(self, fill.entries);
        Fill::default()
    }
}

/// How full a [`BlockQueue`] is.
#[derive(Clone, Copy, Default)]
struct Fill {
    superblocks: usize,
    entries: usize,
}

/// A mask of the cells up to this column and row.
#[inline(always)]
fn first_cells(column: usize, row: usize) -> u32 {
    (BLOCKS_WITHIN[0][column][0] & BLOCKS_WITHIN[1][row][0]).into()
}

impl<L: Lanes, const EDGES: usize> Cells<L, EDGES> {
    #[inline(always)]
    fn zero() -> Self {
        Self([[0.into(); _]; _])
    }

    #[inline(always)]
    fn load([a, b, c, d, q]: &[Group<u32>; MAX_EDGES + 1]) -> Self {
        Self([
            Ints::load_parts(a),
            Ints::load_parts(b),
            Ints::load_parts(c),
            Ints::load_parts(d),
            Ints::load_parts(q),
        ])
    }

    #[inline(always)]
    fn store(&self, to: [&mut Group<u32>; MAX_EDGES + 1]) {
        for (function, to) in to.into_iter().enumerate() {
            if function < EDGES || function == MAX_EDGES {
                Ints::store_parts(&self.0[function], to);
            }
        }
    }

    /// Given a triangle's steps, the cells of a square that has the values `start`. Each is `1 << bits` pixels
    /// wide.
    #[inline(always)]
    fn subdivide(&self, start: [u32; MAX_EDGES + 1], bits: i32) -> Self {
        let mut cells = Self::zero();
        each_part::<L>(
            #[inline(always)]
            |part| {
                for (edge, &start) in start[..EDGES].iter().enumerate() {
                    cells.0[edge][part] = (self.0[edge][part] << bits) + start;
                }
                let q: Floats<L> = self.0[MAX_EDGES][part].as_floats() * (1 << bits) as f32;
                cells.0[MAX_EDGES][part] = (q + f32::from_bits(start[MAX_EDGES])).bits();
            },
        );
        cells
    }

    /// Negative where all the edges are, with `offsets` added.
    #[inline(always)]
    fn signs(&self, offsets: [u32; MAX_EDGES], part: usize) -> Ints<L> {
        let mut signs = Ints::from(u32::MAX);
        for (values, offset) in self.0[..EDGES].iter().zip(offsets) {
            signs = signs & (values[part] + offset);
        }
        signs
    }

    #[inline(always)]
    fn touched(&self) -> u32 {
        let mut touched = [Ints::from(0); _];
        for (part, touched) in touched[..L::PARTS].iter_mut().enumerate() {
            *touched = self.signs([0; _], part);
        }
        Ints::group_sign_mask(&touched)
    }
}
