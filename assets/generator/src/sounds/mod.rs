//! Sound effects, each built from layers: an attack, a body and a tail.

mod arena;
mod body;
mod machines;
mod parts;
mod school;
mod signals;
mod walkers;
mod wave;
mod weapons;

use crate::recipe::Recipe;
use hound::{SampleFormat, WavSpec, WavWriter};
use std::io::Cursor;
use wave::{RATE, Wave, sine};

const PEAK: f32 = 0.9;
/// The share of a sound over which its tail is faded to nothing.
const TAIL: f32 = 0.25;

/// How much of it a file keeps. The value is what the sample rate is divided by.
#[derive(Clone, Copy)]
enum Treble {
    Bright = 2,
    Soft = 3,
    Dull = 4,
}

struct Sound {
    name: &'static str,
    /// A loop has no end, and is as long as it is made.
    seconds: Option<f32>,
    treble: Treble,
    make: fn() -> Wave,
}

pub fn recipes() -> Vec<Recipe> {
    let sounds = [
        weapons::SOUNDS,
        machines::SOUNDS,
        body::SOUNDS,
        signals::SOUNDS,
        walkers::SOUNDS,
        school::SOUNDS,
        arena::SOUNDS,
    ];
    let recipe = |sound: &'static Sound| {
        let file = || sound.file().expect("writing to memory cannot fail");
        Recipe::new(format!("sounds/{}.wav", sound.name), file)
    };
    sounds.into_iter().flatten().map(recipe).collect()
}

impl Sound {
    const fn once(name: &'static str, seconds: f32, treble: Treble, make: fn() -> Wave) -> Self {
        Self { name, seconds: Some(seconds), treble, make }
    }

    const fn looping(name: &'static str, treble: Treble, make: fn() -> Wave) -> Self {
        Self { name, seconds: None, treble, make }
    }

    fn file(&self) -> hound::Result<Vec<u8>> {
        let (wave, divisor) = ((self.make)(), self.treble as usize);
        let length = self.seconds.unwrap_or(wave.0.len() as f32 / RATE);
        let wave = band_limited(wave.high(28.0), divisor);
        let wave = match self.seconds {
            Some(_) => wave.lasting(length).held(0.0005, TAIL * length),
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
        for sample in wave.level(PEAK * f32::from(i16::MAX)).0.into_iter().step_by(divisor) {
            writer.write_sample(sample.round() as i16)?;
        }
        writer.finalize()?;
        Ok(bytes.into_inner())
    }
}

/// Without what a rate `divisor` times lower cannot hold: a windowed sinc, which delays it by 1 ms.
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
