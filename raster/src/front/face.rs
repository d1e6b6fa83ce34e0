//! A draft's unit of work: a triangle, or two that make a convex quadrilateral with one set of planes.
//! Drawing those together halves the rows, the runs and the set-up.

use crate::color;
use crate::simd::Float4;
use crate::triangle::{Coat, Place, SUBPIXELS, Triangle};

/// How far the planes may miss the fourth corner: in repeats of the texture, as a share of its depth,
/// and as a share of its blue, green, red and alpha.
const SLIDE: f32 = 0.004;
const WARP: f32 = 0.0003;
const SHADE: [f32; 4] = [0.125, 0.125, 0.125, 0.0];

#[derive(Clone, Copy)]
pub struct Face<'a> {
    /// Its planes hold for the whole face.
    pub triangle: &'a Triangle,
    /// The corner after the third, with the face's doubled area to spare. A triangle's is its first.
    pub last: &'a Place,
}

impl<'a> Face<'a> {
    /// They run clockwise.
    #[inline(always)]
    pub fn corners(self) -> [&'a Place; 4] {
        let [a, b, c] = &self.triangle.places;
        [a, b, c, self.last]
    }

    #[inline(always)]
    pub fn is_triangle(self) -> bool {
        std::ptr::eq(self.last, &self.triangle.places[0])
    }

    /// In pixels.
    #[inline(always)]
    pub fn area(self) -> f32 {
        f32::from_bits(self.last.spare) / (2 * SUBPIXELS * SUBPIXELS) as f32
    }

    /// The least and the most of its corners along an axis, in subpixels.
    #[inline(always)]
    pub fn extent(self, axis: usize) -> [i32; 2] {
        let [a, b, c, d] = self.corners();
        let [a, b, c, d] = [a.at[axis], b.at[axis], c.at[axis], d.at[axis]];
        [a.min(b).min(c.min(d)), a.max(b).max(c.max(d))]
    }

    #[inline(always)]
    pub fn q_range(self) -> [f32; 2] {
        let ([least, most], q) = (self.triangle.q_range(), self.last.q);
        [if q < least { q } else { least }, if q > most { q } else { most }]
    }
}

/// [`Face::last`] for `triangle` and `other`, if they make one face. `other` must lie across the edge
/// that closes `triangle`, and start from the same corner.
#[inline(always)]
pub fn join(triangle: &Triangle, other: &Triangle) -> Option<Place> {
    let ([a, _, c], [other_a, other_c, _]) = (&triangle.places, &other.places);
    let is_beside = c.at == other_c.at && a.at == other_a.at && triangle.draw() == other.draw();
    if is_beside { extend(triangle, other) } else { None }
}

#[inline(never)]
fn extend(triangle: &Triangle, other: &Triangle) -> Option<Place> {
    let ([a, b, c], d) = (&triangle.places, &other.places[2]);
    let from_a = |to: &Place| [(to.at[0] - a.at[0]) as f32, (to.at[1] - a.at[1]) as f32];
    let ([bx, by], [dx, dy]) = (from_a(b), from_a(d));
    // The share that each corner of the triangle has in the fourth.
    let per_area = triangle.doubled_area().recip();
    let (of_b, of_c) = (-other.doubled_area() * per_area, (bx * dy - dx * by) * per_area);
    let of_a = 1.0 - of_b - of_c;
    let weights = [of_a * a.q, of_b * b.q, of_c * c.q];
    let is_flat = (weights[0] + weights[1] + weights[2] - d.q).abs() <= WARP * d.q;
    let ([first, second, third], [other_first, other_third, fourth]) =
        (&triangle.coats, &other.coats);
    let is_within = |[a, b, c, wanted]: [Float4; 4], most: Float4| {
        let miss =
            (a - wanted) * weights[0] + (b - wanted) * weights[1] + (c - wanted) * weights[2];
        (most * d.q).less(miss.max(miss * -1.0)) == 0
    };
    let uv = |coat: &Coat| Float4::new([coat.uv[0], coat.uv[1], 0.0, 0.0]);
    let bits = |coat: &Coat| bytemuck::cast::<_, [u32; 4]>(*coat);
    let is_even = || [second, third, fourth].iter().all(|coat| coat.color == first.color);
    let is_shaded_alike = || {
        let colors = [first, second, third, fourth].map(|coat| color::channels(coat.color));
        is_within(colors, colors[3] * Float4::new(SHADE) + 8.0)
    };
    let joins = of_a >= 0.0
        && of_c >= 0.0
        && is_flat
        && bits(first).iter().zip(bits(other_first)).all(|(&ours, theirs)| ours == theirs)
        && bits(third).iter().zip(bits(other_third)).all(|(&ours, theirs)| ours == theirs)
        && is_within([uv(first), uv(second), uv(third), uv(fourth)], SLIDE.into())
        && (is_even() || is_shaded_alike());
    joins.then(|| Place { spare: (triangle.doubled_area() + other.doubled_area()).to_bits(), ..*d })
}
