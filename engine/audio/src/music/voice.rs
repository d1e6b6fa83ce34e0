//! One sounding note. Its inner loop is most of what the built-in music costs.

use super::block::BLOCK;
use super::library::Library;
use score::{FULL_VOLUME, Note};

/// Fractional bits of a cursor in a sample.
const FRACTION: u32 = 14;
/// Bits of a gain that serve only to ramp it smoothly.
const RAMP: u32 = 16;
/// Leaves a bus room for thirty-two times full scale.
const UNIT_GAIN: f32 = 2048.0;
/// What a bus holds for a signal of 1.
pub const BUS_UNIT: f32 = UNIT_GAIN * 32768.0;
/// A note that has decayed below this is dropped.
const INAUDIBLE: f32 = 0.002;

pub type Bus = [[i32; 2]; BLOCK];

pub struct Voice {
    sample: u8,
    cursor: u32,
    step: u32,
    /// Ticks until the note is let go.
    pub held: u16,
    volume: f32,
    pan: [f32; 2],
    /// From 0 to 1 during the attack.
    onset: f32,
    /// What each block adds to `onset`, and multiplies `volume` by.
    attack: f32,
    decay: f32,
    release: f32,
    gains: [i32; 2],
}

impl Voice {
    pub fn new(note: &Note, library: &Library, rate: u32) -> Self {
        let sample = library.sample(note.sample).0;
        let speed = sample.rate / rate as f32 * libm::exp2f(f32::from(note.semitones) / 12.0);
        let block = BLOCK as f32 / rate as f32;
        let right = (0.5 + f32::from(note.pan) / 200.0).clamp(0.0, 1.0);
        let mut voice = Self {
            sample: note.sample,
            cursor: 0,
            step: ((speed.min(64.0) * (1 << FRACTION) as f32 + 0.5) as u32).max(1),
            held: note.ticks,
            volume: f32::from(note.volume) / FULL_VOLUME,
            pan: [1.0 - right, right].map(libm::sqrtf),
            onset: 0.0,
            attack: block / sample.envelope.attack.max(block),
            decay: libm::expf(-sample.envelope.decay * block),
            release: libm::expf(-sample.envelope.release * block),
            gains: [0; 2],
        };
        // A struck sound has its own attack, which a ramp would dull.
        if voice.attack == 1.0 {
            voice.gains = voice.gains_at(voice.volume);
        }
        voice
    }

    pub fn volume(&self) -> f32 {
        self.volume
    }

    fn gains_at(&self, volume: f32) -> [i32; 2] {
        self.pan.map(|pan| (((volume * pan).clamp(0.0, 4.0) * UNIT_GAIN) as i32) << RAMP)
    }

    /// Adds a block to one of the buses, and tells whether the note still sounds.
    pub fn mix(&mut self, library: &Library, dry: &mut Bus, wet: &mut Bus) -> bool {
        let (sample, frames) = library.sample(self.sample);
        self.onset = (self.onset + self.attack).min(1.0);
        self.volume *= if self.held > 0 { self.decay } else { self.release };
        let audible = self.volume > INAUDIBLE;
        let target = if audible { self.gains_at(self.volume * self.onset) } else { [0; 2] };
        let slopes = [0, 1].map(|side| (target[side] - self.gains[side]) / BLOCK as i32);

        let (end, repeat) = (sample.length << FRACTION, sample.repeat << FRACTION);
        let mut rest = if sample.wet { &mut wet[..] } else { &mut dry[..] };
        while !rest.is_empty() {
            if self.cursor >= end {
                if repeat == 0 {
                    return false;
                }
                self.cursor = end - repeat + (self.cursor - end) % repeat;
            }
            let count = rest.len().min((end - self.cursor).div_ceil(self.step) as usize);
            let run;
            (run, rest) = rest.split_at_mut(count);
            self.add(frames, slopes, run);
        }
        audible
    }

    fn add(&mut self, frames: &[[u8; 2]], slopes: [i32; 2], bus: &mut [[i32; 2]]) {
        let (mut cursor, mut gains) = (self.cursor, self.gains);
        for out in bus {
            let index = (cursor >> FRACTION) as usize;
            let to = i32::from(i16::from_le_bytes(frames[index + 1]));
            let from = i32::from(i16::from_le_bytes(frames[index]));
            let value = from + (((to - from) * (cursor % (1 << FRACTION)) as i32) >> FRACTION);
            for side in 0..2 {
                out[side] = out[side].wrapping_add(value * (gains[side] >> RAMP));
                gains[side] += slopes[side];
            }
            cursor += self.step;
        }
        (self.cursor, self.gains) = (cursor, gains);
    }
}
