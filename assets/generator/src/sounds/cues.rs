//! Pick-ups, fanfares and menus. What has a pitch is in D, like the title music.

use super::layers::{beep, brass, chime, click, crack, grit, knock, roar, steel, thump, whoosh};
use super::sound::{SampleRate::*, Sound};
use super::wave::{Wave, glide, saw, soft_square};

pub const SOUNDS: &[Sound] = &[
    Sound::once("heal", 0.65, High, heal),
    Sound::once("ammunition", 0.4, High, ammunition),
    Sound::once("gear", 0.8, High, gear),
    Sound::once("beacon", 0.8, Medium, beacon),
    Sound::once("spawn", 0.7, Low, spawn),
    Sound::once("victory", 1.7, Medium, victory),
    Sound::once("defeat", 1.9, Low, defeat),
    Sound::once("slam", 1.0, Medium, slam),
    Sound::once("menu_move", 0.07, High, menu_move),
    Sound::once("menu_select", 0.3, High, || switch(D5, A5)),
    Sound::once("menu_back", 0.3, Medium, || switch(A4, D4)),
    Sound::once("menu_adjust", 0.07, High, menu_adjust),
    Sound::once("menu_refuse", 0.24, Low, menu_refuse),
    Sound::once("shutter", 0.18, High, shutter),
];

// In hertz.
const D3: f32 = 146.83;
const F3: f32 = 174.61;
const A3: f32 = 220.0;
const B_FLAT3: f32 = 233.08;
const D4: f32 = 293.66;
const E4: f32 = 329.63;
const F4: f32 = 349.23;
const F_SHARP4: f32 = 369.99;
const A4: f32 = 440.0;
const D5: f32 = 587.33;
const F_SHARP5: f32 = 739.99;
const A5: f32 = 880.0;
const D6: f32 = 1174.66;

/// `notes` one after another, `apart` seconds apart.
fn sequence(notes: &[f32], apart: f32, play: impl Fn(f32) -> Wave) -> Wave {
    let add = |all: Wave, (index, &note)| all.layer(index as f32 * apart, 1.0, play(note));
    notes.iter().enumerate().fold(Wave::default(), add)
}

/// The catch of a tin, a hiss, and a warm chord.
fn heal() -> Wave {
    (click(1300.0, 300).normalize(0.6)).layer(0.02, 0.25, whoosh(0.25, 5000.0, 2500.0, 301)).layer(
        0.04,
        1.0,
        sequence(&[D5, F_SHARP5, A5], 0.065, |note| chime(note, 0.15)),
    )
}

/// Rounds knock together, and a strap is pulled tight.
fn ammunition() -> Wave {
    (steel(690.0, 0.04).normalize(0.7))
        .layer(0.0, 0.6, knock(330.0, 0.015, 310))
        .layer(0.04, 0.35, whoosh(0.12, 1500.0, 3800.0, 311))
        .layer(0.085, 0.5, steel(930.0, 0.035))
        .layer(0.17, 1.0, click(1050.0, 312))
        .layer(0.17, 0.4, thump(220.0, 110.0, 0.025))
        .overdrive(1.5)
}

/// An instrument is clipped on and comes to life.
fn gear() -> Wave {
    (click(950.0, 320))
        .layer(0.0, 0.6, thump(200.0, 100.0, 0.025))
        .layer(
            0.02,
            0.25,
            Wave::tone(0.25, saw, glide(90.0, D4, 0.08)).low_pass(1800.0).fade(0.03, 0.1),
        )
        .layer(0.08, 0.55, sequence(&[D5, A5, D6], 0.07, |note| beep(note, 0.08)))
        .layer(0.29, 0.8, chime(2.0 * A5, 0.14))
        .reverb(0.2, 0.5)
}

/// A crate lands, and calls.
fn beacon() -> Wave {
    (thump(140.0, 65.0, 0.05).normalize(0.4).layer(0.0, 0.7, knock(420.0, 0.02, 330)))
        .layer(0.12, 0.8, sequence(&[D6, D6], 0.18, |note| chime(note, 0.09)))
        .reverb(0.3, 0.6)
}

