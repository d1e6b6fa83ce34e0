//! The campaign's HUD.

mod cards;
mod compass;
mod gauges;
mod minimap;
mod objectives;
mod periscope;
mod sights;
#[cfg(test)]
mod tests;
mod wording;

pub use wording::Keys;

use crate::rules::{Campaign, Event, Phase};
use anyhow::Result;
use cards::Cards;
use compass::Compass;
use content::Assets;
use gauges::Gauges;
use glam::vec2;
use raster::Frame;
use sights::Sights;
use sim::{LevelGame, Simulation};
use ui::{MARGIN, Minimap, Readouts, Shutter, Status, UiRenderer, panel};

pub struct Hud {
    pub keys: Keys,
    pub readouts: Readouts,
    /// The caller opens and closes it. It begins open.
    pub shutter: Shutter,
    pub map: objectives::MapStatus,
    ui: UiRenderer,
    gauges: Gauges,
    sights: Sights,
    compass: Compass,
    cards: Cards,
}

impl Hud {
    pub fn new(assets: &Assets) -> Result<Self> {
        Ok(Self {
            keys: Keys::default(),
            shutter: Shutter::load(assets)?,
            map: Default::default(),
            ui: UiRenderer::new(assets)?,
            readouts: Readouts::default(),
            gauges: Gauges::default(),
            sights: Sights::default(),
            compass: Compass::default(),
            cards: Cards::default(),
        })
    }

    /// Takes in the game's latest events. Call it for a new game, and after every tick.
    pub fn tick(&mut self, game: &Campaign) {
        self.readouts.notices.tick();
        self.gauges.tick(game);
        self.sights.tick(game);
        self.compass.tick(game);
        self.cards.tick(game);
        if game.phase() == Phase::Playing {
            // A cheat's flood of pick-ups would push out its own notice.
            let cheated = game.events().contains(&Event::Cheated);
            for event in if cheated { &[Event::Cheated] } else { game.events() } {
                wording::announce(event, game, |colour, text| {
                    self.readouts.notices.post(colour, text);
                });
            }
        } else if game.events().contains(&Event::PhaseChanged(game.phase())) {
            self.readouts.notices.clear();
        }
    }

    /// Adds an overlay for each eye.
    pub fn draw(&mut self, game: &Campaign, status: &Status, frame: &mut Frame) {
        self.ui.draw(frame, status.params.size, &status.options.stereo, |canvas, _| {
            let mut top = MARGIN;
            if game.phase() == Phase::Playing {
                periscope::draw(canvas, game.player().periscope_lift_at(status.params.fraction));
                self.sights.draw(canvas, game.player(), status);
                minimap::draw(canvas, game, status.params);
                top += self.compass.draw(canvas, game, status.params.yaw);
                top += objectives::draw(canvas, game, top, &self.map);
                self.cards.draw(canvas, game, &self.keys);
            } else {
                wording::level_screen(game, &self.keys).draw(canvas, game, panel::top(canvas));
            }
            let sign = (wording::number(game), wording::place(game));
            self.shutter.draw(canvas, panel::top(canvas), status.params.fraction, sign);
            let width = Minimap::width_beside_dial(canvas);
            self.readouts.draw(canvas, vec2(MARGIN, top), width, status.timings);
            self.gauges.draw(canvas, game);
        });
    }
}
