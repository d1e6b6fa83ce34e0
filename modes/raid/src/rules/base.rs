//! One base, with everything in it.

use super::ai::{Action, AiContext};
use super::intel::Survey;
use super::tuning::*;
use super::{
    AiState, Alarm, Command, Device, DeviceKind, Enemy, EnemyKind, Event, Shot, Tally, Walker,
};
use glam::Vec3;
use level::Level;
use level::maze::Maze;
use sim::hash::StateHasher;
use sim::hull::Hull;
use sim::nav::Routes;
use sim::rng::Rng;
use sim::{Difficulty, Id, Stats, angle, count_down};

/// Reserved at the start for this many enemies, shots, events and supplies.
const CAPACITY: usize = 128;
/// Bodies that meet also give way to the right by this share, so that two never block each other.
const KEEP_RIGHT: f32 = 0.5;

/// A canister that blows up when it is shot.
#[derive(Clone, Copy, Debug)]
pub struct FuelCell {
    pub id: Id,
    pub position: Vec3,
    pub(super) health: f32,
    /// Runs once its health is gone.
    pub(super) fuse: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SupplyKind {
    Repair,
    Rockets,
}

#[derive(Clone, Copy, Debug)]
pub struct Supply {
    pub kind: SupplyKind,
    pub position: Vec3,
}

#[derive(Clone, Debug)]
pub struct Base {
    /// Differs for each base; a seed for its decoration.
    pub seed: u64,
    pub difficulty: Difficulty,
    pub maze: Maze,
    /// Built from `maze`.
    pub world: Level,
    pub walker: Walker,
    pub enemies: Vec<Enemy>,
    pub shots: Vec<Shot>,
    pub fuel_cells: Vec<FuelCell>,
    pub supplies: Vec<Supply>,
    /// Those that have been sabotaged stay.
    pub devices: Vec<Device>,
    pub alarm: Option<Alarm>,
    /// How far the walker has got with leaving by its pad, from 0 to 1.
    pub lift: f32,
    pub stats: Stats,
    pub tally: Tally,
    /// The points of the enemies that were destroyed and had never spotted the walker.
    pub(super) eluded_points: u32,
    /// Seekers that alarms can still call.
    pub(super) reserves: usize,
    /// Whether an overseer is still to land.
    pub(super) has_overseer: bool,
    pub(super) survey: Survey,
    pub(super) events: Vec<Event>,
    pub(super) rng: Rng,
    pub(super) routes: Routes,
    pub(super) last_id: Id,
    /// What a shot can strike, made afresh for each.
    pub(super) hulls: Vec<Hull>,
    /// Where the walker lands.
    start: (Vec3, f32),
}

impl Base {
    /// With nothing in it but the walker.
    pub fn empty(
        seed: u64,
        difficulty: Difficulty,
        level: u8,
        maze: Maze,
        start: (Vec3, f32),
    ) -> Self {
        let mut events = Vec::with_capacity(CAPACITY);
        events.extend([Event::BaseEntered, Event::Landed]);
        Self {
            seed,
            difficulty,
            world: maze.level(),
            survey: Survey::new(maze.cell_count()),
            maze,
            walker: Walker::new(start.0, start.1),
            enemies: Vec::with_capacity(CAPACITY),
            shots: Vec::with_capacity(CAPACITY),
            fuel_cells: Vec::new(),
            supplies: Vec::with_capacity(CAPACITY),
            stats: Stats { level, ..Stats::default() },
            devices: Vec::new(),
            alarm: None,
            lift: 0.0,
            tally: Tally::default(),
            eluded_points: 0,
            reserves: 0,
            has_overseer: false,
            events,
            rng: Rng::new(seed, 1),
            routes: Routes::default(),
            last_id: Walker::ID,
            hulls: Vec::with_capacity(CAPACITY),
            start,
        }
    }

    pub fn add_enemy(&mut self, kind: EnemyKind, position: Vec3, yaw: f32) -> &mut Enemy {
        let mut enemy = Enemy::new(self.last_id.issue(), kind, position, yaw);
        if self.is_sabotaged(DeviceKind::Generator) {
            enemy.lose_light();
        }
        self.enemies.push_mut(enemy)
    }

    pub fn add_fuel_cell(&mut self, position: Vec3) {
        let id = self.last_id.issue();
        self.fuel_cells.push(FuelCell {
            id,
            position,
            health: FUEL_HEALTH,
            fuse: FUEL_FUSE_SECONDS,
        });
    }

    /// Where the walker lands, and may leave from.
    pub fn pad(&self) -> Vec3 {
        self.start.0
    }

    /// Counting an overseer that is still to come.
    pub fn enemies_left(&self) -> u32 {
        self.enemies.len() as u32 + u32::from(self.has_overseer)
    }

    pub(super) fn params(&self) -> &'static DifficultyParams {
        difficulty_params(self.difficulty)
    }

