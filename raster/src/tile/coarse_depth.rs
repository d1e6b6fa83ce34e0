//! A bound on the depth of each block, to reject a triangle's blocks sixteen at a time.
//!
//! Blocks that one large triangle covers, or that masked ones have filled, raise it at once. Small
//! opaque triangles do not, so it is measured after them if there is much left for it to reject.

use super::coverage::SIDE;
use crate::simd::{Float4, Floats, Group, Ints, Lanes, MAX_LANES, vectorize};
use crate::tiling::{BLOCKS, COLUMNS};

/// A superblock may start at any block, and so reach past the tile.
const REACH: usize = SIDE * COLUMNS;

/// No pixel of a block will end up with a smaller `q` than this.
pub struct CoarseDepth {
    bounds: [f32; BLOCKS + REACH],
    /// Whether small triangles may hide much that it does not.
    pub is_stale: bool,
}

impl CoarseDepth {
    pub fn new() -> Self {
        Self { bounds: [0.0; _], is_stale: false }
    }

    pub fn clear(&mut self) {
        self.bounds.fill(0.0);
    }

    /// Measures every block, if it is stale.
    pub fn refresh<L: Lanes>(&mut self, slots: &[Group<f32>], samples: usize) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        vectorize!(L, || {
            let groups = slots.chunks_exact(MAX_LANES * samples);
            for (slots, to) in groups.zip(self.bounds[..BLOCKS].as_chunks_mut().0) {
                let mut quads = [[0; 4]; MAX_LANES];
                for (quad, slots) in quads.iter_mut().zip(slots.chunks_exact(samples)) {
                    let rows = slots.iter().flat_map(|slot| slot.as_chunks().0).map(Float4::read);
                    *quad = bytemuck::cast(rows.fold(f32::INFINITY.into(), Float4::min).lanes());
                }
                for part in 0..L::PARTS {
                    let [a, b, c, d] = Ints::<L>::load_quads(
                        #[inline(always)]
                        |lane| quads[part * L::COUNT + lane],
                    );
                    let [a, b, c, d] = [a.as_floats(), b.as_floats(), c.as_floats(), d.as_floats()];
                    a.min(b).min(c.min(d)).store(to, part);
                }
            }
        });
    }

    /// Sets the bounds of some `blocks` from the depths in their slots.
    pub fn measure<L: Lanes>(
        &mut self,
        blocks: impl Iterator<Item = usize>,
        slots: &[Group<f32>],
        samples: usize,
    ) {
        // Floats that are not negative are in the same order as their bits.
        vectorize!(L, || for block in blocks {
            let mut farthest = i32::MAX;
            for slot in &slots[block * samples..][..samples] {
                farthest = slot.iter().fold(farthest, |min, q| min.min(q.to_bits() as i32));
            }
            self.bounds[block] = f32::from_bits(farthest as u32);
        });
    }

    /// For one part of the superblock that starts at `block`.
    #[inline(always)]
    pub fn load<L: Lanes>(&self, block: usize, part: usize) -> Floats<L> {
        let rows = &self.bounds[block % BLOCKS..][..REACH];
        Ints::load_words(
            #[inline(always)]
            |lane| {
                let cell = part * L::COUNT + lane;
                rows[cell / SIDE * COLUMNS + cell % SIDE].to_bits()
            },
        )
        .as_floats()
    }

    #[inline(always)]
    pub fn store(&mut self, block: usize, bounds: &Group<f32>) {
        let rows = &mut self.bounds[block % BLOCKS..][..REACH];
        for (row, bounds) in
            rows.as_chunks_mut::<COLUMNS>().0.iter_mut().zip(bounds.as_chunks::<SIDE>().0)
        {
            row[..SIDE].copy_from_slice(bounds);
        }
    }
}
