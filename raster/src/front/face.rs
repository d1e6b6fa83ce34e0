//! The span renderer's primitive: a triangle, or two that merge into a convex quadrilateral with
//! the same gradients. Merging halves the rows, the spans and the set-up.

use crate::color;
use crate::simd::Float4;
use crate::triangle::{SUBPIXELS, ScreenPos, Triangle, VertexAttributes};

/// How far one triangle's gradients may miss the fourth corner: in repeats of the texture, as a
/// fraction of its depth, and as a fraction of its blue, green, red and alpha.
const MAX_UV_ERROR: f32 = 0.004;
const MAX_DEPTH_ERROR: f32 = 0.0003;
const MAX_COLOR_ERROR: [f32; 4] = [0.125, 0.125, 0.125, 0.0];

#[derive(Clone, Copy)]
pub struct Face<'a> {
    /// Its gradients hold for the whole face.
    pub triangle: &'a Triangle,
    /// The fourth corner, or a triangle's first. Its `extra` is the face's doubled area.
    pub last: &'a ScreenPos,
}

impl<'a> Face<'a> {
    /// They run clockwise.
    #[inline(always)]
    pub fn corners(self) -> [&'a ScreenPos; 4] {
        let [a, b, c] = &self.triangle.positions;
        [a, b, c, self.last]
    }

    #[inline(always)]
    pub fn is_triangle(self) -> bool {
        std::ptr::eq(self.last, &self.triangle.positions[0])
    }

    /// In pixels.
    #[inline(always)]
    pub fn area(self) -> f32 {
        f32::from_bits(self.last.extra) / (2 * SUBPIXELS * SUBPIXELS) as f32
    }

    /// The minimum and maximum of its corners along an axis, in subpixels.
    #[inline(always)]
    pub fn extent(self, axis: usize) -> [i32; 2] {
        let [a, b, c, d] = self.corners();
        let [a, b, c, d] = [a.xy[axis], b.xy[axis], c.xy[axis], d.xy[axis]];
        [a.min(b).min(c.min(d)), a.max(b).max(c.max(d))]
    }

    #[inline(always)]
    pub fn q_range(self) -> [f32; 2] {
        let ([min, max], q) = (self.triangle.q_range(), self.last.q);
        [if q < min { q } else { min }, if q > max { q } else { max }]
    }
}

/// [`Face::last`] for `triangle` and `other`, if they make one face. `other` must lie across the edge
/// that closes `triangle`, and start from the same corner.
#[inline(always)]
pub fn merge(triangle: &Triangle, other: &Triangle) -> Option<ScreenPos> {
    let ([a, _, c], [other_a, other_c, _]) = (&triangle.positions, &other.positions);
    let is_beside = c.xy == other_c.xy && a.xy == other_a.xy && triangle.draw() == other.draw();
    if is_beside { extend(triangle, other) } else { None }
}

#[inline(never)]
fn extend(triangle: &Triangle, other: &Triangle) -> Option<ScreenPos> {
    let ([a, b, c], d) = (&triangle.positions, &other.positions[2]);
    let from_a = |to: &ScreenPos| [(to.xy[0] - a.xy[0]) as f32, (to.xy[1] - a.xy[1]) as f32];
    let ([bx, by], [dx, dy]) = (from_a(b), from_a(d));
    // The barycentric coordinates of the fourth corner.
    let per_area = triangle.doubled_area().recip();
    let (of_b, of_c) = (-other.doubled_area() * per_area, (bx * dy - dx * by) * per_area);
    let of_a = 1.0 - of_b - of_c;
    let weights = [of_a * a.q, of_b * b.q, of_c * c.q];
    let is_flat = (weights[0] + weights[1] + weights[2] - d.q).abs() <= MAX_DEPTH_ERROR * d.q;
    let ([first, second, third], [other_first, other_third, fourth]) =
        (&triangle.attrs, &other.attrs);
    let is_within = |[a, b, c, wanted]: [Float4; 4], max: Float4| {
        let miss =
            (a - wanted) * weights[0] + (b - wanted) * weights[1] + (c - wanted) * weights[2];
        (max * d.q).less(miss.max(miss * -1.0)) == 0
    };
    let uv = |vertex: &VertexAttributes| Float4::new([vertex.uv[0], vertex.uv[1], 0.0, 0.0]);
    let bits = |vertex: &VertexAttributes| bytemuck::cast::<_, [u32; 4]>(*vertex);
    let is_one_color = || [second, third, fourth].iter().all(|vertex| vertex.color == first.color);
    let is_shaded_alike = || {
        let colors = [first, second, third, fourth].map(|vertex| color::channels(vertex.color));
        is_within(colors, colors[3] * Float4::new(MAX_COLOR_ERROR) + 8.0)
    };
    let merges = of_a >= 0.0
        && of_c >= 0.0
        && is_flat
        && bits(first).iter().zip(bits(other_first)).all(|(&ours, theirs)| ours == theirs)
        && bits(third).iter().zip(bits(other_third)).all(|(&ours, theirs)| ours == theirs)
        && is_within([uv(first), uv(second), uv(third), uv(fourth)], MAX_UV_ERROR.into())
        && (is_one_color() || is_shaded_alike());
    let area = triangle.doubled_area() + other.doubled_area();
    merges.then_some(ScreenPos { extra: area.to_bits(), ..*d })
}
