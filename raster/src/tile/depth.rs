//! A tile's depth buffer, and the coverage and depth test of each pixel.

use super::coverage::{BlockQueue, QUEUED_BLOCKS, QueuedBlock, QueuedTriangle, SIDE};
use super::coverage_list::{Appender, BlockCoverage, CoverageList};
use super::layout;
use crate::bits::pair;
use crate::front::ScreenTransform;
use crate::multisample::{SAMPLES, SLOTS};
use crate::simd::{Floats, Group, Ints, Lanes, MAX_LANES, Parts, vectorize};
use crate::tiling::{BLOCK, BLOCKS, COLUMNS, TILE};
use crate::triangle::{Rect, ScreenBounds};
use glam::IVec2;

/// A masked surface hides nothing until it is shaded, so only this many blocks go at a time.
/// One batch of fragments takes them all, so a fragment has the index of its entry.
pub const MASKED_BLOCKS: usize = 48;
/// A power of two that holds those, and the superblock that goes past them.
const PENDING: usize = (SAMPLES * (MASKED_BLOCKS + MAX_LANES)).next_power_of_two();

/// What becomes of the depth of a pixel that passes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DepthWrite {
    Now,
    /// It is kept in [`DepthBuffer::pending`] for the alpha test.
    Pending,
    Never,
}

pub struct DepthBuffer {
    /// The `q` in each slot; infinite where the view may not draw.
    pub slots: [Group<f32>; SLOTS],
    /// How many samples a pixel has.
    pub samples: usize,
    /// For each entry of the coverage list, the `q` that it writes if it passes the alpha test.
    pub pending: [Group<f32>; PENDING],
}

impl DepthBuffer {
    pub fn new() -> Self {
        Self { slots: [Group::default(); _], samples: 1, pending: [Group::default(); _] }
    }

    pub fn clear<L: Lanes>(&mut self, screen: &ScreenTransform, origin: IVec2) {
        let (first, end) = (screen.scissor[0] - origin, screen.scissor[1] - origin);
        self.samples = if screen.is_multisampled { SAMPLES } else { 1 };
        let (samples, slots) = (self.samples, &mut self.slots[..self.samples * BLOCKS]);
        vectorize!(L, || {
            if first.x <= 0 && end.x >= TILE.x {
                for (row, slots) in slots.chunks_exact_mut(COLUMNS * samples).enumerate() {
                    let mut depths = [Ints::<L>::from(0); _];
                    for (part, depth) in depths[..L::PARTS].iter_mut().enumerate() {
                        *depth = cleared(row * COLUMNS, part, [first, end], screen.far_q);
                    }
                    slots.iter_mut().for_each(|slot| {
                        Ints::store_parts(&depths, bytemuck::cast_mut(&mut slot.0))
                    });
                }
                return;
            }
            for (slot, depths) in slots.iter_mut().enumerate() {
                for part in 0..L::PARTS {
                    cleared::<L>(slot >> samples.ilog2(), part, [first, end], screen.far_q)
                        .as_floats()
                        .store(depths, part);
                }
            }
        });
    }

    /// Whether nothing within `bounds` can show in the tile at `origin`.
    pub fn hides<L: Lanes>(&self, bounds: ScreenBounds, origin: IVec2) -> bool {
        let [first, end] = bounds.pixels.map(|at| (at - origin).clamp(IVec2::ZERO, TILE));
        if first.cmpge(end).any() {
            return true;
        }
        let [first, last] = [first, end - 1].map(|at| at.as_usizevec2() / BLOCK);
        vectorize!(L, || {
            let columns = first.x * self.samples..(last.x + 1) * self.samples;
            for row in first.y..last.y + 1 {
                let mut farthest = Floats::<L>::from(f32::INFINITY);
                for block in &self.slots[row * COLUMNS * self.samples..][columns.clone()] {
                    let mut here = Floats::load(block, 0);
                    for part in 1..L::PARTS {
                        here = here.min(Floats::load(block, part));
                    }
                    farthest = farthest.min(here);
                }
                if farthest.greater(bounds.nearest) != L::ALL {
                    return false;
                }
            }
            true
        })
    }

