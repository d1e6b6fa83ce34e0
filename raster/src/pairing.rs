//! Finds neighbouring triangles that can be drawn as one quadrilateral.
//!
//! Most models are made of flat quads. Drawing both halves with the planes of one saves a set-up,
//! and all the blocks along the diagonal would otherwise be tested and shaded twice.

use crate::color;
use crate::vertex::Vertex;
use glam::{Vec2, Vec4};

/// Depth must be closer than texture coordinates, for the sake of decals.
const DEPTH_WEIGHT: f32 = 4.0;
/// A step of an 8-bit channel, which does not show at any size.
const NEGLIGIBLE_COLOR: f32 = 0.004;
/// A quad that is off by this fraction of its diagonal is not worth keeping together.
const MAX_ERROR: f32 = 0.25;

const MAX_FACTOR: f32 = color::MAX_FACTOR / color::ONE;
const MAX_COLOR: Vec4 = Vec4::new(MAX_FACTOR, MAX_FACTOR, MAX_FACTOR, 1.0);

/// One triangle, or two that follow each other and share an edge.
#[derive(Clone, Copy)]
pub struct Face {
    /// The index of the first.
    pub first: u32,
    /// The triangles are corners 0, 1, 2 and corners 0, 2, 3.
    pub corners: [u32; 4],
    /// For two, their [`quad_error`].
    pub error: Option<f32>,
}

impl Face {
    pub fn triangles(&self) -> usize {
        1 + usize::from(self.error.is_some())
    }
}

/// The `triangles` with these indices. Two are paired only if their indices follow each other.
pub fn faces<'a>(
    vertices: &'a [Vertex],
    triangles: &'a [[u32; 3]],
    indices: impl Iterator<Item = u32> + 'a,
) -> impl Iterator<Item = Face> + 'a {
    let mut indices = indices.peekable();
    std::iter::from_fn(move || {
        let first = indices.next()?;
        let triangle @ [a, b, c] = triangles[first as usize];
        let next = indices.peek().filter(|&&next| next == first + 1);
        let quad = next.and_then(|&next| join(vertices, triangle, triangles[next as usize]));
        let Some((corners, error)) = quad else {
            return Some(Face { first, corners: [a, b, c, a], error: None });
        };
        indices.next();
        Some(Face { first, corners, error: Some(error) })
    })
}

/// The corners of a quad with its larger half first, and its error.
fn join(vertices: &[Vertex], first: [u32; 3], second: [u32; 3]) -> Option<([u32; 4], f32)> {
    let vertex = |index: u32| &vertices[index as usize];
    let same = |a: u32, b: u32| a == b || vertex(a) == vertex(b);
    let turns = |[a, b, c]: [u32; 3]| [[a, b, c], [b, c, a], [c, a, b]].into_iter();
    let mut corners = turns(first).find_map(|[a, b, c]| {
        turns(second).find(|&[x, y, _]| same(a, x) && same(c, y)).map(|[.., d]| [a, b, c, d])
    })?;
    let [a, b, c, d] = corners.map(|index| vertex(index).position);
    if (c - a).cross(d - a).length_squared() > 1.1 * (c - a).cross(b - a).length_squared() {
        corners.rotate_left(2);
    }
    let error = quad_error(corners.map(vertex));
    (error * error < MAX_ERROR * MAX_ERROR * (c - a).length_squared()).then_some((corners, error))
}

/// How far the first three corners' planes are off at the fourth, as a distance in the mesh's space.
/// It is infinite or NaN if the quad is not convex, its second half is the larger by far, or its
/// colours are out of range.
pub fn quad_error([a, b, c, d]: [&Vertex; 4]) -> f32 {
    let [to_b, to_c, to_d] = [b, c, d].map(|corner| corner.position - a.position);
    let normal = to_b.cross(to_c);
    let per_area = normal.length_squared().recip();
    let (of_b, of_c) =
        (to_d.cross(to_c).dot(normal) * per_area, to_b.cross(to_d).dot(normal) * per_area);
    if !((-1.1..0.0).contains(&of_b) && of_c >= 0.0 && of_b + of_c <= 1.0) {
        return f32::INFINITY;
    }
    let depth = to_d.dot(normal).abs() * per_area.sqrt();

    let shift = |of: fn(&Vertex) -> Vec2| {
        let [uv_b, uv_c, uv_d] = [b, c, d].map(|corner| of(corner) - of(a));
        let miss = uv_b * of_b + uv_c * of_c - uv_d;
        let scaled = to_b * miss.perp_dot(uv_c) + to_c * uv_b.perp_dot(miss);
        if miss == Vec2::ZERO {
            0.0
        } else {
            (scaled / uv_b.perp_dot(uv_c)).length_squared().sqrt()
        }
    };
    let shift = shift(|it| it.uv) + shift(|it| it.lightmap_uv);

    let miss = (b.color - a.color) * of_b + (c.color - a.color) * of_c - (d.color - a.color);
    let colors = [a, b, c, d].map(|corner| corner.color);
    let [min, max] = [Vec4::min, Vec4::max].map(|pick| colors.into_iter().fold(a.color, pick));
    if !(min.cmpge(Vec4::ZERO).all() && max.cmple(MAX_COLOR).all() && miss.is_finite()) {
        return f32::INFINITY;
    }
    // An error in colour counts as the distance over which the colour changes by as much.
    let shares = Vec4::select(
        miss.abs().cmple(Vec4::splat(NEGLIGIBLE_COLOR)),
        Vec4::ZERO,
        miss.abs() / (max - min),
    );
    let diagonal = to_c.length_squared().max((to_d - to_b).length_squared()).sqrt();
    depth * DEPTH_WEIGHT + shift + diagonal * shares.max_element()
}
