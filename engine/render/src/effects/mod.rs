//! Visual effects that the rules know nothing of: particles, explosions, debris and weather.

mod debris;
mod explosions;
mod particles;
pub mod styles;
mod weather;

pub use content::Weather;
pub use debris::{Debris, Launch, PieceId, Shape};
pub use explosions::Explosion;
pub use particles::{EmitPoint, Emitter, Frames, Particles, Shading, Style, in_cube};

use crate::context::{Pass, RenderContext};
use crate::environment::Environment;
use crate::lights::Lights;
use crate::scene::SceneParams;
use content::Quality;
use explosions::Explosions;
use glam::Vec3;
use sim::rng::Rng;

/// What an emitter follows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor<Owner> {
    /// Something of the mode's, which the mode locates.
    Owner(Owner),
    /// A piece of debris. Particles start `rise` metres above its middle, at this `scale`.
    Debris { piece: PieceId, rise: f32, scale: f32 },
}

/// The effects of a fight. Each tick a mode adds what its events call for, and calls
/// [`tick`](Self::tick) and then [`tick_particles`](Self::tick_particles).
pub struct EffectSystem<Owner> {
    pub debris: Debris,
    /// For the mode's own random choices, which must not draw on the rules' generator.
    pub rng: Rng,
    pub quality: Quality,
    particles: Particles<Anchor<Owner>>,
    explosions: Explosions,
    weather: Option<Weather>,
}

impl<Owner: Copy + PartialEq> EffectSystem<Owner> {
    pub fn new(seed: u64, quality: Quality) -> Self {
        Self {
            debris: Debris::new(seed),
            rng: Rng::new(seed, 3),
            quality,
            particles: Particles::new(seed, quality),
            explosions: Explosions::new(),
            weather: None,
        }
    }

    /// Keeps weather going round `owner`, which the mode locates with [`EmitPoint::of_weather`].
    pub fn sustain_weather(&mut self, weather: Weather, owner: Owner) {
        let (style, rate) = weather::particles(weather);
        self.sustain(owner, style, rate);
        self.weather = Some(weather);
    }

    pub fn explode(&mut self, explosion: Explosion) {
        self.explosions.add(explosion, &mut self.particles);
    }

    /// See [`Particles::burst`].
    pub fn burst(&mut self, style: &'static Style, count: u32, point: EmitPoint) {
        self.particles.burst(style, count, point);
    }

    pub fn start(&mut self, emitter: Emitter<Anchor<Owner>>) {
        self.particles.start(emitter);
    }

    /// Emits `rate` particles a second from `anchor`, for `seconds` or until it is gone.
    pub fn emit(&mut self, anchor: Anchor<Owner>, style: &'static Style, rate: f32, seconds: f32) {
        self.start(Emitter::attached(anchor, style, rate).lasting(seconds));
    }

    /// See [`Particles::sustain`].
    pub fn sustain(&mut self, owner: Owner, style: &'static Style, rate: f32) {
        self.particles.sustain(Anchor::Owner(owner), style, rate);
    }

    /// Advances explosions and debris.
    pub fn tick(&mut self, world: &impl Environment) {
        self.explosions.tick(world);
        self.debris.tick(world);
    }

    /// Advances particles and emitters. `locate` tells where an owner is now, or that it is gone.
    pub fn tick_particles(
        &mut self,
        world: &impl Environment,
        locate: impl Fn(Owner) -> Option<EmitPoint>,
    ) {
        self.particles.tick(|anchor| match anchor {
            Anchor::Owner(owner) => locate(owner),
            Anchor::Debris { piece, rise, scale } => {
                Some(EmitPoint::upward(self.debris.position(piece)? + Vec3::Y * rise).scaled(scale))
            }
        });
        self.particles.collide(world);
    }

    pub fn collect_lights<W>(&self, scene: &SceneParams<W>, lights: &mut Lights) {
        self.explosions.collect_lights(lights, scene.time, scene.options.flashes);
    }

    pub fn draw(&self, context: &mut RenderContext<impl Environment>) {
        if !(context.pass == Pass::Reflection && context.is_low_quality()) {
            self.debris.draw(context);
        }
        self.explosions.draw(context);
        let hidden = self.weather.filter(|_| !context.options.weather);
        self.particles.draw(context, hidden.map(|it| weather::particles(it).0));
    }
}
