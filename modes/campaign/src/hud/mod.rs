//! The campaign's HUD.

mod arsenal;
mod cards;
mod compass;
mod eyepiece;
mod floor_plan;
mod gauges;
mod minimap;
mod objectives;
mod pages;
mod sights;
#[cfg(test)]
mod tests;
mod wording;

pub use wording::Keys;

use crate::rules::{Campaign, Event, Phase};
use anyhow::Result;
use arsenal::WeaponList;
use cards::Cards;
use compass::Compass;
use content::Assets;
use floor_plan::FloorPlan;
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
    weapons: WeaponList,
    plan: FloorPlan,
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
            weapons: WeaponList::default(),
            plan: FloorPlan::default(),
        })
    }

    /// Takes in the game's latest events. Call it for a new game, and after every tick.
    pub fn tick(&mut self, game: &Campaign) {
        self.readouts.notices.tick();
        self.gauges.tick(game);
        self.sights.tick(game);
        self.compass.tick(game);
        self.cards.tick(game);
        self.weapons.tick(game.player());
        if let Some(map) = game
            .map()
            .filter(|_| game.events().iter().any(|it| matches!(it, Event::LevelStarted { .. })))
        {
            self.plan = FloorPlan::of(map);
        }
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
            let is_page =
                game.briefing().is_some() || (game.map().is_some() && game.phase().is_cleared());
            if is_page {
                self.gauges.draw(canvas, game);
            }
            if game.briefing().is_some() {
                pages::briefing(canvas, game, &self.plan, &self.keys);
            } else if game.phase() == Phase::Playing {
                eyepiece::draw(canvas, game, status.params.fraction);
                self.sights.draw(canvas, game.player(), status);
                minimap::draw(canvas, game, status.params);
                top += self.compass.draw(canvas, game, status.params.yaw);
                top += objectives::draw(canvas, game, top, &self.map);
                self.weapons.draw(canvas, game.player(), &self.keys);
                // The doors bear the level's name, as the first card does.
                if self.shutter.is_open() {
                    self.cards.draw(canvas, game, &self.keys);
                }
            } else if game.map().is_some() {
                pages::outcome(canvas, game, &self.keys);
            } else {
                wording::level_screen(game, &self.keys).draw(canvas, game, panel::top(canvas));
            }
            let sign = (wording::number(game), wording::place(game));
            self.shutter.draw(canvas, panel::top(canvas), status.params.fraction, sign);
            let width = Minimap::width_beside_dial(canvas);
            self.readouts.draw(canvas, vec2(MARGIN, top), width, status.timings);
            if !is_page {
                self.gauges.draw(canvas, game);
            }
        });
    }
}
