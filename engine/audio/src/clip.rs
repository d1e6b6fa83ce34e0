//! Recordings, as the mixer reads them.

use super::decode::{Decoded, Frame, Resampler, decode};
use super::effect::Effect;
use anyhow::{Context, Result, ensure};
use content::Assets;
use hound::WavReader;
use std::path::Path;

/// A cursor in a clip is counted in samples, with this many bits of fraction.
pub(super) const FRACTION_BITS: u32 = 12;
/// Leaves a cursor room to run past the end without overflowing.
const MAX_SAMPLES: u32 = 1_000_000;
/// A player's file at a higher rate is brought down to this.
const MAX_RATE: u32 = 48_000;
/// Samples that share one figure of loudness.
const PEAK_WINDOW: usize = 1024;
pub(super) const FULL_SCALE: f32 = 32_768.0;

pub struct Clip {
    /// The first is repeated at the end, so that each has a next one to interpolate toward.
    pub samples: Vec<i16>,
    pub rate: u32,
    peaks: Vec<f32>,
}

impl Clip {
    /// `samples` must not be empty.
    pub fn new(mut samples: Vec<i16>, rate: u32) -> Self {
        samples.push(samples[0]);
        let peak = |window: &[i16]| window.iter().fold(0, |peak, s| s.unsigned_abs().max(peak));
        let peaks =
            samples.chunks(PEAK_WINDOW).map(|part| f32::from(peak(part)) / FULL_SCALE).collect();
        Self { samples, rate, peaks }
    }

    /// The built-in sounds are 16-bit mono.
    fn built_in(wav: &[u8]) -> Result<Self> {
        let wav = WavReader::new(wav)?;
        let rate = wav.spec().sample_rate;
        Ok(Self::new(wav.into_samples().collect::<Result<_, _>>()?, rate))
    }

    /// A player's file, in any format that music may have.
    fn open(path: &Path) -> Result<Self> {
        let mono = |[left, right]: Frame| (left.midpoint(right) * FULL_SCALE).round() as i16;
        let (mut samples, mut resampler) = (Vec::new(), None);
        decode(path, MAX_RATE, |decoded| {
            if let Decoded::Frames { rate, frames } = decoded {
                let to = resampler.get_or_insert_with(|| Resampler::to(rate.min(MAX_RATE)));
                samples.extend(to.convert(rate, &frames)?.into_iter().map(mono));
                check_length(&samples, to.rate())?;
            }
            Ok(())
        })?;
        let resampler = resampler.context("it holds no sound")?;
        let rate = resampler.rate();
        samples.extend(resampler.finish()?.into_iter().map(mono));
        ensure!(!samples.is_empty(), "it holds no sound");
        check_length(&samples, rate)?;
        Ok(Self::new(samples, rate))
    }

    /// The cursor just past the last sample.
    pub fn end(&self) -> u32 {
        (self.samples.len() as u32 - 1) << FRACTION_BITS
    }

    /// How loud it is around `cursor`, from 0 to 1.
    pub fn peak_at(&self, cursor: u32) -> f32 {
        self.peaks.get((cursor >> FRACTION_BITS) as usize / PEAK_WINDOW).copied().unwrap_or(0.0)
    }
}

fn check_length(samples: &[i16], rate: u32) -> Result<()> {
    let (fits, seconds) = (samples.len() <= MAX_SAMPLES as usize, MAX_SAMPLES / rate);
    ensure!(fits, "it is too long; at its sample rate an effect may last {seconds} seconds");
    Ok(())
}

/// A clip for each [`Effect`], in the order of [`Effect::ALL`].
pub struct Bank(pub(super) Vec<Clip>);

impl Bank {
    pub fn load(assets: &Assets) -> Result<Self> {
        let load = |name: &str| match assets.replacement(name) {
            Some(path) => {
                Clip::open(&path).with_context(|| format!("cannot use {}", path.display()))
            }
            None => Clip::built_in(&assets.bytes(name)?),
        };
        Effect::ALL.iter().map(|effect| load(effect.file())).collect::<Result<_>>().map(Self)
    }

    pub fn clip(&self, effect: Effect) -> &Clip {
        &self.0[effect as usize]
    }
}
