//! Answers the game's events with fire, smoke, light and debris.

use super::wreckage::DestroyedTank;
use super::{Moment, launcher, ordnance, styles, tanks, weather};
use crate::art::Models;
use crate::rules::Rocket;
use crate::rules::{Behaviour, Campaign, Event, ExplosionKind, Player};
use content::Quality;
use glam::{Vec3, vec3};
use render::atmosphere::Weather;
use render::context::{RenderContext, upright};
use render::debris::{Debris, PieceId};
use render::explosions::{Explosion, Explosions};
use render::lights::{LightSource, Lights};
use render::maze::MazeGeometry;
use render::particles::{EmitPoint, Emitter, Particles};
use sim::rng::Rng;
use sim::{Id, Simulation, TICK, World, angle};
use std::f32::consts::PI;

const FIRE_LIGHT: Vec3 = vec3(1.5, 0.65, 0.2);
const FIRE_LIGHT_RANGE: f32 = 9.5;
/// The player's missile starts at the eye. It seems to leave the launcher, and joins its true path
/// after this many metres.
const JOINING_DISTANCE: f32 = 14.0;

/// What an emitter can ride on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Rocket(Id),
    Fuse(Id),
    Exhaust(Id),
    Deck(Id),
    /// A tank's deck, for as long as it charges.
    Blaze(Id),
    Wreck(PieceId),
    Scrap(PieceId),
    Jetpack,
    Air,
}

pub struct Effects {
    quality: Quality,
    pub(super) particles: Particles<Owner>,
    pub(super) debris: Debris,
    pub(super) rng: Rng,
    weather: Weather,
    explosions: Explosions,
    /// Burning hulls, and the seconds that they have left.
    fires: Vec<(PieceId, f32)>,
    /// Tanks, and the seconds since it last happened to them.
    fired: Vec<(Id, f32)>,
    hurt: Vec<(Id, f32)>,
    /// Where the player's last missile started, and the way from there to the launcher's mouth.
    launch: [Vec3; 2],
}

impl Effects {
    pub fn new(game: &Campaign, weather: Weather, site: &MazeGeometry, quality: Quality) -> Self {
        let seed = game.level_seed();
        let mut particles = Particles::new(seed, quality);
        weather::start(weather, Owner::Air, site.fixtures.tops(), &mut particles);
        Self {
            quality,
            particles,
            debris: Debris::new(seed),
            rng: Rng::new(seed, 3),
            weather,
            explosions: Explosions::new(),
            fires: Vec::with_capacity(32),
            fired: Vec::with_capacity(32),
            hurt: Vec::with_capacity(32),
            launch: [Vec3::ZERO; 2],
        }
    }

    pub fn tick(&mut self, game: &Campaign, models: &Models, site: &mut MazeGeometry) {
        for event in game.events() {
            self.answer(event, game, models, site);
        }
        self.explosions.tick();
        self.fires.retain_mut(|(_, left)| advance(left, -TICK) > 0.0);
        for recent in [&mut self.fired, &mut self.hurt] {
            recent.retain_mut(|(_, age)| advance(age, TICK) < 1.0);
        }
        self.debris.tick(game.maze());

        tanks::sustain_emitters(game, self);
        ordnance::sustain_emitters(game, self);
        let player = game.player();
        let thrusting = player.jetpack.is_some_and(|pack| pack.thrust > 0.0);
        if thrusting {
            self.particles.sustain(Owner::Jetpack, &styles::TRAIL, 40.0);
        }
        let (debris, launch, weather) = (&self.debris, self.launch, self.weather);
        let tank = |id| game.tanks().iter().find(|tank| tank.id == id);
        self.particles.tick(|mount| match mount {
            Owner::Rocket(id) => game.rockets().iter().find(|it| it.id == id).map(|rocket| {
                // A tick behind, where it is drawn at the start of the next frame.
                EmitPoint::new(seeming_place(launch, rocket, 0.0), -rocket.direction)
            }),
            Owner::Fuse(id) => {
                game.dynamite().iter().find(|it| it.id == id).map(|it| ordnance::fuse(it, models))
            }
            Owner::Exhaust(id) => tank(id).map(|tank| tanks::exhaust(tank, models)),
            Owner::Deck(id) => tank(id).map(tanks::deck),
            Owner::Blaze(id) => {
                tank(id).filter(|it| it.behaviour == Behaviour::Suicide).map(tanks::deck)
            }
            Owner::Wreck(piece) => {
                debris.position(piece).map(|at| EmitPoint::upward(at + Vec3::Y * 0.8))
            }
            Owner::Scrap(piece) => {
                debris.position(piece).map(|at| EmitPoint::upward(at).scaled(0.45))
            }
            Owner::Jetpack => thrusting.then(|| EmitPoint::new(player.body.position, Vec3::NEG_Y)),
            Owner::Air => Some(weather::nozzle(weather, player.eye(), player.yaw)),
        });
        self.particles.rebound(game.maze());
    }

