//! The front end: from a frame's draws to triangles on the screen, sorted by tile.
//!
//! A [`Plan`] cuts the frame into [`Chunk`]s. Each is transformed, lit, culled, clipped and binned
//! by one thread, into memory of its own. Tiles later read the chunks in order.

mod assemble;
mod bins;
mod clip;
mod layer;
mod lens;
mod plan;
mod vertices;

pub use layer::Layer;
pub use lens::{Lens, Rays};
pub use plan::{Chunk, Pass, Plan, ViewPlan};
pub use vertices::VertexCache;

use crate::Frame;
use crate::simd::{Four, Kernel, Lanes};
use assemble::Assembler;
use vertices::Placement;

/// Fills one chunk's bins.
pub struct FillChunk<'a> {
    pub frame: &'a Frame,
    pub plan: &'a Plan,
    pub chunk: &'a mut Chunk,
    pub cache: &'a mut VertexCache,
}

impl Kernel for FillChunk<'_> {
    fn run<L: Lanes>(self) {
        self.fill::<L, false>();
    }
}

impl FillChunk<'_> {
    pub fn run_draft(self) {
        self.fill::<Four, true>();
    }

    fn fill<L: Lanes, const DRAFT: bool>(self) {
        let Self { frame, plan, chunk, cache } = self;
        let (view, lens) = (&frame.views()[chunk.view], &plan.views[chunk.view].lens);
        chunk.bins.clear(plan.grid);
        for piece in &plan.pieces[chunk.pieces.clone()] {
            let draw = &view.draws[piece.draw];
            let geometry = view.geometry(draw);
            let patch = &geometry.patches[piece.patch];
            let placement = &Placement::new(view, lens, draw);
            cache.fill::<L>(placement, geometry, patch);
            let (bins, draw) = (&mut chunk.bins, piece.draw as u32);
            let mut assembler = Assembler { placement, cache, bins, draw, banded: DRAFT };
            match DRAFT {
                true => assembler.assemble_singly(geometry, patch),
                false => assembler.assemble::<L>(geometry, patch),
            }
        }
        chunk.bins.sort();
    }
}
