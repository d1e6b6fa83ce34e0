//! Power-ups: what each gives, and how more arrive.

use super::state::LevelState;
use super::tuning::*;
use super::{Event, Jetpack, Periscope, Player};
use glam::Vec3;
use sim::{Id, TICK, World, angle, min_by_cost};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KitSize {
    Small,
    Medium,
    Large,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    FirstAid(KitSize),
    Missiles,
    /// A mine that can be picked up, whose light is blue.
    Mine,
    Dynamite,
    Periscope,
    Map,
    Radar,
    Jetpack,
}

/// A power-up that lies waiting.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub id: Id,
    pub kind: ItemKind,
    /// On the ground.
    pub position: Vec3,
}

/// The state of the missile drops.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Resupply {
    /// How long the player has been without a missile.
    empty_seconds: f32,
    /// The last pack dropped for them. The next one replaces it.
    dropped: Option<Id>,
}

impl ItemKind {
    fn bit(self) -> u32 {
        1 << match self {
            ItemKind::FirstAid(_) => 0,
            ItemKind::Missiles => 1,
            ItemKind::Mine => 2,
            ItemKind::Dynamite => 3,
            ItemKind::Periscope => 4,
            ItemKind::Map => 5,
            ItemKind::Radar => 6,
            ItemKind::Jetpack => 7,
        }
    }
}

impl Player {
    /// Whether they would pick this up. What they have no use for stays where it is.
    pub fn wants(&self, kind: ItemKind) -> bool {
        match kind {
            ItemKind::FirstAid(_) => self.health < MAX_HEALTH,
            ItemKind::Missiles => self.missiles < MAX_MISSILES,
            ItemKind::Mine => self.mines < MAX_MINES,
            ItemKind::Dynamite => self.dynamite < MAX_DYNAMITE,
            ItemKind::Periscope => self.periscope.is_none(),
            ItemKind::Map => !self.has_map,
            ItemKind::Radar => !self.has_radar,
            ItemKind::Jetpack => self.jetpack.is_none(),
        }
    }

    fn take(&mut self, kind: ItemKind) {
        match kind {
            ItemKind::FirstAid(size) => {
                self.health = (self.health + size.healing()).min(MAX_HEALTH)
            }
            ItemKind::Missiles => {
                self.missiles = (self.missiles + MISSILES_PER_PACK).min(MAX_MISSILES);
            }
            ItemKind::Mine => self.mines += 1,
            ItemKind::Dynamite => self.dynamite += 1,
            ItemKind::Periscope => self.periscope = Some(Periscope::default()),
            ItemKind::Map => self.has_map = true,
            ItemKind::Radar => self.has_radar = true,
            ItemKind::Jetpack => self.jetpack = Some(Jetpack { fuel: 1.0, thrust: 0.0 }),
        }
    }
}

impl LevelState {
    pub fn add_item(&mut self, kind: ItemKind, position: Vec3) -> Id {
        let id = self.ids.issue();
        let floor = self.world.trace_ray(position + Vec3::Y * 0.5, Vec3::NEG_Y, f32::MAX);
        self.items.push(Item { id, kind, position: floor.map_or(position, |hit| hit.point) });
        id
    }

    /// Picks up what the player stands on or, for a `cheat`, whatever they can carry.
    pub fn tick_items(&mut self, cheat: bool) {
        let Self { player, items, events, .. } = self;
        events.extend(cheat.then_some(Event::Cheated));
        items.retain(|&Item { id, kind, position }| {
            let near =
                position.distance_squared(player.body.position) <= PICK_UP_REACH * PICK_UP_REACH;
            let taken = (near || cheat) && player.wants(kind);
            if taken {
                player.take(kind);
                let first = player.familiar & kind.bit() == 0;
                player.familiar |= kind.bit();
                events.push(Event::PickedUp { id, kind, position, first });
            }
            !taken
        });
        self.resupply();
    }

    /// A wreck may leave something useful.
    pub fn drop_loot(&mut self, position: Vec3) {
        if self.rng.chance(self.params().kit_chance) {
            self.add_item(ItemKind::FirstAid(KitSize::Small), position);
        } else if self.rng.chance(LOOT_CHANCE) {
            self.add_item(ItemKind::Missiles, position);
        }
    }

    /// The middle of a room next to the player's: the one most nearly ahead of them.
    pub fn drop_zone(&mut self) -> Vec3 {
        let feet = self.player.body.position;
        let ahead = angle::heading(self.player.yaw);
        self.routes.search_all(&self.world, feet);
        let next_door = self.routes.iter().filter(|route| route.steps == 1);
        let zone = min_by_cost(next_door, |route| -(route.centre - feet).dot(ahead));
        zone.or(self.routes.iter().next()).map_or(feet, |route| route.centre)
    }

    /// Ensures that a level cannot be lost for lack of missiles.
    fn resupply(&mut self) {
        let waited = &mut self.resupply.empty_seconds;
        *waited = if self.player.missiles == 0 { *waited + TICK } else { 0.0 };
        if *waited < RESUPPLY_SECONDS {
            return;
        }
        *waited = 0.0;
        self.routes.search_all(&self.world, self.player.body.position);
        let at_hand = |item: &Item| {
            let route = self.routes.to(&self.world, item.position);
            item.kind == ItemKind::Missiles && route.is_some_and(|r| r.steps <= RESUPPLY_STEPS)
        };
        if !self.items.iter().any(at_hand) {
            let position = self.drop_zone();
            self.items.retain(|item| Some(item.id) != self.resupply.dropped);
            self.resupply.dropped = Some(self.add_item(ItemKind::Missiles, position));
            self.events.push(Event::Resupplied { position });
        }
    }
}
