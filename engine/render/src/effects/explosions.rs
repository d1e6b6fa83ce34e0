//! Explosions: growing fireballs, sparks and smoke, a flash, a shock wave, and their light.

use super::particles::{EmitPoint, Particles};
use super::styles;
use crate::context::RenderContext;
use crate::decal::Decal;
use crate::environment::Environment;
use crate::lights::{LightSource, Lights};
use crate::time::FrameTime;
use content::SpriteId;
use glam::{Vec3, Vec4, vec3};
use sim::TICK;

/// The radius, in metres, at which an explosion's particles have their styles' own size.
const REFERENCE_RADIUS: f32 = 5.0;
const LIGHT: Vec3 = vec3(2.6, 1.4, 0.55);
const SECONDS: f32 = 0.75;
/// The range of an explosion's light, in its radii.
const LIGHT_REACH: f32 = 2.7;
/// An explosion's light replaces that of an earlier one within this many metres.
const MERGE_DISTANCE: f32 = 4.5;
/// In metres above the ground.
const MIN_LIGHT_HEIGHT: f32 = 2.4;
/// Scales an explosion's light for players who have turned flashes off.
const NO_FLASH_STRENGTH: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub struct Explosion {
    pub position: Vec3,
    /// In metres.
    pub radius: f32,
    /// The normal of what it went off against.
    pub surface: Option<Vec3>,
    /// Whether it has more fire and smoke than a rocket's.
    pub heavy: bool,
}

struct Flash {
    position: Vec3,
    radius: f32,
    age: f32,
    /// Where its light is, which is known from its first tick on.
    light: Vec3,
}

pub struct Explosions(Vec<Flash>);

impl Explosions {
    pub fn new() -> Self {
        Self(Vec::with_capacity(32))
    }

    pub fn add<Owner: Copy + PartialEq>(
        &mut self,
        Explosion { position, radius, surface, heavy }: Explosion,
        particles: &mut Particles<Owner>,
    ) {
        let (direction, scale) = (surface.unwrap_or(Vec3::Y), radius / REFERENCE_RADIUS);
        // Moved off the surface, which would cut the fireball in half.
        let position = position + surface.unwrap_or_default() * scale;
        let (fireballs, sparks, puffs) = if heavy { (6, 44, 5) } else { (4, 24, 2) };
        let point = EmitPoint::new(position, direction);
        particles.burst(&styles::FIREBALL, fireballs, point.scaled(scale));
        particles.burst(&styles::HEAT, 1, point.scaled(scale));
        particles.burst(&styles::SPARK, sparks, point);
        particles.burst(&styles::BLAST_SMOKE, puffs, point.scaled(scale));
        self.0.retain(|earlier| earlier.position.distance(position) > MERGE_DISTANCE);
        self.0.push(Flash { position, radius, age: 0.0, light: position });
    }

    pub fn tick(&mut self, world: &impl Environment) {
        for Flash { position, light, .. } in self.0.iter_mut().filter(|it| it.age == 0.0) {
            // A light near the ground would hardly light it.
            let rise = (world.ground_height(*position) + MIN_LIGHT_HEIGHT - position.y).max(0.0);
            let ceiling = world.trace_ray(*position, Vec3::Y, 2.0 * rise);
            light.y += ceiling.map_or(rise, |hit| hit.distance / 2.0);
        }
        self.0.iter_mut().for_each(|explosion| explosion.age += TICK);
        self.0.retain(|explosion| explosion.age < SECONDS);
    }

    pub fn collect_lights(&self, lights: &mut Lights, time: FrameTime, flashes: bool) {
        let strength = if flashes { 1.0 } else { NO_FLASH_STRENGTH };
        for explosion in &self.0 {
            let left = 1.0 - explosion.progress(time);
            let color = LIGHT * vec3(1.0, 0.6 + 0.4 * left, left) * (left * strength);
            let range = explosion.radius * LIGHT_REACH;
            lights.add_adaptive(LightSource::point(explosion.light, color, range));
        }
    }

    pub fn draw(&self, context: &mut RenderContext<impl Environment>) {
        for explosion in &self.0 {
            let progress = explosion.progress(context.time);
            let (flash, wave) = (1.0 - 5.0 * progress, 1.0 - 2.5 * progress);
            if flash > 0.0 && context.options.flashes {
                let color = vec3(1.3, 0.95, 0.55) * flash;
                context.glow(SpriteId::Flare, explosion.position, 1.1 * explosion.radius, color);
            }
            let ground = explosion.position.with_y(context.world.ground_height(explosion.position));
            if wave > 0.0 && explosion.position.y - ground.y < explosion.radius / 2.0 {
                let size = explosion.radius * (1.7 - 1.4 * wave * wave);
                let color = Vec4::new(1.0, 0.7, 0.4, wave * 0.7);
                context.ground_decal(&Decal::light(SpriteId::ShockRing, ground, size, color));
            }
        }
    }
}

impl Flash {
    /// From 0 to 1.
    fn progress(&self, time: FrameTime) -> f32 {
        (self.age - time.lag()) / SECONDS
    }
}
