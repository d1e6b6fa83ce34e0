//! Launchers, charges, and what they do.

use super::layers::{beep, click, crack, crackle, grit, knock, roar, steel, thump, whoosh};
use super::sound::{SampleRate::*, Sound};
use super::wave::{Wave, glide, saw};
use rand::RngExt;
use rand_pcg::Pcg32;

pub const SOUNDS: &[Sound] = &[
    Sound::once("launch", 1.0, High, launch),
    Sound::once("cannon", 1.0, High, cannon),
    Sound::once("reload", 0.46, High, reload),
    Sound::once("dry_fire", 0.16, High, dry_fire),
    Sound::once("toss", 0.25, Medium, || whoosh(0.25, 450.0, 1500.0, 30)),
    Sound::once("mine_drop", 0.36, Medium, mine_drop),
    Sound::once("mine_arm", 0.34, High, mine_arm),
    Sound::once("strike", 0.36, High, strike),
    Sound::once("explosion", 1.6, Medium, explosion),
    Sound::once("armour_hit", 0.9, High, armour_hit),
    Sound::once("blast", 2.4, Medium, blast),
    Sound::once("wreck", 2.2, Medium, wreck),
    Sound::once("rubble", 1.7, Medium, rubble),
    Sound::once("scrap", 1.7, High, scrap),
];

/// The trigger, the kick of the charge, the tube's hollow note, and the motor tearing away.
fn launch() -> Wave {
    let motor =
        Wave::noise(1.0, 3).band_pass_sweep(glide(4200.0, 650.0, 0.28), 1.4).decay(0.05, 0.24);
    (click(1900.0, 1).normalize(0.4))
        .layer(0.008, 0.8, crack(900.0, 0.018, 2))
        .layer(0.008, 0.55, thump(190.0, 58.0, 0.085))
        .layer(0.008, 0.6, knock(310.0, 0.05, 4))
        .layer(0.01, 0.9, roar(3800.0, 600.0, 0.17, 5))
        .layer(0.02, 1.0, motor)
        .reverb(0.2, 0.7)
        .overdrive(3.0)
}

/// Harder and drier than the player's, so that the two are never confused.
fn cannon() -> Wave {
    (crack(600.0, 0.012, 10))
        .layer(0.0, 0.6, thump(260.0, 68.0, 0.06))
        .layer(0.0, 1.0, roar(5200.0, 800.0, 0.1, 11))
        .layer(0.004, 0.35, steel(233.0, 0.09))
        .layer(0.03, 0.22, whoosh(0.45, 2600.0, 900.0, 13))
        .layer(0.27, 0.1, steel(610.0, 0.035))
        .reverb(0.35, 1.0)
        .overdrive(3.6)
}

/// The breech opens, a round slides in, and the breech locks.
fn reload() -> Wave {
    (click(1250.0, 20).normalize(0.55))
        .layer(0.05, 0.3, whoosh(0.2, 1300.0, 3300.0, 21))
        .layer(0.23, 0.6, knock(380.0, 0.016, 22))
        .layer(0.325, 0.6, click(2100.0, 23))
        .layer(0.35, 1.0, click(880.0, 24))
        .layer(0.35, 0.5, thump(210.0, 120.0, 0.018))
}

fn dry_fire() -> Wave {
    click(2300.0, 25).normalize(0.5).layer(0.045, 1.0, click(1400.0, 26)).layer(
        0.045,
        0.4,
        knock(420.0, 0.015, 27),
    )
}

fn mine_drop() -> Wave {
    (thump(170.0, 85.0, 0.03).normalize(0.45))
        .layer(0.0, 0.8, steel(390.0, 0.045))
        .layer(0.0, 0.4, grit(0.08, 8, 31))
        .layer(0.12, 0.4, steel(415.0, 0.035))
        .layer(0.19, 0.18, steel(440.0, 0.03))
}

fn mine_arm() -> Wave {
    click(1700.0, 32).normalize(0.7).layer(0.04, 0.7, beep(1480.0, 0.06)).layer(
        0.13,
        0.9,
        beep(1976.0, 0.17),
    )
}

/// A scrape, and the flare of the match.
fn strike() -> Wave {
    (grit(0.08, 40, 33))
        .layer(0.05, 0.7, Wave::noise(0.32, 34).high_pass(2600.0).decay(0.03, 0.1))
        .layer(0.06, 0.45, whoosh(0.25, 900.0, 400.0, 35))
}

