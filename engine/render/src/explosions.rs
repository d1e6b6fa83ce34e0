//! Explosions: growing fireballs, sparks and smoke, a flash, a shock wave, and their light.

use super::context::{Decal, RenderContext};
use super::environment::Environment;
use super::lights::{LightSource, Lights};
use super::particles::{EmitPoint, Particles};
use super::styles;
use content::SpriteId;
use glam::{Vec3, Vec4, vec3};
use sim::TICK;

/// The radius of blast, in metres, that the explosion's styles are made for.
const PLAIN_BLAST: f32 = 5.0;
const LIGHT: Vec3 = vec3(2.6, 1.4, 0.55);
const SECONDS: f32 = 0.75;
/// How far an explosion's light reaches, in radii of its blast.
const LIGHT_REACH: f32 = 2.7;
/// An explosion's light replaces that of an earlier one within this many metres.
const SAME_PLACE: f32 = 4.5;
/// In metres above the ground.
const LOWEST_LIGHT: f32 = 2.4;
/// With flashes turned off, an explosion's light is this much of what it would be.
const SUBDUED: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub struct Explosion {
    pub position: Vec3,
    /// Of its blast, in metres.
    pub radius: f32,
    /// The normal of what it went off against.
    pub surface: Option<Vec3>,
    /// Whether it has more fire and smoke than a rocket's.
    pub heavy: bool,
}

struct Blast {
    position: Vec3,
    radius: f32,
    age: f32,
}

pub struct Explosions(Vec<Blast>);

impl Explosions {
    pub fn new() -> Self {
        Self(Vec::with_capacity(32))
    }

    pub fn add<Owner: Copy + PartialEq>(
        &mut self,
        Explosion { position, radius, surface, heavy }: Explosion,
        particles: &mut Particles<Owner>,
    ) {
        let (direction, scale) = (surface.unwrap_or(Vec3::Y), radius / PLAIN_BLAST);
        // Clear of the surface, which would cut the fire in half and graze the light away.
        let position = position + surface.unwrap_or_default() * scale;
        let (fireballs, sparks, puffs) = if heavy { (6, 44, 5) } else { (4, 24, 2) };
        let nozzle = EmitPoint::new(position, direction);
        particles.burst(&styles::FIREBALL, fireballs, nozzle.scaled(scale));
        particles.burst(&styles::HEAT, 1, nozzle.scaled(scale));
        particles.burst(&styles::SPARK, sparks, nozzle);
        particles.burst(&styles::BLAST_SMOKE, puffs, nozzle.scaled(scale));
        self.0.retain(|earlier| earlier.position.distance(position) > SAME_PLACE);
        self.0.push(Blast { position, radius, age: 0.0 });
    }

    pub fn tick(&mut self) {
        self.0.iter_mut().for_each(|blast| blast.age += TICK);
        self.0.retain(|blast| blast.age < SECONDS);
    }

    /// At a `fraction` of the way through the last tick.
    pub fn collect_lights(&self, lights: &mut Lights, fraction: f32, flashes: bool) {
        let strength = if flashes { 1.0 } else { SUBDUED };
        for blast in &self.0 {
            let left = 1.0 - blast.progress(fraction);
            let color = LIGHT * vec3(1.0, 0.6 + 0.4 * left, left) * (left * strength);
            // Light from near the ground would only graze it.
            let position = blast.position.with_y(blast.position.y.max(LOWEST_LIGHT));
            lights.add_adaptive(LightSource::point(position, color, blast.radius * LIGHT_REACH));
        }
    }

    pub fn draw(&self, context: &mut RenderContext<impl Environment>) {
        for blast in &self.0 {
            let progress = blast.progress(context.fraction);
            let (flash, wave) = (1.0 - 5.0 * progress, 1.0 - 2.5 * progress);
            if flash > 0.0 && context.options.flashes {
                let color = vec3(1.3, 0.95, 0.55) * flash;
                context.glow(SpriteId::Flare, blast.position, 1.1 * blast.radius, color);
            }
            let ground = blast.position.with_y(context.world.ground(blast.position));
            if wave > 0.0 && blast.position.y - ground.y < blast.radius / 2.0 {
                let size = blast.radius * (1.7 - 1.4 * wave * wave);
                let color = Vec4::new(1.0, 0.7, 0.4, wave * 0.7);
                context.lay(&Decal::light(SpriteId::ShockRing, ground, size, color));
            }
        }
    }
}

impl Blast {
    /// From 0 to 1.
    fn progress(&self, fraction: f32) -> f32 {
        (self.age - (1.0 - fraction) * TICK) / SECONDS
    }
}
