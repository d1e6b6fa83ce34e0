//! Bolts and rockets in flight, and the harm that they do.

use super::tuning::*;
use super::{Arena, Event, Tank, Weapon};
use glam::Vec3;
use sim::multiplayer::{MAX_PLAYERS, Seat};
use sim::{Id, TICK, cheapest};

/// A rocket keeps above the ground this far ahead of it, by this much, until its target is nearer.
const SKIM_REACH: f32 = 14.0;
const SKIM_HEIGHT: f32 = 1.6;

#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub id: Id,
    /// It never harms them.
    pub owner: Seat,
    pub weapon: Weapon,
    pub gun: &'static Gun,
    pub overdriven: bool,
    pub target: Option<Seat>,
    pub position: Vec3,
    /// Where it was a tick ago.
    pub previous: Vec3,
    /// A unit vector.
    pub direction: Vec3,
    /// In ticks.
    pub age: u32,
}

impl Shot {
    /// Where to draw it, a fraction `t` of the way through the last tick.
    pub fn position_at(&self, t: f32) -> Vec3 {
        self.previous.lerp(self.position, t)
    }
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
pub struct Burst {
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
            shot.gun.steering > 0.0
                && shot.target == Some(seat)
                && shot.direction.dot(tank.middle() - shot.position) > 0.0
        };
        self.living(seat).is_some_and(|tank| self.shots.iter().any(|shot| hunts(shot, tank)))
    }

    /// Moves every shot by one tick. Those that end become events, and harm nobody yet.
    pub(super) fn fly_shots(&mut self) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| {
            let Some(struck) = self.fly(shot) else { return true };
            let &mut Shot { position, owner, weapon, gun, overdriven, .. } = shot;
            let damage = gun.damage * if overdriven { OVERDRIVE_FACTOR } else { 1 };
            let burst = Burst { position, owner, weapon, struck, damage, radius: gun.blast_radius };
            if struck != Struck::Air || weapon == Weapon::Rocket {
                self.events.push(Event::Burst(burst));
            }
            false
        });
        self.shots = shots;
    }

    fn fly(&self, shot: &mut Shot) -> Option<Struck> {
        if shot.gun.steering > 0.0 {
            shot.direction =
                shot.direction.rotate_towards(self.course_of(shot), shot.gun.steering * TICK);
        }
        let (from, direction) = (shot.position, shot.direction);
        let unhindered = from + direction * (shot.gun.speed * TICK);
        let ground = self.terrain.ray(from, unhindered);
        (shot.previous, shot.position) = (from, ground.unwrap_or(unhindered));
        shot.age += 1;

        let way = from.distance(shot.position);
        let met = self.enemies(shot.owner).filter_map(|(seat, tank)| {
            Some((seat, meets_ball(from, direction, tank.middle(), tank.kind.specs().radius)?))
        });
        match (cheapest(met, |&(_, along)| along), ground) {
            (Some((seat, along)), _) if along <= way => {
                shot.position = from + direction * along;
                Some(Struck::Tank(seat))
            }
            (_, Some(point)) if self.terrain.is_water(point) => Some(Struck::Water),
            (_, Some(_)) => Some(Struck::Ground),
            _ => (shot.age >= shot.gun.flight_ticks).then_some(Struck::Air),
        }
    }

    /// The direction that a guided shot wants to take.
    fn course_of(&self, shot: &Shot) -> Vec3 {
        let Some(target) = shot.target.and_then(|seat| self.living(seat)) else {
            let mark = shot.position + shot.direction.with_y(0.0) * (2.0 * SKIM_REACH);
            return (mark.with_y(self.terrain.surface(mark)) - shot.position).normalize_or(Vec3::Y);
        };
        let distance = target.middle().distance(shot.position);
        let lead = target.craft.velocity.with_y(0.0) * (0.6 * distance / shot.gun.speed);
        let course = (target.middle() + lead - shot.position).normalize_or(shot.direction);
        let mut mark = shot.position + course * SKIM_REACH;
        if distance > SKIM_REACH {
            mark.y = mark.y.max(self.terrain.surface(mark) + SKIM_HEIGHT);
        }
        (mark - shot.position).normalize_or(shot.direction)
    }

    /// Deals out the damage of this tick's bursts.
    pub(super) fn suffer_bursts(&mut self) {
        for index in 0..self.events.len() {
            let Event::Burst(burst) = self.events[index] else { continue };
            if burst.radius > 0.0 {
                self.forest.scorch(burst.position, burst.radius);
            }
            for seat in (0..MAX_PLAYERS).filter(|&seat| seat != burst.owner) {
                let Some(tank) = self.living(seat) else { continue };
                let gap = tank.middle().distance(burst.position) - tank.kind.specs().radius;
                let share = match burst.struck {
                    Struck::Tank(struck) if struck == seat => 1.0,
                    _ if burst.radius > 0.0 => 1.0 - gap.max(0.0) / burst.radius,
                    _ => 0.0,
                };
                self.harm(seat, (f32::from(burst.damage) * share) as u8, &burst);
            }
        }
    }

    fn harm(&mut self, victim: Seat, damage: u8, &Burst { owner: by, weapon, .. }: &Burst) {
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
        tank.respawns_at = self.now + RESPAWN_TICKS;
        self.forest.scorch(tank.middle(), WRECK_FIRE_RADIUS);
        if let Some(killer) = &mut self.tanks[by] {
            killer.score.kills += 1;
            killer.score.points += 1;
        }
        self.events.push(Event::Killed { victim, by, weapon });
    }
}

/// How far along a ray it first comes within `radius` of `centre`.
fn meets_ball(from: Vec3, direction: Vec3, centre: Vec3, radius: f32) -> Option<f32> {
    let nearest = (centre - from).dot(direction);
    let half_chord_squared = radius * radius - centre.distance_squared(from + direction * nearest);
    let half_chord = (half_chord_squared >= 0.0).then(|| half_chord_squared.sqrt())?;
    (nearest + half_chord >= 0.0).then_some((nearest - half_chord).max(0.0))
}
