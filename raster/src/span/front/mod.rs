//! The span renderer's front end. It uses only floats, since SSE1 has no integer vectors.

mod attributes;
mod cull;
mod meshlet_light;
mod outline;
mod positions;
mod tiny;

use super::material::SpanMaterial;
use crate::front::{Bins, DrawSetup, FillChunk, Pass, VertexCache, clip};
use crate::geometry::Meshlet;
use crate::material::Lighting;
use crate::simd::MAX_LANES;
use crate::triangle::{Order, Rect, Triangle};
use cull::Survivors;
use outline::Outline;
use positions::FloatPositions;
use std::ops::Range;

/// One thread's working memory for a meshlet.
pub struct Assembler {
    positions: FloatPositions,
    survivors: Survivors,
}

impl Assembler {
    pub fn new() -> Self {
        Self { positions: FloatPositions::new(), survivors: Survivors::new() }
    }

    pub fn fill(&mut self, job: FillChunk) {
        let (view, screen) = job.view();
        let mut material = SpanMaterial::new(view, screen);
        job.fill(false, |setup, meshlet, scratch, bins| {
            self.positions.fill(setup, meshlet);
            self.survivors.find(setup, meshlet, &self.positions);
            if !self.survivors.triangles.is_empty() {
                let used = &self.survivors.used_fours[..meshlet.vertices.div_ceil(4)];
                attributes::fill(&mut scratch.vertices, setup, meshlet, used);
                self.assemble(setup, meshlet, &scratch.vertices, &mut material, bins);
            }
        });
    }

    /// Bins the survivors. Two that make a flat quad are one face, which halves rows, spans and set-up.
    #[inline(never)]
    fn assemble(
        &self,
        setup: &DrawSetup,
        meshlet: &Meshlet,
        vertices: &VertexCache,
        material: &mut SpanMaterial,
        bins: &mut Bins,
    ) {
        let pass = Pass::of(setup.draw, setup.screen);
        let is_surface = material.view.lighting(setup.draw) == Lighting::Surface;
        let has_lightmap = is_surface && material.view.lightmap(setup.draw).is_some();
        let may_be_tiny = pass == Pass::Opaque && is_surface == has_lightmap;
        let needs_rank = pass == Pass::Ordered || has_lightmap;
        let (groups, scissor) =
            (setup.geometry.triangles(meshlet), FloatPositions::scissor(setup.screen));
        let mut rest = &self.survivors.triangles[..];
        while let Some(first) = rest.split_off_first() {
            let index = usize::from(first.index);
            if first.area.is_nan() {
                add_clipped(setup, meshlet, vertices, index, bins);
                continue;
            }
            let mut outline = Outline::new(&self.positions, first, rest.first(), &scissor);
            let mut is_tiny = may_be_tiny && tiny::suits(&outline);
            if outline.is_quad() {
                if outline.is_convex() && (is_tiny || outline.has_one_plane(vertices)) {
                    rest = &rest[1..];
                    bins.count += 1;
                } else {
                    outline = Outline::new(&self.positions, first, None, &scissor);
                    is_tiny = may_be_tiny && tiny::suits(&outline);
                }
            }
            bins.count += 1;
            let rank =
                if needs_rank { groups[index / MAX_LANES].ranks[index % MAX_LANES] } else { 0 };
            let order = Order { draw: setup.index, rank };
            if is_tiny {
                tiny::add(&outline, order, vertices, material, &mut bins.tiny_faces);
            } else {
                outline.write(order, vertices, bins.add_to_bands(outline.rows()));
            }
        }
    }
}

/// The pieces are a fan, so each two make a quad.
#[inline(never)]
fn add_clipped(
    setup: &DrawSetup,
    meshlet: &Meshlet,
    vertices: &VertexCache,
    index: usize,
    bins: &mut Bins,
) {
    let (mut pending, mut count) = (None::<(Range<i32>, Triangle)>, 0);
    clip(
        setup,
        meshlet,
        vertices,
        index,
        setup.screen.scissor,
        &mut |[first, end]: Rect, piece| {
            count += 1;
            let Some((rows, before)) = pending.replace((first.y..end.y, piece)) else { return };
            match before.joined(&piece).or_else(|| piece.joined(&before)) {
                Some(quad) => {
                    *bins.add_to_bands(rows.start.min(first.y)..rows.end.max(end.y)) = quad;
                    pending = None;
                }
                None => *bins.add_to_bands(rows) = before,
            }
        },
    );
    if let Some((rows, last)) = pending {
        *bins.add_to_bands(rows) = last;
    }
    bins.count += count;
}
