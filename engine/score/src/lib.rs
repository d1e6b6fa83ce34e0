//! The stored form of the built-in music, in postcard's encoding. The generator writes it, and
//! `audio` plays it.

use serde::{Deserialize, Serialize};

/// Every file begins with this, as one byte.
pub const VERSION: u8 = 1;
/// Divisible into sixteenth notes, thirty-seconds and triplets.
pub const TICKS_PER_BEAT: u32 = 24;
/// The [`Note::volume`] that plays a sample as loud as it is stored.
pub const FULL_VOLUME: f32 = 4096.0;

/// One recording in the bank. The bank is a list of these, and then the frames of each in turn as
/// 16-bit little-endian mono.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Sample {
    /// Frames a second, when played at its own pitch.
    pub rate: f32,
    /// One more frame than this is stored, to interpolate towards.
    pub length: u32,
    /// How many frames at the end repeat while the note lasts.
    pub repeat: u32,
    pub envelope: Envelope,
    /// Whether it feeds the reverberation.
    pub wet: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Envelope {
    /// Seconds to reach full volume.
    pub attack: f32,
    /// The rate of exponential decay while the note is held, per second.
    pub decay: f32,
    /// The same, after the note has ended.
    pub release: f32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Note {
    pub tick: u32,
    pub ticks: u16,
    pub sample: u8,
    /// Above the sample's own pitch.
    pub semitones: i8,
    pub volume: u16,
    /// From -100 on the left to 100 on the right.
    pub pan: i8,
}

#[derive(Serialize, Deserialize)]
pub struct Score {
    pub title: String,
    /// Beats a minute.
    pub tempo: u16,
    /// The tick at which it ends, and goes back to `repeat_from`.
    pub end: u32,
    pub repeat_from: u32,
    /// Seconds for the reverberation to fall by 60 dB.
    pub reverb: f32,
    /// In order of time.
    pub notes: Vec<Note>,
}
