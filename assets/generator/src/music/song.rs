//! The notation in which the pieces are written. `docs/music.md` has a table of it.

use super::bank::Bank;
use super::harmony::{Chord, key};
use super::instrument::{Instrument, NATURAL};
use crate::noise::random;
use score::{FULL_VOLUME, Note, Score, TICKS_PER_BEAT};
use std::ops::Range;

/// Ticks in a sixteenth note, the unit of all lengths.
const STEP: u32 = TICKS_PER_BEAT / 4;

/// An instrument with its place in the mix.
#[derive(Clone, Copy)]
pub struct Part {
    instrument: &'static Instrument,
    /// Of each note, in decibels from full scale.
    level: f32,
    pan: i32,
    /// The lowest note of its chords and degrees, and the note that [`Song::beat`] plays.
    lowest: &'static str,
    octaves: i32,
    /// Sixteenths after which each note is repeated faintly on the other side; 0 for no echo.
    echo: u32,
}

impl Part {
    pub const fn new(instrument: &'static Instrument, level: f32, pan: i32) -> Self {
        Self { instrument, level, pan, lowest: NATURAL, octaves: 0, echo: 0 }
    }

    pub const fn lowest(self, lowest: &'static str) -> Self {
        Self { lowest, ..self }
    }

    pub const fn octave(self, octaves: i32) -> Self {
        Self { octaves, ..self }
    }

    pub const fn echo(self, echo: u32) -> Self {
        Self { echo, ..self }
    }

    pub const fn louder(self, decibels: f32) -> Self {
        Self { level: self.level + decibels, ..self }
    }
}

struct Event {
    part: Part,
    ticks: Range<u32>,
    key: i32,
}

pub struct Style {
    pub title: &'static str,
    /// Quarter notes a minute.
    pub tempo: u16,
    pub sixteenths_per_bar: u32,
    /// Ticks by which every second sixteenth is late.
    pub swing: u32,
    /// The reverb time in seconds.
    pub reverb: f32,
    /// Decibels added to every part, to make the pieces equally loud.
    pub gain: f32,
}

impl Style {
    /// In straight four-four time.
    pub const fn new(title: &'static str, tempo: u16, reverb: f32) -> Self {
        Self { title, tempo, sixteenths_per_bar: 16, swing: 0, reverb, gain: 0.0 }
    }
}

pub struct Song {
    style: Style,
    events: Vec<Event>,
    repeat_from: u32,
    /// The ticks of the latest section, and its chords with the ticks of each.
    section: Range<u32>,
    chords: Vec<(Range<u32>, Chord)>,
    /// The ticks that are being written, and the decibels added at either end of them.
    span: Range<u32>,
    swell: [f32; 2],
}

impl Song {
    pub fn new(style: Style) -> Self {
        let (events, chords) = Default::default();
        Self { style, events, repeat_from: 0, section: 0..0, chords, span: 0..0, swell: [0.0; 2] }
    }

    fn bar(&self) -> u32 {
        self.style.sixteenths_per_bar * STEP
    }

    /// What has been written so far is played only once.
    pub fn repeat_from_here(&mut self) {
        self.repeat_from = self.section.end;
    }

    /// Adds bars, given by their chords. Several chords in a bar share it equally.
    pub fn section(&mut self, bars: &str) -> &mut Self {
        let mut tick = self.section.end;
        self.chords.clear();
        for bar in bars.split('|') {
            let length = self.bar() / bar.split_whitespace().count() as u32;
            for symbol in bar.split_whitespace() {
                self.chords.push((tick..tick + length, Chord::new(symbol)));
                tick += length;
            }
        }
        self.section = self.section.end..tick;
        (self.span, self.swell) = (self.section.clone(), [0.0; 2]);
        self
    }

    /// What follows is written into these bars of the section only. The first is 1.
    pub fn bars(&mut self, first: u32, last: u32) -> &mut Self {
        let start = self.section.start;
        self.span = start + (first - 1) * self.bar()..start + last * self.bar();
        assert!(self.span.end <= self.section.end, "the section has no bar {last}");
        self.swell(0.0, 0.0)
    }

    /// What follows grows or fades across its bars, by these decibels.
    pub fn swell(&mut self, from: f32, to: f32) -> &mut Self {
        self.swell = [from, to];
        self
    }

    /// Plays a line of notes, over and over until the bars are full.
    pub fn play(&mut self, part: Part, line: &str) -> &mut Self {
        let (mut tick, mut length, mut latest) = (self.span.start, STEP, 0);
        for word in line.split_whitespace().chain(["|"]).cycle() {
            if word == "|" {
                // A short figure may repeat within a bar.
                let whole = tick % self.bar() == 0 || !line.contains('|');
                assert!(whole, "a bar is the wrong length before tick {tick} in: {line}");
                if tick >= self.span.end {
                    break;
                }
                continue;
            }
            let (word, accent) = match word.split_at(word.len() - 1) {
                (rest, "!") => (rest, 3.0),
                (rest, "?") => (rest, -6.0),
                _ => (word, 0.0),
            };
            let (names, steps) = word.split_once(':').unwrap_or((word, ""));
            if !steps.is_empty() {
                length = STEP * steps.parse::<u32>().expect("a length is a whole number");
            }
            if names == "~" {
                self.events[latest..].iter_mut().for_each(|event| event.ticks.end += length);
            } else if tick < self.span.end {
                latest = self.events.len();
                for key in self.keys(names, key(part.lowest), tick) {
                    self.add(part.louder(accent), tick..tick + length, key);
                }
            }
            tick += length;
        }
        self
    }

