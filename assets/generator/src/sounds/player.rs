//! The player's feet, voice, heart and gear.

use super::layers::{click, grit, knock, thump, whoosh};
use super::sound::{SampleRate::*, Sound};
use super::wave::{Wave, glide, samples_in, saw, sine};

pub const SOUNDS: &[Sound] = &[
    Sound::once("left_step", 0.18, Medium, || step(240.0, 200)),
    Sound::once("right_step", 0.18, Medium, || step(285.0, 205)),
    Sound::once("jump", 0.24, Medium, jump),
    Sound::once("land", 0.32, Medium, land),
    Sound::once("pain", 0.3, Medium, pain),
    Sound::once("agony", 0.55, Medium, agony),
    Sound::once("death", 1.25, Medium, death),
    Sound::looping("heartbeat_loop", Low, heartbeat),
    Sound::once("periscope", 0.58, Medium, periscope),
];

/// The three lowest resonances of the mouth, in hertz.
type Vowel = [f32; 3];
const AH: Vowel = [760.0, 1220.0, 2600.0];
const UH: Vowel = [600.0, 1080.0, 2450.0];
const OO: Vowel = [360.0, 820.0, 2300.0];

/// Heel, then sole, on grit.
fn step(hertz: f32, seed: u64) -> Wave {
    (knock(hertz, 0.012, seed))
        .layer(0.0, 0.35, thump(0.5 * hertz, 70.0, 0.016))
        .layer(0.045, 0.45, knock(3.0 * hertz, 0.014, seed + 1))
        .layer(0.005, 0.55, grit(0.12, 22, seed + 2))
}

fn jump() -> Wave {
    (knock(700.0, 0.02, 210).normalize(0.7))
        .layer(0.0, 0.4, grit(0.07, 14, 211))
        .layer(0.02, 0.5, whoosh(0.2, 600.0, 1500.0, 212))
        .layer(0.02, 0.6, voice(0.13, glide(125.0, 150.0, 0.05), [UH, OO], 213))
}

/// Both boots, and then the kit that they carry.
fn land() -> Wave {
    (thump(130.0, 55.0, 0.04).normalize(0.5))
        .layer(0.0, 0.8, step(220.0, 220))
        .layer(0.03, 0.7, step(270.0, 224))
        .layer(0.09, 0.2, click(1500.0, 228))
        .layer(0.15, 0.1, click(1900.0, 229))
}

/// A hoarse voice, whose mouth moves from one vowel to the other.
fn voice(seconds: f32, hertz: impl Fn(f32) -> f32, [from, to]: [Vowel; 2], seed: u64) -> Wave {
    let tremor = Wave::noise(seconds, seed).low_pass(70.0).normalize(0.09);
    let unsteady = |time| hertz(time) * (1.0 + tremor.0[samples_in(time)]);
    // Under strain, every other beat of the vocal folds is weaker.
    let mut strain = Wave::tone(seconds, sine, |time| 0.5 * unsteady(time)).0.into_iter();
    let throat = Wave::tone(seconds, saw, unsteady)
        .map(|_, sample| sample * (1.0 + 0.35 * strain.next().unwrap_or(0.0)))
        .layer(0.0, 0.55, Wave::noise(seconds, seed + 1))
        .fade(0.015, 0.65 * seconds);
    let resonate = |all: Wave, (formant, peak): (usize, f32)| {
        let moving = glide(from[formant], to[formant], 0.7 * seconds);
        all.layer(0.0, peak, throat.clone().band_pass_sweep(moving, 7.0))
    };
    let chest = throat.clone().low_pass(260.0).normalize(0.35);
    [1.0, 0.65, 0.28].into_iter().enumerate().fold(chest, resonate).overdrive(1.8)
}

/// Something striking a body.
fn blow(seed: u64) -> Wave {
    thump(150.0, 60.0, 0.035).layer(0.0, 0.7, knock(900.0, 0.012, seed)).normalize(0.9)
}

fn pain() -> Wave {
    blow(230).layer(0.025, 1.0, voice(0.24, glide(165.0, 92.0, 0.12), [UH, OO], 231))
}

fn agony() -> Wave {
    let (leap, sink) = (glide(0.7, 1.0, 0.03), glide(235.0, 105.0, 0.3));
    blow(240).layer(0.025, 1.0, voice(0.48, |time| leap(time) * sink(time), [AH, UH], 241))
}

/// A long cry, a fall, and the launcher clattering down.
fn death() -> Wave {
    let (leap, sink) = (glide(0.7, 1.0, 0.04), glide(245.0, 55.0, 0.5));
    (blow(250).layer(0.02, 1.0, voice(0.85, |time| leap(time) * sink(time), [AH, OO], 251)))
        .layer(0.7, 0.8, land())
        .layer(0.88, 0.35, click(520.0, 253))
        .layer(1.0, 0.18, click(610.0, 254))
}

fn heartbeat() -> Wave {
    let beat = |hertz, seed| thump(hertz, 48.0, 0.045).layer(0.0, 0.7, knock(190.0, 0.02, seed));
    beat(95.0, 260).layer(0.24, 0.85, beat(115.0, 261)).low_pass(420.0).looped(0.8)
}

/// A small motor runs the tube out against its stop.
fn periscope() -> Wave {
    let motor =
        Wave::tone(0.46, saw, glide(110.0, 205.0, 0.1)).band_pass(1250.0, 2.0).fade(0.04, 0.1);
    (click(1500.0, 270).normalize(0.6))
        .layer(0.02, 0.55, motor)
        .layer(0.03, 0.25, whoosh(0.42, 1500.0, 3200.0, 271))
        .layer(0.47, 1.0, click(820.0, 272))
}
