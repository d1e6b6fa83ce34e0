//! The arena: up to eight hover tanks fight in a valley, to a limit of kills or of time.

mod bot;
mod craft;
mod gunnery;
mod network;
pub mod options;
mod pickups;
mod shots;
mod tank;
#[cfg(test)]
mod tests;
pub mod tuning;

pub use bot::Bot;
pub use craft::Craft;
pub use options::MatchOptions;
pub use pickups::{Pickup, PickupKind};
pub use shots::{Impact, Shot, Struck, Warhead};
pub use tank::{Command, Tank, TankKind, Weapon};

use glam::Vec3;
use level::terrain::{Forest, Terrain};
use serde::{Deserialize, Serialize};
use sim::hash::StateHasher;
use sim::multiplayer::{Inputs, MAX_PLAYERS, Occupant, Seat, Setup, Verdict};
use sim::rng::Rng;
use sim::{Id, Outcome, Simulation, angle, flat_distance, min_by_cost};
use std::f32::consts::PI;
use tuning::*;

const RNG_STREAM: u32 = 0xa4e;
/// Places tried for each new tank.
const SPAWN_TRIES: usize = 12;
/// A wreck slides to a stop.
const WRECK: Handling = Handling { thrust: 0.0, drag: 2.6, turning: 0.0 };

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Fired {
        seat: Seat,
        weapon: Weapon,
    },
    Hit {
        victim: Seat,
        by: Seat,
        damage: u8,
    },
    Killed {
        victim: Seat,
        by: Seat,
        weapon: Weapon,
    },
    Collected {
        seat: Seat,
        kind: PickupKind,
    },
    /// Never sent: a replica flies the shots itself.
    #[serde(skip)]
    Impact(Impact),
}

pub struct Arena {
    seed: u64,
    options: MatchOptions,
    terrain: Terrain,
    forest: Forest,
    tanks: [Option<Tank>; MAX_PLAYERS],
    bots: [Option<Bot>; MAX_PLAYERS],
    /// The tank of somebody who is disconnected does not respawn, so it is no source of free kills.
    absent: [bool; MAX_PLAYERS],
    shots: Vec<Shot>,
    last_shot: Id,
    pickups: [Pickup; pickups::PICKUPS],
    /// The number of the last tick.
    now: u32,
    /// How the match ended, and at which tick.
    ending: Option<(Verdict, u32)>,
    events: Vec<Event>,
    rng: Rng,
}

impl Simulation for Arena {
    type Command = Inputs<Command>;
    type Event = Event;

