//! A computer player. It sees what a person sees, and gives the same orders.

use super::tuning::*;
use super::{
    Kind, Order, Purchase, Refusal, Site, SiteKind, Squad, Target, Task, Unit, Upgrade, War,
};
use glam::Vec3;
use sim::multiplayer::Seat;
use sim::rng::Rng;
use sim::{TICKS_PER_SECOND, angle, flat_distance, min_by_cost};

const RNG_STREAM: u32 = 0x6e00;
/// In metres: enemies this near a friendly headquarters call the army home, and this near the army's
/// middle are fought.
const ALARM: f32 = 430.0;
const CONTACT: f32 = 380.0;
/// The army is sent no more than this many metres at a time, so that the fast wait for the slow.
const MAX_ADVANCE: f32 = 240.0;
/// A wave that has shrunk to this share of its size falls back.
const RETREAT_SHARE: f32 = 0.35;
/// It falls back from enemies within `SCOUTED` metres that are this many times as strong as it is,
/// before a fight and in one, and then stays at home for this many seconds.
const OUTMATCHED: [f32; 2] = [1.2, 2.0];
const SCOUTED: f32 = 600.0;
const REGROUP_SECONDS: u32 = 25;
/// In metres behind its headquarters.
const SHELTER: f32 = 100.0;
/// In a second: about as many as a person can click.
const MAX_BUILDS: usize = 4;
/// A unit leaves for a repair pad below the first share of its health, and is back above the second.
const REPAIR_BETWEEN: [f32; 2] = [0.35, 0.9];
/// With fewer units than this, it buys nothing else.
const LEAST_ARMY: u32 = 6;
/// What it buys besides units, round and round. It passes over what it can have no more of.
const INVESTMENTS: [Purchase; 7] = [
    Purchase::Structure(SiteKind::Turret),
    Purchase::Upgrade(Upgrade::Oil),
    Purchase::Structure(SiteKind::RepairPad),
    Purchase::Upgrade(Upgrade::Guns),
    Purchase::Structure(SiteKind::Turret),
    Purchase::Upgrade(Upgrade::Armour),
    Purchase::Structure(SiteKind::Turret),
];
/// Places tried for a structure.
const PLACING_TRIES: usize = 16;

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
    invested_at: u32,
    /// An index into [`INVESTMENTS`].
    investment: usize,
    is_marching: bool,
    regroups_until: u32,
    /// Those that are away for repairs.
    damaged: Squad,
}

