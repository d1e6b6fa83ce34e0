//! Drums, metal and weather: sounds that play once, to their end.

use super::instrument::{Instrument, NATURAL};
use super::one_shot::{OneShot, Voice, one_shot};
use crate::math::smoothstep;
use crate::noise::random;
use libm::{expf, sinf, tanhf};
use std::f32::consts::{PI, TAU};

/// A drumhead, whose pitch falls to `hertz` as it slackens.
fn membrane(t: f32, hertz: f32, extra: f32, speed: f32) -> f32 {
    sinf(TAU * (hertz * t + extra * (1.0 - expf(-speed * t)) / speed))
}

/// Each mode is a ratio to `hertz`, a strength and a rate of decay.
fn modal(t: f32, hertz: f32, modes: &[[f32; 3]]) -> f32 {
    let mode =
        |[ratio, level, decay]: &[f32; 3]| level * expf(-decay * t) * sinf(TAU * hertz * ratio * t);
    modes.iter().map(mode).sum()
}

/// Forty modes with no order, between two frequencies.
fn metal(t: f32, lowest: f32, highest: f32) -> f32 {
    let mode =
        |i| sinf(TAU * ((lowest + (highest - lowest) * random(i, 0, 5)) * t + random(i, 1, 5)));
    (0..40).map(mode).sum::<f32>() / 12.0
}

pub static KICK: Instrument = one_shot(22050.0, 0.26, |t, voice| {
    let beater = voice.noise(3000.0, 0.7) * expf(-130.0 * t);
    tanhf(1.8 * membrane(t, 52.0, 150.0, 42.0) * expf(-14.0 * t)) + 0.9 * beater
})
.sampled(NATURAL)
.dry();

pub static SNARE: Instrument = one_shot(32000.0, 0.27, |t, voice| {
    let shell =
        (membrane(t, 185.0, 90.0, 70.0) + 0.5 * membrane(t, 335.0, 90.0, 70.0)) * expf(-30.0 * t);
    tanhf(1.1 * shell + 2.4 * voice.noise(3800.0, 0.4) * expf(-17.0 * t))
})
.sampled(NATURAL);

/// A military drum: tight, and nearly all wires.
pub static FIELD_DRUM: Instrument = one_shot(32000.0, 0.2, |t, voice| {
    0.45 * membrane(t, 240.0, 70.0, 90.0) * expf(-45.0 * t)
        + 1.6 * voice.noise(3300.0, 0.55) * expf(-22.0 * t)
})
.sampled(NATURAL);

pub static RIM: Instrument = one_shot(22050.0, 0.08, |t, voice| {
    let wood = modal(t, 470.0, &[[1.0, 1.0, 70.0], [2.3, 0.7, 90.0], [3.6, 0.8, 110.0]]);
    wood + 2.0 * voice.noise(4000.0, 0.7) * expf(-140.0 * t)
})
.sampled(NATURAL);

fn hat(t: f32, voice: &mut Voice, seconds: f32) -> f32 {
    (voice.noise(9500.0, 1.2) + 0.5 * metal(t, 5500.0, 12000.0)) * expf(-4.0 * t / seconds)
}

pub static HAT: Instrument =
    one_shot(32000.0, 0.07, |t, voice| hat(t, voice, 0.07)).sampled(NATURAL).dry();
pub static OPEN_HAT: Instrument =
    one_shot(32000.0, 0.3, |t, voice| hat(t, voice, 0.3)).sampled(NATURAL).dry();

fn cymbal(t: f32, voice: &mut Voice) -> f32 {
    let wash = voice.noise(4500.0 + 2500.0 * expf(-2.0 * t), 0.8) + 0.45 * metal(t, 900.0, 8500.0);
    wash * (expf(-2.2 * t) + 0.6 * expf(-14.0 * t))
}

pub static CRASH: Instrument = one_shot(24000.0, 1.5, cymbal).sampled(NATURAL);

/// A cymbal backwards. It peaks one second after it starts.
pub static SWELL: Instrument =
    OneShot { reversed: true, ..one_shot(22050.0, 1.0, cymbal) }.sampled(NATURAL);

