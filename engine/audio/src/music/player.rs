//! The game thread's end of the music: what plays, and what to tell the player.
//!
//! The tracks form a ring: the piece that the game asked for, the player's files, and then the
//! other pieces.

use super::album::{self, Album};
use super::files::{Direction, Reader, Report};
use super::playback::{Playback, Programme};
use super::sequencer::Sequencer;
use super::{BLOCK, Piece};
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
    reader: Reader,
    programmes: Producer<Programme>,
    /// What the game asked for last.
    home: Option<Piece>,
    /// The piece that plays, or none while it is the turn of the player's files.
    piece: Option<Piece>,
    /// The queue fills up while the music is switched off; the latest choice waits here.
    unsent: Option<Programme>,
    notice: Option<String>,
}

/// Both ends of the music, at `rate` frames a second. `folder` holds the player's own, and is not
/// read until the player steps to it.
pub fn open(assets: &Assets, rate: u32, folder: Option<&Path>) -> Result<(MusicPlayer, Playback)> {
    let album = Album::load(assets)?;
    let (programmes, programmes_heard) = RingBuffer::new(8);
    let (parcels, parcels_heard) = RingBuffer::new(READ_AHEAD * rate as usize / BLOCK);
    let music = MusicPlayer {
        titles: Piece::ALL.map(|piece| album.score(piece).title.clone()),
        recordings: album::recordings(assets),
        reader: Reader::start(folder, rate, parcels)?,
        programmes,
        home: None,
        piece: Some(Piece::Menu),
        unsent: None,
        notice: None,
    };
    let sequencer = Sequencer::new(album, rate);
    Ok((music, Playback::new(sequencer, programmes_heard, parcels_heard, rate)))
}

impl MusicPlayer {
    /// Starts `piece` unless it was the last asked for. The intro runs on into the menu's music,
    /// and the player's own files play on.
    pub fn play(&mut self, piece: Piece) {
        let before = self.home.replace(piece);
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
            match self.reader.report() {
                // A replaced piece begins, or comes round again.
                Some(Report::Playing { .. }) if self.piece.is_some() => {}
                Some(Report::CannotRepeat(message)) => {
                    self.unsent = self.piece.map(Programme::Piece);
                    self.notice = Some(message);
                }
                Some(Report::Playing { request, title }) => {
                    self.unsent = Some(Programme::Files(request));
                    self.notice = Some(format!("Music: {title}"));
                }
                Some(Report::Skipped(message)) => self.notice = Some(message),
                Some(Report::RanOut(Direction::Forward)) => self.choose(self.home() + 1),
                Some(Report::RanOut(Direction::Back)) => self.choose(self.home()),
                None => {}
            }
        }
        self.send();
        let printable = |character: char| if character.is_control() { ' ' } else { character };
        Some(self.notice.take()?.chars().map(printable).take(MAX_NOTICE_CHARACTERS).collect())
    }

    fn home(&self) -> usize {
        self.home.map_or(0, Piece::score)
    }

    fn step(&mut self, direction: Direction) {
        let Some(from) = self.piece.map(Piece::score) else {
            return self.reader.step(direction);
        };
        let count = Piece::ALL.len();
        let (to, earlier) = match direction {
            Direction::Forward => (from + 1, from),
            Direction::Back => (from + count - 1, from + count - 1),
        };
        if earlier % count == self.home() {
            self.piece = None;
            self.reader.step(direction);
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
            Some(path) => Programme::Files(self.reader.repeat(path)),
            None => {
                self.reader.stop();
                Programme::Piece(piece)
            }
        });
    }

    fn send(&mut self) {
        self.unsent.take_if(|programme| self.programmes.push(*programme).is_ok());
    }
}
