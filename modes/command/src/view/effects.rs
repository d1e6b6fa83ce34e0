//! Tracers, missiles, smoke, explosions and wreckage.

use super::forces::Forces;
use super::props::livery;
use crate::rules::tuning::MISSILE_SPEED;
use crate::rules::{Event, Kind, SLOTS, Unit, War};
use content::{Quality, SpriteId};
use glam::{Mat4, Vec3, vec2, vec3, vec4};
use level::terrain::Terrain;
use raster::Blend;
use render::context::RenderContext;
use render::debris::{Debris, Launch, PieceId, Shape};
use render::explosions::{Explosion, Explosions};
use render::lights::Lights;
use render::particles::{EmitPoint, Emitter, Particles, Style, in_cube};
use render::sprites::{Category, Sprite};
use render::styles::{self, fade_in_out};
use sim::rng::Rng;
use sim::{Simulation, TICK};

/// In metres from the camera, for low, medium and high quality. Beyond it only deaths are shown.
const REACH: [f32; 3] = [480.0, 700.0, 800.0];
/// Radii of explosions, in metres.
const MISSILE_BLAST: f32 = 20.0;
const UNIT_BLAST: f32 = 40.0;
const HEADQUARTERS_BLAST: f32 = 70.0;
const WRECK_SECONDS: f32 = 9.0;
/// A unit smokes below this share of its health.
const BATTERED: f32 = 0.4;
/// In m/s and metres.
const TRACER_SPEED: f32 = 620.0;
const TRACER_LENGTH: f32 = 30.0;
/// For each kind.
const TRACER_COLOURS: [Vec3; 3] = [vec3(2.0, 0.8, 0.3), vec3(2.0, 0.45, 0.25), vec3(1.8, 1.2, 0.9)];
const FLAME: Vec3 = vec3(1.8, 0.8, 0.3);

static TRAIL: Style = Style {
    life: [0.7, 1.0],
    size: [8.0, 11.0],
    colors: [vec4(1.4, 1.3, 1.2, 0.6), vec4(1.3, 1.3, 1.3, 0.42), vec4(1.1, 1.1, 1.1, 0.0)],
    category: Category::Smoke,
    ..styles::TRAIL
};
static DUST: Style = Style {
    life: [0.9, 1.6],
    size: [5.0, 13.0],
    colors: fade_in_out(vec4(0.95, 0.84, 0.66, 0.42)),
    category: Category::Haze,
    ..styles::DUST
};
static WAKE: Style = Style { colors: fade_in_out(vec4(1.2, 1.3, 1.4, 0.6)), ..DUST };
static SMOKE: Style = Style { gravity: -14.0, ..styles::BLACK_SMOKE };
static FIRE: Style = Style { gravity: -14.0, ..styles::FLAME };
static SPARK: Style = Style { life: [0.2, 0.5], size: [0.2, 0.1], gravity: 40.0, ..styles::SPARK };

struct Tracer {
    from: Vec3,
    direction: Vec3,
    /// In metres.
    flown: f32,
    range: f32,
    colour: Vec3,
}

pub struct Effects {
    particles: Particles<PieceId>,
    explosions: Explosions,
    debris: Debris,
    tracers: Vec<Tracer>,
    turns: Vec<(usize, Mat4)>,
    quality: Quality,
    rng: Rng,
}

impl Effects {
    pub fn new(seed: u64, quality: Quality) -> Self {
        Self {
            particles: Particles::new(seed, quality),
            explosions: Explosions::new(),
            debris: Debris::new(seed),
            tracers: Vec::with_capacity(SLOTS),
            turns: Vec::with_capacity(16),
            quality,
            rng: Rng::new(seed, 3),
        }
    }

    pub fn tick(&mut self, war: &War, forces: &Forces, eye: Vec3) {
        let reach = REACH[self.quality as usize];
        let is_near = |point: Vec3| point.distance_squared(eye) < reach * reach;
        let is_due = |phase: u32, ticks: u32| war.now().wrapping_add(phase).is_multiple_of(ticks);
        // Fewer particles are made at low quality, but never less than one at a time.
        let thrift = if self.quality == Quality::Low { 2 } else { 1 };
        self.explosions.tick();
        self.debris.tick(war.terrain());
        self.tracers.retain_mut(|tracer| {
            tracer.flown += TRACER_SPEED * TICK;
            tracer.flown < tracer.range
        });
        for event in war.events() {
            match *event {
                Event::Explosion(at) if is_near(at) => self.explode(at, MISSILE_BLAST),
                Event::Collision(at) if is_near(at) => {
                    self.particles.burst(&SPARK, 12, EmitPoint::upward(at).scaled(3.0))
                }
                Event::Destroyed(unit) => {
                    self.explode(unit.position(), UNIT_BLAST);
                    if is_near(unit.position()) {
                        self.wreck(&unit, forces, unit.position().distance(eye));
                    }
                }
                Event::Built(id) if war.now() > 1 => {
                    let places = war.unit(id).map(Unit::position).into_iter();
                    let nozzles = places.map(|at| EmitPoint::upward(at).scaled(16.0));
                    nozzles.for_each(|nozzle| self.particles.burst(&styles::GLINT, 8, nozzle));
                }
                Event::Razed(site) => {
                    for _ in 0..5 {
                        let at = war.sites()[site].middle() + in_cube(&mut self.rng) * 30.0;
                        self.explode(at, HEADQUARTERS_BLAST);
                    }
                }
                _ => {}
            }
        }
        for missile in war.missiles().iter().filter(|it| is_near(it.position)) {
            if is_due(missile.id.0, 2 * thrift) {
                self.particles.burst(
                    &TRAIL,
                    1,
                    EmitPoint::upward(missile.position - missile.direction * 6.0),
                );
            }
        }
        for unit in war.units().filter(|unit| is_near(unit.position())) {
            war.gunfire(unit).into_iter().for_each(|at| self.shoot(unit, at));
            if is_due(unit.id.0.into(), 8 * thrift) {
                self.trail(unit, war.terrain());
            }
        }
        for site in war.sites().iter().filter(|it| it.is_headquarters && it.condition() < 0.6) {
            if is_due(0, if site.condition() < 0.3 { 5 } else { 14 } * thrift) {
                let roof = site.middle() + in_cube(&mut self.rng) * vec3(20.0, 4.0, 20.0);
                self.particles.burst(&SMOKE, 1, EmitPoint::upward(roof).scaled(13.0));
                self.particles.burst(&FIRE, 1, EmitPoint::upward(roof).scaled(8.0));
            }
        }
        self.particles
            .tick(|piece| Some(EmitPoint::upward(self.debris.position(piece)?).scaled(5.0)));
        self.particles.land(war.terrain());
    }

