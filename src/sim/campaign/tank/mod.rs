//! The enemy.

use crate::sim::body::Body;
use crate::sim::{Id, angle};
use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TankKind {
    Scout,
    Raider,
    Sniper,
    Heavy,
    Commander,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// Explores at a stroll, sweeping its turret.
    Patrol,
    /// Closes in with its turret on the player, and fires.
    Chase,
    /// Runs away, laying mines.
    Evade,
    /// Charges, firing and laying every mine, and blows up on contact.
    Suicide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CommanderPhase {
    /// Fires fans of rockets.
    Siege,
    /// Calls an escort, and throws carpets of mines that go off in chains.
    Minestorm,
    /// Comes straight for the player, through the walls.
    Rampage,
}

#[derive(Clone, Debug)]
pub struct Tank {
    pub id: Id,
    pub kind: TankKind,
    pub behaviour: Behaviour,
    pub body: Body,
    /// Of the hull.
    pub yaw: f32,
    pub previous_yaw: f32,
    /// In the world, not relative to the hull.
    pub turret_yaw: f32,
    pub previous_turret_yaw: f32,
    /// Of the launcher.
    pub pitch: f32,
    pub health: f32,
    pub max_health: f32,
    /// Rises from 0 to 1 before a shot, and is 0 otherwise.
    pub wind_up: f32,
    /// Metres that the tracks have rolled forward.
    pub odometer: f32,
    pub mines: u8,
}

impl Tank {
    /// The hull's yaw, a fraction `t` of the way through the last tick.
    pub fn yaw_at(&self, t: f32) -> f32 {
        angle::between(self.previous_yaw, self.yaw, t)
    }

    pub fn turret_yaw_at(&self, t: f32) -> f32 {
        angle::between(self.previous_turret_yaw, self.turret_yaw, t)
    }

    /// Where its rockets start.
    pub fn muzzle(&self) -> Vec3 {
        self.body.position + Vec3::Y * 1.9 + angle::direction(self.turret_yaw, self.pitch) * 1.3
    }
}
