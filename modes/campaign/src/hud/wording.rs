//! What the campaign says to the player.

use crate::rules::tuning::{FUSE_SECONDS, LEVELS, RADAR_RANGE};
use crate::rules::{Campaign, CommanderPhase, Event, ItemKind, KitSize, Phase};
use glam::Vec4;
use map::Signal;
use sim::LevelGame;
use std::fmt::{self, Formatter};
use ui::palette::{AMBER, GREEN, RED};
use ui::{Icon, Key, LevelScreen};

/// The names of the keys that are bound, as the player should read them.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    pub walk: String,
    pub fire: String,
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
        Some(_) => f.write_str("Operation"),
        None => write!(f, "Level {} of {LEVELS}", game.level()),
    })
}

/// What is still to be done on a map, each with how many times if that is more than once.
pub fn tasks(game: &Campaign) -> impl Iterator<Item = (&str, u32)> {
    let objectives = game.mechanisms().into_iter().flat_map(|mechanisms| {
        let text = |id: usize| {
            mechanisms.map().entities[id].message.as_deref().unwrap_or("Meet the objective")
        };
        mechanisms
            .objectives()
            .filter(|&(_, left)| left > 0)
            .map(move |(id, left)| (text(id), left))
    });
    objectives.chain(game.open_exits().take(1).map(|_| ("Reach the exit", 1)))
}

/// The name of a phase of the commander's, and how to live through it.
pub fn phase(phase: CommanderPhase) -> (&'static str, &'static str) {
    match phase {
        CommanderPhase::Siege => ("Siege", "It fires fans of rockets. Keep a wall near."),
        CommanderPhase::Minestorm => ("Minestorm", "Its mines go off in chains. Watch your step."),
        CommanderPhase::Rampage => ("Rampage", "It is coming through the walls. Finish it!"),
    }
}

pub fn item(kind: ItemKind) -> (Icon, &'static str) {
    match kind {
        ItemKind::FirstAid(KitSize::Small) => (Icon::FirstAid, "Small first-aid kit"),
        ItemKind::FirstAid(KitSize::Medium) => (Icon::FirstAid, "Medium first-aid kit"),
        ItemKind::FirstAid(KitSize::Large) => (Icon::FirstAid, "Large first-aid kit"),
        ItemKind::Missiles => (Icon::Missile, "Missiles"),
        ItemKind::Mine => (Icon::Mine, "Land mine"),
        ItemKind::Dynamite => (Icon::Dynamite, "Dynamite"),
        ItemKind::Periscope => (Icon::Periscope, "Periscope"),
        ItemKind::Map => (Icon::Map, "Map"),
        ItemKind::Radar => (Icon::Radar, "Radar"),
        ItemKind::Jetpack => (Icon::Jetpack, "Jetpack"),
    }
}

pub fn hint(f: &mut Formatter, kind: ItemKind, keys: &Keys) -> fmt::Result {
    match kind {
        ItemKind::FirstAid(_) => f.write_str("The bigger the kit, the more it heals."),
        ItemKind::Missiles => write!(f, "{} fires one. A near miss still hurts.", Key(&keys.fire)),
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
    let has_won = game.phase() == Phase::Won && game.map().is_none();
    LevelScreen {
        titles: ["Level cleared", "You were killed", "Victory", "Game over"],
        subtitle: if has_won { "The commander has fallen" } else { place(game) },
        kills_label: "Tanks destroyed",
        lives_label: ["life left", "lives left"],
        enemies_label: ["tank is still out there", "tanks are still out there"],
        enemies_left: game.tanks_left(),
        cheated: game.cheated(),
        advance: &keys.advance,
    }
}

/// Gives `post` the notice for an event, if it has one.
pub fn announce(event: &Event, game: &Campaign, post: impl FnOnce(Vec4, fmt::Arguments)) {
    match *event {
        Event::PickedUp { kind, .. } => post(GREEN, format_args!("{}", item(kind).1)),
        Event::TankDestroyed { kind, points, .. } => {
            post(AMBER, format_args!("{kind:?} destroyed  +{points}"));
        }
        Event::OutOfMissiles => post(RED, format_args!("Out of missiles")),
        Event::Resupplied { .. } => post(GREEN, format_args!("Missiles were dropped nearby")),
        Event::JetpackDropped { .. } => post(RED, format_args!("The jetpack is empty")),
        Event::Map(Signal::ObjectiveMet(_)) => post(GREEN, format_args!("Objective met")),
        Event::Map(Signal::ExitLocked) => post(RED, format_args!("Meet every objective first")),
        Event::Map(Signal::SecretFound) => {
            let [found, all] = game.mechanisms().map(map::Mechanisms::secrets).unwrap_or_default();
            post(AMBER, format_args!("Secret {found} of {all}"));
        }
        Event::Cheated => post(RED, format_args!("Cheat used: the record is void")),
        _ => {}
    }
}
