//! The missions' weapons, the player's and the enemy's, and the radio.

use super::layers::{beep, click, crack, grit, knock, roar, steel, thump, whoosh};
use super::sound::{SampleRate::*, Sound};
use super::wave::{Wave, glide, saw, sine};
use rand::RngExt;
use rand_pcg::Pcg32;

pub const SOUNDS: &[Sound] = &[
    Sound::once("machine_gun", 0.3, High, machine_gun),
    Sound::once("rifle", 1.5, High, rifle),
    Sound::once("rifle_bolt", 0.62, High, rifle_bolt),
    Sound::once("magazine", 1.2, Medium, magazine),
    Sound::once("draw", 0.36, High, draw),
    Sound::once("clamp", 0.5, High, clamp),
    Sound::once("sentry_gun", 0.36, Medium, sentry_gun),
    Sound::once("mortar", 0.9, Low, mortar),
    Sound::once("whistle", 1.3, Medium, whistle),
    Sound::once("track_break", 1.1, Medium, track_break),
    Sound::once("radio", 0.3, Medium, radio),
    Sound::looping("crawler_loop", Medium, crawler),
];

/// Steel sliding on steel: a rush of noise that catches as it goes.
fn slide(seconds: f32, from: f32, to: f32, seed: u64) -> Wave {
    whoosh(seconds, from, to, seed).envelope(|time| 1.0 + 0.5 * saw((90.0 * time).fract()))
}

/// Ten play a second, so the body is gone in a tenth, and the bolt clacks between two shots.
fn machine_gun() -> Wave {
    (crack(1000.0, 0.006, 400))
        .layer(0.0, 0.7, thump(240.0, 85.0, 0.022))
        .layer(0.0, 1.0, roar(6000.0, 900.0, 0.024, 401))
        .layer(0.001, 0.5, knock(620.0, 0.014, 403))
        .overdrive(3.0)
        .layer(0.052, 0.25, click(1750.0, 404))
        .reverb(0.12, 0.3)
}

/// The crack, the blast from the brake, the barrel's ring, and two echoes from far off.
fn rifle() -> Wave {
    let echo = |seed| roar(1700.0, 380.0, 0.2, seed).fade(0.02, 0.1);
    (crack(1700.0, 0.014, 410))
        .layer(0.002, 0.7, thump(210.0, 44.0, 0.09))
        .layer(0.002, 1.0, roar(8500.0, 900.0, 0.085, 411))
        .layer(0.002, 0.6, knock(760.0, 0.03, 413))
        .layer(0.006, 0.14, steel(1130.0, 0.12))
        .reverb(0.22, 1.3)
        .overdrive(5.0)
        .layer(0.29, 0.3, echo(414))
        .layer(0.66, 0.14, echo(416))
}

/// Up, back, the case rings as it leaves, forward, and down.
fn rifle_bolt() -> Wave {
    (click(1500.0, 420).normalize(0.6))
        .layer(0.04, 0.3, slide(0.12, 1500.0, 3200.0, 421))
        .layer(0.16, 0.85, click(980.0, 422))
        .layer(0.19, 0.2, steel(2350.0, 0.08))
        .layer(0.27, 0.3, slide(0.12, 3000.0, 1400.0, 423))
        .layer(0.39, 0.8, click(1250.0, 424))
        .layer(0.46, 1.0, click(760.0, 425))
        .layer(0.46, 0.5, thump(220.0, 120.0, 0.016))
}

/// The catch, the empty drum lifted off, a full one slapped on and wound, and the gun cocked.
fn magazine() -> Wave {
    let seated = click(1600.0, 430)
        .normalize(0.6)
        .layer(0.05, 0.3, slide(0.15, 1100.0, 2600.0, 431))
        .layer(0.17, 0.35, steel(520.0, 0.06))
        .layer(0.27, 0.14, whoosh(0.24, 500.0, 1100.0, 432))
        .layer(0.53, 0.9, knock(340.0, 0.02, 433))
        .layer(0.53, 0.6, thump(200.0, 105.0, 0.022))
        .layer(0.54, 0.7, click(900.0, 434));
    (0..4_u8)
        .fold(seated, |all, n| {
            all.layer(0.66 + 0.04 * f32::from(n), 0.3, click(2200.0, 435 + u64::from(n)))
        })
        .layer(0.84, 0.3, slide(0.1, 1500.0, 3000.0, 440))
        .layer(0.95, 1.0, click(1050.0, 441))
        .layer(0.95, 0.45, thump(230.0, 130.0, 0.015))
}

/// Cloth, a sling's buckle, and the weapon landing in a glove.
fn draw() -> Wave {
    (whoosh(0.22, 600.0, 2100.0, 450).normalize(0.5))
        .layer(0.07, 0.25, click(2700.0, 451))
        .layer(0.12, 0.18, click(3100.0, 452))
        .layer(0.2, 0.9, knock(330.0, 0.016, 453))
        .layer(0.21, 0.6, click(1300.0, 454))
}

