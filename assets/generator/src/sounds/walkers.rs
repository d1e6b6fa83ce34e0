//! Raid's machines and their guns.

use super::layers::{beep, click, crack, knock, steel, thump, whoosh};
use super::sound::{SampleRate::*, Sound};
use super::wave::{Wave, glide, saw, sine, soft_square};

pub const SOUNDS: &[Sound] = &[
    Sound::once("plasma", 0.25, Medium, plasma),
    Sound::once("zap", 0.3, Medium, zap),
    Sound::once("ping", 0.18, Medium, || {
        crack(1800.0, 0.008, 300).layer(0.0, 0.8, steel(820.0, 0.04))
    }),
    Sound::once("shield", 0.3, Low, shield),
    Sound::once("stomp", 0.3, Low, stomp),
    Sound::once("vent", 0.6, Low, vent),
];

/// A snap, a note that dives, and a kick.
fn plasma() -> Wave {
    let dive =
        Wave::tone(0.28, saw, glide(1900.0, 170.0, 0.05)).low_pass(3800.0).decay(0.001, 0.06);
    (crack(1400.0, 0.008, 301).normalize(0.6))
        .layer(0.0, 1.0, dive)
        .layer(0.0, 0.8, thump(200.0, 70.0, 0.04))
        .reverb(0.15, 0.2)
        .overdrive(2.5)
}

/// Hollower than the walker's, and with a warble, so that the two are never confused.
fn zap() -> Wave {
    let pitch = |t: f32| glide(1150.0, 330.0, 0.11)(t) * (1.0 + 0.12 * sine(55.0 * t));
    (Wave::tone(0.3, soft_square, pitch).decay(0.002, 0.08))
        .layer(0.0, 0.5, crack(900.0, 0.01, 302))
        .reverb(0.2, 0.2)
}

fn shield() -> Wave {
    let hum = Wave::tone(0.32, saw, glide(150.0, 95.0, 0.2))
        .band_pass_sweep(glide(2600.0, 500.0, 0.15), 4.0);
    hum.decay(0.003, 0.1).normalize(1.0).layer(0.0, 0.6, crack(1500.0, 0.02, 303)).overdrive(2.0)
}

/// The foot comes down, the floor rings, and a motor lifts the other leg.
fn stomp() -> Wave {
    let servo =
        Wave::tone(0.2, saw, glide(260.0, 520.0, 0.12)).band_pass(1100.0, 2.0).fade(0.05, 0.1);
    (thump(130.0, 48.0, 0.06).normalize(1.0))
        .layer(0.0, 0.5, knock(260.0, 0.025, 304))
        .layer(0.004, 0.22, steel(190.0, 0.06))
        .layer(0.09, 0.13, servo)
        .overdrive(2.2)
}

/// A warning, a valve, and steam.
fn vent() -> Wave {
    (beep(990.0, 0.07).normalize(0.4))
        .layer(0.1, 0.4, beep(660.0, 0.1))
        .layer(0.02, 0.6, click(900.0, 305))
        .layer(0.04, 1.0, whoosh(0.65, 4200.0, 1800.0, 306))
}
