//! Layers that many sounds are made of. Each peaks at 1.

use super::wave::{Wave, glide, saw, sine, soft_square};
use rand::RngExt;
use rand_pcg::Pcg32;

/// A transient: a short burst of high-passed noise.
pub fn crack(above: f32, decay: f32, seed: u64) -> Wave {
    Wave::noise(8.0 * decay + 0.01, seed).high_pass(above).decay(0.0003, decay).normalize(1.0)
}

/// A low sine wave whose pitch falls.
pub fn thump(from: f32, to: f32, decay: f32) -> Wave {
    let falling = glide(from, to, 0.4 * decay);
    Wave::tone(7.0 * decay, sine, falling).decay(0.001, decay).overdrive(2.0).normalize(1.0)
}

/// Burning gas: fluttering noise under a closing low-pass filter.
pub fn roar(from: f32, to: f32, decay: f32, seed: u64) -> Wave {
    let seconds = 6.0 * decay;
    let mut billows = Wave::noise(seconds, seed + 1).low_pass(28.0).normalize(0.9).0.into_iter();
    let gas =
        Wave::noise(seconds, seed).low_pass_sweep(glide(from, to, 0.45 * decay)).overdrive(3.0);
    gas.map(|_, sample| sample * (1.0 + billows.next().unwrap_or(0.0)))
        .decay(0.002, decay)
        .normalize(1.0)
}

/// A rush of air, loudest in its middle.
pub fn whoosh(seconds: f32, from: f32, to: f32, seed: u64) -> Wave {
    let air = Wave::noise(seconds, seed).fade(0.4 * seconds, 0.6 * seconds);
    air.band_pass_sweep(glide(from, to, 0.5 * seconds), 1.6).normalize(1.0)
}

/// A steel plate, struck. Its overtones are out of tune with each other, and the high ones die first.
pub fn steel(hertz: f32, decay: f32) -> Wave {
    const MODES: [f32; 8] = [1.0, 1.47, 2.09, 2.56, 3.39, 4.17, 5.43, 6.79];
    let ring = |all: Wave, &mode: &f32| {
        let partial = Wave::tone(6.0 * decay, sine, |_| hertz * mode);
        all.layer(0.0, 1.0 / mode.sqrt(), partial.decay(0.0004, decay / mode.sqrt()))
    };
    MODES.iter().filter(|&mode| hertz * mode < 10_000.0).fold(Wave::default(), ring).normalize(1.0)
}

/// A mechanism that latches.
pub fn click(hertz: f32, seed: u64) -> Wave {
    crack(hertz, 0.003, seed).layer(0.0, 0.8, steel(hertz, 0.014)).normalize(1.0)
}

/// A short burst of band-passed noise, like stone on stone.
pub fn knock(hertz: f32, decay: f32, seed: u64) -> Wave {
    Wave::noise(7.0 * decay + 0.01, seed).decay(0.0004, decay).band_pass(hertz, 2.5).normalize(1.0)
}

/// Small stones that fall thickly at first, and ever more thinly.
pub fn grit(seconds: f32, count: usize, seed: u64) -> Wave {
    let stone = |late: f32, rng: &mut Pcg32| {
        let stone = knock(rng.random_range(1200.0..5500.0), 0.004, rng.random());
        stone.normalize(rng.random_range(0.2..1.0) * (1.1 - late))
    };
    Wave::granular(count, seed, |share| seconds * share * share, stone).normalize(1.0)
}

/// The crackle of a fireball: small pops, fewer and duller as it burns out.
pub fn crackle(seconds: f32, seed: u64) -> Wave {
    let report = |late: f32, rng: &mut Pcg32| {
        let hertz = rng.random_range(500.0..2600.0) * (1.0 - 0.6 * late);
        knock(hertz, 0.007, rng.random()).normalize(rng.random_range(0.3..1.0) * (1.1 - late))
    };
    Wave::granular(80, seed, |share| seconds * share * share, report).normalize(1.0)
}

/// A note from an instrument's little speaker.
pub fn beep(hertz: f32, seconds: f32) -> Wave {
    Wave::tone(seconds, soft_square, |_| hertz).decay(0.002, 0.6 * seconds).normalize(1.0)
}

/// A bell's note, with a second slightly off it so that it shimmers.
pub fn chime(hertz: f32, decay: f32) -> Wave {
    let partials = [(1.0, 1.0, 1.0), (1.004, 0.5, 1.0), (2.0, 0.35, 0.6), (4.07, 0.2, 0.2)];
    let ring = |all: Wave, (ratio, peak, life): (f32, f32, f32)| {
        let partial = Wave::tone(6.0 * decay, sine, |_| hertz * ratio);
        all.layer(0.0, peak, partial.decay(0.002, decay * life))
    };
    partials.into_iter().fold(Wave::default(), ring).normalize(1.0)
}

/// A chord of horns, which scoop up to their notes and brighten as they swell.
pub fn brass(notes: &[f32], seconds: f32) -> Wave {
    let players = notes.iter().flat_map(|note| [note * 0.997, note * 1.003]);
    let chord = players.fold(Wave::default(), |all, note| {
        all.layer(0.0, 1.0, Wave::tone(seconds, saw, glide(0.95 * note, note, 0.03)))
    });
    let (swell, tire) = (glide(500.0, 3600.0, 0.04), glide(1.0, 0.4, seconds));
    chord
        .low_pass_sweep(|time| swell(time) * tire(time))
        .resize(seconds)
        .fade(0.015, 0.4 * seconds)
        .normalize(1.0)
}
