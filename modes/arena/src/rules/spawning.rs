//! Where a new tank appears.

use super::tuning::*;
use super::{Arena, Craft, Tank};
use glam::Vec3;
use sim::multiplayer::Seat;
use sim::{angle, flat_distance, min_by_cost};
use std::f32::consts::PI;

/// Places tried for each new tank: alone, and on a side, whose own ground few of them are on.
const TRIES: [usize; 2] = [12, 40];
/// A place that is a metre too near an enemy is as bad as one that is this many too far.
const CROWDING_COST: f32 = 4.0;
/// In metres: from its base, from an enemy, and from any other tank.
const BASE_DISTANCE: f32 = 50.0;
const SAFE_DISTANCE: f32 = 50.0;
const ELBOW_ROOM: f32 = 14.0;

impl Arena {
    /// Gives `seat` a new tank in place of `old`, facing the middle: near the fight, or near its base.
    pub(super) fn spawn(&mut self, seat: Seat, old: Tank) {
        // Its side must be known, to tell who its enemies are.
        self.tanks[seat] = Some(old);
        let tries = (0..TRIES[usize::from(old.side.is_some())]).map(|_| {
            let place = self.any_place();
            (place, self.spawn_cost(seat, place))
        });
        let (place, _) = min_by_cost(tries, |&(_, cost)| cost).unwrap_or_default();
        let (yaw, specs) = (angle::yaw_of(-place), old.kind.specs());
        self.tanks[seat] = Some(Tank {
            craft: Craft::hovering(place, yaw, &self.field),
            aim: yaw,
            lock: None,
            health: specs.armour,
            rockets: specs.rockets,
            life: old.life.wrapping_add(1),
            shielded_until: self.now + self.countdown() + SHIELD_TICKS,
            held: self.countdown(),
            overdrive_until: 0,
            ..old
        });
    }

    fn any_place(&mut self) -> Vec3 {
        let rng = &mut self.rng;
        match &self.field.roads {
            Some(roads) => roads.any_place(rng),
            None => angle::heading(rng.spread(PI)) * (self.field.radius * rng.between(0.25, 0.85)),
        }
    }

    fn spawn_cost(&self, seat: Seat, place: Vec3) -> f32 {
        let distance = |(_, tank): (Seat, &Tank)| flat_distance(tank.craft.position, place);
        let enemy = self.enemies(seat).map(distance).reduce(f32::min);
        let Some(side) = self.side(seat) else {
            let enemy = enemy.unwrap_or(flat_distance(place, Vec3::ZERO));
            let spare = enemy - SPAWN_DISTANCE * self.field.radius / RADIUS;
            return spare.max(-CROWDING_COST * spare);
        };
        let anybody = self.others(seat).map(distance).reduce(f32::min);
        let shortfall =
            |gap: Option<f32>, wanted: f32| gap.map_or(0.0, |it| (wanted - it).max(0.0));
        (flat_distance(place, self.base(side)) - BASE_DISTANCE).abs()
            + CROWDING_COST * (shortfall(enemy, SAFE_DISTANCE) + shortfall(anybody, ELBOW_ROOM))
    }
}
