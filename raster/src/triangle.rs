//! A triangle on the screen: all that the front end tells the tiles.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2};

/// Corners snap to this many bits below the pixel.
pub const SUBPIXEL_BITS: i32 = 8;
pub const SUBPIXELS: i32 = 1 << SUBPIXEL_BITS;

/// Where a corner is.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Place {
    /// In subpixels from the target's top left corner.
    pub at: [i32; 2],
    /// One over the depth, which is linear across the screen. Greater is nearer.
    pub q: f32,
    /// For a vertex, the first pixel whose centre is not before it, as a [`pair`]. A [`Triangle`]
    /// keeps its own facts here.
    pub spare: u32,
}

/// What a corner looks like.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Coat {
    pub uv: [f32; 2],
    /// In the form of [`color::pack`](crate::color::pack), tinted, and lit if it is lit by vertex.
    pub color: [u32; 2],
}

/// Two signed 16-bit numbers in a word, the first in the low half.
#[inline(always)]
pub const fn pair(x: i32, y: i32) -> u32 {
    x as u32 & 0xffff | (y as u32) << 16
}

#[inline(always)]
pub fn unpair(word: u32) -> IVec2 {
    IVec2::new((word as i16).into(), word as i32 >> 16)
}

/// Twice the area in square subpixels; positive if the corners run clockwise on the screen.
#[inline(always)]
pub fn doubled_area([a, b, c]: [&Place; 3]) -> i64 {
    let side = |to: &Place, axis: usize| i64::from(to.at[axis] - a.at[axis]);
    side(b, 0) * side(c, 1) - side(c, 0) * side(b, 1)
}

/// Its corners run clockwise.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub struct Triangle {
    pub places: [Place; 3],
    pub coats: [Coat; 3],
}

/// An edge as the function `step.dot(pixel) + at_origin`, which is negative for the pixels outside.
#[derive(Clone, Copy)]
pub struct Edge {
    pub step: IVec2,
    pub at_origin: i64,
}

impl Triangle {
    /// `bounds` are [`pair`]s; `draw` counts within the view.
    #[inline(always)]
    pub fn new(mut places: [Place; 3], coats: [Coat; 3], bounds: [u32; 2], draw: u32) -> Self {
        [places[0].spare, places[1].spare] = bounds;
        places[2].spare = draw;
        Self { places, coats }
    }

    /// The first pixel that it may cover, and the one past the last on both axes.
    #[inline(always)]
    pub fn bounds(&self) -> [IVec2; 2] {
        [unpair(self.places[0].spare), unpair(self.places[1].spare)]
    }

    #[inline(always)]
    pub fn draw(&self) -> usize {
        self.places[2].spare as usize
    }

    /// The least and greatest `q` of its corners.
    #[inline(always)]
    pub fn q_range(&self) -> [f32; 2] {
        let [a, b, c] = [self.places[0].q, self.places[1].q, self.places[2].q];
        let (least, most) = if a < b { (a, b) } else { (b, a) };
        [if c < least { c } else { least }, if c > most { c } else { most }]
    }

    /// A corner, in pixels from the centre of the pixel `origin`.
    #[inline(always)]
    pub fn corner(&self, index: usize, origin: IVec2) -> Vec2 {
        let offset = IVec2::from(self.places[index].at) - (origin * SUBPIXELS + SUBPIXELS / 2);
        offset.as_vec2() * (1.0 / SUBPIXELS as f32)
    }

    /// The edge that starts at a corner, with pixels counted from `origin`. It is exact.
    #[inline(always)]
    pub fn edge(&self, index: usize, origin: IVec2) -> Edge {
        let from = IVec2::from(self.places[index].at);
        let step = (IVec2::from(self.places[(index + 1) % 3].at) - from).perp();
        // A pixel centre right on an edge belongs to the triangle if that is a left or top edge.
        let disowns_its_line = step.x - i32::from(step.y <= 0) < 0;
        let to_origin = (origin * SUBPIXELS + SUBPIXELS / 2 - from).as_i64vec2();
        let value = step.as_i64vec2().dot(to_origin) - i64::from(disowns_its_line);
        Edge { step, at_origin: value >> SUBPIXEL_BITS }
    }
}
