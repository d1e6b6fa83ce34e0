//! The back end for [`Frame::draft`]: a span renderer made for the Pentium III.
//!
//! The target is cut into bands as tall as a tile. Solid [`Face`]s are drawn nearest first, so few
//! pixels are painted twice. [`runs`] finds a face's visible pixels, and [`affine`] or
//! [`perspective`] takes a [`Brush`](crate::simd::Brush) along them. A [`speck`] skips both.

mod affine;
mod band;
mod ink;
mod lattice;
mod order;
mod perspective;
mod runs;
mod slopes;
mod speck;

pub use band::Band;

use crate::front::{Chunk, Face, Pass, Plan, ViewPlan};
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
                for Chunk { bins, .. } in chunks {
                    let faces = bins.of_tile(band.index).iter().map(|&index| bins.face(index));
                    faces.for_each(|face| painter.draw(face, pass, band));
                }
            } else {
                order.arrange(chunks, band.index, lens.near);
                order.faces(chunks).for_each(|face| painter.draw(face, pass, band));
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
    fn draw(&mut self, face: Face, pass: Pass, band: &mut Band) {
        let Self { ink, scanner, lattice, stencil } = self;
        let is_speck = pass == Pass::Opaque
            && face.area() <= speck::LARGEST_THREAD
            && ink.view.draws[face.triangle.draw()].material.lighting != Lighting::Surface;
        if is_speck && speck::paint(face, ink, scanner, band) {
            return;
        }
        let slopes = &Slopes::of(face.triangle, band.top());
        scanner.scan(face, slopes, pass);
        if scanner.runs().is_empty() {
            return;
        }
        ink.switch_to(face.triangle.draw());
        let mut sheet = ink.cutoff.map(|_| band.like(stencil));
        let mut paint = |band: &mut Band| match !ink.style.lit && affine::suits(face, ink) {
            true => affine::paint(face.triangle, slopes, ink, scanner.runs(), band),
            false => perspective::paint(face, slopes, ink, lattice, scanner.runs(), band),
        };
        let Some(sheet) = &mut sheet else { return paint(band) };
        paint(sheet);
        scanner.cut_out(face.triangle, slopes, ink.cutoff.unwrap_or_default(), sheet, band);
    }
}
