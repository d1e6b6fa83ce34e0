//! Turns the game's events and state into fire, smoke, light and debris.

use super::ordnance::{self, MuzzleOffset};
use super::tanks::{self, TankTimers};
use super::wreckage::{self, BURNING_SECONDS};
use crate::art::Models;

use crate::rules::{Behaviour, Campaign, Event, ExplosionKind, Player};
use content::LevelArt;
use glam::{Mat4, Vec3, vec3};
use render::effects::{EffectSystem, EmitPoint, Explosion, PieceId, Shape, Weather, styles};
use render::{LightSource, Lights, SceneParams, Scorches, Skeleton, upright};
use sim::{Id, Simulation, TICK};

const FIRE_LIGHT: Vec3 = vec3(1.5, 0.65, 0.2);
const FIRE_LIGHT_RANGE: f32 = 9.5;
/// Of a rocket's trail.
const PUFFS_PER_METRE: f32 = 1.9;
/// The share of its health below which a tank smokes.
const SMOKING: f32 = 0.6;

/// What an emitter can be attached to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Rocket(Id),
    Fuse(Id),
    Exhaust(Id),
    Deck(Id),
    /// A tank's deck, for as long as it charges.
    ChargingDeck(Id),
    Jetpack,
    Weather,
}

pub struct CampaignEffects {
    pub system: EffectSystem<Owner>,
    pub tank_timers: TankTimers,
    pub muzzle_offset: MuzzleOffset,
    pub scorches: Scorches,
    pub rubble: [Shape; 4],
    weather: Option<Weather>,
    /// Burning hulls, and the seconds that they have left.
    fires: Vec<(PieceId, f32)>,
}

impl CampaignEffects {
    pub fn new(game: &Campaign, art: &LevelArt) -> Self {
        Self {
            system: EffectSystem::new(game.level_seed(), art.quality),
            tank_timers: TankTimers::new(),
            muzzle_offset: MuzzleOffset::default(),
            scorches: Scorches::default(),
            rubble: render::maze::rubble(art, game.level_seed()),
            weather: None,
            fires: Vec::with_capacity(32),
        }
    }

    pub fn start_weather(&mut self, weather: Weather) {
        self.system.start_weather(*self.weather.insert(weather), Owner::Weather);
    }

    pub fn tick(&mut self, game: &Campaign, models: &Models) {
        self.scorches.update(game.world());
        for event in game.events() {
            self.handle(event, game, models);
        }
        self.system.tick(game.world());
        self.tank_timers.tick();
        self.fires.iter_mut().for_each(|(_, left)| *left -= TICK);
        self.fires.retain(|&(_, left)| left > 0.0);

        self.sustain_emitters(game);
        let player = game.player();
        let tank = |id| game.tanks().iter().find(|tank| tank.id == id);
        self.system.tick_particles(game.world(), |owner| match owner {
            Owner::Rocket(id) => game.rockets().iter().find(|it| it.id == id).map(|rocket| {
                // A tick behind, where it is drawn at the start of the next frame.
                EmitPoint::new(self.muzzle_offset.apply(rocket, 0.0), -rocket.direction)
            }),
            Owner::Fuse(id) => {
                game.dynamite().iter().find(|it| it.id == id).map(|it| ordnance::fuse(it, models))
            }
            Owner::Exhaust(id) => tank(id).map(|tank| tanks::exhaust(tank, models)),
            Owner::Deck(id) => tank(id).map(tanks::deck),
            Owner::ChargingDeck(id) => {
                tank(id).filter(|it| it.behaviour == Behaviour::Suicide).map(tanks::deck)
            }
            Owner::Jetpack => {
                is_thrusting(player).then(|| EmitPoint::new(player.body.position, Vec3::NEG_Y))
            }
            Owner::Weather => self.weather.map(|it| it.emit_point(player.eye(), player.yaw)),
        });
    }

    pub fn collect_lights(&self, scene: &SceneParams, lights: &mut Lights) {
        self.system.collect_lights(scene, lights);
        for &(piece, seconds_left) in &self.fires {
            let (Some(hull), time) = (self.system.debris.position(piece), scene.time) else {
                continue;
            };
            let flicker = 0.85 + 0.1 * time.wave(5.3, hull.x) + 0.05 * time.wave(12.0, 0.0);
            let color = FIRE_LIGHT * flicker * seconds_left.min(1.0);
            lights.add_adaptive(LightSource::point(hull + Vec3::Y * 1.8, color, FIRE_LIGHT_RANGE));
        }
    }

