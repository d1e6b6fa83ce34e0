//! Command's HUD: the control panel, and all that floats over the war.

mod console;
mod help;
mod layout;
mod markers;
mod minimap;
mod standings;
mod state;

pub use help::Keys;
pub use layout::{Layout, Widget};
pub use state::{HudState, Ping};

use crate::rules::{Event, War};
use anyhow::Result;
use console::Console;
use content::Assets;
use glam::{UVec2, Vec2};
use image::RgbaImage;
use raster::Frame;
use render::{Stereo, StereoMode};
use sim::Simulation;
use sim::multiplayer::Seat;
use ui::palette::{GREEN, HOSTILE};
use ui::{MARGIN, Readouts, UiRenderer, draw_pointer};

pub struct Hud {
    pub readouts: Readouts,
    pub keys: Keys,
    ui: UiRenderer,
    console: Console,
}

impl Hud {
    pub fn new(assets: &Assets, portraits: RgbaImage) -> Result<Self> {
        Ok(Self {
            keys: Keys::default(),
            ui: UiRenderer::new(assets)?,
            console: Console::load(assets, portraits)?,
            readouts: Readouts::default(),
        })
    }

    pub fn reload(&mut self, assets: &Assets, portraits: RgbaImage) -> Result<()> {
        self.console = Console::load(assets, portraits)?;
        Ok(())
    }

    /// Takes in the war's latest events, for the player in `seat`.
    pub fn tick(&mut self, war: &War, seat: Seat) {
        self.readouts.notices.tick();
        for event in war.events() {
            match *event {
                Event::Captured { site, .. } if war.sites()[site].owner == Some(seat) => {
                    self.readouts.notices.post(GREEN, "Depot taken")
                }
                Event::Captured { from, .. } if from == Some(seat) => self.warn("Depot lost"),
                _ => {}
            }
        }
    }

    pub fn warn(&mut self, text: &str) {
        self.readouts.notices.post(HOSTILE, text);
    }

    /// Adds an overlay for each eye.
    pub fn draw(&mut self, state: &HudState, stereo: &Stereo, size: UVec2, frame: &mut Frame) {
        self.ui.draw(frame, size, stereo, |canvas, eye| {
            if state.ending.is_none() {
                markers::draw(canvas, eye, state);
            }
            self.console.draw(canvas, state);
            let (mut corner, mut width) = (Vec2::splat(MARGIN), canvas.size.x - 3.0 * MARGIN);
            match (state.step, state.ending) {
                (Some(step), _) => corner.y += help::tutorial(canvas, state, &self.keys, step),
                (_, Some((seconds, can_leave))) => {
                    let go_on = can_leave.then_some(self.keys.advance.as_str());
                    standings::result(canvas, state, seconds, go_on);
                }
                _ => width -= standings::draw(canvas, state),
            }
            help::tip(canvas, state, &self.keys);
            self.readouts.draw(canvas, corner, width, state.timings);
            // The system's own pointer is in one half only, where just one eye sees it.
            let is_split = matches!(stereo.mode, StereoMode::AboveBelow | StereoMode::SideBySide);
            if let Some(place) = state.pointer.filter(|_| is_split || state.draws_pointer) {
                draw_pointer(canvas, place * canvas.size);
            }
        });
    }
}
