//! The missions' bosses: their bodies, the parts that they carry, and their phases.

use super::enemies::*;
use super::machines::{GENERATOR, MACHINE_GUN, SHELLS};
use crate::rules::{EnemyKind, Shot};
use glam::{Vec3, vec3};
use sim::blast::Blast;

/// It lasts until its parts are destroyed. Those of later phases, and the boss itself, are shielded.
pub struct BossPhase {
    /// Each kind with its place: to the right, up and back.
    pub parts: &'static [(EnemyKind, Vec3)],
    /// Whether they go round with the boss's turret.
    pub revolves: bool,
    /// What it sends out, and the seconds between them.
    pub summons: Option<(EnemyKind, f32)>,
    /// Scales its speed, or that of its ring.
    pub pace: f32,
}

/// It sends out no more while this many of the kind are near it.
pub const MAX_SUMMONED: usize = 3;
pub const SUMMONED_RANGE: f32 = 45.0;
/// In radians a second.
pub const RING_RATE: f32 = 0.35;

const FAN: Gun = Gun {
    shot: Shot::Rocket,
    reload_seconds: 2.6,
    wind_up_seconds: 0.9,
    salvo: 2,
    fan: 3,
    rocket_speed: 20.0,
    blast: Blast { radius: 3.5, damage: 15.0, knockback: 7.0 },
    scatter: 0.03,
    lead: 0.6,
    aim_height: 0.5,
};

pub(super) const LANDSHIP: Specs = Specs {
    name: "Landship",
    size: Vec3::new(5.0, 3.0, 10.0),
    health: 800.0,
    armour: Armour { charge: 0.7, ..PLATE },
    movement: Movement::Path,
    speed: 2.6,
    turn_rate: 0.6,
    turret_rate: 1.3,
    sight: 55.0,
    gun: Some(FAN),
    death_blast: Blast { radius: 14.0, damage: 20.0, knockback: 20.0 },
    points: 4000,
    ..GENERATOR
};

pub(super) const SPONSON: Specs = Specs {
    name: "Side gun",
    size: Vec3::new(1.6, 1.5, 1.6),
    health: 240.0,
    movement: Movement::Fixed,
    speed: 0.0,
    turret_rate: 1.8,
    gun: Some(Gun {
        reload_seconds: 1.8,
        wind_up_seconds: 0.6,
        fan: 1,
        salvo: 3,
        rocket_speed: 24.0,
        ..FAN
    }),
    death_blast: WRECK_BLAST,
    leaves_wreck: false,
    points: 400,
    ..LANDSHIP
};

pub(super) const HOWITZER: Specs = Specs {
    name: "Howitzer",
    size: Vec3::new(2.0, 1.4, 2.0),
    health: 320.0,
    gun: Some(Gun { reload_seconds: 2.4, salvo: 2, scatter: 0.15, ..SHELLS }),
    ..SPONSON
};

pub(super) const CENTRAL: Specs = Specs {
    name: "Central",
    size: Vec3::new(5.0, 8.0, 5.0),
    health: 1100.0,
    movement: Movement::Fixed,
    speed: 0.0,
    sight: 30.0,
    gun: Some(Gun { fan: 5, salvo: 1, reload_seconds: 1.9, rocket_speed: 23.0, ..FAN }),
    leaves_wreck: false,
    points: 8000,
    ..LANDSHIP
};

pub(super) const RING_GUN: Specs = Specs {
    name: "Ring gun",
    size: Vec3::new(1.5, 1.3, 1.5),
    health: 190.0,
    gun: Some(Gun { reload_seconds: 1.5, ..MACHINE_GUN }),
    ..SPONSON
};

/// Its fins shrug off a blast, and the rifle goes through them.
pub(super) const COOLER: Specs = Specs {
    name: "Cooler",
    size: Vec3::new(1.4, 2.0, 1.4),
    health: 170.0,
    armour: Armour { blast: 0.6, bullet: 0.3, ..UNARMOURED },
    gun: None,
    ..SPONSON
};

const fn ring(kind: EnemyKind, radius: f32, height: f32) -> [(EnemyKind, Vec3); 3] {
    let (right, back) = (0.866 * radius, radius / 2.0);
    [
        (kind, vec3(0.0, height, -radius)),
        (kind, vec3(right, height, back)),
        (kind, vec3(-right, height, back)),
    ]
}

const BARE: BossPhase = BossPhase { parts: &[], revolves: false, summons: None, pace: 1.0 };

const LANDSHIP_PHASES: [BossPhase; 3] = [
    BossPhase {
        parts: &[
            (EnemyKind::Sponson, vec3(3.1, 1.0, 0.0)),
            (EnemyKind::Sponson, vec3(-3.1, 1.0, 0.0)),
        ],
        ..BARE
    },
    BossPhase {
        parts: &[(EnemyKind::Howitzer, vec3(0.0, 3.0, 2.5))],
        summons: Some((EnemyKind::Crawler, 6.0)),
        ..BARE
    },
    BossPhase { pace: 1.9, ..BARE },
];

const CENTRAL_PHASES: [BossPhase; 3] = [
    BossPhase { parts: &ring(EnemyKind::RingGun, 3.4, 2.6), revolves: true, ..BARE },
    BossPhase {
        parts: &ring(EnemyKind::Cooler, 3.1, 5.2),
        summons: Some((EnemyKind::Drone, 7.0)),
        pace: 2.0,
        ..BARE
    },
    BossPhase { summons: Some((EnemyKind::Crawler, 6.0)), ..BARE },
];

impl EnemyKind {
    /// Empty for one that carries no parts.
    pub(in crate::rules) fn phases(self) -> &'static [BossPhase] {
        match self {
            Self::Landship => &LANDSHIP_PHASES,
            Self::Central => &CENTRAL_PHASES,
            _ => &[],
        }
    }
}
