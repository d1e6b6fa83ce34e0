//! The front end: from a frame's draws to triangles on the screen, sorted by tile.
//!
//! A [`Plan`] cuts the frame into [`Chunk`]s. Each is transformed, lit, culled, clipped and binned
//! by one thread, into memory of its own. Tiles later read the chunks in order.

mod assemble;
mod bins;
mod clip;
mod face;
mod glow;
mod layer;
mod lens;
mod plan;
mod rough;
mod vertices;

pub use face::Face;
pub use layer::Layer;
pub use lens::{Lens, Rays};
pub use plan::{Chunk, Pass, Plan, ViewPlan};
pub use rough::Spots;
pub use vertices::VertexCache;

use crate::Frame;
use crate::geometry::{Geometry, Patch};
use crate::simd::{Kernel, Lanes};
use assemble::Assembler;
use bins::Bins;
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
        self.fill(|placement, geometry, patch, cache, bins, draw| {
            cache.fill::<L>(placement, geometry, patch);
            Assembler { placement, cache, bins, draw, banded: false }
                .assemble::<L>(geometry, patch);
        });
    }
}

impl FillChunk<'_> {
    pub fn run_draft(self, spots: &mut Spots) {
        self.fill(|placement, geometry, patch, cache, bins, draw| {
            spots.fill(placement, geometry, patch);
            cache.coat_roughly(placement, geometry, patch);
            Assembler { placement, cache, bins, draw, banded: true }
                .assemble_roughly(spots, geometry, patch);
        });
    }

    fn fill(
        self,
        mut add: impl FnMut(&Placement, &Geometry, &Patch, &mut VertexCache, &mut Bins, u32),
    ) {
        let Self { frame, plan, chunk, cache } = self;
        let (view, lens) = (&frame.views()[chunk.view], &plan.views[chunk.view].lens);
        chunk.bins.clear(plan.grid);
        for piece in &plan.pieces[chunk.pieces.clone()] {
            let draw = &view.draws[piece.draw];
            let (geometry, placement) = (view.geometry(draw), Placement::new(view, lens, draw));
            let patch = &geometry.patches[piece.patch];
            add(&placement, geometry, patch, cache, &mut chunk.bins, piece.draw as u32);
        }
        chunk.bins.sort();
    }
}
