//! Recordings, as the mixer reads them.

use super::Effect;
use crate::content::{Assets, Deferred};
use anyhow::{Context, Result, ensure};
use hound::WavReader;

/// A place in a clip is counted in samples, with this many bits of fraction.
pub(super) const FRACTION_BITS: u32 = 12;
/// Leaves a place room to run past the end without overflowing.
const MOST_SAMPLES: u32 = 1_000_000;
/// Samples that share one figure of loudness.
const STRETCH: usize = 1024;
pub(super) const FULL_SCALE: f32 = 32_768.0;

pub(super) struct Clip {
    /// The first is repeated at the end, so that each has a next one to interpolate toward.
    pub samples: Vec<i16>,
    pub rate: u32,
    peaks: Vec<f32>,
}

impl Clip {
    /// `samples` must not be empty.
    pub fn new(mut samples: Vec<i16>, rate: u32) -> Self {
        samples.push(samples[0]);
        let peak = |stretch: &[i16]| stretch.iter().fold(0, |peak, s| s.unsigned_abs().max(peak));
        let peaks =
            samples.chunks(STRETCH).map(|part| f32::from(peak(part)) / FULL_SCALE).collect();
        Self { samples, rate, peaks }
    }

    pub fn from_wav(bytes: &[u8]) -> Result<Self> {
        let mut wav = WavReader::new(bytes)?;
        let format = wav.spec();
        ensure!(format.bits_per_sample == 16, "it has {} bits", format.bits_per_sample);
        ensure!(format.channels <= 2, "it has {} channels", format.channels);
        ensure!((1..=MOST_SAMPLES).contains(&wav.duration()), "it has {} samples", wav.duration());
        // Reading one sample checks their encoding. The rest are many times quicker to copy.
        let count = wav.len() as usize;
        let mut samples = Vec::with_capacity(count + 1);
        samples.extend(wav.samples::<i16>().next().transpose()?);
        let rest = wav.into_inner().as_chunks().0.get(..count - 1).context("it is cut short")?;
        samples.extend(rest.iter().map(|pair| i16::from_le_bytes(*pair)));
        if format.channels == 2 {
            samples = samples.chunks_exact(2).map(|pair| pair[0].midpoint(pair[1])).collect();
        }
        Ok(Self::new(samples, format.sample_rate))
    }

    /// The place just past the last sample.
    pub fn end(&self) -> u32 {
        (self.samples.len() as u32 - 1) << FRACTION_BITS
    }

    /// How loud it is around `place`, from 0 to 1.
    pub fn peak_at(&self, place: u32) -> f32 {
        self.peaks.get((place >> FRACTION_BITS) as usize / STRETCH).copied().unwrap_or(0.0)
    }
}

/// A clip for each [`Effect`], in the order of [`Effect::ALL`].
#[derive(Clone)]
pub struct Bank(pub(super) Vec<Deferred<Clip>>);

impl Bank {
    pub fn load(assets: &Assets) -> Result<Self> {
        let load = |assets: &Assets, name: &str| {
            Clip::from_wav(&assets.bytes(name)?).with_context(|| {
                format!("{name} must be a 16-bit mono or stereo WAV of 1 to {MOST_SAMPLES} samples")
            })
        };
        // Any one mode has no use for a third of them.
        let defer =
            |&effect: &Effect| assets.when_needed(move |assets| load(assets, effect.file()));
        Effect::ALL.iter().map(defer).collect::<Result<_>>().map(Self)
    }

    /// Decodes an effect now, so that the audio thread need not.
    pub(super) fn prepare(&self, effect: Effect) {
        self.clip(effect);
    }

    pub(super) fn clip(&self, effect: Effect) -> &Clip {
        &self.0[effect as usize]
    }
}
