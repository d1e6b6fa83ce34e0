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
    /// keeps its area and its draw here.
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

impl Triangle {
    /// Fills lanes that hold no triangle, with numbers that are harmless to compute with.
    pub const FILLER: Self = Self {
        places: [Place { at: [0; 2], q: 1.0, spare: 1f32.to_bits() }; 3],
        coats: [Coat { uv: [0.0; 2], color: [0; 2] }; 3],
    };

    /// `area` is the [`doubled_area`], of either sign; `draw` counts within the view.
    ///
    /// Building a triangle and then moving it stalls on its own fresh stores, hence `&mut self`.
    #[inline(always)]
    pub fn set(&mut self, corners: [(&Place, &Coat); 3], area: i64, draw: u32) {
        let [a, b, c] = corners;
        let (b, c) = std::hint::select_unpredictable(area > 0, (b, c), (c, b));
        for (index, (place, coat)) in [a, b, c].into_iter().enumerate() {
            (self.places[index], self.coats[index]) = (*place, *coat);
        }
        self.places[0].spare = (area.abs() as f32).to_bits();
        self.places[2].spare = draw;
    }

    #[inline(always)]
    pub fn draw(&self) -> usize {
        self.places[2].spare as usize
    }

    /// In square subpixels.
    #[inline(always)]
    pub fn doubled_area(&self) -> f32 {
        f32::from_bits(self.places[0].spare)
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
}