pub static JINGLES: Instrument = one_shot(32000.0, 0.22, |t, voice| {
    let rattle = 0.7 + 0.3 * sinf(TAU * 47.0 * t);
    (metal(t, 5200.0, 9800.0) + 0.5 * voice.noise(7500.0, 2.0)) * rattle * expf(-17.0 * t)
})
.sampled(NATURAL);

pub static TOM: Instrument = one_shot(16000.0, 0.4, |t, voice| {
    let head = membrane(t, voice.hertz, 70.0, 22.0)
        + 0.35 * membrane(t, 1.6 * voice.hertz, 90.0, 22.0) * expf(-14.0 * t);
    tanhf(1.3 * head * expf(-10.0 * t) + voice.noise(2200.0, 0.6) * expf(-60.0 * t))
})
.sampled("c3");

pub static WAR_DRUM: Instrument = one_shot(11025.0, 0.9, |t, voice| {
    let shell =
        modal(t, 58.0, &[[1.62, 0.6, 9.0], [2.3, 0.5, 12.0], [3.1, 0.4, 17.0], [4.7, 0.3, 24.0]]);
    let head = membrane(t, 58.0, 55.0, 26.0) * expf(-5.5 * t);
    tanhf(head + shell + 2.2 * voice.noise(700.0, 0.6) * expf(-24.0 * t))
})
.sampled(NATURAL);

pub static TIMPANI: Instrument = one_shot(11025.0, 1.2, |t, voice| {
    let modes = [
        [0.62, 0.7, 14.0],
        [1.0, 1.0, 2.8],
        [1.5, 0.6, 3.2],
        [1.98, 0.4, 4.0],
        [2.44, 0.25, 6.0],
        [2.9, 0.15, 8.0],
    ];
    modal(t, voice.hertz, &modes) + 2.5 * voice.noise(600.0, 0.6) * expf(-30.0 * t)
})
.sampled("c3");

pub static ANVIL: Instrument = one_shot(22050.0, 0.5, |t, voice| {
    let modes = [
        [1.0, 1.0, 9.0],
        [1.47, 0.5, 15.0],
        [2.09, 0.7, 13.0],
        [2.76, 0.6, 17.0],
        [4.13, 0.5, 24.0],
        [5.4, 0.4, 30.0],
    ];
    modal(t, voice.hertz, &modes) + 3.0 * voice.noise(3000.0, 0.6) * expf(-90.0 * t)
})
.sampled("e6");

pub static STEAM: Instrument = one_shot(22050.0, 0.55, |t, voice| {
    voice.noise(5200.0 - 4000.0 * t, 1.6) * smoothstep(0.0, 0.03, t) * expf(-3.0 * t)
})
.sampled(NATURAL);

/// A celesta's bar.
pub static BELL: Instrument = one_shot(22050.0, 1.1, |t, voice| {
    let modes =
        [[1.0, 1.0, 2.6], [1.003, 0.3, 2.0], [2.0, 0.25, 4.5], [4.02, 0.3, 9.0], [6.3, 0.12, 24.0]];
    modal(t, voice.hertz, &modes)
})
.sampled("d5 d6");

/// A church bell, with its hum an octave down and its minor third.
pub static TOWER_BELL: Instrument = one_shot(8000.0, 2.2, |t, voice| {
    let modes = [
        [0.5, 0.5, 0.8],
        [1.0, 0.8, 1.3],
        [1.19, 0.7, 1.7],
        [1.5, 0.25, 2.5],
        [2.0, 1.0, 2.0],
        [3.01, 0.5, 3.5],
        [4.16, 0.35, 6.0],
    ];
    modal(t, voice.hertz, &modes)
})
.sampled("g4");

pub static THUNDER: Instrument = one_shot(6000.0, 3.2, |t, voice| {
    let rolls =
        1.0 + 0.45 * sinf(TAU * 1.3 * t) + 0.3 * sinf(TAU * 3.7 * t) + 0.2 * sinf(TAU * 11.0 * t);
    tanhf(3.0 * voice.noise(90.0 + 1100.0 * expf(-3.0 * t), 0.6) * rolls * expf(-0.6 * t))
})
.sampled(NATURAL);

pub static WIND: Instrument = one_shot(5000.0, 4.0, |t, voice| {
    let gust = sinf(PI * t / 4.0);
    voice.noise(380.0 + 420.0 * gust + 50.0 * sinf(5.0 * t), 7.0) * gust * gust
})
.sampled(NATURAL);
