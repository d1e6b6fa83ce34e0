//! The audio thread's end of the music. It never allocates, waits or reads a file.

use super::block::{BLOCK, Block};
use super::piece::Piece;
use super::sequencer::Sequencer;
use rtrb::Consumer;

/// Seconds for one track to fade out before the next starts.
const FADE: f32 = 0.25;

/// What should be heard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Track {
    Piece(Piece),
    /// The player's files, as decoded for the request with this number.
    Files(u32),
}

/// A block of one of the player's files.
pub struct StreamBlock {
    pub request: u32,
    pub block: Block,
}

pub struct Playback {
    sequencer: Sequencer,
    tracks: Consumer<Track>,
    blocks: Consumer<StreamBlock>,
    playing: Option<Track>,
    wanted: Option<Track>,
    gain: f32,
    fade_per_frame: f32,
    block: Block,
    /// How much of `block` has been handed out.
    used: usize,
}

impl Playback {
    pub(super) fn new(
        sequencer: Sequencer,
        tracks: Consumer<Track>,
        blocks: Consumer<StreamBlock>,
        rate: u32,
    ) -> Self {
        Self {
            sequencer,
            tracks,
            blocks,
            playing: None,
            wanted: None,
            gain: 0.0,
            fade_per_frame: 1.0 / (FADE * rate as f32),
            block: [[0.0; 2]; BLOCK],
            used: BLOCK,
        }
    }

    /// Overwrites `out` with the next frames.
    pub fn fill(&mut self, mut out: &mut [[f32; 2]]) {
        while !out.is_empty() {
            if self.used == BLOCK {
                self.render();
                self.used = 0;
            }
            let run;
            (run, out) = out.split_at_mut(out.len().min(BLOCK - self.used));
            run.copy_from_slice(&self.block[self.used..][..run.len()]);
            self.used += run.len();
        }
    }

    fn render(&mut self) {
        while let Ok(track) = self.tracks.pop() {
            self.wanted = Some(track);
        }
        if self.gain == 0.0 {
            (self.playing, self.gain) = (self.wanted, 1.0);
            if let Some(Track::Piece(piece)) = self.playing {
                self.sequencer.start(piece);
            }
        }
        match self.playing {
            Some(Track::Piece(_)) => self.sequencer.render(&mut self.block),
            Some(Track::Files(request)) => self.block = self.streamed(request),
            None => self.gain = 0.0,
        }
        if self.playing != self.wanted || self.gain < 1.0 {
            for frame in &mut self.block {
                self.gain = (self.gain - self.fade_per_frame).max(0.0);
                *frame = frame.map(|value| value * self.gain);
            }
        }
    }

    /// Silence, if the decoder has fallen behind.
    fn streamed(&mut self, request: u32) -> Block {
        while self.blocks.peek().is_ok_and(|streamed| streamed.request <= request) {
            match self.blocks.pop() {
                Ok(streamed) if streamed.request == request => return streamed.block,
                _ => {}
            }
        }
        [[0.0; 2]; BLOCK]
    }
}
