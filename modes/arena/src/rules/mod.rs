//! The arena: up to eight hover tanks fight, each for itself or in two teams.

mod bot;
mod craft;
pub mod field;
mod flags;
mod gunnery;
mod network;
pub mod options;
mod pickups;
mod scoring;
mod shots;
mod spawning;
mod tactics;
mod tank;
#[cfg(test)]
pub(crate) mod tests;
pub mod tuning;

pub use bot::Bot;
pub use craft::Craft;
pub use field::Field;
pub use flags::{Flag, FlagAction};
pub use options::{MatchOptions, RuleSet, Side};
pub use pickups::{Pickup, PickupKind};
pub use shots::{Impact, Shot, Struck, Warhead};
pub use tactics::{Post, Role};
pub use tank::{Command, Tank, TankKind, Weapon};

use glam::Vec3;
use level::terrain::Forest;
use serde::{Deserialize, Serialize};
use sim::hash::StateHasher;
use sim::multiplayer::{Inputs, MAX_PLAYERS, Occupant, Seat, Setup, Standing, Verdict};
use sim::rng::Rng;
use sim::{Id, Outcome, Simulation, angle};
use tuning::*;

const RNG_STREAM: u32 = 0xa4e;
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
    /// `side` is whose flag it is. One that goes home by itself is returned by nobody.
    Flag {
        side: Side,
        by: Option<Seat>,
        action: FlagAction,
    },
    /// Never sent: a replica flies the shots itself.
    #[serde(skip)]
    Impact(Impact),
}

pub struct Arena {
    seed: u64,
    options: MatchOptions,
    field: Field,
    forest: Forest,
    tanks: [Option<Tank>; MAX_PLAYERS],
    bots: [Option<Bot>; MAX_PLAYERS],
    /// The tank of somebody who is disconnected does not respawn, so it is no source of free kills.
    absent: [bool; MAX_PLAYERS],
    shots: Vec<Shot>,
    last_shot: Id,
    pickups: [Pickup; pickups::PICKUPS],
    /// For each [`Side`], as are the scores.
    flags: [Flag; 2],
    side_scores: [u32; 2],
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
            self.touch_flags(seat);
        }
        self.fly_shots();
        self.apply_impacts();
        (0..MAX_PLAYERS).for_each(|seat| self.restock_or_respawn(seat));
        self.return_forgotten_flags();
        self.forest.tick();
        self.ending = self.ending.or_else(|| Some((self.decide_verdict()?, self.now)));
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn outcome(&self, seat: Seat) -> Outcome {
        match self.standing_of(seat) {
            None => Outcome::Running,
            Some(Standing::Won) => Outcome::Won,
            Some(Standing::Drawn | Standing::Lost) => Outcome::Lost,
        }
    }

    fn state_hash(&self) -> u64 {
        let mut hasher = StateHasher::default();
        hasher.u32s([self.now]).u32s(self.forest.burnt().iter().copied());
        for (_, Tank { craft, health, rockets, score, .. }) in self.tanks() {
            hasher.point(craft.position).point(craft.velocity).f32s([craft.yaw, craft.charge]);
            hasher.u32s([u32::from(*health), u32::from(*rockets), score.kills, score.deaths]);
        }
        for (side, _) in self.flags() {
            hasher.point(self.flag_position(side)).u32s([self.side_score(side)]);
        }
        self.shots.iter().fold(&mut hasher, |hasher, shot| hasher.point(shot.position)).finish()
    }
}

impl Arena {
    /// With every seat empty.
    fn on_field(field: Field, &Setup { seed, options, .. }: &Setup) -> Self {
        let mut rng = Rng::new(seed, RNG_STREAM);
        Self {
            seed,
            options: MatchOptions::new(options),
            forest: Forest::new(field.seed, &field.terrain, field.trees, TREE_HEIGHT),
            pickups: pickups::place(&field, &mut rng),
            field,
            flags: [Flag::Home; _],
            side_scores: [0; _],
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

    pub fn field(&self) -> &Field {
        &self.field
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

    /// There are none in a deathmatch.
    pub fn side(&self, seat: Seat) -> Option<Side> {
        self.tank(seat)?.side
    }

    pub fn are_allies(&self, seat: Seat, other: Seat) -> bool {
        self.side(seat).is_some_and(|side| self.side(other) == Some(side))
    }

    /// The seat whose colour `seat` wears: its own, or its team's.
    pub fn colour(&self, seat: Seat) -> Seat {
        self.side(seat).map_or(seat, |side| side.team().colour)
    }

    /// Every living tank that `seat`'s may harm.
    pub fn enemies(&self, seat: Seat) -> impl Iterator<Item = (Seat, &Tank)> {
        let own = self.side(seat);
        self.others(seat).filter(move |(_, tank)| own.is_none() || tank.side != own)
    }

    /// Every living tank but `seat`'s.
    pub fn others(&self, seat: Seat) -> impl Iterator<Item = (Seat, &Tank)> {
        self.tanks().filter(move |&(other, tank)| other != seat && tank.is_alive())
    }

    fn assign_seat(&mut self, seat: Seat, occupant: Occupant) {
        if self.ending.is_some() {
            return;
        }
        self.drop_flag(seat);
        let life = self.tanks[seat].take().map_or(0, |tank| tank.life);
        self.absent[seat] = false;
        self.shots.retain(|shot| shot.payload.owner != seat);
        self.bots[seat] =
            (occupant == Occupant::Bot).then(|| Bot::new(self.seed, seat, self.options.skill));
        let kind = match occupant {
            Occupant::Empty => return,
            Occupant::Bot => TankKind::nth(self.bot_number(seat) + usize::from(self.seed as u8)),
            Occupant::Person { pick } => TankKind::nth(pick.into()),
        };
        let side = self.options.side_of(seat, occupant);
        self.spawn(seat, Tank { kind, side, life, ..Tank::default() });
    }

    /// Opposite seats of two teams get the same kind of tank.
    fn bot_number(&self, seat: Seat) -> usize {
        if self.options.rules == RuleSet::Deathmatch { seat } else { seat / 2 }
    }

    /// Moves a seat's tank by one tick, and returns the command that it obeyed.
    fn drive(&mut self, seat: Seat, input: Option<Command>) -> Command {
        let Some(mut tank) = self.tanks[seat] else { return Command::default() };
        let input = input.filter(|command| command.yaw.is_finite() && tank.is_alive());
        let command = input.unwrap_or(Command { yaw: tank.aim, ..Command::default() });
        let specs = tank.kind.specs();
        let bumps = self.others(seat).map(|(_, other)| {
            let apart = tank.craft.position - other.craft.position;
            let depth = specs.radius + other.kind.specs().radius - apart.length();
            let away = apart.with_y(0.0).normalize_or(Vec3::X);
            craft::spring_force(away, depth, tank.craft.velocity - other.craft.velocity)
        });
        let bump = bumps.filter(|_| tank.is_alive()).sum();
        let handling = if tank.is_alive() { &specs.handling } else { &WRECK };
        tank.aim = angle::wrap(command.yaw);
        match tank.held {
            0 => tank.craft.step(&command, handling, bump, &self.field),
            _ => tank.held -= 1,
        }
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
