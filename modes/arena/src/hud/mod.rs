//! The arena's HUD.

mod banner;
mod gauges;
mod radar;
mod scoreboard;
mod sights;

pub use banner::Keys;

use crate::rules::Arena;
use crate::view::Viewpoint;
use anyhow::Result;
use banner::Banner;
use content::Assets;
use glam::{Vec4, vec2};
use raster::{Frame, Texture};
use render::SEAT_COLOURS;
use sights::Sights;
use sim::multiplayer::{MAX_PLAYERS, NetGame, Seat};
use std::fmt::{self, Display};
use ui::Status;
use ui::canvas::Canvas;
use ui::kit::{DIAL_SIDE, Kit};
use ui::notices::Notices;
use ui::palette::BLACK;
use ui::readouts::Readouts;

/// Between the picture's edge and what floats over it, in units.
const MARGIN: f32 = 4.0;
const BACKDROP_REACH: f32 = 85.0;

/// A match, as one player sees it in one frame.
pub struct HudState<'a> {
    pub arena: &'a Arena,
    pub seat: Seat,
    /// Whether the player only follows that seat.
    pub is_watched: bool,
    pub names: [&'a str; MAX_PLAYERS],
    /// In milliseconds, for people online.
    pub pings: [Option<u16>; MAX_PLAYERS],
    pub viewpoint: Viewpoint,
    /// The whole terrain from above.
    pub chart: &'a Texture,
    pub shows_scores: bool,
    /// Whether a key would go on from the result.
    pub can_leave: bool,
}

pub struct Hud {
    pub readouts: Readouts,
    pub keys: Keys,
    kit: Kit,
    scratch: String,
    sights: Sights,
    banner: Banner,
}

impl Hud {
    pub fn new(assets: &Assets) -> Result<Self> {
        Ok(Self {
            keys: Keys::default(),
            kit: Kit::load(assets)?,
            scratch: String::with_capacity(256),
            readouts: Readouts::new(Notices::new()),
            sights: Sights::default(),
            banner: Banner::default(),
        })
    }

    /// Takes in the game's latest events, for the player in `seat`.
    pub fn tick(&mut self, arena: &Arena, seat: Seat) {
        self.readouts.notices.tick();
        self.sights.tick(arena, seat);
        self.banner.tick(arena, seat);
    }

    /// Adds an overlay for each eye.
    pub fn draw(&mut self, state: &HudState, status: &Status, frame: &mut Frame) {
        for eye in status.options.stereo.eyes(status.params.size) {
            let Some(canvas) = &mut Canvas::new(frame, &eye, &mut self.kit, &mut self.scratch)
            else {
                continue;
            };
            gauges::draw(canvas, state);
            if state.arena.verdict().is_some() || state.shows_scores {
                scoreboard::draw(canvas, state, &self.keys.advance);
            } else {
                self.sights.draw(canvas, &eye, state, status);
                radar::draw(canvas, state, status.params);
                if !state.is_watched {
                    self.banner.draw(canvas, state, &self.keys);
                }
            }
            let width = canvas.size.x - DIAL_SIDE - 3.0 * MARGIN;
            self.readouts.draw(canvas, vec2(MARGIN, MARGIN), width, status.timings);
        }
    }
}

/// A dark band between two heights that fades toward its ends, so that text shows against the sun.
fn backdrop(canvas: &mut Canvas, top: f32, bottom: f32) {
    let (middle, dark, clear) = (canvas.size.x / 2.0, BLACK.with_w(0.5), BLACK.with_w(0.0));
    for end in [middle - BACKDROP_REACH, middle + BACKDROP_REACH] {
        let corners =
            [(middle, top, dark), (end, top, clear), (end, bottom, clear), (middle, bottom, dark)];
        canvas.shade(corners.map(|(x, y, colour)| (vec2(x, y), colour)));
    }
}

fn colour_of(seat: Seat) -> Vec4 {
    SEAT_COLOURS[seat].extend(1.0)
}

/// Where `seat` stands in the ranking, as in "2nd".
fn place_of(arena: &Arena, seat: Seat) -> impl Display {
    let index = arena.ranking().position(|it| it == seat).unwrap_or(0);
    fmt::from_fn(move |f| write!(f, "{}{}", index + 1, ["st", "nd", "rd", "th"][index.min(3)]))
}
