//! What a decoder makes, and the sink that takes it.

use anyhow::{Result, ensure};
use std::ops::RangeInclusive;
use symphonia::core::audio::{Channels, Position};

/// Floating-point samples can hold any number, or NaN.
const PEAK: f32 = 2.0;
const RATES: RangeInclusive<u32> = 1_000..=768_000;

/// Left and right. Full scale is 1.
pub type Frame = [f32; 2];

pub enum Decoded {
    Title(String),
    /// Never empty. The rate may change where two files were joined.
    Frames {
        rate: u32,
        frames: Vec<Frame>,
    },
    /// A stretch could not be decoded, and is left out.
    Damage,
}

pub struct Output<'a> {
    pub sink: &'a mut dyn FnMut(Decoded) -> Result<()>,
    pub has_sound: bool,
}

impl Output<'_> {
    pub fn send(&mut self, decoded: Decoded) -> Result<()> {
        if let Decoded::Frames { rate, .. } = &decoded {
            ensure!(RATES.contains(rate), "its sample rate is not from 1 to 768 kHz");
            self.has_sound = true;
        }
        (self.sink)(decoded)
    }

    /// Ends a file whose rest cannot be decoded. It fails only if nothing was.
    pub fn give_up(&mut self) -> Result<()> {
        ensure!(self.has_sound, "it is damaged");
        self.send(Decoded::Damage)
    }

    /// Mixes interleaved `samples` down to stereo.
    pub fn send_samples(&mut self, rate: u32, channels: &Channels, samples: &[f32]) -> Result<()> {
        let weights = downmix(channels);
        if weights.is_empty() || samples.len() < weights.len() {
            return Ok(());
        }
        let stereo = |frame: &[f32]| {
            let mix = |side: usize| frame.iter().zip(&weights).map(|(x, to)| x * to[side]).sum();
            [mix(0), mix(1)].map(|sum: f32| if sum.is_nan() { 0.0 } else { sum.clamp(-PEAK, PEAK) })
        };
        let frames = samples.chunks_exact(weights.len()).map(stereo).collect();
        self.send(Decoded::Frames { rate, frames })
    }
}

/// How much of each channel goes to the left and to the right.
fn downmix(channels: &Channels) -> Vec<Frame> {
    let left = Position::FRONT_LEFT | Position::REAR_LEFT | Position::SIDE_LEFT;
    let right = Position::FRONT_RIGHT | Position::REAR_RIGHT | Position::SIDE_RIGHT;
    let weights: Vec<Frame> = match channels {
        Channels::Positioned(all) if channels.count() > 1 => {
            let weight = |it| [right, left].map(|other_side| f32::from(!other_side.contains(it)));
            all.iter().map(weight).collect()
        }
        _ => vec![[1.0; 2]; channels.count()],
    };
    let scale = (weights.len() as f32 / 2.0).max(1.0).sqrt().recip();
    weights.into_iter().map(|weight| weight.map(|side| side * scale)).collect()
}
