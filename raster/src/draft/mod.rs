//! The back end for [`Frame::draft`]: a span renderer made for the Pentium III.
//!
//! The target is cut into bands as tall as a tile. Solid triangles are drawn nearest first, so few
//! pixels are painted twice. [`runs`] finds a triangle's visible pixels, and [`affine`] or
//! [`perspective`] takes a [`Brush`](crate::simd::Brush) along them. A [`speck`] skips both.

mod affine;
mod band;
mod ink;
mod lattice;
mod order;
mod perspective;
mod rectangle;
mod runs;
mod slopes;
mod speck;

pub use band::Band;

use crate::front::{Chunk, Pass, Plan, ViewPlan};
use crate::triangle::Triangle;
use crate::{Channels, Frame, Lighting, View};
use ink::Ink;
use lattice::Lattice;
use order::Order;
use runs::Scanner;
use slopes::Slopes;

/// One thread's working memory.
#[derive(Default)]
pub struct Easel {
    scanner: Scanner,
    order: Order,
    lattice: Lattice,
    /// The band as it was before a view that writes only some channels, or before a masked triangle.
    backdrop: Vec<u32>,
    stencil: Vec<u32>,
}

impl Easel {
    pub fn draw(&mut self, frame: &Frame, plan: &Plan, chunks: &[Chunk], mut band: Band) {
        if !plan.layer.keeps_pixels() {
            band.fill(frame.background & 0xff_ffff);
        }
        for (view, plan) in frame.views().iter().zip(&plan.views) {
            let [first, .., last] = &plan.passes;
            let is_absent = |chunk: &Chunk| chunk.bins.of_tile(band.index).is_empty();
            if chunks[first.start..last.end].iter().all(is_absent) {
                continue;
            }
            if view.channels != Channels::All {
                band.begin_channels(view.channels, &mut self.backdrop);
            }
            self.draw_view(view, plan, chunks, &mut band);
            if view.channels != Channels::All {
                band.end_channels(view.channels, &self.backdrop);
            }
        }
    }

    fn draw_view(&mut self, view: &View, plan: &ViewPlan, chunks: &[Chunk], band: &mut Band) {
        let Self { scanner, order, lattice, stencil, .. } = self;
        let lens = &plan.lens;
        scanner.begin(lens, band);
        let mut painter = Painter { ink: Ink::new(view, lens), scanner, lattice, stencil };
        for pass in Pass::ALL {
            let chunks = &chunks[plan.passes[pass as usize].clone()];
            if pass == Pass::Ordered {
                chunks.iter().for_each(|chunk| painter.draw_in_order(chunk, band));
            } else {
                order.arrange(chunks, band.index, lens.near);
                order.triangles(chunks).for_each(|it| painter.draw_solid(it, pass, band));
            }
        }
    }
}

struct Painter<'a> {
    ink: Ink<'a>,
    scanner: &'a mut Scanner,
    lattice: &'a mut Lattice,
    stencil: &'a mut Vec<u32>,
}

impl Painter<'_> {
    #[inline(always)]
    fn draw_solid(&mut self, triangle: &Triangle, pass: Pass, band: &mut Band) {
        let is_speck = pass == Pass::Opaque
            && speck::is_small(triangle)
            && self.ink.view.draws[triangle.draw()].material.lighting != Lighting::Surface;
        if !(is_speck && speck::paint(triangle, &mut self.ink, self.scanner, band)) {
            let slopes = Slopes::of(triangle, band.top());
            self.scanner.scan(triangle, &slopes, pass);
            self.paint_runs(triangle, &slopes, band);
        }
    }

    fn draw_in_order(&mut self, Chunk { bins, .. }: &Chunk, band: &mut Band) {
        let indices = bins.of_tile(band.index).iter();
        let mut triangles = indices.map(|&index| &bins.triangles[index as usize]).peekable();
        while let Some(triangle) = triangles.next() {
            let slopes = Slopes::of(triangle, band.top());
            let next = triangles.peek().filter(|_| self.ink.lens.flat);
            if let Some(corners) = next.and_then(|next| rectangle::of(triangle, next)) {
                self.scanner.scan_rectangle(corners);
                triangles.next();
            } else {
                self.scanner.scan(triangle, &slopes, Pass::Ordered);
            }
            self.paint_runs(triangle, &slopes, band);
        }
    }

    #[inline(always)]
    fn paint_runs(&mut self, triangle: &Triangle, slopes: &Slopes, band: &mut Band) {
        let Self { ink, scanner, lattice, stencil } = self;
        if scanner.runs().is_empty() {
            return;
        }
        ink.switch_to(triangle.draw());
        match ink.cutoff {
            None => paint(triangle, slopes, ink, lattice, scanner, band),
            Some(cutoff) => {
                let mut sheet = band.like(stencil);
                paint(triangle, slopes, ink, lattice, scanner, &mut sheet);
                scanner.cut_out(triangle, slopes, cutoff, &sheet, band);
            }
        }
    }
}

#[inline(always)]
fn paint(
    triangle: &Triangle,
    slopes: &Slopes,
    ink: &mut Ink,
    lattice: &mut Lattice,
    scanner: &Scanner,
    band: &mut Band,
) {
    if affine::suits(triangle, ink) {
        affine::paint(triangle, slopes, ink, scanner.runs(), band);
    } else {
        perspective::paint(triangle, slopes, ink, lattice, scanner.runs(), band);
    }
}
