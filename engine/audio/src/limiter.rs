//! Keeps the mix under full scale by turning it down just before a peak.

use super::block::{BLOCK, Channel, RAMP};

/// Leaves room for the overshoot of whatever resamples the sound after this.
pub const CEILING: f32 = 0.9;
/// How long the gain takes to come back from nothing to 1.
const RELEASE_SECONDS: f32 = 0.6;

pub(super) struct Limiter {
    /// The mix is held back one block, which is how far the limiter sees ahead.
    held: [Channel; 2],
    /// The most gain that `held` can take.
    held_headroom: f32,
    gain: f32,
    release: f32,
}

impl Limiter {
    pub fn new(block_seconds: f32) -> Self {
        let release = block_seconds / RELEASE_SECONDS;
        Self { held: [[0.0; BLOCK]; 2], held_headroom: 1.0, gain: 1.0, release }
    }

    /// Takes in `next`, and writes out the block before it.
    pub fn process(&mut self, next: &[Channel; 2], out: &mut [[f32; 2]; BLOCK]) {
        let louder =
            |peak: f32, sample: &f32| if sample.abs() > peak { sample.abs() } else { peak };
        let headroom = CEILING / next.as_flattened().iter().fold(CEILING, louder);
        // Both ends of the ramp are within the held block's headroom, so all of it is.
        let change = (self.gain + self.release).min(self.held_headroom).min(headroom) - self.gain;
        for (frame, out) in out.iter_mut().enumerate() {
            let gain = self.gain + change * RAMP[frame];
            *out = [self.held[0][frame] * gain, self.held[1][frame] * gain];
        }
        (self.held, self.held_headroom, self.gain) = (*next, headroom, self.gain + change);
    }
}
