//! What the campaign says to the player.

use crate::rules::tuning::{FUSE_SECONDS, LEVELS, RADAR_RANGE};
use crate::rules::{Campaign, EnemyKind, Event, ItemKind, KitSize, MISSIONS, Part, Phase, Weapon};
use glam::Vec4;
use map::Signal;
use sim::LevelGame;
use std::fmt::{self, Formatter};
use ui::palette::{AMBER, GREEN, RED};
use ui::{Icon, Key, LevelScreen};

const MAX_CALL_SIGN: usize = 24;

/// The names of the keys that are bound, as the player should read them.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    pub walk: String,
    pub fire: String,
    pub aim: String,
    pub weapons: [String; Weapon::ALL.len()],
    pub mine: String,
    pub dynamite: String,
    pub periscope: String,
    pub zoom_in: String,
    pub zoom_out: String,
    pub thrust_up: String,
    pub thrust_down: String,
    /// Goes on from a level or a death.
    pub advance: String,
}

pub struct Briefing {
    pub place: &'static str,
    pub heading: &'static str,
    pub advice: fn(&mut Formatter, &Keys) -> fmt::Result,
}

pub fn briefing(level: u8) -> Briefing {
    match level {
        ..=1 => Briefing {
            place: "The Factory",
            heading: "Destroy every tank",
            advice: |f, keys| {
                let (walk, fire) = (Key(&keys.walk), Key(&keys.fire));
                write!(f, "Move with {walk} and fire with {fire}. Their rear is weakest.")
            },
        },
        2 => Briefing {
            place: "The Fortress",
            heading: "New enemy: the Raider",
            advice: |f, _| f.write_str("It is fast and fires in bursts. Meet it at a corner."),
        },
        3 => Briefing {
            place: "The Depot",
            heading: "New enemy: the Sniper",
            advice: |f, _| f.write_str("It strikes from afar. Step out of its beam."),
        },
        _ => Briefing {
            place: "The Bunker",
            heading: "New enemy: the Heavy",
            advice: |f, _| {
                f.write_str("Its front is armoured: get behind it. The commander waits.")
            },
        },
    }
}

/// The name of the level being played.
pub fn place(game: &Campaign) -> &str {
    game.map()
        .map_or(briefing(game.level()).place, |map| map.title.as_deref().unwrap_or("Untitled"))
}

/// What stands over that name.
pub fn number(game: &Campaign) -> impl fmt::Display {
    fmt::from_fn(|f| match game.map() {
        Some(_) if game.is_mission() => write!(f, "Mission {} of {}", game.level(), MISSIONS.len()),
        Some(_) => f.write_str("Operation"),
        None => write!(f, "Level {} of {LEVELS}", game.level()),
    })
}

/// The name of a boss's phase, and how to live through it.
pub fn phase(boss: EnemyKind, phase: u8) -> (&'static str, &'static str) {
    let phases = match boss {
        EnemyKind::Landship => [
            ("Broadside", "Its hull is proof. Destroy the gun on each side."),
            ("Barrage", "Destroy the howitzer on its deck, and mind the crawlers."),
            ("Last run", "The hull is open to you now. Use all that you have."),
        ],
        EnemyKind::Central => [
            ("Ring", "Destroy the three guns as they come round."),
            ("Cooling", "Its coolers shrug off missiles. Use the rifle."),
            ("Core", "Its shield has lifted. Strike the core."),
        ],
        _ => [
            ("Siege", "It fires fans of rockets. Keep a wall near."),
            ("Minestorm", "Its mines go off in chains. Watch your step."),
            ("Rampage", "It is coming through the walls. Finish it!"),
        ],
    };
    phases[usize::from(phase)]
}

/// Its icon, its name, and that of its ammunition.
pub fn weapon(weapon: Weapon) -> (Icon, &'static str, &'static str) {
    match weapon {
        Weapon::Launcher => (Icon::Missile, "Launcher", "Missiles"),
        Weapon::MachineGun => (Icon::MachineGun, "Machine gun", "Bullets"),
        Weapon::Rifle => (Icon::Rifle, "Anti-tank rifle", "Rifle rounds"),
        Weapon::StickyCharge => (Icon::StickyCharge, "Sticky charge", "Sticky charges"),
        Weapon::GuidedMissile => (Icon::GuidedMissile, "Guided missile", "Guided missiles"),
    }
}

/// Who speaks a map's message, if it begins with a call sign such as `LANTERN: `, and the rest.
pub fn radio(message: &str) -> Option<(&str, &str)> {
    message
        .split_once(": ")
        .filter(|(name, _)| name.len() <= MAX_CALL_SIGN && name.chars().all(char::is_uppercase))
}

