//! Takes one view's spans through the steps of shading, sixteen blocks at a time.

use super::Sight;
use super::batch::Batch;
use super::coverage::DepthBuffer;
use super::gradients::Gradients;
use super::layout::{BLOCKS, Pixels};
use super::light_grid::{LightGrid, Subject};
use super::ramps::Ramps;
use super::sample::Taps;
use super::shade::{Shader, Surface};
use super::spans::{Dabs, Span};
use super::swatches::Swatches;
use crate::color::Corners;
use crate::facet::{Facet, Overhead};
use crate::front::Chunk;
use crate::simd::{Lanes, Sixteen, WIDEST};
use crate::style::Style;
use crate::triangle::Triangle;
use std::ops::Range;

/// A tile in the making.
pub struct Canvas {
    pub color: Pixels,
    pub depth: DepthBuffer,
    /// The pixels that masked surfaces have taken.
    pub claimed: [u16; BLOCKS],

    gradients: Gradients,
    light: LightGrid,
    dabs: Dabs,
    ramps: Ramps,
    taps: Taps,
    swatches: Swatches,
}

impl Canvas {
    pub fn new() -> Self {
        Self {
            color: [Sixteen::default(); BLOCKS],
            depth: DepthBuffer::new(),
            claimed: [0; BLOCKS],

            gradients: Gradients::default(),
            light: LightGrid::new(),
            dabs: Dabs::new(),
            ramps: Ramps::default(),
            taps: Taps::default(),
            swatches: Swatches::default(),
        }
    }
}

pub struct Painter<'a> {
    sight: &'a Sight<'a>,
    pub canvas: &'a mut Canvas,
    /// The draw that `style` is for.
    draw: Option<usize>,
    style: Style<'a>,
}

impl<'a> Painter<'a> {
    pub(super) fn new(sight: &'a Sight, canvas: &'a mut Canvas) -> Self {
        Self { sight, canvas, draw: None, style: Style::PLAIN }
    }

    pub fn paint<L: Lanes>(&mut self, chunks: &[Chunk], mut spans: &[Span]) {
        while !spans.is_empty() {
            let sources = self.canvas.dabs.take_batch(&mut spans);
            let batch = Batch::new(sources.iter().map(|source| source.find(chunks)));
            self.canvas.gradients.set_up::<L>(&batch, self.sight.origin);
            let mut first = 0;
            for run in batch.triangles[..batch.len].chunk_by(|a, b| a.draw() == b.draw()) {
                self.switch_to(run[0].draw());
                if self.style.lit {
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
        let Canvas { color, depth, claimed, gradients, light, dabs, ramps, taps, swatches } =
            self.canvas;
        let (range, style) = (dabs.of(triangles), &self.style);
        for first in range.clone().step_by(WIDEST) {
            let (group, count) = (dabs.group(first), (range.end - first).min(WIDEST));
            ramps.set_up::<L>(gradients, style, group, count);
            let dabs = &group[..count];
            if let Some(texels) = style.texels {
                taps.set_up::<L>(ramps, texels, dabs, style.embossed.then_some(light));
            }
            swatches.fill::<L>(style, taps, dabs);
            let surface = Surface {
                color,
                depths: &mut depth.blocks,
                claimed,
                destination: self.sight.destination,
            };
            Shader { style, gradients, ramps, swatches, light, dabs: group }.shade::<L>(surface);
        }
    }

    fn switch_to(&mut self, draw: usize) {
        let draws = &self.sight.view.draws;
        let differs =
            |before: usize| before != draw && draws[before].material != draws[draw].material;
        if self.draw.replace(draw).is_none_or(differs) {
            self.style =
                Style::new(&draws[draw].material, self.sight.view, self.sight.plan.lens.flat);
        }
    }

    /// `index` is the triangle's place in the batch.
    fn light<L: Lanes>(&mut self, triangle: &Triangle, index: usize) {
        let Canvas { gradients, light, dabs, .. } = self.canvas;
        let Sight { view, plan, origin, .. } = *self.sight;
        let mut lights = Overhead::new();
        let facet = Facet::new(triangle, view, plan.lens.rays(origin), &self.style, &mut lights);
        let subject = Subject { facet: &facet, colors: Corners::of(triangle), gradients, index };
        light.fill::<L>(&subject, dabs.of_one(index));
    }
}
