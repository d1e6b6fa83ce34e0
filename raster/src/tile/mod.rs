//! The back end: draws one tile of every view, in memory that stays in the first-level cache.
//!
//! A tile is 16 by 8 blocks of 4x4 pixels. [`coverage`] turns a triangle into spans: a block and a
//! mask of its pixels. [`painter`] takes those through [`gradients`] (per triangle), [`ramps`] (per
//! block), [`sample`], [`swatches`] and [`shade`] (per pixel).

mod batch;
mod channels;
mod coverage;
mod debug;
mod edges;
mod gradients;
mod layout;
mod light_grid;
mod painter;
mod plane;
mod ramps;
mod sample;
mod shade;
mod spans;
mod swatches;

pub use layout::{Destination, TILE, TileGrid};

use crate::front::{Chunk, Pass, Plan, ViewPlan};
use crate::simd::{Kernel, Lanes, Sixteen, WIDEST};
use crate::target::TilePixels;
use crate::{DebugView, Frame, View};
use arrayvec::ArrayVec;

use glam::IVec2;
use layout::{ALL_BLOCKS, BLOCKS, BlockSet, Pixels};
use painter::{Canvas, Painter};
use spans::{Source, Spans};

/// Masked triangles hide nothing until they are shaded, so only this many go at a time.
const MASKED_BATCH: usize = 4;

/// One thread's working memory.
pub struct Workbench {
    canvas: Canvas,
    opaque: Spans,
    /// The spans of one batch of masked or blended triangles.
    others: Spans,
    /// Masked triangles with their sort keys.
    masked: Vec<(u32, Source)>,
    /// The tile as it was before a view that writes only some channels.
    backdrop: Pixels,
    /// What a debug view has counted or marked.
    tally: Pixels,
}

impl Workbench {
    pub fn new() -> Self {
        let blank = [Sixteen::default(); BLOCKS];
        Self {
            canvas: Canvas::new(),
            opaque: Spans::new(),
            others: Spans::new(),
            masked: Vec::with_capacity(1024),
            backdrop: blank,
            tally: blank,
        }
    }

    /// How many masked triangles of one tile it can sort without growing.
    pub fn room(&self) -> usize {
        self.masked.capacity()
    }

    pub fn make_room(&mut self, triangles: usize) {
        self.masked.clear();
        self.masked.reserve_exact(triangles);
    }
}

/// Draws one tile of the target.
pub struct DrawTile<'a> {
    pub frame: &'a Frame,
    pub plan: &'a Plan,
    pub chunks: &'a [Chunk],
    pub bench: &'a mut Workbench,
    pub pixels: TilePixels<'a>,
}

impl Kernel for DrawTile<'_> {
    fn run<L: Lanes>(self) {
        let Self { frame, plan, chunks, bench, mut pixels } = self;
        let (tile, origin) = (pixels.index(), pixels.origin());
        if !plan.layer.keeps_pixels() {
            layout::fill::<L>(&mut bench.canvas.color, frame.background & 0xff_ffff);
        } else if chunks.iter().all(|chunk| chunk.bins.of_tile(tile).is_empty()) {
            return;
        } else {
            layout::read_rows(&mut bench.canvas.color, &mut pixels);
        }
        if frame.debug != DebugView::Off {
            layout::fill::<L>(&mut bench.tally, 0);
        }
        for (view, plan) in frame.views().iter().zip(&plan.views) {
            let sight =
                Sight { view, plan, chunks, tile, origin, destination: pixels.destination() };
            let debug = if plan.lens.flat { DebugView::Off } else { frame.debug };
            if debug == DebugView::Off && sight.is_empty() {
                continue;
            }
            channels::begin::<L>(view.channels, &mut bench.canvas.color, &mut bench.backdrop);
            bench.canvas.depth.clear::<L>(&plan.lens, origin);
            match debug {
                DebugView::Off => sight.draw::<L>(bench),
                DebugView::Wireframe => {
                    sight.draw::<L>(bench);
                    debug::wireframe(&sight, bench);
                }
                DebugView::Overdraw => debug::overdraw::<L>(&sight, bench),
            }
            channels::end::<L>(view.channels, &mut bench.canvas.color, &bench.backdrop);
        }
        layout::write_rows::<L>(&bench.canvas.color, &mut pixels);
    }
}

