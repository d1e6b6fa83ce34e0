//! The shading pipeline: sets up one view's visible triangles a batch at a time, and lights them.

use super::batch::Batch;
use super::buffers::TileBuffers;
use super::coverage_list::CoverageList;
use super::fragments::{BATCH, FragmentBatch};
use super::gradients::Gradients;
use super::light_grid::{LightGrid, LitTriangle};
use super::round::Round;
use super::sources::Sources;
use super::tile_view::TileView;
use crate::shading_state::ShadingState;
use crate::simd::Lanes;
use crate::surface_light::{LightsInRange, SurfaceLight};
use crate::triangle::{CornerColors, Triangle};

/// What is worked out for a batch.
pub struct Pipeline {
    fragments: FragmentBatch,
    gradients: Gradients,
    light: LightGrid,
    round: Round,
}

impl Pipeline {
    pub fn new() -> Self {
        let (fragments, gradients) = (FragmentBatch::new(), Gradients::new());
        Self { fragments, gradients, light: LightGrid::new(), round: Round::new() }
    }

    /// The ids in `list` are indices into `triangles`.
    pub fn shade<L: Lanes>(
        &mut self,
        tile: &TileView,
        triangles: &[Triangle],
        list: &CoverageList,
        buffers: &mut TileBuffers,
    ) {
        let (coverage, samples) = (list.as_slice(), list.samples());
        let draw = |triangle: &Triangle| &tile.view.draws[triangle.draw()];
        let is_alike =
            |a: &&Triangle, b: &&Triangle| a.draw() == b.draw() || draw(a).is_shaded_like(draw(b));
        let (depth_scale, mut rest) = (tile.plan.screen.depth_scale, coverage);
        while !rest.is_empty() {
            let samples = samples.map(|all| &all[coverage.len() - rest.len()..]);
            let ids = self.fragments.take::<L>(&mut rest);
            for (index, group) in Batch::all(triangles, ids).enumerate() {
                self.gradients.set_up::<L>(group, tile.origin, depth_scale, index);
            }
            let (mut all, len) = ([&triangles[0]; BATCH], ids.len());
            all.iter_mut().zip(ids).for_each(|(to, &id)| *to = &triangles[id as usize]);
            let (triangles, mut first) = (&all[..len], 0);
            for run in triangles.chunk_by(is_alike) {
                let (state, indices) =
                    (&ShadingState::new(draw(run[0]), tile.view), first..first + run.len());
                if state.lit {
                    self.light::<L>(tile, state, run, first);
                }
                let Self { fragments, gradients, light, round } = self;
                let shaded = state.lit || gradients.is_shaded(indices.clone());
                let from = Sources {
                    tile,
                    state,
                    triangles,
                    gradients,
                    light,
                    shaded,
                    depth_scale,
                    samples,
                };
                round.shade::<L>(from, fragments.of(indices), buffers);
                first += run.len();
            }
        }
    }

    /// `first` is the index in the batch of the first of `triangles`.
    fn light<L: Lanes>(
        &mut self,
        tile: &TileView,
        state: &ShadingState,
        triangles: &[&Triangle],
        first: usize,
    ) {
        let (view, rays, gradients) = (tile.view, tile.rays, &self.gradients);
        self.light.clear(&tile.plan.screen);
        for (index, triangle) in (first..).zip(triangles) {
            let mut lights = LightsInRange::new();
            let surface = &SurfaceLight::new(triangle, view, rays, state, &mut lights);
            let triangle =
                LitTriangle { surface, colors: CornerColors::of(triangle), gradients, index };
            self.light.add::<L>(&triangle, self.fragments.of(index..index + 1));
        }
    }
}
