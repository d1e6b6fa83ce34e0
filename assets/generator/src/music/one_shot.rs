//! Synthesis of a sound that plays once, to its end, from a function of time.

use super::tone::Recording;
use crate::math::smoothstep;
use crate::noise::random;
use std::f32::consts::{PI, TAU};

pub struct OneShot {
    pub rate: f32,
    pub seconds: f32,
    pub reversed: bool,
    /// The value at a time, in seconds.
    pub sound: fn(f32, &mut Voice) -> f32,
}

/// The pitch that is being recorded, and a noise generator.
pub struct Voice {
    pub hertz: f32,
    rate: f32,
    count: i32,
    filter: [f32; 2],
}

pub const fn one_shot(rate: f32, seconds: f32, sound: fn(f32, &mut Voice) -> f32) -> OneShot {
    OneShot { rate, seconds, reversed: false, sound }
}

impl OneShot {
    /// It fades out at the end, and has no DC offset.
    pub fn record(&self, hertz: f32) -> Recording {
        let Self { rate, seconds, reversed, sound } = *self;
        let (mut voice, mut offset) = (Voice { hertz, rate, count: 0, filter: [0.0; 2] }, 0.0);
        let frame = |i| {
            let t = i as f32 / rate;
            let value = sound(t, &mut voice);
            offset += TAU * 20.0 / rate * (value - offset);
            (value - offset) * smoothstep(0.0, 0.0004, t) * smoothstep(seconds, 0.7 * seconds, t)
        };
        let mut frames: Vec<f32> = (0..(rate * seconds) as usize).map(frame).collect();
        if reversed {
            frames.reverse();
        }
        Recording { rate, frames, repeat: 0 }
    }
}

impl Voice {
    /// The next sample of white noise through a band-pass filter.
    pub fn noise(&mut self, hertz: f32, resonance: f32) -> f32 {
        self.count += 1;
        let white = 2.0 * random(self.count, 3, self.rate as u32) - 1.0;
        let (g, [first, second]) = (libm::tanf(PI * hertz / self.rate), self.filter);
        let band = (first + g * (white - second)) / (1.0 + g * (g + 1.0 / resonance));
        self.filter = [2.0 * band - first, second + 2.0 * g * band];
        band / resonance
    }
}
