//! Command's HUD: the control panel, and all that floats over the war.

mod alarm;
mod console;
mod help;
mod history;
mod layout;
mod markers;
mod minimap;
mod plans;
mod pointers;
mod result;
mod standings;
mod state;
mod tools;

pub use alarm::{Alarms, Threat};
pub use help::Keys;
pub use layout::{Layout, Widget};
pub use plans::explain;
pub use state::{HudState, Ping};
pub use tools::Tool;

use crate::rules::{Event, Kind, War};
use anyhow::Result;
use console::Console;
use content::Assets;
use glam::{UVec2, Vec2};
use history::History;
use image::RgbaImage;
use pointers::Arrivals;
use raster::{Blend, Frame};
use render::{Stereo, StereoMode};
use sim::Simulation;
use sim::multiplayer::Seat;
use ui::palette::{GREEN, HOSTILE};
use ui::{MARGIN, Readouts, SheetCache, SpriteSheet, UiRenderer, draw_pointer};

pub struct Hud {
    pub readouts: Readouts,
    pub keys: Keys,
    ui: UiRenderer,
    console: Console,
    badges: SheetCache,
    arrivals: Arrivals,
    history: History,
}

fn badges(assets: &Assets) -> Result<SheetCache> {
    let (grid, cell) =
        (UVec2::new(2 * Kind::ALL.len() as u32, 1), Vec2::splat(markers::BADGE_SIDE));
    Ok(SheetCache::new(SpriteSheet::load(assets, "command/badges.png", grid, cell)?, Blend::Alpha))
}

impl Hud {
    pub fn new(assets: &Assets, portraits: RgbaImage) -> Result<Self> {
        Ok(Self {
            keys: Keys::default(),
            ui: UiRenderer::new(assets)?,
            console: Console::load(assets, portraits)?,
            badges: badges(assets)?,
            arrivals: Arrivals::default(),
            history: History::default(),
            readouts: Readouts::default(),
        })
    }

    pub fn reload(&mut self, assets: &Assets, portraits: RgbaImage) -> Result<()> {
        self.console = Console::load(assets, portraits)?;
        self.badges = badges(assets)?;
        Ok(())
    }

    /// Takes in the war's latest events, for the player in `seat`. Once their part
    /// `is_over`, the result's graph stays as it is.
    pub fn tick(&mut self, war: &War, seat: Seat, is_over: bool) {
        if !is_over {
            self.history.tick(war);
        }
        self.readouts.notices.tick();
        for event in war.events() {
            match *event {
                Event::Captured { site, .. } if war.sites()[site].owner == Some(seat) => {
                    self.readouts.notices.post(GREEN, "Depot taken")
                }
                Event::Captured { from, .. } if from == Some(seat) => self.warn("Depot lost"),
                Event::Built(id) if id.seat() == seat && war.now() > 1 => {
                    war.unit(id).into_iter().for_each(|unit| self.arrivals.add(unit, war.now()))
                }
                Event::Finished(site) if war.sites()[site].owner == Some(seat) => {
                    let name = war.sites()[site].kind.specs().name;
                    self.readouts.notices.post(GREEN, format_args!("{name} ready"))
                }
                Event::Upgraded { seat: whose, upgrade } if whose == seat => {
                    let (name, level) = (upgrade.name(), war.research(seat).level(upgrade));
                    self.readouts.notices.post(GREEN, format_args!("{name}: level {level}"))
                }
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
                let scale = canvas.sheets.scale;
                markers::draw(canvas, eye, state, &self.badges.at(scale));
                plans::draw(canvas, eye, state, &self.console.signs.at(scale));
                self.arrivals.draw(canvas, eye, state);
            }
            self.console.draw(canvas, state, &self.arrivals);
            let (mut corner, mut width) = (Vec2::splat(MARGIN), canvas.size.x - 3.0 * MARGIN);
            match (state.step, state.ending) {
                (Some(step), _) => corner.y += help::tutorial(canvas, state, &self.keys, step),
                (_, Some((seconds, can_leave))) => {
                    let go_on = can_leave.then_some(self.keys.advance.as_str());
                    result::draw(canvas, state, &self.history, seconds, go_on);
                }
                _ => width -= standings::draw(canvas, state),
            }
            if state.ending.is_none() {
                alarm::draw(canvas, eye, state, &self.keys.alarm);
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
