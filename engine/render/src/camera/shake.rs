//! Camera shake.

use crate::time::{FrameTime, Interpolated};
use glam::Vec3;
use sim::TICK;

/// Its strength falls linearly and its amplitude is the square of that, so it ends gently.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shake {
    strength: Interpolated<f32>,
    /// The strongest jolt since the last tick.
    pending: f32,
}

impl Shake {
    /// `strength` is from 0 to 1. Jolts do not add up: the strongest wins.
    pub fn jolt(&mut self, strength: f32) {
        self.pending = self.pending.max(strength).min(1.0);
    }

    /// A jolt of full strength lasts `duration` seconds.
    pub fn tick(&mut self, duration: f32) {
        let strength = self.strength.current.max(std::mem::take(&mut self.pending));
        self.strength.push((strength - TICK / duration).max(0.0));
    }

    /// Offsets for yaw, pitch and roll, each from -1 to 1.
    pub fn offsets(&self, time: FrameTime) -> Vec3 {
        let strength = self.strength.scalar(time.fraction, |&strength| strength);
        let waves = Vec3::new(time.wave(11.0, 0.0), time.wave(14.3, 1.0), time.wave(8.7, 2.0));
        waves * strength * strength
    }
}
