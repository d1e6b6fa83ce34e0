//! A fingerprint of a world (FNV-1a over 32-bit words) that is the same on every platform.

use super::body::Body;
use glam::Vec3;

pub struct Digest(u64);

impl Digest {
    pub fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub fn words(&mut self, words: impl IntoIterator<Item = u32>) -> &mut Self {
        for word in words {
            self.0 = (self.0 ^ u64::from(word)).wrapping_mul(0x0100_0000_01b3);
        }
        self
    }

    pub fn numbers(&mut self, numbers: impl IntoIterator<Item = f32>) -> &mut Self {
        self.words(numbers.into_iter().map(f32::to_bits))
    }

    pub fn point(&mut self, point: Vec3) -> &mut Self {
        self.numbers(point.to_array())
    }

    pub fn body(&mut self, body: &Body) -> &mut Self {
        self.point(body.position).point(body.velocity)
    }

    pub fn finish(&self) -> u64 {
        self.0
    }
}