fn explosion() -> Wave {
    (crack(1100.0, 0.02, 40).normalize(0.8))
        .layer(0.0, 0.5, thump(140.0, 48.0, 0.11))
        .layer(0.0, 1.0, roar(6500.0, 750.0, 0.27, 41))
        .layer(0.01, 0.6, crackle(0.6, 46))
        .layer(0.05, 0.4, roar(700.0, 220.0, 0.45, 43))
        .reverb(0.25, 1.1)
        .overdrive(3.6)
        .layer(0.2, 0.22, grit(1.2, 70, 45))
}

/// A hull rings like a bell, and a splinter whines away.
fn armour_hit() -> Wave {
    let splinter = Wave::noise(0.5, 52).band_pass_sweep(glide(4300.0, 1500.0, 0.25), 28.0);
    (crack(1800.0, 0.008, 50))
        .layer(0.0, 1.0, steel(307.0, 0.24))
        .layer(0.0, 0.8, steel(743.0, 0.17))
        .layer(0.0, 0.6, thump(230.0, 95.0, 0.04))
        .layer(0.0, 0.5, knock(1900.0, 0.05, 51))
        .overdrive(2.4)
        .layer(0.04, 0.22, splinter.decay(0.03, 0.18))
}

/// Deeper and longer than a rocket's, with a second wave and thunder off the far walls.
fn blast() -> Wave {
    (crack(500.0, 0.03, 60))
        .layer(0.0, 0.6, thump(110.0, 38.0, 0.22))
        .layer(0.0, 1.0, roar(5000.0, 520.0, 0.42, 61))
        .layer(0.02, 0.55, crackle(1.1, 68))
        .layer(0.11, 0.6, roar(2400.0, 400.0, 0.3, 63))
        .layer(0.42, 0.4, roar(750.0, 170.0, 0.65, 65).fade(0.08, 0.1))
        .reverb(0.28, 1.6)
        .overdrive(4.2)
        .layer(0.35, 0.2, grit(1.8, 110, 67))
}

/// The hull bursts, its ammunition goes off in turn, and steel groans.
fn wreck() -> Wave {
    let round = |seed| roar(4200.0, 450.0, 0.08, seed).layer(0.0, 0.5, thump(190.0, 60.0, 0.05));
    let groan = Wave::tone(1.1, saw, glide(118.0, 47.0, 0.6))
        .band_pass_sweep(glide(1100.0, 480.0, 0.6), 9.0);
    (crack(800.0, 0.025, 70))
        .layer(0.0, 0.55, thump(125.0, 42.0, 0.17))
        .layer(0.0, 1.0, roar(5500.0, 600.0, 0.36, 71))
        .layer(0.05, 0.45, crackle(1.6, 79))
        .layer(0.01, 0.55, steel(151.0, 0.42))
        .layer(0.24, 0.85, round(73))
        .layer(0.41, 0.6, round(75))
        .layer(0.69, 0.4, round(77))
        .layer(0.5, 0.3, groan.fade(0.2, 0.7))
        .reverb(0.25, 1.5)
        .overdrive(3.8)
}

fn rubble() -> Wave {
    let block = |late: f32, rng: &mut Pcg32| {
        let block = knock(rng.random_range(170.0..900.0), 0.018, rng.random());
        block.normalize(rng.random_range(0.3..1.0) * (1.1 - late))
    };
    (roar(900.0, 140.0, 0.4, 80).fade(0.1, 0.1).normalize(0.5))
        .layer(0.08, 1.0, Wave::granular(46, 82, |share| 1.4 * share * share.sqrt(), block))
        .layer(0.36, 0.35, thump(120.0, 55.0, 0.06))
        .layer(0.62, 0.25, thump(140.0, 62.0, 0.05))
        .layer(0.1, 0.6, grit(1.5, 170, 83))
        .overdrive(1.8)
}

/// Sparks first. The pieces are in the air for half a second, and then land and bounce.
fn scrap() -> Wave {
    let piece = |late: f32, rng: &mut Pcg32| {
        let hertz = rng.random_range(280.0..800.0) * (1.0 + late);
        (steel(hertz, 0.06).layer(0.0, 0.7, knock(0.6 * hertz, 0.008, rng.random())))
            .layer(rng.random_range(0.07..0.14), 0.4, steel(hertz, 0.035))
            .normalize(1.1 - late)
    };
    grit(0.7, 50, 90).normalize(0.3).layer(
        0.5,
        1.0,
        Wave::granular(11, 91, |share| 0.95 * share, piece),
    )
}
