//! A bound on the depth of each block, to reject a triangle's blocks sixteen at a time.
//!
//! Only blocks that one large triangle covers, or that masked ones have filled, raise it. That costs
//! small opaque triangles nothing.

use super::coverage::SIDE;
use crate::simd::{Floats, Group, Ints, Lanes, vectorize};
use crate::tiling::{BLOCKS, COLUMNS};

/// A superblock may start at any block, and so reach past the tile.
const REACH: usize = SIDE * COLUMNS;

/// No pixel of a block will end up with a smaller `q` than this.
pub struct CoarseDepth([f32; BLOCKS + REACH]);

impl CoarseDepth {
    pub fn new() -> Self {
        Self([0.0; _])
    }

    pub fn clear(&mut self) {
        self.0.fill(0.0);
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
            self.0[block] = f32::from_bits(farthest as u32);
        });
    }

    /// For one part of the superblock that starts at `block`.
    #[inline(always)]
    pub fn load<L: Lanes>(&self, block: usize, part: usize) -> Floats<L> {
        let rows = &self.0[block % BLOCKS..][..REACH];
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
        let rows = &mut self.0[block % BLOCKS..][..REACH];
        for (row, bounds) in
            rows.as_chunks_mut::<COLUMNS>().0.iter_mut().zip(bounds.as_chunks::<SIDE>().0)
        {
            row[..SIDE].copy_from_slice(bounds);
        }
    }
}
