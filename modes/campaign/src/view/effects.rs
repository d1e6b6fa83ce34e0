//! Turns the game's events and state into fire, smoke, light and debris.

use super::enemies::{self, EnemyTimers};
use super::ordnance::{self, MuzzleOffset};
use super::wreckage::{self, BURNING_SECONDS};
use crate::art::Models;

use crate::rules::{Behaviour, Campaign, Enemy, Event, ExplosionKind, Player, Shot};
use content::LevelArt;
use glam::{Mat4, Vec3};
use render::effects::{EffectSystem, EmitPoint, Explosion, Shape, Weather, styles};
use render::{ModelInstance, Scorches, Skeleton, upright};
use sim::{Id, Simulation};

/// Of a rocket's trail.
const PUFFS_PER_METRE: f32 = 1.9;
/// The share of its health below which a tank smokes.
const SMOKING: f32 = 0.6;
/// In metres from the player. Enemies farther away make no smoke.
const SMOKE_RANGE: f32 = 60.0;

/// What an emitter can be attached to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Rocket(Id),
    Fuse(Id),
    Exhaust(Id),
    Deck(Id),
    /// The same, for as long as it charges or burns.
    BurningDeck(Id),
    /// Where a track or a turret has broken.
    Break(Id),
    Wreck(Id),
    Jetpack,
    Weather,
}

pub struct CampaignEffects {
    pub system: EffectSystem<Owner>,
    pub enemy_timers: EnemyTimers,
    pub muzzle_offset: MuzzleOffset,
    pub scorches: Scorches,
    pub rubble: [Shape; 4],
    weather: Option<Weather>,
}

impl CampaignEffects {
    pub fn new(game: &Campaign, art: &LevelArt) -> Self {
        Self {
            system: EffectSystem::new(game.level_seed(), art.quality),
            enemy_timers: EnemyTimers::new(),
            muzzle_offset: MuzzleOffset::default(),
            scorches: Scorches::default(),
            rubble: render::maze::rubble(art, game.level_seed()),
            weather: None,
        }
    }

    pub fn start_weather(&mut self, weather: Weather) {
        self.weather = Some(weather);
    }

    pub fn tick(&mut self, game: &Campaign, models: &Models) {
        self.scorches.update(game.world());
        for event in game.events() {
            self.handle(event, game, models);
        }
        self.system.tick(game.world());
        self.enemy_timers.tick();
        self.sustain_emitters(game);
        let player = game.player();
        let enemy = |id| game.enemies().iter().find(|enemy| enemy.id == id);
        self.system.tick_particles(game.world(), |owner| match owner {
            Owner::Rocket(id) => game.rockets().iter().find(|it| it.id == id).map(|rocket| {
                // A tick behind, where it is drawn at the start of the next frame.
                EmitPoint::new(self.muzzle_offset.apply(rocket, 0.0), -rocket.direction)
            }),
            Owner::Fuse(id) => {
                game.dynamite().iter().find(|it| it.id == id).map(|it| ordnance::fuse(it, models))
            }
            Owner::Exhaust(id) => enemy(id).map(|enemy| enemies::exhaust(enemy, models)),
            Owner::Deck(id) => enemy(id).map(enemies::deck),
            Owner::BurningDeck(id) => enemy(id).filter(|it| is_burning(it)).map(enemies::deck),
            Owner::Break(id) => enemy(id).map(enemies::broken_part),
            Owner::Wreck(id) => game
                .wrecks()
                .iter()
                .find(|it| it.id == id && it.seconds < BURNING_SECONDS)
                .map(wreckage::hatch),
            Owner::Jetpack => {
                is_thrusting(player).then(|| EmitPoint::new(player.body.position, Vec3::NEG_Y))
            }
            Owner::Weather => self
                .weather
                .map(|it| EmitPoint::of_weather(it, player.eye(), player.yaw))
                .filter(|_| is_outdoors(game)),
        });
    }

