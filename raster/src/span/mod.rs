//! The span renderer, which draws a [`Frame::draft`]. It is made for the Pentium III.
//!
//! The target is split into bands of rows. A face is a [`Triangle`], or the quad that it extends
//! to. Opaque ones are drawn nearest first, so
//! there is little overdraw. [`scan`] finds a face's visible spans, and [`affine`] or
//! [`perspective`] runs a [`SpanShader`](crate::simd::SpanShader) along them. A [`tiny`] face skips
//! both.

mod affine;
mod band;
mod barycentrics;
mod depth_sort;
mod light_grid;
mod material;
mod perspective;
mod scan;
mod tiny;

pub use band::Band;

use crate::channels::Channels;
use crate::frame::Frame;
use crate::front::{Chunk, Pass, Plan, ViewPlan};
use crate::material::Lighting;
use crate::triangle::{Order, Triangle};
use crate::view::View;
use barycentrics::Barycentrics;
use depth_sort::DepthBuckets;
use light_grid::LightGrid;
use material::SpanMaterial;
use scan::ScanConverter;

/// One thread's working memory.
#[derive(Default)]
pub struct ThreadScratch {
    scanner: ScanConverter,
    buckets: DepthBuckets,
    /// Chunk and index of each face that is drawn in the order given.
    ordered: Vec<(Order, u32, u32)>,
    grid: LightGrid,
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
        let Self { scanner, buckets, ordered, grid, masked_pixels, .. } = self;
        let screen = &plan.screen;
        scanner.begin(screen, band);
        let material = SpanMaterial::new(view, screen);
        let mut renderer = FaceRenderer { material, scanner, grid, masked_pixels };
        for pass in Pass::ALL {
            let chunks = &chunks[plan.passes[pass as usize].clone()];
            if pass == Pass::Ordered {
                ordered.clear();
                for (chunk, Chunk { bins, .. }) in (0..).zip(chunks) {
                    let faces = bins.of_tile(band.index).iter();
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
                buckets.sort(chunks, band.index, screen.near);
                buckets.faces(chunks).for_each(|face| renderer.draw(face, pass, band));
            }
        }
    }
}

struct FaceRenderer<'a> {
    material: SpanMaterial<'a>,
    scanner: &'a mut ScanConverter,
    grid: &'a mut LightGrid,
    masked_pixels: &'a mut Vec<u32>,
}

impl FaceRenderer<'_> {
    #[inline(always)]
    fn draw(&mut self, face: &Triangle, pass: Pass, band: &mut Band) {
        let Self { material, scanner, grid, masked_pixels } = self;
        let is_tiny = pass == Pass::Opaque
            && face.area() <= tiny::MAX_SLIVER_AREA
            && material.view.lighting(&material.view.draws[face.draw()]) != Lighting::Surface;
        if is_tiny && tiny::draw(face, material, scanner, band) {
            return;
        }
        let bary = &Barycentrics::of(face, band.top());
        scanner.scan(face, bary, pass);
        if scanner.spans().is_empty() {
            return;
        }
        material.switch_to(face.draw());
        let mut masked = material.cutoff.map(|_| band.with_memory(masked_pixels));
        let mut draw =
            |band: &mut Band| match !material.state.lit && affine::is_accurate(face, material) {
                true => affine::draw(face, bary, material, scanner.spans(), band),
                false => perspective::draw(face, bary, material, grid, scanner.spans(), band),
            };
        let Some(masked) = &mut masked else { return draw(band) };
        draw(masked);
        scanner.alpha_test(face, bary, material.cutoff.unwrap_or_default(), masked, band);
    }
}
