//! Engines, motors and the signals of tanks. A loop's tones all fit it a whole number of times.

use super::layers::{beep, brass, click, crack, knock, steel, thump};
use super::sound::{SampleRate::*, Sound};
use super::wave::{Wave, glide, saw, sine, soft_square};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// In seconds.
const LOOP: f32 = 1.0;
const SHORT_LOOP: f32 = 0.8;

pub const SOUNDS: &[Sound] = &[
    Sound::looping("engine_loop", Medium, engine),
    Sound::looping("diesel_loop", Medium, diesel),
    Sound::looping("tracks_loop", High, tracks),
    Sound::looping("rocket_loop", Medium, rocket),
    Sound::looping("fuse_loop", High, fuse),
    Sound::looping("jet_loop", Medium, jet),
    Sound::looping("rotor_loop", Low, rotor),
    Sound::looping("siren_loop", High, siren),
    Sound::once("wind_up", 0.74, High, wind_up),
    Sound::once("alert", 0.5, High, alert),
    Sound::once("horn", 1.9, Medium, horn),
];

/// `count` sounds evenly spread over a loop, each as strong as the next of `accents`.
fn beats(count: usize, accents: &[f32], beat: impl Fn(&mut Pcg32) -> Wave) -> Wave {
    let mut rng = Pcg32::seed_from_u64(count as u64);
    (0..count).zip(accents.iter().cycle()).fold(Wave::default(), |all, (index, accent)| {
        let at = (index as f32 + rng.random_range(0.0..0.07)) * LOOP / count as f32;
        all.layer(at, accent * rng.random_range(0.85..1.0), beat(&mut rng))
    })
}

/// Four uneven cylinders through a rasping exhaust, and the whine of a gearbox.
fn engine() -> Wave {
    let firing = |rng: &mut Pcg32| {
        (thump(230.0, 150.0, 0.006).normalize(0.5))
            .layer(0.0, 1.0, knock(520.0, 0.005, rng.random()))
            .layer(0.001, 0.55, knock(1500.0, 0.004, rng.random()))
    };
    (beats(56, &[1.0, 0.6, 0.85, 0.5], firing).normalize(1.0))
        .layer(0.0, 0.05, Wave::tone(LOOP, soft_square, |time| 616.0 + 5.0 * sine(3.0 * time)))
        .looped(LOOP)
        .overdrive(2.2)
}

/// Slow, heavy strokes, each with a diesel's knock, under a turbocharger's whistle.
fn diesel() -> Wave {
    let firing = |rng: &mut Pcg32| {
        (thump(140.0, 80.0, 0.014).normalize(0.5))
            .layer(0.0, 1.0, knock(290.0, 0.012, rng.random()))
            .layer(0.004, 0.6, knock(1150.0, 0.005, rng.random()))
            .layer(0.015, 0.25, knock(2700.0, 0.002, rng.random()))
    };
    (beats(30, &[1.0, 0.55, 0.8, 0.6, 0.9, 0.45], firing).normalize(1.0))
        .layer(0.0, 0.06, Wave::noise(LOOP, 100).band_pass(1900.0, 30.0))
        .looped(LOOP)
        .overdrive(2.4)
}

/// Blades slap the air, over a turbine's whine.
fn rotor() -> Wave {
    let blade = |rng: &mut Pcg32| {
        (thump(150.0, 70.0, 0.016).normalize(0.7)).layer(
            0.0,
            1.0,
            knock(420.0, 0.014, rng.random()),
        )
    };
    (beats(13, &[1.0, 0.85], blade).normalize(1.0))
        .layer(0.0, 0.12, Wave::noise(LOOP, 130).band_pass(900.0, 2.0))
        .layer(0.0, 0.03, Wave::tone(LOOP, soft_square, |_| 1480.0))
        .looped(LOOP)
        .overdrive(1.8)
}

/// Links slap over the sprocket, and a dry wheel squeals.
fn tracks() -> Wave {
    let link = |rng: &mut Pcg32| {
        (steel(rng.random_range(560.0..820.0), 0.022))
            .layer(0.0, 0.9, knock(300.0, 0.008, rng.random()))
            .layer(rng.random_range(0.02..0.04), 0.4, click(1700.0, rng.random()))
    };
    let squeal = |hertz: f32, seconds: f32| {
        let waver = |time: f32| hertz * (1.0 + 0.2 * time + 0.012 * sine(27.0 * time));
        Wave::tone(seconds, soft_square, waver).fade(0.5 * seconds, 0.5 * seconds)
    };
    (beats(14, &[1.0, 0.65], link).normalize(1.0))
        .layer(0.0, 0.25, Wave::noise(LOOP, 110).band_pass(900.0, 0.7))
        .layer(0.1, 0.13, squeal(2050.0, 0.24))
        .layer(0.58, 0.09, squeal(2420.0, 0.33))
        .looped(LOOP)
        .overdrive(1.5)
}

