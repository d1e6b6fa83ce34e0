//! Bolts and rockets in flight, and the damage that they do.

use super::tuning::*;
use super::{Arena, Event, RuleSet, Tank, Weapon};
use glam::Vec3;
use level::terrain::WATER_LEVEL;
use sim::multiplayer::{MAX_PLAYERS, Seat};
use sim::projectile::{Flight, Projectile, ray_sphere};
use sim::{TICK, blast, min_by_cost};

/// A rocket keeps above the ground this far ahead of it, by this much, until its target is nearer.
const SKIM_REACH: f32 = 14.0;
const SKIM_HEIGHT: f32 = 1.6;
/// In metres. A wall that a shot has struck does not screen the near side from its blast.
const BLAST_MARGIN: f32 = 0.3;
/// In metres above the water: a shot that ends higher has struck a pier.
const SPLASH_HEIGHT: f32 = 0.1;

pub type Shot = Projectile<Warhead>;

#[derive(Clone, Copy, Debug)]
pub struct Warhead {
    /// It never harms them, or their team.
    pub owner: Seat,
    pub weapon: Weapon,
    pub gun: &'static Gun,
    pub overdriven: bool,
    pub target: Option<Seat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Struck {
    Tank(Seat),
    Ground,
    Water,
    Air,
}

/// The end of a shot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    pub position: Vec3,
    pub owner: Seat,
    pub weapon: Weapon,
    pub struck: Struck,
    pub damage: u8,
    /// Zero for a bolt that does not explode.
    pub radius: f32,
}

impl Arena {
    /// Whether a rocket is steering toward `seat`'s tank.
    pub fn is_hunted(&self, seat: Seat) -> bool {
        let hunts = |shot: &Shot, tank: &Tank| {
            shot.payload.gun.steering > 0.0
                && shot.payload.target == Some(seat)
                && shot.direction.dot(tank.middle() - shot.position) > 0.0
        };
        self.living(seat).is_some_and(|tank| self.shots.iter().any(|shot| hunts(shot, tank)))
    }

    /// Moves every shot by one tick. Those that end become events, and harm nobody yet.
    pub(super) fn fly_shots(&mut self) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| {
            let Some(struck) = self.fly(shot) else { return true };
            let (position, Warhead { owner, weapon, gun, overdriven, .. }) =
                (shot.position, shot.payload);
            let damage = gun.damage * if overdriven { OVERDRIVE_FACTOR } else { 1 };
            let impact =
                Impact { position, owner, weapon, struck, damage, radius: gun.blast_radius };
            if struck != Struck::Air || weapon == Weapon::Rocket {
                self.events.push(Event::Impact(impact));
            }
            false
        });
        self.shots = shots;
    }

    fn fly(&self, shot: &mut Shot) -> Option<Struck> {
        let Warhead { owner, gun, .. } = shot.payload;
        if gun.steering > 0.0 {
            shot.direction =
                shot.direction.rotate_towards(self.course_of(shot), gun.steering * TICK);
        }
        let flight = shot.fly(&self.field, |start, direction, _| {
            let met = self.enemies(owner).filter_map(|(seat, tank)| {
                let [enter, leave] =
                    ray_sphere(start, direction, tank.middle(), tank.kind.specs().radius)?;
                (leave >= 0.0).then_some((seat, enter.max(0.0)))
            });
            min_by_cost(met, |&(_, along)| along)
        });
        let is_splash = |at: Vec3| at.y < WATER_LEVEL + SPLASH_HEIGHT && self.field.is_water(at);
        match flight {
            Flight::HitTarget(seat) => Some(Struck::Tank(seat)),
            Flight::HitWorld { .. } if is_splash(shot.position) => Some(Struck::Water),
            Flight::HitWorld { .. } => Some(Struck::Ground),
            Flight::Flying if shot.age < gun.flight_ticks => None,
            Flight::Flying | Flight::OutOfBounds => Some(Struck::Air),
        }
    }

    /// The direction that a guided shot wants to take.
    fn course_of(&self, shot: &Shot) -> Vec3 {
        let Some(target) = shot.payload.target.and_then(|seat| self.living(seat)) else {
            let aim_point = shot.position + shot.direction.with_y(0.0) * (2.0 * SKIM_REACH);
            return (aim_point.with_y(self.field.surface(aim_point)) - shot.position)
                .normalize_or(Vec3::Y);
        };
        let distance = target.middle().distance(shot.position);
        let lead = target.craft.velocity.with_y(0.0) * (0.6 * distance / shot.speed);
        let course = (target.middle() + lead - shot.position).normalize_or(shot.direction);
        let mut aim_point = shot.position + course * SKIM_REACH;
        if distance > SKIM_REACH {
            aim_point.y = aim_point.y.max(self.field.surface(aim_point) + SKIM_HEIGHT);
        }
        (aim_point - shot.position).normalize_or(shot.direction)
    }

    /// Applies the damage of this tick's impacts.
    pub(super) fn apply_impacts(&mut self) {
        for index in 0..self.events.len() {
            let Event::Impact(impact) = self.events[index] else { continue };
            if impact.radius > 0.0 {
                self.forest.ignite_near(impact.position, impact.radius);
            }
            for seat in (0..MAX_PLAYERS).filter(|&seat| seat != impact.owner) {
                let tank = self.living(seat).filter(|_| !self.are_allies(seat, impact.owner));
                let Some(tank) = tank else { continue };
                let gap = tank.middle().distance(impact.position) - tank.kind.specs().radius;
                let share = match impact.struck {
                    Struck::Tank(struck) if struck == seat => 1.0,
                    _ if impact.radius <= 0.0 || gap >= impact.radius => 0.0,
                    _ if self.field.is_screened(tank.middle(), impact.position, BLAST_MARGIN) => {
                        0.0
                    }
                    _ => blast::falloff(gap, impact.radius),
                };
                self.apply_damage(seat, (f32::from(impact.damage) * share) as u8, &impact);
            }
        }
    }

    fn apply_damage(
        &mut self,
        victim: Seat,
        damage: u8,
        &Impact { owner: by, weapon, .. }: &Impact,
    ) {
        let Some(tank) = &mut self.tanks[victim] else { return };
        if damage == 0 || tank.shielded_until > self.now || self.ending.is_some() {
            return;
        }
        tank.health = tank.health.saturating_sub(damage);
        self.events.push(Event::Hit { victim, by, damage });
        if tank.is_alive() {
            return;
        }
        tank.score.deaths += 1;
        let has_flags = self.options.rules == RuleSet::Flag;
        tank.respawns_at = self.now + if has_flags { FLAG_RESPAWN_TICKS } else { RESPAWN_TICKS };
        self.forest.ignite_near(tank.middle(), WRECK_FIRE_RADIUS);
        if let Some(killer) = &mut self.tanks[by] {
            killer.score.kills += 1;
            killer.score.points += 1;
            if let Some(side) = killer.side.filter(|_| !has_flags) {
                self.side_scores[side as usize] += 1;
            }
        }
        self.events.push(Event::Killed { victim, by, weapon });
        self.drop_flag(victim);
    }
}
