//! The span renderer, which draws a [`Frame::draft`]. It is made for the Pentium III.
//!
//! The target is split into bands of rows. A face is a [`Triangle`], or the quad that it extends
//! to. Opaque ones are drawn nearest first, so there is little overdraw. [`scan`] finds a face's visible
//! spans, and [`affine`] or [`perspective`] runs a [`SpanShader`](crate::simd::SpanShader) along them.
//! The [`front`] end has already done both for a tiny face.

mod affine;
mod band;
mod barycentrics;
mod depth_sort;
mod flat_light;
mod front;
mod light_grid;
mod material;
mod perspective;
mod scan;

pub use band::Band;
pub use front::Assembler;

use crate::channels::Channels;
use crate::frame::Frame;
use crate::front::{Chunk, Pass, Plan, ViewPlan};
use crate::shading_state::ShadingState;
use crate::triangle::{Order, Triangle};
use crate::view::View;
use barycentrics::Barycentrics;
use depth_sort::DepthBuckets;
use material::SpanMaterial;
use scan::ScanConverter;

/// One thread's working memory.
#[derive(Default)]
pub struct ThreadScratch {
    scanner: ScanConverter,
    buckets: DepthBuckets,
    /// Chunk and index of each face that is drawn in the order given.
    ordered: Vec<(Order, u32, u32)>,
    /// The band as it was before a view that writes only some channels.
    backdrop: Vec<u32>,
    /// A masked face is drawn here, and then alpha-tested into the band.
    masked_pixels: Vec<u32>,
}

impl ThreadScratch {
    pub fn draw(&mut self, frame: &Frame, plan: &Plan, chunks: &[Chunk], mut band: Band) {
        if !plan.layer.keeps_pixels() {
            band.fill(frame.background & 0xff_ffff);
        }
        for (view, plan) in frame.views().iter().zip(&plan.views) {
            if plan.misses(chunks, band.index) {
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
        let Self { scanner, buckets, ordered, masked_pixels, .. } = self;
        let screen = &plan.screen;
        scanner.begin(screen, band);
        let material = SpanMaterial::new(view, screen);
        let mut renderer = FaceRenderer { material, scanner, masked_pixels };
        for pass in Pass::ALL {
            let chunks = &chunks[plan.passes[pass as usize].clone()];
            if pass == Pass::Ordered {
                ordered.clear();
                for (chunk, Chunk { bins, .. }) in (0..).zip(chunks) {
                    let faces = bins
                        .of_tile(band.index)
                        .iter()
                        .filter(|&&face| band.may_hold(&bins.triangles[face as usize]));
                    ordered.extend(
                        faces.map(|&face| (bins.triangles[face as usize].order(), chunk, face)),
                    );
                }
                ordered.sort_unstable();
                for &(_, chunk, face) in &*ordered {
                    renderer.draw(
                        &chunks[chunk as usize].bins.triangles[face as usize],
                        pass,
                        band,
                    );
                }
            } else {
                buckets.sort(chunks, band, screen.near);
                buckets.faces(chunks).for_each(|face| renderer.draw(face, pass, band));
                // After the others, whose spans they would cut up.
                for chunk in chunks.iter().rev() {
                    for face in chunk.bins.tiny_faces.of(band.index) {
                        renderer.scanner.draw_tiny(face, band);
                    }
                }
            }
        }
    }
}

struct FaceRenderer<'a> {
    material: SpanMaterial<'a>,
    scanner: &'a mut ScanConverter,
    masked_pixels: &'a mut Vec<u32>,
}

impl FaceRenderer<'_> {
    #[inline(always)]
    fn draw(&mut self, face: &Triangle, pass: Pass, band: &mut Band) {
        let Self { material, scanner, masked_pixels } = self;
        let bary = &Barycentrics::of(face, band.origin());
        scanner.scan(face, bary, pass);
        if scanner.spans().is_empty() {
            return;
        }
        material.switch_to(face.draw());
        let mut masked = material.cutoff.map(|_| band.with_memory(masked_pixels));
        let (spans, ShadingState { lit, has_lightmap, .. }) = (scanner.spans(), material.state);
        let is_flat = !lit || has_lightmap && face.area() <= flat_light::MAX_AREA;
        let draw = if is_flat && affine::is_accurate(face, material) {
            affine::draw
        } else {
            perspective::draw
        };
        let Some(masked) = &mut masked else { return draw(face, bary, material, spans, band) };
        draw(face, bary, material, spans, masked);
        scanner.alpha_test(face, bary, material.cutoff.unwrap_or_default(), masked, band);
    }
}
