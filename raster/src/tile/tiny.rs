//! The depth test of opaque triangles and quads that lie within 2x2 blocks.
//!
//! For them the tables of [`coverage`](super::coverage) would cost more than they save. Their edges
//! fit in sixteen bits, so each block of their bounds is tested directly, to the same result.

use super::batch::Batch;
use super::coverage_list::{BlockCoverage, CoverageList};
use super::depth::{BlockPlane, DepthBuffer, DepthWrite};
use super::edges::{self, BlockBounds};
use crate::bits::pair;
use crate::simd::{Floats, Group, Ints, Lanes, MAX_LANES, vectorize};
use crate::tiling::{BLOCK, BLOCKS, COLUMNS};
use crate::triangle::SUBPIXEL_BITS;
use glam::IVec2;

const CELLS: usize = 4;

/// The pixels of each of the 2x2 blocks, as pairs.
static PIXELS: [Group<u32>; CELLS] = table!(CELLS, |cell| Group(table!(MAX_LANES, |lane| {
    pair((cell % 2 * BLOCK + lane % BLOCK) as i32, (cell / 2 * BLOCK + lane / BLOCK) as i32)
})));

/// For bounds that end at each of those blocks, what their entries add to the first. An entry is a
/// pair: a cell times sixteen plus a triangle, and a block of the tile.
static ENTRIES: [[u32; CELLS]; CELLS] = table!(CELLS, |last| table!(CELLS, |nth| {
    let cell = if last == 2 && nth == 1 { 2 } else { nth };
    pair((cell * MAX_LANES) as i32, (cell / 2 * COLUMNS + cell % 2) as i32)
}));
const ENTRY_COUNTS: [usize; CELLS] = [1, 2, 2, 4];

#[derive(Default)]
struct Setup {
    /// For each edge, its value at the first block's first pixel, and a pair of its steps.
    edges: [[Group<u32>; 2]; edges::MAX_EDGES],
    /// At the first pixel of each block.
    q: [Group<u32>; CELLS],
    q_steps: [Group<f32>; 2],
    nearest: Group<f32>,
    first_block: Group<u32>,
    last_cell: Group<u32>,
    ids: Group<u32>,
}

/// Adds the visible pixels of a batch to `list`, and writes their depth.
pub fn test<L: Lanes, const EDGES: usize>(
    batch: Batch,
    origin: IVec2,
    depth: &mut DepthBuffer,
    list: &mut CoverageList,
) {
    vectorize!(L, || {
        let (mut setup, mut entries, mut len) = (Setup::default(), [0; (MAX_LANES + 1) * CELLS], 0);
        for part in 0..batch.parts::<L>() {
            setup.fill::<L, EDGES>(batch, origin, part);
        }
        for triangle in 0..batch.len() {
            let (first, last) = (
                setup.first_block[triangle] << 16 | triangle as u32,
                setup.last_cell[triangle] as usize % CELLS,
            );
            entries[len % (MAX_LANES * CELLS)..][..CELLS]
                .copy_from_slice(&ENTRIES[last].map(|it| it + first));
            setup.ids[triangle] = batch.ids[triangle];
            len += ENTRY_COUNTS[last];
        }
        let (depth, qs) = (depth, bytemuck::cast_ref::<_, [u32; CELLS * MAX_LANES]>(&setup.q));
        list.append(
            #[inline(always)]
            |list| {
                for &entry in &entries[..len] {
                    let (slot, block) =
                        (entry as usize % qs.len(), (entry >> 16) as usize % BLOCKS);
                    let (cell, triangle) = (slot / MAX_LANES, slot % MAX_LANES);
                    let mut inside = [Ints::<L>::from(u32::MAX); _];
                    for (part, inside) in inside[..L::PARTS].iter_mut().enumerate() {
                        for [at_origin, steps] in &setup.edges[..EDGES] {
                            *inside = *inside
                                & (Ints::load(&PIXELS[cell], part).dot16(steps[triangle])
                                    + at_origin[triangle]);
                        }
                    }
                    let plane = BlockPlane {
                        steps: edges::depth_steps(
                            setup.q_steps[0][triangle],
                            setup.q_steps[1][triangle],
                        ),
                        nearest: setup.nearest[triangle].into(),
                        coverage: BlockCoverage::of(setup.ids[triangle]),
                    };
                    depth.test_block(&plane, qs[slot], &inside, block, DepthWrite::Now, list);
                }
            },
        );
    });
}

impl Setup {
    #[inline(always)]
    fn fill<L: Lanes, const EDGES: usize>(&mut self, batch: Batch, origin: IVec2, part: usize) {
        let BlockBounds { corners, first_block, more_blocks } =
            BlockBounds::<L>::new::<EDGES>(batch.part::<L>(part).corners(origin), false);
        first_block.store(&mut self.first_block, part);
        more_blocks.dot16(pair(1, 2)).store(&mut self.last_cell, part);

        let q = corners.q_planes(&corners.barycentrics());
        for (cell, to) in self.q.iter_mut().enumerate() {
            let steps: Floats<L> = q.dx * (cell % 2) as f32 + q.dy * (cell / 2) as f32;
            (steps * BLOCK as f32 + q.at_origin).bits().store(to, part);
        }
        q.dx.store(&mut self.q_steps[0], part);
        q.dy.store(&mut self.q_steps[1], part);
        corners.nearest().store(&mut self.nearest, part);

        for (from, [at_origin, steps]) in self.edges[..EDGES].iter_mut().enumerate() {
            let (x, y, to) = (corners.x[from], corners.y[from], (from + 1) % EDGES);
            let (dx, dy) = (corners.y[to] - y, x - corners.x[to]);
            let exact = edges::top_left_bias(dx, dy) - dx.join16(dy).dot16(x.join16(y));
            exact.signed_shr(SUBPIXEL_BITS).store(at_origin, part);
            dx.join16(dy).store(steps, part);
        }
    }
}
