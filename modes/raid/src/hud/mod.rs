//! Raid's HUD: plates of glass projected on the walker's canopy.

mod briefing;
mod debriefing;
mod gauges;
mod minimap;
mod sights;
mod style;
#[cfg(test)]
mod tests;

pub use briefing::Keys;

use crate::rules::{AiState, DeviceKind, EnemyKind, Event, Raid, SupplyKind};
use anyhow::Result;
use briefing::Briefing;
use content::Assets;
use glam::vec2;
use minimap::NoiseRing;
use raster::Frame;
use render::camera::Viewpoint;
use sights::Sights;
use sim::{LevelGame, Phase, Simulation};
use ui::palette::{AMBER, GREEN, HOSTILE};
use ui::{MARGIN, Readouts, Status, UiRenderer};

pub struct Hud {
    pub readouts: Readouts,
    pub keys: Keys,
    ui: UiRenderer,
    sights: Sights,
    briefing: Briefing,
    noise: NoiseRing,
}

impl Hud {
    pub fn new(assets: &Assets) -> Result<Self> {
        Ok(Self {
            keys: Keys::default(),
            ui: UiRenderer::new(assets)?,
            readouts: Readouts::default(),
            sights: Sights::default(),
            briefing: Briefing::default(),
            noise: NoiseRing::default(),
        })
    }

    /// Takes in the game's latest events. Call it for a new game, and after every tick.
    pub fn tick(&mut self, game: &Raid) {
        self.readouts.notices.tick();
        self.sights.tick(game);
        self.briefing.tick(game);
        self.noise.tick(game);
        for event in game.events() {
            let (colour, text) = match event {
                Event::PickedUp { kind: SupplyKind::Repair, .. } => (GREEN, "Armour repaired"),
                Event::PickedUp { kind: SupplyKind::Rockets, .. } => (AMBER, "Rockets loaded"),
                Event::OutOfRockets => (HOSTILE, "No rockets"),
                Event::Arrived { kind: EnemyKind::Seeker, .. } => (HOSTILE, "Seekers have landed"),
                Event::Arrived { .. } => (HOSTILE, "The overseer has landed"),
                Event::AiStateChanged { ai_state: AiState::Running, .. } => {
                    (HOSTILE, "One runs for an alarm")
                }
                Event::Sabotaged { kind, .. } => (GREEN, outcome(*kind)),
                Event::PadOpened => (GREEN, "Return to the pad"),
                _ => continue,
            };
            self.readouts.notices.post(colour, text);
        }
    }

    /// Adds an overlay for each eye. `viewpoint` is the camera that the world was drawn from.
    pub fn draw(&mut self, game: &Raid, viewpoint: &Viewpoint, status: &Status, frame: &mut Frame) {
        self.ui.draw(frame, status.params.size, &status.options.stereo, |canvas, _| {
            if game.phase() == Phase::Playing {
                self.sights.draw(canvas, game, viewpoint, status);
                gauges::draw(canvas, game);
                minimap::draw(canvas, game.base(), &self.noise, status.params);
                self.briefing.draw(canvas, game, &self.keys);
            } else {
                debriefing::draw(canvas, game, &self.keys);
            }
            let (corner, width) = (vec2(MARGIN, 9.0 * MARGIN), canvas.size.x / 2.0);
            self.readouts.draw(canvas, corner, width, status.timings);
        });
    }
}

/// Of a device's sabotage.
fn outcome(kind: DeviceKind) -> &'static str {
    match kind {
        DeviceKind::Alarm => "Alarm disabled",
        DeviceKind::Generator => "The lights have failed",
        DeviceKind::Transmitter => "No seekers can be called",
        DeviceKind::GateControl => "The gates are open",
    }
}
