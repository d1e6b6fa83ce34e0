//! Takes a decoder's stereo frames to the mixer's rate, and queues them for the audio thread.

use super::Report;
use crate::decode::{Decoded, Frame, Resampler};
use crate::music::playback::Parcel;
use crate::music::{BLOCK, Block};
use anyhow::{Result, ensure};
use rtrb::Producer;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::Sender;
use std::time::Duration;
use std::{error, fmt, thread};

/// Records are mastered some 6 dB louder than the built-in pieces, and would drown the effects.
const GAIN: f32 = 0.5;
/// A shorter file is padded with silence, so that a folder of them is not opened over and over.
const LEAST_SECONDS: usize = 2;
/// How long to sleep while the queue is full.
const NAP: Duration = Duration::from_millis(100);
const _: () = assert!(Resampler::CHUNK.is_multiple_of(BLOCK));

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
    parcels: Producer<Parcel>,
    reporter: Sender<(u32, Report)>,
    title: String,
    /// Blocks queued of the current file; none until it has given sound.
    queued: Option<usize>,
    /// What it holds back of one file joins the start of the next, so a loop has no gap.
    resampler: Resampler,
}

impl Feed {
    pub fn new(
        rate: u32,
        parcels: Producer<Parcel>,
        reporter: Sender<(u32, Report)>,
        latest: Arc<AtomicU32>,
    ) -> Self {
        let (title, resampler) = (String::new(), Resampler::to(rate));
        Self { request: 0, latest, parcels, reporter, title, queued: None, resampler }
    }

    pub fn rate(&self) -> u32 {
        self.resampler.rate()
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

    pub fn has_begun(&self) -> bool {
        self.queued.is_some()
    }

    /// Returns once there was room for it.
    pub fn take(&mut self, decoded: Decoded) -> Result<()> {
        let is_readable = |title: &str| {
            title.contains(char::is_alphanumeric) && !title.contains(char::REPLACEMENT_CHARACTER)
        };
        match decoded {
            Decoded::Title(title) if is_readable(&title) => {
                title.trim().clone_into(&mut self.title)
            }
            Decoded::Frames { rate, frames } => self.push(rate, &frames)?,
            Decoded::Title(_) | Decoded::Damage => {}
        }
        self.check()
    }

    fn push(&mut self, rate: u32, frames: &[Frame]) -> Result<()> {
        if !self.has_begun() {
            self.queued = Some(0);
            self.report(Report::Playing { request: self.request, title: self.title.clone() });
        }
        let mut frames = self.resampler.convert(rate, frames)?;
        frames.as_flattened_mut().iter_mut().for_each(|sample| *sample *= GAIN);
        frames.as_chunks().0.iter().try_for_each(|block| self.queue(*block))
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
        let least = LEAST_SECONDS * self.rate() as usize / BLOCK;
        (self.queued.unwrap_or(least)..least).try_for_each(|_| self.queue([[0.0; 2]; BLOCK]))
    }
}
