//! Additive synthesis of a pitched sound: an attack, and then a loop.
//!
//! The partials and the vibrato make whole numbers of cycles in the loop, so it does not click.

use crate::math::smoothstep;
use crate::noise::random;
use std::f32::consts::TAU;

/// The approximate sample rate. Each recording's own rate puts it exactly in tune.
const RATE: f32 = 22050.0;
/// Hertz. It leaves room to play a sample half an octave higher at [`RATE`].
const HIGHEST: f32 = 7800.0;
const VIBRATO_HERTZ: f32 = 5.5;

pub struct Recording {
    pub rate: f32,
    pub frames: Vec<f32>,
    /// How many of the last frames repeat.
    pub repeat: usize,
}

/// One harmonic at one time.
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

    /// The spectrum of a pulse wave with this duty cycle, or of a string plucked at this fraction.
    pub fn pulse(self, fraction: f32) -> f32 {
        libm::sinf(self.number * fraction * TAU / 2.0) / self.number
    }

    /// A low-pass filter of 12 dB an octave, whose corner moves during the attack.
    pub fn low_pass_sweep(self, from: f32, to: f32, resonance: f32) -> f32 {
        let ratio = self.hertz / (from * libm::powf(to / from, self.age * (2.0 - self.age)));
        1.0 / libm::hypotf(1.0 - ratio * ratio, ratio / resonance)
    }

    pub fn low_pass(self, hertz: f32) -> f32 {
        self.low_pass_sweep(hertz, hertz, 0.7)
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
    /// The amplitude of each partial.
    timbre: fn(Partial) -> f32,
    /// Seconds of attack, and of the loop.
    attack_seconds: f32,
    loop_seconds: f32,
    detune: f32,
    vibrato: f32,
    attack_noise: f32,
    drive: f32,
}

impl Tone {
    pub const fn new(attack_seconds: f32, loop_seconds: f32, timbre: fn(Partial) -> f32) -> Self {
        Self {
            timbre,
            attack_seconds,
            loop_seconds,
            detune: 0.0,
            vibrato: 0.0,
            attack_noise: 0.0,
            drive: 0.0,
        }
    }

    /// Adds unison voices, out of tune by up to this fraction.
    pub const fn detune(self, detune: f32) -> Self {
        Self { detune, ..self }
    }

    /// Its depth is a fraction of the pitch.
    pub const fn vibrato(self, vibrato: f32) -> Self {
        Self { vibrato, ..self }
    }

    /// The noise of breath or of a pick as the note starts.
    pub const fn attack_noise(self, attack_noise: f32) -> Self {
        Self { attack_noise, ..self }
    }

    pub const fn drive(self, drive: f32) -> Self {
        Self { drive, ..self }
    }

    pub fn record(&self, hertz: f32) -> Recording {
        let cycles = (self.loop_seconds * hertz).ceil() as usize;
        let repeat = (cycles as f32 / hertz * RATE) as usize;
        let attack = (self.attack_seconds * RATE) as usize;
        // An amplifier's filter needs a moment to settle too.
        let length = attack + repeat + if self.drive > 0.0 { 256 } else { 0 };
        let sine: Vec<f32> =
            (0..repeat).map(|i| libm::sinf(TAU * i as f32 / repeat as f32)).collect();
        let age = |i: usize| (i as f32 / attack as f32).min(1.0);
        // Vibrato, as the number of frames by which the sound runs early.
        let vibrato_cycles = (self.loop_seconds * VIBRATO_HERTZ + 0.5) as usize;
        let depth = self.vibrato * repeat as f32 / (TAU * vibrato_cycles.max(1) as f32);
        let lead = |i: usize| depth * age(i) * (1.0 + sine[i * vibrato_cycles % repeat]);

        let mut frames = vec![0.0; length];
        for number in 1..=(HIGHEST / hertz) as usize {
            let partial =
                |age| Partial { number: number as f32, hertz: number as f32 * hertz, age };
            let unison = self.unison(number, cycles, repeat);
            let steady = (self.timbre)(partial(1.0));
            for (i, frame) in frames.iter_mut().enumerate() {
                let level = if i < attack { (self.timbre)(partial(age(i))) } else { steady };
                for &(turns, phase, gain) in &unison {
                    let place = turns * i + phase + (turns as f32 * lead(i)) as usize;
                    *frame += level * gain * sine[place % repeat];
                }
            }
        }
        let mut breath = 0.0;
        for (i, frame) in frames.iter_mut().enumerate().take(attack) {
            breath += 0.4 * (random(i as i32, 0, 11) - 0.5 - breath);
            *frame += self.attack_noise * breath * libm::expf(-5.0 * age(i)) * (1.0 - age(i));
            *frame *= smoothstep(0.0, 30.0, i as f32);
        }
        if self.drive > 0.0 {
            amplify(&mut frames, self.drive);
        }
        Recording { rate: repeat as f32 * hertz / cycles as f32, frames, repeat }
    }

    /// The sine waves that make up a harmonic: the cycles, phase and strength of each.
    fn unison(&self, number: usize, cycles: usize, repeat: usize) -> Vec<(usize, usize, f32)> {
        let centre = number * cycles;
        let roll = |voice: i32, seed| random(number as i32, voice, seed + cycles as u32);
        let phase = |voice| if self.detune > 0.0 { roll(voice, 0) * repeat as f32 } else { 0.0 };
        let mut unison = vec![(centre, phase(0) as usize, 1.0)];
        for voice in [-2, -1, 1, 2].into_iter().filter(|_| self.detune > 0.0) {
            let detuning =
                centre as f32 * self.detune * voice as f32 * (0.3 + 0.3 * roll(voice, 1));
            let offset = if detuning.abs() < 1.0 { voice } else { detuning as i32 };
            // A low harmonic cannot be detuned by less than one cycle a loop, so the voice is made
            // quieter.
            let gain =
                (detuning / offset as f32).min(1.0) * if offset == voice { 0.3 } else { 0.6 };
            let turns = centre.saturating_add_signed(offset as isize);
            unison.push((turns, phase(voice) as usize, gain));
        }
        let power: f32 = unison.iter().map(|(_, _, gain)| gain * gain).sum();
        unison.into_iter().map(|(turns, phase, gain)| (turns, phase, gain / power.sqrt())).collect()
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
