//! One level in play, and the order in which its rules run.

use super::commander::CommanderFight;
use super::enemy::AiContext;
use super::items::Resupply;
use super::map_level::MapLevel;
use super::ordnance::Ordnance;
use super::tuning::*;
use super::{Command, Enemy, Event, Item, PerWeapon, Player, Wreck};
use glam::Vec3;
use level::Level;
use level::maze::Maze;
use sim::hash::StateHasher;
use sim::hull::Hull;
use sim::nav::Routes;
use sim::rng::Rng;
use sim::{Difficulty, Id, Stats, TICK, World, flat_distance, min_by_cost};

/// Reserved once, for more than a level ever has, so that a tick does not allocate.
const ENEMY_CAPACITY: usize = 96;
const ITEM_CAPACITY: usize = 128;
const EVENT_CAPACITY: usize = 256;

/// What a level was built from.
#[derive(Clone, Debug)]
pub(super) enum Place {
    Maze(Maze),
    Map(Box<MapLevel>),
}

/// How often each weapon has been used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Uses {
    pub shots: PerWeapon<u32>,
    pub mines: u32,
    pub dynamite: u32,
}

#[derive(Clone, Debug)]
pub(super) struct LevelState {
    pub seed: u64,
    pub difficulty: Difficulty,
    pub world: Level,
    pub place: Place,
    pub player: Player,
    pub enemies: Vec<Enemy>,
    pub items: Vec<Item>,
    pub ordnance: Ordnance,
    pub wrecks: Vec<Wreck>,
    /// For missiles, and for dynamite.
    pub resupply: [Resupply; 2],
    pub uses: Uses,
    pub commander_fight: CommanderFight,
    pub stats: Stats,
    pub events: Vec<Event>,
    /// The last id given out.
    pub ids: Id,
    pub rng: Rng,
    /// Scratch space for whoever needs a way through the level.
    pub routes: Routes,
    /// The enemies', a living player's and the wrecks', as they last stood.
    pub hulls: Vec<Hull>,
    /// Seconds since any tank saw the player.
    quiet_seconds: f32,
}

impl LevelState {
    /// With nothing in it but the player, who has yet to be stood anywhere.
    pub fn new(seed: u64, difficulty: Difficulty, level: u8, world: Level, place: Place) -> Self {
        Self {
            seed,
            difficulty,
            world,
            place,
            player: Player::new(),
            enemies: Vec::with_capacity(ENEMY_CAPACITY),
            items: Vec::with_capacity(ITEM_CAPACITY),
            ordnance: Ordnance::new(),
            wrecks: Vec::with_capacity(2 * MAX_WRECKS),
            resupply: Default::default(),
            uses: Uses::default(),
            commander_fight: CommanderFight::default(),
            stats: Stats { level, ..Stats::default() },
            events: Vec::with_capacity(EVENT_CAPACITY),
            ids: Player::ID,
            rng: Rng::new(seed, 1),
            routes: Routes::default(),
            hulls: Vec::with_capacity(ENEMY_CAPACITY),
            quiet_seconds: 0.0,
        }
    }

    pub fn maze(&self) -> Option<&Maze> {
        if let Place::Maze(maze) = &self.place { Some(maze) } else { None }
    }

