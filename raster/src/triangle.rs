//! A triangle in screen space: the front end's output.

use crate::color::unpack;
use crate::simd::{Floats, Lanes, Vec3s};
use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2, Vec4};
use std::ops::{Deref, DerefMut};

/// Screen coordinates have this many fractional bits.
pub const SUBPIXEL_BITS: i32 = 8;
pub const SUBPIXELS: i32 = 1 << SUBPIXEL_BITS;

/// A vertex's position on the screen.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ScreenPos {
    /// In subpixels from the target's top left corner.
    pub xy: [i32; 2],
    /// `1/w`, or one over the depth, which is linear across the screen. Greater is nearer.
    pub q: f32,
    /// For a vertex, its [`first_pixel`] on each axis, as a [`pair`](crate::bits::pair). In a
    /// [`Triangle`], the corners' hold its area, its rank, its draw and the whole quad's area.
    pub extra: u32,
}

/// The first pixel of a rectangle, and the one past its last on both axes.
pub type Rect = [IVec2; 2];

/// What some triangles may cover.
#[derive(Clone, Copy)]
pub struct ScreenBounds {
    pub pixels: Rect,
    /// No pixel of theirs has a greater `q`.
    pub nearest: f32,
}

/// What is interpolated across a triangle.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct VertexAttributes {
    pub uv: [f32; 2],
    /// In the form of [`color::pack`](crate::color::pack), tinted, and lit if it is lit by vertex.
    pub color: [u32; 2],
}

/// The first pixel whose centre is at or after this coordinate, which is in subpixels.
#[inline(always)]
pub fn first_pixel(coordinate: i32) -> i32 {
    (coordinate + SUBPIXELS / 2 - 1) >> SUBPIXEL_BITS
}

/// Twice the area in square subpixels; positive if the corners run clockwise on the screen.
#[inline(always)]
pub fn doubled_area([a, b, c]: [&ScreenPos; 3]) -> i64 {
    let side = |to: &ScreenPos, axis: usize| i64::from(to.xy[axis] - a.xy[axis]);
    side(b, 0) * side(c, 1) - side(c, 0) * side(b, 1)
}

/// A triangle's place in the order that a view's triangles were given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Order {
    pub draw: u32,
    /// Its place within the draw.
    pub rank: u32,
}

/// A triangle, which a fourth corner may extend to a convex quad that has the same planes.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(align(16))]
pub struct Triangle {
    /// They run clockwise. Without a fourth corner, the last is a copy of the first.
    pub positions: [ScreenPos; 4],
    pub attrs: [VertexAttributes; 3],
}

impl Triangle {
    /// `areas` are the [`doubled_area`]s of the first three corners and of the whole.
    #[inline(always)]
    pub fn label(&mut self, areas: [f32; 2], order: Order) {
        let [a, b, c, d] = &mut self.positions;
        (a.extra, b.extra, c.extra, d.extra) =
            (areas[0].to_bits(), order.rank, order.draw, areas[1].to_bits());
    }

    /// The quad that it makes with another piece of one convex polygon, if that lies across the edge
    /// that closes it and starts from the same corner. It has the planes of the larger.
    pub fn joined(&self, other: &Self) -> Option<Self> {
        let ([a, b, c, _], [other_a, other_c, d, _]) = (self.positions, other.positions);
        if a.xy != other_a.xy || c.xy != other_c.xy {
            return None;
        }
        let areas = [self.doubled_area(), other.doubled_area()];
        let mut quad = match other.attrs {
            _ if areas[0] >= areas[1] => Self { positions: [a, b, c, d], ..*self },
            [at_a, at_c, at_d] => Self { positions: [c, d, a, b], attrs: [at_c, at_d, at_a] },
        };
        quad.label([areas[0].max(areas[1]), areas[0] + areas[1]], self.order());
        Some(quad)
    }

    #[inline(always)]
    pub fn is_quad(&self) -> bool {
        bytemuck::cast::<_, u64>(self.positions[3].xy) != bytemuck::cast(self.positions[0].xy)
    }

