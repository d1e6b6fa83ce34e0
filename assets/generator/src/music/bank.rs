//! Records each instrument at the pitches that the scores need.

use super::harmony::key;
use super::instrument::{Instrument, Source};
use super::tone::Recording;
use score::{Sample, VERSION};
use serde::Serialize;

/// A sample in the bank.
#[derive(Clone, Copy)]
pub struct Zone {
    pub index: u8,
    pub root: i32,
    /// Its root mean square over its loudest tenth of a second, so that parts can be mixed by
    /// level whatever their instrument.
    pub loudness: f32,
}

#[derive(Default)]
pub struct Bank {
    zones: Vec<(&'static Instrument, Zone)>,
    samples: Vec<Sample>,
    frames: Vec<u8>,
}

impl Bank {
    pub fn zone(&mut self, instrument: &'static Instrument, pitch: i32) -> Zone {
        // Playing a sample too fast folds its top back down, so a tie goes to the higher root.
        let roots = instrument.roots.split(' ').map(key);
        let root = roots.min_by_key(|root| (2 * (pitch - root) + 1).abs()).expect("it has a root");
        let known =
            self.zones.iter().find(|(of, zone)| std::ptr::eq(*of, instrument) && zone.root == root);
        known.map(|(_, zone)| *zone).unwrap_or_else(|| self.record(instrument, root))
    }

    fn record(&mut self, instrument: &'static Instrument, root: i32) -> Zone {
        let hertz = 440.0 * libm::exp2f((root - 69) as f32 / 12.0);
        let Recording { rate, mut frames, repeat } = match &instrument.source {
            Source::Tone(tone) => tone.record(hertz),
            Source::OneShot(one_shot) => one_shot.record(hertz),
        };
        let length = frames.len();
        frames.push(if repeat == 0 { 0.0 } else { frames[length - repeat] });
        let peak = frames.iter().fold(0.0, |peak, value| value.abs().max(peak));
        let stored = frames.iter().map(|value| libm::roundf(value / peak * 32767.0) as i16);
        self.frames.extend(stored.flat_map(i16::to_le_bytes));

        let window = (rate / 10.0) as usize;
        let energies = frames.chunks(window).map(|chunk| chunk.iter().map(|x| x * x).sum::<f32>());
        let loudness = (energies.fold(0.0, f32::max) / window as f32).sqrt() / peak;
        let zone = Zone { index: self.samples.len() as u8, root, loudness };
        self.zones.push((instrument, zone));
        let Instrument { envelope, wet, .. } = *instrument;
        self.samples.push(Sample {
            rate,
            length: length as u32,
            repeat: repeat as u32,
            envelope,
            wet,
        });
        zone
    }

    pub fn file(self) -> Vec<u8> {
        [encode(&self.samples), self.frames].concat()
    }
}

/// In postcard's encoding, after a version byte.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, vec![VERSION]).expect("a vector has room")
}
