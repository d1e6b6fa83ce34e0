//! Hashes a game's state: FNV-1a over 32-bit words, which is the same on every platform.

use super::body::Body;
use glam::Vec3;

pub struct StateHasher(u64);

impl Default for StateHasher {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl StateHasher {
    pub fn u32s(&mut self, words: impl IntoIterator<Item = u32>) -> &mut Self {
        for word in words {
            self.0 = (self.0 ^ u64::from(word)).wrapping_mul(0x0100_0000_01b3);
        }
        self
    }

    pub fn f32s(&mut self, numbers: impl IntoIterator<Item = f32>) -> &mut Self {
        self.u32s(numbers.into_iter().map(f32::to_bits))
    }

    pub fn point(&mut self, point: Vec3) -> &mut Self {
        self.f32s(point.to_array())
    }

    pub fn body(&mut self, body: &Body) -> &mut Self {
        self.point(body.position).point(body.velocity)
    }

    pub fn finish(&self) -> u64 {
        self.0
    }
}
