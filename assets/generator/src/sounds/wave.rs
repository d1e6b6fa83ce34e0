//! A sound being built: sources, envelopes, filters and layers.

use libm::{expf, sinf, tanf, tanhf};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::f32::consts::{PI, TAU};

/// Samples a second. Files are stored at a half, a third or a quarter of this.
pub const RATE: f32 = 44_100.0;

pub fn samples_in(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}

/// A value that moves from `from` toward `to`, most of the way in `seconds`.
pub fn glide(from: f32, to: f32, seconds: f32) -> impl Fn(f32) -> f32 + Copy {
    move |time| to + (from - to) * expf(-time / seconds)
}

// Shapes of one cycle, for a phase from 0 to 1.

pub fn sine(phase: f32) -> f32 {
    sinf(TAU * phase)
}

pub fn saw(phase: f32) -> f32 {
    2.0 * phase - 1.0
}

/// A square wave with its corners rounded.
pub fn soft_square(phase: f32) -> f32 {
    tanhf(3.0 * sine(phase))
}

#[derive(Clone, Default)]
pub struct Wave(pub Vec<f32>);

impl Wave {
    /// `sample` is given each time in turn, in seconds.
    pub fn of(seconds: f32, mut sample: impl FnMut(f32) -> f32) -> Self {
        Self((0..samples_in(seconds)).map(|index| sample(index as f32 / RATE)).collect())
    }

    pub fn noise(seconds: f32, seed: u64) -> Self {
        let mut rng = Pcg32::seed_from_u64(seed);
        Self::of(seconds, |_| rng.random_range(-1.0..1.0))
    }

    pub fn tone(seconds: f32, shape: fn(f32) -> f32, hertz: impl Fn(f32) -> f32) -> Self {
        let mut phase = 0.0_f32;
        Self::of(seconds, |time| {
            phase = (phase + hertz(time) / RATE).fract();
            shape(phase)
        })
    }

    /// `count` grains at random times. Each has a position from 0 to 1, which `start_time` turns
    /// into seconds and which `grain` is given.
    pub fn granular(
        count: usize,
        seed: u64,
        start_time: impl Fn(f32) -> f32,
        grain: impl Fn(f32, &mut Pcg32) -> Self,
    ) -> Self {
        let mut rng = Pcg32::seed_from_u64(seed);
        (0..count).fold(Self::default(), |all, index| {
            let share = (index as f32 + rng.random::<f32>()) / count as f32;
            all.add_at(start_time(share), &grain(share, &mut rng))
        })
    }

    /// Replaces each sample with what `change` makes of its time and its value.
    pub fn map(mut self, mut change: impl FnMut(f32, f32) -> f32) -> Self {
        for (index, sample) in self.0.iter_mut().enumerate() {
            *sample = change(index as f32 / RATE, *sample);
        }
        self
    }

    pub fn envelope(self, gain: impl Fn(f32) -> f32) -> Self {
        self.map(|time, sample| sample * gain(time))
    }

    /// Rises for `attack` seconds, dies away with time constant `decay`, and ends at nothing.
    pub fn decay(self, attack: f32, decay: f32) -> Self {
        self.fade(attack, 0.01).envelope(|time| expf(-(time - attack).max(0.0) / decay))
    }

    /// Fades in for `attack` seconds, and out for the last `release`.
    pub fn fade(self, attack: f32, release: f32) -> Self {
        let end = (self.0.len() - 1) as f32 / RATE;
        self.envelope(|time| (time / attack).min((end - time) / release).min(1.0))
    }

    /// Scaled so that its peak is `peak`.
    pub fn normalize(self, peak: f32) -> Self {
        let gain = peak / self.0.iter().fold(1e-9, |most, sample| sample.abs().max(most));
        self.envelope(|_| gain)
    }

    /// Overdriven, which thickens it and gives bass the overtones that a small speaker needs.
    pub fn overdrive(self, drive: f32) -> Self {
        self.normalize(drive).map(|_, sample| tanhf(sample))
    }

    /// With another layer that starts `at` seconds in and peaks at `peak`.
    pub fn layer(self, at: f32, peak: f32, layer: Self) -> Self {
        self.add_at(at, &layer.normalize(peak))
    }

    fn add_at(mut self, at: f32, other: &Self) -> Self {
        let start = samples_in(at);
        self.0.resize(self.0.len().max(start + other.0.len()), 0.0);
        self.0[start..].iter_mut().zip(&other.0).for_each(|(sum, sample)| *sum += sample);
        self
    }

    /// Cut short, or lengthened with silence.
    pub fn resize(mut self, seconds: f32) -> Self {
        self.0.resize(samples_in(seconds), 0.0);
        self
    }

    /// A loop of `seconds`. Whatever lies past the end is mixed into the start.
    pub fn looped(self, seconds: f32) -> Self {
        let turns = self.0.chunks(samples_in(seconds));
        turns.fold(Self::default(), |all, turn| all.add_at(0.0, &Self(turn.into()))).resize(seconds)
    }

    pub fn low_pass(self, hertz: f32) -> Self {
        self.low_pass_sweep(|_| hertz)
    }

    pub fn low_pass_sweep(self, hertz: impl Fn(f32) -> f32) -> Self {
        self.filtered(hertz, 0.8, |[low, ..]| low)
    }

    pub fn band_pass(self, hertz: f32, q: f32) -> Self {
        self.band_pass_sweep(|_| hertz, q)
    }

    pub fn band_pass_sweep(self, hertz: impl Fn(f32) -> f32, q: f32) -> Self {
        self.filtered(hertz, q, |[_, band, _]| band)
    }

    pub fn high_pass(self, hertz: f32) -> Self {
        self.filtered(|_| hertz, 0.7, |[.., high]| high)
    }

    /// A state-variable filter, which is left to ring out. `pick` chooses low, band or high.
    fn filtered(mut self, hertz: impl Fn(f32) -> f32, q: f32, pick: fn([f32; 3]) -> f32) -> Self {
        self.0.resize(self.0.len() + samples_in(0.06), 0.0);
        let (mut first, mut second) = (0.0, 0.0);
        self.map(|time, sample| {
            let g = tanf(PI * hertz(time) / RATE);
            let high = (sample - (g + 1.0 / q) * first - second) / (1.0 + g * (g + 1.0 / q));
            let band = g * high + first;
            let low = g * band + second;
            (first, second) = (g * high + band, g * band + low);
            pick([low, band, high])
        })
    }

    /// Adds a comb-filter reverb, which peaks at `share` of the dry sound and lasts about
    /// `seconds`.
    pub fn reverb(self, share: f32, seconds: f32) -> Self {
        /// In seconds. No two have a common period.
        const DELAYS: [f32; 6] = [0.0293, 0.0371, 0.0467, 0.0593, 0.0797, 0.1093];
        let dry = self.normalize(1.0);
        let length = dry.0.len() as f32 / RATE + seconds;
        let echoes = DELAYS.iter().fold(Self::default(), |all, &trip| {
            let (mut echo, delay) = (dry.clone().resize(length), samples_in(trip));
            let (kept, mut dulled) = (expf(-5.0 * trip / seconds), 0.0);
            for index in delay..echo.0.len() {
                dulled += 0.4 * (echo.0[index - delay] - dulled);
                echo.0[index] -= kept * dulled;
            }
            all.add_at(trip, &echo)
        });
        dry.layer(0.0, share, echoes.low_pass(3500.0))
    }
}