    fn explode(&mut self, position: Vec3, radius: f32) {
        let explosion =
            Explosion { position, radius, surface: None, heavy: radius > MISSILE_BLAST };
        self.explosions.add(explosion, &mut self.particles);
    }

    fn shoot(&mut self, unit: &Unit, at: Vec3) {
        let (half, at) = (unit.kind.specs().half_size, at + in_cube(&mut self.rng) * 3.0);
        let mount =
            unit.position() + Vec3::Y * (half.y * if unit.kind.flies() { -0.6 } else { 0.7 });
        let from = mount.move_towards(at, half.z);
        let ((direction, range), colour) =
            ((at - from).normalize_and_length(), TRACER_COLOURS[unit.kind as usize]);
        self.tracers.push(Tracer { from, direction, flown: 0.0, range, colour });
    }

    fn trail(&mut self, unit: &Unit, terrain: &Terrain) {
        if unit.condition() < BATTERED {
            self.particles.burst(
                &SMOKE,
                1,
                EmitPoint::upward(unit.position() + Vec3::Y * 3.0).scaled(4.5),
            );
        } else if unit.kind == Kind::Tank && unit.body.velocity.length() > 9.0 {
            let behind = unit.position() - unit.heading() * unit.kind.specs().half_size.z;
            let style = if terrain.is_water(behind) { &WAKE } else { &DUST };
            self.particles.burst(
                style,
                1,
                EmitPoint::upward(behind.with_y(terrain.surface(behind))),
            );
        }
    }

    /// Bursts a unit into the parts of its model. The first of them burns.
    fn wreck(&mut self, unit: &Unit, forces: &Forces, distance: f32) {
        let prop = &forces.props.units[unit.kind as usize];
        let level = prop.level(distance, self.quality);
        level.pose(forces.stance(unit.id.slot(), 1.0, 0.0), &mut self.turns);
        let transform =
            Mat4::from_rotation_translation(unit.body.rotation, unit.position()) * prop.fit;
        let parts = level.model.parts.iter().enumerate();
        let solid =
            parts.filter(|(_, it)| it.surfaces.iter().any(|it| it.material.blend == Blend::Opaque));
        for (nth, (index, part)) in solid.enumerate() {
            let fling =
                (in_cube(&mut self.rng) * 12.0 + Vec3::Y * 20.0) * if nth == 0 { 0.2 } else { 1.0 };
            let launch = Launch {
                transform: transform * level.model.pose(index, &self.turns),
                velocity: unit.body.velocity * 0.6 + fling,
                spin: if nth == 0 && !unit.kind.flies() { 0.6 } else { 3.5 },
                tint: livery(Some(unit.seat())) * 0.3,
                seconds: WRECK_SECONDS * if nth == 0 { 1.0 } else { 0.6 },
            };
            let piece = self.debris.throw(&Shape::of(part), launch);
            for style in [&SMOKE, &FIRE].into_iter().filter(|_| nth == 0) {
                self.particles
                    .start(Emitter::attached(piece, style, 8.0).lasting(WRECK_SECONDS - 2.0));
            }
        }
    }

    pub fn collect_lights(&self, lights: &mut Lights, fraction: f32, flashes: bool) {
        self.explosions.collect_lights(lights, fraction, flashes);
    }

    pub fn draw(&self, war: &War, context: &mut RenderContext<Terrain>) {
        self.debris.draw(context);
        self.explosions.draw(context);
        self.particles.draw(context, None);
        for &Tracer { from, direction, flown, range, colour } in &self.tracers {
            let head =
                (flown + context.fraction * TRACER_SPEED * TICK + TRACER_LENGTH / 2.0).min(range);
            let middle = from + direction * (head - TRACER_LENGTH / 4.0);
            let size = vec2(3.2, TRACER_LENGTH);
            context.sprite(Sprite::streak(SpriteId::Glow, middle, direction, size, colour));
            if flown < TRACER_LENGTH && context.options.flashes {
                context.glow(SpriteId::MuzzleFlash, from, 9.0, colour * 0.7);
            } else if head == range {
                context.glow(SpriteId::Flare, from + direction * (range - 6.0), 9.0, colour * 0.7);
            }
        }
        for missile in war.missiles() {
            let position = missile.position
                - missile.direction * ((1.0 - context.fraction) * MISSILE_SPEED * TICK);
            let tail = position - missile.direction * 4.0;
            context.sprite(Sprite::streak(
                SpriteId::Glow,
                tail,
                missile.direction,
                vec2(5.0, 16.0),
                FLAME,
            ));
            context.glow(SpriteId::Flare, position, 7.0, FLAME);
        }
    }
}
