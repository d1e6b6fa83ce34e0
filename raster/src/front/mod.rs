//! The front end: from a frame's draws to triangles on the screen, sorted by tile.
//!
//! A [`Plan`] cuts the frame into [`Chunk`]s. Each is transformed, lit, culled, clipped and binned
//! by one thread, into memory of its own. Tiles later read the chunks in order.

mod assemble;
mod bins;
mod clip;
mod face;
mod layer;
mod meshlet_light;
mod plan;
mod screen_transform;
mod span_setup;
mod vertices;

pub use face::Face;
pub use layer::Layer;
pub use plan::{Chunk, Pass, Plan, ViewPlan};
pub use screen_transform::{ScreenTransform, ViewRays};
pub use span_setup::FloatPositions;
pub use vertices::VertexCache;

use crate::frame::Frame;
use crate::geometry::{Geometry, Meshlet};
use crate::simd::{Kernel, Lanes};
use assemble::Assembler;
use bins::Bins;
use vertices::DrawSetup;

/// Fills one chunk's bins.
pub struct FillChunk<'a> {
    pub frame: &'a Frame,
    pub plan: &'a Plan,
    pub chunk: &'a mut Chunk,
    pub cache: &'a mut VertexCache,
}

impl Kernel for FillChunk<'_> {
    fn run<L: Lanes>(self) {
        self.fill(|setup, geometry, meshlet, cache, bins, draw| {
            cache.fill::<L>(setup, geometry, meshlet);
            Assembler { setup, cache, bins, draw, banded: false }.assemble::<L>(geometry, meshlet);
        });
    }
}

impl FillChunk<'_> {
    pub fn run_for_spans(self, positions: &mut FloatPositions) {
        self.fill(|setup, geometry, meshlet, cache, bins, draw| {
            positions.fill(setup, geometry, meshlet);
            cache.shade_for_spans(setup, geometry, meshlet);
            Assembler { setup, cache, bins, draw, banded: true }
                .assemble_for_spans(positions, geometry, meshlet);
        });
    }

    fn fill(
        self,
        mut add: impl FnMut(&DrawSetup, &Geometry, &Meshlet, &mut VertexCache, &mut Bins, u32),
    ) {
        let Self { frame, plan, chunk, cache } = self;
        let (view, screen) = (&frame.views()[chunk.view], &plan.views[chunk.view].screen);
        chunk.bins.clear(plan.grid);
        for item in &plan.items[chunk.items.clone()] {
            let draw = &view.draws[item.draw];
            let (geometry, setup) = (view.geometry(draw), DrawSetup::new(view, screen, draw));
            let meshlet = &geometry.meshlets[item.meshlet];
            add(&setup, geometry, meshlet, cache, &mut chunk.bins, item.draw as u32);
        }
        chunk.bins.sort();
    }
}
