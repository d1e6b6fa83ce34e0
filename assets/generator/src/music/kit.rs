//! Drums, metal and weather: sounds that play once, to their end.

use super::bank::{Instrument, Source, Take};
use super::format::Envelope;
use crate::math::ramp;
use crate::noise::random;
use libm::{expf, sinf, tanhf};
use std::f32::consts::{PI, TAU};

/// The note at which a drum with no pitch of its own plays as recorded.
pub const NATURAL: &str = "c4";

const fn hit(
    name: &'static str,
    roots: &'static str,
    wet: bool,
    make: fn(f32) -> Take,
) -> Instrument {
    let envelope = Envelope { attack: 0.0, decay: 0.0, release: 0.0 };
    Instrument { name, source: Source::Hit(make), roots, envelope, wet }
}

/// White noise through a band-pass filter.
struct Hiss {
    rate: f32,
    count: i32,
    state: [f32; 2],
}

impl Hiss {
    fn band(&mut self, hertz: f32, resonance: f32) -> f32 {
        self.count += 1;
        let white = 2.0 * random(self.count, 3, self.rate as u32) - 1.0;
        let (g, [first, second]) = (libm::tanf(PI * hertz / self.rate), self.state);
        let band = (first + g * (white - second)) / (1.0 + g * (g + 1.0 / resonance));
        self.state = [2.0 * band - first, second + 2.0 * g * band];
        band / resonance
    }
}

/// Records `sound` as a function of time. It fades at the end, and loses any constant offset.
fn record(rate: f32, seconds: f32, sound: impl Fn(f32, &mut Hiss) -> f32) -> Take {
    let (mut hiss, mut offset) = (Hiss { rate, count: 0, state: [0.0; 2] }, 0.0);
    let frames = (0..(rate * seconds) as usize).map(|i| {
        let t = i as f32 / rate;
        let value = sound(t, &mut hiss);
        offset += TAU * 20.0 / rate * (value - offset);
        (value - offset) * ramp(0.0, 0.0004, t) * ramp(seconds, 0.7 * seconds, t)
    });
    Take { rate, frames: frames.collect(), repeat: 0 }
}

/// A drumhead, whose pitch falls to `hertz` as it slackens.
fn skin(t: f32, hertz: f32, extra: f32, speed: f32) -> f32 {
    sinf(TAU * (hertz * t + extra * (1.0 - expf(-speed * t)) / speed))
}

