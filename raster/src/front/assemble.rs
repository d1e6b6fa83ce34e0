//! Primitive assembly: joins a meshlet's vertices into the triangles and quads that may show.

use super::clip::{self, ClipVertex};
use super::cull::Culled;
use super::vertices::{DrawSetup, VertexCache, project};
use crate::bits::{set_bits, unpair};
use crate::geometry::{Corners, MESHLET_TRIANGLES, Meshlet};
use crate::simd::{Lanes, MAX_LANES, Scalar, vectorize};
use crate::triangle::{Order, Rect, ScreenPos, Triangle, TriangleList, doubled_area};
use glam::Vec3;
use std::ops::Range;

/// The kinds of primitive that take different paths through a tile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Triangle,
    /// One whose bounds lie within 2x2 blocks.
    TinyTriangle,
    TinyQuad,
    Quad,
}

impl Shape {
    pub const ALL: [Self; Self::COUNT] =
        [Self::Triangle, Self::TinyTriangle, Self::TinyQuad, Self::Quad];
    pub const COUNT: usize = 4;

    pub fn is_quad(self) -> bool {
        matches!(self, Self::TinyQuad | Self::Quad)
    }
}

/// One thread's working memory for a meshlet.
pub struct MeshletScratch {
    pub vertices: VertexCache,
    culled: Culled,
    /// For each shape, a mask of what was last assembled without clipping.
    faces: [u64; Shape::COUNT],
    /// The bounds of the pieces of the others.
    clipped: Vec<Rect>,
}

impl MeshletScratch {
    pub fn new() -> Self {
        Self {
            vertices: VertexCache::new(),
            culled: Culled::new(),
            faces: [0; _],
            clipped: Vec::with_capacity(MESHLET_TRIANGLES * clip::MAX_CORNERS),
        }
    }

    /// Adds what may show of a meshlet within `scissor`, and returns where those of each [`Shape`]
    /// are. Its positions must be in `vertices`.
    pub fn assemble<L: Lanes>(
        &mut self,
        setup: &DrawSetup,
        meshlet: &Meshlet,
        scissor: Rect,
        to: &mut TriangleList,
    ) -> [Range<u32>; Shape::COUNT] {
        let Self { vertices, culled, faces, clipped } = self;
        culled.fill::<L>(setup, meshlet, vertices, scissor);
        clipped.clear();
        *faces = [0; _];
        if culled.kept | culled.to_clip == 0 {
            return Default::default();
        }
        vertices.shade::<L>(setup, meshlet);
        let mut start = to.len() as u32;
        for index in set_bits(culled.to_clip) {
            clip(setup, meshlet, vertices, index, scissor, &mut |bounds, piece| {
                to.grow(1)[0] = piece;
                clipped.push(bounds);
            });
        }
        vectorize!(L, || {
            let (vertices, culled, draw) = (&*vertices, &*culled, setup.index);
            let quads = culled.merged & (culled.kept | culled.kept >> 1);
            let (singles, tiny) = (culled.kept & !(quads | quads << 1), culled.tiny);
            *faces = [singles & !tiny, singles & tiny, quads & tiny, quads & !tiny];
            let (mut added, mut end) = (<[Range<u32>; _]>::default(), to.len() as u32);
            // They are written in place, since moving a newly built triangle stalls on store forwarding.
            let mut slots = to.grow((singles | quads).count_ones() as usize).iter_mut();
            for ((shape, faces), added) in Shape::ALL.into_iter().zip(*faces).zip(&mut added) {
                for (first, triangle) in
                    set_bits(faces).map(|it| it % MESHLET_TRIANGLES).zip(&mut slots)
                {
                    let Corners(corners) = &culled.corners[first];
                    for (corner, &vertex) in corners[..3].iter().enumerate() {
                        triangle.positions[corner] = *vertices.position(vertex);
                        triangle.attrs[corner] = *vertices.attrs(vertex);
                    }
                    triangle.positions[3] =
                        *vertices.position(corners[if shape.is_quad() { 3 } else { 0 }]);
                    triangle.label(
                        [culled.areas[0][first], culled.areas[1][first]],
                        Order { draw, rank: culled.ranks[first] },
                    );
                }
                end += faces.count_ones();
                *added = std::mem::replace(&mut start, end)..end;
            }
            added
        })
    }

    /// How many of the triangles that were last assembled start within the scissor. Over all tiles
    /// that counts each once.
    pub fn started(&self) -> usize {
        (self.culled.kept & !self.culled.start_outside).count_ones() as usize + self.clipped.len()
    }

    /// Those of each triangle that was last assembled.
    pub fn bounds(&self) -> impl Iterator<Item = Rect> {
        let ([firsts, ends], faces) =
            (&self.culled.bounds, self.faces.iter().flat_map(|&it| set_bits(it)));
        self.clipped
            .iter()
            .copied()
            .chain(faces.map(|face| [unpair(firsts[face]), unpair(ends[face])]))
    }
}

/// Calls `emit` with each piece that is left of one of a meshlet's triangles.
#[inline(never)]
pub fn clip(
    setup: &DrawSetup,
    meshlet: &Meshlet,
    vertices: &VertexCache,
    index: usize,
    [min, max]: Rect,
    emit: &mut dyn FnMut(Rect, Triangle),
) {
    let DrawSetup { screen, depth_bias, geometry, index: draw, .. } = *setup;
    let (sources, group) =
        (geometry.vertices(meshlet).positions, &geometry.triangles(meshlet)[index / MAX_LANES]);
    let (Corners([a, b, c, _]), rank) =
        (group.corners[index % MAX_LANES], group.ranks[index % MAX_LANES]);
    let corners = [a, b, c].map(|vertex| {
        let (group, lane) = (usize::from(vertex) / MAX_LANES, usize::from(vertex) % MAX_LANES);
        let at = project::<Scalar>(&setup.to_screen, &sources[group], lane);
        ClipVertex { at: Vec3::from(at.map(|axis| axis.value())), attrs: *vertices.attrs(vertex) }
    });
    clip::triangle(corners, screen, |piece| {
        let positions: [ScreenPos; 3] = piece.map(|corner| {
            let words = screen.snap::<Scalar>(corner.at.to_array().map(Into::into), depth_bias);
            bytemuck::cast(words.map(|word| word.value()))
        });
        let area = doubled_area(positions.each_ref());
        let is_drawn =
            area > 0 && setup.draws_clockwise || area < 0 && setup.draws_counter_clockwise;
        let [a, b, c] = positions.map(|at| unpair(at.extra));
        let first = (a.min(b).min(c) - screen.margin()).max(min);
        let end = (a.max(b).max(c) + screen.margin()).min(max);
        if is_drawn && first.cmplt(end).all() {
            let [a, b, c] = if area > 0 { [0, 1, 2] } else { [0, 2, 1] };
            let mut triangle = Triangle {
                positions: [a, b, c, a].map(|corner| positions[corner]),
                attrs: [a, b, c].map(|corner| piece[corner].attrs),
            };
            triangle.label([area.abs() as f32; 2], Order { draw, rank });
            emit([first, end], triangle);
        }
    });
}
