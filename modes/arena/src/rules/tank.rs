//! A seat's tank, and what its driver asks of it.

use super::tuning::{
    BISON, GUN_HEIGHT, Gun, HORNET, LYNX, MIDDLE_HEIGHT, REACH_HEIGHT, ROCKET, Specs,
};
use super::{Craft, Side};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use sim::multiplayer::{Score, Seat};
use sim::{angle, flat_distance};

/// What a driver holds down during one tick. Keyboard, bots and network all give these.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    /// Only the sign counts: ahead is positive.
    pub forward: i8,
    /// Only the sign counts: right is positive.
    pub strafe: i8,
    /// Where the sights point. The turret is there at once, and the hull follows.
    pub yaw: f32,
    pub cannon: bool,
    pub rocket: bool,
    pub boost: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TankKind {
    Hornet,
    #[default]
    Lynx,
    Bison,
}

impl TankKind {
    pub const ALL: [Self; 3] = [Self::Hornet, Self::Lynx, Self::Bison];

    /// Counts round and round [`ALL`](Self::ALL).
    pub fn nth(index: usize) -> Self {
        Self::ALL[index % Self::ALL.len()]
    }

    pub fn specs(self) -> &'static Specs {
        [&HORNET, &LYNX, &BISON][self as usize]
    }

    pub fn gun(self, weapon: Weapon) -> &'static Gun {
        match weapon {
            Weapon::Cannon => &self.specs().cannon,
            Weapon::Rocket => &ROCKET,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weapon {
    Cannon,
    Rocket,
}

/// Each time is the number of a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tank {
    pub kind: TankKind,
    pub side: Option<Side>,
    pub craft: Craft,
    /// The yaw of its sights.
    pub aim: f32,
    /// The tank that its guns are locked on.
    pub lock: Option<Seat>,
    /// A wreck has none.
    pub health: u8,
    pub rockets: u8,
    /// Counts the seat's tanks, and wraps round.
    pub life: u8,
    pub score: Score,
    pub captures: u8,
    pub shots: u32,
    /// The ticks for which it is still held at the start. It counts them itself, so that a client
    /// can replay them.
    pub held: u32,
    pub shielded_until: u32,
    pub overdrive_until: u32,
    pub respawns_at: u32,
    /// For each [`Weapon`].
    pub loaded_at: [u32; 2],
}

impl Tank {
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// From 0 for a wreck to 1 for a new tank.
    pub fn condition(&self) -> f32 {
        f32::from(self.health) / f32::from(self.kind.specs().armour)
    }

    /// Which way a new tank faces: toward the middle of the arena.
    pub fn opening_yaw(&self) -> f32 {
        angle::yaw_of(-self.craft.position)
    }

    /// Whether it is within `radius` of something that lies at `place`, and on the same storey.
    pub fn reaches(&self, place: Vec3, radius: f32) -> bool {
        flat_distance(self.craft.position, place) <= radius
            && (self.craft.position.y - place.y).abs() < REACH_HEIGHT
    }

    pub fn middle(&self) -> Vec3 {
        self.craft.position + Vec3::Y * MIDDLE_HEIGHT
    }

    /// Where its guns turn.
    pub fn gun_mount(&self) -> Vec3 {
        self.craft.position + Vec3::Y * GUN_HEIGHT
    }
}
