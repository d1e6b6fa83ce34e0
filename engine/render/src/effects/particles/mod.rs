//! The particle system. A mode supplies styles, and an `Owner` type for what emitters follow.

mod style;
#[cfg(test)]
mod tests;

pub use style::{Frames, Shading, Style};

use crate::context::RenderContext;
use crate::environment::Environment;
use crate::sprites::Sprite;
use content::Quality;
use glam::{Vec2, Vec3};
use raster::Billboard;
use sim::TICK;

use sim::rng::Rng;
use std::f32::consts::PI;

/// At full density. Past it, new particles replace random old ones.
const MAX_PARTICLES: usize = 1500;
/// A particle's centre stays this share of its size above the ground, which would clip it.
const GROUND_CLEARANCE: f32 = 0.3;
/// In metres. A speck clears the ground wholly, or a polished floor would show it from inside a wall.
const SPECK_SIZE: f32 = 0.1;

/// The share of the local light that smoke reflects.
const SMOKE_ALBEDO: f32 = 0.45;
const MAX_SMOKE_LIGHT: f32 = 1.2;

/// Where particles come from.
#[derive(Clone, Copy, Debug)]
pub struct EmitPoint {
    pub position: Vec3,
    /// A unit vector.
    pub direction: Vec3,
    /// Multiplies sizes and speeds.
    pub scale: f32,
}

impl EmitPoint {
    pub fn new(position: Vec3, direction: Vec3) -> Self {
        Self { position, direction, scale: 1.0 }
    }

    pub fn upward(position: Vec3) -> Self {
        Self::new(position, Vec3::Y)
    }

    pub fn scaled(self, scale: f32) -> Self {
        Self { scale, ..self }
    }
}

/// A steady source of particles. It ends with its owner, or sooner by age or by count.
#[derive(Clone, Copy, Debug)]
pub struct Emitter<Owner> {
    /// What it follows. Without an owner it stays where it is.
    pub owner: Option<Owner>,
    pub style: &'static Style,
    /// Particles a second.
    pub rate: f32,
    pub seconds_left: f32,
    pub count_left: u32,
    point: Option<EmitPoint>,
    /// The fraction of a particle carried over from earlier ticks.
    accumulator: f32,
}

impl<Owner> Emitter<Owner> {
    pub fn attached(owner: Owner, style: &'static Style, rate: f32) -> Self {
        let fixed = Self::fixed(EmitPoint::upward(Vec3::ZERO), style, rate);
        Self { owner: Some(owner), point: None, ..fixed }
    }

    pub fn fixed(point: EmitPoint, style: &'static Style, rate: f32) -> Self {
        let (seconds_left, count_left) = (f32::INFINITY, u32::MAX);
        Self {
            owner: None,
            style,
            rate,
            seconds_left,
            count_left,
            point: Some(point),
            accumulator: 0.5,
        }
    }

    pub fn lasting(self, seconds: f32) -> Self {
        Self { seconds_left: seconds, ..self }
    }

