//! Tracers, missiles, smoke, explosions and wreckage.

use super::forces::Forces;
use super::models::livery;
use crate::rules::tuning::MISSILE_SPEED;
use crate::rules::{Event, Kind, SLOTS, Unit, War};
use content::{Part, Quality, SpriteId};
use glam::{Mat4, Vec3, vec2, vec3, vec4};
use level::terrain::Terrain;
use raster::Blend;
use render::effects::styles::{self, fade_in_out};
use render::effects::{Anchor, EffectSystem, EmitPoint, Explosion, Launch, Shape, Style, in_cube};
use render::{Category, RenderContext};

use sim::{Simulation, TICK};

/// In metres from the camera, for low, medium and high quality. Beyond it only deaths are shown.
const RANGE: [f32; 3] = [480.0, 700.0, 800.0];
/// Radii of explosions, in metres.
const MISSILE_RADIUS: f32 = 20.0;
const UNIT_RADIUS: f32 = 40.0;
const STRUCTURE_RADIUS: f32 = 55.0;
const HEADQUARTERS_RADIUS: f32 = 70.0;
const WRECK_SECONDS: f32 = 9.0;
/// A unit smokes below this share of its health.
const SMOKING: f32 = 0.4;
/// In m/s and metres.
const TRACER_SPEED: f32 = 620.0;
const TRACER_LENGTH: f32 = 30.0;
/// For each kind.
const TRACER_COLORS: [Vec3; 3] = [vec3(2.0, 0.8, 0.3), vec3(2.0, 0.45, 0.25), vec3(1.8, 1.2, 0.9)];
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
    color: Vec3,
}

pub struct CommandEffects {
    pub system: EffectSystem<()>,
    tracers: Vec<Tracer>,
}

impl CommandEffects {
    pub fn new(seed: u64, quality: Quality) -> Self {
        Self { system: EffectSystem::new(seed, quality), tracers: Vec::with_capacity(SLOTS) }
    }

    pub fn tick(&mut self, war: &War, forces: &Forces, eye: Vec3) {
        let reach = self.system.quality.pick(RANGE);
        let is_near = |point: Vec3| point.distance_squared(eye) < reach * reach;
        let is_due = |phase: u32, ticks: u32| war.now().wrapping_add(phase).is_multiple_of(ticks);
        // Fewer particles are made at low quality, but never less than one at a time.
        let interval = if self.system.quality == Quality::Low { 2 } else { 1 };
        self.system.tick(war.terrain());
        self.tracers.retain_mut(|tracer| {
            tracer.flown += TRACER_SPEED * TICK;
            tracer.flown < tracer.range
        });
        for event in war.events() {
            match *event {
                Event::Explosion(at) if is_near(at) => self.explode(at, MISSILE_RADIUS),
                Event::Collision(at) if is_near(at) => {
                    self.system.burst(&SPARK, 12, EmitPoint::upward(at).scaled(3.0))
                }
                Event::Destroyed(unit) => {
                    self.explode(unit.position(), UNIT_RADIUS);
                    if is_near(unit.position()) {
                        self.wreck(&unit, forces, unit.position().distance(eye));
                    }
                }
                Event::Built(id) if war.now() > 1 => {
                    if let Some(unit) = war.unit(id) {
                        let point = EmitPoint::upward(unit.position()).scaled(16.0);
                        self.system.burst(&styles::GLINT, 8, point);
                    }
                }
                Event::Razed(site) if war.sites()[site].kind.is_structure() => {
                    self.explode(war.sites()[site].middle(), STRUCTURE_RADIUS)
                }
                Event::Razed(site) => {
                    for _ in 0..5 {
                        let at = war.sites()[site].middle() + in_cube(&mut self.system.rng) * 30.0;
                        self.explode(at, HEADQUARTERS_RADIUS);
                    }
                }
                _ => {}
            }
        }
        for missile in war.missiles().iter().filter(|it| is_near(it.position)) {
            if is_due(missile.id.0, 2 * interval) {
                let tail = missile.position - missile.direction * 6.0;
                self.system.burst(&TRAIL, 1, EmitPoint::upward(tail));
            }
        }
        for unit in war.units().filter(|unit| is_near(unit.position())) {
            war.gunfire(unit).into_iter().for_each(|at| self.add_tracer(unit, at));
            if is_due(unit.id.0.into(), 8 * interval) {
                self.trail(unit, war.terrain());
            }
        }
        for site in war.sites().iter().filter(|it| it.is_headquarters() && it.condition() < 0.6) {
            if is_due(0, if site.condition() < 0.3 { 5 } else { 14 } * interval) {
                let roof = site.middle() + in_cube(&mut self.system.rng) * vec3(20.0, 4.0, 20.0);
                self.system.burst(&SMOKE, 1, EmitPoint::upward(roof).scaled(13.0));
                self.system.burst(&FIRE, 1, EmitPoint::upward(roof).scaled(8.0));
            }
        }
        self.system.tick_particles(war.terrain(), |()| None);
    }

