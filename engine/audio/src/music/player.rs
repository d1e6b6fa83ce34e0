//! The game thread's end of the music: what plays, and what to tell the player.
//!
//! The tracks form a ring: the piece that the game asked for, the player's files, and then the
//! other pieces.

use super::block::BLOCK;
use super::files::{Direction, Report, Streamer};
use super::library::{self, Library};
use super::piece::Piece;
use super::playback::{Playback, Track};
use super::sequencer::Sequencer;
use anyhow::Result;
use content::Assets;
use rtrb::{Producer, RingBuffer};
use std::path::{Path, PathBuf};

/// Seconds of a file that are decoded ahead.
const READ_AHEAD: usize = 1;
const MAX_NOTICE_CHARACTERS: usize = 120;

pub struct MusicPlayer {
    titles: [String; Piece::ALL.len()],
    /// Files that take the place of pieces.
    recordings: [Option<PathBuf>; Piece::ALL.len()],
    streamer: Streamer,
    tracks: Producer<Track>,
    /// What the game asked for last.
    requested: Option<Piece>,
    /// The piece that plays, or none while it is the turn of the player's files.
    piece: Option<Piece>,
    /// The queue fills up while the music is switched off; the latest choice waits here.
    unsent: Option<Track>,
    notice: Option<String>,
}

/// Both ends of the music, at `rate` frames a second. `folder` holds the player's own, and is not
/// read until the player steps to it.
pub fn open(assets: &Assets, rate: u32, folder: Option<&Path>) -> Result<(MusicPlayer, Playback)> {
    let library = Library::load(assets)?;
    let (tracks, track_receiver) = RingBuffer::new(8);
    let (blocks, block_receiver) = RingBuffer::new(READ_AHEAD * rate as usize / BLOCK);
    let music = MusicPlayer {
        titles: Piece::ALL.map(|piece| library.score(piece).title.clone()),
        recordings: library::recordings(assets),
        streamer: Streamer::start(folder, rate, blocks)?,
        tracks,
        requested: None,
        piece: Some(Piece::Menu),
        unsent: None,
        notice: None,
    };
    let sequencer = Sequencer::new(library, rate);
    Ok((music, Playback::new(sequencer, track_receiver, block_receiver, rate)))
}

impl MusicPlayer {
    /// Starts `piece` unless it was the last asked for. The intro runs on into the menu's music,
    /// and the player's own files play on.
    pub fn play(&mut self, piece: Piece) {
        let before = self.requested.replace(piece);
        let carries_on = before == Some(Piece::Intro) && piece == Piece::Menu;
        if before != Some(piece) && !carries_on && self.piece.is_some() {
            self.start(piece);
        }
        self.send();
    }

    pub fn next(&mut self) {
        self.step(Direction::Forward);
    }

    pub fn previous(&mut self) {
        self.step(Direction::Back);
    }

    /// A title or a skipped file, as one line for the screen. Call this every frame.
    pub fn notice(&mut self) -> Option<String> {
        if self.notice.is_none() {
            match self.streamer.report() {
                // A replaced piece begins, or comes round again.
                Some(Report::Playing { .. }) if self.piece.is_some() => {}
                Some(Report::CannotRepeat(message)) => {
                    self.unsent = self.piece.map(Track::Piece);
                    self.notice = Some(message);
                }
                Some(Report::Playing { request, title }) => {
                    self.unsent = Some(Track::Files(request));
                    self.notice = Some(format!("Music: {title}"));
                }
                Some(Report::Skipped(message)) => self.notice = Some(message),
                Some(Report::RanOut(Direction::Forward)) => self.choose(self.requested() + 1),
                Some(Report::RanOut(Direction::Back)) => self.choose(self.requested()),
                None => {}
            }
        }
        self.send();
        let printable = |character: char| if character.is_control() { ' ' } else { character };
        Some(self.notice.take()?.chars().map(printable).take(MAX_NOTICE_CHARACTERS).collect())
    }

    fn requested(&self) -> usize {
        self.requested.map_or(0, Piece::score)
    }

    fn step(&mut self, direction: Direction) {
        let Some(from) = self.piece.map(Piece::score) else {
            return self.streamer.step(direction);
        };
        let count = Piece::ALL.len();
        let (to, earlier) = match direction {
            Direction::Forward => (from + 1, from),
            Direction::Back => (from + count - 1, from + count - 1),
        };
        if earlier % count == self.requested() {
            self.piece = None;
            self.streamer.step(direction);
        } else {
            self.choose(to);
        }
    }

    fn choose(&mut self, score: usize) {
        let piece = Piece::ALL[score % Piece::ALL.len()];
        self.start(piece);
        let name = self.recordings[piece.score()].as_deref().and_then(Path::file_stem);
        let title =
            name.map_or(self.titles[piece.score()].as_str().into(), |it| it.to_string_lossy());
        self.notice = Some(format!("Music: {title}"));
    }

    fn start(&mut self, piece: Piece) {
        self.piece = Some(piece);
        self.unsent = Some(match &self.recordings[piece.score()] {
            Some(path) => Track::Files(self.streamer.repeat(path)),
            None => {
                self.streamer.stop();
                Track::Piece(piece)
            }
        });
    }

    fn send(&mut self) {
        self.unsent.take_if(|track| self.tracks.push(*track).is_ok());
    }
}
