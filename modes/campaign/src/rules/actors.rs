//! The enemies and power-ups that a map can hold.

use super::tuning::PLAYER_BODY;
use super::{EnemyKind, ItemKind, KitSize, Weapon};
use glam::Vec3;
use map::classes::{AMBUSH, ANGLE, Class, ENEMY_FLAGS, Game, ITEM_FLAGS, Kind, PATH, TARGET};
use map::{Map, Role};

pub const GAME: Game = Game {
    actors: classes,
    sizes: &[
        PLAYER_BODY.shape,
        EnemyKind::Raider.shape(),
        EnemyKind::Heavy.shape(),
        EnemyKind::Commander.shape(),
    ],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Enemy(EnemyKind),
    Item(ItemKind),
}

/// Each with its class's names, its own first, and what the editor says of it.
pub(super) const ACTORS: [(Actor, &[&str], &str); 33] = {
    use self::Weapon::{GuidedMissile, MachineGun, Rifle, StickyCharge};
    use {Actor::*, EnemyKind::*, ItemKind::*, KitSize::*};
    [
        (Enemy(Scout), &["tank_scout"], "Light and quick"),
        (Enemy(Raider), &["tank_raider"], "Circles, and fires in bursts"),
        (Enemy(Sniper), &["tank_sniper"], "Strikes from afar"),
        (Enemy(Heavy), &["tank_heavy"], "Armoured in front"),
        (Enemy(Commander), &["tank_commander"], "A boss. All that hunt the player go up with it"),
        (Enemy(Crawler), &["enemy_crawler"], "A bomb that follows wherever a man can walk"),
        (Enemy(Sentry), &["enemy_sentry"], "A fixed gun that sees only in its beam until alerted"),
        (Enemy(Drone), &["enemy_drone"], "Circles over the player, and shoots"),
        (Enemy(Mortar), &["enemy_mortar"], "Shells a player under open sky, seen or not"),
        (Enemy(Truck), &["enemy_truck"], "Unarmed. It keeps to its path"),
        (Enemy(Landship), &["boss_landship"], "A boss that keeps to its path"),
        (Enemy(Central), &["boss_central"], "A fixed boss. Give it a hall 450 high"),
        (Enemy(Generator), &["target_generator"], "To sabotage"),
        (Enemy(Mast), &["target_mast"], "To sabotage"),
        (Enemy(Fuel), &["target_fuel"], "Any weapon sets it off"),
        (Item(FirstAid(Small)), &["item_health_small"], "A small first-aid kit"),
        (Item(FirstAid(Medium)), &["item_health"], "A medium first-aid kit"),
        (
            Item(FirstAid(Large)),
            &["item_health_large", "item_health_mega"],
            "A large first-aid kit",
        ),
        (
            Item(ItemKind::MISSILES),
            &["item_rockets", "ammo_rockets", "weapon_rocketlauncher"],
            "Missiles",
        ),
        (Item(Weapon(MachineGun)), &["weapon_machine_gun"], "For whatever has no armour"),
        (Item(Weapon(Rifle)), &["weapon_rifle"], "Has a scope, and breaks a tank's parts"),
        (
            Item(Weapon(StickyCharge)),
            &["weapon_sticky_charge"],
            "Thrown, and goes through any armour",
        ),
        (Item(Weapon(GuidedMissile)), &["weapon_guided_missile"], "Steered round cover"),
        (Item(Ammo(MachineGun)), &["ammo_bullets"], "For the machine gun"),
        (Item(Ammo(Rifle)), &["ammo_rounds"], "For the rifle"),
        (Item(Ammo(StickyCharge)), &["ammo_charges"], "Sticky charges"),
        (Item(Ammo(GuidedMissile)), &["ammo_guided"], "Guided missiles"),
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

/// Those that a map places, with the parts of its bosses and what they send out.
pub fn enemies_of(map: &Map) -> impl Iterator<Item = EnemyKind> {
    let placed = map.entities.iter().filter_map(|entity| match entity.role {
        Role::Actor(number) if let Actor::Enemy(kind) = ACTORS[number].0 => Some(kind),
        _ => None,
    });
    placed.flat_map(|kind| {
        let parts = kind.phases().iter().flat_map(|phase| phase.parts).map(|part| part.0);
        let sent = kind.phases().iter().filter_map(|phase| Some(phase.summons?.0));
        parts.chain(sent).chain([kind])
    })
}

fn classes() -> Vec<Class> {
    let class = |(number, (actor, names, help))| {
        let (size, keys): (_, &[_]) = match actor {
            Actor::Enemy(kind) => (kind.size(), &[ANGLE, TARGET, AMBUSH, PATH, ENEMY_FLAGS]),
            Actor::Item(_) => (Vec3::ONE, &[TARGET, AMBUSH, ITEM_FLAGS]),
        };
        Class { names, kind: Kind::Actor(number), help, size: Some(size), keys }
    };
    ACTORS.into_iter().enumerate().map(class).collect()
}
