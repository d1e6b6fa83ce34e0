//! Raid's HUD: plates of glass projected on the walker's canopy.

mod gauges;
mod minimap;
mod screens;
mod sights;
#[cfg(test)]
mod tests;

use crate::rules::{AiState, EnemyKind, Event, Raid, SupplyKind};
use anyhow::Result;
use content::Assets;
use glam::{Vec2, Vec4, vec2, vec4};
use raster::Frame;
use render::follow::Pose;
use screens::Briefing;
use sights::Sights;
use sim::{LevelGame, Phase, Simulation};
use ui::Status;
use ui::canvas::{Canvas, Rect};
use ui::kit::Kit;
use ui::notices::Notices;
use ui::palette::{AMBER, GREEN, HOSTILE};
use ui::readouts::Readouts;

/// Between the picture's edge and what floats over it, in units.
const MARGIN: f32 = 4.0;
/// How much of a plate's corners is cut off, in units.
const CHAMFER: f32 = 4.0;
const GLASS: Vec4 = vec4(0.01, 0.05, 0.09, 0.72);
const CYAN: Vec4 = vec4(0.42, 0.9, 1.0, 1.0);

/// The names of the keys that the briefings mention.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    pub fire: String,
    pub rocket: String,
    pub dash: String,
    pub effects: String,
    pub advance: String,
}

pub struct Hud {
    pub readouts: Readouts,
    pub keys: Keys,
    kit: Kit,
    scratch: String,
    sights: Sights,
    briefing: Briefing,
}

impl Hud {
    pub fn new(assets: &Assets) -> Result<Self> {
        Ok(Self {
            keys: Keys::default(),
            kit: Kit::load(assets)?,
            scratch: String::with_capacity(256),
            readouts: Readouts::new(Notices::new()),
            sights: Sights::default(),
            briefing: Briefing::default(),
        })
    }

    /// Takes in the game's latest events. Call it for a new game, and after every tick.
    pub fn tick(&mut self, game: &Raid) {
        self.readouts.notices.tick();
        self.sights.tick(game);
        self.briefing.tick(game);
        for event in game.events() {
            let (colour, text) = match event {
                Event::PickedUp { kind: SupplyKind::Repair, .. } => (GREEN, "Armour repaired"),
                Event::PickedUp { kind: SupplyKind::Rockets, .. } => (AMBER, "Rockets loaded"),
                Event::OutOfRockets => (HOSTILE, "No rockets"),
                Event::Arrived { kind: EnemyKind::Seeker, .. } => (HOSTILE, "Seekers have landed"),
                Event::Arrived { .. } => (HOSTILE, "The overseer has landed"),
                _ => continue,
            };
            self.readouts.notices.post(colour, text);
        }
    }

    /// Adds an overlay for each eye. `pose` is the camera that the world was drawn from.
    pub fn draw(&mut self, game: &Raid, pose: &Pose, status: &Status, frame: &mut Frame) {
        for eye in status.options.stereo.eyes(status.params.size) {
            let Some(canvas) = &mut Canvas::new(frame, &eye, &mut self.kit, &mut self.scratch)
            else {
                continue;
            };
            if game.phase() == Phase::Playing {
                self.sights.draw(canvas, game, pose, status);
                gauges::draw(canvas, game);
                minimap::draw(canvas, game.base(), status.params);
                self.briefing.draw(canvas, game, &self.keys);
            } else {
                screens::draw(canvas, game, &self.keys);
            }
            let (corner, width) = (vec2(MARGIN, 9.0 * MARGIN), canvas.size.x / 2.0);
            self.readouts.draw(canvas, corner, width, status.timings);
        }
    }
}

fn mood_colour(ai_state: AiState) -> Vec4 {
    match ai_state {
        AiState::Calm => GREEN,
        AiState::Searching => AMBER,
        AiState::Hunting => HOSTILE,
    }
}

/// Dark glass with two corners cut off, and a bright edge round those.
fn plate(canvas: &mut Canvas, Rect { min, max }: Rect, edge: Vec4) {
    let (across, down) = (Vec2::X * CHAMFER, Vec2::Y * CHAMFER);
    let outline = [
        min + across,
        vec2(max.x, min.y),
        max - down,
        max - across,
        vec2(min.x, max.y),
        min + down,
    ];
    for quad in [[0, 1, 2, 3], [3, 4, 5, 0]] {
        canvas.shade(quad.map(|corner| (outline[corner], GLASS)));
    }
    for (side, &from) in outline.iter().enumerate() {
        let (width, alpha) = if side % 3 == 2 { (1.2, 1.0) } else { (0.4, 0.55) };
        canvas.line(from, outline[(side + 1) % outline.len()], width, edge.with_w(alpha));
    }
}
