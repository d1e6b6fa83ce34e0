//! Locking on, and firing.

use super::tuning::*;
use super::{Arena, Command, Event, Shot, Tank, Warhead, Weapon};
use glam::Vec3;
use sim::multiplayer::Seat;
use sim::{World, angle, min_by_cost};

/// A rocket leaves this much above the line of sight, in metres for each metre, to clear the
/// ground.
const ROCKET_LOFT: f32 = 0.16;
/// A replica keeps no more shots than this, whatever it is told.
pub(super) const MAX_SHOTS: usize = 256;

impl Arena {
    /// The direction in which `tank`'s cannon fires: to where the locked tank will be, or else
    /// along the sights and over the ground.
    pub fn line_of_fire(&self, tank: &Tank) -> Vec3 {
        let (mount, ahead) = (tank.gun_mount(), angle::heading(tank.aim));
        let aim_point = match tank.lock.and_then(|seat| self.living(seat)) {
            Some(target) => {
                let seconds = |to: Vec3| to.distance(mount) / tank.kind.specs().cannon.speed;
                let after = |seconds: f32| target.middle() + target.craft.velocity * seconds;
                let aim_point = after(seconds(after(seconds(target.middle()))));
                let altitude = self.field.altitude(target.middle());
                aim_point.with_y(self.field.surface(aim_point) + altitude)
            }
            None => {
                let aim_point = mount + ahead * IDLE_RANGE;
                aim_point.with_y(self.field.surface(aim_point) + GUN_HEIGHT)
            }
        };
        (aim_point - mount).normalize_or(ahead)
    }

    /// Locks the tank nearest `seat`'s sights, of those that it can see.
    pub(super) fn update_lock(&mut self, seat: Seat) {
        let Some(tank) = self.living(seat) else { return };
        let in_sights = self.enemies(seat).filter_map(|(seat, other)| {
            let offset = other.middle() - tank.gun_mount();
            let (angle_off, distance) = (angle::turn_to(tank.aim, offset), offset.length());
            let locked = angle_off.abs() < LOCK_ANGLE + other.kind.specs().radius / distance
                && distance < LOCK_RANGE
                && self.field.sees(tank.gun_mount(), other.gun_mount());
            locked.then_some((seat, angle_off.abs() + LOCK_ANGLE * distance / LOCK_RANGE))
        });
        let lock = min_by_cost(in_sights, |&(_, cost)| cost).map(|(seat, _)| seat);
        if let Some(tank) = &mut self.tanks[seat] {
            tank.lock = lock;
        }
    }

    /// Fires whatever `command` asks for, if it is loaded.
    pub(super) fn fire_weapons(&mut self, seat: Seat, command: &Command) {
        self.update_lock(seat);
        let may_fire = self.ending.is_none() && !self.is_counting_down();
        for (weapon, held) in [(Weapon::Cannon, command.cannon), (Weapon::Rocket, command.rocket)] {
            let Some(tank) = &mut self.tanks[seat] else { return };
            let cost = u8::from(weapon == Weapon::Rocket);
            let loaded = tank.loaded_at[weapon as usize] <= self.now && tank.rockets >= cost;
            if held && loaded && tank.is_alive() && may_fire {
                tank.loaded_at[weapon as usize] = self.now + tank.kind.gun(weapon).reload_ticks;
                tank.rockets -= cost;
                tank.shielded_until = tank.shielded_until.min(self.now);
                self.fire(seat, weapon);
            }
        }
    }

    pub(super) fn fire(&mut self, seat: Seat, weapon: Weapon) {
        let Some(&tank) = self.living(seat).filter(|_| self.shots.len() < MAX_SHOTS) else {
            return;
        };
        let loft = if weapon == Weapon::Rocket { ROCKET_LOFT } else { 0.0 };
        let direction = (self.line_of_fire(&tank) + Vec3::Y * loft).normalize();
        let (gun, overdriven) = (tank.kind.gun(weapon), tank.overdrive_until > self.now);
        let warhead = Warhead { owner: seat, weapon, gun, overdriven, target: tank.lock };
        let id = self.last_shot.issue();
        self.shots.push(Shot::new(id, tank.gun_mount(), direction, gun.speed, warhead));
        self.tanks[seat] = Some(Tank { shots: tank.shots + 1, ..tank });
        self.events.push(Event::Fired { seat, weapon });
    }
}
