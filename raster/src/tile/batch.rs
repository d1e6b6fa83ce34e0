//! Up to sixteen triangles that are set up side by side, one in each lane.
//!
//! Most triangles in a busy scene are a few pixels large, so setting them up is most of the work.
//! Doing it across lanes also overlaps the cache misses of reading them.

use super::plane::Planes;
use crate::simd::{Floats, Ints, Lanes, MAX_LANES};
use crate::triangle::{SUBPIXELS, Triangle};
use glam::IVec2;

pub struct Batch<'a> {
    /// Those past `len` are there to fill the lanes.
    pub triangles: [&'a Triangle; MAX_LANES],
    pub len: usize,
}

impl<'a> Batch<'a> {
    /// Takes the first sixteen.
    #[inline(always)]
    pub fn new(triangles: impl Iterator<Item = &'a Triangle>) -> Self {
        let mut batch = Self { triangles: [&Triangle::FILLER; MAX_LANES], len: 0 };
        for (slot, triangle) in batch.triangles.iter_mut().zip(triangles) {
            *slot = triangle;
            batch.len += 1;
        }
        batch
    }

    /// How many parts hold its triangles.
    #[inline(always)]
    pub fn parts<L: Lanes>(&self) -> usize {
        self.len.div_ceil(L::COUNT).min(L::PARTS)
    }

    #[inline(always)]
    pub fn corners<L: Lanes>(&self, part: usize, origin: IVec2) -> BatchCorners<L> {
        let centre = (origin * SUBPIXELS + SUBPIXELS / 2).as_uvec2();
        let [ax, ay, aq, area] = self.positions::<L>(part, 0);
        let [bx, by, bq, _] = self.positions::<L>(part, 1);
        let [cx, cy, cq, _] = self.positions::<L>(part, 2);
        BatchCorners {
            x: [ax - centre.x, bx - centre.x, cx - centre.x],
            y: [ay - centre.y, by - centre.y, cy - centre.y],
            q: [aq.as_floats(), bq.as_floats(), cq.as_floats()],
            doubled_area: area.as_floats(),
        }
    }

    /// The words of one corner's [`VertexAttributes`](crate::triangle::VertexAttributes).
    #[inline(always)]
    pub fn attrs<L: Lanes>(&self, part: usize, corner: usize) -> [Ints<L>; 4] {
        Ints::load_quads(
            #[inline(always)]
            |lane| bytemuck::cast(self.triangles[part * L::COUNT + lane].attrs[corner]),
        )
    }

    #[inline(always)]
    fn positions<L: Lanes>(&self, part: usize, corner: usize) -> [Ints<L>; 4] {
        Ints::load_quads(
            #[inline(always)]
            |lane| bytemuck::cast(self.triangles[part * L::COUNT + lane].positions[corner]),
        )
    }
}

/// The corners of a triangle in each lane, in subpixels from the centre of a tile's first pixel.
pub struct BatchCorners<L: Lanes> {
    pub x: [Ints<L>; 3],
    pub y: [Ints<L>; 3],
    pub q: [Floats<L>; 3],
    doubled_area: Floats<L>,
}

impl<L: Lanes> BatchCorners<L> {
    /// The barycentric weights of the second and third corners, in screen space.
    #[inline(always)]
    pub fn barycentrics(&self) -> [Planes<L>; 2] {
        let Self { x: [ax, bx, cx], y: [ay, by, cy], .. } = *self;
        let scale = Floats::from(SUBPIXELS as f32) / self.doubled_area;
        let to_pixels = -1.0 / SUBPIXELS as f32;
        let from_first = [ax.to_floats() * to_pixels, ay.to_floats() * to_pixels];
        [
            Planes::new([(cy - ay).to_floats() * scale, (ax - cx).to_floats() * scale], from_first),
            Planes::new([(ay - by).to_floats() * scale, (bx - ax).to_floats() * scale], from_first),
        ]
    }

    /// One over the depth.
    #[inline(always)]
    pub fn q_planes(&self, barycentrics: &[Planes<L>; 2]) -> Planes<L> {
        let [a, b, c] = self.q;
        let rise = Planes::weighted(barycentrics, [b - a, c - a]);
        Planes { at_origin: rise.at_origin + a, ..rise }
    }

    /// The minimum and maximum `q` of the corners.
    #[inline(always)]
    pub fn q_range(&self) -> [Floats<L>; 2] {
        let [a, b, c] = self.q;
        [a.min(b).min(c), a.max(b).max(c)]
    }
}
