//! The particles and flashes of light that the game's events cause.

use super::cubes::revealed_color;
use super::villains::lantern_color;
use crate::rules::{AiState, Deadline, Event, Kind, Phase};
use content::{Quality, SpriteId};
use glam::{Vec3, Vec4, vec3, vec4};
use render::effects::styles::{SMOKE, fade_in_out};
use render::effects::{EmitPoint, Frames, Particles, Style};
use render::{LightSource, Lights, RenderContext};
use sim::{Simulation, TICK};

/// How long a piece that was taken lights its room, in seconds, and how far, in metres.
const FLASH_SECONDS: f32 = 0.6;
const FLASH_RANGE: f32 = 8.0;

const fn stars(color: Vec4) -> Style {
    Style {
        frames: Frames::Single(SpriteId::Flare),
        life: [0.5, 1.0],
        size: [0.5, 0.12],
        colors: [Vec4::ONE, color, vec4(color.x, color.y, color.z, 0.0)],
        scatter: Vec3::splat(0.45),
        thrust: 1.2,
        spray: 3.6,
        gravity: 4.0,
        drag: 1.8,
        spin: 3.0,
        ..Style::DEFAULT
    }
}

static RIGHT: Style = stars(vec4(0.45, 1.0, 0.5, 1.0));
static WRONG: Style = stars(vec4(1.0, 0.25, 0.15, 1.0));
static SPECIAL: Style = stars(vec4(1.0, 0.8, 0.35, 1.0));
static SHRINK: Style =
    Style { gravity: -1.0, spray: 1.8, thrust: 0.0, ..stars(vec4(0.7, 0.4, 1.0, 1.0)) };
static CHALK_DUST: Style = Style {
    life: [0.6, 1.1],
    size: [0.5, 1.4],
    colors: fade_in_out(vec4(1.0, 0.95, 0.9, 0.6)),
    scatter: Vec3::splat(0.45),
    spray: 1.5,
    gravity: -0.3,
    drag: 1.8,
    spin: 3.0,
    ..SMOKE
};

pub struct Sparkles {
    particles: Particles<()>,
    /// Its place, its colour and the seconds that it has left.
    flash: (Vec3, Vec3, f32),
}

impl Sparkles {
    pub fn new(seed: u64, quality: Quality) -> Self {
        Self { particles: Particles::new(seed, quality), flash: (Vec3::ZERO, Vec3::ZERO, 0.0) }
    }

    pub fn tick(&mut self, game: &Deadline) {
        let student = game.student();
        let body =
            EmitPoint::upward(student.body.position + Vec3::Y * student.size).scaled(student.size);
        self.flash.2 -= TICK;
        for event in game.events() {
            match *event {
                Event::Took { piece, .. } => {
                    let piece = &game.pieces()[piece];
                    let point = EmitPoint::upward(piece.centre(game.seconds()));
                    self.flash = (point.position, revealed_color(piece), FLASH_SECONDS);
                    match piece.kind {
                        Kind::Right(_) => self.particles.burst(&RIGHT, 36, point),
                        Kind::Wrong(_) => {
                            self.particles.burst(&WRONG, 24, point);
                            self.particles.burst(&CHALK_DUST, 8, point);
                        }
                        Kind::Bigger | Kind::Faster => {
                            self.particles.burst(&SPECIAL, 20, point);
                            self.particles.burst(&SPECIAL, 20, body.scaled(0.6));
                        }
                    }
                }
                Event::Shrunk => {
                    let villain = game
                        .villains()
                        .iter()
                        .find(|it| matches!(it.ai_state, AiState::Scolding { .. }));
                    self.flash =
                        (student.eye(), villain.map_or(Vec3::ONE, lantern_color), FLASH_SECONDS);
                    self.particles.burst(&SHRINK, 40, body);
                    let feet = EmitPoint { position: body.position * vec3(1.0, 0.3, 1.0), ..body };
                    self.particles.burst(&CHALK_DUST, 5, feet);
                }
                Event::PhaseChanged(Phase::Won) => {
                    self.particles.burst(&RIGHT, 40, body);
                    self.particles.burst(&SPECIAL, 40, body);
                }
                _ => {}
            }
        }
        self.particles.tick(|()| None);
        self.particles.collide(game.world());
    }

    pub fn collect_lights(&self, lights: &mut Lights) {
        let (position, color, seconds_left) = self.flash;
        if seconds_left > 0.0 {
            let color = color * (seconds_left / FLASH_SECONDS);
            lights.add_adaptive(LightSource::point(position, color, FLASH_RANGE));
        }
    }

    pub fn draw(&self, context: &mut RenderContext) {
        self.particles.draw(context, None);
    }
}
