//! Every test here judges what comes out of the mixer.

mod arena;
mod campaign;
#[cfg(target_os = "linux")]
mod device;
mod effects;
mod mixing;
mod raid;
mod space;

use super::clip::Clip;
use super::{BLOCK, Bank, Effect, Fidelity, Mixer, Soundscape, Source, Volumes};
use crate::content::{Assets, Quality};
use crate::sim::TICKS_PER_SECOND;
use std::f64::consts::TAU;

const FULL: Volumes = Volumes { effects: 1.0, music: 1.0 };
const TONE_RATE: u32 = 22_050;
/// In hertz.
const TONE: f32 = 450.0;
/// Ticks in which a change has been followed all the way.
const SETTLING: u32 = 12;

fn built_in_bank() -> Bank {
    Bank::load(&Assets::new(None, Quality::High).unwrap()).unwrap()
}

/// Every effect is one second of [`TONE`].
fn tones() -> Bank {
    let phase = |index| TAU * f64::from(TONE) * f64::from(index) / f64::from(TONE_RATE);
    let tone: Vec<i16> = (0..TONE_RATE).map(|i| (phase(i).sin() * 30_000.0) as i16).collect();
    Bank(Effect::ALL.iter().map(|_| Clip::new(tone.clone(), TONE_RATE).into()).collect())
}

struct Studio {
    mixer: Mixer,
    scape: Soundscape,
    /// In blocks: what the ticks so far have lasted beyond what was mixed.
    owed: f32,
}

impl Studio {
    fn new(quality: Quality, bank: Bank, music: fn(&mut [[f32; 2]])) -> Self {
        let (mixer, mut scape) = Mixer::new(Fidelity::of(quality), bank, music);
        scape.set_volumes(FULL);
        Self { mixer, scape, owed: 0.0 }
    }

    fn with_effects(quality: Quality) -> Self {
        Self::new(quality, built_in_bank(), |out| out.fill([0.0; 2]))
    }

    fn with_tones(quality: Quality) -> Self {
        Self::new(quality, tones(), |out| out.fill([0.0; 2]))
    }

    fn record(&mut self, ticks: u32, mut describe: impl FnMut(&mut Soundscape)) -> Recording {
        let rate = self.mixer.rate() as f32;
        let (mut frames, mut block) = (Vec::new(), [[0.0; 2]; BLOCK]);
        for _ in 0..ticks {
            self.scape.tick(&mut describe);
            self.owed += rate / TICKS_PER_SECOND as f32 / BLOCK as f32;
            while self.owed >= 1.0 {
                self.owed -= 1.0;
                self.mixer.mix(&mut block);
                frames.extend(block);
            }
        }
        Recording { frames, rate }
    }

    /// Half a second of what `describe` settles to.
    fn steady(&mut self, mut describe: impl FnMut(&mut Soundscape)) -> Recording {
        self.record(SETTLING, &mut describe);
        self.record(TICKS_PER_SECOND / 2, describe)
    }

    fn tone_from(&mut self, source: Source) -> Recording {
        self.steady(|scape| scape.hold(1, Effect::Engine, source))
    }
}

struct Recording {
    frames: Vec<[f32; 2]>,
    rate: f32,
}

impl Recording {
    /// The root mean square of the left and of the right.
    fn sides(&self) -> [f32; 2] {
        let power = |side: usize| self.frames.iter().map(|f| f[side] * f[side]).sum::<f32>();
        [0, 1].map(|side| (power(side) / self.frames.len() as f32).sqrt())
    }

    fn level(&self) -> f32 {
        self.sides()[0].hypot(self.sides()[1])
    }

    fn peak(&self) -> f32 {
        assert!(self.frames.as_flattened().iter().all(|sample| sample.is_finite()));
        self.frames.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    /// The largest change from one frame to the next.
    fn steepest(&self) -> f32 {
        let change = |two: &[[f32; 2]]| [0, 1].map(|side| (two[1][side] - two[0][side]).abs());
        self.frames.windows(2).flat_map(change).fold(0.0, f32::max)
    }

    /// The frequency of a lone tone, from its crossings of zero.
    fn hertz(&self) -> f32 {
        let rises = |&at: &usize| self.frames[at - 1][0] < 0.0 && self.frames[at][0] >= 0.0;
        let crossings: Vec<usize> = (1..self.frames.len()).filter(rises).collect();
        let cycles = crossings.len() - 1;
        self.rate * cycles as f32 / (crossings[cycles] - crossings[0]) as f32
    }

    /// The amplitude on the left of one tone among many.
    fn amplitude_at(&self, hertz: f32) -> f32 {
        let length = self.frames.len() as f64;
        let sum = self.frames.iter().zip(0..).map(|(frame, index): (_, u32)| {
            let window = 1.0 - (TAU * f64::from(index) / length).cos();
            let phase = TAU * f64::from(hertz / self.rate) * f64::from(index);
            glam::DVec2::from_angle(phase) * window * f64::from(frame[0])
        });
        (2.0 * sum.sum::<glam::DVec2>().length() / length) as f32
    }
}

#[track_caller]
fn assert_within(share: f32, measured: f32, expected: f32) {
    assert!((measured / expected - 1.0).abs() < share, "{measured} is not {expected}");
}
