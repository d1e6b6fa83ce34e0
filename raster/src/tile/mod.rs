//! The tile renderer: draws one tile of every view, in memory that stays in the first-level cache.
//!
//! A tile is 16 by 8 blocks of 4x4 pixels. [`coverage`] finds the visible pixels of each block of a
//! triangle. [`pipeline`] takes those through [`gradients`] (per triangle), [`interpolants`] (per
//! block), and [`sample`], [`texel_batch`] and [`shade`] (per pixel).

mod batch;
mod channels;
mod coverage;
mod debug;
mod edges;
mod fragments;
mod gradients;
mod interpolants;
mod layout;
mod light_grid;
mod pipeline;
mod plane;
mod sample;
mod scratch;
mod shade;
mod texel_batch;
mod tile_view;

pub use scratch::ThreadScratch;

use crate::frame::{DebugView, Frame};
use crate::front::{Chunk, Pass, Plan};
use crate::simd::{Kernel, Lanes};
use crate::target::TilePixels;
use arrayvec::ArrayVec;
use fragments::{CoverageList, TriangleId};
use layout::{ALL_BLOCKS, BlockSet};
use pipeline::Pipeline;
use tile_view::TileView;

/// Masked triangles hide nothing until they are shaded, so only this many go at a time.
const MASKED_BATCH: usize = 4;

/// Draws one tile of the target.
pub struct DrawTile<'a> {
    pub frame: &'a Frame,
    pub plan: &'a Plan,
    pub chunks: &'a [Chunk],
    pub scratch: &'a mut ThreadScratch,
    pub pixels: TilePixels<'a>,
}

impl Kernel for DrawTile<'_> {
    fn run<L: Lanes>(self) {
        let Self { frame, plan, chunks, scratch, mut pixels } = self;
        let (tile, origin) = (pixels.index(), pixels.origin());
        if !plan.layer.keeps_pixels() {
            layout::fill::<L>(&mut scratch.buffers.color, frame.background & 0xff_ffff);
        } else if chunks.iter().all(|chunk| chunk.bins.of_tile(tile).is_empty()) {
            return;
        } else {
            layout::read_rows(&mut scratch.buffers.color, &mut pixels);
        }
        if frame.debug != DebugView::Off {
            layout::fill::<L>(&mut scratch.debug_counts, 0);
        }
        for (view, plan) in frame.views().iter().zip(&plan.views) {
            let tile_view =
                TileView { view, plan, chunks, tile, origin, address: pixels.address() };
            let debug = if plan.screen.is_overlay { DebugView::Off } else { frame.debug };
            if debug == DebugView::Off && plan.misses(chunks, tile) {
                continue;
            }
            channels::begin::<L>(view.channels, &mut scratch.buffers.color, &mut scratch.backdrop);
            scratch.buffers.depth.clear::<L>(&plan.screen, origin);
            match debug {
                DebugView::Off => tile_view.draw::<L>(scratch),
                DebugView::Wireframe => {
                    tile_view.draw::<L>(scratch);
                    debug::wireframe(&tile_view, scratch);
                }
                DebugView::Overdraw => debug::overdraw::<L>(&tile_view, scratch),
            }
            channels::end::<L>(view.channels, &mut scratch.buffers.color, &scratch.backdrop);
        }
        layout::write_rows::<L>(&scratch.buffers.color, &mut pixels);
    }
}

impl TileView<'_> {
    /// A depth pre-pass: opaque surfaces are shaded only after all that can hide them is known, so
    /// each of their pixels is shaded once.
    fn draw<L: Lanes>(&self, scratch: &mut ThreadScratch) {
        let ThreadScratch { buffers, opaque, current, masked, .. } = scratch;
        opaque.clear();
        self.batches(Pass::Opaque, |batch| {
            buffers.depth.cover::<L, true>(self.chunks(Pass::Opaque), batch, ALL_BLOCKS, opaque);
        });

        buffers.occluded.fill(0);
        let mut pipeline = Pipeline::new(self, buffers);
        self.sort_masked(masked);
        let mut candidates = ALL_BLOCKS;
        for batch in masked.chunks(MASKED_BATCH) {
            // A block that hides the nearest of those that are left hides them all.
            let nearest = f32::from_bits(!batch[0].0);
            candidates = pipeline.buffers.depth.unoccluded_blocks::<L>(nearest, candidates);
            if candidates == 0 {
                break;
            }
            let batch: ArrayVec<_, MASKED_BATCH> = batch.iter().map(|&(_, id)| id).collect();
            self.draw_batch::<L>(Pass::Masked, &batch, candidates, &mut pipeline, current);
        }

        opaque.keep_visible(pipeline.buffers.occluded);
        pipeline.shade_all::<L>(self.chunks(Pass::Opaque), opaque.as_slice());
        self.batches(Pass::Ordered, |batch| {
            self.draw_batch::<L>(Pass::Ordered, batch, ALL_BLOCKS, &mut pipeline, current);
        });
    }

    /// A masked surface must be shaded to learn what it hides, so the nearest go first.
    fn sort_masked(&self, sorted: &mut Vec<(u32, TriangleId)>) {
        sorted.clear();
        self.batches(Pass::Masked, |batch| {
            sorted.extend(batch.iter().map(|&id| {
                let [_, nearest] = id.find(self.chunks(Pass::Masked)).q_range();
                (!nearest.to_bits(), id)
            }));
        });
        sorted.sort_unstable();
    }

    fn draw_batch<L: Lanes>(
        &self,
        pass: Pass,
        batch: &[TriangleId],
        candidates: BlockSet,
        pipeline: &mut Pipeline,
        coverage: &mut CoverageList,
    ) {
        coverage.clear();
        pipeline.buffers.depth.cover::<L, false>(self.chunks(pass), batch, candidates, coverage);
        pipeline.shade_all::<L>(self.chunks(pass), coverage.as_slice());
    }
}
