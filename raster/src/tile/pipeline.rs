//! The shading pipeline: takes one view's visible blocks through each step, sixteen at a time.

use super::batch::Batch;
use super::coverage::DepthBuffer;
use super::fragments::{BlockCoverage, FragmentList};
use super::gradients::Gradients;
use super::interpolants::Interpolants;
use super::layout::Pixels;
use super::light_grid::{LightGrid, LitTriangle};
use super::sample::Taps;
use super::shade::{Output, Shader};
use super::texel_batch::TexelBatch;
use super::tile_view::TileView;
use crate::front::Chunk;
use crate::shading_state::ShadingState;
use crate::simd::{Group, Lanes, MAX_LANES};
use crate::surface_light::{LightsInRange, SurfaceLight};
use crate::tiling::BLOCKS;
use crate::triangle::{CornerColors, Triangle};
use std::ops::Range;

/// A tile's colour and depth, and the output of each step of shading.
pub struct TileBuffers {
    pub color: Pixels,
    pub depth: DepthBuffer,
    /// The pixels that masked surfaces have written.
    pub occluded: [u16; BLOCKS],

    gradients: Gradients,
    light: LightGrid,
    blocks: FragmentList,
    interp: Interpolants,
    taps: Taps,
    texels: TexelBatch,
}

impl TileBuffers {
    pub fn new() -> Self {
        Self {
            color: [Group::default(); BLOCKS],
            depth: DepthBuffer::new(),
            occluded: [0; BLOCKS],

            gradients: Gradients::default(),
            light: LightGrid::new(),
            blocks: FragmentList::new(),
            interp: Interpolants::default(),
            taps: Taps::default(),
            texels: TexelBatch::default(),
        }
    }
}

pub struct Pipeline<'a> {
    tile: &'a TileView<'a>,
    pub buffers: &'a mut TileBuffers,
    /// The draw that `state` is for.
    draw: Option<usize>,
    state: ShadingState<'a>,
}

impl<'a> Pipeline<'a> {
    pub(super) fn new(tile: &'a TileView, buffers: &'a mut TileBuffers) -> Self {
        Self { tile, buffers, draw: None, state: ShadingState::PLAIN }
    }

    pub fn shade_all<L: Lanes>(&mut self, chunks: &[Chunk], mut coverage: &[BlockCoverage]) {
        while !coverage.is_empty() {
            let ids = self.buffers.blocks.take_batch(&mut coverage);
            let batch = Batch::new(ids.iter().map(|id| id.find(chunks)));
            self.buffers.gradients.set_up::<L>(&batch, self.tile.origin);
            let mut first = 0;
            for run in batch.triangles[..batch.len].chunk_by(|a, b| a.draw() == b.draw()) {
                self.switch_to(run[0].draw());
                if self.state.lit {
                    for (index, triangle) in (first..).zip(run) {
                        self.light::<L>(triangle, index);
                        self.shade::<L>(index..index + 1);
                    }
                } else {
                    self.shade::<L>(first..first + run.len());
                }
                first += run.len();
            }
        }
    }

    fn shade<L: Lanes>(&mut self, triangles: Range<usize>) {
        let TileBuffers { color, depth, occluded, gradients, light, blocks, interp, taps, texels } =
            self.buffers;
        let (range, state) = (blocks.of(triangles), &self.state);
        for first in range.clone().step_by(MAX_LANES) {
            let (group, count) = (blocks.group(first), (range.end - first).min(MAX_LANES));
            interp.set_up::<L>(gradients, state, group, count);
            let blocks = &group[..count];
            if let Some(texture) = state.texture {
                taps.set_up::<L>(interp, texture, blocks, state.embossed.then_some(light));
            }
            texels.fill::<L>(state, taps, blocks);
            let output =
                Output { color, depths: &mut depth.blocks, occluded, address: self.tile.address };
            Shader { state, gradients, interp, texels, light, blocks: group }.shade::<L>(output);
        }
    }

    fn switch_to(&mut self, draw: usize) {
        let draws = &self.tile.view.draws;
        let differs =
            |before: usize| before != draw && draws[before].material != draws[draw].material;
        if self.draw.replace(draw).is_none_or(differs) {
            self.state = ShadingState::new(&draws[draw].material, self.tile.view);
        }
    }

    /// `index` is the triangle's index in the batch.
    fn light<L: Lanes>(&mut self, triangle: &Triangle, index: usize) {
        let TileBuffers { gradients, light, blocks, .. } = self.buffers;
        let TileView { view, plan, origin, .. } = *self.tile;
        let mut lights = LightsInRange::new();
        let surface =
            SurfaceLight::new(triangle, view, plan.screen.rays(origin), &self.state, &mut lights);
        let triangle =
            LitTriangle { surface: &surface, colors: CornerColors::of(triangle), gradients, index };
        light.fill::<L>(&triangle, blocks.of_one(index));
    }
}
