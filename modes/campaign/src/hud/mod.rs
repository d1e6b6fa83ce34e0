//! The campaign's HUD.

mod cards;
mod dial;
mod gauges;
mod periscope;
mod screens;
mod sights;
#[cfg(test)]
mod tests;
mod tracker;
mod wording;

use crate::rules::tuning::LEVELS;
use crate::rules::{Campaign, Event, Phase};
use anyhow::Result;
use cards::Cards;
use content::Assets;
use gauges::Gauges;
use glam::vec2;
use raster::Frame;
use sights::Sights;
use sim::{LevelGame, Simulation};
use tracker::Tracker;
use ui::canvas::Canvas;
use ui::kit::{DIAL_SIDE, Kit};
use ui::notices::Notices;
use ui::readouts::Readouts;
use ui::{Shutter, Status, panel};

/// Between the picture's edge and what floats over it, in units.
const MARGIN: f32 = 4.0;

/// The names of the keys that are bound, as the player should read them.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    pub walk: String,
    pub fire: String,
    pub mine: String,
    pub dynamite: String,
    pub periscope: String,
    pub zoom_in: String,
    pub zoom_out: String,
    pub thrust_up: String,
    pub thrust_down: String,
    /// Goes on from a level or a death.
    pub advance: String,
}

pub struct Hud {
    pub keys: Keys,
    pub readouts: Readouts,
    /// Whoever runs the game works it. It is open until then.
    pub shutter: Shutter,
    kit: Kit,
    scratch: String,
    gauges: Gauges,
    sights: Sights,
    tracker: Tracker,
    cards: Cards,
}

impl Hud {
    pub fn new(assets: &Assets) -> Result<Self> {
        Ok(Self {
            keys: Keys::default(),
            shutter: Shutter::load(assets)?,
            kit: Kit::load(assets)?,
            scratch: String::with_capacity(256),
            readouts: Readouts::new(Notices::new()),
            gauges: Gauges::default(),
            sights: Sights::default(),
            tracker: Tracker::default(),
            cards: Cards::new(),
        })
    }

    /// Takes in the game's latest events. Call it for a new game, and after every tick.
    pub fn tick(&mut self, game: &Campaign) {
        self.readouts.notices.tick();
        self.gauges.tick(game);
        self.sights.tick(game);
        self.tracker.tick(game);
        self.cards.tick(game);
        if game.phase() == Phase::Playing {
            // A cheat's flood of pick-ups would push out its own notice.
            let cheated = game.events().contains(&Event::Cheated);
            for event in if cheated { &[Event::Cheated] } else { game.events() } {
                wording::announce(event, |colour, text| {
                    self.readouts.notices.post(colour, text);
                });
            }
        } else if game.events().contains(&Event::PhaseChanged(game.phase())) {
            self.readouts.notices.clear();
        }
    }

    /// Adds an overlay for each eye.
    pub fn draw(&mut self, game: &Campaign, status: &Status, frame: &mut Frame) {
        for eye in status.options.stereo.eyes(status.params.size) {
            let Some(mut canvas) = Canvas::new(frame, &eye, &mut self.kit, &mut self.scratch)
            else {
                continue;
            };
            let canvas = &mut canvas;
            let mut top = MARGIN;
            if game.phase() == Phase::Playing {
                periscope::draw(canvas, game.player().periscope_lift_at(status.params.fraction));
                self.sights.draw(canvas, game.player(), status);
                dial::draw(canvas, game, status.params);
                top += self.tracker.draw(canvas, game, status.params.yaw);
                self.cards.draw(canvas, &self.keys);
            } else {
                screens::draw(canvas, game, &self.keys);
            }
            let level = format_args!("Level {} of {LEVELS}", game.level());
            let sign = (level, wording::briefing(game.level()).place);
            self.shutter.draw(canvas, panel::top(canvas), status.params.fraction, sign);
            let width = canvas.size.x - DIAL_SIDE - 3.0 * MARGIN;
            self.readouts.draw(canvas, vec2(MARGIN, top), width, status.timings);
            self.gauges.draw(canvas, game);
        }
    }
}