/// Pops all through a loop, most of them small.
fn sputter(count: usize, above: f32, seed: u64) -> Wave {
    Wave::granular(
        count,
        seed,
        |share| SHORT_LOOP * share,
        |_, rng| {
            let size: f32 = rng.random();
            crack(above, 0.0015, rng.random()).normalize(size * size * size)
        },
    )
}

/// A tearing hiss, with a whistle in it to carry the Doppler shift.
fn rocket() -> Wave {
    (Wave::noise(SHORT_LOOP, 120).band_pass(1700.0, 0.9).normalize(0.8))
        .layer(0.0, 0.5, Wave::noise(SHORT_LOOP, 121).band_pass(260.0, 1.0))
        .layer(0.0, 0.9, Wave::noise(SHORT_LOOP, 122).band_pass(1180.0, 45.0))
        .layer(0.0, 0.3, Wave::noise(SHORT_LOOP, 123).band_pass(2360.0, 30.0))
        .layer(0.0, 0.7, sputter(90, 700.0, 124))
        .looped(SHORT_LOOP)
        .overdrive(1.6)
}

fn fuse() -> Wave {
    let flutter = |time: f32| 1.0 + 0.3 * sine(8.75 * time) + 0.2 * sine(21.25 * time);
    (Wave::noise(SHORT_LOOP, 130).envelope(flutter).band_pass(5200.0, 1.1).normalize(0.5))
        .layer(0.0, 1.0, sputter(70, 1800.0, 131))
        .looped(SHORT_LOOP)
        .overdrive(1.5)
}

/// A turbine over a wide roar.
fn jet() -> Wave {
    (Wave::noise(SHORT_LOOP, 140).band_pass(170.0, 0.9).normalize(1.0))
        .layer(0.0, 0.7, Wave::noise(SHORT_LOOP, 141).band_pass(900.0, 0.6))
        .layer(0.0, 0.25, Wave::noise(SHORT_LOOP, 142).band_pass(3100.0, 35.0))
        .layer(0.0, 0.06, Wave::tone(SHORT_LOOP, soft_square, |_| 775.0))
        .layer(0.0, 0.4, sputter(60, 400.0, 143))
        .looped(SHORT_LOOP)
        .overdrive(1.8)
}

/// One whoop, from two horns a minor third apart.
fn siren() -> Wave {
    const WHOOP: f32 = 0.4;
    let horn = |hertz: f32| {
        Wave::tone(WHOOP, soft_square, glide(0.6 * hertz, hertz, 0.15)).fade(0.02, 0.05)
    };
    horn(900.0).layer(0.0, 0.6, horn(1070.0)).reverb(0.25, 0.3).looped(WHOOP)
}

/// A latch, then a whine that climbs and flutters faster until the shot.
fn wind_up() -> Wave {
    let climb = |time: f32| 380.0 + 2600.0 * time * time + 500.0 * time;
    let swell = |time: f32| (0.3 + time) * (1.0 + 0.4 * sine(10.0 * time + 22.0 * time * time));
    let whine = Wave::tone(0.7, soft_square, climb).layer(
        0.0,
        0.5,
        Wave::tone(0.7, saw, |t| 0.251 * climb(t)),
    );
    (click(760.0, 150).normalize(0.8)).layer(0.02, 1.0, whine.envelope(swell).fade(0.03, 0.02))
}

/// Two notes a tritone apart, through a loud-hailer.
fn alert() -> Wave {
    (beep(587.0, 0.1).layer(0.11, 1.0, beep(831.0, 0.2)).band_pass(1300.0, 1.2).overdrive(3.0))
        .layer(0.0, 0.4, click(900.0, 160))
        .reverb(0.3, 0.4)
}

/// The commander's: a short blast and a long one, on a low, sour chord.
fn horn() -> Wave {
    let chord = [73.4, 110.0, 146.8, 155.6];
    (brass(&chord, 0.32).layer(0.38, 1.0, brass(&chord, 1.15)))
        .layer(0.38, 0.25, thump(100.0, 40.0, 0.15))
        .overdrive(2.5)
        .reverb(0.35, 1.2)
}