    fn keys(&self, name: &str, lowest: i32, tick: u32) -> Vec<i32> {
        let (_, chord) = self.chords.iter().find(|(ticks, _)| ticks.contains(&tick)).unwrap();
        match (name, name.parse()) {
            ("r", _) => vec![],
            ("*", _) => chord.voicing(lowest),
            ("_", _) => vec![chord.bass(lowest)],
            (_, Ok(degree)) => vec![chord.degree(degree, lowest)],
            _ => vec![key(name)],
        }
    }

    /// Sustains the chords, tying the notes that one shares with the next.
    pub fn hold(&mut self, part: Part) -> &mut Self {
        let first = self.events.len();
        for (ticks, chord) in self.chords.clone() {
            if !self.span.contains(&ticks.start) {
                continue;
            }
            for (voice, key) in (-1..).zip(chord.voicing(key(part.lowest))) {
                let tied = |event: &&mut Event| {
                    (event.key, event.ticks.end) == (key + 12 * part.octaves, ticks.start)
                };
                // A tied note could not follow a swell.
                let steady = self.swell[0] == self.swell[1];
                match self.events[first..].iter_mut().find(tied).filter(|_| steady) {
                    Some(event) => event.ticks.end = ticks.end,
                    None => {
                        self.add(Part { pan: part.pan + 50 * voice, ..part }, ticks.clone(), key)
                    }
                }
            }
        }
        self
    }

    /// Strikes a grid of sixteenths, over and over until the bars are full.
    pub fn beat(&mut self, part: Part, grid: &str) -> &mut Self {
        let marks = grid.replace(' ', "");
        assert!(
            (self.span.len() as u32).is_multiple_of(STEP * marks.len() as u32),
            "{grid} does not fit"
        );
        for (tick, mark) in self.span.clone().step_by(STEP as usize).zip(marks.chars().cycle()) {
            let strokes: &[f32] = match mark {
                '.' => &[],
                'X' => &[3.0],
                'x' => &[0.0],
                'o' => &[-8.0],
                'r' => &[-6.0, -8.0],
                _ => panic!("{mark} is not a stroke"),
            };
            for (tick, level) in (tick..).step_by(STEP as usize / 2).zip(strokes) {
                self.add(part.louder(*level), tick..tick + STEP, key(part.lowest));
            }
        }
        self
    }

    fn add(&mut self, part: Part, ticks: Range<u32>, key: i32) {
        let progress = (ticks.start - self.span.start) as f32 / self.span.len() as f32;
        let swell = self.swell[0] + (self.swell[1] - self.swell[0]) * progress;
        // Varies the volume a little, as a player would.
        let humanize = 1.6 * (random(ticks.start as i32, key, 17) - 0.5);
        let (part, key) = (part.louder(swell + humanize), key + 12 * part.octaves);
        self.events.push(Event { part, ticks: ticks.clone(), key });
        if part.echo > 0 {
            let delay = part.echo * STEP;
            let part = Part { pan: if part.pan > 0 { -70 } else { 70 }, ..part.louder(-11.0) };
            self.events.push(Event { part, ticks: ticks.start + delay..ticks.end + delay, key });
        }
    }

    pub fn score(self, bank: &mut Bank) -> Score {
        let Self { style, repeat_from, section: Range { end, .. }, .. } = self;
        let note = |Event { part, ticks, key }: &Event| {
            let zone = bank.zone(part.instrument, *key);
            let late = if ticks.start % (2 * STEP) == STEP { style.swing } else { 0 };
            Note {
                tick: ticks.start + late,
                // The gap separates a repeated note from the one before.
                ticks: ticks.len() as u16 - 1,
                sample: zone.index,
                semitones: (key - zone.root) as i8,
                volume: (amplitude(part.level + style.gain) / zone.loudness * FULL_VOLUME) as u16,
                pan: part.pan.clamp(-100, 100) as i8,
            }
        };
        let mut notes: Vec<Note> = self.events.iter().map(note).collect();
        notes.retain(|note| note.tick < end);
        notes.sort_by_key(|note| note.tick);
        Score {
            title: style.title.into(),
            tempo: style.tempo,
            end,
            repeat_from,
            reverb: style.reverb,
            notes,
        }
    }
}

fn amplitude(decibels: f32) -> f32 {
    libm::powf(10.0, decibels / 20.0)
}