/// Each mode is a ratio to `hertz`, a strength and a rate of decay.
fn ring(t: f32, hertz: f32, modes: &[[f32; 3]]) -> f32 {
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

pub const KICK: Instrument = hit("kick", NATURAL, false, |_| {
    record(22050.0, 0.26, |t, hiss| {
        let beater = hiss.band(3000.0, 0.7) * expf(-130.0 * t);
        tanhf(1.8 * skin(t, 52.0, 150.0, 42.0) * expf(-14.0 * t)) + 0.9 * beater
    })
});

pub const SNARE: Instrument = hit("snare", NATURAL, true, |_| {
    record(32000.0, 0.27, |t, hiss| {
        let shell =
            (skin(t, 185.0, 90.0, 70.0) + 0.5 * skin(t, 335.0, 90.0, 70.0)) * expf(-30.0 * t);
        tanhf(1.1 * shell + 2.4 * hiss.band(3800.0, 0.4) * expf(-17.0 * t))
    })
});

/// A military drum: tight, and nearly all wires.
pub const FIELD_DRUM: Instrument = hit("field drum", NATURAL, true, |_| {
    record(32000.0, 0.2, |t, hiss| {
        0.45 * skin(t, 240.0, 70.0, 90.0) * expf(-45.0 * t)
            + 1.6 * hiss.band(3300.0, 0.55) * expf(-22.0 * t)
    })
});

pub const RIM: Instrument = hit("rim", NATURAL, true, |_| {
    record(22050.0, 0.08, |t, hiss| {
        let wood = ring(t, 470.0, &[[1.0, 1.0, 70.0], [2.3, 0.7, 90.0], [3.6, 0.8, 110.0]]);
        wood + 2.0 * hiss.band(4000.0, 0.7) * expf(-140.0 * t)
    })
});

fn hat(seconds: f32) -> Take {
    record(32000.0, seconds, |t, hiss| {
        (hiss.band(9500.0, 1.2) + 0.5 * metal(t, 5500.0, 12000.0)) * expf(-4.0 * t / seconds)
    })
}

pub const HAT: Instrument = hit("hat", NATURAL, false, |_| hat(0.07));
pub const OPEN_HAT: Instrument = hit("open hat", NATURAL, false, |_| hat(0.3));

fn cymbal(t: f32, hiss: &mut Hiss) -> f32 {
    let wash = hiss.band(4500.0 + 2500.0 * expf(-2.0 * t), 0.8) + 0.45 * metal(t, 900.0, 8500.0);
    wash * (expf(-2.2 * t) + 0.6 * expf(-14.0 * t))
}

pub const CRASH: Instrument = hit("crash", NATURAL, true, |_| record(24000.0, 1.5, cymbal));

/// A cymbal backwards. It peaks one second after it starts.
pub const SWELL: Instrument = hit("swell", NATURAL, true, |_| {
    let mut take = record(22050.0, 1.0, cymbal);
    take.frames.reverse();
    take
});

pub const JINGLES: Instrument = hit("jingles", NATURAL, true, |_| {
    record(32000.0, 0.22, |t, hiss| {
        let rattle = 0.7 + 0.3 * sinf(TAU * 47.0 * t);
        (metal(t, 5200.0, 9800.0) + 0.5 * hiss.band(7500.0, 2.0)) * rattle * expf(-17.0 * t)
    })
});

pub const TOM: Instrument = hit("tom", "c3", true, |hertz| {
    record(16000.0, 0.4, |t, hiss| {
        let head =
            skin(t, hertz, 70.0, 22.0) + 0.35 * skin(t, 1.6 * hertz, 90.0, 22.0) * expf(-14.0 * t);
        tanhf(1.3 * head * expf(-10.0 * t) + hiss.band(2200.0, 0.6) * expf(-60.0 * t))
    })
});

pub const WAR_DRUM: Instrument = hit("war drum", NATURAL, true, |_| {
    record(11025.0, 0.9, |t, hiss| {
        let shell = ring(
            t,
            58.0,
            &[[1.62, 0.6, 9.0], [2.3, 0.5, 12.0], [3.1, 0.4, 17.0], [4.7, 0.3, 24.0]],
        );
        let head = skin(t, 58.0, 55.0, 26.0) * expf(-5.5 * t);
        tanhf(head + shell + 2.2 * hiss.band(700.0, 0.6) * expf(-24.0 * t))
    })
});

pub const TIMPANI: Instrument = hit("timpani", "c3", true, |hertz| {
    record(11025.0, 1.2, |t, hiss| {
        let modes = [
            [0.62, 0.7, 14.0],
            [1.0, 1.0, 2.8],
            [1.5, 0.6, 3.2],
            [1.98, 0.4, 4.0],
            [2.44, 0.25, 6.0],
            [2.9, 0.15, 8.0],
        ];
        ring(t, hertz, &modes) + 2.5 * hiss.band(600.0, 0.6) * expf(-30.0 * t)
    })
});

pub const ANVIL: Instrument = hit("anvil", "e6", true, |hertz| {
    record(22050.0, 0.5, |t, hiss| {
        let modes = [
            [1.0, 1.0, 9.0],
            [1.47, 0.5, 15.0],
            [2.09, 0.7, 13.0],
            [2.76, 0.6, 17.0],
            [4.13, 0.5, 24.0],
            [5.4, 0.4, 30.0],
        ];
        ring(t, hertz, &modes) + 3.0 * hiss.band(3000.0, 0.6) * expf(-90.0 * t)
    })
});

pub const STEAM: Instrument = hit("steam", NATURAL, true, |_| {
    record(22050.0, 0.55, |t, hiss| {
        hiss.band(5200.0 - 4000.0 * t, 1.6) * ramp(0.0, 0.03, t) * expf(-3.0 * t)
    })
});

/// A celesta's bar.
pub const BELL: Instrument = hit("bell", "d5 d6", true, |hertz| {
    record(22050.0, 1.1, |t, _| {
        let modes = [
            [1.0, 1.0, 2.6],
            [1.003, 0.3, 2.0],
            [2.0, 0.25, 4.5],
            [4.02, 0.3, 9.0],
            [6.3, 0.12, 24.0],
        ];
        ring(t, hertz, &modes)
    })
});

/// A church bell, with its hum an octave down and its minor third.
pub const TOWER_BELL: Instrument = hit("tower bell", "g4", true, |hertz| {
    record(8000.0, 2.2, |t, _| {
        let modes = [
            [0.5, 0.5, 0.8],
            [1.0, 0.8, 1.3],
            [1.19, 0.7, 1.7],
            [1.5, 0.25, 2.5],
            [2.0, 1.0, 2.0],
            [3.01, 0.5, 3.5],
            [4.16, 0.35, 6.0],
        ];
        ring(t, hertz, &modes)
    })
});

pub const THUNDER: Instrument = hit("thunder", NATURAL, true, |_| {
    record(6000.0, 3.2, |t, hiss| {
        let rolls = 1.0
            + 0.45 * sinf(TAU * 1.3 * t)
            + 0.3 * sinf(TAU * 3.7 * t)
            + 0.2 * sinf(TAU * 11.0 * t);
        tanhf(3.0 * hiss.band(90.0 + 1100.0 * expf(-3.0 * t), 0.6) * rolls * expf(-0.6 * t))
    })
});

pub const WIND: Instrument = hit("wind", NATURAL, true, |_| {
    record(5000.0, 4.0, |t, hiss| {
        let gust = sinf(PI * t / 4.0);
        hiss.band(380.0 + 420.0 * gust + 50.0 * sinf(5.0 * t), 7.0) * gust * gust
    })
});
