//! Guns, missiles, and the damage that they do.

use super::tuning::*;
use super::{Event, Kind, Target, Unit, Upgrade, War};
use glam::Vec3;
use sim::TICK;
use sim::multiplayer::Seat;
use sim::projectile::Projectile;

/// No unit's box, with a missile's fuse, reaches farther than this from its middle, in metres.
const WIDEST_UNIT: f32 = 19.0;
/// A missile aims this share of the remaining distance above its target, and so clears low hills.
const LOFT: f32 = 0.16;
/// In metres. From here on it aims straight.
const DIVE: f32 = 40.0;

pub type Missile = Projectile<Guidance>;

#[derive(Clone, Copy, Debug)]
pub struct Guidance {
    /// Whose it is.
    pub seat: Seat,
    target: Option<Target>,
}

impl Unit {
    /// Whether its gun reaches `point`.
    pub(super) fn can_hit(&self, point: Vec3) -> bool {
        let in_range = self.position().distance(point) <= self.kind.specs().range;
        in_range && (self.kind != Kind::Plane || self.faces(point))
    }

    fn faces(&self, point: Vec3) -> bool {
        (point - self.position()).with_y(0.0).normalize_or_zero().dot(self.heading()) > FORWARD_ARC
    }
}

impl War {
    /// Where a round from the unit's gun struck in this tick, if it fired one. Guns keep time with
    /// the clock, so that a client needs no word of each round.
    pub fn gunfire(&self, unit: &Unit) -> Option<Vec3> {
        let is_due = (self.now + 7 * unit.id.slot() as u32).is_multiple_of(GUN_TICKS);
        let target = unit.target.filter(|_| is_due && self.verdict.is_none())?;
        self.locate(target).filter(|&point| unit.can_hit(point))
    }

    /// What the unit's missile would fly at if its player launched it now.
    pub fn lock(&self, unit: &Unit) -> Option<Target> {
        if self.steering(unit.seat()).is_some_and(|steered| steered.id == unit.id) {
            return self.nearest_enemy(unit.seat(), unit.position(), |point| unit.faces(point));
        }
        let engaged = unit.target.filter(|&target| self.locate(target).is_some());
        engaged.or_else(|| self.nearest_enemy(unit.seat(), unit.position(), |_| true))
    }

    /// Gives `visit` each enemy within `radius`, where it is, and its kind if it is a unit.
    pub(super) fn enemies_near(
        &self,
        seat: Seat,
        point: Vec3,
        radius: f32,
        mut visit: impl FnMut(Target, Vec3, Option<Kind>),
    ) {
        self.grid.near(point, radius, |slot| {
            let unit = &self.units[slot];
            if !self.are_allies(unit.seat(), seat) && unit.health > 0 {
                visit(Target::Unit(unit.id), unit.position(), Some(unit.kind));
            }
        });
        for (target, site) in self.enemy_sites(seat) {
            if site.middle().distance_squared(point) <= radius * radius {
                visit(target, site.middle(), None);
            }
        }
    }

    fn nearest_enemy(&self, seat: Seat, from: Vec3, fits: impl Fn(Vec3) -> bool) -> Option<Target> {
        let mut best = (f32::MAX, None);
        self.enemies_near(seat, from, MISSILE_RANGE, |enemy, point, _| {
            if from.distance_squared(point) < best.0 && fits(point) {
                best = (from.distance_squared(point), Some(enemy));
            }
        });
        best.1
    }

    pub(super) fn fire(&mut self) {
        for slot in self.slots() {
            let unit = &self.units[slot];
            let (Some(target), Some(_)) = (unit.target, self.gunfire(unit)) else { continue };
            let damage = match target {
                Target::Unit(victim) => unit.kind.damage_to(self.units[victim.slot()].kind),
                Target::Site(_) => unit.kind.specs().damage,
            };
            let seat = unit.seat();
            let is_alone = self.players[seat].steering != Some(unit.id);
            if is_alone && self.now >= unit.loaded_at + AUTO_LAUNCH_TICKS {
                self.launch(slot);
            }
            self.hit(target, damage as u32 * self.research(seat).percent(Upgrade::Guns), seat);
        }
        for index in 0..self.sites.len() {
            let site = self.sites[index];
            let reload = site.kind.specs().reload_ticks;
            let is_due =
                reload.is_some_and(|ticks| (self.now + 7 * index as u32).is_multiple_of(ticks));
            if let Some(seat) = site.owner.filter(|_| is_due && site.works()) {
                let at = self.nearest_enemy(seat, site.middle(), |_| self.verdict.is_none());
                self.sites[index].target = at;
                if at.is_some() {
                    self.spawn_missile(Target::Site(index as u8), at);
                }
            }
        }
    }

