//! The back end: draws one tile of every view, in memory that stays in the first-level cache.
//!
//! A tile is 16 by 8 blocks of 4x4 pixels. [`coverage`] turns a triangle into spans: a block and a
//! mask of its pixels. [`painter`] works out their texture addresses and colours, and [`shade`]
//! fetches, filters and blends.

mod channels;
mod coverage;
mod debug;
mod footprint;
mod fragments;
mod interpolate;
mod layout;
mod light_grid;
mod painter;
mod plane;
mod shade;
mod spans;
mod style;

pub use layout::{TILE, TileGrid};

use crate::front::{Chunk, Pass, Plan, ViewPlan};
use crate::simd::{Kernel, Lanes, Sixteen};
use crate::target::TilePixels;
use crate::triangle::Triangle;
use crate::{DebugView, Frame, View};
use coverage::DepthBuffer;
use fragments::Fragments;
use glam::IVec2;
use layout::{BLOCKS, Pixels};
use painter::{Canvas, Painter};
use spans::{Source, Span, Spans};

/// One thread's working memory.
pub struct Workbench {
    canvas: Canvas,
    opaque: Spans,
    /// The spans of one masked or blended triangle.
    spans: [Span; BLOCKS],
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
            canvas: Canvas::new(blank, DepthBuffer::new(), Fragments::new()),
            opaque: Spans::new(),
            spans: [Span::default(); BLOCKS],
            masked: Vec::with_capacity(1024),
            backdrop: blank,
            tally: blank,
        }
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
        layout::fill::<L>(&mut bench.canvas.color, frame.background & 0xff_ffff);
        if frame.debug != DebugView::Off {
            layout::fill::<L>(&mut bench.tally, 0);
        }
        for (view, plan) in frame.views().iter().zip(&plan.views) {
            let sight = Sight { view, plan, chunks, tile, origin };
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
}

impl<'a> Sight<'a> {
    #[inline(always)]
    fn chunks(&self, pass: Pass) -> &'a [Chunk] {
        &self.chunks[self.plan.passes[pass as usize].clone()]
    }

    fn all_triangles(&self) -> impl Iterator<Item = &'a Triangle> {
        let [first, .., last] = &self.plan.passes;
        self.chunks[first.start..last.end].iter().flat_map(|Chunk { bins, .. }| {
            bins.of_tile(self.tile).iter().map(|&index| &bins.triangles[index as usize])
        })
    }

    fn is_empty(&self) -> bool {
        self.all_triangles().next().is_none()
    }

    /// Finds every solid surface before it shades any opaque one, so each of those pixels is shaded
    /// once.
    fn draw<L: Lanes>(&self, bench: &mut Workbench) {
        let Workbench { canvas, opaque, masked, spans, .. } = bench;
        self.find_opaque::<L>(&mut canvas.depth, opaque);
        canvas.claimed.fill(0);
        let mut painter = Painter::new(self.view, &self.plan.lens, self.origin, canvas);
        self.draw_masked::<L>(&mut painter, masked, spans);
        opaque.keep_visible(painter.claimed());
        self.shade_opaque::<L>(&mut painter, opaque);
        self.draw_ordered::<L>(&mut painter, spans);
    }

    fn find_opaque<L: Lanes>(&self, depth: &mut DepthBuffer, spans: &mut Spans) {
        spans.clear();
        L::enter(
            #[inline(always)]
            || {
                for (chunk, Chunk { bins, .. }) in self.chunks(Pass::Opaque).iter().enumerate() {
                    for &index in bins.of_tile(self.tile) {
                        let (triangle, source) =
                            (&bins.triangles[index as usize], Source::new(chunk, index));
                        let found = depth.cover::<L, true>(triangle, source, spans.room());
                        spans.grow(found);
                    }
                }
            },
        );
    }

    /// A masked surface must be shaded to learn what it hides, so the nearest go first.
    fn draw_masked<L: Lanes>(
        &self,
        painter: &mut Painter,
        sorted: &mut Vec<(u32, Source)>,
        spans: &mut [Span; BLOCKS],
    ) {
        let chunks = self.chunks(Pass::Masked);
        sorted.clear();
        for (chunk, Chunk { bins, .. }) in chunks.iter().enumerate() {
            sorted.extend(bins.of_tile(self.tile).iter().map(|&index| {
                let [_, nearest] = bins.triangles[index as usize].q_range();
                (!nearest.to_bits(), Source::new(chunk, index))
            }));
        }
        sorted.sort_unstable();
        for (_, source) in sorted.iter() {
            painter.draw::<L>(source.find(chunks), spans);
            painter.flush_if_stale::<L>();
        }
        painter.flush::<L>();
    }

    fn shade_opaque<L: Lanes>(&self, painter: &mut Painter, spans: &Spans) {
        let chunks = self.chunks(Pass::Opaque);
        L::enter(
            #[inline(always)]
            || {
                for run in spans.as_slice().chunk_by(|a, b| a.source() == b.source()) {
                    painter.paint::<L>(run[0].source().find(chunks), run);
                }
            },
        );
    }

    fn draw_ordered<L: Lanes>(&self, painter: &mut Painter, spans: &mut [Span; BLOCKS]) {
        for Chunk { bins, .. } in self.chunks(Pass::Ordered) {
            for &index in bins.of_tile(self.tile) {
                painter.draw::<L>(&bins.triangles[index as usize], spans);
            }
        }
        painter.flush::<L>();
    }
}
