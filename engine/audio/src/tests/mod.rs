//! Every test here judges what comes out of the mixer.

#[cfg(target_os = "linux")]
mod device;
mod effects;
mod mixing;
mod spatial;

use super::clip::Clip;
use super::recorder::{FULL, Recorder, Recording, built_in_bank};
use super::{BLOCK, Bank, Effect, Fidelity, Soundscape, Source, Volumes};
use content::{Assets, Quality};
use sim::TICKS_PER_SECOND;
use std::f64::consts::TAU;

const TONE_RATE: u32 = 22_050;
/// In hertz.
const TONE: f32 = 450.0;
/// Ticks in which a change has been followed all the way.
const SETTLING: u32 = 12;

/// Every effect is one second of [`TONE`].
fn tones() -> Bank {
    let phase = |index| TAU * f64::from(TONE) * f64::from(index) / f64::from(TONE_RATE);
    let tone: Vec<i16> = (0..TONE_RATE).map(|i| (phase(i).sin() * 30_000.0) as i16).collect();
    Bank(Effect::ALL.iter().map(|_| Clip::new(tone.clone(), TONE_RATE)).collect())
}

impl Recorder {
    fn with_tones(quality: Quality) -> Self {
        Self::new(quality, tones(), |out| out.fill([0.0; 2]))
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

impl Recording {
    /// The largest change from one frame to the next.
    fn steepest(&self) -> f32 {
        let change = |two: &[[f32; 2]]| [0, 1].map(|side| (two[1][side] - two[0][side]).abs());
        self.frames.windows(2).flat_map(change).fold(0.0, f32::max)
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
