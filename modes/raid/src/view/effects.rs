//! Answers the game's events with sparks, fire, light and wreckage.

use super::objects::{HOSTILE_BOLT, OWN_BOLT};
use super::{Moment, Pass, machines};
use crate::art::RaidArt;
use crate::rules::tuning::MAX_ARMOUR;
use crate::rules::{Base, Event, Raid, Walker};
use content::{LodModel, Quality, SpriteId};
use glam::{Mat4, Vec3, vec3, vec4};
use render::atmosphere::Weather;
use render::context::{RenderContext, upright};
use render::debris::{Debris, Launch, PieceId, Shape};
use render::explosions::{Explosion, Explosions};
use render::lights::Lights;
use render::maze::MazeGeometry;
use render::particles::{EmitPoint, Emitter, Frames, Particles, Style, in_cube};
use render::styles::{self, fade_in_out};
use render::weather;
use sim::rng::Rng;
use sim::{Id, Simulation, World, angle};
use std::f32::consts::PI;

/// How long wreckage lies, which is half as long at low quality, and how long the largest piece burns.
const WRECK_SECONDS: [f32; 2] = [4.0, 7.0];
const BURNING_SECONDS: f32 = 2.5;
const CHARRED: Vec3 = vec3(1.0, 0.9, 0.85);
/// The share of its health below which a machine smokes.
const SMOKING: f32 = 0.45;
/// In metres.
const BOLT_SCORCH: f32 = 1.0;

const fn splash(Vec3 { x, y, z }: Vec3) -> Style {
    Style {
        frames: Frames::Single(SpriteId::Flare),
        life: [0.14, 0.22],
        size: [1.0, 2.8],
        colors: [vec4(1.5, 1.5, 1.5, 1.0), vec4(x, y, z, 1.0), vec4(x, y, z, 0.0)],
        spin: 2.0,
        ..Style::DEFAULT
    }
}

static OWN_SPLASH: Style = splash(OWN_BOLT);
static HOSTILE_SPLASH: Style = splash(HOSTILE_BOLT);
static STEAM: Style =
    Style { colors: fade_in_out(vec4(1.6, 1.7, 1.8, 0.5)), thrust: 2.5, ..styles::EXHAUST };
static WAKE: Style = Style {
    life: [0.2, 0.35],
    size: [0.8, 0.2],
    colors: [vec4(0.6, 1.0, 1.5, 0.7), vec4(0.2, 0.6, 1.4, 0.6), vec4(0.1, 0.2, 1.0, 0.0)],
    scatter: Vec3::splat(0.2),
    ..Style::DEFAULT
};

/// What an emitter can ride on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Owner {
    Rocket(Id),
    /// A machine, for as long as it is badly hurt.
    Wound(Id),
    Engine,
    Air,
    Wreck(PieceId),
}

pub struct Effects {
    particles: Particles<Owner>,
    explosions: Explosions,
    debris: Debris,
    rng: Rng,
    quality: Quality,
    weather: Weather,
}

impl Effects {
    pub fn new(seed: u64, quality: Quality, weather: Weather) -> Self {
        let (mut particles, debris) = (Particles::new(seed, quality), Debris::new(seed));
        weather::start(weather, Owner::Air, std::iter::empty(), &mut particles);
        Self {
            particles,
            explosions: Explosions::new(),
            debris,
            rng: Rng::new(seed, 3),
            quality,
            weather,
        }
    }

    pub fn tick(&mut self, game: &Raid, art: &RaidArt, site: &mut MazeGeometry) {
        let base = game.base();
        for &event in game.events() {
            self.answer(event, base, art, site);
        }
        self.explosions.tick();
        self.debris.tick(&base.maze);
        for params in base.shots.iter().filter(|params| params.payload.is_rocket()) {
            self.particles.sustain(Owner::Rocket(params.id), &styles::TRAIL, 40.0);
            self.particles.sustain(Owner::Rocket(params.id), &styles::JET, 90.0);
        }
        for (id, _) in wounded(base) {
            self.particles.sustain(Owner::Wound(id), &styles::EXHAUST, 9.0);
            self.particles.sustain(Owner::Wound(id), &styles::FUSE_SPARK, 14.0);
        }
        let (walker, debris) = (&base.walker, &self.debris);
        self.particles.tick(|mount| match mount {
            Owner::Rocket(id) => (base.shots.iter().find(|params| params.id == id))
                .map(|params| EmitPoint::new(params.previous, -params.direction)),
            Owner::Wound(id) => {
                wounded(base).find(|it| it.0 == id).map(|it| EmitPoint::upward(it.1))
            }
            Owner::Engine => {
                Some(EmitPoint::upward(walker.gun_centre() - angle::heading(walker.yaw) * 0.9))
            }
            Owner::Air => Some(weather::nozzle(self.weather, walker.gun_centre(), walker.yaw)),
            Owner::Wreck(piece) => {
                debris.position(piece).map(|at| EmitPoint::upward(at).scaled(0.75))
            }
        });
        self.particles.rebound(&base.maze);
    }

