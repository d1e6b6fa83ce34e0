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
pub fn reed(phase: f32) -> f32 {
    tanhf(3.0 * sine(phase))
}

#[derive(Clone, Default)]
pub struct Wave(pub Vec<f32>);

impl Wave {
    /// `sample` is given each moment in turn, in seconds.
    pub fn of(seconds: f32, mut sample: impl FnMut(f32) -> f32) -> Self {
        Self((0..samples_in(seconds)).map(|index| sample(index as f32 / RATE)).collect())
    }

    pub fn noise(seconds: f32, seed: u64) -> Self {
        let mut dice = Pcg32::seed_from_u64(seed);
        Self::of(seconds, |_| dice.random_range(-1.0..1.0))
    }

    pub fn tone(seconds: f32, shape: fn(f32) -> f32, hertz: impl Fn(f32) -> f32) -> Self {
        let mut phase = 0.0_f32;
        Self::of(seconds, |time| {
            phase = (phase + hertz(time) / RATE).fract();
            shape(phase)
        })
    }

    /// `count` small sounds at chance moments. `moment` turns an even chance from 0 to 1 into
    /// seconds, and `grain` is given that chance and dice to vary itself with.
    pub fn scatter(
        count: usize,
        seed: u64,
        moment: impl Fn(f32) -> f32,
        grain: impl Fn(f32, &mut Pcg32) -> Self,
    ) -> Self {
        let mut dice = Pcg32::seed_from_u64(seed);
        (0..count).fold(Self::default(), |all, index| {
            let share = (index as f32 + dice.random::<f32>()) / count as f32;
            all.plus(moment(share), &grain(share, &mut dice))
        })
    }

    /// Replaces each sample with what `change` makes of its moment and its value.
    pub fn map(mut self, mut change: impl FnMut(f32, f32) -> f32) -> Self {
        for (index, sample) in self.0.iter_mut().enumerate() {
            *sample = change(index as f32 / RATE, *sample);
        }
        self
    }

    pub fn shaped(self, gain: impl Fn(f32) -> f32) -> Self {
        self.map(|time, sample| sample * gain(time))
    }

    /// Rises for `attack` seconds, dies away with time constant `decay`, and ends at nothing.
    pub fn struck(self, attack: f32, decay: f32) -> Self {
        self.held(attack, 0.01).shaped(|time| expf(-(time - attack).max(0.0) / decay))
    }

    /// Fades in for `attack` seconds, and out for the last `release`.
    pub fn held(self, attack: f32, release: f32) -> Self {
        let end = (self.0.len() - 1) as f32 / RATE;
        self.shaped(|time| (time / attack).min((end - time) / release).min(1.0))
    }

    /// Scaled so that its peak is `peak`.
    pub fn level(self, peak: f32) -> Self {
        let gain = peak / self.0.iter().fold(1e-9, |most, sample| sample.abs().max(most));
        self.shaped(|_| gain)
    }

    /// Overdriven, which thickens it and gives bass the overtones that a small speaker needs.
    pub fn driven(self, drive: f32) -> Self {
        self.level(drive).map(|_, sample| tanhf(sample))
    }

    /// With another layer that starts `at` seconds in and peaks at `peak`.
    pub fn layer(self, at: f32, peak: f32, layer: Self) -> Self {
        self.plus(at, &layer.level(peak))
    }

    fn plus(mut self, at: f32, other: &Self) -> Self {
        let start = samples_in(at);
        self.0.resize(self.0.len().max(start + other.0.len()), 0.0);
        self.0[start..].iter_mut().zip(&other.0).for_each(|(sum, sample)| *sum += sample);
        self
    }

    /// Cut short, or lengthened with silence.
    pub fn lasting(mut self, seconds: f32) -> Self {
        self.0.resize(samples_in(seconds), 0.0);
        self
    }

    /// A loop of `seconds`, in which whatever rang on past the end comes round to the start.
    pub fn looped(self, seconds: f32) -> Self {
        let turns = self.0.chunks(samples_in(seconds));
        turns.fold(Self::default(), |all, turn| all.plus(0.0, &Self(turn.into()))).lasting(seconds)
    }

    pub fn low(self, hertz: f32) -> Self {
        self.swept_low(|_| hertz)
    }

    pub fn swept_low(self, hertz: impl Fn(f32) -> f32) -> Self {
        self.filtered(hertz, 0.8, |[low, ..]| low)
    }

    pub fn band(self, hertz: f32, sharpness: f32) -> Self {
        self.swept_band(|_| hertz, sharpness)
    }

    pub fn swept_band(self, hertz: impl Fn(f32) -> f32, sharpness: f32) -> Self {
        self.filtered(hertz, sharpness, |[_, band, _]| band)
    }

    pub fn high(self, hertz: f32) -> Self {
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

    /// With the echoes of a walled yard, which peak at `share` of it and last about `seconds`.
    pub fn echoing(self, share: f32, seconds: f32) -> Self {
        /// In seconds: round trips between walls, no two in step.
        const TRIPS: [f32; 6] = [0.0293, 0.0371, 0.0467, 0.0593, 0.0797, 0.1093];
        let dry = self.level(1.0);
        let length = dry.0.len() as f32 / RATE + seconds;
        let echoes = TRIPS.iter().fold(Self::default(), |all, &trip| {
            let (mut echo, delay) = (dry.clone().lasting(length), samples_in(trip));
            let (kept, mut dulled) = (expf(-5.0 * trip / seconds), 0.0);
            for index in delay..echo.0.len() {
                dulled += 0.4 * (echo.0[index - delay] - dulled);
                echo.0[index] -= kept * dulled;
            }
            all.plus(trip, &echo)
        });
        dry.layer(0.0, share, echoes.low(3500.0))
    }
}
