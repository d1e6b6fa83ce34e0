//! Takes one view's triangles through both halves of shading, a material at a time.

use super::coverage::DepthBuffer;
use super::fragments::{Fragments, SLOTS};
use super::interpolate::{Gradients, Tables};
use super::layout::{BLOCKS, Pixels};
use super::light_grid::{LightGrid, Subject};
use super::shade;
use super::spans::{Source, Span};
use super::style::Style;
use crate::View;
use crate::front::Lens;
use crate::simd::Lanes;
use crate::triangle::Triangle;
use glam::IVec2;

/// Masked pixels hide nothing while they wait, so few should.
const MOST_WAITING_MASKED: usize = 16;

/// A tile in the making.
pub struct Canvas {
    pub color: Pixels,
    pub depth: DepthBuffer,
    /// The pixels that masked surfaces have taken.
    pub claimed: [u16; BLOCKS],
    pub fragments: Fragments,
    tables: Tables,
}

impl Canvas {
    pub fn new(color: Pixels, depth: DepthBuffer, fragments: Fragments) -> Self {
        let tables = Tables { footprints: Default::default(), light: LightGrid::new() };
        Self { color, depth, claimed: [0; BLOCKS], fragments, tables }
    }
}

pub struct Painter<'a> {
    view: &'a View,
    lens: &'a Lens,
    origin: IVec2,
    canvas: &'a mut Canvas,
    /// The draw that `style` is for.
    draw: Option<usize>,
    style: Style<'a>,
}

impl<'a> Painter<'a> {
    pub fn new(view: &'a View, lens: &'a Lens, origin: IVec2, canvas: &'a mut Canvas) -> Self {
        Self { view, lens, origin, canvas, draw: None, style: Style::PLAIN }
    }

    pub fn claimed(&self) -> [u16; BLOCKS] {
        self.canvas.claimed
    }

    /// Paints whatever part of a triangle passes the depth test.
    pub fn draw<L: Lanes>(&mut self, triangle: &Triangle, spans: &mut [Span; BLOCKS]) {
        L::enter(
            #[inline(always)]
            || {
                let found = self.canvas.depth.cover::<L, false>(triangle, Source::default(), spans);
                if found > 0 {
                    self.paint::<L>(triangle, &spans[..found]);
                }
            },
        );
    }

    /// Paints these `spans` of a triangle, of which there is at least one.
    #[inline(always)]
    pub fn paint<L: Lanes>(&mut self, triangle: &Triangle, spans: &[Span]) {
        if self.draw != Some(triangle.draw()) {
            self.switch_to::<L>(triangle.draw());
        }
        if self.style.lit {
            self.light::<L>(triangle, spans);
            L::enter(
                #[inline(always)]
                || self.queue::<L, true>(triangle, spans),
            );
        } else {
            self.queue::<L, false>(triangle, spans);
        }
    }

    pub fn flush<L: Lanes>(&mut self) {
        if self.canvas.fragments.len() > 0 {
            shade::flush::<L>(self.canvas, &self.style);
        }
    }

    pub fn flush_if_stale<L: Lanes>(&mut self) {
        if self.canvas.fragments.len() >= MOST_WAITING_MASKED {
            self.flush::<L>();
        }
    }

    #[inline(always)]
    fn queue<L: Lanes, const LIT: bool>(&mut self, triangle: &Triangle, spans: &[Span]) {
        let style = self.style;
        let footprints = &mut self.canvas.tables.footprints;
        let gradients = Gradients::new::<L>(triangle, self.origin, &style, footprints);
        for spans in spans.chunks(SLOTS / 2) {
            if self.canvas.fragments.len() + spans.len() > SLOTS {
                self.flush::<L>();
            }
            let Canvas { tables, fragments, .. } = self.canvas;
            gradients.queue::<L, LIT>(spans, &style, tables, fragments);
        }
    }

    #[inline(never)]
    fn switch_to<L: Lanes>(&mut self, draw: usize) {
        let draws = &self.view.draws;
        if self.draw.is_none_or(|before| draws[before].material != draws[draw].material) {
            self.flush::<L>();
            self.style = Style::new(&draws[draw].material, self.view, self.lens.flat);
        }
        self.draw = Some(draw);
    }

    #[inline(never)]
    fn light<L: Lanes>(&mut self, triangle: &Triangle, spans: &[Span]) {
        let draw = &self.view.draws[triangle.draw()];
        let height_map = self.style.texels.filter(|_| self.style.embossed);
        let subject = Subject {
            triangle,
            origin: self.origin,
            rays: self.lens.rays(self.origin),
            illumination: &self.view.illumination,
            lights: draw.lights,
            emboss: height_map.map(|texels| (texels, draw.material.emboss)),
        };
        self.canvas.tables.light.fill::<L>(&subject, spans);
    }
}
