//! The player's weapons, a row each.

use crate::rules::{Shot, Weapon};
use sim::blast::Blast;

pub struct WeaponSpecs {
    pub shot: Shot,
    /// In m/s.
    pub speed: f32,
    /// A bullet's has no radius.
    pub blast: Blast,
    /// How far a shot may stray to each side, in radians. Through a scope none does.
    pub scatter: f32,
    /// Between shots.
    pub seconds: f32,
    /// Shots between reloads, and how long one of those takes.
    pub magazine: u8,
    pub reload_seconds: f32,
    /// The most that can be carried, and what a pick-up gives. Both are whole magazines.
    pub capacity: u8,
    pub pack: u8,
    /// The magnification of its scope; 1 with none.
    pub zoom: f32,
}

pub const RELOAD_SECONDS: f32 = LAUNCHER.reload_seconds;
pub const MAX_MISSILES: u8 = LAUNCHER.capacity;

const LAUNCHER: WeaponSpecs = WeaponSpecs {
    shot: Shot::Rocket,
    speed: 36.0,
    blast: Blast { radius: 5.0, damage: 52.0, knockback: 11.0 },
    scatter: 0.0,
    seconds: 0.9,
    magazine: 1,
    reload_seconds: 0.9,
    capacity: 20,
    pack: 8,
    zoom: 1.0,
};

const MACHINE_GUN: WeaponSpecs = WeaponSpecs {
    shot: Shot::Bullet,
    speed: 160.0,
    blast: Blast::direct(8.0),
    scatter: 0.02,
    seconds: 0.1,
    magazine: 40,
    reload_seconds: 1.5,
    capacity: 240,
    pack: 80,
    zoom: 1.0,
};

const RIFLE: WeaponSpecs = WeaponSpecs {
    shot: Shot::Piercing,
    speed: 500.0,
    blast: Blast::direct(60.0),
    scatter: 0.03,
    seconds: 1.3,
    magazine: 3,
    reload_seconds: 2.2,
    capacity: 18,
    pack: 6,
    zoom: 4.0,
};

const STICKY_CHARGE: WeaponSpecs = WeaponSpecs {
    shot: Shot::Charge,
    speed: 19.0,
    blast: Blast { radius: 4.0, damage: 270.0, knockback: 14.0 },
    seconds: 1.2,
    reload_seconds: 1.2,
    capacity: 6,
    pack: 2,
    ..LAUNCHER
};

const GUIDED_MISSILE: WeaponSpecs = WeaponSpecs {
    shot: Shot::Guided,
    speed: 20.0,
    blast: Blast { radius: 6.0, damage: 160.0, knockback: 14.0 },
    seconds: 2.0,
    reload_seconds: 2.0,
    capacity: 6,
    pack: 2,
    ..LAUNCHER
};

impl Weapon {
    pub const fn specs(self) -> &'static WeaponSpecs {
        match self {
            Self::Launcher => &LAUNCHER,
            Self::MachineGun => &MACHINE_GUN,
            Self::Rifle => &RIFLE,
            Self::StickyCharge => &STICKY_CHARGE,
            Self::GuidedMissile => &GUIDED_MISSILE,
        }
    }
}

/// To put a weapon away, and as long again to raise the next.
pub(in crate::rules) const STOW_SECONDS: f32 = 0.18;
pub(in crate::rules) const SCOPE_SECONDS: f32 = 0.15;
/// The share of their speed that a player keeps while looking through a scope.
pub(in crate::rules) const SCOPED_PACE: f32 = 0.45;
pub const CHARGE_SECONDS: f32 = 1.8;
/// A sticky charge opens a wall that is this near.
pub(in crate::rules) const CHARGE_REACH: f32 = 1.5;
/// A guided missile goes off by itself after this long.
pub const GUIDED_SECONDS: f32 = 7.5;