    fn sustain_emitters(&mut self, game: &Campaign) {
        let system = &mut self.system;
        for tank in game.tanks() {
            let rate = 2.0 + 1.2 * tank.body.velocity.length();
            system.sustain(Owner::Exhaust(tank.id), &styles::EXHAUST, rate);
            if tank.health < SMOKING * tank.max_health {
                let rate = if tank.behaviour == Behaviour::Evade { 10.0 } else { 3.0 };
                system.sustain(Owner::Deck(tank.id), &styles::BLACK_SMOKE, rate);
            }
            if tank.behaviour == Behaviour::Suicide {
                system.sustain(Owner::ChargingDeck(tank.id), &styles::FLAME, 26.0);
            }
        }
        for rocket in game.rockets() {
            let rate = rocket.speed * PUFFS_PER_METRE;
            system.sustain(Owner::Rocket(rocket.id), &styles::TRAIL, rate);
            system.sustain(Owner::Rocket(rocket.id), &styles::JET, 1.5 * rate);
        }
        for dynamite in game.dynamite() {
            system.sustain(Owner::Fuse(dynamite.id), &styles::FUSE_SPARK, 70.0);
            system.sustain(Owner::Fuse(dynamite.id), &styles::WISP, 8.0);
        }
        if is_thrusting(game.player()) {
            system.sustain(Owner::Jetpack, &styles::TRAIL, 40.0);
        }
    }

    fn handle(&mut self, event: &Event, game: &Campaign, models: &Models) {
        let system = &mut self.system;
        match *event {
            Event::Fired { shooter: Player::ID, position, direction } => {
                self.muzzle_offset = MuzzleOffset::new(position, direction);
            }
            Event::Fired { shooter, position, direction } => {
                self.tank_timers.fired.push((shooter, 0.0));
                let muzzle = EmitPoint::new(position + direction * 0.6, direction);
                system.burst(&styles::MUZZLE_SMOKE, 3, muzzle);
                system.burst(&styles::FIREBALL, 1, muzzle.scaled(0.3));
            }
            Event::Explosion { kind, position, radius, surface } => {
                let heavy = matches!(kind, ExplosionKind::Dynamite | ExplosionKind::Tank);
                system.explode(Explosion { position, radius, surface, heavy });
                let (normal, reach, size) =
                    (surface.unwrap_or(Vec3::Y), radius / 3.0, radius * 0.7);
                self.scorches.add(game.world(), position, normal, reach, size);
                if surface.is_some() {
                    wreckage::chip_surface(system, &self.rubble, position, normal);
                }
            }
            Event::WallBreached { wall, from } => wreckage::break_wall(
                system,
                &self.rubble,
                game.world().solids()[wall as usize].bounds,
                from,
            ),
            Event::TankHurt { id, .. } => self.tank_timers.hit.push((id, 0.0)),
            Event::TankDestroyed { kind, position, velocity, yaw, turret_yaw, .. } => {
                let mut skeleton = Skeleton::new(models.tank(kind).for_wreck(system.quality));
                skeleton.set("turret", Mat4::from_rotation_y(turret_yaw - yaw));
                let tank = skeleton.instance(upright(position, yaw));
                let hull = wreckage::break_tank(system, &tank, velocity);
                self.fires.extend(hull.map(|hull| (hull, BURNING_SECONDS)));
            }
            Event::PickedUp { position, .. } | Event::Resupplied { position } => {
                system.burst(&styles::GLINT, 16, EmitPoint::upward(position + Vec3::Y * 0.7));
            }
            Event::JetpackDropped { position } | Event::Splashed { position } => {
                system.burst(&styles::MUZZLE_SMOKE, 5, EmitPoint::upward(position));
            }
            _ => {}
        }
    }
}

fn is_thrusting(player: &Player) -> bool {
    player.jetpack.is_some_and(|pack| pack.thrust > 0.0)
}
