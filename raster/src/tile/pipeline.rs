//! The shading pipeline: takes one view's visible pixels through each step, a round at a time.

use super::batch::Batch;
use super::coverage_list::BlockCoverage;
use super::fragments::{BATCH, FragmentBatch, Fragments};
use super::gradients::Gradients;
use super::interpolants::{Interpolants, ROUND_BLOCKS, Sources};
use super::light_grid::{LightGrid, LitTriangle};
use super::packed::{PackedPixels, sparse_blocks};
use super::sample::{Addressing, Taps};
use super::shade::{Shader, TileBuffers};
use super::texel_batch::TexelBatch;
use super::tile_view::TileView;
use crate::shading_state::ShadingState;
use crate::simd::{Lanes, vectorize};
use crate::surface_light::{LightsInRange, SurfaceLight};
use crate::triangle::{CornerColors, Triangle};
use std::ops::Range;

/// The output of each step of shading.
pub struct Pipeline {
    fragments: FragmentBatch,
    gradients: Gradients,
    light: LightGrid,
    round: Round,
}

struct Round {
    interp: Interpolants,
    taps: Taps,
    texels: TexelBatch,
    packed: PackedPixels,
}

impl Pipeline {
    pub fn new() -> Self {
        let (fragments, gradients) = (FragmentBatch::new(), Gradients::new());
        let round = Round {
            interp: Interpolants::default(),
            taps: Taps::new(),
            texels: TexelBatch::new(),
            packed: PackedPixels::new(),
        };
        Self { fragments, gradients, light: LightGrid::new(), round }
    }

    /// The ids in `coverage` are indices into `triangles`.
    pub fn shade<L: Lanes>(
        &mut self,
        tile: &TileView,
        triangles: &[Triangle],
        mut coverage: &[BlockCoverage],
        buffers: &mut TileBuffers,
    ) {
        let draw = |triangle: &Triangle| &tile.view.draws[triangle.draw()];
        let is_alike =
            |a: &&Triangle, b: &&Triangle| a.draw() == b.draw() || draw(a).is_shaded_like(draw(b));
        while !coverage.is_empty() {
            let ids = self.fragments.take::<L>(&mut coverage);
            for (index, group) in Batch::all(triangles, ids).enumerate() {
                self.gradients.set_up::<L>(group, tile.origin, index);
            }
            let (mut all, len) = ([&triangles[0]; BATCH], ids.len());
            all.iter_mut().zip(ids).for_each(|(to, &id)| *to = &triangles[id as usize]);
            let mut first = 0;
            for run in all[..len].chunk_by(is_alike) {
                let state = ShadingState::new(draw(run[0]), tile.view);
                if state.lit {
                    self.light::<L>(tile, &state, run, first);
                }
                self.shade_run::<L>(&state, first..first + run.len(), buffers);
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
        let (TileView { view, plan, origin, .. }, gradients) = (*tile, &self.gradients);
        self.light.clear();
        for (index, triangle) in (first..).zip(triangles) {
            let mut lights = LightsInRange::new();
            let surface =
                &SurfaceLight::new(triangle, view, plan.screen.rays(origin), state, &mut lights);
            let triangle =
                LitTriangle { surface, colors: CornerColors::of(triangle), gradients, index };
            self.light.add::<L>(&triangle, self.fragments.of(index..index + 1));
        }
    }

    /// Shades some of the batch's triangles, which have one material.
    fn shade_run<L: Lanes>(
        &mut self,
        state: &ShadingState,
        triangles: Range<usize>,
        buffers: &mut TileBuffers,
    ) {
        let Self { fragments, gradients, light, round } = self;
        let shaded = state.lit || gradients.is_shaded(triangles.clone());
        round.shade::<L>(
            Sources { state, gradients, light, shaded },
            fragments.of(triangles),
            buffers,
        );
    }
}

impl Round {
    fn shade<L: Lanes>(&mut self, from: Sources, fragments: Fragments, buffers: &mut TileBuffers) {
        let (Self { interp, taps, texels, packed }, state) = (self, from.state);
        for fragments in fragments.chunks(ROUND_BLOCKS) {
            buffers.prefetcher.advance(2);
            interp.set_up::<L>(from, fragments);
            let interp = &*interp;
            // Blending needs the order drawn, and with no texture a block costs little.
            let sparse = if state.is_solid && state.texture.is_some() {
                sparse_blocks::<L>(fragments)
            } else {
                0
            };
            let dense = fragments.all() & !sparse;
            if let Some(texture) = state.texture {
                // Both ask for their texels before either needs them.
                vectorize!(L, || Addressing::specialize(
                    texture,
                    state.embossed,
                    #[inline(always)]
                    |addressing| { taps.fill::<L>(interp, addressing, dense) }
                ));
                taps.prefetch(texture, dense);
                if sparse != 0 {
                    vectorize!(L, || Addressing::specialize(
                        texture,
                        state.embossed,
                        #[inline(always)]
                        |addressing| { packed.fill::<L>((fragments, sparse), interp, addressing) }
                    ));
                    packed.taps.prefetch(texture, packed.groups());
                }
            }
            if dense != 0 {
                let shown = texels.fill_blocks::<L>(state, taps, fragments.as_slice(), dense);
                Shader { state, interp, texels, fragments }.shade_blocks::<L>(shown, buffers);
            }
            if sparse != 0 {
                texels.fill_packed::<L>(state, packed);
                Shader { state, interp, texels, fragments }.shade_packed::<L>(packed, buffers);
            }
        }
    }
}
