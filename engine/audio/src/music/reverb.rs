//! Reverberation: four delay lines that feed one another, behind two all-pass filters.

use super::block::BLOCK;

/// In seconds, unevenly spaced so that their echoes do not pile up.
const DIFFUSERS: [f32; 2] = [0.0071, 0.0193];
const LINES: [f32; 4] = [0.0473, 0.0619, 0.0797, 0.1013];
/// Hertz. Lower sounds would blur the bass, and higher ones die first in a real room.
const HIGH_PASS_HERTZ: f32 = 220.0;
const LOW_PASS_HERTZ: f32 = 5000.0;
const LEVEL: f32 = 0.3;

/// A delay that is read and written a block at a time.
struct DelayLine {
    blocks: Vec<[f32; BLOCK]>,
    at: usize,
}

impl DelayLine {
    fn new(seconds: f32, rate: u32) -> Self {
        let blocks = (seconds * rate as f32) as usize / BLOCK;
        Self { blocks: vec![[0.0; BLOCK]; blocks | 1], at: 0 }
    }

    fn oldest(&mut self) -> &mut [f32; BLOCK] {
        self.at = (self.at + 1) % self.blocks.len();
        &mut self.blocks[self.at]
    }
}

pub struct Reverb {
    diffusers: [DelayLine; 2],
    lines: [DelayLine; 4],
    feedback: f32,
    /// The coefficient and state of each one-pole filter.
    high_pass: (f32, f32),
    low_pass: (f32, [f32; 2]),
}

impl Reverb {
    pub fn new(rate: u32) -> Self {
        let pole = |hertz: f32| 1.0 - libm::expf(-std::f32::consts::TAU * hertz / rate as f32);
        Self {
            diffusers: DIFFUSERS.map(|seconds| DelayLine::new(seconds, rate)),
            lines: LINES.map(|seconds| DelayLine::new(seconds, rate)),
            feedback: 0.0,
            high_pass: (pole(HIGH_PASS_HERTZ), 0.0),
            low_pass: (pole(LOW_PASS_HERTZ), [0.0; 2]),
        }
    }

    /// Clears the echoes, and sets their decay time.
    pub fn reset(&mut self, seconds: f32) {
        for line in self.diffusers.iter_mut().chain(&mut self.lines) {
            line.blocks.fill([0.0; BLOCK]);
        }
        let mean_delay = LINES.iter().sum::<f32>() / 4.0;
        // The mixing matrix doubles what goes through it.
        self.feedback = 0.5 * libm::powf(0.001, mean_delay / seconds);
    }

    /// Adds the echoes of `input` to `out`.
    pub fn process(&mut self, mut input: [f32; BLOCK], out: &mut [[f32; 2]; BLOCK]) {
        let (pole, high_pass) = &mut self.high_pass;
        for value in &mut input {
            // The offsets keep silence from decaying into denormal numbers, which are slow.
            *high_pass += *pole * (*value + 1e-9 - *high_pass);
            *value = LEVEL * (*value - *high_pass) + 1e-8;
        }
        for diffuser in &mut self.diffusers {
            for (value, delayed) in input.iter_mut().zip(diffuser.oldest()) {
                let stored = *value + 0.6 * *delayed;
                (*value, *delayed) = (*delayed - 0.6 * stored, stored);
            }
        }
        let [a, b, c, d] = self.lines.each_mut().map(DelayLine::oldest);
        let (pole, [mut first, mut second]) = self.low_pass;
        for (i, [left, right]) in out.iter_mut().enumerate() {
            first += pole * (a[i] + b[i] - first);
            second += pole * (c[i] - d[i] - second);
            let (third, fourth) = (c[i] + d[i], a[i] - b[i]);
            *left += a[i] + d[i];
            *right += b[i] - c[i];
            a[i] = input[i] + self.feedback * (first + third);
            b[i] = input[i] + self.feedback * (fourth + second);
            c[i] = input[i] + self.feedback * (first - third);
            d[i] = input[i] + self.feedback * (fourth - second);
        }
        self.low_pass.1 = [first, second];
    }
}