    pub fn since_fired(&self, tank: Id) -> Option<f32> {
        latest(&self.fired, tank)
    }

    pub fn since_hurt(&self, tank: Id) -> Option<f32> {
        latest(&self.hurt, tank)
    }

    /// Where to draw a rocket.
    pub fn seeming_place(&self, rocket: &Rocket, fraction: f32) -> Vec3 {
        seeming_place(self.launch, rocket, fraction)
    }

    pub fn collect_lights(&self, moment: &Moment, lights: &mut Lights) {
        self.explosions.collect_lights(lights, moment.fraction, moment.options.flashes);
        for &(piece, seconds_left) in &self.fires {
            if let Some(position) = self.debris.position(piece) {
                let flutter =
                    0.85 + 0.1 * moment.wave(5.3, position.x) + 0.05 * moment.wave(12.0, 0.0);
                let color = FIRE_LIGHT * flutter * seconds_left.min(1.0);
                lights.add_adaptive(LightSource::point(
                    position + Vec3::Y * 1.8,
                    color,
                    FIRE_LIGHT_RANGE,
                ));
            }
        }
    }

    pub fn draw(&self, moment: &Moment, context: &mut RenderContext) {
        self.debris.draw(context);
        let (airborne, _) = weather::airborne(self.weather);
        self.particles.draw(context, (!moment.options.weather).then_some(airborne));
        self.explosions.draw(context);
    }

    pub(super) fn set_alight(&mut self, piece: PieceId, seconds: f32) {
        let wreck = Owner::Wreck(piece);
        self.fires.push((piece, seconds));
        self.particles.start(Emitter::attached(wreck, &styles::FLAME, 16.0).lasting(seconds));
        self.particles
            .start(Emitter::attached(wreck, &styles::BLACK_SMOKE, 5.0).lasting(seconds + 3.0));
    }

    fn answer(&mut self, event: &Event, game: &Campaign, models: &Models, site: &mut MazeGeometry) {
        match *event {
            Event::Fired { shooter: Player::ID, position, direction } => {
                let right = angle::right_of(angle::heading(angle::yaw_of(direction)));
                let mouth = right * launcher::MOUTH.x + right.cross(direction) * launcher::MOUTH.y;
                self.launch = [position, mouth - direction * launcher::MOUTH.z];
            }
            Event::Fired { shooter, position, direction } => {
                self.fired.push((shooter, 0.0));
                let muzzle = EmitPoint::new(position + direction * 0.6, direction);
                self.particles.burst(&styles::MUZZLE_SMOKE, 3, muzzle);
                self.particles.burst(&styles::FIREBALL, 1, muzzle.scaled(0.3));
            }
            Event::Explosion { kind, position, radius, surface } => {
                let heavy = matches!(kind, ExplosionKind::Dynamite | ExplosionKind::Tank);
                let explosion = Explosion { position, radius, surface, heavy };
                self.explosions.add(explosion, &mut self.particles);
                let normal = surface.unwrap_or(Vec3::Y);
                if let Some(hit) = game.maze().trace_ray(position, -normal, radius / 3.0) {
                    site.scorches.add(game.maze(), hit, radius * 0.7, self.rng.spread(PI));
                }
                if surface.is_some() {
                    self.chip(&site.chunks, position, normal);
                }
            }
            Event::WallBreached { cell, side, from } => {
                self.burst_wall(&site.chunks, cell, side, from)
            }
            Event::TankHurt { id, .. } => self.hurt.push((id, 0.0)),
            Event::TankDestroyed { kind, position, velocity, yaw, turret_yaw, .. } => {
                let model = models.tank(kind).for_wreck(self.quality);
                let transform = upright(position, yaw);
                self.burst_tank(&DestroyedTank {
                    model,
                    transform,
                    traverse: turret_yaw - yaw,
                    velocity,
                });
            }
            Event::PickedUp { position, .. } | Event::Resupplied { position } => {
                self.particles.burst(
                    &styles::GLINT,
                    16,
                    EmitPoint::upward(position + Vec3::Y * 0.7),
                );
            }
            Event::JetpackDropped { position } => {
                self.particles.burst(&styles::MUZZLE_SMOKE, 5, EmitPoint::upward(position));
            }
            _ => {}
        }
    }
}

fn seeming_place([start, to_mouth]: [Vec3; 2], rocket: &Rocket, fraction: f32) -> Vec3 {
    let position = rocket.position_at(fraction);
    let astray = (1.0 - position.distance(start) / JOINING_DISTANCE).max(0.0);
    if rocket.payload.owner == Player::ID { position + to_mouth * astray } else { position }
}

fn advance(timer: &mut f32, seconds: f32) -> f32 {
    *timer += seconds;
    *timer
}

fn latest(recent: &[(Id, f32)], tank: Id) -> Option<f32> {
    recent.iter().rfind(|(id, _)| *id == tank).map(|&(_, age)| age)
}
