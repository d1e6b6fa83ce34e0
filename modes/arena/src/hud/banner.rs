//! The large line that marks a moment of the match, and the keys for a player who has just come.

use super::{HudState, MARGIN, place_of};
use crate::rules::{Arena, Event, PickupKind};
use glam::{Vec4, vec2};
use sim::multiplayer::Seat;
use sim::{Simulation, TICK};
use std::fmt::Display;
use ui::canvas::Canvas;
use ui::kit::Size;
use ui::palette::{AMBER, BLUE, GREEN, HOSTILE, RED, TEXT, VIOLET};
use ui::panel;
use ui::report::count;
use ui::text::Key;

const SHOWN_SECONDS: f32 = 2.4;
const FADE_SECONDS: f32 = 0.4;
const HINT_SECONDS: f32 = 12.0;
/// Kills this close together count as one run.
const RUN_SECONDS: f32 = 5.0;
const RUNS: [&str; 4] = ["Kill", "Double kill", "Triple kill", "Rampage"];
/// From the top, in units.
const HEADING_Y: f32 = 44.0;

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
enum News {
    #[default]
    Start,
    Kill(Seat),
    Death(Seat),
    Pickup(PickupKind),
}

#[derive(Default)]
pub struct Banner {
    news: News,
    /// Each in seconds: since the news, since the player came, and since their last kill.
    age: f32,
    stay: f32,
    since_kill: f32,
    run: usize,
}

impl Banner {
    pub fn tick(&mut self, arena: &Arena, seat: Seat) {
        [self.age, self.stay, self.since_kill] =
            [self.age, self.stay, self.since_kill].map(|it| it + TICK);
        for event in arena.events() {
            self.news = match *event {
                Event::Killed { victim, by, .. } if victim == seat => News::Death(by),
                Event::Killed { victim, by, .. } if by == seat => {
                    self.run = if self.since_kill < RUN_SECONDS { self.run + 1 } else { 1 };
                    self.since_kill = 0.0;
                    News::Kill(victim)
                }
                Event::Collected { seat: taker, kind } if taker == seat => News::Pickup(kind),
                _ => continue,
            };
            self.age = 0.0;
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, state: &HudState, keys: &Keys) {
        let (arena, names) = (state.arena, &state.names);
        canvas.faded((SHOWN_SECONDS - self.age) / FADE_SECONDS, |canvas| match self.news {
            News::Start => {
                let goal = count(arena.options().kills, "kill", "kills");
                show(canvas, Size::Title, AMBER, "Fight", format_args!("First to {goal}"));
            }
            News::Kill(victim) => {
                let heading = RUNS[self.run.clamp(1, RUNS.len()) - 1];
                let place = place_of(arena, state.seat);
                show(
                    canvas,
                    Size::Figure,
                    AMBER,
                    heading,
                    format_args!("{} is down · you are {place}", names[victim]),
                );
            }
            News::Death(by) => {
                show(canvas, Size::Figure, RED, "Destroyed", format_args!("by {}", names[by]))
            }
            News::Pickup(PickupKind::Repair) => show(canvas, Size::Body, GREEN, "Repaired", ""),
            News::Pickup(PickupKind::Rockets) => {
                show(canvas, Size::Body, BLUE, "Rockets loaded", "")
            }
            News::Pickup(PickupKind::Overdrive) => {
                show(canvas, Size::Figure, VIOLET, "Overdrive", "Double damage")
            }
        });
        let foot = vec2(canvas.size.x - MARGIN, panel::top(canvas) - MARGIN - 3.0);
        if arena.is_hunted(state.seat) && arena.now() % 16 < 11 {
            let at = vec2(canvas.size.x / 2.0, HEADING_Y + 26.0);
            super::backdrop(canvas, at.y - 5.0, at.y + 5.0);
            canvas.text(Size::Body.centred(HOSTILE), at, "ROCKET INCOMING");
        }
        canvas.faded((HINT_SECONDS - self.stay) / FADE_SECONDS, |canvas| {
            let Keys { drive, cannon, rocket, boost, scores, .. } = keys;
            let lines = [
                (scores, "scores"),
                (boost, "boost"),
                (rocket, "rocket"),
                (cannon, "cannon"),
                (drive, "drive"),
            ];
            for (row, (key, action)) in
                lines.into_iter().filter(|(key, _)| !key.is_empty()).enumerate()
            {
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
        super::backdrop(canvas, at.y - below + 3.0, at.y + below + 6.0);
    }
    canvas.text(size.centred(colour), at, heading);
    canvas.text(Size::Body.centred(TEXT), at + vec2(0.0, below), detail);
}