    /// Launches a unit's missile, if it has one.
    pub(super) fn launch(&mut self, slot: usize) {
        let unit = self.units[slot];
        if self.now >= unit.loaded_at {
            let is_steered = self.players[unit.seat()].steering == Some(unit.id);
            let reload = if is_steered { STEERED_RELOAD_TICKS } else { RELOAD_TICKS };
            self.units[slot].loaded_at = self.now + reload;
            self.spawn_missile(Target::Unit(unit.id), self.lock(&unit));
        }
    }

    /// Sets a missile on its way.
    pub(super) fn spawn_missile(&mut self, from: Target, at: Option<Target>) {
        let start = match from {
            Target::Unit(id) => self.unit(id).map(|unit| {
                let rise = if unit.kind.flies() { -0.8 } else { 1.0 };
                let position = unit.position() + Vec3::Y * (rise * unit.kind.specs().half_size.y);
                (unit.seat(), position, unit.body.rotation * Vec3::NEG_Z)
            }),
            Target::Site(index) => self.sites.get(usize::from(index)).and_then(|site| {
                Some((site.owner?, site.middle() + Vec3::Y * site.half_size().y, Vec3::Y))
            }),
        };
        let Some((seat, position, ahead)) = start else { return };
        let aim = at.and_then(|target| self.locate(target));
        let direction = aim.map_or(ahead, |point| lofted(position, point));
        let id = self.missile_ids.issue();
        let guidance = Guidance { seat, target: at };
        self.missiles.push(Missile::new(id, position, direction, MISSILE_SPEED, guidance));
        self.events.push(Event::Launched { from, at });
    }

    /// On a client they are harmless: only the server has `does_damage`.
    pub(super) fn fly_missiles(&mut self, does_damage: bool) {
        let mut missiles = std::mem::take(&mut self.missiles);
        missiles.retain_mut(|missile| {
            if let Some(point) = missile.payload.target.and_then(|target| self.locate(target)) {
                let wanted = lofted(missile.position, point);
                let turned = missile.direction.move_towards(wanted, MISSILE_TURN_RATE * TICK);
                missile.direction = turned.normalize_or(wanted);
            }
            // A proximity fuse needs no trace: only where each tick ends is tested.
            missile.advance();
            let (seat, position) = (missile.payload.seat, missile.position);
            let victim = self.struck_by(seat, position);
            let bursts = victim.is_some()
                || missile.age == MISSILE_TICKS
                || position.y <= self.terrain.surface(position);
            self.events.extend(bursts.then_some(Event::Explosion(position)));
            if bursts && does_damage {
                self.forest.ignite_near(position, FIRE_RADIUS);
                victim.into_iter().for_each(|it| self.hit(it, 100 * MISSILE_DAMAGE as u32, seat));
            }
            !bursts
        });
        self.missiles = missiles;
    }

    fn struck_by(&self, seat: Seat, position: Vec3) -> Option<Target> {
        let mut victim = None;
        self.grid.near(position, WIDEST_UNIT, |slot| {
            let unit = &self.units[slot];
            let is_enemy = !self.are_allies(unit.seat(), seat) && unit.health > 0;
            if is_enemy && unit.collider().nearest(position).distance(position) <= MISSILE_FUSE {
                victim = Some(Target::Unit(unit.id));
            }
        });
        victim.or_else(|| {
            let mut sites = self.enemy_sites(seat);
            sites
                .find(|(_, site)| {
                    (position - site.middle()).abs().cmple(site.half_size() + MISSILE_FUSE).all()
                })
                .map(|it| it.0)
        })
    }

    /// A weapon's damage, in hundredths, which armour lessens.
    fn hit(&mut self, victim: Target, hundredths: u32, by: Seat) {
        if let Some(side) = self.side_of(victim) {
            let armour = self.research(side).percent(Upgrade::Armour);
            self.apply_damage(victim, ((hundredths + armour / 2) / armour) as i32, by);
        }
    }

    pub(super) fn apply_damage(&mut self, victim: Target, damage: i32, by: Seat) {
        if self.locate(victim).is_none() {
            return;
        }
        match victim {
            Target::Unit(id) => {
                let is_enemy = !self.are_allies(id.seat(), by);
                let unit = &mut self.units[id.slot()];
                unit.health -= damage;
                if unit.health <= 0 && is_enemy && self.verdict.is_none() {
                    self.players[by].score.kills += 1;
                    self.players[by].score.points += unit.kind.specs().cost as i32;
                }
            }
            Target::Site(index) if self.verdict.is_none() => {
                let site = &mut self.sites[usize::from(index)];
                site.health = (site.health - damage).max(0);
                if let (0, Some(seat)) = (site.health, site.owner) {
                    self.events.push(Event::Razed(index.into()));
                    self.players[by].score.points += site.kind.specs().cost as i32;
                    if site.is_headquarters() {
                        self.defeat(seat, by);
                    }
                }
            }
            Target::Site(_) => {}
        }
    }
}

fn lofted(from: Vec3, to: Vec3) -> Vec3 {
    let rise = LOFT * (from.distance(to) - DIVE).max(0.0);
    (to + Vec3::Y * rise - from).normalize_or(Vec3::Y)
}