pub fn item(kind: ItemKind) -> (Icon, &'static str) {
    match kind {
        ItemKind::FirstAid(KitSize::Small) => (Icon::FirstAid, "Small first-aid kit"),
        ItemKind::FirstAid(KitSize::Medium) => (Icon::FirstAid, "Medium first-aid kit"),
        ItemKind::FirstAid(KitSize::Large) => (Icon::FirstAid, "Large first-aid kit"),
        ItemKind::Weapon(it) => (weapon(it).0, weapon(it).1),
        ItemKind::Ammo(it) => (weapon(it).0, weapon(it).2),
        ItemKind::Mine => (Icon::Mine, "Land mine"),
        ItemKind::Dynamite => (Icon::Dynamite, "Dynamite"),
        ItemKind::Periscope => (Icon::Periscope, "Periscope"),
        ItemKind::Map => (Icon::Map, "Map"),
        ItemKind::Radar => (Icon::Radar, "Radar"),
        ItemKind::Jetpack => (Icon::Jetpack, "Jetpack"),
    }
}

pub fn controls(f: &mut Formatter, keys: &Keys) -> fmt::Result {
    write!(
        f,
        "Move with {} and fire with {}. Follow the flag on the compass.",
        Key(&keys.walk),
        Key(&keys.fire)
    )
}

pub fn hint(f: &mut Formatter, kind: ItemKind, keys: &Keys) -> fmt::Result {
    match kind {
        ItemKind::FirstAid(_) => f.write_str("The bigger the kit, the more it heals."),
        ItemKind::Ammo(Weapon::Launcher) | ItemKind::Weapon(Weapon::Launcher) => {
            write!(f, "{} fires one. A near miss still hurts.", Key(&keys.fire))
        }
        ItemKind::Ammo(it) | ItemKind::Weapon(it) => {
            write!(f, "{} takes it up. ", Key(&keys.weapons[it as usize]))?;
            match it {
                Weapon::Rifle => write!(
                    f,
                    "Hold {} for its scope. It breaks tracks, turrets and engines.",
                    Key(&keys.aim)
                ),
                Weapon::StickyCharge => f.write_str("Throw it at heavy armour, and stand back."),
                Weapon::GuidedMissile => {
                    write!(f, "Steer it by looking. {} sets it off.", Key(&keys.fire))
                }
                _ => f.write_str("It is for whatever has no armour."),
            }
        }
        ItemKind::Mine => {
            write!(f, "{} lays one. It is armed once its orb is red.", Key(&keys.mine))
        }
        ItemKind::Dynamite => write!(
            f,
            "{} lights it. It blows out a wall in {FUSE_SECONDS} seconds.",
            Key(&keys.dynamite)
        ),
        ItemKind::Periscope => {
            write!(f, "{} looks over the walls without giving you away.", Key(&keys.periscope))
        }
        ItemKind::Map => {
            write!(f, "{} zooms in and {} out.", Key(&keys.zoom_in), Key(&keys.zoom_out))
        }
        ItemKind::Radar => write!(f, "It shows tanks and power-ups within {RADAR_RANGE} metres."),
        ItemKind::Jetpack => write!(
            f,
            "{} climbs and {} dives. You can land on the walls.",
            Key(&keys.thrust_up),
            Key(&keys.thrust_down)
        ),
    }
}

pub fn level_screen<'a>(game: &'a Campaign, keys: &'a Keys) -> LevelScreen<'a> {
    let has_won = game.phase() == Phase::Won;
    LevelScreen {
        titles: ["Level cleared", "You were killed", "Victory", "Game over"],
        subtitle: if has_won { "The commander has fallen" } else { place(game) },
        kills_label: "Tanks destroyed",
        lives_label: ["life left", "lives left"],
        enemies_label: ["tank is still out there", "tanks are still out there"],
        enemies_left: game.enemies_left(),
        cheated: game.cheated(),
        advance: &keys.advance,
    }
}

/// Gives `post` the notice for an event, if it has one.
pub fn announce(event: &Event, game: &Campaign, post: impl FnOnce(Vec4, fmt::Arguments)) {
    match *event {
        Event::PickedUp { kind, .. } => post(GREEN, format_args!("{}", item(kind).1)),
        Event::EnemyDestroyed { kind, points: points @ 1.., .. } => {
            post(AMBER, format_args!("{} destroyed  +{points}", kind.name()))
        }
        Event::PartBroken { part, .. } => post(
            AMBER,
            format_args!(
                "{}",
                match part {
                    Part::Track => "Track broken",
                    Part::Turret => "Turret jammed",
                    Part::Engine => "Engine alight",
                }
            ),
        ),
        Event::OutOfAmmo(it) => post(RED, format_args!("{}: none left", weapon(it).2)),
        Event::Resupplied { kind, .. } => {
            post(GREEN, format_args!("{} dropped nearby", item(kind).1))
        }
        Event::JetpackDropped { .. } => post(RED, format_args!("The jetpack is empty")),
        Event::ObjectiveMet => post(GREEN, format_args!("Objective met: checkpoint")),
        Event::Map(Signal::ExitLocked) => post(RED, format_args!("Meet every objective first")),
        Event::Map(Signal::SecretFound) => {
            let [found, all] = game.mechanisms().map(map::Mechanisms::secrets).unwrap_or_default();
            post(AMBER, format_args!("Secret {found} of {all}"));
        }
        Event::Cheated => post(RED, format_args!("Cheat used: the record is void")),
        _ => {}
    }
}
