//! The notice for each event.

use crate::rules::tuning::{
    DARING_POINTS, EXTRA_SECONDS, EXTRA_TIME_COST, FLASHLIGHT_COST_A_SECOND,
};
use crate::rules::{Behaviour, Cheat, Deadline, Event, Kind, Refusal};
use glam::Vec4;
use std::fmt::Arguments;
use ui::Key;
use ui::palette::{AMBER, BLUE, GREEN, HOSTILE, MUTED, TEXT, VIOLET};

/// The names of the keys that are bound, as the player should read them.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    pub take: String,
    pub flashlight: String,
    pub map: String,
    pub assignment: String,
    pub more_time: String,
    pub advance: String,
}

pub fn announce(event: Event, game: &Deadline, keys: &Keys, mut post: impl FnMut(Vec4, Arguments)) {
    let name = |villain: usize| match game.villains()[villain].behaviour {
        Behaviour::Roams => "The proctor",
        Behaviour::Patrols => "His deputy",
    };
    match event {
        Event::Took { piece, points } => {
            let (kind, text) = (game.pieces()[piece].kind, game.text_of(&game.pieces()[piece]));
            match kind {
                Kind::Right(_) => post(GREEN, format_args!("{text} is right: {points:+}")),
                Kind::Wrong(_) => post(HOSTILE, format_args!("{text} is wrong: -{}", -points)),
                Kind::Bigger => post(BLUE, format_args!("Bigger: you reach farther")),
                Kind::Faster => post(BLUE, format_args!("Faster: you run like the wind")),
            }
        }
        Event::Spotted { villain } => {
            post(VIOLET, format_args!("{}: \"You there!\"", name(villain)))
        }
        Event::Shrunk => post(HOSTILE, format_args!("Caught: you are smaller and slower")),
        Event::Flashlight { on: true } => {
            post(
                TEXT,
                format_args!("Flashlight: on, for {FLASHLIGHT_COST_A_SECOND} points a second"),
            );
        }
        Event::Flashlight { on: false } => post(TEXT, format_args!("Flashlight: off")),
        Event::TimeBought => {
            post(
                AMBER,
                format_args!("More time: {EXTRA_SECONDS} seconds, for {EXTRA_TIME_COST} points"),
            );
        }
        Event::PatrollerSent => {
            post(VIOLET, format_args!("The deputy is out: answers now earn {DARING_POINTS}"));
        }
        Event::Refused(refusal) => post(MUTED, format_args!("{}", reason(refusal))),
        Event::Warning { seconds: 60 } => post(AMBER, format_args!("Clock: one minute left")),
        Event::Warning { seconds } if seconds > 60 => {
            post(AMBER, format_args!("Clock: {} minutes left", seconds / 60));
        }
        Event::Warning { seconds } => post(HOSTILE, format_args!("Clock: {seconds} seconds left")),
        Event::AlarmBegan => {
            post(HOSTILE, format_args!("Alarm: {} asks for more time", Key(&keys.more_time)))
        }
        Event::Cheated(Cheat::Tiny | Cheat::Alarm) => {
            post(HOSTILE, format_args!("Cheat: the record is void"))
        }
        Event::Caught { .. }
        | Event::Cheated(Cheat::Fill)
        | Event::PhaseChanged(_)
        | Event::RoundBegan => {}
    }
}

fn reason(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::OutOfReach => "Out of reach: go nearer",
        Refusal::LightForbidden => "Flashlight: not allowed in this assignment",
        Refusal::NoPointsForLight => "Flashlight: too few points",
        Refusal::NoPointsForTime => "More time: too few points",
        Refusal::PatrollerIsOut => "The deputy is out: there is no other",
    }
}
