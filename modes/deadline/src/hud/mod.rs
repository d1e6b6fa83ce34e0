//! Deadline's HUD, in chalk on blackboards.

mod board;
mod floor_map;
mod review;
mod screens;
mod status_bar;
#[cfg(test)]
mod tests;
mod wording;

pub use wording::Keys;

use crate::art::Badge;
use crate::rules::{Deadline, Event, Phase, Target};
use anyhow::Result;
use board::BoardSkin;
use content::Assets;
use floor_map::FloorMap;
use glam::{UVec2, Vec2, vec2};
use raster::Frame;
use render::Options;
use review::Review;
use sim::Simulation;
use ui::palette::{AMBER, BLACK, MUTED, WHITE};
use ui::{Canvas, MARGIN, Readouts, Rect, Size, UiRenderer, panel};

const MESSAGE_SECONDS: f32 = 10.0;
/// The pointer names a piece from up to this many metres away, however small the picture is.
const NAMING_RANGE: f32 = 20.0;
/// The greatest width of that name, in units.
const NAME_WIDTH: f32 = 130.0;

/// What the player has called up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    FloorMap,
    Assignment,
}

/// What one frame's HUD shows besides the game itself.
#[derive(Clone, Copy, Debug)]
pub struct HudState<'a> {
    pub size: UVec2,
    pub options: &'a Options,
    pub yaw: f32,
    /// As shares of the picture.
    pub pointer: Option<Vec2>,
    pub overlay: Option<Overlay>,
    pub timings: ui::Timings,
}

pub struct Hud {
    pub readouts: Readouts,
    pub keys: Keys,
    /// Something amiss in the assignment's text, which the briefing shows.
    pub warning: String,
    ui: UiRenderer,
    skin: BoardSkin,
    map: FloorMap,
    review: Review,
}

impl Hud {
    pub fn new(assets: &Assets, game: &Deadline) -> Result<Self> {
        let mut map = FloorMap::default();
        map.tick(game);
        Ok(Self {
            keys: Keys::default(),
            warning: String::new(),
            ui: UiRenderer::new(assets)?,
            skin: BoardSkin::load(assets)?,
            readouts: Readouts::lasting(MESSAGE_SECONDS),
            map,
            review: Review::default(),
        })
    }

    /// Takes in the game's latest events.
    pub fn tick(&mut self, game: &Deadline) {
        self.readouts.notices.tick();
        for &event in game.events() {
            match event {
                Event::PhaseChanged(Phase::Won | Phase::Lost) => self.review = Review::of(game),
                Event::RoundBegan => (self.map, self.review) = Default::default(),
                _ => {}
            }
            wording::announce(event, game, &self.keys, |colour, text| {
                self.readouts.notices.post(colour, text);
            });
        }
        self.map.tick(game);
        if game.phase() != Phase::Playing && game.phase_seconds() == 0.0 {
            self.readouts.notices.clear();
        }
    }

    /// Goes from a round's result to the next page of its review. Tells whether there was one.
    pub fn turn_page(&mut self) -> bool {
        self.readouts.notices.clear();
        self.review.turn_page()
    }

    /// Adds an overlay for each eye.
    pub fn draw(&mut self, game: &Deadline, state: &HudState, frame: &mut Frame) {
        self.ui.draw(frame, state.size, &state.options.stereo, |canvas, _| {
            let skin = &self.skin;
            status_bar::draw(canvas, skin, game, &self.keys);
            let playing = game.phase() == Phase::Playing;
            if playing {
                status_bar::inventory(canvas, skin, game);
            }
            match (state.overlay, state.pointer) {
                (Some(Overlay::FloorMap), _) if playing => {
                    self.map.draw(canvas, skin, game, state.yaw)
                }
                (None, Some(at)) if playing => pointer(canvas, skin, game, at * canvas.size),
                (None, None) if playing => {}
                _ if self.review.is_open() => self.review.draw(canvas, skin, &self.keys),
                _ => screens::draw(canvas, skin, game, &self.keys, &self.warning),
            }
            if state.overlay != Some(Overlay::FloorMap) {
                let width = canvas.size.x - status_bar::list_width(canvas) - 2.0 * MARGIN;
                self.readouts.draw(canvas, Vec2::splat(MARGIN), width, state.timings);
            }
        });
    }
}

/// The pointer, and the text of the piece that it is on.
fn pointer(canvas: &mut Canvas, skin: &BoardSkin, game: &Deadline, at: Vec2) {
    let piece = match game.pointed().target {
        Target::Piece(index) => Some(&game.pieces()[index]).filter(|piece| !piece.taken),
        _ => None,
    };
    let in_reach = piece.is_some_and(|piece| game.student().reaches(piece));
    skin.badge(canvas, Badge::Pointer, at, if in_reach { AMBER } else { WHITE.with_w(0.6) });
    let here = game.student().body.position;
    let Some(piece) = piece.filter(|piece| piece.spot.distance(here) < NAMING_RANGE) else {
        return;
    };
    let text = game.text_of(piece);
    let size = canvas.paragraph_size(Size::Body, NAME_WIDTH, text);
    let room = (canvas.size.with_y(panel::top(canvas)) - size - MARGIN).max(Vec2::ZERO);
    let corner = (at + vec2(-size.x / 2.0, 24.0)).max(Vec2::splat(MARGIN)).min(room);
    let label = Rect { min: corner, max: corner + size };
    canvas.fill(label.padded(3.0, 1.0), BLACK.with_w(0.6));
    let style = Size::Body.centred(if in_reach { AMBER } else { MUTED });
    canvas.paragraph(style, corner.with_x(label.centre().x), NAME_WIDTH, text);
}
