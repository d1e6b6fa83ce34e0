//! The pitched instruments.

use super::bank::{Instrument, Source};
use super::format::Envelope;
use super::tone::{Partial, Tone};

/// `envelope` is the attack in seconds, and the rates of decay and release.
const fn pitched(
    name: &'static str,
    roots: &'static str,
    envelope: [f32; 3],
    tone: Tone,
) -> Instrument {
    let [attack, decay, release] = envelope;
    let envelope = Envelope { attack, decay, release };
    Instrument { name, source: Source::Tone(tone), roots, envelope, wet: true }
}

/// With no reverberation.
const fn close(instrument: Instrument) -> Instrument {
    Instrument { wet: false, ..instrument }
}

fn bowed(p: Partial) -> f32 {
    p.saw() * p.below(4200.0) * (0.6 + 0.5 * p.formant(480.0, 200.0) + p.formant(2500.0, 700.0))
}

pub const STRINGS: Instrument = pitched(
    "strings",
    "d2 e3 e4 f5",
    [0.11, 0.05, 11.0],
    Tone { spread: 0.007, ..Tone::new(0.01, 0.8, bowed) },
);

/// Strings in short, bouncing strokes.
pub const SPICCATO: Instrument = pitched(
    "spiccato",
    "a2 d4",
    [0.006, 7.0, 30.0],
    Tone { spread: 0.007, chiff: 0.8, ..Tone::new(0.08, 0.2, bowed) },
);

pub const HORN: Instrument = pitched(
    "horn",
    "g3 a4",
    [0.035, 0.1, 16.0],
    Tone {
        spread: 0.003,
        ..Tone::new(0.12, 0.5, |p| {
            p.saw() * p.swept(300.0, 1300.0, 0.9) * (0.6 + p.formant(520.0, 300.0))
        })
    },
);

pub const BRASS: Instrument = pitched(
    "brass",
    "e3 e4 f5",
    [0.014, 0.25, 20.0],
    Tone {
        spread: 0.004,
        chiff: 0.3,
        ..Tone::new(0.07, 0.45, |p| {
            p.saw() * p.swept(600.0, 3800.0, 0.9) * (0.5 + p.formant(1250.0, 600.0))
        })
    },
);

pub const CHOIR: Instrument = pitched(
    "choir",
    "a3 g4",
    [0.25, 0.0, 7.0],
    Tone {
        spread: 0.009,
        ..Tone::new(0.01, 0.8, |p| {
            let vowel = p.formant(680.0, 90.0) + 0.6 * p.formant(1080.0, 90.0);
            (vowel + 0.35 * p.formant(2800.0, 160.0)) * p.below(3400.0) * p.saw().sqrt()
        })
    },
);

pub const FLUTE: Instrument = pitched(
    "flute",
    "a4 a5",
    [0.025, 0.15, 22.0],
    Tone {
        vibrato: 0.006,
        chiff: 1.0,
        ..Tone::new(0.25, 0.19, |p| p.notched(0.4) * libm::powf(p.saw(), 0.7) * p.below(3500.0))
    },
);

/// A double reed.
pub const SHAWM: Instrument = pitched(
    "shawm",
    "d4 d5",
    [0.015, 0.1, 28.0],
    Tone {
        vibrato: 0.004,
        ..Tone::new(0.2, 0.19, |p| {
            let bore = 0.25 + p.formant(1150.0, 250.0) + 0.7 * p.formant(2900.0, 400.0);
            p.notched(0.22) * bore * p.below(4500.0)
        })
    },
);

pub const HARP: Instrument = pitched(
    "harp",
    "g3 a4",
    [0.0, 3.2, 6.0],
    Tone { chiff: 0.3, ..Tone::new(0.35, 0.03, |p| p.notched(0.27) * p.swept(3600.0, 650.0, 0.6)) },
);

pub const ELECTRIC_PIANO: Instrument = pitched(
    "electric piano",
    "d4 d5",
    [0.0, 1.3, 14.0],
    Tone::new(0.35, 0.03, |p| {
        let tine = if p.number == 7.0 { 0.25 * p.fading(3.0) } else { 0.0 };
        p.saw() * p.swept(2200.0, 700.0, 0.6) + tine
    }),
);

