//! The back end for [`Frame::draft`]: a span renderer made for the Pentium III.
//!
//! The target is cut into bands as tall as a tile. Solid triangles are drawn nearest first, so few
//! pixels are painted twice. [`runs`] finds a triangle's visible pixels, and [`affine`] or
//! [`perspective`] takes a [`Brush`](crate::simd::Brush) along them.

mod affine;
mod band;
mod ink;
mod lattice;
mod order;
mod perspective;
mod runs;
mod slopes;

pub use band::Band;

use crate::front::{Chunk, Pass, Plan, ViewPlan};
use crate::triangle::Triangle;
use crate::{Channels, Frame, View};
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
        let mut ink = Ink::new(view, lens);
        for pass in Pass::ALL {
            let chunks = &chunks[plan.passes[pass as usize].clone()];
            order.arrange(chunks, band.index, (pass != Pass::Ordered).then_some(lens.near));
            for triangle in order.triangles(chunks) {
                let slopes = Slopes::of(triangle, band.top());
                scanner.scan(triangle, &slopes, pass);
                if scanner.runs().is_empty() {
                    continue;
                }
                ink.switch_to(triangle.draw());
                match ink.cutoff {
                    None => paint(triangle, &slopes, &mut ink, lattice, scanner, band),
                    Some(cutoff) => {
                        let mut sheet = band.like(stencil);
                        paint(triangle, &slopes, &mut ink, lattice, scanner, &mut sheet);
                        scanner.cut_out(triangle, &slopes, cutoff, &sheet, band);
                    }
                }
            }
        }
    }
}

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
