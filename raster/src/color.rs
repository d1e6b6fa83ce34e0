//! The fixed-point form of a colour factor: four 16-bit channels in two words.
//!
//! Blue and red share one word, green and alpha the other, low half first. That is how a
//! `0xAARRGGBB` texel falls apart under one mask and one shift, so no lane ever needs shuffling.

use glam::Vec4;

/// The factor that changes nothing.
pub const ONE: f32 = 8192.0;
/// The largest stored factor. It stops short of `i16::MAX` so that rounding cannot overflow.
pub const BRIGHTEST: f32 = 32000.0;

/// Blue-red and green-alpha. Negative and NaN channels become zero.
pub fn pack(color: Vec4) -> [u32; 2] {
    let fixed = |channel: f32, most: f32| ((channel * ONE + 0.5) as u32).min(most as u32);
    let [r, g, b] = color.truncate().to_array().map(|channel| fixed(channel, BRIGHTEST));
    [b | r << 16, g | fixed(color.w, ONE) << 16]
}

/// Red, green, blue and alpha, still scaled by [`ONE`].
#[inline(always)]
pub fn unpack([blue_red, green_alpha]: [u32; 2]) -> Vec4 {
    let (low, high) = (|word: u32| (word & 0xffff) as f32, |word: u32| (word >> 16) as f32);
    Vec4::new(high(blue_red), low(green_alpha), low(blue_red), high(green_alpha))
}
