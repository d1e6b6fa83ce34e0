//! Plays a built-in piece, a block at a time, with no allocation.

use super::block::{BLOCK, Block};
use super::library::Library;
use super::piece::Piece;
use super::reverb::Reverb;
use super::voice::{BUS_UNIT, Voice};
use score::TICKS_PER_BEAT;

/// Past this, a new note takes the place of the faintest.
const VOICES: usize = 28;

pub struct Sequencer {
    library: Library,
    rate: u32,
    piece: Piece,
    tick: u32,
    /// Time until the next tick, in units that make both a tick and a frame whole numbers.
    wait: i32,
    next_note: usize,
    voices: Vec<Voice>,
    reverb: Reverb,
}

impl Sequencer {
    pub fn new(library: Library, rate: u32) -> Self {
        let (voices, reverb) = (Vec::with_capacity(VOICES), Reverb::new(rate));
        Self { library, rate, piece: Piece::Intro, tick: 0, wait: 0, next_note: 0, voices, reverb }
    }

    pub fn start(&mut self, piece: Piece) {
        let score = self.library.score(piece);
        (self.piece, self.wait) = (piece, 0);
        self.voices.clear();
        self.reverb.reset(score.reverb);
        self.seek(if piece == Piece::Menu { score.repeat_from } else { 0 });
    }

    fn seek(&mut self, tick: u32) {
        let notes = &self.library.score(self.piece).notes;
        (self.tick, self.next_note) = (tick, notes.partition_point(|note| note.tick < tick));
    }

    /// Notes ring on over the end of the piece, so that it repeats without a seam.
    fn advance(&mut self) {
        let score = self.library.score(self.piece);
        for voice in &mut self.voices {
            voice.held = voice.held.saturating_sub(1);
        }
        for note in score.notes[self.next_note..].iter().take_while(|note| note.tick == self.tick) {
            let voice = Voice::new(note, &self.library, self.rate);
            if self.voices.len() < VOICES {
                self.voices.push(voice);
            } else if let Some(faintest) =
                self.voices.iter_mut().min_by(|a, b| a.volume().total_cmp(&b.volume()))
            {
                *faintest = voice;
            }
            self.next_note += 1;
        }
        self.tick += 1;
        if self.tick == score.end {
            self.seek(score.repeat_from);
        }
    }

    pub fn render(&mut self, out: &mut Block) {
        while self.wait <= 0 {
            self.advance();
            self.wait += 60 * self.rate as i32;
        }
        let tempo = self.library.score(self.piece).tempo;
        self.wait -= i32::from(tempo) * (TICKS_PER_BEAT * BLOCK as u32) as i32;

        let (mut dry, mut wet) = ([[0; 2]; BLOCK], [[0; 2]; BLOCK]);
        self.voices.retain_mut(|voice| voice.mix(&self.library, &mut dry, &mut wet));
        let mut send = [0.0; BLOCK];
        let signal = |a: i32, b: i32| a.wrapping_add(b) as f32 / BUS_UNIT;
        for i in 0..BLOCK {
            out[i] = [signal(dry[i][0], wet[i][0]), signal(dry[i][1], wet[i][1])];
            send[i] = signal(wet[i][0], wet[i][1]) / 2.0;
        }
        self.reverb.process(send, out);
    }
}
