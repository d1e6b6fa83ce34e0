//! What one frame's HUD is drawn from.

use crate::rules::Arena;
use raster::Texture;
use render::camera::Viewpoint;
use sim::multiplayer::{MAX_PLAYERS, Seat};
use std::fmt::{self, Display};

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

impl HudState<'_> {
    /// The player's place in the ranking, as in "2nd".
    pub fn place(&self) -> impl Display + use<> {
        let index = self.arena.ranking().position(|seat| seat == self.seat).unwrap_or(0);
        fmt::from_fn(move |f| write!(f, "{}{}", index + 1, ["st", "nd", "rd", "th"][index.min(3)]))
    }
}
