//! Takes one view's spans through both halves of shading, a material at a time.

use super::batch::Batch;
use super::coverage::DepthBuffer;
use super::fragments::{Fragments, SLOTS};
use super::gradients::Gradients;
use super::interpolate::Interpolator;
use super::layout::{BLOCKS, Pixels};
use super::light_grid::{LightGrid, Subject};
use super::shade;
use super::spans::{Dabs, Span};
use super::style::Style;
use crate::View;
use crate::front::{Chunk, Lens};
use crate::simd::{Lanes, Sixteen, WIDEST};
use crate::triangle::Triangle;
use glam::IVec2;
use std::ops::Range;

/// A tile in the making.
pub struct Canvas {
    pub color: Pixels,
    pub depth: DepthBuffer,
    /// The pixels that masked surfaces have taken.
    pub claimed: [u16; BLOCKS],
    pub fragments: Fragments,
    gradients: Gradients,
    light: LightGrid,
    dabs: Dabs,
}

impl Canvas {
    pub fn new() -> Self {
        Self {
            color: [Sixteen::default(); BLOCKS],
            depth: DepthBuffer::new(),
            claimed: [0; BLOCKS],
            fragments: Fragments::new(),
            gradients: Gradients::default(),
            light: LightGrid::new(),
            dabs: Dabs::new(),
        }
    }
}

pub struct Painter<'a> {
    view: &'a View,
    lens: &'a Lens,
    origin: IVec2,
    pub canvas: &'a mut Canvas,
    /// The draw that `style` is for.
    draw: Option<usize>,
    style: Style<'a>,
}

impl<'a> Painter<'a> {
    pub fn new(view: &'a View, lens: &'a Lens, origin: IVec2, canvas: &'a mut Canvas) -> Self {
        Self { view, lens, origin, canvas, draw: None, style: Style::PLAIN }
    }

    /// Some of the work stays queued until the next [`flush`](Self::flush).
    pub fn paint<L: Lanes>(&mut self, chunks: &[Chunk], mut spans: &[Span]) {
        while !spans.is_empty() {
            let sources = self.canvas.dabs.take_batch(&mut spans);
            let batch = Batch::new(sources.iter().map(|source| source.find(chunks)));
            self.canvas.gradients.set_up::<L>(&batch, self.origin);
            let mut first = 0;
            for run in batch.triangles[..batch.len].chunk_by(|a, b| a.draw() == b.draw()) {
                self.switch_to::<L>(run[0].draw());
                if self.style.lit {
                    for (index, triangle) in (first..).zip(run) {
                        self.light::<L>(triangle, index);
                        self.queue::<L, true>(index..index + 1);
                    }
                } else {
                    self.queue::<L, false>(first..first + run.len());
                }
                first += run.len();
            }
        }
    }

    pub fn flush<L: Lanes>(&mut self) {
        if self.canvas.fragments.len() > 0 {
            shade::flush::<L>(self.canvas, &self.style);
        }
    }

    fn queue<L: Lanes, const LIT: bool>(&mut self, triangles: Range<usize>) {
        let range = self.canvas.dabs.of(triangles);
        for first in range.clone().step_by(WIDEST) {
            let count = (range.end - first).min(WIDEST);
            if self.canvas.fragments.len() + count > SLOTS {
                self.flush::<L>();
            }
            let Canvas { gradients, light, dabs, fragments, .. } = self.canvas;
            let interpolator = Interpolator { gradients, style: &self.style, light };
            interpolator.queue::<L, LIT>(dabs.group(first), count, fragments);
        }
    }

    fn switch_to<L: Lanes>(&mut self, draw: usize) {
        let draws = &self.view.draws;
        let differs =
            |before: usize| before != draw && draws[before].material != draws[draw].material;
        if self.draw.replace(draw).is_none_or(differs) {
            self.flush::<L>();
            self.style = Style::new(&draws[draw].material, self.view, self.lens.flat);
        }
    }

    /// `index` is the triangle's place in the batch.
    fn light<L: Lanes>(&mut self, triangle: &Triangle, index: usize) {
        let Canvas { gradients, light, dabs, .. } = self.canvas;
        let draw = &self.view.draws[triangle.draw()];
        let height_map = self.style.texels.filter(|_| self.style.embossed);
        let subject = Subject {
            triangle,
            gradients,
            index,
            origin: self.origin,
            rays: self.lens.rays(self.origin),
            illumination: &self.view.illumination,
            lights: draw.lights,
            emboss: height_map.map(|texels| (texels, draw.material.emboss)),
        };
        light.fill::<L>(&subject, dabs.of_one(index));
    }
}