    pub fn params(&self) -> &'static DifficultyParams {
        difficulty_params(self.difficulty)
    }

    pub fn emit_start_events(&mut self) {
        let Player { body, yaw, .. } = self.player;
        self.events.push(Event::LevelStarted { level: self.stats.level });
        self.events.push(Event::Spawned { position: body.position, yaw });
    }

    pub fn tick(&mut self, command: &Command) {
        self.player.apply_command(command, &self.world, &mut self.events);
        self.use_weapons(command);
        self.gather_hulls();
        self.tick_enemies();
        self.tick_wrecks();
        self.separate();
        self.tick_commander();
        self.tick_bosses();
        self.gather_hulls();
        self.fly_rockets();
        self.tick_explosives();
        self.tick_hazards();
        self.detonate();
        if self.player.is_alive() {
            self.tick_items(command.cheat);
            self.send_tank_if_quiet();
        }
        self.tick_map();
    }

    /// Tanks within earshot come to look.
    pub fn make_noise(&mut self, position: Vec3) {
        let hearing = self.params().hearing;
        for enemy in &mut self.enemies {
            // One that stands guard hears only what it could turn and see.
            let is_heard = || !enemy.is_guarding() || self.world.sees(enemy.eye(), position);
            if flat_distance(enemy.body.position, position) <= hearing && is_heard() {
                enemy.ai.hear(position);
            }
        }
    }

    fn gather_hulls(&mut self) {
        self.hulls.clear();
        self.hulls.extend(self.enemies.iter().map(Enemy::hull));
        self.hulls.extend(self.player.is_alive().then(|| self.player.hull()));
        self.hulls.extend(self.wrecks.iter().map(Wreck::hull));
    }

    fn tick_enemies(&mut self) {
        let mut ctx = AiContext {
            params: self.params(),
            world: &self.world,
            player: &self.player,
            is_under_sky: self.enemies.iter().any(|it| it.kind.shot() == Some(super::Shot::Shell))
                && self.world.is_under_sky(self.player.eye()),
            hulls: &self.hulls[..self.enemies.len()],
            ordnance: &mut self.ordnance,
            events: &mut self.events,
            ids: &mut self.ids,
            rng: &mut self.rng,
            routes: &mut self.routes,
        };
        for enemy in &mut self.enemies {
            enemy.tick(&mut ctx);
        }
    }

    /// Sends the nearest tank toward a player whom no tank has seen for a while.
    fn send_tank_if_quiet(&mut self) {
        let seen = self.enemies.iter().any(|enemy| enemy.ai.sees_player);
        self.quiet_seconds = if seen { 0.0 } else { self.quiet_seconds + TICK };
        if self.quiet_seconds >= self.params().max_quiet_seconds {
            self.quiet_seconds = 0.0;
            let player = self.player.body.position;
            let distance = |enemy: &&mut Enemy| flat_distance(enemy.body.position, player);
            if let Some(enemy) = min_by_cost(
                self.enemies.iter_mut().filter(|it| !it.is_guarding() && it.is_movable()),
                distance,
            ) {
                enemy.ai.hear(player);
            }
        }
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { player, ordnance, .. } = self;
        self.world.hash_into(hasher);
        if let Place::Map(level) = &self.place {
            level.mechanisms.hash_into(hasher);
        }
        hasher.u32s([self.ids.0, self.rng.clone().seed() as u32]);
        hasher.body(&player.body).f32s([
            player.yaw,
            player.pitch,
            player.health,
            player.hands.wait,
            player.crouch[1],
        ]);
        hasher
            .u32s(
                [player.hands.held as u8, player.mines, player.dynamite, player.map_zoom]
                    .map(u32::from),
            )
            .u32s(player.ammo.0.map(u32::from));
        hasher.u32s([player.has_map, player.has_radar].map(u32::from));
        hasher.f32s(player.periscope.map(|scope| scope.lift));
        hasher.f32s(player.jetpack.map(|pack| pack.fuel));
        for enemy in &self.enemies {
            hasher.u32s([
                enemy.id.0,
                enemy.kind as u32,
                enemy.behaviour as u32,
                enemy.mines.into(),
            ]);
            hasher.body(&enemy.body).f32s([
                enemy.yaw,
                enemy.turret_yaw,
                enemy.health,
                enemy.wind_up,
            ]);
        }
        for wreck in &self.wrecks {
            hasher.body(&wreck.body);
        }
        for charge in &ordnance.charges {
            hasher.point(charge.position);
        }
        for item in &self.items {
            hasher.u32s([item.id.0]).point(item.position);
        }
        for rocket in &ordnance.rockets {
            hasher.point(rocket.position).point(rocket.direction);
        }
        for mine in &ordnance.mines {
            hasher.body(&mine.body).u32s([mine.armed.into()]);
        }
        for bundle in &ordnance.dynamite {
            hasher.body(&bundle.body).f32s([bundle.fuse]);
        }
    }
}
