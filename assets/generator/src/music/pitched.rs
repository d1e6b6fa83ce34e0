//! The pitched instruments.

use super::instrument::Instrument;
use super::tone::{Partial, Tone};

fn bowed(p: Partial) -> f32 {
    p.saw() * p.low_pass(4200.0) * (0.6 + 0.5 * p.formant(480.0, 200.0) + p.formant(2500.0, 700.0))
}

pub static STRINGS: Instrument =
    Tone::new(0.01, 0.8, bowed).detune(0.007).sampled("d2 e3 e4 f5", [0.11, 0.05, 11.0]);

/// Strings in short, bouncing strokes.
pub static SPICCATO: Instrument = Tone::new(0.08, 0.2, bowed)
    .detune(0.007)
    .attack_noise(0.8)
    .sampled("a2 d4", [0.006, 7.0, 30.0]);

pub static HORN: Instrument = Tone::new(0.12, 0.5, |p| {
    p.saw() * p.low_pass_sweep(300.0, 1300.0, 0.9) * (0.6 + p.formant(520.0, 300.0))
})
.detune(0.003)
.sampled("g3 a4", [0.035, 0.1, 16.0]);

pub static BRASS: Instrument = Tone::new(0.07, 0.45, |p| {
    p.saw() * p.low_pass_sweep(600.0, 3800.0, 0.9) * (0.5 + p.formant(1250.0, 600.0))
})
.detune(0.004)
.attack_noise(0.3)
.sampled("e3 e4 f5", [0.014, 0.25, 20.0]);

pub static CHOIR: Instrument = Tone::new(0.01, 0.8, |p| {
    let vowel = p.formant(680.0, 90.0) + 0.6 * p.formant(1080.0, 90.0);
    (vowel + 0.35 * p.formant(2800.0, 160.0)) * p.low_pass(3400.0) * p.saw().sqrt()
})
.detune(0.009)
.sampled("a3 g4", [0.25, 0.0, 7.0]);

pub static FLUTE: Instrument =
    Tone::new(0.25, 0.19, |p| p.pulse(0.4) * libm::powf(p.saw(), 0.7) * p.low_pass(3500.0))
        .vibrato(0.006)
        .attack_noise(1.0)
        .sampled("a4 a5", [0.025, 0.15, 22.0]);

/// A double reed.
pub static SHAWM: Instrument = Tone::new(0.2, 0.19, |p| {
    let bore = 0.25 + p.formant(1150.0, 250.0) + 0.7 * p.formant(2900.0, 400.0);
    p.pulse(0.22) * bore * p.low_pass(4500.0)
})
.vibrato(0.004)
.sampled("d4 d5", [0.015, 0.1, 28.0]);

pub static HARP: Instrument =
    Tone::new(0.35, 0.03, |p| p.pulse(0.27) * p.low_pass_sweep(3600.0, 650.0, 0.6))
        .attack_noise(0.3)
        .sampled("g3 a4", [0.0, 3.2, 6.0]);

pub static ELECTRIC_PIANO: Instrument = Tone::new(0.35, 0.03, |p| {
    let tine = if p.number == 7.0 { 0.25 * p.fading(3.0) } else { 0.0 };
    p.saw() * p.low_pass_sweep(2200.0, 700.0, 0.6) + tine
})
.sampled("d4 d5", [0.0, 1.3, 14.0]);

/// A soft pad of octaves and fifths.
pub static GLASS: Instrument = Tone::new(0.01, 1.0, |p| match p.number as u32 {
    1 | 2 | 4 | 8 | 12 | 16 => p.saw() * p.low_pass(4000.0),
    _ => 0.25 * p.saw() * p.low_pass(1500.0),
})
.detune(0.006)
.sampled("e4", [0.5, 0.0, 4.5]);

pub static ORGAN: Instrument = Tone::new(0.12, 0.17, |p| match p.number as u32 {
    1 | 2 => 1.0,
    3 => 0.6 + p.fading(1.0),
    4 | 6 | 8 => 1.6 * p.saw(),
    _ => 0.0,
})
.vibrato(0.004)
.attack_noise(0.8)
.sampled("d4 d5", [0.004, 0.0, 45.0]);

pub static LEAD_GUITAR: Instrument =
    Tone::new(0.4, 0.19, |p| p.pulse(0.18) * p.low_pass_sweep(3200.0, 1500.0, 1.4))
        .vibrato(0.011)
        .attack_noise(0.7)
        .drive(3.5)
        .sampled("e4 e5", [0.0, 0.35, 26.0]);

/// A root, its fifth and its octave: harmonics 2, 3 and 4 of the octave below, which is the note
/// to write.
fn power_chord(p: Partial) -> f32 {
    let string = |lowest: f32| if p.number % lowest == 0.0 { lowest / p.number } else { 0.0 };
    string(2.0) + 0.8 * string(3.0) + 0.5 * string(4.0)
}

pub static POWER_CHORD: Instrument = Tone::new(0.1, 0.8, |p| power_chord(p) * p.low_pass(3000.0))
    .detune(0.004)
    .attack_noise(1.0)
    .drive(9.0)
    .sampled("g1", [0.0, 0.5, 30.0])
    .dry();

/// The same, damped by the palm.
pub static CHUG: Instrument =
    Tone::new(0.14, 0.1, |p| power_chord(p) * p.low_pass_sweep(3500.0, 260.0, 0.7))
        .detune(0.004)
        .attack_noise(1.5)
        .drive(5.0)
        .sampled("g1", [0.0, 7.0, 45.0])
        .dry();

pub static SAW_LEAD: Instrument =
    Tone::new(0.15, 0.38, |p| p.saw() * p.low_pass_sweep(6500.0, 4000.0, 1.3))
        .detune(0.006)
        .vibrato(0.004)
        .sampled("g4 g5", [0.005, 0.3, 24.0]);

/// A saw through a resonant filter that snaps shut.
pub static ACID: Instrument =
    Tone::new(0.17, 0.03, |p| p.saw() * p.low_pass_sweep(4200.0, 520.0, 4.5))
        .sampled("c3 c4", [0.0, 4.0, 45.0]);

pub static BASS_GUITAR: Instrument =
    Tone::new(0.3, 0.03, |p| p.pulse(0.2) * p.low_pass_sweep(2400.0, 520.0, 1.1))
        .attack_noise(0.25)
        .sampled("a1", [0.0, 1.4, 40.0])
        .dry();

/// Round, like a double bass that is plucked.
pub static DEEP_BASS: Instrument =
    Tone::new(0.25, 0.03, |p| p.saw() * p.low_pass_sweep(700.0, 230.0, 0.9))
        .sampled("a1", [0.004, 1.0, 24.0])
        .dry();

pub static SYNTH_BASS: Instrument =
    Tone::new(0.14, 0.03, |p| p.saw() * p.low_pass_sweep(2600.0, 330.0, 1.8))
        .sampled("a1", [0.0, 1.5, 50.0])
        .dry();
