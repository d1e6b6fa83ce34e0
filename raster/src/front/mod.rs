//! The front end: from a frame's draws to triangles on the screen, sorted by tile.
//!
//! A [`Plan`] cuts the frame into [`Chunk`]s. One thread takes each, and fills memory of its own
//! that tiles later read. A meshlet that is out of view is dropped. A solid one that is small on the
//! screen is binned whole, since only its tiles will know whether it is hidden. The rest are
//! transformed, lit, culled and clipped here, and their triangles binned.

mod assemble;
mod bins;
mod bounds;
mod clip;
mod cull;
mod depth_scale;
mod layer;
mod plan;
mod screen_transform;
mod tile_lists;
mod tiny_faces;
mod vertices;

pub use assemble::{MeshletScratch, Shape, clip};
pub use bins::{Bins, DeferredMeshlet};
pub use depth_scale::DepthScale;
pub use layer::Layer;
pub use plan::{Chunk, Pass, Plan, ViewPlan};
pub use screen_transform::{GUARD_BAND, ScreenTransform, ViewRays};
pub use tiny_faces::{TinyFace, TinyFaces};
pub use vertices::{DrawSetup, VertexCache};

use crate::frame::{DebugView, Frame};
use crate::geometry::Meshlet;
use crate::simd::{Kernel, Lanes};
use crate::tiling::TileGrid;
use crate::triangle::ScreenBounds;
use crate::view::View;
use bounds::Frustum;

/// Fewer triangles than this are transformed in about the time that their bounds would take.
const MIN_TRIANGLES_TO_CULL: usize = 8;
/// A deferred meshlet is transformed again for each tile that shows it.
const MAX_DEFERRED_TILES: i32 = 4;

/// Fills one chunk's bins.
pub struct FillChunk<'a> {
    pub frame: &'a Frame,
    pub plan: &'a Plan,
    pub chunk: &'a mut Chunk,
    pub scratch: &'a mut MeshletScratch,
}

impl Kernel for FillChunk<'_> {
    fn run<L: Lanes>(self) {
        self.fill(true, |setup, meshlet, scratch, bins| {
            scratch.vertices.transform::<L>(setup, meshlet);
            let first = bins.triangles.len();
            scratch.assemble::<L>(setup, meshlet, setup.screen.scissor, &mut bins.triangles);
            bins.count += scratch.started();
            bins.add(first, scratch.bounds());
        });
    }
}

impl<'a> FillChunk<'a> {
    pub fn view(&self) -> (&'a View, &'a ScreenTransform) {
        (&self.frame.views()[self.chunk.view], &self.plan.views[self.chunk.view].screen)
    }

    /// Calls `add` with each meshlet that may be in view, and is not deferred.
    pub fn fill(
        self,
        may_defer: bool,
        mut add: impl FnMut(&DrawSetup, &Meshlet, &mut MeshletScratch, &mut Bins),
    ) {
        let (view, screen) = self.view();
        let Self { frame, plan, chunk: Chunk { items, bins, .. }, scratch } = self;
        bins.clear(plan.grid);
        for item in &plan.items[items.clone()] {
            let mut setup = DrawSetup::new(view, screen, item.draw);
            // A debug view shows every triangle, hidden or not.
            if frame.debug != DebugView::Off && !screen.is_overlay {
                setup.max_quad_error = 0.0;
            }
            let may_defer = may_defer
                && frame.debug == DebugView::Off
                && Pass::of(setup.draw, screen) != Pass::Ordered;
            let may_cull =
                setup.draw.mesh.is_some() && setup.draw.triangles >= MIN_TRIANGLES_TO_CULL;
            let frustum = may_cull.then(|| Frustum::new(&setup));
            for index in item.meshlets.clone() {
                let meshlet = &setup.geometry.meshlets[index];
                if let (Some(frustum), Some(summary)) = (&frustum, &meshlet.summary) {
                    let Some(in_view) = frustum.place(summary) else { continue };
                    if may_defer && let Some(bounds) = in_view.bounds().filter(is_small) {
                        bins.defer(DeferredMeshlet {
                            draw: item.draw,
                            meshlet: index as u32,
                            bounds,
                        });
                        continue;
                    }
                }
                add(&setup, meshlet, scratch, bins);
            }
        }
        bins.sort();
    }
}

fn is_small(bounds: &ScreenBounds) -> bool {
    let [first, last] = TileGrid::tiles_of(bounds.pixels);
    (last - first + 1).element_product() <= MAX_DEFERRED_TILES
}