impl Bot {
    pub fn new(seed: u64, seat: Seat, skill: &'static Skill) -> Self {
        let rng = Rng::new(seed, RNG_STREAM + seat as u32);
        Self {
            seat,
            skill,
            rng,
            wanted: skill.kinds[0],
            thought_at: 0,
            built_at: 0,
            invested_at: 0,
            investment: 0,
            is_marching: false,
            regroups_until: 0,
            damaged: Squad::default(),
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
            let repairs = self.repair(war);
            let middle = self.middle_of_army(war).unwrap_or(home.position);
            let (task, front) = self.manoeuvre(war, home, middle);
            let manoeuvre = Order::Assign(Squad(!self.damaged.0), task);
            let mut funds = war.funds(self.seat);
            let investment = self.invest(war, home, &mut funds);
            let builds = [(); MAX_BUILDS].map(|()| self.build(war, front, &mut funds));
            builds.into_iter().chain([investment, Some(manoeuvre), repairs, self.volley(war)])
        });
        orders.into_iter().flatten().flatten()
    }

    /// Those that are fit to fight.
    fn army<'a>(&self, war: &'a War) -> impl Iterator<Item = &'a Unit> + Clone + use<'a> {
        war.members(self.seat, Squad(!self.damaged.0))
    }

    /// Sends damaged units to a friendly pad, unless they are needed in an assault.
    fn repair(&mut self, war: &War) -> Option<Order> {
        let was_damaged = std::mem::take(&mut self.damaged);
        let is_damaged =
            |unit: &&Unit| unit.condition() < REPAIR_BETWEEN[usize::from(was_damaged.has(unit.id))];
        let damaged = war.members(self.seat, Squad::ALL).filter(is_damaged);
        let first = damaged.clone().next().filter(|_| !self.is_marching)?.position();
        let pads = war.sites().iter().filter(|site| {
            site.kind == SiteKind::RepairPad && site.works() && war.is_friendly(site, self.seat)
        });
        let pad = min_by_cost(pads, |pad| flat_distance(pad.position, first))?;
        self.damaged = damaged.collect();
        Some(Order::Assign(self.damaged, Task::Move(pad.position.into())))
    }

    /// The unit nearest the middle of them all, so that stragglers do not drag it back.
    fn middle_of_army(&self, war: &War) -> Option<Vec3> {
        let places = self.army(war).map(Unit::position);
        let spread = |&one: &Vec3| places.clone().map(|other| flat_distance(one, other)).sum();
        let slow = self.army(war).filter(|unit| unit.kind != Kind::Plane).map(Unit::position);
        min_by_cost(slow, spread).or(places.clone().next())
    }

    /// The army's task, and where reinforcements are wanted.
    fn manoeuvre(&mut self, war: &War, home: &Site, middle: Vec3) -> (Task, Vec3) {
        let seat = self.seat;
        let enemy_near = |point: Vec3, radius: f32| {
            let enemies = war.units().filter(|unit| !war.are_allies(unit.seat(), seat));
            let distance = |unit: &&Unit| flat_distance(unit.position(), point);
            min_by_cost(enemies, distance).filter(|unit| distance(unit) < radius)
        };
        let distance = |site: &Site| flat_distance(site.position, middle);
        let size = war.army(seat).len();
        let is_ready = size >= self.skill.wave && self.thought_at >= self.skill.patience_seconds;
        self.is_marching =
            is_ready || self.is_marching && size as f32 > RETREAT_SHARE * self.skill.wave as f32;
        let goal = min_by_cost(war.enemy_headquarters(seat), |(_, site)| distance(site));
        let goal = goal.map(|(_, site)| site).filter(|_| self.is_marching);

        if let Some(site) = goal.filter(|site| distance(site) < CONTACT) {
            return (Task::AttackMove(site.position.into()), middle);
        }
        let strength = |is_friendly: bool| {
            let near = war.units().filter(|it| flat_distance(it.position(), middle) < SCOUTED);
            near.filter(|it| war.are_allies(it.seat(), seat) == is_friendly)
                .map(Unit::condition)
                .sum::<f32>()
        };
        let odds = OUTMATCHED[usize::from(enemy_near(middle, CONTACT).is_some())];
        if goal.is_none() && strength(false) > odds * strength(true) {
            self.regroups_until = self.thought_at + REGROUP_SECONDS;
        }
        if goal.is_none() && self.thought_at < self.regroups_until {
            // It fights only where the missiles of its headquarters reach.
            let shelter = home.position + home.position.with_y(0.0).normalize() * SHELTER;
            let raider = enemy_near(home.position, MISSILE_RANGE);
            let task =
                raider.map_or(Task::Move(shelter.into()), |it| Task::Attack(Target::Unit(it.id)));
            return (task, shelter);
        }
        // It does not follow an enemy in under the missiles of its headquarters.
        let is_exposed = |place: Vec3| {
            let mut cover = war.enemy_headquarters(seat).map(|(_, site)| site.position);
            goal.is_some() || cover.all(|at| flat_distance(at, place) > CONTACT)
        };
        let met = enemy_near(middle, CONTACT).filter(|unit| is_exposed(unit.position()));
        let mut allies = war.allies(seat).filter(|(_, site)| site.stands() && goal.is_none());
        let raider = enemy_near(home.position, ALARM)
            .or_else(|| allies.find_map(|(_, site)| enemy_near(site.position, ALARM)));
        if let Some(enemy) = met.or(raider) {
            return (Task::Attack(Target::Unit(enemy.id)), enemy.position());
        }
        let mut outposts = war.enemy_sites(seat).filter(|(_, site)| is_exposed(site.position));
        if let Some((target, _)) =
            outposts.find(|it| distance(it.1) < CONTACT && size >= LEAST_ARMY)
        {
            return (Task::Attack(target), middle);
        }
        // It leaves alone a depot whose turrets would outlast its army.
        let is_takeable = |depot: &&Site| {
            let turrets = war.enemy_sites(seat).filter(|(_, site)| {
                site.kind == SiteKind::Turret
                    && flat_distance(site.position, depot.position) < MISSILE_RANGE
            });
            depot.kind == SiteKind::Depot
                && !war.is_friendly(depot, seat)
                && size >= LEAST_ARMY * turrets.count() as u32
        };
        let is_greedy = war.holdings(seat).count() <= self.skill.depots;
        let free = war.sites().iter().filter(|_| is_greedy).filter(is_takeable);
        let depot =
            min_by_cost(free, |site| distance(site) + site.position.distance(home.position));
        let place = goal.or(depot).map_or(home.position * 0.75, |it| it.position);
        let next = middle + (place - middle).clamp_length_max(MAX_ADVANCE);
        (if goal.is_some() { Task::AttackMove } else { Task::Move }(next.into()), middle)
    }

    /// While it saves up, it leaves no `funds` for units.
    fn invest(&mut self, war: &War, home: &Site, funds: &mut u32) -> Option<Order> {
        let (size, purchase) = (war.army(self.seat).len(), INVESTMENTS[self.investment]);
        let wait = self.skill.invest_seconds / if size < MAX_UNITS { 1 } else { 4 };
        if self.thought_at < self.invested_at.saturating_add(wait) || size < LEAST_ARMY {
            return None;
        }
        let order = match (war.refusal(self.seat, purchase), purchase) {
            (Some(Refusal::Funds), _) => {
                *funds = 0;
                return None;
            }
            (None, Purchase::Upgrade(upgrade)) => Some(Order::Research(upgrade)),
            (None, Purchase::Structure(kind)) => {
                self.place(war, home, kind).map(|at| Order::Construct(kind, at.into()))
            }
            _ => None,
        };
        self.investment = (self.investment + 1) % INVESTMENTS.len();
        if order.is_some() {
            (*funds, self.invested_at) = (0, self.thought_at);
        }
        order
    }

    /// On the side that faces the middle of the island. One in three of a kind guards a depot.
    fn place(&mut self, war: &War, home: &Site, kind: SiteKind) -> Option<Vec3> {
        let is_outpost = war.structures(self.seat, kind) % 3 == 1;
        let depot = self.rng.pick(war.holdings(self.seat).skip(1).filter(|_| is_outpost));
        let (site, rng) = (depot.unwrap_or(home), &mut self.rng);
        let candidate = |_| {
            let way = angle::heading(angle::yaw_of(-home.position) + rng.spread(1.6));
            (site.position + way * rng.between(80.0, site.territory().min(PAD_RANGE))).trunc()
        };
        (0..PLACING_TRIES).map(candidate).find(|&at| war.obstacle(self.seat, kind, at).is_none())
    }

    fn build(&mut self, war: &War, front: Vec3, funds: &mut u32) -> Option<Order> {
        let is_late = self.thought_at >= self.skill.patience_seconds;
        let wait = self.skill.build_seconds[usize::from(is_late)];
        let is_due = self.thought_at >= self.built_at + wait;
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
            own[unit.kind as usize] += f32::from(unit.seat() == self.seat);
            theirs[unit.kind as usize] += f32::from(!war.are_allies(unit.seat(), self.seat));
        }
        own[self.wanted as usize] += 1.0;
        let share = |of: [f32; 3], kind: Kind| of[kind as usize] / of.iter().sum::<f32>().max(1.0);
        let surplus = |&kind: &Kind| {
            let need = if self.skill.counters { share(theirs, kind.prey()) } else { 0.0 };
            // Only tanks take depots.
            let favour = if kind == Kind::Tank { 0.15 } else { 0.0 };
            share(own, kind) - 0.7 * need - favour + self.rng.spread(0.1)
        };
        min_by_cost(self.skill.kinds.iter().copied(), surplus).unwrap_or_default()
    }

    fn volley(&self, war: &War) -> Option<Order> {
        let ready = |unit: &&Unit| unit.target.is_some() && war.now() >= unit.loaded_at;
        let squad: Squad = self.army(war).filter(ready).collect();
        (self.skill.volleys && !squad.is_empty()).then_some(Order::Launch(squad))
    }
}
