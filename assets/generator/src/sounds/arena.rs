//! Hover tanks, and the country that they fight in.

use super::layers::{crack, crackle, grit, roar, steel, thump, whoosh};
use super::sound::{SampleRate::*, Sound};
use super::wave::{Wave, glide, saw, sine, soft_square};

/// Every tone of a loop is a whole number of hertz, so that it joins.
const LOOP: f32 = 1.0;

pub const SOUNDS: &[Sound] = &[
    Sound::looping("turbine_loop", Low, turbine),
    Sound::looping("blaze_loop", Low, blaze),
    Sound::once("bolt", 0.42, High, bolt),
    Sound::once("ricochet", 0.32, High, ricochet),
    Sound::once("splash", 0.6, Medium, splash),
];

/// Two fans that beat against each other, the whine of their blades, and the air under the hull.
fn turbine() -> Wave {
    let fan = |hertz: f32| Wave::tone(LOOP, saw, move |_| hertz).low_pass(900.0);
    (fan(82.0).normalize(0.7))
        .layer(0.0, 0.6, fan(85.0))
        .layer(0.0, 0.1, Wave::tone(LOOP, soft_square, |_| 656.0))
        .layer(0.0, 0.09, Wave::tone(LOOP, sine, |_| 1316.0))
        .layer(0.0, 0.3, Wave::noise(LOOP, 300).band_pass(1970.0, 30.0))
        .layer(0.0, 0.7, Wave::noise(LOOP, 301).band_pass(420.0, 0.7))
        .looped(LOOP)
        .overdrive(1.6)
}

fn blaze() -> Wave {
    (Wave::noise(LOOP, 310).band_pass(210.0, 0.8).normalize(0.6))
        .layer(0.0, 0.9, grit(LOOP, 26, 311))
        .layer(0.5, 0.8, grit(LOOP, 22, 312))
        .layer(0.25, 0.4, crackle(LOOP, 313))
        .looped(LOOP)
}

/// A snap, a falling zap and a punch.
fn bolt() -> Wave {
    (crack(1200.0, 0.008, 320).normalize(0.8))
        .layer(0.0, 0.6, Wave::tone(0.3, saw, glide(2100.0, 170.0, 0.06)).decay(0.001, 0.06))
        .layer(0.0, 0.8, thump(240.0, 70.0, 0.045))
        .layer(0.0, 0.6, roar(6000.0, 900.0, 0.05, 321))
        .reverb(0.22, 0.4)
        .overdrive(3.0)
}

fn ricochet() -> Wave {
    (crack(2000.0, 0.006, 330).normalize(0.8))
        .layer(0.0, 1.0, steel(520.0, 0.05))
        .layer(0.01, 0.22, Wave::tone(0.3, sine, glide(3600.0, 1500.0, 0.2)).decay(0.01, 0.09))
        .overdrive(2.0)
}

fn splash() -> Wave {
    (thump(150.0, 320.0, 0.04).normalize(0.5))
        .layer(0.0, 1.0, roar(5200.0, 1500.0, 0.12, 340))
        .layer(0.12, 0.5, whoosh(0.6, 3400.0, 1300.0, 341))
}
