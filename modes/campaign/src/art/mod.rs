//! The models that every level shares, and how maps are loaded. Models are in metres and face -Z.

#[cfg(test)]
mod tests;

use crate::rules::{EnemyKind, GAME, ItemKind, KitSize, Weapon, enemies_of};
use anyhow::Result;
use content::{Assets, LodModel};
use map::{Loader, Map, Origin};
use rayon::prelude::*;
use std::path::Path;

/// `turret` turns about its Y axis, and its child `launcher` about its X axis. `muzzle` and
/// `exhaust` mark places. `beacon` is an unlit white lamp, to be tinted.
const ENEMY_PARTS: [&str; 6] = ["hull", "turret", "launcher", "muzzle", "exhaust", "beacon"];
/// `muzzle` marks its mouth, `ready` is an unlit white lamp, and the grips place the hands.
const WEAPON_PARTS: [&str; 4] = ["muzzle", "ready", "left_grip", "right_grip"];

/// In the order of [`EnemyKind::ALL`].
const ENEMIES: [&str; EnemyKind::ALL.len()] = [
    "scout",
    "raider",
    "sniper",
    "heavy",
    "commander",
    "crawler",
    "sentry",
    "drone",
    "mortar",
    "truck",
    "generator",
    "mast",
    "fuel",
    "landship",
    "sponson",
    "howitzer",
    "central",
    "ring_gun",
    "cooler",
];
/// In the order of [`Weapon::ALL`], each with its ammunition.
const WEAPONS: [[&str; 2]; Weapon::ALL.len()] = [
    ["launcher", "missile_rack"],
    ["machine_gun", "bullet_box"],
    ["rifle", "round_clip"],
    ["sticky_charge", "charge_crate"],
    ["guided_missile", "guided_case"],
];

pub struct Models {
    /// The left and the right.
    pub hands: [LodModel; 2],
    /// Each has its origin in its middle, and `exhaust` marks its tail.
    pub missile: LodModel,
    pub shell: LodModel,
    /// `orb` is unlit and white, to be tinted.
    pub mine: LodModel,
    /// `fuse` marks where it sparks.
    pub dynamite: LodModel,
    /// By kind. Only those that the level may hold are loaded.
    enemies: Vec<Option<LodModel>>,
    weapons: Vec<[LodModel; 2]>,
    kits: [LodModel; 3],
    periscope: LodModel,
    map: LodModel,
    radar: LodModel,
    jetpack: LodModel,
}

impl Models {
    /// A maze needs only the launcher. It has the tanks, and no other enemy until it is [told of a map](Self::follow).
    pub fn load(assets: &Assets, is_for_mazes: bool) -> Result<Self> {
        let load = |stem: &str, parts: &[&str]| load(assets, stem, parts);
        let item = |stem| load(stem, &[]);
        let weapons = WEAPONS.into_par_iter().take(if is_for_mazes { 1 } else { WEAPONS.len() });
        let mut models = Self {
            hands: [item("left_hand")?, item("right_hand")?],
            missile: load("missile", &["exhaust"])?,
            shell: load("shell", &["exhaust"])?,
            mine: load("mine", &["orb"])?,
            dynamite: load("dynamite", &["fuse"])?,
            enemies: vec![None; EnemyKind::ALL.len()],
            weapons: weapons
                .map(|[weapon, ammo]| Ok([load(weapon, &WEAPON_PARTS)?, item(ammo)?]))
                .collect::<Result<_>>()?,
            kits: [item("kit_small")?, item("kit_medium")?, item("kit_large")?],
            periscope: item("periscope")?,
            map: item("map")?,
            radar: item("radar")?,
            jetpack: item("jetpack")?,
        };
        models.follow(assets, None).map(|()| models)
    }

    /// Loads the enemies that `map` may hold, and lets go of the others but the tanks.
    pub fn follow(&mut self, assets: &Assets, map: Option<&Map>) -> Result<()> {
        let on_map = Vec::from_iter(map.into_iter().flat_map(enemies_of));
        EnemyKind::ALL.into_par_iter().zip(&mut self.enemies).try_for_each(|(kind, model)| {
            if !kind.is_tank() && !on_map.contains(&kind) {
                *model = None;
            } else if model.is_none() {
                *model = Some(load(assets, ENEMIES[kind as usize], &ENEMY_PARTS)?);
            }
            Ok(())
        })
    }

    /// It stands on its origin.
    pub fn enemy(&self, kind: EnemyKind) -> &LodModel {
        self.enemies[kind as usize].as_ref().expect("its level's kinds are loaded")
    }

    /// Its origin is on its bore.
    pub fn weapon(&self, weapon: Weapon) -> &LodModel {
        &self.weapons[weapon as usize][0]
    }

    /// Any but a weapon stands on its origin.
    pub fn item(&self, kind: ItemKind) -> &LodModel {
        match kind {
            ItemKind::FirstAid(KitSize::Small) => &self.kits[0],
            ItemKind::FirstAid(KitSize::Medium) => &self.kits[1],
            ItemKind::FirstAid(KitSize::Large) => &self.kits[2],
            ItemKind::Weapon(weapon) => self.weapon(weapon),
            ItemKind::Ammo(weapon) => &self.weapons[weapon as usize][1],
            ItemKind::Mine => &self.mine,
            ItemKind::Dynamite => &self.dynamite,
            ItemKind::Periscope => &self.periscope,
            ItemKind::Map => &self.map,
            ItemKind::Radar => &self.radar,
            ItemKind::Jetpack => &self.jetpack,
        }
    }
}

fn load(assets: &Assets, stem: &str, parts: &[&str]) -> Result<LodModel> {
    Ok(LodModel::load(assets, &format!("models/{stem}.glb"), parts)?.reduced_for(assets.quality()))
}

/// `cache` is the folder for compiled maps.
pub fn loader(origin: Origin, assets: &Assets, cache: Option<&Path>) -> Loader {
    Loader { origin, game: &GAME, assets: assets.clone(), cache: cache.map(Into::into) }
}