/// A breath drawn in, and the launcher shouldered.
fn spawn() -> Wave {
    (whoosh(0.4, 250.0, 2200.0, 340).normalize(0.6))
        .layer(0.3, 0.8, click(800.0, 341))
        .layer(0.3, 0.4, thump(150.0, 73.0, 0.06))
        .layer(0.3, 0.35, chime(D5, 0.12))
}

fn victory() -> Wave {
    let snare = |_| crack(1400.0, 0.035, 350).layer(0.0, 0.6, thump(260.0, 180.0, 0.02));
    (sequence(&[A3, D4, E4], 0.14, |note| brass(&[note, 2.0 * note], 0.13)).normalize(0.75))
        .layer(0.0, 0.3, sequence(&[0.0; 6], 0.07, snare))
        .layer(0.42, 1.0, brass(&[D3, A3, F_SHARP4, A4, D5], 1.05))
        .layer(0.42, 0.3, thump(110.0, 73.0, 0.18))
        .layer(0.42, 0.22, crack(3500.0, 0.3, 351))
        .reverb(0.25, 1.0)
        .overdrive(1.6)
}

fn defeat() -> Wave {
    (brass(&[B_FLAT3, D4, F4], 0.4).normalize(0.7))
        .layer(0.38, 0.7, brass(&[A3, E4], 0.4))
        .layer(0.76, 1.0, brass(&[0.5 * D3, D3, F3, A3], 1.05))
        .layer(0.76, 0.35, thump(90.0, 37.0, 0.25))
        .low_pass(1700.0)
        .reverb(0.3, 1.2)
        .overdrive(1.6)
}

/// Two heavy doors meet, and a bolt is shot.
fn slam() -> Wave {
    (thump(130.0, 48.0, 0.1).normalize(0.55))
        .layer(0.0, 0.7, crack(700.0, 0.012, 360))
        .layer(0.0, 0.8, steel(127.0, 0.25))
        .layer(0.0, 0.7, steel(349.0, 0.14))
        .layer(0.0, 0.5, roar(2200.0, 200.0, 0.1, 361))
        .layer(0.19, 0.4, click(560.0, 363))
        .overdrive(2.4)
        .reverb(0.3, 0.9)
        .layer(0.1, 0.06, grit(0.6, 20, 364))
}

fn menu_move() -> Wave {
    click(2200.0, 370).normalize(0.6).layer(0.0, 1.0, knock(A5, 0.006, 371)).layer(
        0.0,
        0.4,
        beep(A5, 0.04),
    )
}

/// A heavy switch, and two notes.
fn switch(first: f32, second: f32) -> Wave {
    (click(1.5 * first, 380)).layer(0.0, 0.5, thump(220.0, 95.0, 0.025)).layer(
        0.01,
        0.6,
        sequence(&[first, second], 0.06, |note| chime(note, 0.06)),
    )
}

/// One notch of a ratchet.
fn menu_adjust() -> Wave {
    click(2900.0, 390).normalize(0.5).layer(0.016, 1.0, click(1760.0, 391)).layer(
        0.016,
        0.4,
        beep(D6, 0.035),
    )
}

fn menu_refuse() -> Wave {
    let buzz = |note: f32| {
        let sour = Wave::tone(0.09, soft_square, |_| note).layer(
            0.0,
            0.8,
            Wave::tone(0.09, saw, |_| 1.06 * note),
        );
        sour.fade(0.004, 0.02).low_pass(2200.0)
    };
    sequence(&[D3, D3], 0.12, buzz)
}

fn shutter() -> Wave {
    (click(2600.0, 400).layer(0.0, 0.5, knock(600.0, 0.006, 401)))
        .layer(0.015, 0.25, whoosh(0.06, 3000.0, 5000.0, 402))
        .layer(0.08, 0.9, click(1800.0, 403))
        .layer(0.08, 0.5, knock(450.0, 0.008, 404))
}
