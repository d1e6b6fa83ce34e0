//! One sound effect, and how it is written as a WAV file.

use super::wave::{RATE, Wave, sine};
use crate::recipe::Recipe;
use hound::{SampleFormat, WavSpec, WavWriter};
use std::io::Cursor;

const PEAK: f32 = 0.9;
/// The fraction of a sound over which its tail is faded to nothing.
const TAIL: f32 = 0.25;

/// The sample rate of a file. The value is the divisor of [`RATE`].
#[derive(Clone, Copy)]
pub enum SampleRate {
    High = 2,
    Medium = 3,
    Low = 4,
}

pub struct Sound {
    name: &'static str,
    /// A loop has no end, and is as long as it is made.
    seconds: Option<f32>,
    rate: SampleRate,
    make: fn() -> Wave,
}

impl Sound {
    pub const fn once(
        name: &'static str,
        seconds: f32,
        rate: SampleRate,
        make: fn() -> Wave,
    ) -> Self {
        Self { name, seconds: Some(seconds), rate, make }
    }

    pub const fn looping(name: &'static str, rate: SampleRate, make: fn() -> Wave) -> Self {
        Self { name, seconds: None, rate, make }
    }

    pub fn recipe(&'static self) -> Recipe {
        let file = || self.file().expect("writing to memory cannot fail");
        Recipe::new(format!("sounds/{}.wav", self.name), file)
    }

    fn file(&self) -> hound::Result<Vec<u8>> {
        let (wave, divisor) = ((self.make)(), self.rate as usize);
        let length = self.seconds.unwrap_or(wave.0.len() as f32 / RATE);
        let wave = band_limited(wave.high_pass(28.0), divisor);
        let wave = match self.seconds {
            Some(_) => wave.resize(length).fade(0.0005, TAIL * length),
            None => wave.looped(length),
        };
        let format = WavSpec {
            channels: 1,
            sample_rate: RATE as u32 / divisor as u32,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let mut bytes = Cursor::new(Vec::new());
        let mut writer = WavWriter::new(&mut bytes, format)?;
        for sample in wave.normalize(PEAK * f32::from(i16::MAX)).0.into_iter().step_by(divisor) {
            writer.write_sample(sample.round() as i16)?;
        }
        writer.finalize()?;
        Ok(bytes.into_inner())
    }
}

/// The anti-aliasing filter for a rate `divisor` times lower: a windowed sinc, with a delay of 1
/// ms.
fn band_limited(wave: Wave, divisor: usize) -> Wave {
    const TAPS: usize = 88;
    let cutoff = 0.45 / divisor as f32;
    let mut out = vec![0.0; wave.0.len() + TAPS];
    for tap in 0..TAPS {
        let (offset, across) =
            (tap as f32 + 0.5 - TAPS as f32 / 2.0, (tap as f32 + 0.5) / TAPS as f32);
        let weight = sine(cutoff * offset) / offset * sine(across / 2.0) * sine(across / 2.0);
        out[tap..].iter_mut().zip(&wave.0).for_each(|(sum, sample)| *sum += weight * sample);
    }
    Wave(out)
}
