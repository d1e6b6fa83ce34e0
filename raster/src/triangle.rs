//! A triangle in screen space: the front end's output.

use crate::color::unpack;
use crate::simd::{Floats, Lanes, Vec3s};
use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2, Vec4};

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
    /// [`Triangle`], the first corner's holds the area and the third's the draw.
    pub extra: u32,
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

/// Its corners run clockwise.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub struct Triangle {
    pub positions: [ScreenPos; 3],
    pub attrs: [VertexAttributes; 3],
}

impl Triangle {
    /// Fills lanes that hold no triangle, with numbers that are harmless to compute with.
    pub const FILLER: Self = Self {
        positions: [ScreenPos { xy: [0; 2], q: 1.0, extra: 1f32.to_bits() }; 3],
        attrs: [VertexAttributes { uv: [0.0; 2], color: [0; 2] }; 3],
    };

    /// `area` is the [`doubled_area`], of either sign; `draw` counts within the view.
    ///
    /// It writes in place, since moving a newly built triangle stalls on store forwarding.
    #[inline(always)]
    pub fn set(&mut self, corners: [(&ScreenPos, &VertexAttributes); 3], area: i64, draw: u32) {
        let [a, b, c] = corners;
        let (b, c) = std::hint::select_unpredictable(area > 0, (b, c), (c, b));
        for (index, (position, attrs)) in [a, b, c].into_iter().enumerate() {
            (self.positions[index], self.attrs[index]) = (*position, *attrs);
        }
        self.positions[0].extra = (area.abs() as f32).to_bits();
        self.positions[2].extra = draw;
    }

    #[inline(always)]
    pub fn draw(&self) -> usize {
        self.positions[2].extra as usize
    }

    /// In square subpixels.
    #[inline(always)]
    pub fn doubled_area(&self) -> f32 {
        f32::from_bits(self.positions[0].extra)
    }

    /// The minimum and maximum `q` of its corners.
    #[inline(always)]
    pub fn q_range(&self) -> [f32; 2] {
        let [a, b, c] = [self.positions[0].q, self.positions[1].q, self.positions[2].q];
        let (min, max) = if a < b { (a, b) } else { (b, a) };
        [if c < min { c } else { min }, if c > max { c } else { max }]
    }

    /// A corner, in pixels from the centre of the pixel `origin`.
    #[inline(always)]
    pub fn corner(&self, index: usize, origin: IVec2) -> Vec2 {
        let offset = IVec2::from(self.positions[index].xy) - (origin * SUBPIXELS + SUBPIXELS / 2);
        offset.as_vec2() * (1.0 / SUBPIXELS as f32)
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