    pub fn at_most(self, count: u32) -> Self {
        Self { count_left: count, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
struct Particle {
    style: &'static Style,
    position: Vec3,
    velocity: Vec3,
    /// From 0 at birth to 1 at death.
    progress: f32,
    /// In seconds.
    life: f32,
    scale: f32,
    angle: f32,
    /// In radians a second.
    spin: f32,
    /// Picked at birth, from 0 to 1.
    random: f32,
    /// The height of the ground under it, and the ticks until that is looked up again.
    ground: Option<f32>,
    untested_ticks: u8,
}

#[derive(Debug)]
pub struct Particles<Owner> {
    emitters: Vec<Emitter<Owner>>,
    pool: Pool,
}

#[derive(Debug)]
struct Pool {
    particles: Vec<Particle>,
    /// The share of the particles asked for that are made.
    density: f32,
    rng: Rng,
}

impl<Owner: Copy + PartialEq> Particles<Owner> {
    pub fn new(seed: u64, quality: Quality) -> Self {
        let density = if quality == Quality::Low { 0.3 } else { 1.0 };
        let particles = Vec::with_capacity((MAX_PARTICLES as f32 * density) as usize);
        Self {
            emitters: Vec::with_capacity(256),
            pool: Pool { particles, density, rng: Rng::new(seed, 0) },
        }
    }

    /// Makes `count` particles at once, or fewer at low quality.
    pub fn burst(&mut self, style: &'static Style, count: u32, point: EmitPoint) {
        for _ in 0..((count as f32 * self.pool.density) as u32).max(1) {
            self.pool.spawn(style, point);
        }
    }

    pub fn start(&mut self, emitter: Emitter<Owner>) {
        self.emitters.push(emitter);
    }

    /// Keeps an emitter of this style going on `owner`, at `rate` particles a second.
    pub fn sustain(&mut self, owner: Owner, style: &'static Style, rate: f32) {
        let same = |e: &&mut Emitter<Owner>| e.owner == Some(owner) && std::ptr::eq(e.style, style);
        match self.emitters.iter_mut().find(same) {
            Some(emitter) => emitter.rate = rate,
            None => self.start(Emitter::attached(owner, style, rate)),
        }
    }

    /// Advances by one tick. `locate` tells where an owner is now, or that it is gone.
    pub fn tick(&mut self, locate: impl Fn(Owner) -> Option<EmitPoint>) {
        self.pool.particles.retain_mut(Particle::advance);
        self.emitters.retain_mut(|emitter| {
            let Some(point) = emitter.owner.map_or(emitter.point, &locate) else { return false };
            let from = emitter.point.replace(point).unwrap_or(point).position;
            let due = emitter.rate * self.pool.density * TICK;
            emitter.accumulator += due;
            while emitter.accumulator >= 1.0 && emitter.count_left > 0 {
                emitter.accumulator -= 1.0;
                emitter.count_left -= 1;
                // Each starts where the emitter was at its time within the tick, so a fast trail
                // stays even.
                let position = point.position.lerp(from, emitter.accumulator / due);
                self.pool.spawn(emitter.style, EmitPoint { position, ..point });
            }
            emitter.seconds_left -= TICK;
            emitter.seconds_left > 0.0 && emitter.count_left > 0
        });
    }

    /// Bounces particles off the world, and ends those that have landed.
    pub fn collide<W: Environment>(&mut self, world: &W) {
        self.pool.particles.retain_mut(|it| {
            if it.untested_ticks == 0 {
                world.deflect_particle(it.position, &mut it.velocity);
                (it.ground, it.untested_ticks) =
                    (Some(world.ground_height(it.position)), W::COLLISION_TICKS);
            }
            it.untested_ticks -= 1;
            Some(it.position.y) >= it.ground || it.style.gravity <= 0.0
        });
    }

    /// Draws all but those of the `hidden` style.
    pub fn draw(&self, context: &mut RenderContext<impl Environment>, hidden: Option<&Style>) {
        let shown = |it: &&Particle| !hidden.is_some_and(|style| std::ptr::eq(style, it.style));
        for particle in self.pool.particles.iter().filter(shown) {
            let ground =
                particle.ground.unwrap_or_else(|| context.world.ground_height(particle.position));
            let mut sprite = particle.sprite(context.time.lag(), ground);
            if particle.style.shading == Shading::Lit {
                let light = context.average_light(particle.position)
                    + context.irradiance_at(particle.position) * SMOKE_ALBEDO;
                sprite.billboard.color *= light.min(Vec3::splat(MAX_SMOKE_LIGHT)).extend(1.0);
            }
            context.sprite(sprite);
        }
    }
}

impl Pool {
    fn spawn(&mut self, style: &'static Style, point: EmitPoint) {
        let rng = &mut self.rng;
        let offset = style.scatter * point.scale * in_cube(rng);
        let spray = in_cube(rng).normalize_or_zero() * rng.between(0.3, 1.0) * style.spray;
        let particle = Particle {
            style,
            position: point.position + offset,
            velocity: (point.direction * style.thrust + spray) * point.scale,
            progress: 0.0,
            life: rng.between(style.life[0], style.life[1]),
            scale: point.scale * rng.between(0.8, 1.2),
            angle: if style.spin > 0.0 { rng.spread(PI) } else { 0.0 },
            spin: rng.spread(style.spin),
            random: rng.between(0.0, 1.0),
            ground: None,
            untested_ticks: 0,
        };
        if self.particles.len() < (MAX_PARTICLES as f32 * self.density) as usize {
            self.particles.push(particle);
        } else {
            let replaced = rng.int(0, self.particles.len() as i32 - 1);
            self.particles[replaced as usize] = particle;
        }
    }
}

impl Particle {
    /// Tells whether it lives on.
    fn advance(&mut self) -> bool {
        self.velocity.y -= self.style.gravity * TICK;
        self.velocity *= 1.0 - self.style.drag * TICK;
        self.position += self.velocity * TICK;
        self.angle += self.spin * TICK;
        self.progress += TICK / self.life;
        self.progress < 1.0
    }

    /// Its sprite, `ago` seconds before the latest tick.
    fn sprite(&self, ago: f32, ground: f32) -> Sprite {
        let style = self.style;
        let progress = (self.progress - ago / self.life).max(0.0);
        let size = style.size_at(progress) * self.scale;
        let mut center = self.position - self.velocity * ago;
        center.y = center.y.max(ground + (size * GROUND_CLEARANCE).max(size.min(SPECK_SIZE)));
        let mut billboard = Billboard::new(center, Vec2::splat(size));

        billboard.color = style.color_at(progress);
        if style.streak > 0.0 {
            let (axis, speed) = self.velocity.normalize_and_length();
            billboard.axis = Some(axis);
            billboard.size.y += speed * style.streak;
        } else {
            billboard.angle = self.angle - self.spin * ago;
        }
        let (id, additive) =
            (style.sprite_at(progress, self.random), style.shading == Shading::Additive);
        Sprite { id, billboard, additive, category: style.category, drop_order: self.random }
    }
}

/// A point with each coordinate between -1 and 1.
pub fn in_cube(rng: &mut Rng) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| rng.spread(1.0)))
}
