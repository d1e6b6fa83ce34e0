//! The fixed-point form of a colour factor: four 16-bit channels in two words.
//!
//! Blue and red share one word, green and alpha the other, low half first. That is how a
//! `0xAARRGGBB` texel splits with one mask and one shift, so no lane ever needs shuffling.

use crate::simd::{Float4, Floats, Ints, Lanes, Vec3s, truncate};

use glam::{Vec3, Vec4};

/// A factor of 1.
pub const ONE: f32 = 8192.0;
/// The largest stored factor. It stops short of `i16::MAX` so that rounding cannot overflow.
pub const MAX_FACTOR: f32 = 32000.0;
/// Those of three colour channels and alpha.
pub const MAX_FACTORS: [f32; 4] = [MAX_FACTOR, MAX_FACTOR, MAX_FACTOR, ONE];

/// A channel at full brightness after shading: 255, with three fractional bits.
pub const MAX_CHANNEL: u32 = 255 * 8;

/// Blue-red and green-alpha. Negative and NaN channels become zero.
pub fn pack(color: Vec4) -> [u32; 2] {
    let max = Float4::new(MAX_FACTORS);
    let fixed = (Float4::new(color.to_array()) * ONE + 0.5).max(0.0).min(max);
    let [r, g, b, a] = fixed.lanes().map(|channel| truncate(channel) as u32);
    [b | r << 16, g | a << 16]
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

/// The same order, with no alpha.
#[inline(always)]
pub fn bgr(color: Vec3) -> Float4 {
    Float4::new([color.z, color.y, color.x, 0.0])
}

/// [`unpack`] for each lane: red, green and blue, then alpha.
#[inline(always)]
pub fn unpack_lanes<L: Lanes>([blue_red, green_alpha]: [Ints<L>; 2]) -> (Vec3s<L>, Floats<L>) {
    let (red, green, blue) = (blue_red >> 16, green_alpha & 0xffff, blue_red & 0xffff);
    let alpha = green_alpha >> 16;
    (Vec3s(red.to_floats(), green.to_floats(), blue.to_floats()), alpha.to_floats())
}

/// The reverse of [`unpack_lanes`]. Negative and NaN channels become zero.
#[inline(always)]
pub fn pack_lanes<L: Lanes>(Vec3s(red, green, blue): Vec3s<L>, alpha: Floats<L>) -> [Ints<L>; 2] {
    [
        blue.clamp(0.0, MAX_FACTOR).truncate() | red.clamp(0.0, MAX_FACTOR).truncate() << 16,
        green.clamp(0.0, MAX_FACTOR).truncate() | alpha.clamp(0.0, ONE).truncate() << 16,
    ]
}

/// Red, green, blue and alpha of a pixel of a [transparent](crate::Frame::transparent) frame, as an
/// image file holds them: the colour is not multiplied by alpha. So light that was added to an empty
/// background is lost.
pub fn to_rgba(pixel: u32) -> [u8; 4] {
    let [alpha, red, green, blue] = pixel.to_be_bytes();
    let straight = |channel: u8| {
        let scaled = u32::from(channel) * 255 + u32::from(alpha) / 2;
        scaled.checked_div(alpha.into()).unwrap_or(0).min(255) as u8
    };
    [straight(red), straight(green), straight(blue), alpha]
}