/// A soft pad of octaves and fifths.
pub const GLASS: Instrument = pitched(
    "glass",
    "e4",
    [0.5, 0.0, 4.5],
    Tone {
        spread: 0.006,
        ..Tone::new(0.01, 1.0, |p| match p.number as u32 {
            1 | 2 | 4 | 8 | 12 | 16 => p.saw() * p.below(4000.0),
            _ => 0.25 * p.saw() * p.below(1500.0),
        })
    },
);

pub const ORGAN: Instrument = pitched(
    "organ",
    "d4 d5",
    [0.004, 0.0, 45.0],
    Tone {
        vibrato: 0.004,
        chiff: 0.8,
        ..Tone::new(0.12, 0.17, |p| match p.number as u32 {
            1 | 2 => 1.0,
            3 => 0.6 + p.fading(1.0),
            4 | 6 | 8 => 1.6 * p.saw(),
            _ => 0.0,
        })
    },
);

pub const LEAD_GUITAR: Instrument = pitched(
    "lead guitar",
    "e4 e5",
    [0.0, 0.35, 26.0],
    Tone {
        vibrato: 0.011,
        chiff: 0.7,
        drive: 3.5,
        ..Tone::new(0.4, 0.19, |p| p.notched(0.18) * p.swept(3200.0, 1500.0, 1.4))
    },
);

/// A root, its fifth and its octave: harmonics 2, 3 and 4 of the octave below, which is the note
/// to write.
fn power_chord(p: Partial) -> f32 {
    let string = |lowest: f32| if p.number % lowest == 0.0 { lowest / p.number } else { 0.0 };
    string(2.0) + 0.8 * string(3.0) + 0.5 * string(4.0)
}

pub const POWER_CHORD: Instrument = close(pitched(
    "power chord",
    "g1",
    [0.0, 0.5, 30.0],
    Tone {
        spread: 0.004,
        chiff: 1.0,
        drive: 9.0,
        ..Tone::new(0.1, 0.8, |p| power_chord(p) * p.below(3000.0))
    },
));

/// The same, damped by the palm.
pub const CHUG: Instrument = close(pitched(
    "chug",
    "g1",
    [0.0, 7.0, 45.0],
    Tone {
        spread: 0.004,
        chiff: 1.5,
        drive: 5.0,
        ..Tone::new(0.14, 0.1, |p| power_chord(p) * p.swept(3500.0, 260.0, 0.7))
    },
));

pub const SAW_LEAD: Instrument = pitched(
    "saw lead",
    "g4 g5",
    [0.005, 0.3, 24.0],
    Tone {
        spread: 0.006,
        vibrato: 0.004,
        ..Tone::new(0.15, 0.38, |p| p.saw() * p.swept(6500.0, 4000.0, 1.3))
    },
);

/// A saw through a resonant filter that snaps shut.
pub const ACID: Instrument = pitched(
    "acid",
    "c3 c4",
    [0.0, 4.0, 45.0],
    Tone::new(0.17, 0.03, |p| p.saw() * p.swept(4200.0, 520.0, 4.5)),
);

pub const BASS_GUITAR: Instrument = close(pitched(
    "bass guitar",
    "a1",
    [0.0, 1.4, 40.0],
    Tone { chiff: 0.25, ..Tone::new(0.3, 0.03, |p| p.notched(0.2) * p.swept(2400.0, 520.0, 1.1)) },
));

/// Round, like a double bass that is plucked.
pub const DEEP_BASS: Instrument = close(pitched(
    "deep bass",
    "a1",
    [0.004, 1.0, 24.0],
    Tone::new(0.25, 0.03, |p| p.saw() * p.swept(700.0, 230.0, 0.9)),
));

pub const SYNTH_BASS: Instrument = close(pitched(
    "synth bass",
    "a1",
    [0.0, 1.5, 50.0],
    Tone::new(0.14, 0.03, |p| p.saw() * p.swept(2600.0, 330.0, 1.8)),
));
