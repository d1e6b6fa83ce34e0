//! Deadline's clock, bell and proctor.

use super::layers::{chime, click, knock, steel, thump, whoosh};
use super::sound::{SampleRate::*, Sound};
use super::wave::{Wave, glide, saw, sine, soft_square};

pub const SOUNDS: &[Sound] = &[
    Sound::once("tick", 0.09, Medium, || {
        click(900.0, 700).layer(0.0, 0.9, knock(1300.0, 0.012, 701))
    }),
    Sound::once("correct", 0.5, Low, correct),
    Sound::once("buzzer", 0.36, Low, buzzer),
    Sound::once("school_bell", 0.9, Low, school_bell),
    Sound::once("cackle", 0.8, Low, cackle),
    Sound::once("shrink", 0.5, Low, shrink),
    Sound::once("keys", 0.22, High, keys),
];

fn correct() -> Wave {
    (whoosh(0.08, 900.0, 3000.0, 702).normalize(0.4)).layer(0.0, 0.9, chime(880.0, 0.1)).layer(
        0.09,
        1.0,
        chime(1174.66, 0.2),
    )
}

/// Two reeds a semitone apart, which sag.
fn buzzer() -> Wave {
    let tone = |hertz: f32| {
        Wave::tone(0.34, soft_square, glide(hertz, 0.86 * hertz, 0.5)).fade(0.005, 0.08)
    };
    tone(147.0)
        .layer(0.0, 1.0, tone(156.0))
        .layer(0.0, 0.8, thump(180.0, 70.0, 0.04))
        .low_pass(2400.0)
}

/// A clapper that strikes a gong 24 times a second.
fn school_bell() -> Wave {
    let strike = |all: Wave, blow: u8| all.layer(f32::from(blow) / 24.0, 1.0, steel(1040.0, 0.11));
    (0..15).fold(Wave::default(), strike).reverb(0.25, 0.5)
}

/// Three falling syllables, through the two formants of "ha".
fn cackle() -> Wave {
    let syllable = |all: Wave, count: u8| {
        let hertz = 190.0 - 26.0 * f32::from(count);
        let voice = Wave::tone(0.15, saw, glide(1.25 * hertz, hertz, 0.05)).fade(0.03, 0.06);
        let voice = voice.layer(0.0, 0.7, Wave::noise(0.06, 703).fade(0.01, 0.04));
        let vowel = voice.clone().band_pass(680.0, 5.0).normalize(1.0).layer(
            0.0,
            0.7,
            voice.band_pass(1150.0, 6.0),
        );
        all.layer(0.18 * f32::from(count), 1.0, vowel)
    };
    (0..3).fold(Wave::default(), syllable).overdrive(2.0).reverb(0.3, 0.6)
}

/// The crack of a cane, and a slide whistle.
fn shrink() -> Wave {
    let slide = |time: f32| glide(1500.0, 260.0, 0.22)(time) * (1.0 + 0.05 * sine(22.0 * time));
    knock(1700.0, 0.012, 704).layer(0.02, 0.6, Wave::tone(0.46, sine, slide).fade(0.02, 0.1))
}

/// A heavy step, and the ring of keys that it shakes.
fn keys() -> Wave {
    let jingle = |all: Wave, (at, hertz)| all.layer(at, 0.35, steel(hertz, 0.03));
    let step = thump(150.0, 75.0, 0.025).layer(0.0, 0.5, knock(520.0, 0.012, 705));
    [(0.02, 2900.0), (0.055, 3700.0), (0.1, 3250.0)].into_iter().fold(step, jingle)
}