    fn sustain_emitters(&mut self, game: &Campaign) {
        let (system, eye) = (&mut self.system, game.player().eye());
        self.weather
            .filter(|_| is_outdoors(game))
            .into_iter()
            .for_each(|it| system.sustain_weather(it, Owner::Weather));
        for enemy in game
            .enemies()
            .iter()
            .filter(|it| game.maze().is_some() || it.body.position.distance(eye) < SMOKE_RANGE)
        {
            let speed = enemy.body.velocity.length();
            if enemy.kind.size().x > 2.0
                && (speed > 0.0 || !enemy.is_guarding())
                && enemy.boss.is_none()
            {
                system.sustain(Owner::Exhaust(enemy.id), &styles::EXHAUST, 2.0 + 1.2 * speed);
            }
            if enemy.health < SMOKING * enemy.max_health {
                let rate = if enemy.behaviour == Behaviour::Evade { 10.0 } else { 3.0 };
                system.sustain(Owner::Deck(enemy.id), &styles::BLACK_SMOKE, rate);
            }
            if is_burning(enemy) {
                system.sustain(Owner::BurningDeck(enemy.id), &styles::FLAME, 26.0);
            }
            if enemy.broken.track.or(enemy.broken.turret).is_some() {
                system.sustain(Owner::Break(enemy.id), &styles::SPARK, 14.0);
            }
        }
        for wreck in game.wrecks().iter().filter(|it| it.seconds < BURNING_SECONDS) {
            system.sustain(Owner::Wreck(wreck.id), &styles::FLAME, 16.0);
            system.sustain(Owner::Wreck(wreck.id), &styles::BLACK_SMOKE, 5.0);
        }
        for rocket in ordnance::burning(game) {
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
            Event::Spawned { .. } if game.maze().is_none() => {
                (*system, self.scorches) =
                    (EffectSystem::new(game.level_seed(), system.quality), Scorches::default());
            }
            Event::Fired { shooter: Player::ID, position, direction, .. } => {
                self.muzzle_offset = MuzzleOffset::new(position, direction);
            }
            Event::Fired { shooter, shot, position, direction } => {
                self.enemy_timers.fired.push((shooter, 0.0));
                let muzzle = EmitPoint::new(position + direction * 0.6, direction);
                let (puffs, scale) = if shot == Shot::Bullet { (0, 0.1) } else { (3, 0.3) };
                system.burst(&styles::MUZZLE_SMOKE, puffs, muzzle);
                system.burst(&styles::FIREBALL, 1, muzzle.scaled(scale));
            }
            Event::Explosion { kind, position, radius, surface } => {
                let heavy = matches!(
                    kind,
                    ExplosionKind::Dynamite | ExplosionKind::Charge | ExplosionKind::Tank
                );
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
            Event::Impact { shot, position, normal, is_on_steel, .. } => {
                let (point, force) =
                    (EmitPoint::new(position, normal), if shot == Shot::Piercing { 3 } else { 1 });
                system.burst(&styles::SPARK, force * if is_on_steel { 4 } else { 1 }, point);
                system.burst(
                    &styles::MUZZLE_SMOKE,
                    force * u32::from(!is_on_steel),
                    point.scaled(0.4),
                );
            }
            Event::PartBroken { position, .. } => {
                system.burst(&styles::SPARK, 30, EmitPoint::upward(position));
                system.burst(&styles::FIREBALL, 2, EmitPoint::upward(position).scaled(0.4));
            }
            Event::EnemyHurt { id, .. } => self.enemy_timers.hit.push((id, 0.0)),
            Event::EnemyDestroyed { id, kind, position, velocity, yaw, turret_yaw, .. } => {
                let model = models.enemy(kind).for_wreck(system.quality);
                let mut skeleton = Skeleton::new(model);
                skeleton.set("turret", Mat4::from_rotation_y(turret_yaw - yaw));
                let enemy = skeleton.instance(upright(position, yaw));
                let (wreck, has_wreck) =
                    (enemy.without("turret"), game.wrecks().iter().any(|it| it.id == id));
                wreckage::scatter(system, &enemy, velocity, |part| {
                    !has_wreck || !wreck.parts().any(|it| std::ptr::eq(it.0, part))
                });
            }
            Event::WreckCrumbled { kind, position, yaw } => {
                let wreck = ModelInstance::new(
                    models.enemy(kind).for_wreck(system.quality),
                    upright(position, yaw),
                );
                wreckage::scatter(system, &wreck.without("turret"), Vec3::ZERO, |_| true);
                system.burst(&styles::DUST, 6, EmitPoint::upward(position + Vec3::Y));
            }
            Event::PickedUp { position, .. } | Event::Resupplied { position, .. } => {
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

fn is_burning(enemy: &Enemy) -> bool {
    enemy.broken.engine || enemy.kind.is_tank() && enemy.behaviour == Behaviour::Suicide
}

fn is_outdoors(game: &Campaign) -> bool {
    game.maze().is_some() || game.world().is_under_sky(game.player().eye())
}
