//! The large line that marks a moment of the match, and the keys for a player who has just joined.

use super::state::{HudState, side_colour};
use crate::rules::{Arena, Event, FlagAction, PickupKind, Side};
use glam::{Vec4, vec2};
use sim::multiplayer::Seat;
use sim::{Simulation, TICK, TICKS_PER_SECOND};
use std::fmt::{self, Display};
use ui::palette::{AMBER, BLACK, BLUE, GREEN, HOSTILE, RED, TEXT, VIOLET};
use ui::{Canvas, Key, MARGIN, Size, panel};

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
    pub rematch: String,
}

#[derive(Clone, Copy, Default)]
enum Message {
    #[default]
    Start,
    Kill(Seat),
    Death(Seat),
    Pickup(PickupKind),
    /// With whose flag it is.
    Flag(Side, Option<Seat>, FlagAction),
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
        if arena.is_counting_down() {
            self.since_message = 0.0;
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
                Event::Flag { side, by, action } if action != FlagAction::Dropped => {
                    Message::Flag(side, by, action)
                }
                _ => continue,
            };
            self.since_message = 0.0;
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, state: &HudState, keys: &Keys) {
        let (arena, names) = (state.arena, &state.names);
        canvas.faded((SHOWN_SECONDS - self.since_message) / FADE_SECONDS, |canvas| {
            match self.message {
                Message::Start => show_start(canvas, state),
                Message::Flag(side, by, action) => show_flag(canvas, state, side, by, action),
                Message::Kill(victim) => {
                    let heading = STREAK_NAMES[self.streak.clamp(1, STREAK_NAMES.len()) - 1];
                    let standing = fmt::from_fn(|f| match arena.side(state.seat) {
                        Some(_) => write!(f, "{}", state.side_scores()),
                        None => write!(f, "you are {}", state.place()),
                    });
                    let detail = format_args!("{} is down · {standing}", names[victim]);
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

fn show_start(canvas: &mut Canvas, state: &HudState) {
    let side = state.arena.side(state.seat);
    let detail = fmt::from_fn(|f| {
        side.iter().try_for_each(|side| write!(f, "{} · ", side.team().name))?;
        write!(f, "{}", state.goal())
    });
    match state.arena.countdown().div_ceil(TICKS_PER_SECOND) {
        0 => show(canvas, Size::Title, AMBER, "Fight", detail),
        seconds => show(canvas, Size::Title, state.colour(state.seat), seconds, detail),
    }
}

fn show_flag(
    canvas: &mut Canvas,
    state: &HudState,
    side: Side,
    by: Option<Seat>,
    action: FlagAction,
) {
    let (colour, name) = (side_colour(side), side.name());
    match action {
        FlagAction::Captured => {
            let (scorer, score) = (side.other(), state.side_scores());
            let heading = format_args!("{} scores", scorer.name());
            show(canvas, Size::Title, side_colour(scorer), heading, score);
        }
        FlagAction::Taken if by == Some(state.seat) => {
            show(canvas, Size::Figure, colour, "You have the flag", "Take it to your own");
        }
        FlagAction::Taken => {
            let is_ours = state.arena.side(state.seat) == Some(side);
            let (verb, carrier) =
                (if is_ours { "Stop" } else { "Escort" }, state.names[by.unwrap_or(0)]);
            let heading = format_args!("{name} flag taken");
            show(canvas, Size::Figure, colour, heading, format_args!("{verb} {carrier}"));
        }
        FlagAction::Returned | FlagAction::Dropped => {
            show(canvas, Size::Body, colour, format_args!("{name} flag is home"), "");
        }
    }
}

fn show(
    canvas: &mut Canvas,
    size: Size,
    colour: Vec4,
    heading: impl Display,
    detail: impl Display,
) {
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
            [(middle, top, 0.7), (end, top, 0.0), (end, bottom, 0.0), (middle, bottom, 0.7)];
        canvas.shade(corners.map(|(x, y, alpha)| (vec2(x, y), BLACK.with_w(alpha))));
    }
}
