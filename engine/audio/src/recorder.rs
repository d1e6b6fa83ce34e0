//! Runs the mixer with no device, so that tests can judge what comes out of it.

use super::block::BLOCK;
use super::clip::Bank;
use super::fidelity::Fidelity;
use super::limiter::CEILING;
use super::message::Volumes;
use super::mixer::Mixer;
use super::soundscape::Soundscape;
use content::{Assets, Quality};
use sim::TICKS_PER_SECOND;

pub const FULL: Volumes = Volumes { effects: 1.0, music: 1.0 };

pub fn built_in_bank() -> Bank {
    Bank::load(&Assets::new(None, Quality::High).unwrap()).unwrap()
}

pub struct Recorder {
    pub mixer: Mixer,
    pub scape: Soundscape,
    /// In blocks: what the ticks so far have lasted beyond what was mixed.
    owed: f32,
}

impl Recorder {
    pub fn new(quality: Quality, bank: Bank, music: fn(&mut [[f32; 2]])) -> Self {
        let (mixer, mut scape) = Mixer::new(Fidelity::of(quality), bank, music);
        scape.set_volumes(FULL);
        Self { mixer, scape, owed: 0.0 }
    }

    pub fn with_effects(quality: Quality) -> Self {
        Self::new(quality, built_in_bank(), |out| out.fill([0.0; 2]))
    }

    pub fn record(&mut self, ticks: u32, mut describe: impl FnMut(&mut Soundscape)) -> Recording {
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
}

pub struct Recording {
    pub frames: Vec<[f32; 2]>,
    pub rate: f32,
}

impl Recording {
    /// The root mean square of the left and of the right.
    pub fn sides(&self) -> [f32; 2] {
        let power = |side: usize| self.frames.iter().map(|f| f[side] * f[side]).sum::<f32>();
        [0, 1].map(|side| (power(side) / self.frames.len() as f32).sqrt())
    }

    pub fn level(&self) -> f32 {
        self.sides()[0].hypot(self.sides()[1])
    }

    pub fn peak(&self) -> f32 {
        assert!(self.frames.as_flattened().iter().all(|sample| sample.is_finite()));
        self.frames.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    #[track_caller]
    pub fn assert_loud_and_unclipped(&self, min_level: f32) {
        assert!(self.level() > min_level, "the level is only {}", self.level());
        assert!(self.peak() < CEILING + 1e-4, "it peaks at {}", self.peak());
    }

    /// The frequency of a lone tone, from its crossings of zero.
    pub fn hertz(&self) -> f32 {
        let rises = |&at: &usize| self.frames[at - 1][0] < 0.0 && self.frames[at][0] >= 0.0;
        let crossings: Vec<usize> = (1..self.frames.len()).filter(rises).collect();
        let cycles = crossings.len() - 1;
        self.rate * cycles as f32 / (crossings[cycles] - crossings[0]) as f32
    }
}
