//! Pickups: where they lie, and what each gives.

use super::tuning::*;
use super::{Arena, Event, Field};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use sim::angle;
use sim::multiplayer::Seat;
use sim::rng::Rng;
use std::f32::consts::{PI, TAU};

pub const PICKUPS: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PickupKind {
    Repair,
    Rockets,
    /// Multiplies damage for a while.
    Overdrive,
}

#[derive(Clone, Copy, Debug)]
pub struct Pickup {
    pub kind: PickupKind,
    /// On the ground, the water or a deck.
    pub position: Vec3,
    /// The tick from which it is there.
    pub returns_at: u32,
}

/// Where the map has them. In the valley, overdrive is in the middle, and round it repairs on an
/// outer ring alternate with rockets on an inner.
pub(super) fn place(field: &Field, rng: &mut Rng) -> [Pickup; PICKUPS] {
    let first = rng.spread(PI);
    std::array::from_fn(|index| {
        if let Some(&(kind, position)) = field.pickups.get(index) {
            return Pickup { kind, position, returns_at: 0 };
        }
        let (kind, outward) = match index {
            0 => (PickupKind::Overdrive, 0.0),
            _ if index % 2 == 0 => (PickupKind::Rockets, 0.42),
            _ => (PickupKind::Repair, 0.66),
        };
        let yaw = first + index as f32 * TAU / (PICKUPS - 1) as f32;
        let place = angle::heading(yaw) * (outward * RADIUS);
        Pickup { kind, position: place.with_y(field.surface(place)), returns_at: 0 }
    })
}

impl Arena {
    /// Those that are there now.
    pub fn pickups(&self) -> impl Iterator<Item = &Pickup> {
        self.pickups.iter().filter(|pickup| pickup.returns_at <= self.now)
    }

    /// A tank leaves what it has no use for.
    pub(super) fn collect(&mut self, seat: Seat) {
        let Some(tank) = self.tanks[seat].as_mut().filter(|tank| tank.is_alive()) else { return };
        let specs = tank.kind.specs();
        for pickup in self.pickups.iter_mut().filter(|pickup| pickup.returns_at <= self.now) {
            if !tank.reaches(pickup.position, PICKUP_RADIUS) {
                continue;
            }
            match pickup.kind {
                PickupKind::Repair if tank.health < specs.armour => {
                    tank.health = tank.health.saturating_add(REPAIR).min(specs.armour);
                }
                PickupKind::Rockets if tank.rockets < specs.rockets => tank.rockets = specs.rockets,
                PickupKind::Overdrive => tank.overdrive_until = self.now + OVERDRIVE_TICKS,
                PickupKind::Repair | PickupKind::Rockets => continue,
            }
            pickup.returns_at = self.now + PICKUP_RETURN_TICKS;
            self.events.push(Event::Collected { seat, kind: pickup.kind });
        }
    }
}
