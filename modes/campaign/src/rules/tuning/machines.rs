//! The enemies that are no tanks, and the targets of sabotage.

use super::enemies::*;
use crate::rules::Shot;
use glam::Vec3;
use sim::blast::Blast;

/// Too heavy for a blast or a tank to move.
const IMMOVABLE: f32 = 1e4;

pub(super) const MACHINE_GUN: Gun = Gun {
    shot: Shot::Bullet,
    reload_seconds: 1.1,
    wind_up_seconds: 0.6,
    salvo: 7,
    fan: 1,
    rocket_speed: 55.0,
    blast: Blast::direct(3.5),
    scatter: 0.025,
    lead: 0.6,
    aim_height: 1.1,
};

pub(super) const SHELLS: Gun = Gun {
    shot: Shot::Shell,
    reload_seconds: 4.0,
    wind_up_seconds: 0.6,
    salvo: 1,
    blast: Blast { radius: 6.0, damage: 34.0, knockback: 12.0 },
    scatter: 0.02,
    lead: 0.5,
    ..MACHINE_GUN
};

pub(super) const GENERATOR: Specs = Specs {
    name: "Generator",
    size: Vec3::new(2.0, 2.2, 3.0),
    health: 150.0,
    armour: Armour { blast: 0.55, bullet: 0.03, piercing: 0.3, charge: 1.3 },
    movement: Movement::Fixed,
    mass: IMMOVABLE,
    speed: 0.0,
    gun: None,
    points: 250,
    ..SCOUT
};

pub(super) const MAST: Specs =
    Specs { name: "Mast", size: Vec3::new(1.8, 9.0, 1.8), leaves_wreck: false, ..GENERATOR };

/// Its blast counts as the player's.
pub(super) const FUEL: Specs = Specs {
    name: "Fuel tank",
    size: Vec3::new(1.4, 1.8, 1.4),
    health: 24.0,
    armour: UNARMOURED,
    death_blast: Blast { radius: 8.0, damage: 150.0, knockback: 18.0 },
    points: 0,
    ..MAST
};

pub(super) const TRUCK: Specs = Specs {
    name: "Truck",
    size: Vec3::new(2.4, 2.6, 5.4),
    health: 110.0,
    armour: UNARMOURED,
    movement: Movement::Path,
    speed: 5.5,
    turn_rate: 1.5,
    points: 150,
    ..GENERATOR
};

/// Too low and quick for a missile, and nearly as fast as the player. Back away, with the machine gun.
pub(super) const CRAWLER: Specs = Specs {
    name: "Crawler",
    size: Vec3::new(0.7, 0.5, 1.0),
    health: 22.0,
    armour: UNARMOURED,
    movement: Movement::Crawler,
    mass: 1.0,
    speed: 5.6,
    turn_rate: 7.0,
    sight: 20.0,
    gun: None,
    death_blast: Blast { radius: 3.5, damage: 24.0, knockback: 9.0 },
    leaves_wreck: false,
    points: 50,
    ..SCOUT
};

/// It sees only in its beam until it is alerted. Slip by, or use the rifle from beyond its sight.
pub(super) const SENTRY: Specs = Specs {
    name: "Sentry",
    size: Vec3::new(1.4, 1.7, 1.4),
    health: 60.0,
    armour: Armour { blast: 0.35, bullet: 0.12, ..UNARMOURED },
    turret_rate: 1.7,
    sight: 40.0,
    gun: Some(MACHINE_GUN),
    death_blast: Blast { radius: 3.5, damage: 10.0, knockback: 6.0 },
    points: 150,
    ..MAST
};

/// It makes high ground unsafe, and weaves out of a missile's way.
pub(super) const DRONE: Specs = Specs {
    name: "Drone",
    size: Vec3::new(1.6, 0.7, 1.6),
    health: 38.0,
    movement: Movement::Flight,
    speed: 7.0,
    turret_rate: 4.0,
    range: 12.0,
    sight: 36.0,
    gun: Some(Gun {
        reload_seconds: 1.8,
        salvo: 3,
        rocket_speed: 36.0,
        blast: Blast::direct(5.0),
        ..MACHINE_GUN
    }),
    death_blast: SENTRY.death_blast,
    points: 100,
    ..CRAWLER
};

/// It shells a player under open sky, seen or not. Keep moving, or get under a roof.
pub(super) const MORTAR: Specs = Specs {
    name: "Mortar carrier",
    size: Vec3::new(2.4, 2.0, 4.0),
    health: 120.0,
    armour: PLATE,
    sight: 70.0,
    gun: Some(SHELLS),
    points: 300,
    ..GENERATOR
};

/// The cosine of half the width of a sentry's beam.
pub const SENTRY_BEAM: f32 = 0.93;
/// A drone keeps this far above the player's feet, or the floor if it has seen nobody.
pub const HOVER_HEIGHT: f32 = 4.0;
pub const DRONE_ACCELERATION: f32 = 10.0;
pub const CRAWLER_GRIP: f32 = 30.0;
/// A shell is this long in the air, and lands no nearer to its mortar than that.
pub const SHELL_SECONDS: f32 = 2.6;
pub const MIN_SHELL_RANGE: f32 = 9.0;
