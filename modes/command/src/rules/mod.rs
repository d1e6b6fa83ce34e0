//! Command: a war of tanks, helicopters and planes for an island.

mod ai;
mod alliances;
mod bot;
mod collisions;
mod deploy;
mod grid;
mod motion;
mod network;
mod options;
mod orders;
mod purchases;
mod rigid_body;
mod sites;
mod structures;
#[cfg(test)]
mod tests;
pub mod tuning;
mod tutorial;
mod unit;
mod upgrades;
mod weapons;

pub use bot::Bot;
pub use motion::UnitControls;
pub use options::{MatchOptions, skirmish};
pub use orders::{MAX_WAYPOINTS, MapPoint, Order, Steering, Task};
pub use purchases::{Purchase, Refusal};
pub use sites::{MAX_SITES, Site, SiteKind};
pub use structures::Obstacle;
pub use tutorial::{Step, Tutorial, TutorialInput};
pub use unit::{Kind, SLOTS, Squad, Target, Unit, UnitId};
pub use upgrades::{Research, Upgrade};
pub use weapons::{Guidance, Missile};

use glam::Vec3;
use grid::Grid;
use level::terrain::{Forest, Terrain};
use serde::{Deserialize, Serialize};
use sim::hash::StateHasher;
use sim::multiplayer::{Inputs, MAX_PLAYERS, Occupant, Score, Seat, Setup, Verdict};
use sim::{Id, Outcome, Simulation, TICKS_PER_SECOND};
use std::collections::VecDeque;
use unit::Goal;

const TREES: usize = 5000;
/// In metres.
const TREE_HEIGHT: f32 = 17.0;

/// Only the first two are sent. A client derives the others from snapshots.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Event {
    Launched {
        from: Target,
        at: Option<Target>,
    },
    Defeated {
        seat: Seat,
        by: Seat,
    },
    #[serde(skip)]
    Built(UnitId),
    /// As it was at the end.
    #[serde(skip)]
    Destroyed(Unit),
    /// A missile went off.
    #[serde(skip)]
    Explosion(Vec3),
    /// Two things collided.
    #[serde(skip)]
    Collision(Vec3),
    #[serde(skip)]
    Captured {
        site: usize,
        from: Option<Seat>,
    },
    /// This site fell.
    #[serde(skip)]
    Razed(usize),
    /// The structure that is this site began to work.
    #[serde(skip)]
    Finished(usize),
    #[serde(skip)]
    Upgraded {
        seat: Seat,
        upgrade: Upgrade,
    },
}

#[derive(Default)]
struct Player {
    funds: u32,
    army: Squad,
    /// Where the search for a free slot begins.
    next_index: usize,
    steering: Option<UnitId>,
    score: Score,
    research: Research,
    bot: Option<Bot>,
}

pub struct War {
    seed: u64,
    options: MatchOptions,
    terrain: Terrain,
    forest: Forest,
    /// Headquarters, then depots, then structures.
    sites: Vec<Site>,
    players: [Player; MAX_PLAYERS],
    alliances: [u8; MAX_PLAYERS],
    /// By slot. Those in no army are dead.
    units: Vec<Unit>,
    /// By slot: what each unit is to do after its present goal.
    queues: Vec<VecDeque<Goal>>,
    missiles: Vec<Missile>,
    missile_ids: Id,
    grid: Grid,
    scratch: Vec<usize>,
    events: Vec<Event>,
    /// How many of them are the last tick's. The rest come of orders given since.
    reported_events: usize,
    now: u32,
    verdict: Option<Verdict>,
}

impl Simulation for War {
    type Command = Inputs<Steering>;
    type Event = Event;

    fn tick(&mut self, inputs: &Inputs<Steering>) {
        self.events.drain(..self.reported_events);
        if self.now == 0 {
            self.deploy_first_units();
        }
        self.now += 1;
        for (seat, input) in inputs.iter().enumerate() {
            self.steer(seat, input.as_ref());
            if let Some(mut bot) = self.players[seat].bot.take() {
                bot.orders(self).for_each(|order| self.execute(seat, order));
                self.players[seat].bot = Some(bot);
            }
        }
        let thinking_ticks = self.thinking_ticks();
        for slot in self.slots() {
            let id = self.units[slot].id;
            self.tick_ai(slot, thinking_ticks, self.players[id.seat()].steering == Some(id));
            self.units[slot].step(&self.terrain);
        }
        self.rebuild_grid();
        self.collide();
        self.fire();
        self.fly_missiles(true);
        self.remove_dead();
        self.forest.tick();
        if self.verdict.is_none() {
            if self.now.is_multiple_of(TICKS_PER_SECOND) {
                self.tick_economy();
            }
            self.verdict = self.decide_verdict();
        }
        self.reported_events = self.events.len();
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn outcome(&self, seat: Seat) -> Outcome {
        self.outcome_for(seat)
    }

    fn state_hash(&self) -> u64 {
        let mut hasher = StateHasher::default();
        hasher.u32s([self.now]).u32s(self.players.iter().map(|player| player.funds));
        hasher.u32s(self.sites.iter().map(|site| site.health as u32));
        hasher.u32s(self.players.iter().flat_map(|it| it.research.levels).map(u32::from));
        for unit in self.units() {
            hasher.u32s([unit.id.0.into(), unit.health as u32]).point(unit.position());
            hasher.f32s(unit.body.rotation.to_array());
        }
        self.missiles.iter().fold(&mut hasher, |hasher, it| hasher.point(it.position)).finish()
    }
}

impl War {
    /// With no units yet.
    fn without_units(setup: &Setup) -> Self {
        // Somebody has a headquarters even if nobody has come.
        let is_taken = |&seat: &Seat| setup.seats[seat] != Occupant::Empty;
        let seats: Vec<Seat> = (0..MAX_PLAYERS).filter(is_taken).collect();
        let sides: &[Seat] = if seats.is_empty() { &[0] } else { &seats };
        let (terrain, sites) = sites::generate(setup.seed, sides);
        let (options, nobody) = (MatchOptions::new(setup.options), UnitId::default());
        let mut war = Self {
            seed: setup.seed,
            options,
            forest: Forest::new(setup.seed, &terrain, TREES, TREE_HEIGHT),
            grid: Grid::new(terrain.half_side()),
            terrain,
            sites,
            players: std::array::from_fn(|_| Player { funds: options.funds, ..Player::default() }),
            units: vec![Unit::new(nobody, Kind::Tank, Default::default()); SLOTS],
            alliances: alliances::share_out(sides, options.teams),
            queues: (0..SLOTS).map(|_| VecDeque::with_capacity(MAX_WAYPOINTS)).collect(),
            missiles: Vec::with_capacity(SLOTS),
            missile_ids: Id::default(),
            scratch: Vec::with_capacity(SLOTS),
            events: Vec::with_capacity(SLOTS),
            reported_events: 0,
            now: 0,
            verdict: None,
        };
        seats.into_iter().for_each(|seat| war.assign_seat(seat, setup.seats[seat]));
        war
    }

