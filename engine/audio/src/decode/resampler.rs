//! Takes frames at any rate to one rate.

use super::output::Frame;
use anyhow::Result;
use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler as _, SincInterpolationParameters};
use rubato::{SincInterpolationType, WindowFunction};

pub struct Resampler {
    rate: u32,
    /// Input that is too little for a chunk.
    pending: Vec<Frame>,
    /// With the rate that it converts from.
    filter: Option<(u32, Async<f32>)>,
}

impl Resampler {
    /// Frames that it makes at a time.
    pub const CHUNK: usize = 256;

    pub fn to(rate: u32) -> Self {
        Self { rate, pending: Vec::new(), filter: None }
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Converts `frames`, which are at `rate`, into whole chunks. The rest waits for the next call.
    pub fn convert(&mut self, rate: u32, frames: &[Frame]) -> Result<Vec<Frame>> {
        if rate != self.filter.as_ref().map_or(self.rate, |(from, _)| *from) {
            self.pending.clear();
            self.filter = None;
            if rate != self.rate {
                self.filter = Some((rate, filter(rate, self.rate)?));
            }
        }
        self.pending.extend(frames);
        let (mut converted, mut taken) = (Vec::new(), 0);
        loop {
            let needed = self.filter.as_ref().map_or(Self::CHUNK, |(_, it)| it.input_frames_next());
            let Some(input) = self.pending.get(taken..taken + needed) else { break };
            taken += needed;
            let Some((_, filter)) = &mut self.filter else {
                converted.extend(input);
                continue;
            };
            let mut chunk = [[0.0; 2]; Self::CHUNK];
            let input = InterleavedSlice::new(input.as_flattened(), 2, needed)?;
            let mut output = InterleavedSlice::new_mut(chunk.as_flattened_mut(), 2, Self::CHUNK)?;
            filter.process_into_buffer(&input, &mut output, None)?;
            converted.extend(chunk);
        }
        self.pending.drain(..taken);
        Ok(converted)
    }

    /// What still waits, for the end of a sound.
    pub fn finish(mut self) -> Result<Vec<Frame>> {
        let Some((from, filter)) = &self.filter else { return Ok(self.pending) };
        let (from, silence) = (*from, vec![[0.0; 2]; filter.input_frames_next()]);
        let due = self.pending.len() * self.rate as usize / from as usize;
        let mut rest = self.convert(from, &silence)?;
        rest.truncate(due);
        Ok(rest)
    }
}

fn filter(from: u32, to: u32) -> Result<Async<f32>> {
    let parameters =
        SincInterpolationParameters::new(32 * from.div_ceil(to) as usize, WindowFunction::Hann2)
            .interpolation(SincInterpolationType::Nearest)
            .oversampling_factor(512);
    let ratio = f64::from(to) / f64::from(from);
    Ok(Async::new_sinc(ratio, 1.0, &parameters, Resampler::CHUNK, 2, FixedAsync::Output)?)
}
