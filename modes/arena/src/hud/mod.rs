//! The arena's HUD.

mod banner;
mod flags;
mod gauges;
mod radar;
mod scoreboard;
mod sights;
mod state;

pub use banner::Keys;
pub use state::HudState;

use crate::rules::Arena;
use anyhow::Result;
use banner::Banner;
use content::Assets;
use glam::vec2;
use raster::Frame;
use sights::Sights;
use sim::multiplayer::{NetGame, Seat};
use ui::{MARGIN, Minimap, Readouts, Status, UiRenderer};

pub struct Hud {
    pub readouts: Readouts,
    pub keys: Keys,
    ui: UiRenderer,
    sights: Sights,
    banner: Banner,
}

impl Hud {
    pub fn new(assets: &Assets) -> Result<Self> {
        Ok(Self {
            keys: Keys::default(),
            ui: UiRenderer::new(assets)?,
            readouts: Readouts::default(),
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
        self.ui.draw(frame, status.params.size, &status.options.stereo, |canvas, eye| {
            gauges::draw(canvas, state);
            if state.arena.verdict().is_some() || state.shows_scores {
                scoreboard::draw(canvas, state, &self.keys);
            } else {
                self.sights.draw(canvas, eye, state, status);
                flags::draw(canvas, eye, state);
                radar::draw(canvas, state, status.params);
                if !state.is_watched {
                    self.banner.draw(canvas, state, &self.keys);
                }
            }
            let width = Minimap::width_beside_dial(canvas);
            self.readouts.draw(canvas, vec2(MARGIN, MARGIN), width, status.timings);
        });
    }
}
