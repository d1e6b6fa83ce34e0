//! A computer player. It sees what a person sees, and gives the same orders.

use super::tuning::*;
use super::{Kind, Order, Site, Squad, Target, Unit, War};
use glam::Vec3;
use sim::multiplayer::Seat;
use sim::rng::Rng;
use sim::{TICKS_PER_SECOND, flat_distance, min_by_cost};

const RNG_STREAM: u32 = 0x6e00;
/// In metres: enemies this near its headquarters call the army home, and this near the army's
/// middle are fought.
const ALARM: f32 = 430.0;
const CONTACT: f32 = 380.0;
/// The army is sent no more than this many metres at a time, so that the fast wait for the slow.
const MAX_ADVANCE: f32 = 240.0;
/// A wave that has shrunk to this share of its size falls back.
const RETREAT_SHARE: f32 = 0.35;
/// In a second: about as many as a person can click.
const MAX_BUILDS: usize = 4;

#[derive(Clone, Debug)]
pub struct Bot {
    seat: Seat,
    skill: &'static Skill,
    rng: Rng,
    /// What it is saving up for.
    wanted: Kind,
    /// In seconds of the match.
    thought_at: u32,
    built_at: u32,
    is_marching: bool,
}

impl Bot {
    pub fn new(seed: u64, seat: Seat, skill: &'static Skill) -> Self {
        let rng = Rng::new(seed, RNG_STREAM + seat as u32);
        Self {
            seat,
            skill,
            rng,
            wanted: Kind::Tank,
            thought_at: 0,
            built_at: 0,
            is_marching: false,
        }
    }

    /// As good as any, to play in a person's place.
    pub fn autopilot(war: &War, seat: Seat) -> Self {
        Self::new(war.seed(), seat, &SKILLS[SKILLS.len() - 1])
    }

    /// This tick's. It thinks once a second.
    pub fn orders(&mut self, war: &War) -> impl Iterator<Item = Order> + use<> {
        let second = (war.now() + 7 * self.seat as u32) / TICKS_PER_SECOND;
        let is_due = std::mem::replace(&mut self.thought_at, second) != second;
        let home = if is_due { war.headquarters(self.seat).filter(|it| it.stands()) } else { None };
        let orders = home.map(|home| {
            let middle = self.middle_of_army(war).unwrap_or(home.position);
            let (manoeuvre, front) = self.manoeuvre(war, home, middle);
            let mut funds = war.funds(self.seat);
            let builds = [(); MAX_BUILDS].map(|()| self.build(war, front, &mut funds));
            builds.into_iter().chain([Some(manoeuvre), self.volley(war)])
        });
        orders.into_iter().flatten().flatten()
    }

    fn army<'a>(&self, war: &'a War) -> impl Iterator<Item = &'a Unit> + Clone + use<'a> {
        war.members(self.seat, Squad::ALL)
    }

    /// The unit nearest the middle of them all, so that stragglers do not drag it back.
    fn middle_of_army(&self, war: &War) -> Option<Vec3> {
        let places = self.army(war).map(Unit::position);
        let spread = |&one: &Vec3| places.clone().map(|other| flat_distance(one, other)).sum();
        let slow = self.army(war).filter(|unit| unit.kind != Kind::Plane).map(Unit::position);
        min_by_cost(slow, spread).or(places.clone().next())
    }

    /// The army's order, and where reinforcements are wanted.
    fn manoeuvre(&mut self, war: &War, home: &Site, middle: Vec3) -> (Order, Vec3) {
        let enemy_near = |point: Vec3, radius: f32| {
            let enemies = war.units().filter(|unit| unit.seat() != self.seat);
            let distance = |unit: &&Unit| flat_distance(unit.position(), point);
            min_by_cost(enemies, distance).filter(|unit| distance(unit) < radius)
        };
        let distance = |site: &Site| flat_distance(site.position, middle);
        let size = war.army(self.seat).len();
        let is_ready = size >= self.skill.wave && self.thought_at >= self.skill.patience_seconds;
        self.is_marching =
            is_ready || self.is_marching && size as f32 > RETREAT_SHARE * self.skill.wave as f32;
        let goal = min_by_cost(war.enemy_headquarters(self.seat), |(_, site)| distance(site));
        let goal = goal.filter(|_| self.is_marching);

        if let Some((target, _)) = goal.filter(|(_, site)| distance(site) < CONTACT) {
            return (Order::Attack(Squad::ALL, target), middle);
        }
        // It does not follow an enemy in under the missiles of its headquarters.
        let is_exposed = |unit: &&Unit| {
            let mut cover = war.enemy_headquarters(self.seat).map(|(_, site)| site.position);
            goal.is_some() || cover.all(|at| flat_distance(at, unit.position()) > CONTACT)
        };
        let met = enemy_near(middle, CONTACT).filter(is_exposed);
        if let Some(enemy) = met.or(enemy_near(home.position, ALARM)) {
            return (Order::Attack(Squad::ALL, Target::Unit(enemy.id)), enemy.position());
        }
        let is_greedy = war.holdings(self.seat).count() <= self.skill.depots;
        let depots = war.sites().iter().filter(|site| !site.is_headquarters);
        let free = depots.filter(|site| site.owner != Some(self.seat) && is_greedy);
        let depot =
            min_by_cost(free, |site| distance(site) + site.position.distance(home.position));
        let place =
            goal.map(|(_, site)| site).or(depot).map_or(home.position * 0.75, |it| it.position);
        let next = middle + (place - middle).clamp_length_max(MAX_ADVANCE);
        (Order::Move(Squad::ALL, next.into()), middle)
    }

    fn build(&mut self, war: &War, front: Vec3, funds: &mut u32) -> Option<Order> {
        let is_due = self.thought_at >= self.built_at + self.skill.build_seconds;
        if !is_due || war.refusal(self.seat, self.wanted).is_some() {
            return None;
        }
        *funds = funds.checked_sub(self.wanted.specs().cost)?;
        let next = self.choose(war);
        let kind = std::mem::replace(&mut self.wanted, next);
        self.built_at = self.thought_at;
        Some(Order::Build { kind, at: front.into(), rally: front.into() })
    }

    fn choose(&mut self, war: &War) -> Kind {
        let (mut own, mut theirs) = ([0.0; 3], [0.0; 3]);
        for unit in war.units() {
            (if unit.seat() == self.seat { &mut own } else { &mut theirs })[unit.kind as usize] +=
                1.0;
        }
        own[self.wanted as usize] += 1.0;
        let share = |of: [f32; 3], kind: Kind| of[kind as usize] / of.iter().sum::<f32>().max(1.0);
        let surplus = |&kind: &Kind| {
            let need = if self.skill.counters { share(theirs, kind.prey()) } else { 0.0 };
            // Only tanks take depots.
            let favour = if kind == Kind::Tank { 0.15 } else { 0.0 };
            share(own, kind) - 0.7 * need - favour + self.rng.spread(0.1)
        };
        min_by_cost(Kind::ALL, surplus).unwrap_or_default()
    }

    fn volley(&self, war: &War) -> Option<Order> {
        let ready = |unit: &&Unit| unit.target.is_some() && war.now() >= unit.loaded_at;
        let squad: Squad = self.army(war).filter(ready).collect();
        (self.skill.volleys && !squad.is_empty()).then_some(Order::Launch(squad))
    }
}
