//! The triangles that one view has in one tile.

use super::fragments::TriangleId;
use crate::front::{Chunk, Pass, ViewPlan};
use crate::simd::MAX_LANES;
use crate::target::TileAddress;
use crate::view::View;
use arrayvec::ArrayVec;
use glam::IVec2;

/// What one view has in one tile.
pub struct TileView<'a> {
    pub view: &'a View,
    pub plan: &'a ViewPlan,
    pub chunks: &'a [Chunk],
    pub tile: usize,
    pub origin: IVec2,
    pub address: TileAddress,
}

impl<'a> TileView<'a> {
    #[inline(always)]
    pub fn chunks(&self, pass: Pass) -> &'a [Chunk] {
        &self.chunks[self.plan.passes[pass as usize].clone()]
    }

    /// Calls `visit` with a pass's triangles in order, sixteen at a time.
    #[inline(always)]
    pub fn batches(&self, pass: Pass, mut visit: impl FnMut(&[TriangleId])) {
        let mut batch = ArrayVec::<TriangleId, MAX_LANES>::new();
        for (chunk, Chunk { bins, .. }) in self.chunks(pass).iter().enumerate() {
            let triangles = bins.of_tile(self.tile);
            for (index, &triangle) in triangles.iter().enumerate() {
                if let Some(&later) = triangles.get(index + MAX_LANES) {
                    bins.prefetch(later);
                }
                batch.push(TriangleId::new(chunk, triangle));
                if batch.is_full() {
                    visit(&batch);
                    batch.clear();
                }
            }
        }
        if !batch.is_empty() {
            visit(&batch);
        }
    }
}
