//! What one frame's HUD is drawn from.

use crate::rules::{Arena, Side};
use glam::Vec4;
use raster::Texture;
use render::camera::Viewpoint;
use sim::multiplayer::{MAX_PLAYERS, Seat};
use std::fmt::{self, Display};
use ui::count;
use ui::palette::seat_colour;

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
    /// The structures within the fence, if there are any.
    pub plan: Option<&'a Texture>,
    pub shows_scores: bool,
    /// Whether a key would go on from the result.
    pub can_leave: bool,
}

pub fn side_colour(side: Side) -> Vec4 {
    seat_colour(side.team().colour)
}

impl HudState<'_> {
    pub fn colour(&self, seat: Seat) -> Vec4 {
        seat_colour(self.arena.colour(seat))
    }

    /// As in "First to 3 captures".
    pub fn goal(&self) -> impl Display + use<> {
        let (limit, [one, many]) = (self.arena.options().limit, self.arena.options().unit());
        fmt::from_fn(move |f| write!(f, "First to {}", count(limit, one, many)))
    }

    /// As in "Blue 2 · Red 1".
    pub fn side_scores(&self) -> impl Display + use<> {
        let [blue, red] = Side::ALL.map(|side| self.arena.side_score(side));
        fmt::from_fn(move |f| write!(f, "Blue {blue} · Red {red}"))
    }

    /// The player's place in the ranking, as in "2nd".
    pub fn place(&self) -> impl Display + use<> {
        let index = self.arena.ranking().position(|seat| seat == self.seat).unwrap_or(0);
        fmt::from_fn(move |f| write!(f, "{}{}", index + 1, ["st", "nd", "rd", "th"][index.min(3)]))
    }
}
