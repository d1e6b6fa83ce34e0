//! The tile renderer: draws one tile of every view, in memory that stays in the processor's cache.
//!
//! A tile is made of blocks of 4x4 pixels. [`coverage`] finds the blocks of each triangle, and
//! [`depth`] their visible pixels. [`pipeline`] takes those through [`gradients`] (per triangle),
//! [`interpolants`] (per fragment), and [`sample`], [`texel_batch`] and [`shade`] (per pixel).

mod anchor;
mod batch;
mod channels;
mod coarse_depth;
mod coverage;
mod coverage_list;
mod debug;
mod depth;
mod edges;
mod fragments;
mod gradients;
mod index_list;
mod interpolants;
mod layout;
mod light_grid;
mod packed;
mod pipeline;
mod plane;
mod sample;
mod scratch;
mod shade;
mod texel_batch;
mod tile_view;
mod tiny;

pub use scratch::ThreadScratch;

use crate::frame::{DebugView, Frame};
use crate::front::{Chunk, Plan};
use crate::simd::{Kernel, Lanes};
use crate::target::TilePixels;
use tile_view::TileView;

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
        let background = Some(frame.background & 0xff_ffff).filter(|_| !plan.layer.keeps_pixels());
        let is_empty =
            frame.debug == DebugView::Off && chunks.iter().all(|it| it.bins.misses(tile));
        match (background, is_empty) {
            (Some(color), true) => return layout::fill_rows::<L>(color, &mut pixels),
            (None, true) => return,
            (Some(color), false) => layout::fill::<L>(&mut scratch.buffers.color, color),
            (None, false) => layout::read_rows(&mut scratch.buffers.color, &mut pixels),
        }
        scratch.buffers.prefetcher = pixels.prefetcher();
        if frame.debug != DebugView::Off {
            layout::fill::<L>(&mut scratch.debug_counts, 0);
        }
        for (view, plan) in frame.views().iter().zip(&plan.views) {
            let tile_view = TileView { view, plan, chunks, tile, origin };
            let debug = if plan.screen.is_overlay { DebugView::Off } else { frame.debug };
            if debug == DebugView::Off && plan.misses(chunks, tile) {
                continue;
            }
            channels::begin::<L>(view.channels, &mut scratch.buffers.color, &mut scratch.backdrop);
            scratch.queue.coarse_depth.clear();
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
        layout::write_rows::<L>(
            &scratch.buffers.color,
            &mut pixels,
            &mut scratch.buffers.prefetcher,
        );
    }
}
