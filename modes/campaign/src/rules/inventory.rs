//! What the player carries, by the names that maps give to pick-ups.

use super::actors::{ACTORS, Actor};
use super::tuning::{MAX_DYNAMITE, MAX_MINES};
use super::{ItemKind, Player};
use map::Map;

/// Classes of pick-up, each with a count: of ammunition, of mines, or the percentage of fuel.
pub(super) type Inventory = Vec<(String, u8)>;

impl Player {
    pub(super) fn inventory(&self) -> Inventory {
        let count = |kind| match kind {
            ItemKind::Weapon(weapon) => self.owns[weapon].then_some(0),
            ItemKind::Ammo(weapon) => Some(self.ammo[weapon]),
            ItemKind::Mine => Some(self.mines),
            ItemKind::Dynamite => Some(self.dynamite),
            ItemKind::Jetpack => self.jetpack.map(|pack| libm::ceilf(pack.fuel * 100.0) as u8),
            ItemKind::Periscope | ItemKind::Map | ItemKind::Radar => {
                (!self.wants(kind)).then_some(1)
            }
            ItemKind::FirstAid(_) => None,
        };
        pick_ups().filter_map(|(kind, class)| Some((class.into(), count(kind)?))).collect()
    }

    /// Gives them whatever of a map's arsenal they lack.
    pub(super) fn equip(&mut self, map: &Map) {
        for (kind, _) in pick_ups()
            .filter(|it| map.arsenal.iter().any(|&actor| ACTORS[actor].0 == Actor::Item(it.0)))
        {
            let is_lacking = match kind {
                ItemKind::Weapon(it) => !self.owns[it],
                ItemKind::Mine => self.mines == 0,
                ItemKind::Dynamite => self.dynamite == 0,
                _ => self.wants(kind),
            };
            if is_lacking {
                self.take(kind);
            }
        }
    }

    /// More than the rules allow is cut down to that, and unknown classes are left out.
    pub(super) fn with(inventory: &Inventory) -> Self {
        let mut player = Self::new();
        for (kind, class) in pick_ups() {
            let Some(&(_, count)) = inventory.iter().find(|it| it.0 == class) else { continue };
            match kind {
                ItemKind::Ammo(weapon) => player.ammo[weapon] = count.min(weapon.specs().capacity),
                ItemKind::Mine => player.mines = count.min(MAX_MINES),
                ItemKind::Dynamite => player.dynamite = count.min(MAX_DYNAMITE),
                _ => player.take(kind),
            }
            if let (ItemKind::Jetpack, Some(pack)) = (kind, &mut player.jetpack) {
                pack.fuel = f32::from(count.clamp(1, 100)) / 100.0;
            }
        }
        player
    }
}

/// Each with its class. Weapons come before their ammunition.
fn pick_ups() -> impl Iterator<Item = (ItemKind, &'static str)> {
    ACTORS.iter().filter_map(|&(actor, names, _)| match actor {
        Actor::Item(kind) => Some((kind, names[0])),
        Actor::Enemy(_) => None,
    })
}
