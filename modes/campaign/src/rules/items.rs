//! Power-ups: what each gives, and how more arrive.

use super::state::LevelState;
use super::tuning::*;
use super::{Enemy, Event, Jetpack, Periscope, Player, Weapon, Wreck};
use glam::Vec3;
use level::maze::CELL_SIZE;
use sim::{Id, TICK, World, angle, flat_direction, min_by_cost};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KitSize {
    Small,
    Medium,
    Large,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    FirstAid(KitSize),
    /// With a pack of its ammunition.
    Weapon(Weapon),
    Ammo(Weapon),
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

/// The state of the drops of missiles, or of dynamite.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Resupply {
    /// How long the player has been without any.
    empty_seconds: f32,
    /// The last one dropped for them. The next one replaces it.
    dropped: Option<Id>,
}

impl ItemKind {
    pub const MISSILES: Self = Self::Ammo(Weapon::Launcher);

    /// Saved games hold these.
    fn bit(self) -> u32 {
        1 << match self {
            ItemKind::FirstAid(_) => 0,
            ItemKind::MISSILES => 1,
            ItemKind::Mine => 2,
            ItemKind::Dynamite => 3,
            ItemKind::Periscope => 4,
            ItemKind::Map => 5,
            ItemKind::Radar => 6,
            ItemKind::Jetpack => 7,
            ItemKind::Weapon(weapon) => 8 + weapon as u32,
            ItemKind::Ammo(weapon) => 16 + weapon as u32,
        }
    }
}

impl Player {
    /// Whether they would pick this up. What they have no use for stays where it is.
    pub fn wants(&self, kind: ItemKind) -> bool {
        match kind {
            ItemKind::FirstAid(_) => self.health < MAX_HEALTH,
            ItemKind::Weapon(weapon) if !self.owns[weapon] => true,
            ItemKind::Weapon(weapon) | ItemKind::Ammo(weapon) => {
                self.ammo[weapon] < weapon.specs().capacity
            }
            ItemKind::Mine => self.mines < MAX_MINES,
            ItemKind::Dynamite => self.dynamite < MAX_DYNAMITE,
            ItemKind::Periscope => self.periscope.is_none(),
            ItemKind::Map => !self.has_map,
            ItemKind::Radar => !self.has_radar,
            ItemKind::Jetpack => self.jetpack.is_none(),
        }
    }

    pub(super) fn take(&mut self, kind: ItemKind) {
        self.familiar |= kind.bit();
        match kind {
            ItemKind::FirstAid(size) => {
                self.health = (self.health + size.healing()).min(MAX_HEALTH)
            }
            ItemKind::Weapon(weapon) | ItemKind::Ammo(weapon) => {
                let WeaponSpecs { pack, capacity, .. } = *weapon.specs();
                self.ammo[weapon] = self.ammo[weapon].saturating_add(pack).min(capacity);
                if kind == ItemKind::Weapon(weapon)
                    && !std::mem::replace(&mut self.owns[weapon], true)
                {
                    self.hands.wanted = weapon;
                }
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
        let Self { player, items, events, wrecks, world, .. } = self;
        let (feet, eye) = (player.body.position, player.eye());
        // What lies under a wreck is taken from beside it.
        let beside = wrecks.iter().map(Wreck::hull).filter(|it| it.is_within(feet, PICK_UP_REACH));
        let is_beside_any = beside.clone().next().is_some();
        let is_under_wreck = |position: Vec3| {
            beside.clone().any(|it| it.is_within(position, 0.0) && world.sees(eye, it.centre()))
        };
        events.extend(cheat.then_some(Event::Cheated));
        items.retain(|&Item { id, kind, position }| {
            let is_near = position.distance_squared(feet) <= PICK_UP_REACH * PICK_UP_REACH
                || is_beside_any && is_under_wreck(position);
            let taken = (is_near || cheat) && player.wants(kind);
            if taken {
                let first = player.familiar & kind.bit() == 0;
                player.take(kind);
                events.push(Event::PickedUp { id, kind, position, first });
            }
            !taken
        });
        self.resupply();
    }

    /// A tank may leave something useful, beside its wreck and toward the player.
    pub fn drop_loot(&mut self, tank: &Enemy) {
        let (centre, toward) =
            (tank.centre(), flat_direction(tank.body.position, self.player.body.position));
        let reach =
            tank.kind.shape().radius + tank.body.half_axis.dot(toward).abs() + PICK_UP_REACH / 2.0;
        let position = self
            .world
            .trace_box(centre, toward, reach, 0.3)
            .map_or(centre + toward * reach, |hit| hit.point);
        if self.rng.chance(self.params().kit_chance) {
            self.add_item(ItemKind::FirstAid(KitSize::Small), position);
        } else if self.rng.chance(LOOT_CHANCE) {
            self.add_item(ItemKind::MISSILES, position);
        }
    }

    /// The middle of an area a room's walk from the player: the one most nearly ahead of them.
    pub fn drop_zone(&mut self) -> Vec3 {
        let (feet, ahead) = (self.player.body.position, angle::heading(self.player.yaw));
        self.routes.search_all(&self.world, feet);
        let next_door =
            self.routes.iter().filter(|route| route.steps > 0 && route.length <= CELL_SIZE);
        let zone = min_by_cost(next_door, |route| -(route.centre - feet).dot(ahead));
        zone.or(self.routes.iter().next()).map_or(feet, |route| route.centre)
    }

    /// Ensures that a level cannot be lost for lack of missiles, or of dynamite.
    fn resupply(&mut self) {
        let stocks = [
            (ItemKind::MISSILES, self.player.ammo[Weapon::Launcher]),
            (ItemKind::Dynamite, self.player.dynamite + self.ordnance.dynamite.len() as u8),
        ];
        for (index, (kind, stock)) in stocks.into_iter().enumerate() {
            let waited = &mut self.resupply[index].empty_seconds;
            *waited = if stock == 0 { *waited + TICK } else { 0.0 };
            if *waited < RESUPPLY_SECONDS {
                continue;
            }
            *waited = 0.0;
            if (kind == ItemKind::MISSILES || self.is_stopped_by_wall()) && !self.is_at_hand(kind) {
                let (position, earlier) = (self.drop_zone(), self.resupply[index].dropped);
                self.items.retain(|item| Some(item.id) != earlier);
                self.resupply[index].dropped = Some(self.add_item(kind, position));
                self.events.push(Event::Resupplied { kind, position });
            }
        }
    }

    fn is_at_hand(&mut self, kind: ItemKind) -> bool {
        self.routes.search_all(&self.world, self.player.body.position);
        let is_near = |item: &Item| {
            self.routes.to(&self.world, item.position).is_some_and(|it| {
                it.length <= RESUPPLY_WALK && (it.centre.y - item.position.y).abs() < PICK_UP_REACH
            })
        };
        self.items.iter().any(|item| item.kind == kind && is_near(item))
    }
}
