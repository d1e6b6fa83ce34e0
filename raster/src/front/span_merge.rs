//! Merges two triangles into a quad for the span renderer, which halves its rows, spans and set-up.
//!
//! It allows for more error than [`pairing`](crate::pairing) does, and so must look at the screen.

use crate::color;
use crate::simd::Float4;
use crate::triangle::{ScreenPos, Triangle, VertexAttributes};

/// How far one triangle's gradients may miss the fourth corner: in repeats of the texture, as a
/// fraction of its depth, and as a fraction of its blue, green, red and alpha.
const MAX_UV_ERROR: f32 = 0.004;
const MAX_DEPTH_ERROR: f32 = 0.0003;
const MAX_COLOR_ERROR: [f32; 4] = [0.125, 0.125, 0.125, 0.0];

/// The fourth corner of `triangle`, if it makes a quad with `other`. `other` must lie across the edge
/// that closes `triangle`, and start from the same corner.
#[inline(always)]
pub fn merge(triangle: &Triangle, other: &Triangle) -> Option<ScreenPos> {
    let ([a, _, c, _], [other_a, other_c, ..]) = (&triangle.positions, &other.positions);
    let is_beside = c.xy == other_c.xy && a.xy == other_a.xy && triangle.draw() == other.draw();
    if is_beside { extend(triangle, other) } else { None }
}

#[inline(never)]
fn extend(triangle: &Triangle, other: &Triangle) -> Option<ScreenPos> {
    let ([a, b, c, _], d) = (&triangle.positions, &other.positions[2]);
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