/// Three magnets snap on, one after another, and the plate hums.
fn clamp() -> Wave {
    (click(1500.0, 460).normalize(0.6))
        .layer(0.022, 0.7, click(1150.0, 461))
        .layer(0.04, 1.0, click(820.0, 462))
        .layer(0.04, 0.7, thump(190.0, 80.0, 0.03))
        .layer(0.04, 0.7, steel(268.0, 0.12))
        .overdrive(2.2)
}

/// Thinner than the player's gun, and it rings in its housing, so that the two are told apart.
fn sentry_gun() -> Wave {
    (crack(1900.0, 0.005, 470))
        .layer(0.0, 0.5, thump(420.0, 150.0, 0.016))
        .layer(0.0, 0.9, knock(1350.0, 0.022, 471))
        .layer(0.002, 0.45, steel(590.0, 0.045))
        .overdrive(3.0)
        .reverb(0.2, 0.35)
}

/// A tube that is closed at one end sounds its odd harmonics.
fn mortar() -> Wave {
    let pipe = |hertz, seed| Wave::noise(0.5, seed).decay(0.001, 0.04).band_pass(hertz, 22.0);
    (thump(170.0, 58.0, 0.075))
        .layer(0.0, 0.9, pipe(165.0, 480))
        .layer(0.0, 0.6, pipe(495.0, 481))
        .layer(0.0, 0.3, pipe(825.0, 482))
        .layer(0.0, 0.4, roar(2400.0, 300.0, 0.06, 483))
        .overdrive(2.2)
        .reverb(0.25, 0.8)
}

/// It falls in pitch and swells as it nears.
fn whistle() -> Wave {
    const SECONDS: f32 = 1.3;
    let pitch = |time: f32| 2300.0 - 500.0 * time - 450.0 * time * time + 14.0 * sine(17.0 * time);
    (Wave::tone(SECONDS, sine, pitch))
        .layer(0.0, 0.8, Wave::noise(SECONDS, 490).band_pass_sweep(pitch, 18.0))
        .layer(0.7, 0.6, whoosh(0.9, 1500.0, 500.0, 491))
        .envelope(|time| 0.1 + time * time)
        .fade(0.1, 0.01)
}

/// A pin shears, the links run off the wheels, and the loose end slaps the ground.
fn track_break() -> Wave {
    let link = |late: f32, rng: &mut Pcg32| {
        (steel(rng.random_range(380.0..720.0), 0.03).layer(
            0.0,
            0.8,
            knock(900.0, 0.006, rng.random()),
        ))
        .normalize(1.1 - 0.7 * late)
    };
    (crack(1200.0, 0.01, 500))
        .layer(0.0, 0.9, steel(470.0, 0.13))
        .layer(0.0, 0.6, thump(220.0, 80.0, 0.04))
        .layer(0.07, 0.65, Wave::granular(14, 501, |share| 0.3 * share * (1.0 + share), link))
        .layer(0.68, 0.5, thump(140.0, 60.0, 0.04))
        .layer(0.68, 0.45, steel(205.0, 0.09))
        .overdrive(2.2)
        .layer(0.7, 0.15, grit(0.3, 20, 502))
}

/// The key, a burst of static with a stray carrier in it, and a pip.
fn radio() -> Wave {
    let hiss = Wave::noise(0.14, 511).fade(0.004, 0.006).band_pass(1900.0, 1.2).overdrive(2.5);
    let carrier = Wave::tone(0.13, sine, glide(2700.0, 1100.0, 0.05)).fade(0.01, 0.03);
    (knock(1100.0, 0.003, 510)).layer(0.01, 0.6, hiss).layer(0.01, 0.18, carrier).layer(
        0.16,
        0.55,
        beep(1320.0, 0.08),
    )
}

/// A small motor and its gears, the patter of tracks, and two beeps. Each tone fits the loop a
/// whole number of times.
fn crawler() -> Wave {
    const LOOP: f32 = 0.8;
    let whine = |shape, hertz: f32| {
        Wave::tone(LOOP, shape, |time| hertz * (1.0 + 0.015 * sine(2.0 * time / LOOP)))
    };
    let link = |_, rng: &mut Pcg32| knock(rng.random_range(900.0..1700.0), 0.003, rng.random());
    (whine(saw, 310.0).band_pass(1250.0, 1.5).normalize(0.55))
        .layer(0.0, 0.2, whine(sine, 930.0))
        .layer(0.0, 0.12, whine(sine, 155.0))
        .layer(0.0, 0.35, Wave::granular(28, 520, |share| LOOP * share, link))
        .layer(0.1, 0.7, beep(2090.0, 0.07))
        .layer(0.5, 0.7, beep(2090.0, 0.07))
        .looped(LOOP)
}
