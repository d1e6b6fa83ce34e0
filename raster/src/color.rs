//! The fixed-point form of a colour factor: four 16-bit channels in two words.
//!
//! Blue and red share one word, green and alpha the other, low half first. That is how a
//! `0xAARRGGBB` texel falls apart under one mask and one shift, so no lane ever needs shuffling.

use crate::shine::Vector;
use crate::simd::{Float4, Floats, Ints, Lanes, Scalar};
use crate::triangle::Triangle;
use glam::Vec4;

/// The factor that changes nothing.
pub const ONE: f32 = 8192.0;
/// The largest stored factor. It stops short of `i16::MAX` so that rounding cannot overflow.
pub const BRIGHTEST: f32 = 32000.0;

/// Blue-red and green-alpha. Negative and NaN channels become zero.
pub fn pack(color: Vec4) -> [u32; 2] {
    let fixed = |channel: f32, most: f32| {
        Floats::<Scalar>::from(channel * ONE + 0.5).clamp(0.0, most).truncate().value()
    };
    let [r, g, b] = color.truncate().to_array().map(|channel| fixed(channel, BRIGHTEST));
    [b | r << 16, g | fixed(color.w, ONE) << 16]
}

/// Red, green, blue and alpha, still scaled by [`ONE`].
#[inline(always)]
pub fn unpack([blue_red, green_alpha]: [u32; 2]) -> Vec4 {
    let (low, high) = (|word: u32| (word & 0xffff) as f32, |word: u32| (word >> 16) as f32);
    Vec4::new(high(blue_red), low(green_alpha), low(blue_red), high(green_alpha))
}

/// Blue, green, red and alpha, in the order of a pixel's bytes.
#[inline(always)]
pub fn channels(words: [u32; 2]) -> Float4 {
    let [red, green, blue, alpha] = unpack(words).to_array();
    Float4::new([blue, green, red, alpha])
}

/// [`unpack`] for each lane: red, green and blue, then alpha.
#[inline(always)]
pub fn unpack_lanes<L: Lanes>([blue_red, green_alpha]: [Ints<L>; 2]) -> (Vector<L>, Floats<L>) {
    let (red, green, blue) = (blue_red >> 16, green_alpha & 0xffff, blue_red & 0xffff);
    let alpha = green_alpha >> 16;
    (Vector(red.to_floats(), green.to_floats(), blue.to_floats()), alpha.to_floats())
}

/// The reverse of [`unpack_lanes`]. Negative and NaN channels become zero.
#[inline(always)]
pub fn pack_lanes<L: Lanes>(Vector(red, green, blue): Vector<L>, alpha: Floats<L>) -> [Ints<L>; 2] {
    [
        blue.clamp(0.0, BRIGHTEST).truncate() | red.clamp(0.0, BRIGHTEST).truncate() << 16,
        green.clamp(0.0, BRIGHTEST).truncate() | alpha.clamp(0.0, ONE).truncate() << 16,
    ]
}

/// The colours of a triangle's corners: the first, and the changes to the other two.
#[derive(Clone, Copy)]
pub struct Corners([Vec4; 3]);

impl Corners {
    #[inline(always)]
    pub fn of(Triangle { coats: [a, b, c], .. }: &Triangle) -> Self {
        let first = unpack(a.color);
        Self([first, unpack(b.color) - first, unpack(c.color) - first])
    }

    /// Where the second and third corners have these shares.
    #[inline(always)]
    pub fn at<L: Lanes>(&self, second: Floats<L>, third: Floats<L>) -> (Vector<L>, Floats<L>) {
        let [first, to_second, to_third] = self.0;
        let rgb = Vector::splat(first.truncate())
            + Vector::splat(to_second.truncate()) * second
            + Vector::splat(to_third.truncate()) * third;
        (rgb, second * to_second.w + third * to_third.w + first.w)
    }
}
