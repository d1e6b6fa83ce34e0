//! One level in play, and the order in which its rules run.

use super::commander::BossFight;
use super::items::Resupply;
use super::mission::Mission;
use super::tank::AiContext;
use super::tuning::*;
use super::weapons::Ordnance;
use super::{Command, Event, Item, Player, Tank};
use glam::Vec3;
use level::Level;
use level::maze::Maze;
use sim::hash::StateHasher;
use sim::hull::Hull;
use sim::nav::Routes;
use sim::rng::Rng;
use sim::{Difficulty, Id, Stats, TICK, flat_distance, min_by_cost};

/// Reserved once, for more than a level ever has, so that a tick does not allocate.
const TANK_CAPACITY: usize = 32;
const ITEM_CAPACITY: usize = 128;
const EVENT_CAPACITY: usize = 256;

/// What a level was built from.
#[derive(Clone, Debug)]
pub(super) enum Place {
    Maze(Maze),
    Map(Mission),
}

#[derive(Clone, Debug)]
pub(super) struct LevelState {
    pub seed: u64,
    pub difficulty: Difficulty,
    pub world: Level,
    pub place: Place,
    pub player: Player,
    pub tanks: Vec<Tank>,
    pub items: Vec<Item>,
    pub ordnance: Ordnance,
    pub resupply: Resupply,
    pub boss_fight: BossFight,
    pub stats: Stats,
    pub events: Vec<Event>,
    /// The last id given out.
    pub ids: Id,
    pub rng: Rng,
    /// Scratch space for whoever needs a way through the level.
    pub routes: Routes,
    /// The tanks' and a living player's, as they last stood.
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
            tanks: Vec::with_capacity(TANK_CAPACITY),
            items: Vec::with_capacity(ITEM_CAPACITY),
            ordnance: Ordnance::new(),
            resupply: Resupply::default(),
            boss_fight: BossFight::default(),
            stats: Stats { level, ..Stats::default() },
            events: Vec::with_capacity(EVENT_CAPACITY),
            ids: Player::ID,
            rng: Rng::new(seed, 1),
            routes: Routes::default(),
            hulls: Vec::with_capacity(TANK_CAPACITY),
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
        self.tick_tanks();
        self.separate();
        self.tick_boss_fight();
        self.gather_hulls();
        self.fly_rockets();
        self.tick_explosives();
        self.tick_hazards();
        self.detonate();
        if self.player.is_alive() {
            self.tick_items(command.cheat);
            self.send_tank_if_quiet();
        }
        self.tick_mission();
    }

    /// Tanks within earshot come to look.
    pub fn make_noise(&mut self, position: Vec3) {
        let hearing = self.params().hearing;
        for tank in &mut self.tanks {
            if flat_distance(tank.body.position, position) <= hearing {
                tank.ai.hear(position);
            }
        }
    }

    fn gather_hulls(&mut self) {
        self.hulls.clear();
        self.hulls.extend(self.tanks.iter().map(Tank::hull));
        self.hulls.extend(self.player.is_alive().then(|| self.player.hull()));
    }

    fn tick_tanks(&mut self) {
        let mut ctx = AiContext {
            params: self.params(),
            world: &self.world,
            player: &self.player,
            hulls: &self.hulls[..self.tanks.len()],
            ordnance: &mut self.ordnance,
            events: &mut self.events,
            ids: &mut self.ids,
            rng: &mut self.rng,
            routes: &mut self.routes,
        };
        for tank in &mut self.tanks {
            tank.tick(&mut ctx);
        }
    }

    /// Sends the nearest tank toward a player whom no tank has seen for a while.
    fn send_tank_if_quiet(&mut self) {
        let seen = self.tanks.iter().any(|tank| tank.ai.sees_player);
        self.quiet_seconds = if seen { 0.0 } else { self.quiet_seconds + TICK };
        if self.quiet_seconds >= self.params().max_quiet_seconds {
            self.quiet_seconds = 0.0;
            let player = self.player.body.position;
            let distance = |tank: &&mut Tank| flat_distance(tank.body.position, player);
            if let Some(tank) = min_by_cost(&mut self.tanks, distance) {
                tank.ai.hear(player);
            }
        }
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { player, ordnance, .. } = self;
        self.world.hash_into(hasher);
        if let Place::Map(mission) = &self.place {
            mission.mechanisms.hash_into(hasher);
        }
        hasher.u32s([self.ids.0, self.rng.clone().seed() as u32]);
        hasher.body(&player.body).f32s([
            player.yaw,
            player.pitch,
            player.health,
            player.reload,
            player.crouch[1],
        ]);
        hasher
            .u32s([player.missiles, player.mines, player.dynamite, player.map_zoom].map(u32::from));
        hasher.u32s([player.has_map, player.has_radar].map(u32::from));
        hasher.f32s(player.periscope.map(|scope| scope.lift));
        hasher.f32s(player.jetpack.map(|pack| pack.fuel));
        for tank in &self.tanks {
            hasher.u32s([tank.id.0, tank.kind as u32, tank.behaviour as u32, tank.mines.into()]);
            hasher.body(&tank.body).f32s([tank.yaw, tank.turret_yaw, tank.health, tank.wind_up]);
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
