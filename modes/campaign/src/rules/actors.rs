//! The enemies and power-ups that a map can hold.

use super::tuning::PLAYER_BODY;
use super::{ItemKind, KitSize, TankKind};
use glam::Vec3;
use map::classes::{AMBUSH, ANGLE, Class, DIFFICULTIES, Game, Kind, TARGET};

pub const GAME: Game = Game {
    actors: classes,
    sizes: &[
        PLAYER_BODY.shape,
        TankKind::Raider.shape(),
        TankKind::Heavy.shape(),
        TankKind::Commander.shape(),
    ],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Tank(TankKind),
    Item(ItemKind),
}

/// Each with its class's names, its own first, and what the editor says of it.
pub(super) const ACTORS: [(Actor, &[&str], &str); 15] = {
    use {Actor::*, ItemKind::*, KitSize::*, TankKind::*};
    [
        (Tank(Scout), &["tank_scout"], "Light and quick"),
        (Tank(Raider), &["tank_raider"], "Circles, and fires in bursts"),
        (Tank(Sniper), &["tank_sniper"], "Strikes from afar"),
        (Tank(Heavy), &["tank_heavy"], "Armoured in front"),
        (Tank(Commander), &["tank_commander"], "The boss. Every other tank goes up with it"),
        (Item(FirstAid(Small)), &["item_health_small"], "A small first-aid kit"),
        (Item(FirstAid(Medium)), &["item_health"], "A medium first-aid kit"),
        (
            Item(FirstAid(Large)),
            &["item_health_large", "item_health_mega"],
            "A large first-aid kit",
        ),
        (Item(Missiles), &["item_rockets", "ammo_rockets", "weapon_rocketlauncher"], "Missiles"),
        (Item(Mine), &["item_mine"], "A land mine to pick up"),
        (Item(Dynamite), &["item_dynamite"], "Opens a func_breakable"),
        (Item(Periscope), &["item_periscope"], "Looks over walls"),
        (Item(Map), &["item_map"], "Shows the walls"),
        (Item(Radar), &["item_radar"], "Shows tanks and power-ups"),
        (Item(Jetpack), &["item_jetpack"], "Twelve seconds of flight"),
    ]
};

impl Actor {
    pub fn class_name(self) -> &'static str {
        ACTORS.iter().find(|row| row.0 == self).expect("the table has every actor").1[0]
    }
}

fn classes() -> Vec<Class> {
    let class = |(number, (actor, names, help))| {
        let (size, keys): (_, &[_]) = match actor {
            Actor::Tank(kind) => (kind.size(), &[ANGLE, TARGET, AMBUSH, DIFFICULTIES]),
            Actor::Item(_) => (Vec3::ONE, &[TARGET, AMBUSH, DIFFICULTIES]),
        };
        Class { names, kind: Kind::Actor(number), help, size: Some(size), keys }
    };
    ACTORS.into_iter().enumerate().map(class).collect()
}
