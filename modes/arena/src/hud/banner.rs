//! The large line that marks a moment of the match, and the keys for a player who has just joined.

use super::state::HudState;
use crate::rules::{Arena, Event, PickupKind};
use glam::{Vec4, vec2};
use sim::multiplayer::Seat;
use sim::{Simulation, TICK};
use std::fmt::Display;
use ui::palette::{AMBER, BLACK, BLUE, GREEN, HOSTILE, RED, TEXT, VIOLET};
use ui::{Canvas, Key, MARGIN, Size, count, panel};

const SHOWN_SECONDS: f32 = 2.4;
const FADE_SECONDS: f32 = 0.4;
const HINT_SECONDS: f32 = 12.0;
/// Kills this close together count as one streak.
const STREAK_SECONDS: f32 = 5.0;
const STREAK_NAMES: [&str; 4] = ["Kill", "Double kill", "Triple kill", "Rampage"];
/// In units: from the top, and from the middle to each end of a backdrop.
const HEADING_Y: f32 = 44.0;
const BACKDROP_REACH: f32 = 85.0;

/// The names of the keys that are bound.
#[derive(Default)]
pub struct Keys {
    pub drive: String,
    pub cannon: String,
    pub rocket: String,
    pub boost: String,
    pub scores: String,
    pub advance: String,
}

#[derive(Clone, Copy, Default)]
enum Message {
    #[default]
    Start,
    Kill(Seat),
    Death(Seat),
    Pickup(PickupKind),
}

#[derive(Default)]
pub struct Banner {
    message: Message,
    /// These three are in seconds.
    since_message: f32,
    since_joining: f32,
    since_kill: f32,
    streak: usize,
}

impl Banner {
    pub fn tick(&mut self, arena: &Arena, seat: Seat) {
        for seconds in [&mut self.since_message, &mut self.since_joining, &mut self.since_kill] {
            *seconds += TICK;
        }
        for event in arena.events() {
            self.message = match *event {
                Event::Killed { victim, by, .. } if victim == seat => Message::Death(by),
                Event::Killed { victim, by, .. } if by == seat => {
                    self.streak =
                        if self.since_kill < STREAK_SECONDS { self.streak + 1 } else { 1 };
                    self.since_kill = 0.0;
                    Message::Kill(victim)
                }
                Event::Collected { seat: taker, kind } if taker == seat => Message::Pickup(kind),
                _ => continue,
            };
            self.since_message = 0.0;
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, state: &HudState, keys: &Keys) {
        let (arena, names) = (state.arena, &state.names);
        canvas.faded((SHOWN_SECONDS - self.since_message) / FADE_SECONDS, |canvas| {
            match self.message {
                Message::Start => {
                    let goal = count(arena.options().kills, "kill", "kills");
                    show(canvas, Size::Title, AMBER, "Fight", format_args!("First to {goal}"));
                }
                Message::Kill(victim) => {
                    let heading = STREAK_NAMES[self.streak.clamp(1, STREAK_NAMES.len()) - 1];
                    let detail =
                        format_args!("{} is down · you are {}", names[victim], state.place());
                    show(canvas, Size::Figure, AMBER, heading, detail);
                }
                Message::Death(by) => {
                    show(canvas, Size::Figure, RED, "Destroyed", format_args!("by {}", names[by]))
                }
                Message::Pickup(PickupKind::Repair) => {
                    show(canvas, Size::Body, GREEN, "Repaired", "")
                }
                Message::Pickup(PickupKind::Rockets) => {
                    show(canvas, Size::Body, BLUE, "Rockets loaded", "")
                }
                Message::Pickup(PickupKind::Overdrive) => {
                    show(canvas, Size::Figure, VIOLET, "Overdrive", "Double damage")
                }
            }
        });
        let foot = vec2(canvas.size.x - MARGIN, panel::top(canvas) - MARGIN - 3.0);
        if arena.is_hunted(state.seat) && arena.now() % 16 < 11 {
            let at = vec2(canvas.size.x / 2.0, HEADING_Y + 26.0);
            backdrop(canvas, at.y - 5.0, at.y + 5.0);
            canvas.text(Size::Body.centred(HOSTILE), at, "ROCKET INCOMING");
        }
        canvas.faded((HINT_SECONDS - self.since_joining) / FADE_SECONDS, |canvas| {
            let actions = ["scores", "boost", "rocket", "cannon", "drive"];
            let keys = [&keys.scores, &keys.boost, &keys.rocket, &keys.cannon, &keys.drive];
            let bound = keys.into_iter().zip(actions).filter(|(key, _)| !key.is_empty());
            for (row, (key, action)) in bound.enumerate() {
                let at = foot - vec2(0.0, row as f32 * canvas.leading(Size::Body));
                canvas.text(Size::Body.right(TEXT), at, format_args!("{} {action}", Key(key)));
            }
        });
    }
}

fn show(canvas: &mut Canvas, size: Size, colour: Vec4, heading: &str, detail: impl Display) {
    let at = vec2(canvas.size.x / 2.0, HEADING_Y);
    let below = canvas.text_height(size) / 2.0 + 7.0;
    if size != Size::Body {
        backdrop(canvas, at.y - below + 3.0, at.y + below + 6.0);
    }
    canvas.text(size.centred(colour), at, heading);
    canvas.text(Size::Body.centred(TEXT), at + vec2(0.0, below), detail);
}

/// A dark band between two heights that fades toward its ends, so that text shows against the sun.
pub fn backdrop(canvas: &mut Canvas, top: f32, bottom: f32) {
    let middle = canvas.size.x / 2.0;
    for end in [middle - BACKDROP_REACH, middle + BACKDROP_REACH] {
        let corners =
            [(middle, top, 0.5), (end, top, 0.0), (end, bottom, 0.0), (middle, bottom, 0.5)];
        canvas.shade(corners.map(|(x, y, alpha)| (vec2(x, y), BLACK.with_w(alpha))));
    }
}
