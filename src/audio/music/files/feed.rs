//! Takes a decoder's stereo frames to the mixer's rate, and queues them for the audio thread.

use super::Report;
use crate::audio::music::playback::Parcel;
use crate::audio::music::{BLOCK, Block};
use anyhow::{Result, ensure};
use rtrb::Producer;
use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler, SincInterpolationParameters};
use rubato::{SincInterpolationType, WindowFunction};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::Sender;
use std::time::Duration;
use std::{error, fmt, thread};

const RATES: RangeInclusive<u32> = 1_000..=768_000;
/// A shorter file is padded with silence, so that a folder of them is not opened over and over.
const LEAST_SECONDS: usize = 2;
/// How long to sleep while the queue is full.
const NAP: Duration = Duration::from_millis(100);
/// Frames that the resampler makes at a time.
const CHUNK: usize = 8 * BLOCK;

/// The player has asked for another track, or the game is ending.
#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("another track was asked for")
    }
}

impl error::Error for Interrupted {}

pub struct Feed {
    /// The number of the step that is being served.
    pub request: u32,
    latest: Arc<AtomicU32>,
    rate: u32,
    parcels: Producer<Parcel>,
    reporter: Sender<(u32, Report)>,
    title: String,
    /// Blocks queued of the current file; none until it has given sound.
    queued: Option<usize>,
    pending: Vec<[f32; 2]>,
    /// With the rate that it converts from.
    resampler: Option<(u32, Async<f32>)>,
}

impl Feed {
    pub fn new(
        rate: u32,
        parcels: Producer<Parcel>,
        reporter: Sender<(u32, Report)>,
        latest: Arc<AtomicU32>,
    ) -> Self {
        let (title, pending) = Default::default();
        let (queued, resampler) = (None, None);
        Self { request: 0, latest, rate, parcels, reporter, title, queued, pending, resampler }
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    pub fn report(&self, report: Report) {
        // Nobody listens once the game is ending.
        self.reporter.send((self.request, report)).ok();
    }

    pub fn check(&self) -> Result<()> {
        ensure!(self.latest.load(Ordering::Relaxed) == self.request, Interrupted);
        Ok(())
    }

    /// Starts a file, which goes by `name` unless it has a title.
    pub fn begin(&mut self, name: &str) -> Result<()> {
        (self.title, self.queued) = (name.to_owned(), None);
        self.check()
    }

    pub fn entitle(&mut self, title: &str) {
        if title.contains(char::is_alphanumeric) && !title.contains(char::REPLACEMENT_CHARACTER) {
            title.trim().clone_into(&mut self.title);
        }
    }

    pub fn has_begun(&self) -> bool {
        self.queued.is_some()
    }

    /// Returns once there was room for `frames`, which are at `rate`.
    pub fn push(&mut self, rate: u32, frames: impl Iterator<Item = [f32; 2]>) -> Result<()> {
        ensure!(RATES.contains(&rate), "its sample rate is not from 1 to 768 kHz");
        let converts_from = self.resampler.as_ref().map_or(self.rate, |(from, _)| *from);
        if rate != converts_from {
            self.pending.clear();
            self.resampler = None;
            if rate != self.rate {
                self.resampler = Some((rate, resampler(rate, self.rate)?));
            }
        }
        // A file of floating-point samples can hold any number, or none.
        let tame = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) };
        let before = self.pending.len();
        self.pending.extend(frames.map(|frame| frame.map(tame)));
        if self.pending.len() > before && !self.has_begun() {
            self.queued = Some(0);
            self.report(Report::Playing { request: self.request, title: self.title.clone() });
        }

        let mut taken = 0;
        let outcome = self.convert(&mut taken);
        self.pending.drain(..if outcome.is_ok() { taken } else { self.pending.len() });
        outcome
    }

    /// What is too little for a chunk stays pending, and joins the start of the next file.
    fn convert(&mut self, taken: &mut usize) -> Result<()> {
        let mut chunk = [[0.0; 2]; CHUNK];
        loop {
            let needed = self.resampler.as_ref().map_or(CHUNK, |(_, it)| it.input_frames_next());
            let Some(input) = self.pending.get(*taken..*taken + needed) else { return Ok(()) };
            *taken += needed;
            if let Some((_, resampler)) = &mut self.resampler {
                let input = InterleavedSlice::new(input.as_flattened(), 2, needed)?;
                let mut output = InterleavedSlice::new_mut(chunk.as_flattened_mut(), 2, CHUNK)?;
                resampler.process_into_buffer(&input, &mut output, None)?;
            } else {
                chunk.copy_from_slice(input);
            }
            chunk.as_chunks().0.iter().try_for_each(|block| self.queue(*block))?;
        }
    }

    fn queue(&mut self, block: Block) -> Result<()> {
        self.check()?;
        while self.parcels.push(Parcel { request: self.request, block }).is_err() {
            thread::sleep(NAP);
            self.check()?;
        }
        self.queued = self.queued.map(|blocks| blocks + 1);
        Ok(())
    }

    pub fn end(&mut self) -> Result<()> {
        let least = LEAST_SECONDS * self.rate as usize / BLOCK;
        (self.queued.unwrap_or(least)..least).try_for_each(|_| self.queue([[0.0; 2]; BLOCK]))
    }
}

fn resampler(from: u32, to: u32) -> Result<Async<f32>> {
    let filter =
        SincInterpolationParameters::new(32 * from.div_ceil(to) as usize, WindowFunction::Hann2)
            .interpolation(SincInterpolationType::Nearest)
            .oversampling_factor(512);
    let ratio = f64::from(to) / f64::from(from);
    Ok(Async::new_sinc(ratio, 1.0, &filter, CHUNK, 2, FixedAsync::Output)?)
}
