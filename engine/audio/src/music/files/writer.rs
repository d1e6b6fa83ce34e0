//! Takes a decoder's stereo frames to the mixer's rate, and queues them for the audio thread.

use super::playlist::Direction;
use crate::decode::{Decoded, Frame, Resampler};
use crate::music::block::{BLOCK, Block};
use crate::music::playback::StreamBlock;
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
const MIN_SECONDS: usize = 2;
/// How long to sleep while the queue is full.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
const _: () = assert!(Resampler::CHUNK.is_multiple_of(BLOCK));

/// What the streaming thread tells the game thread.
pub enum Report {
    Playing {
        request: u32,
        title: String,
    },
    Skipped(String),
    /// There is no more to play that way.
    RanOut(Direction),
    /// The file that was to repeat cannot be played, for this reason.
    CannotRepeat(String),
}

/// The player has asked for another track, or the game is ending.
#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("another track was asked for")
    }
}

impl error::Error for Interrupted {}

pub struct StreamWriter {
    /// The number of the step that is being served.
    pub request: u32,
    latest: Arc<AtomicU32>,
    blocks: Producer<StreamBlock>,
    reporter: Sender<(u32, Report)>,
    title: String,
    /// Blocks queued of the current file; none until it has given sound.
    queued: Option<usize>,
    /// What it holds back of one file joins the start of the next, so a loop has no gap.
    resampler: Resampler,
}

impl StreamWriter {
    pub fn new(
        rate: u32,
        blocks: Producer<StreamBlock>,
        reporter: Sender<(u32, Report)>,
        latest: Arc<AtomicU32>,
    ) -> Self {
        let (title, resampler) = (String::new(), Resampler::to(rate));
        Self { request: 0, latest, blocks, reporter, title, queued: None, resampler }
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
        while self.blocks.push(StreamBlock { request: self.request, block }).is_err() {
            thread::sleep(POLL_INTERVAL);
            self.check()?;
        }
        self.queued = self.queued.map(|blocks| blocks + 1);
        Ok(())
    }

    pub fn end(&mut self) -> Result<()> {
        let least = MIN_SECONDS * self.rate() as usize / BLOCK;
        (self.queued.unwrap_or(least)..least).try_for_each(|_| self.queue([[0.0; 2]; BLOCK]))
    }
}
