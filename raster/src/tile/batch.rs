//! Up to sixteen triangles that are set up side by side, one in each lane.
//!
//! Most triangles in a busy scene are a few pixels large, so setting them up is most of the work.
//! Doing it across lanes also overlaps the cache misses of reading them.

use super::plane::Planes;
use crate::simd::{Floats, Ints, Lanes, MAX_LANES};
use crate::triangle::{SUBPIXELS, Triangle};
use glam::IVec2;

#[derive(Clone, Copy)]
pub struct Batch<'a> {
    /// All of the tile's.
    pub triangles: &'a [Triangle],
    /// Indices into those: one to sixteen.
    pub ids: &'a [u32],
}

impl<'a> Batch<'a> {
    /// Each sixteen of `ids`.
    #[inline(always)]
    pub fn all(triangles: &'a [Triangle], ids: &'a [u32]) -> impl Iterator<Item = Self> {
        ids.chunks(MAX_LANES).map(move |ids| Self { triangles, ids })
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.ids.len().min(MAX_LANES)
    }

    /// How many parts hold its triangles.
    #[inline(always)]
    pub fn parts<L: Lanes>(self) -> usize {
        self.len().div_ceil(L::COUNT)
    }

    #[inline(always)]
    pub fn triangle(self, index: usize) -> &'a Triangle {
        &self.triangles[self.ids[index] as usize]
    }

    /// Spare lanes repeat the part's first triangle.
    #[inline(always)]
    pub fn part<L: Lanes>(self, part: usize) -> BatchPart<'a> {
        let (mut lanes, ids) =
            ([self.triangle(part * L::COUNT); MAX_LANES], &self.ids[part * L::COUNT..]);
        for (triangle, &id) in lanes[..L::COUNT].iter_mut().zip(ids) {
            *triangle = &self.triangles[id as usize];
        }
        BatchPart(lanes)
    }
}

/// The triangle in each lane.
pub struct BatchPart<'a>([&'a Triangle; MAX_LANES]);

impl BatchPart<'_> {
    #[inline(always)]
    pub fn corners<L: Lanes>(&self, origin: IVec2) -> BatchCorners<L> {
        let centre = (origin * SUBPIXELS + SUBPIXELS / 2).as_uvec2();
        let [ax, ay, aq, area] = self.positions::<L>(0);
        let [bx, by, bq, _] = self.positions::<L>(1);
        let [cx, cy, cq, _] = self.positions::<L>(2);
        let [dx, dy, dq, _] = self.positions::<L>(3);
        BatchCorners {
            x: [ax - centre.x, bx - centre.x, cx - centre.x, dx - centre.x],
            y: [ay - centre.y, by - centre.y, cy - centre.y, dy - centre.y],
            q: [aq.as_floats(), bq.as_floats(), cq.as_floats(), dq.as_floats()],
            doubled_area: area.as_floats(),
        }
    }

    /// The words of one corner's [`VertexAttributes`](crate::triangle::VertexAttributes).
    #[inline(always)]
    pub fn attrs<L: Lanes>(&self, corner: usize) -> [Ints<L>; 4] {
        Ints::load_quads(
            #[inline(always)]
            |lane| bytemuck::cast(self.0[lane].attrs[corner]),
        )
    }

    #[inline(always)]
    fn positions<L: Lanes>(&self, corner: usize) -> [Ints<L>; 4] {
        Ints::load_quads(
            #[inline(always)]
            |lane| bytemuck::cast(self.0[lane].positions[corner]),
        )
    }
}

/// The corners of a triangle in each lane, in subpixels from the centre of a tile's first pixel.
pub struct BatchCorners<L: Lanes> {
    pub x: [Ints<L>; 4],
    pub y: [Ints<L>; 4],
    pub q: [Floats<L>; 4],
    doubled_area: Floats<L>,
}

impl<L: Lanes> BatchCorners<L> {
    /// The barycentric weights of the second and third corners, in screen space.
    #[inline(always)]
    pub fn barycentrics(&self) -> [Planes<L>; 2] {
        let Self { x: [ax, bx, cx, _], y: [ay, by, cy, _], .. } = *self;
        let scale = Floats::from(SUBPIXELS as f32) / self.doubled_area;
        let to_pixels = -1.0 / SUBPIXELS as f32;
        let from_first = [ax.to_floats() * to_pixels, ay.to_floats() * to_pixels];
        [
            Planes::new([(cy - ay).to_floats() * scale, (ax - cx).to_floats() * scale], from_first),
            Planes::new([(ay - by).to_floats() * scale, (bx - ax).to_floats() * scale], from_first),
        ]
    }

    /// The greatest `q` of the corners.
    #[inline(always)]
    pub fn nearest(&self) -> Floats<L> {
        let [a, b, c, d] = self.q;
        a.max(b).max(c.max(d))
    }

    /// One over the depth.
    #[inline(always)]
    pub fn q_planes(&self, barycentrics: &[Planes<L>; 2]) -> Planes<L> {
        let [a, b, c, _] = self.q;
        let rise = Planes::weighted(barycentrics, [b - a, c - a]);
        Planes { at_origin: rise.at_origin + a, ..rise }
    }
}