/// What one view has in one tile.
struct Sight<'a> {
    view: &'a View,
    plan: &'a ViewPlan,
    chunks: &'a [Chunk],
    tile: usize,
    origin: IVec2,
    destination: Destination,
}

impl<'a> Sight<'a> {
    #[inline(always)]
    fn chunks(&self, pass: Pass) -> &'a [Chunk] {
        &self.chunks[self.plan.passes[pass as usize].clone()]
    }

    fn is_empty(&self) -> bool {
        let [first, .., last] = &self.plan.passes;
        self.chunks[first.start..last.end]
            .iter()
            .all(|chunk| chunk.bins.of_tile(self.tile).is_empty())
    }

    /// Calls `visit` with a pass's triangles in order, sixteen at a time.
    #[inline(always)]
    fn batches(&self, pass: Pass, mut visit: impl FnMut(&[Source])) {
        let mut batch = ArrayVec::<Source, WIDEST>::new();
        for (chunk, Chunk { bins, .. }) in self.chunks(pass).iter().enumerate() {
            let triangles = bins.of_tile(self.tile);
            for (index, &triangle) in triangles.iter().enumerate() {
                if let Some(&later) = triangles.get(index + WIDEST) {
                    bins.prefetch(later);
                }
                batch.push(Source::new(chunk, triangle));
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

    /// Finds every solid surface before it shades any opaque one, so each of those pixels is shaded
    /// once.
    fn draw<L: Lanes>(&self, bench: &mut Workbench) {
        let Workbench { canvas, opaque, others, masked, .. } = bench;
        opaque.clear();
        self.batches(Pass::Opaque, |batch| {
            canvas.depth.cover::<L, true>(self.chunks(Pass::Opaque), batch, ALL_BLOCKS, opaque);
        });

        canvas.claimed.fill(0);
        let mut painter = Painter::new(self, canvas);
        self.sort_masked(masked);
        let mut open = ALL_BLOCKS;
        for batch in masked.chunks(MASKED_BATCH) {
            // A block that hides the nearest of those that are left hides them all.
            let nearest = f32::from_bits(!batch[0].0);
            open = painter.canvas.depth.open_to::<L>(nearest, open);
            if open == 0 {
                break;
            }
            let batch: ArrayVec<_, MASKED_BATCH> =
                batch.iter().map(|&(_, source)| source).collect();
            self.draw_batch::<L>(Pass::Masked, &batch, open, &mut painter, others);
        }

        opaque.keep_visible(painter.canvas.claimed);
        painter.paint::<L>(self.chunks(Pass::Opaque), opaque.as_slice());
        self.batches(Pass::Ordered, |batch| {
            self.draw_batch::<L>(Pass::Ordered, batch, ALL_BLOCKS, &mut painter, others);
        });
    }

    /// A masked surface must be shaded to learn what it hides, so the nearest go first.
    fn sort_masked(&self, sorted: &mut Vec<(u32, Source)>) {
        sorted.clear();
        self.batches(Pass::Masked, |batch| {
            sorted.extend(batch.iter().map(|&source| {
                let [_, nearest] = source.find(self.chunks(Pass::Masked)).q_range();
                (!nearest.to_bits(), source)
            }));
        });
        sorted.sort_unstable();
    }

    fn draw_batch<L: Lanes>(
        &self,
        pass: Pass,
        batch: &[Source],
        open: BlockSet,
        painter: &mut Painter,
        spans: &mut Spans,
    ) {
        spans.clear();
        painter.canvas.depth.cover::<L, false>(self.chunks(pass), batch, open, spans);
        painter.paint::<L>(self.chunks(pass), spans.as_slice());
    }
}