    /// Whether its corners differ in colour.
    #[inline(always)]
    pub fn is_shaded(&self) -> bool {
        let [a, b, c] = &self.attrs;
        a.color != b.color || a.color != c.color
    }

    #[inline(always)]
    pub fn order(&self) -> Order {
        Order { draw: self.positions[2].extra, rank: self.positions[1].extra }
    }

    #[inline(always)]
    pub fn draw(&self) -> usize {
        self.positions[2].extra as usize
    }

    /// That of the first three corners, in square subpixels.
    #[inline(always)]
    pub fn doubled_area(&self) -> f32 {
        f32::from_bits(self.positions[0].extra)
    }

    /// That of the whole, in pixels.
    #[inline(always)]
    pub fn area(&self) -> f32 {
        f32::from_bits(self.positions[3].extra) / (2 * SUBPIXELS * SUBPIXELS) as f32
    }

    /// The minimum and maximum `q` of its corners.
    #[inline(always)]
    pub fn q_range(&self) -> [f32; 2] {
        let (min, max) =
            (|a: f32, b| if a < b { a } else { b }, |a: f32, b| if a > b { a } else { b });
        let [a, b, c, d] = &self.positions;
        [min(min(a.q, b.q), min(c.q, d.q)), max(max(a.q, b.q), max(c.q, d.q))]
    }

    /// The minimum and maximum of its corners along an axis, in subpixels.
    #[inline(always)]
    pub fn extent(&self, axis: usize) -> [i32; 2] {
        let [a, b, c, d] = &self.positions;
        let [a, b, c, d] = [a.xy[axis], b.xy[axis], c.xy[axis], d.xy[axis]];
        [a.min(b).min(c.min(d)), a.max(b).max(c.max(d))]
    }

    /// A corner, in pixels from the centre of the pixel `origin`.
    #[inline(always)]
    pub fn corner(&self, index: usize, origin: IVec2) -> Vec2 {
        let offset = IVec2::from(self.positions[index].xy) - (origin * SUBPIXELS + SUBPIXELS / 2);
        offset.as_vec2() * (1.0 / SUBPIXELS as f32)
    }
}

/// A list that grows without writing its new triangles twice.
#[derive(Default)]
pub struct TriangleList {
    /// Those past `len` are left over.
    storage: Vec<Triangle>,
    len: usize,
}

impl TriangleList {
    /// Adds triangles for the caller to overwrite.
    #[inline(always)]
    pub fn grow(&mut self, count: usize) -> &mut [Triangle] {
        let first = self.len;
        self.len += count;
        if self.len > self.storage.len() {
            std::hint::cold_path();
            self.storage.resize(self.len, Triangle::zeroed());
        }
        &mut self.storage[first..self.len]
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    pub fn capacity(&self) -> usize {
        self.storage.capacity()
    }

    pub fn reserve(&mut self, capacity: usize) {
        self.storage.reserve_exact(capacity.saturating_sub(self.storage.len()));
    }
}

impl Deref for TriangleList {
    type Target = [Triangle];

    #[inline(always)]
    fn deref(&self) -> &[Triangle] {
        &self.storage[..self.len]
    }
}

impl DerefMut for TriangleList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Triangle] {
        &mut self.storage[..self.len]
    }
}

/// The colours of a triangle's corners: the first, and the changes to the other two.
#[derive(Clone, Copy)]
pub struct CornerColors([Vec4; 3]);

impl CornerColors {
    #[inline(always)]
    pub fn of(Triangle { attrs: [a, b, c], .. }: &Triangle) -> Self {
        let first = unpack(a.color);
        Self([first, unpack(b.color) - first, unpack(c.color) - first])
    }

    /// Colour and alpha, given the barycentric weights of the second and third corners.
    #[inline(always)]
    pub fn at<L: Lanes>(&self, second: Floats<L>, third: Floats<L>) -> (Vec3s<L>, Floats<L>) {
        let [first, to_second, to_third] = self.0;
        let rgb = Vec3s::splat(first.truncate())
            + Vec3s::splat(to_second.truncate()) * second
            + Vec3s::splat(to_third.truncate()) * third;
        (rgb, second * to_second.w + third * to_third.w + first.w)
    }
}