    /// A computer takes over from a person who leaves.
    fn assign_seat(&mut self, seat: Seat, occupant: Occupant) {
        let is_person = matches!(occupant, Occupant::Person { .. });
        if let Some(player) = self.players.get_mut(seat) {
            player.bot = (!is_person).then(|| Bot::new(self.seed, seat, self.options.skill));
        }
    }

    fn steer(&mut self, seat: Seat, input: Option<&Steering>) {
        let input = input.filter(|it| it.unit.seat() == seat && self.unit(it.unit).is_some());
        self.players[seat].steering = input.map(|input| input.unit);
        if let Some(input) = input {
            let unit = &mut self.units[input.unit.slot()];
            unit.controls = input.controls_for(unit.kind);
        }
    }

    fn rebuild_grid(&mut self) {
        self.grid.clear();
        self.slots().for_each(|slot| self.grid.add(slot, self.units[slot].position()));
    }

    fn remove_dead(&mut self) {
        for slot in self.slots() {
            let unit = &self.units[slot];
            if unit.health <= 0 {
                self.players[unit.seat()].score.deaths += u32::from(self.verdict.is_none());
                self.forest.ignite_near(unit.position(), 2.0 * tuning::FIRE_RADIUS);
                self.remove_unit(slot);
            }
        }
    }

    fn remove_unit(&mut self, slot: usize) {
        let unit = &mut self.units[slot];
        unit.health = 0;
        self.players[unit.seat()].army.0 &= !Squad::of(unit.id).0;
        self.events.push(Event::Destroyed(*unit));
    }

    /// The slots in use now. The iterator borrows nothing, so units may change meanwhile.
    fn slots(&self) -> impl Iterator<Item = usize> + use<> {
        let armies = self.players.each_ref().map(|player| player.army);
        armies.into_iter().enumerate().flat_map(|(seat, army)| army.slots(seat))
    }

    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        self.slots().map(|slot| &self.units[slot])
    }

    /// Those of a squad that are alive.
    pub fn members(&self, seat: Seat, squad: Squad) -> impl Iterator<Item = &Unit> + Clone {
        squad.within(self.army(seat)).slots(seat).map(|slot| &self.units[slot])
    }

    /// If it is alive.
    pub fn unit(&self, id: UnitId) -> Option<&Unit> {
        let unit = &self.units[id.slot()];
        (unit.id == id && unit.health > 0 && self.army(id.seat()).has(id)).then_some(unit)
    }

    /// The middle of a living unit or a building that can be harmed.
    pub fn locate(&self, target: Target) -> Option<Vec3> {
        match target {
            Target::Unit(id) => self.unit(id).map(Unit::position),
            Target::Site(index) => {
                self.sites.get(usize::from(index)).filter(|site| site.health > 0).map(Site::middle)
            }
        }
    }

    pub fn side_of(&self, target: Target) -> Option<Seat> {
        self.locate(target)?;
        match target {
            Target::Unit(id) => Some(id.seat()),
            Target::Site(index) => self.sites[usize::from(index)].owner,
        }
    }

    /// The unit that a player steers by hand.
    pub fn steering(&self, seat: Seat) -> Option<&Unit> {
        self.unit(self.players.get(seat)?.steering?)
    }

    pub fn army(&self, seat: Seat) -> Squad {
        self.players[seat].army
    }

    /// A client knows only its own.
    pub fn funds(&self, seat: Seat) -> u32 {
        self.players[seat].funds
    }

    pub fn sites(&self) -> &[Site] {
        &self.sites
    }

    pub fn missiles(&self) -> &[Missile] {
        &self.missiles
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    pub fn forest(&self) -> &Forest {
        &self.forest
    }

    pub fn options(&self) -> &MatchOptions {
        &self.options
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// In ticks.
    pub fn now(&self) -> u32 {
        self.now
    }
}
