//! Additive synthesis of a pitched sound: an attack, and then a stretch that repeats.
//!
//! The partials and the vibrato make whole numbers of cycles in that stretch, so it has no seam.

use super::bank::Take;
use crate::math::ramp;
use crate::noise::random;
use std::f32::consts::TAU;

/// Roughly; each take's own rate puts it exactly in tune.
const RATE: f32 = 22050.0;
/// Hertz. It leaves room to play a sample half an octave higher at [`RATE`].
const HIGHEST: f32 = 7800.0;
const VIBRATO_HERTZ: f32 = 5.5;

/// What a timbre is asked about.
#[derive(Clone, Copy)]
pub struct Partial {
    /// 1 for the fundamental.
    pub number: f32,
    pub hertz: f32,
    /// From 0 as the note starts to 1 once the sound is steady.
    pub age: f32,
}

impl Partial {
    pub fn saw(self) -> f32 {
        1.0 / self.number
    }

    /// Of a string plucked, or a pulse that is high, for this fraction of its length.
    pub fn notched(self, fraction: f32) -> f32 {
        libm::sinf(self.number * fraction * TAU / 2.0) / self.number
    }

    /// A low-pass filter of 12 dB an octave, whose corner moves during the attack.
    pub fn swept(self, from: f32, to: f32, resonance: f32) -> f32 {
        let ratio = self.hertz / (from * libm::powf(to / from, self.age * (2.0 - self.age)));
        1.0 / libm::hypotf(1.0 - ratio * ratio, ratio / resonance)
    }

    pub fn below(self, hertz: f32) -> f32 {
        self.swept(hertz, hertz, 0.7)
    }

    /// A resonance of the body or mouth.
    pub fn formant(self, hertz: f32, width: f32) -> f32 {
        1.0 / libm::hypotf(1.0, (self.hertz - hertz) / width)
    }

    /// Falls from 1 to nothing by the time that the sound is steady.
    pub fn fading(self, speed: f32) -> f32 {
        libm::expf(-speed * self.age) * (1.0 - self.age)
    }
}

#[derive(Clone, Copy)]
pub struct Tone {
    pub timbre: fn(Partial) -> f32,
    /// Seconds of attack, and of the stretch that repeats.
    pub settle: f32,
    pub steady: f32,
    /// How far a section's players stray in pitch, and the depth of vibrato, as fractions.
    pub spread: f32,
    pub vibrato: f32,
    /// The noise of breath or of a pick as the note starts.
    pub chiff: f32,
    /// Overdrive; 0 for none.
    pub drive: f32,
}

impl Tone {
    pub const fn new(settle: f32, steady: f32, timbre: fn(Partial) -> f32) -> Self {
        Self { timbre, settle, steady, spread: 0.0, vibrato: 0.0, chiff: 0.0, drive: 0.0 }
    }

    pub fn record(&self, hertz: f32) -> Take {
        let cycles = (self.steady * hertz).ceil() as usize;
        let repeat = (cycles as f32 / hertz * RATE) as usize;
        let attack = (self.settle * RATE) as usize;
        // An amplifier's filter needs a moment to settle too.
        let length = attack + repeat + if self.drive > 0.0 { 256 } else { 0 };
        let sine: Vec<f32> =
            (0..repeat).map(|i| libm::sinf(TAU * i as f32 / repeat as f32)).collect();
        let age = |i: usize| (i as f32 / attack as f32).min(1.0);
        // Vibrato, as the frames by which the sound runs early.
        let wobbles = (self.steady * VIBRATO_HERTZ + 0.5) as usize;
        let depth = self.vibrato * repeat as f32 / (TAU * wobbles.max(1) as f32);
        let early = |i: usize| depth * age(i) * (1.0 + sine[i * wobbles % repeat]);

        let mut frames = vec![0.0; length];
        for number in 1..=(HIGHEST / hertz) as usize {
            let partial =
                |age| Partial { number: number as f32, hertz: number as f32 * hertz, age };
            let players = self.players(number, cycles, repeat);
            let steady = (self.timbre)(partial(1.0));
            for (i, frame) in frames.iter_mut().enumerate() {
                let level = if i < attack { (self.timbre)(partial(age(i))) } else { steady };
                for &(turns, phase, share) in &players {
                    let place = turns * i + phase + (turns as f32 * early(i)) as usize;
                    *frame += level * share * sine[place % repeat];
                }
            }
        }
        let mut breath = 0.0;
        for (i, frame) in frames.iter_mut().enumerate().take(attack) {
            breath += 0.4 * (random(i as i32, 0, 11) - 0.5 - breath);
            *frame += self.chiff * breath * libm::expf(-5.0 * age(i)) * (1.0 - age(i));
            *frame *= ramp(0.0, 30.0, i as f32);
        }
        if self.drive > 0.0 {
            amplify(&mut frames, self.drive);
        }
        Take { rate: repeat as f32 * hertz / cycles as f32, frames, repeat }
    }

    /// The sine waves that make up a harmonic: the cycles, phase and strength of each.
    fn players(&self, number: usize, cycles: usize, repeat: usize) -> Vec<(usize, usize, f32)> {
        let centre = number * cycles;
        let chance = |player: i32, seed| random(number as i32, player, seed + cycles as u32);
        let phase =
            |player| if self.spread > 0.0 { chance(player, 0) * repeat as f32 } else { 0.0 };
        let mut players = vec![(centre, phase(0) as usize, 1.0)];
        for player in [-2, -1, 1, 2].into_iter().filter(|_| self.spread > 0.0) {
            let stray =
                centre as f32 * self.spread * player as f32 * (0.3 + 0.3 * chance(player, 1));
            let offset = if stray.abs() < 1.0 { player } else { stray as i32 };
            // A low harmonic cannot stray by less than a cycle, so it strays more faintly.
            let share = (stray / offset as f32).min(1.0) * if offset == player { 0.3 } else { 0.6 };
            let turns = centre.saturating_add_signed(offset as isize);
            players.push((turns, phase(player) as usize, share));
        }
        let power: f32 = players.iter().map(|(_, _, share)| share * share).sum();
        players
            .into_iter()
            .map(|(turns, phase, share)| (turns, phase, share / power.sqrt()))
            .collect()
    }
}

/// A guitar amplifier: clipping, and a loudspeaker that has little bass and no treble.
fn amplify(frames: &mut [f32], drive: f32) {
    let [mut bass, mut cone, mut out] = [0.0; 3];
    for frame in frames {
        let clipped = libm::tanhf(drive * *frame);
        bass += 0.035 * (clipped - bass);
        cone += 0.7 * (clipped - bass - cone);
        out += 0.7 * (cone - out);
        *frame = out;
    }
}
