//! What a power-up is worth to the autopilot, in rooms of a maze that it would walk for it.

use crate::rules::tuning::MAX_HEALTH;
use crate::rules::{ItemKind, Player, Weapon};

/// For something that it cannot fight without.
pub(super) const VITAL_WORTH: f32 = 40.0;
/// Below this health, first aid is vital.
const LOW_HEALTH: f32 = 35.0;

pub(super) fn worth(player: &Player, kind: ItemKind) -> f32 {
    match kind {
        ItemKind::FirstAid(_) if player.health < LOW_HEALTH => VITAL_WORTH,
        ItemKind::FirstAid(size) => size.healing().min(MAX_HEALTH - player.health) / 6.0,
        ItemKind::MISSILES if player.ammo[Weapon::Launcher] == 0 => VITAL_WORTH,
        ItemKind::Weapon(weapon) if !player.owns[weapon] => VITAL_WORTH,
        ItemKind::Weapon(weapon) | ItemKind::Ammo(weapon) => {
            8.0 * (1.0 - f32::from(player.ammo[weapon]) / f32::from(weapon.specs().capacity))
        }
        ItemKind::Radar => 8.0,
        ItemKind::Map | ItemKind::Mine => 2.0,
        ItemKind::Dynamite | ItemKind::Periscope | ItemKind::Jetpack => 0.0,
    }
}
