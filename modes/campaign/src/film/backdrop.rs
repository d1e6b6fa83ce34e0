//! Behind the menu: the camera circles a yard in each level, while tanks go their rounds.

use super::path::Path::{self, Orbit, Still};
use super::shot::{Shot, TankTrack, key_light};
use crate::rules::EnemyKind::{self, Commander, Heavy, Raider, Scout, Sniper};
use glam::vec3;

/// How far the camera orbits in each level, in radians.
const SWEEP: f32 = 1.1;

pub const SHOTS: &[Shot] = &[
    yard_shot(1, 3.9, &[escort(Scout, 3.9), sentry(Scout, 3.9)]),
    yard_shot(2, 3.4, &[escort(Raider, 3.4), sentry(Scout, 3.4)]),
    yard_shot(3, 3.8, &[escort(Sniper, 3.8), sentry(Raider, 3.8)]),
    yard_shot(4, 3.6, &[escort(Commander, 3.6), sentry(Heavy, 3.6)]),
];

/// The camera sets out from the bearing `start`.
const fn yard_shot(level: u8, start: f32, tanks: &'static [TankTrack]) -> Shot {
    Shot {
        level,
        seconds: 18.0,
        eye: round_yard(1.6, 10.3, start),
        focus: Still(vec3(0.0, 2.6, -12.0)),
        fov_degrees: 52.0,
        headlight: 0.0,
        key_light: key_light(round_yard(3.0, 7.0, start + 0.2), vec3(1.15, 0.8, 0.45), 8.5),
        fades: [1.2, 1.2],
        tanks,
        ..Shot::DEFAULT
    }
}

/// It follows the camera round, and so stays to the right of the menu.
const fn escort(kind: EnemyKind, start: f32) -> TankTrack {
    TankTrack::new(kind, round_yard(0.0, 4.5, start + 1.05)).hunting().turning(-0.6, 0.6)
}

/// It crosses the far side of the yard.
const fn sentry(kind: EnemyKind, start: f32) -> TankTrack {
    let bearings = [start - 1.7, start - 4.4];
    TankTrack::new(kind, Orbit { centre: vec3(0.0, 0.0, -12.0), radius: 9.0, bearings })
        .turning(-0.4, 0.5)
}

const fn round_yard(height: f32, radius: f32, start: f32) -> Path {
    Orbit { centre: vec3(0.0, height, -12.0), radius, bearings: [start, start - SWEEP] }
}
