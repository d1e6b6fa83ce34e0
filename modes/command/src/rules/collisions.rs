//! What happens when a unit runs into another, a building or the ground.

use super::tuning::*;
use super::{Event, Target, Unit, War};

/// No two units touch whose middles are farther apart than this, in metres.
const MAX_CONTACT_DISTANCE: f32 = 31.0;
/// Slower than this, in m/s, a collision is not heard.
const AUDIBLE_SPEED: f32 = 6.0;
/// A unit stands if the squares of its speed and its spin come to less than this.
const REST_THRESHOLD: f32 = 0.5;

impl Unit {
    fn is_moving(&self) -> bool {
        self.body.velocity.length_squared() + self.body.spin.length_squared() > REST_THRESHOLD
    }

    /// A quick test, along the line between the two, which rules out most neighbours.
    fn may_touch(&self, other: &Self) -> bool {
        let between = other.position() - self.position();
        let extent = |unit: &Self| {
            (unit.body.rotation.conjugate() * between).abs().dot(unit.kind.specs().half_size)
        };
        between.length_squared() <= extent(self) + extent(other)
    }
}

impl War {
    pub(super) fn collide(&mut self) {
        let mut near = std::mem::take(&mut self.scratch);
        for slot in self.slots() {
            near.clear();
            let unit = &self.units[slot];
            // One that stands is left for whatever meets it to find.
            if unit.is_moving() {
                self.grid.near(unit.position(), MAX_CONTACT_DISTANCE, |index| {
                    let other = &self.units[index];
                    if (index > slot || !other.is_moving()) && unit.may_touch(other) {
                        near.push(index);
                    }
                });
            }
            near.iter().for_each(|&other| self.collide_with_unit(slot, other));
            self.collide_with_site(slot);
            self.collide_with_ground(slot);
        }
        self.scratch = near;
    }

    fn collide_with_unit(&mut self, first: usize, second: usize) {
        let [mut one, mut other] = [first, second].map(|slot| self.units[slot].collider());
        let Some(contact) = one.contact(&other) else { return };
        let speed = one.rebound(&mut other, contact);
        (self.units[first].body, self.units[second].body) = (one.body, other.body);
        self.events.extend((speed > AUDIBLE_SPEED).then_some(Event::Collision(contact.point)));
        let pair = [first, second].map(|slot| self.units[slot]);
        let is_crewed = |unit: &Unit| self.players[unit.seat()].steering != Some(unit.id);
        // Friends jostle in a crowd, and a player cannot prevent it unless they steer an aircraft.
        let is_harmless = self.are_allies(pair[0].seat(), pair[1].seat())
            && (pair.iter().all(is_crewed) || pair.iter().all(|unit| !unit.kind.flies()));
        if !is_harmless {
            for (unit, by) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                let damage = self.collision_damage(unit.id.slot(), speed);
                self.apply_damage(Target::Unit(unit.id), damage, by.seat());
            }
        }
    }

    fn collide_with_site(&mut self, slot: usize) {
        let unit = self.units[slot];
        let site = &self.sites[unit.nearest_site];
        let (mut collider, mut building) = (unit.collider(), site.collider());
        let Some(contact) = collider.contact(&building).filter(|_| site.stands()) else { return };
        let is_friendly = self.is_friendly(site, unit.seat());
        let speed = collider.rebound(&mut building, contact);
        self.units[slot].body = collider.body;
        let damage =
            if unit.kind.flies() { unit.health } else { self.collision_damage(slot, speed) };
        if damage > 0 {
            self.events.push(Event::Collision(contact.point));
            self.apply_damage(Target::Unit(unit.id), damage, unit.seat());
            if !is_friendly {
                self.apply_damage(
                    Target::Site(unit.nearest_site as u8),
                    RAMMED_SITE_DAMAGE,
                    unit.seat(),
                );
            }
        }
    }

    fn collide_with_ground(&mut self, slot: usize) {
        let unit = &self.units[slot];
        if unit.kind.flies()
            && self.terrain.altitude(unit.position()) < MAX_CONTACT_DISTANCE
            && unit.collider().corners().any(|corner| self.terrain.altitude(corner) <= 0.0)
        {
            self.apply_damage(Target::Unit(unit.id), unit.health, unit.seat());
        }
    }

    /// Gives the damage that a unit takes from meeting something at `speed`.
    fn collision_damage(&mut self, slot: usize, speed: f32) -> i32 {
        let unit = &mut self.units[slot];
        if !unit.kind.flies() {
            ((speed - HARMLESS_SPEED).max(0.0) * RAMMING_DAMAGE) as i32
        } else if unit.tumbling == 0 {
            unit.tumbling = TUMBLING_TICKS;
            (unit.kind.specs().health as f32 * MID_AIR_LOSS) as i32
        } else {
            0
        }
    }
}