    fn tick(&mut self, inputs: &Inputs<Command>) {
        self.events.clear();
        self.now += 1;
        for (seat, input) in inputs.iter().enumerate() {
            let mut bot = self.bots[seat].take();
            let input = bot.as_mut().map(|bot| bot.command(self)).or(*input);
            self.bots[seat] = bot;
            let command = self.drive(seat, input);
            self.fire_weapons(seat, &command);
            self.collect(seat);
        }
        self.fly_shots();
        self.apply_impacts();
        (0..MAX_PLAYERS).for_each(|seat| self.restock_or_respawn(seat));
        self.forest.tick();
        self.ending = self.ending.or_else(|| Some((self.decide_verdict()?, self.now)));
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn outcome(&self, seat: Seat) -> Outcome {
        self.ending.map_or(Outcome::Running, |(verdict, _)| verdict.outcome(seat))
    }

    fn state_hash(&self) -> u64 {
        let mut hasher = StateHasher::default();
        hasher.u32s([self.now]).u32s(self.forest.burnt().iter().copied());
        for (_, Tank { craft, health, rockets, score, .. }) in self.tanks() {
            hasher.point(craft.position).point(craft.velocity).f32s([craft.yaw, craft.charge]);
            hasher.u32s([u32::from(*health), u32::from(*rockets), score.kills, score.deaths]);
        }
        self.shots.iter().fold(&mut hasher, |hasher, shot| hasher.point(shot.position)).finish()
    }
}

impl Arena {
    /// With every seat empty.
    fn on_terrain(terrain: Terrain, &Setup { seed, options, .. }: &Setup) -> Self {
        let mut rng = Rng::new(seed, RNG_STREAM);
        Self {
            seed,
            options: MatchOptions::new(options),
            forest: Forest::new(seed, &terrain, TREES, TREE_HEIGHT),
            pickups: pickups::generate(&terrain, &mut rng),
            terrain,
            tanks: [None; _],
            bots: Default::default(),
            absent: [false; _],
            shots: Vec::with_capacity(gunnery::MAX_SHOTS),
            last_shot: Id::default(),
            now: 0,
            ending: None,
            events: Vec::with_capacity(128),
            rng,
        }
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn options(&self) -> &MatchOptions {
        &self.options
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    pub fn forest(&self) -> &Forest {
        &self.forest
    }

    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// The number of the last tick.
    pub fn now(&self) -> u32 {
        self.now
    }

    /// A seat's tank or wreck. `seat` may be any number.
    pub fn tank(&self, seat: Seat) -> Option<&Tank> {
        self.tanks.get(seat)?.as_ref()
    }

    pub fn living(&self, seat: Seat) -> Option<&Tank> {
        self.tank(seat).filter(|tank| tank.is_alive())
    }

    /// Wrecks too.
    pub fn tanks(&self) -> impl Iterator<Item = (Seat, &Tank)> {
        self.tanks.iter().enumerate().filter_map(|(seat, tank)| Some((seat, tank.as_ref()?)))
    }

    /// Every living tank but `seat`'s.
    pub fn enemies(&self, seat: Seat) -> impl Iterator<Item = (Seat, &Tank)> {
        self.tanks().filter(move |&(other, tank)| other != seat && tank.is_alive())
    }

    fn assign_seat(&mut self, seat: Seat, occupant: Occupant) {
        if self.ending.is_some() {
            return;
        }
        let life = self.tanks[seat].take().map_or(0, |tank| tank.life);
        self.absent[seat] = false;
        self.shots.retain(|shot| shot.payload.owner != seat);
        self.bots[seat] =
            (occupant == Occupant::Bot).then(|| Bot::new(self.seed, seat, self.options.skill));
        let kind = match occupant {
            Occupant::Empty => return,
            Occupant::Bot => TankKind::nth(seat + usize::from(self.seed as u8)),
            Occupant::Person { pick } => TankKind::nth(pick.into()),
        };
        self.spawn(seat, Tank { kind, life, ..Tank::default() });
    }

    /// Gives `seat` a new tank in place of `old`, near the fight and facing it.
    fn spawn(&mut self, seat: Seat, old: Tank) {
        let places = [(); SPAWN_TRIES].map(|()| {
            angle::heading(self.rng.spread(PI)) * (RADIUS * self.rng.between(0.25, 0.85))
        });
        let nearest_enemy = |place: Vec3| {
            let enemies = self.enemies(seat).map(|(_, tank)| tank.craft.position);
            min_by_cost(enemies, |&enemy| flat_distance(enemy, place)).unwrap_or_default()
        };
        let cost = |&place: &Vec3| {
            let spare = flat_distance(nearest_enemy(place), place) - SPAWN_DISTANCE;
            spare.max(-4.0 * spare)
        };
        let place = min_by_cost(places, cost).unwrap_or_default();
        let (yaw, specs) = (angle::yaw_of(-place), old.kind.specs());
        self.tanks[seat] = Some(Tank {
            craft: Craft::hovering(place, yaw, &self.terrain),
            aim: yaw,
            lock: None,
            health: specs.armour,
            rockets: specs.rockets,
            life: old.life.wrapping_add(1),
            shielded_until: self.now + SHIELD_TICKS,
            overdrive_until: 0,
            ..old
        });
    }

    /// Moves a seat's tank by one tick, and returns the command that it obeyed.
    fn drive(&mut self, seat: Seat, input: Option<Command>) -> Command {
        let Some(mut tank) = self.tanks[seat] else { return Command::default() };
        let input = input.filter(|command| command.yaw.is_finite() && tank.is_alive());
        let command = input.unwrap_or(Command { yaw: tank.aim, ..Command::default() });
        let specs = tank.kind.specs();
        let bumps = self.enemies(seat).map(|(_, other)| {
            let apart = tank.craft.position - other.craft.position;
            let depth = specs.radius + other.kind.specs().radius - apart.length();
            let away = apart.with_y(0.0).normalize_or(Vec3::X);
            craft::spring_force(away, depth, tank.craft.velocity - other.craft.velocity)
        });
        let bump = bumps.filter(|_| tank.is_alive()).sum();
        let handling = if tank.is_alive() { &specs.handling } else { &WRECK };
        tank.aim = angle::wrap(command.yaw);
        tank.craft.step(&command, handling, bump, &self.terrain);
        self.tanks[seat] = Some(tank);
        command
    }

    /// Restocks a tank, or replaces a wreck, when it is due.
    fn restock_or_respawn(&mut self, seat: Seat) {
        let Some(tank) = &mut self.tanks[seat] else { return };
        let since_rocket = self.now.saturating_sub(tank.loaded_at[Weapon::Rocket as usize]);
        if since_rocket % RESTOCK_TICKS == RESTOCK_TICKS - 1 {
            tank.rockets = (tank.rockets + 1).min(tank.kind.specs().rockets);
        }
        if !tank.is_alive() && self.now >= tank.respawns_at && !self.absent[seat] {
            let old = *tank;
            self.spawn(seat, old);
        }
    }
}
