//! A triangle on the screen, or two that share an edge, with a corner in each lane.

use super::cull::Survivor;
use super::positions::FloatPositions;
use crate::color;
use crate::front::VertexCache;
use crate::simd::{Float4, truncate};
use crate::triangle::{Order, Triangle, VertexAttributes};
use std::ops::Range;

/// How far the planes of a quad's first half may miss its fourth corner: in repeats of the texture, as a
/// fraction of its depth, and as a fraction of its blue, green, red and alpha. That is more than
/// [`pairing`](crate::pairing) allows.
const MAX_UV_ERROR: f32 = 0.004;
const MAX_DEPTH_ERROR: f32 = 0.0003;
const MAX_COLOR_ERROR: [f32; 4] = [0.125, 0.125, 0.125, 0.0];

pub struct Outline {
    /// Clockwise. A triangle's last is its first again.
    pub corners: [u8; 4],
    /// In subpixels.
    pub xs: Float4,
    pub ys: Float4,
    pub qs: Float4,
    /// The first pixel of its bounds within the view, and the one past the last, in the last two lanes.
    pub pixels: [Float4; 2],
    /// The [`doubled_area`](crate::triangle::doubled_area) of the first three corners, and of the whole.
    pub areas: [f32; 2],
}

impl Outline {
    /// It takes in `next` if that lies across the edge that closes `first`, and starts from the same corner.
    #[inline(always)]
    pub fn new(
        positions: &FloatPositions,
        first: &Survivor,
        next: Option<&Survivor>,
        [min, max]: &[Float4; 2],
    ) -> Self {
        let [a, b, c] = first.corners;
        let next = next.filter(|it| it.corners[..2] == [a, c] && it.area * first.area > 0.0);
        let ([a, c], sign) = if first.area > 0.0 { ([a, c], 1.0) } else { ([c, a], -1.0) };
        let (d, more) = next.map_or((a, 0.0), |it| (it.corners[2], it.area));
        let corners = [a, b, c, d];
        let qs = Float4::new([positions.q(a), positions.q(b), positions.q(c), positions.q(d)]);
        let at @ [a, b, c, d] =
            [positions.xy(a), positions.xy(b), positions.xy(c), positions.xy(d)];
        let [xs, ys, ..] = Float4::transposed(at);
        let pixels = [a.min(b).min(c.min(d)).max(*min), a.max(b).max(c.max(d)).min(*max)];
        Self { corners, xs, ys, qs, pixels, areas: [first.area * sign, (first.area + more) * sign] }
    }

    #[inline(always)]
    pub fn is_quad(&self) -> bool {
        self.corners[3] != self.corners[0]
    }

    #[inline(always)]
    pub fn rows(&self) -> Range<i32> {
        truncate(self.pixels[0].lanes()[3])..truncate(self.pixels[1].lanes()[3])
    }

    /// From each corner to the next.
    #[inline(always)]
    pub fn edges(&self) -> [Float4; 2] {
        [self.xs.rotated() - self.xs, self.ys.rotated() - self.ys]
    }

    /// For each corner of a quad, the doubled area of the other three.
    #[inline(always)]
    fn opposite_areas(&self) -> Float4 {
        let [dx, dy] = self.edges();
        (dx * dy.rotated() - dy * dx.rotated()).rotated()
    }

    #[inline(always)]
    pub fn is_convex(&self) -> bool {
        self.opposite_areas().less(0.0) == 0
    }

    /// Whether a quad's depth, texture and colour follow from those at its first three corners.
    #[inline(always)]
    pub fn has_one_plane(&self, vertices: &VertexCache) -> bool {
        // The first three over the last are the barycentric coordinates of the fourth corner.
        let [of_a, of_b, of_c, whole] = (self.opposite_areas() * self.qs).lanes();
        let is_within = |[a, b, c, wanted]: [Float4; 4], max: Float4| {
            let miss = (a - wanted) * of_a - (b - wanted) * of_b + (c - wanted) * of_c;
            (max * whole).less(miss.magnitude()) == 0
        };
        let [a, b, c, d] = self.corners;
        let [a, b, c, d] =
            [vertices.attrs(a), vertices.attrs(b), vertices.attrs(c), vertices.attrs(d)];
        let uv = |vertex: &VertexAttributes| Float4::new([vertex.uv[0], vertex.uv[1], 0.0, 0.0]);
        let is_shaded_alike = || {
            let colors = [a, b, c, d].map(|vertex| color::channels(vertex.color));
            is_within(colors, colors[3] * Float4::new(MAX_COLOR_ERROR) + 8.0)
        };
        (of_a - of_b + of_c - whole).abs() <= MAX_DEPTH_ERROR * whole
            && is_within([uv(a), uv(b), uv(c), uv(d)], MAX_UV_ERROR.into())
            && (a.color == b.color && a.color == c.color && a.color == d.color || is_shaded_alike())
    }

    #[inline(always)]
    pub fn write(&self, order: Order, vertices: &VertexCache, to: &mut Triangle) {
        let (xs, ys, qs) = (self.xs.lanes(), self.ys.lanes(), self.qs.lanes());
        for (corner, to) in to.positions.iter_mut().enumerate() {
            (to.xy, to.q) = ([truncate(xs[corner]), truncate(ys[corner])], qs[corner]);
        }
        to.attrs.iter_mut().zip(self.corners).for_each(|(to, from)| *to = *vertices.attrs(from));
        to.label(self.areas, order);
    }
}
