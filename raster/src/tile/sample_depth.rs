//! The coverage and depth test with multisampling.

use super::coverage::{BlockQueue, QUEUED_BLOCKS, QueuedBlock, QueuedTriangle, SIDE};
use super::coverage_list::{Appender, CoverageList};
use super::depth::{BlockPlane, DepthBuffer, DepthWrite, MASKED_BLOCKS, Ties};
use super::edges::{Edges, MAX_EDGES};
use crate::multisample::{SAMPLES, each_sample};
use crate::simd::{Ints, Lanes, MAX_LANES, each_part, vectorize};
use crate::tiling::{BLOCKS, COLUMNS};

/// As [`DepthBuffer::test`].
pub fn test<'a, L: Lanes>(
    buffer: &mut DepthBuffer,
    queue: &BlockQueue,
    entries: &'a [QueuedBlock],
    write: DepthWrite,
    list: &mut CoverageList,
) -> &'a [QueuedBlock] {
    use DepthWrite::{Never, Now, Pending};
    match write {
        Now => vectorize!(L, || test_each::<L>(buffer, queue, entries, Now, list)),
        Pending => vectorize!(L, || test_each::<L>(buffer, queue, entries, Pending, list)),
        Never => vectorize!(L, || test_each::<L>(buffer, queue, entries, Never, list)),
    }
}

#[inline(always)]
fn test_each<'a, L: Lanes>(
    buffer: &mut DepthBuffer,
    queue: &BlockQueue,
    entries: &'a [QueuedBlock],
    write: DepthWrite,
    list: &mut CoverageList,
) -> &'a [QueuedBlock] {
    list.append(
        #[inline(always)]
        |list| {
            let mut rest = entries.iter();
            while (write != DepthWrite::Pending || list.end < MASKED_BLOCKS)
                && let Some(entry) = rest.next()
            {
                let (triangle, cell, block) = (entry.triangle(), entry.cell(), entry.block());
                let test = BlockTest { queue, triangle, cell, block, write };
                if entry.is_whole_superblock() {
                    for index in 0..MAX_LANES {
                        let block = (block + index / SIDE * COLUMNS + index % SIDE) % BLOCKS;
                        let cell = (cell + index) % QUEUED_BLOCKS;
                        BlockTest { cell, block, ..test }.run::<L, 0>(buffer, list);
                    }
                } else if test.is_inside() {
                    test.run::<L, 0>(buffer, list);
                } else if queue.has_quad {
                    test.run::<L, MAX_EDGES>(buffer, list);
                } else {
                    test.run::<L, 3>(buffer, list);
                }
            }
            rest.as_slice()
        },
    )
}

/// One block of a triangle in the queue.
#[derive(Clone, Copy)]
struct BlockTest<'a> {
    queue: &'a BlockQueue,
    triangle: usize,
    cell: usize,
    block: usize,
    write: DepthWrite,
}

impl BlockTest<'_> {
    /// Whether every sample of the block is inside the triangle.
    #[inline(always)]
    fn is_inside(self) -> bool {
        let Self { queue, triangle, cell, .. } = self;
        let values = bytemuck::cast_ref::<_, [[u32; QUEUED_BLOCKS]; MAX_EDGES + 1]>(&queue.values);
        let max =
            |edge: usize| values[edge][cell].wrapping_add(queue.setup.edges[edge].range[triangle]);
        (max(0) & max(1) & max(2) & if queue.has_quad { max(3) } else { u32::MAX }) >> 31 != 0
    }

    #[inline(always)]
    fn run<L: Lanes, const EDGES: usize>(self, buffer: &mut DepthBuffer, list: &mut Appender) {
        let Self { queue, triangle, cell, block, write } = self;
        let QueuedTriangle { steps, nearest, coverage } = &queue.triangles[triangle];
        let values = bytemuck::cast_ref::<_, [[u32; QUEUED_BLOCKS]; MAX_EDGES + 1]>(&queue.values);
        let mut inside = [[Ints::<L>::from(u32::MAX); _]; SAMPLES];
        for (edge, Edges { samples: offsets, .. }) in queue.setup.edges[..EDGES].iter().enumerate()
        {
            each_part::<L>(
                #[inline(always)]
                |part| {
                    let centers = Ints::<L>::load(&steps[edge], part) + values[edge][cell];
                    for (inside, offsets) in inside.iter_mut().zip(offsets) {
                        inside[part] = inside[part] & (centers + offsets[triangle]);
                    }
                },
            );
        }
        let (centers, first_q) =
            (Ints::<L>::load_parts(&steps[MAX_EDGES]), values[MAX_EDGES][cell]);
        let mut plane =
            BlockPlane { steps: centers, nearest: (*nearest).into(), coverage: *coverage };
        let (mut passed, mut ties) = (0u64, [Ties::none(); SAMPLES]);
        each_sample(
            #[inline(always)]
            |sample| {
                let offset = queue.setup.q.samples[sample][triangle];
                for (step, center) in plane.steps[..L::PARTS].iter_mut().zip(&centers) {
                    *step = (center.as_floats() + offset).bits();
                }
                let places = [block * SAMPLES + sample, list.end * SAMPLES + sample];
                let mask;
                (mask, ties[sample]) =
                    buffer.test_slot(&plane, first_q, &inside[sample], places, write);
                passed |= u64::from(mask) << (16 * sample);
            },
        );
        let mask = list.set_samples(passed);
        list.push(coverage.with_pixels(block, mask));
        if (ties[0].any() | ties[1].any() | ties[2].any() | ties[3].any()).sign_mask() != 0 {
            std::hint::cold_path();
            let mut tied = 0;
            each_sample(
                #[inline(always)]
                |sample| tied |= u64::from(ties[sample].mask()) << (16 * sample),
            );
            let mask = list.set_samples(tied);
            list.push_tie(coverage.with_pixels(block, mask));
        }
    }
}