    fn explode(&mut self, position: Vec3, radius: f32) {
        let heavy = radius > MISSILE_RADIUS;
        self.system.explode(Explosion { position, radius, surface: None, heavy });
    }

    fn add_tracer(&mut self, unit: &Unit, at: Vec3) {
        let (half, at) = (unit.kind.specs().half_size, at + in_cube(&mut self.system.rng) * 3.0);
        let mount =
            unit.position() + Vec3::Y * (half.y * if unit.kind.flies() { -0.6 } else { 0.7 });
        let from = mount.move_towards(at, half.z);
        let ((direction, range), color) =
            ((at - from).normalize_and_length(), TRACER_COLORS[unit.kind as usize]);
        self.tracers.push(Tracer { from, direction, flown: 0.0, range, color });
    }

    fn trail(&mut self, unit: &Unit, terrain: &Terrain) {
        if unit.condition() < SMOKING {
            let top = unit.position() + Vec3::Y * 3.0;
            self.system.burst(&SMOKE, 1, EmitPoint::upward(top).scaled(4.5));
        } else if unit.kind == Kind::Tank && unit.body.velocity.length() > 9.0 {
            let behind = unit.position() - unit.heading() * unit.kind.specs().half_size.z;
            let style = if terrain.is_water(behind) { &WAKE } else { &DUST };
            self.system.burst(style, 1, EmitPoint::upward(behind.with_y(terrain.surface(behind))));
        }
    }

    /// Bursts a unit into the parts of its model. The first of them burns.
    fn wreck(&mut self, unit: &Unit, forces: &Forces, distance: f32) {
        let fitted = &forces.models.units[unit.kind as usize];
        let lod = fitted.lod(distance, self.system.quality);
        let skeleton = lod.skeleton(forces.joint_angles(unit.id.slot(), 1.0, 0.0));
        let transform =
            Mat4::from_rotation_translation(unit.body.rotation, unit.position()) * fitted.fit;
        let instance = skeleton.instance(transform);
        let is_solid =
            |part: &Part| part.surfaces.iter().any(|it| it.material.blend == Blend::Opaque);
        for (nth, (part, transform)) in instance.parts().filter(|it| is_solid(it.0)).enumerate() {
            let fling = (in_cube(&mut self.system.rng) * 12.0 + Vec3::Y * 20.0)
                * if nth == 0 { 0.2 } else { 1.0 };
            let launch = Launch {
                transform,
                velocity: unit.body.velocity * 0.6 + fling,
                spin: if nth == 0 && !unit.kind.flies() { 0.6 } else { 3.5 },
                tint: livery(Some(unit.seat())) * 0.3,
                seconds: WRECK_SECONDS * if nth == 0 { 1.0 } else { 0.6 },
            };
            let piece = self.system.debris.spawn(Shape::of(part), launch);
            for style in [&SMOKE, &FIRE].into_iter().filter(|_| nth == 0) {
                let anchor = Anchor::Debris { piece, rise: 0.0, scale: 5.0 };
                self.system.emit(anchor, style, 8.0, WRECK_SECONDS - 2.0);
            }
        }
    }

    pub fn draw(&self, war: &War, context: &mut RenderContext<Terrain>) {
        self.system.draw(context);
        for &Tracer { from, direction, flown, range, color } in &self.tracers {
            let head = (flown + context.time.fraction * TRACER_SPEED * TICK + TRACER_LENGTH / 2.0)
                .min(range);
            let middle = from + direction * (head - TRACER_LENGTH / 4.0);
            let size = vec2(3.2, TRACER_LENGTH);
            context.streak(SpriteId::Glow, middle, direction, size, color);
            if flown < TRACER_LENGTH && context.options.flashes {
                context.glow(SpriteId::MuzzleFlash, from, 9.0, color * 0.7);
            } else if head == range {
                context.glow(SpriteId::Flare, from + direction * (range - 6.0), 9.0, color * 0.7);
            }
        }
        for missile in war.missiles() {
            let position =
                missile.position - missile.direction * (MISSILE_SPEED * context.time.lag());
            let tail = position - missile.direction * 4.0;
            context.streak(SpriteId::Glow, tail, missile.direction, vec2(5.0, 16.0), FLAME);
            context.glow(SpriteId::Flare, position, 7.0, FLAME);
        }
    }
}
