//! Behind the menu: the camera circles a yard in each level, while tanks go their rounds.

use super::path::Path::{self, Orbit, Still};
use super::take::{Role, Take};
use crate::sim::campaign::TankKind::{self, Commander, Heavy, Raider, Scout, Sniper};
use glam::vec3;

const fn round_yard(height: f32, radius: f32, from: f32, to: f32) -> Path {
    Orbit { centre: vec3(0.0, height, -12.0), radius, bearings: [from, to] }
}

/// It keeps pace with a camera that sets out `from` this bearing, and stays to the right of the menu.
const fn escort(kind: TankKind, from: f32) -> Role {
    Role::new(kind, round_yard(0.0, 4.6, from + 0.95, from + 0.95 - SWEEP)).turning(0.7, -0.5)
}

/// It crosses the far side of the yard.
const fn sentry(kind: TankKind, from: f32) -> Role {
    Role::new(kind, round_yard(0.0, 9.0, from - 2.9, from - 1.2 - SWEEP)).turning(-0.4, 0.5)
}

const fn place(level: u8, from: f32, tanks: &'static [Role]) -> Take {
    Take {
        level,
        seconds: 18.0,
        eye: round_yard(2.1, 10.3, from, from - SWEEP),
        focus: Still(vec3(0.0, 2.9, -12.0)),
        lens_degrees: 52.0,
        fades: [1.2, 1.2],
        tanks,
        ..Take::PLAIN
    }
}

/// How far the camera goes round in each place, in radians.
const SWEEP: f32 = -1.1;

pub const TAKES: &[Take] = &[
    place(1, 2.9, &[escort(Scout, 2.9), sentry(Scout, 2.9)]),
    place(2, 2.2, &[escort(Raider, 2.2), sentry(Scout, 2.2)]),
    place(3, 2.7, &[escort(Sniper, 2.7), sentry(Raider, 2.7)]),
    place(4, 2.5, &[escort(Commander, 2.5), sentry(Heavy, 2.5)]),
];