    /// Sends in a new walker.
    pub(super) fn land_walker(&mut self) {
        let upgrades = self.walker.upgrades;
        self.walker = Walker::new(self.start.0, self.start.1);
        self.walker.fit(upgrades);
        self.alarm = None;
        self.shots.clear();
        self.events.push(Event::Landed);
    }

    pub(super) fn tick(&mut self, command: &Command) {
        self.walker.recover();
        let is_new = !count_down(&mut self.walker.keep_away_timer);
        self.walker.walk(command, &self.world, &mut self.events);
        if self.events.contains(&Event::Dashed) {
            self.make_walker_noise(DASH_NOISE);
        }
        let is_running = |enemy: &Enemy| enemy.ai_state() == AiState::Running;
        let mut is_alarm_wanted = self.alarm.is_none() && !self.enemies.iter().any(is_running);
        for index in 0..self.enemies.len() {
            let mut ctx = AiContext {
                world: &self.world,
                walker: &self.walker,
                landing: is_new.then_some(self.start.0),
                devices: &self.devices,
                is_alarm_wanted,
                params: difficulty_params(self.difficulty),
                routes: &mut self.routes,
                rng: &mut self.rng,
                events: &mut self.events,
            };
            match self.enemies[index].think(&mut ctx) {
                Some(Action::Fire { rocket }) => self.fire_at_walker(index, rocket),
                Some(Action::RaiseAlarm { post, last_seen }) => self.raise_alarm(post, last_seen),
                None => is_alarm_wanted &= !is_running(&self.enemies[index]),
            }
        }
        self.separate();
        self.tick_guns(command);
        self.fly_shots();
        self.burn_fuses();
        self.remove_destroyed();
        self.collect_supplies();
        self.tick_devices();
        self.tick_pad();
        self.tick_alert();
        self.observe();
    }

    fn separate(&mut self) {
        let separation = |mine: &Hull, other: &Hull| {
            mine.overlap(other, 0.0).map_or(Vec3::ZERO, |(away, depth)| {
                (away - angle::right_of(away) * KEEP_RIGHT) * depth
            })
        };
        let walker = self.walker.is_present().then(|| self.walker.hull());
        self.hulls.clear();
        self.hulls.extend(self.enemies.iter().map(Enemy::hull).chain(walker));
        let push = |mine: Hull| -> Vec3 {
            let others = self.hulls.iter().filter(|other| other.id != mine.id);
            let fixed = self
                .fuel_cells
                .iter()
                .map(FuelCell::hull)
                .chain(self.devices.iter().map(Device::hull));
            let fixed = fixed.map(|it| separation(&mine, &it));
            others.map(|other| separation(&mine, other) / 2.0).chain(fixed).sum()
        };
        for enemy in &mut self.enemies {
            let (params, offset) = (enemy.body_params(), push(enemy.hull()));
            if offset != Vec3::ZERO {
                enemy.body.nudge(&self.world, &params, offset);
            }
        }
        if let Some(offset) = walker.map(push) {
            self.walker.body.nudge(&self.world, &Walker::BODY, offset);
        }
    }

    /// What the walker has no use for stays where it is.
    fn collect_supplies(&mut self) {
        let walker = &mut self.walker;
        self.supplies.retain(|&Supply { kind, position }| {
            if !walker.is_alive() || position.distance(walker.body.position) > PICK_UP_RADIUS {
                return true;
            }
            match kind {
                SupplyKind::Repair if walker.armour < MAX_ARMOUR => {
                    walker.armour = (walker.armour + REPAIR).min(MAX_ARMOUR);
                }
                SupplyKind::Rockets if walker.rockets < MAX_ROCKETS => {
                    walker.rockets = (walker.rockets + ROCKETS_PER_RACK).min(MAX_ROCKETS);
                }
                _ => return true,
            }
            self.events.push(Event::PickedUp { kind, position });
            false
        });
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let walker = &self.walker;
        hasher.u32s([self.seed as u32]);
        hasher.body(&walker.body).f32s([walker.yaw, walker.armour, walker.shield, walker.heat]);
        for enemy in &self.enemies {
            hasher
                .body(&enemy.body)
                .f32s([enemy.yaw, enemy.health, enemy.suspicion()])
                .u32s([enemy.ai_state() as u32]);
        }
        for device in &self.devices {
            hasher
                .point(device.position)
                .f32s([device.health, device.tampering])
                .u32s([device.is_working.into()]);
        }
        hasher.u32s([self.tally.alarms, self.reserves as u32]);
        let shots = self.shots.iter().map(|shot| shot.position);
        let cells = self.fuel_cells.iter().map(|cell| cell.position);
        for point in shots.chain(cells).chain(self.supplies.iter().map(|supply| supply.position)) {
            hasher.point(point);
        }
    }
}

impl FuelCell {
    pub(super) fn hull(&self) -> Hull {
        let Self { id, position, .. } = *self;
        Hull { id, position, half_axis: Vec3::ZERO, radius: FUEL_RADIUS, height: FUEL_HEIGHT }
    }
}