    pub fn collect_lights(&self, moment: &Moment, lights: &mut Lights) {
        self.explosions.collect_lights(lights, moment.params.fraction, moment.options.flashes);
    }

    pub fn draw(&self, context: &mut RenderContext, pass: Pass) {
        let (airborne, _) = weather::airborne(self.weather);
        if pass != Pass::PlainMirror {
            self.debris.draw(context);
        }
        self.particles
            .draw(context, (pass != Pass::Real || !context.options.weather).then_some(airborne));
        self.explosions.draw(context);
    }

    fn answer(&mut self, event: Event, base: &Base, art: &RaidArt, site: &mut MazeGeometry) {
        let mut scorch = |position: Vec3, normal: Vec3, size: f32, rng: &mut Rng| {
            if let Some(hit) = base.maze.trace_ray(position, -normal, 2.0) {
                site.scorches.add(&base.maze, hit, size, rng.spread(PI));
            }
        };
        match event {
            Event::Impact { position, surface, hostile } => {
                let nozzle = EmitPoint::new(position, surface.unwrap_or(Vec3::Y));
                self.particles.burst(
                    if hostile { &HOSTILE_SPLASH } else { &OWN_SPLASH },
                    1,
                    nozzle,
                );
                self.particles.burst(&styles::SPARK, 5, nozzle.scaled(0.6));
                surface.inspect(|&normal| scorch(position, normal, BOLT_SCORCH, &mut self.rng));
            }
            Event::Explosion { position, radius, surface, fuel } => {
                self.explosions
                    .add(Explosion { position, radius, surface, heavy: fuel }, &mut self.particles);
                scorch(position, surface.unwrap_or(Vec3::Y), radius * 0.6, &mut self.rng);
            }
            Event::EnemyDestroyed { kind, position, yaw, .. } => {
                self.wreck(art.enemy(kind), upright(position, yaw), machines::scale(kind));
            }
            Event::WalkerDestroyed => {
                self.wreck(&art.walker, upright(base.walker.body.position, base.walker.yaw), 1.0)
            }
            Event::Overheated => {
                self.particles.start(Emitter::attached(Owner::Engine, &STEAM, 22.0).lasting(1.4))
            }
            Event::Dashed => {
                self.particles.start(Emitter::attached(Owner::Engine, &WAKE, 70.0).lasting(0.3))
            }
            Event::Landed => self.arrive(base.walker.body.position, 1.0),
            Event::Arrived { kind, position } => self.arrive(position, machines::scale(kind)),
            Event::PickedUp { position, .. } => {
                self.particles.burst(&styles::GLINT, 16, EmitPoint::upward(position + Vec3::Y));
            }
            _ => {}
        }
    }

    fn arrive(&mut self, position: Vec3, scale: f32) {
        self.particles.burst(
            &styles::GLINT,
            30,
            EmitPoint::upward(position + Vec3::Y * scale).scaled(1.8 * scale),
        );
    }

    /// It blows up, and every part flies off. The torso burns.
    fn wreck(&mut self, machine: &LodModel, stance: Mat4, scale: f32) {
        let (model, stance) =
            (machine.in_hand(self.quality), stance * Mat4::from_scale(Vec3::splat(scale)));
        let position = stance.transform_point3(model.bounds.center());
        self.explosions.add(
            Explosion { position, radius: 4.6 * scale, surface: None, heavy: false },
            &mut self.particles,
        );
        for (_, part) in model.solid_parts().filter(|(_, part)| part.name != "eye") {
            let (shape, transform) = (Shape::of(part), stance * part.rest);
            let outward =
                (transform.transform_point3(part.bounds.center()) - position).normalize_or_zero();
            let velocity =
                outward * 4.0 + in_cube(&mut self.rng) * 3.0 + Vec3::Y * self.rng.between(5.0, 9.0);
            let seconds = self.rng.between(WRECK_SECONDS[0], WRECK_SECONDS[1])
                / if self.quality == Quality::Low { 2.0 } else { 1.0 };
            let piece = self
                .debris
                .throw(&shape, Launch { transform, velocity, spin: 7.0, tint: CHARRED, seconds });
            if part.name == "torso" {
                self.particles.start(
                    Emitter::attached(Owner::Wreck(piece), &styles::FLAME, 30.0)
                        .lasting(BURNING_SECONDS),
                );
            }
        }
    }
}

/// The machines that smoke, and from where.
fn wounded(base: &Base) -> impl Iterator<Item = (Id, Vec3)> {
    let walker = &base.walker;
    let own = (walker.is_alive() && walker.armour < MAX_ARMOUR * SMOKING)
        .then(|| (Walker::ID, walker.gun_centre()));
    let enemies = base.enemies.iter().filter(|enemy| enemy.health < enemy.specs().health * SMOKING);
    enemies.map(|enemy| (enemy.id, enemy.eye())).chain(own).map(|(id, at)| (id, at + Vec3::Y * 0.4))
}
