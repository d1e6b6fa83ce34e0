//! Primitive assembly: joins a meshlet's vertices into the triangles and quads that may show.

use super::clip::{self, ClipVertex};
use super::cull::Culled;
use super::vertices::{DrawSetup, VertexCache, project};
use crate::bits::{set_bits, unpair};
use crate::geometry::{Corners, MESHLET_TRIANGLES, Meshlet};
use crate::simd::{Float4, Ints, Lanes, Lanes4, MAX_LANES, Scalar, vectorize};
use crate::triangle::{Order, Rect, ScreenPos, Triangle, TriangleList, doubled_area};
use glam::Vec3;
use std::ops::Range;

/// A quad's planes come from its first half, and are too coarse for a far larger second.
const MAX_HALF_RATIO: f32 = 4.0;

/// The kinds of primitive that take different paths through a tile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Triangle,
    /// A triangle whose bounds lie within 2x2 blocks.
    Tiny,
    Quad,
}

impl Shape {
    pub const ALL: [Self; Self::COUNT] = [Self::Triangle, Self::Tiny, Self::Quad];
    pub const COUNT: usize = 3;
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
            let (vertices, culled, draw) = (&*vertices, &mut *culled, setup.index);
            let mut wholes = culled.areas;
            let quads = merge_quads::<L>(vertices, culled, &mut wholes);
            let singles = culled.kept & !(quads | quads << 1);
            *faces = [singles & !culled.tiny, singles & culled.tiny, quads];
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
                        *vertices.position(corners[if shape == Shape::Quad { 3 } else { 0 }]);
                    triangle.label(
                        [culled.areas[first], wholes[first]],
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

/// Returns a mask of the first halves of the quads that are drawn as one. Each gets the bounds of
/// both halves, and their area in `wholes`.
///
/// Whether a quad is merged must not depend on which of its halves the scissor keeps.
#[inline(always)]
fn merge_quads<L: Lanes>(
    vertices: &VertexCache,
    culled: &mut Culled,
    wholes: &mut [f32; MESHLET_TRIANGLES],
) -> u64 {
    let mut quads = 0;
    for first in set_bits(culled.may_merge & (culled.kept | culled.kept >> 1)) {
        let [first, second] = [first, first + 1].map(|index| index % MESHLET_TRIANGLES);
        let corners = culled.corners[first].0.map(
            #[inline(always)]
            |it| vertices.position(it).xy.map(|at| at as f32),
        );
        if is_convex(corners) & (culled.areas[second] <= culled.areas[first] * MAX_HALF_RATIO) {
            quads |= 1 << first;
            wholes[first] += culled.areas[second];
            let [firsts, ends] = &mut culled.bounds;
            firsts[first] =
                Ints::<L>::from(firsts[first]).signed_min16(firsts[second]).to_array()[0];
            ends[first] = Ints::<L>::from(ends[first]).signed_max16(ends[second]).to_array()[0];
        }
    }
    quads
}

/// Rounding can make unequal products equal but never swaps them, so a yes is exact.
#[inline(always)]
fn is_convex([a, b, c, d]: [[f32; 2]; 4]) -> bool {
    let axis =
        |corners: [[f32; 2]; 4], axis: usize| Float4::new(corners.map(|corner| corner[axis]));
    let side = |to: [[f32; 2]; 4]| {
        [axis(to, 0) - axis([a, b, c, d], 0), axis(to, 1) - axis([a, b, c, d], 1)]
    };
    let ([next_x, next_y], [last_x, last_y]) = (side([b, c, d, a]), side([d, a, b, c]));
    let (forward, backward) = (next_x * last_y, last_x * next_y);
    (forward.greater(backward) == Lanes4::ALL) | (forward.less(backward) == Lanes4::ALL)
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
