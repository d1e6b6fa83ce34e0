//! The tile renderer: draws one tile of every view, in memory that stays in the processor's cache.
//!
//! A tile is made of blocks of 4x4 pixels. [`coverage`] finds the blocks of each triangle, and
//! [`depth`] their visible pixels. [`pipeline`] takes those through [`gradients`] (per triangle), and
//! [`round`] through [`interpolants`] (per fragment), and [`sample`], [`texel_batch`] and [`shade`] (per pixel).

mod anchor;
mod batch;
mod buffers;
mod channels;
mod coarse_depth;
mod coverage;
mod coverage_list;
mod custom;
mod debug;
mod depth;
mod depth_output;
mod edges;
mod extra_texels;
mod footprint;
mod fragments;
mod gradients;
mod index_list;
mod interpolant;
mod interpolants;
mod layout;
mod light_grid;
mod packed;
mod passes;
mod pipeline;
mod plane;
mod round;
mod sample;
mod sample_depth;
mod scratch;
mod shade;
mod shadows;
mod sources;
mod texel_batch;
mod tile_view;
mod tiny;
mod transparent;
mod words;

pub use scratch::ThreadScratch;

use crate::frame::{DebugView, Frame};
use crate::front::{Chunk, Plan};
use crate::occupancy::Occupancy;
use crate::shadow_map::ShadowMap;
use crate::simd::{Kernel, Lanes};
use crate::target::TilePixels;
use buffers::TileBuffers;
use tile_view::TileView;

/// Draws one tile of the target.
pub struct DrawTile<'a> {
    pub frame: &'a Frame,
    pub plan: &'a Plan,
    pub chunks: &'a [Chunk],
    /// Those of each view, in order.
    pub shadow_maps: &'a [ShadowMap],
    /// Set if the target is a shadow map, whose depths start infinite.
    pub occupancy: Option<&'a Occupancy>,
    pub scratch: &'a mut ThreadScratch,
    pub pixels: TilePixels<'a>,
}

impl Kernel for DrawTile<'_> {
    fn run<L: Lanes>(mut self) {
        let Self { frame, plan, chunks, .. } = self;
        let tile = self.pixels.index();
        if self.occupancy.is_none() {
            self.pixels.depth_rows().for_each(|row| row.fill(f32::INFINITY));
        }
        let background = if frame.transparent { 0 } else { frame.background & 0xff_ffff };
        let background = Some(background).filter(|_| !plan.layer.keeps_pixels());
        let is_empty =
            frame.debug == DebugView::Off && chunks.iter().all(|it| it.bins.misses(tile));
        let color = &mut self.scratch.buffers.color;
        match (background, is_empty) {
            (_, false) if !self.pixels.has_colors() => return self.draw_views::<L>(),
            (Some(background), true) if self.pixels.has_colors() => {
                return layout::fill_rows::<L>(background, &mut self.pixels);
            }
            (_, true) => return,
            (Some(background), false) => layout::fill::<L>(color, background),
            (None, false) => layout::read_rows(color, &mut self.pixels),
        }
        if frame.transparent {
            layout::invert_alpha::<L>(color);
        }
        self.scratch.buffers.prefetcher = self.pixels.prefetcher();
        self.draw_views::<L>();
        let TileBuffers { color, prefetcher, .. } = &mut *self.scratch.buffers;
        if frame.transparent {
            layout::invert_alpha::<L>(color);
        }
        layout::write_rows::<L>(color, &mut self.pixels, prefetcher);
    }
}

impl DrawTile<'_> {
    fn draw_views<L: Lanes>(&mut self) {
        let Self { frame, plan, chunks, shadow_maps: mut maps, occupancy, .. } = *self;
        let (scratch, pixels) = (&mut *self.scratch, &mut self.pixels);
        let (tile, origin, is_depth_only) = (pixels.index(), pixels.origin(), !pixels.has_colors());
        if frame.debug != DebugView::Off {
            layout::fill::<L>(&mut scratch.debug_counts, 0);
        }
        for (view, plan) in frame.views().iter().zip(&plan.views) {
            let shadow_maps;
            (shadow_maps, maps) = maps.split_at(view.shadows().len());
            let debug = if plan.screen.is_overlay { DebugView::Off } else { frame.debug };
            if debug == DebugView::Off && plan.misses(chunks, tile) {
                continue;
            }
            let rays = plan.screen.rays(origin);
            let tile_view =
                TileView { view, plan, chunks, tile, origin, rays, shadow_maps, is_depth_only };
            channels::begin::<L>(view.channels, &mut scratch.buffers.color, &mut scratch.backdrop);
            scratch.queue.is_multisampled = plan.screen.is_multisampled;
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
            if pixels.has_depths() {
                depth_output::write::<L>(
                    &mut scratch.buffers.depth,
                    &plan.screen,
                    pixels,
                    occupancy,
                );
            }
        }
    }
}
