//! The particles that answer what happens.

use super::cubes::true_colour;
use super::villains::lantern_colour;
use crate::rules::{AiState, Deadline, Event, Kind, Phase};
use content::{Quality, SpriteId};
use glam::{Vec3, Vec4, vec3, vec4};
use render::context::RenderContext;
use render::lights::{LightSource, Lights};
use render::particles::{EmitPoint, Frames, Particles, Shading, Style};
use render::styles::fade_in_out;
use sim::{Simulation, TICK};

/// How long a piece that was taken lights its room, in seconds, and how far, in metres.
const FLASH_SECONDS: f32 = 0.6;
const FLASH_RANGE: f32 = 8.0;

const fn stars(colour: Vec4) -> Style {
    Style {
        frames: Frames::Single(SpriteId::Flare),
        life: [0.5, 1.0],
        size: [0.5, 0.12],
        colors: [Vec4::ONE, colour, vec4(colour.x, colour.y, colour.z, 0.0)],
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
static HEX: Style =
    Style { gravity: -1.0, spray: 1.8, thrust: 0.0, ..stars(vec4(0.7, 0.4, 1.0, 1.0)) };
static CHALK_DUST: Style = Style {
    frames: Frames::Random(SpriteId::Smoke, SpriteId::SMOKE_PUFFS),
    shading: Shading::Lit,
    life: [0.6, 1.1],
    size: [0.5, 1.4],
    colors: fade_in_out(vec4(1.0, 0.95, 0.9, 0.6)),
    thrust: 0.0,
    spray: 1.5,
    gravity: -0.3,
    category: render::sprites::Category::Smoke,
    ..stars(Vec4::ONE)
};

pub struct Effects {
    particles: Particles<()>,
    /// Its place, its colour and the seconds that it has left.
    flash: (Vec3, Vec3, f32),
}

impl Effects {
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
                    let nozzle = EmitPoint::upward(piece.centre(game.seconds()));
                    self.flash = (nozzle.position, true_colour(piece), FLASH_SECONDS);
                    match piece.kind {
                        Kind::Right(_) => self.particles.burst(&RIGHT, 36, nozzle),
                        Kind::Wrong(_) => {
                            self.particles.burst(&WRONG, 24, nozzle);
                            self.particles.burst(&CHALK_DUST, 8, nozzle);
                        }
                        Kind::Bigger | Kind::Faster => {
                            self.particles.burst(&SPECIAL, 20, nozzle);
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
                        (student.eye(), villain.map_or(Vec3::ONE, lantern_colour), FLASH_SECONDS);
                    self.particles.burst(&HEX, 40, body);
                    self.particles.burst(
                        &CHALK_DUST,
                        5,
                        EmitPoint { position: body.position * vec3(1.0, 0.3, 1.0), ..body },
                    );
                }
                Event::PhaseChanged(Phase::Won) => {
                    [&RIGHT, &SPECIAL]
                        .into_iter()
                        .for_each(|style| self.particles.burst(style, 40, body));
                }
                _ => {}
            }
        }
        self.particles.tick(|()| None);
        self.particles.rebound(game.maze());
    }

    pub fn collect_lights(&self, lights: &mut Lights) {
        let (position, colour, seconds_left) = self.flash;
        if seconds_left > 0.0 {
            lights.add_adaptive(LightSource::point(
                position,
                colour * (seconds_left / FLASH_SECONDS),
                FLASH_RANGE,
            ));
        }
    }

    pub fn draw(&self, context: &mut RenderContext) {
        self.particles.draw(context, None);
    }
}