    /// Adds to `list` the visible pixels of some `entries` of the queue.
    /// It stops when [`MASKED_BLOCKS`] are pending, and returns the entries that are left.
    pub fn test<'a, L: Lanes>(
        &mut self,
        queue: &BlockQueue,
        entries: &'a [QueuedBlock],
        write: DepthWrite,
        list: &mut CoverageList,
    ) -> &'a [QueuedBlock] {
        use DepthWrite::{Never, Now, Pending};
        // Each gets a loop of its own, free of the others' branches.
        match (write, queue.has_quad) {
            (Now, true) => vectorize!(L, || self.test_each::<L>(queue, entries, Now, true, list)),
            (Now, false) => vectorize!(L, || self.test_each::<L>(queue, entries, Now, false, list)),
            (Pending, has_quad) => {
                vectorize!(L, || self.test_each::<L>(queue, entries, Pending, has_quad, list))
            }
            (Never, has_quad) => {
                vectorize!(L, || self.test_each::<L>(queue, entries, Never, has_quad, list))
            }
        }
    }

    #[inline(always)]
    fn test_each<'a, L: Lanes>(
        &mut self,
        queue: &BlockQueue,
        entries: &'a [QueuedBlock],
        write: DepthWrite,
        has_quad: bool,
        list: &mut CoverageList,
    ) -> &'a [QueuedBlock] {
        let [a, b, c, d, qs] = bytemuck::cast_ref::<_, [[u32; QUEUED_BLOCKS]; 5]>(&queue.values);
        list.append(
            #[inline(always)]
            |list| {
                let (buffer, queue, mut rest) = (self, queue, entries.iter());
                while (write != DepthWrite::Pending || list.end < MASKED_BLOCKS)
                    && let Some(entry) = rest.next()
                {
                    let (cell, block) = (entry.cell(), entry.block());
                    let QueuedTriangle {
                        steps: [a_steps, b_steps, c_steps, d_steps, q_steps],
                        nearest,
                        coverage,
                    } = &queue.triangles[entry.triangle()];
                    let plane = BlockPlane {
                        steps: Ints::load_parts(q_steps),
                        nearest: (*nearest).into(),
                        coverage: *coverage,
                    };
                    let mut inside = [Ints::<L>::from(u32::MAX); _];
                    if entry.is_whole_superblock() {
                        // It is not rare, but the other path has more need of the registers.
                        std::hint::cold_path();
                        let qs = &qs.as_chunks::<MAX_LANES>().0[cell / MAX_LANES];
                        for (row, qs) in qs.as_chunks::<SIDE>().0.iter().enumerate() {
                            let first = (block + row * COLUMNS).min(BLOCKS - SIDE);
                            for (column, &q) in qs.iter().enumerate() {
                                buffer.test_block(&plane, q, &inside, first + column, write, list);
                            }
                        }
                        continue;
                    }
                    for (part, inside) in inside[..L::PARTS].iter_mut().enumerate() {
                        *inside = (Ints::load(a_steps, part) + a[cell])
                            & (Ints::load(b_steps, part) + b[cell])
                            & (Ints::load(c_steps, part) + c[cell]);
                    }
                    if has_quad {
                        for (part, inside) in inside[..L::PARTS].iter_mut().enumerate() {
                            *inside = *inside & (Ints::load(d_steps, part) + d[cell]);
                        }
                    }
                    buffer.test_block(&plane, qs[cell], &inside, block, write, list);
                }
                rest.as_slice()
            },
        )
    }

    /// `first_q` is that of the block's first pixel. `inside` is negative for those that are covered.
    #[inline(always)]
    pub fn test_block<L: Lanes>(
        &mut self,
        plane: &BlockPlane<L>,
        first_q: u32,
        inside: &Parts<Ints<L>>,
        block: usize,
        write: DepthWrite,
        list: &mut Appender,
    ) {
        let (passed, tied) = self.test_slot(plane, first_q, inside, [block, list.end], write);
        list.push(plane.coverage.with_pixels(block, passed));
        if tied.any().sign_mask() != 0 {
            std::hint::cold_path();
            list.push_tie(plane.coverage.with_pixels(block, tied.mask()));
        }
    }

    /// Returns a mask of the pixels that pass, and those that tie. `pending` is an index into that buffer.
    #[inline(always)]
    pub fn test_slot<L: Lanes>(
        &mut self,
        plane: &BlockPlane<L>,
        first_q: u32,
        inside: &Parts<Ints<L>>,
        [slot, pending]: [usize; 2],
        write: DepthWrite,
    ) -> (u32, Ties<L>) {
        let (mut passes, mut ties) = (*inside, Ties::none());
        for (part, passes) in passes[..L::PARTS].iter_mut().enumerate() {
            // Rounding must not bring a sliver nearer than the bounds that it was culled by.
            let q = (plane.steps[part].as_floats() + f32::from_bits(first_q)).min(plane.nearest);
            let before = Floats::<L>::load(&self.slots[slot], part);
            if write == DepthWrite::Now {
                // Zero is beyond any far plane, so it neither passes nor ties.
                let q = (q.bits() & inside[part].signed_shr(31)).as_floats();
                q.max(before).store(&mut self.slots[slot], part);
                (*passes, ties.0[part]) = ((before - q).bits(), q.bits().equal(before.bits()));
                continue;
            }
            *passes = *passes & (before - q).bits();
            if write == DepthWrite::Pending {
                q.store(&mut self.pending[pending % PENDING], part);
            }
        }
        (Ints::group_sign_mask(&passes), ties)
    }
}

/// The bits of the depths that one part of a block starts with. The scissor is counted from the tile.
#[inline(always)]
fn cleared<L: Lanes>(block: usize, part: usize, [first, end]: Rect, far_q: f32) -> Ints<L> {
    let at = layout::coordinate_pairs::<L>(block, part);
    let inside = !at.sub16(pair(first.x, first.y)) & at.sub16(pair(end.x, end.y));
    Ints::from(far_q.to_bits()).select_negative(inside & inside << 16, f32::INFINITY.to_bits())
}

/// Negative for the pixels that are exactly as near as what was there.
#[derive(Clone, Copy)]
pub struct Ties<L: Lanes>(Parts<Ints<L>>);

impl<L: Lanes> Ties<L> {
    #[inline(always)]
    pub fn none() -> Self {
        Self([0.into(); _])
    }

    /// All its parts in one.
    #[inline(always)]
    pub fn any(&self) -> Ints<L> {
        let mut any = self.0[0];
        for &ties in &self.0[1..L::PARTS] {
            any = any | ties;
        }
        any
    }

    #[inline(always)]
    pub fn mask(&self) -> u32 {
        Ints::group_sign_mask(&self.0)
    }
}

/// What the depth test needs of a triangle.
pub struct BlockPlane<L: Lanes> {
    /// Its [`depth_steps`](super::edges::depth_steps).
    pub steps: Parts<Ints<L>>,
    pub nearest: Floats<L>,
    pub coverage: BlockCoverage,
}
