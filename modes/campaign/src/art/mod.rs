//! The models that every level shares. All are in metres and face -Z.

#[cfg(test)]
mod tests;

use crate::rules::{ItemKind, KitSize, TankKind};
use anyhow::Result;
use content::{Assets, LodModel};

/// `turret` turns about its Y axis, and its child `launcher` about its X axis. `muzzle` and
/// `exhaust` mark places. `beacon` is an unlit white lamp, to be tinted.
const TANK_PARTS: [&str; 6] = ["hull", "turret", "launcher", "muzzle", "exhaust", "beacon"];

pub struct Models {
    /// The player's. Its origin is on the tube's axis, above the shoulder. `muzzle` marks its
    /// mouth, and `ready` is an unlit white lamp, to be tinted.
    pub launcher: LodModel,
    /// Its origin is its middle, and `exhaust` marks its nozzle.
    pub missile: LodModel,
    /// `orb` is unlit and white, to be tinted.
    pub mine: LodModel,
    /// `fuse` marks where it sparks.
    pub dynamite: LodModel,
    tanks: [LodModel; 5],
    kits: [LodModel; 3],
    missiles: LodModel,
    periscope: LodModel,
    map: LodModel,
    radar: LodModel,
    jetpack: LodModel,
}

impl Models {
    pub fn load(assets: &Assets) -> Result<Self> {
        let load = |stem: &str, parts: &[&str]| {
            LodModel::load(assets, &format!("models/{stem}.glb"), parts)
        };
        let tank = |stem| load(stem, &TANK_PARTS);
        let item = |stem| load(stem, &[]);
        Ok(Self {
            launcher: load("launcher", &["muzzle", "ready"])?,
            missile: load("missile", &["exhaust"])?,
            mine: load("mine", &["orb"])?,
            dynamite: load("dynamite", &["fuse"])?,
            tanks: [
                tank("scout")?,
                tank("raider")?,
                tank("sniper")?,
                tank("heavy")?,
                tank("commander")?,
            ],
            kits: [item("kit_small")?, item("kit_medium")?, item("kit_large")?],
            missiles: item("missile_rack")?,
            periscope: item("periscope")?,
            map: item("map")?,
            radar: item("radar")?,
            jetpack: item("jetpack")?,
        })
    }

    /// It stands on its origin.
    pub fn tank(&self, kind: TankKind) -> &LodModel {
        let [scout, raider, sniper, heavy, commander] = &self.tanks;
        match kind {
            TankKind::Scout => scout,
            TankKind::Raider => raider,
            TankKind::Sniper => sniper,
            TankKind::Heavy => heavy,
            TankKind::Commander => commander,
        }
    }

    /// It stands on its origin.
    pub fn item(&self, kind: ItemKind) -> &LodModel {
        match kind {
            ItemKind::FirstAid(KitSize::Small) => &self.kits[0],
            ItemKind::FirstAid(KitSize::Medium) => &self.kits[1],
            ItemKind::FirstAid(KitSize::Large) => &self.kits[2],
            ItemKind::Missiles => &self.missiles,
            ItemKind::Mine => &self.mine,
            ItemKind::Dynamite => &self.dynamite,
            ItemKind::Periscope => &self.periscope,
            ItemKind::Map => &self.map,
            ItemKind::Radar => &self.radar,
            ItemKind::Jetpack => &self.jetpack,
        }
    }
}
