//! A computer driver. It gives the same commands as a person, and is also the autopilot.

use super::field::RouteSearch;
use super::tuning::{LOCK_RANGE, Skill};
use super::{Arena, Command, PickupKind, Post, Tank};
use glam::Vec3;
use sim::multiplayer::Seat;
use sim::rng::Rng;
use sim::{TICK, World, angle, flat_direction, flat_distance, min_by_cost};

const RNG_STREAM: u32 = 0xb07;
/// It picks a target and a plan this often.
const THINKING_TICKS: u32 = 15;
/// The nearest and farthest that it likes to fight from, in metres.
const RANGES: [f32; 2] = [24.0, 46.0];
/// Added to a target's distance, in metres, when choosing one.
const UNSEEN_PENALTY: f32 = 70.0;
const SWITCH_PENALTY: f32 = 25.0;
/// For each other tank that has it locked already.
const CONTESTED_PENALTY: f32 = 40.0;
/// Taken off it, for one that carries a flag.
const CARRIER_BONUS: f32 = 90.0;
/// It steers clear of a tank that it would pass this closely within this many seconds.
const CLEARANCE: f32 = 17.0;
/// On its way somewhere, it passes this closely.
const TRAVEL_CLEARANCE: f32 = 11.0;
const LOOK_AHEAD_SECONDS: f32 = 1.2;
/// It turns back from this near the fence.
const FENCE_CLEARANCE: f32 = 30.0;
/// Below this share of its armour, it goes a long way for repairs.
const LOW_ARMOUR: f32 = 0.45;
/// It steers off a wall that will be this near in this many seconds.
const WALL_CLEARANCE: f32 = 4.0;
const WALL_SECONDS: f32 = 0.2;
/// It heads for a waypoint at this many m/s, and this many more for each metre to go.
const APPROACH_SPEED: [f32; 2] = [14.0, 0.9];
/// It boosts only toward a waypoint that is this far off.
const BOOST_DISTANCE: f32 = 45.0;
/// With a post to go to, it goes this share as far for a pick-up.
const DETOUR_SHARE: f32 = 0.3;
/// Each attack goes by way of a pick-up's place, which makes it at most this much longer.
const FLANKING: f32 = 1.35;
/// It has passed that place within this many metres.
const FLANK_RADIUS: f32 = 25.0;

#[derive(Clone, Debug)]
pub struct Bot {
    seat: Seat,
    skill: &'static Skill,
    rng: Rng,
    ticks: u32,
    /// The life of the tank that `aim` belongs to.
    life: Option<u8>,
    aim: f32,
    plan: Plan,
    search: RouteSearch,
}

#[derive(Clone, Copy, Debug, Default)]
struct Plan {
    target: Option<Seat>,
    sees_target: bool,
    pickup: Option<Vec3>,
    post: Option<Post>,
    /// What its attack goes by way of.
    flank: Option<Vec3>,
    /// Where it heads for next, if it is on its way somewhere that it must steer for with care.
    waypoint: Option<Vec3>,
    /// Which way it circles its target.
    clockwise: bool,
    range: f32,
    /// How far its sights are off.
    error: f32,
    cannon: bool,
    rocket: bool,
    boost: bool,
}

impl Bot {
    pub fn new(seed: u64, seat: Seat, skill: &'static Skill) -> Self {
        let rng = Rng::new(seed, RNG_STREAM + seat as u32);
        let plan = Plan { range: RANGES[1], ..Plan::default() };
        let search = RouteSearch::default();
        Self { seat, skill, rng, ticks: 2 * seat as u32, life: None, aim: 0.0, plan, search }
    }

    pub fn command(&mut self, arena: &Arena) -> Command {
        let Some(tank) = arena.living(self.seat) else {
            return Command { yaw: self.aim, ..Command::default() };
        };
        if self.life.replace(tank.life) != Some(tank.life) {
            self.aim = tank.opening_yaw();
            self.plan.flank = self.choose_flank(arena, tank);
        }
        if tank.held > 0 {
            return Command { yaw: self.aim, ..Command::default() };
        }
        self.ticks += 1;
        if self.ticks.is_multiple_of(THINKING_TICKS) {
            self.think(arena, tank);
            self.navigate(arena, tank);
        }
        let (plan, here) = (self.plan, tank.craft.position);
        let target = plan.target.and_then(|seat| arena.living(seat)).map(|it| it.craft.position);
        let seen = target.filter(|_| plan.sees_target);
        let look = seen.or(plan.waypoint).or(plan.pickup).or(target).unwrap_or_default();
        let wanted = angle::yaw_of(look - here) + if plan.sees_target { plan.error } else { 0.0 };
        let turn = (angle::wrap(wanted - self.aim).abs() * 6.0).min(self.skill.turning);
        self.aim = angle::turn_toward(self.aim, wanted, turn * TICK);

        let course = (self.course(tank, target) + self.avoidance(arena, tank)).normalize_or_zero();
        let ahead = angle::heading(tank.craft.yaw);
        let key = |along: f32| i8::from(along > 0.38) - i8::from(along < -0.38);
        Command {
            forward: key(course.dot(ahead)),
            strafe: key(course.dot(angle::right_of(ahead))),
            yaw: self.aim,
            cannon: plan.cannon && plan.sees_target && angle::wrap(wanted - self.aim).abs() < 0.35,
            rocket: plan.rocket && tank.lock.is_some(),
            boost: plan.boost,
        }
    }

    fn think(&mut self, arena: &Arena, tank: &Tank) {
        let (plan, rng, here) = (&mut self.plan, &mut self.rng, tank.craft.position);
        let choices = arena
            .enemies(self.seat)
            .filter(|(_, it)| it.shielded_until <= arena.now())
            .map(|(seat, other)| {
                let distance = flat_distance(here, other.craft.position);
                let seen = distance < LOCK_RANGE
                    && arena.field().sees(tank.gun_mount(), other.gun_mount());
                (seat, seen, distance)
            });
        let choice = min_by_cost(choices, |&(seat, seen, distance)| {
            let rivals = arena.others(self.seat).filter(|(_, it)| it.lock == Some(seat)).count();
            distance
                + rivals as f32 * CONTESTED_PENALTY
                + f32::from(!seen) * UNSEEN_PENALTY
                + f32::from(plan.target != Some(seat)) * SWITCH_PENALTY
                - f32::from(arena.carries_flag(seat)) * CARRIER_BONUS
        });
        plan.target = choice.map(|(seat, ..)| seat);
        plan.sees_target = choice.is_some_and(|(_, seen, _)| seen);

        let worth = |kind| match kind {
            PickupKind::Repair if tank.condition() < LOW_ARMOUR => 130.0,
            PickupKind::Repair if tank.condition() < 0.8 => 30.0,
            PickupKind::Rockets if tank.rockets == 0 => 45.0,
            PickupKind::Overdrive => 60.0,
            PickupKind::Repair | PickupKind::Rockets => 0.0,
        };
        plan.post = arena.post(self.seat);
        let share = if plan.post.is_some() { DETOUR_SHARE } else { 1.0 };
        let detours = arena
            .pickups()
            .map(|it| (it.position, flat_distance(here, it.position) - share * worth(it.kind)));
        plan.pickup = min_by_cost(detours, |it| it.1).filter(|it| it.1 < 0.0).map(|it| it.0);

        if rng.chance(0.12) {
            plan.clockwise = !plan.clockwise;
            plan.range = rng.between(RANGES[0], RANGES[1]);
        }
        if rng.chance(0.5) {
            plan.error = rng.spread(self.skill.aim_error);
            plan.cannon = rng.chance(self.skill.trigger);
        }
        plan.rocket = rng.chance(self.skill.rockets * THINKING_TICKS as f32 * TICK);
        let hurried = choice.is_none_or(|it| it.2 > 90.0)
            || tank.condition() < LOW_ARMOUR
            || plan.post.is_some();
        plan.boost = hurried && tank.craft.charge > if plan.boost { 0.1 } else { 0.8 };
    }

    /// So that a team's attacks do not all come the same way.
    fn choose_flank(&mut self, arena: &Arena, tank: &Tank) -> Option<Vec3> {
        let (here, goal) = (tank.craft.position, arena.post(self.seat)?.place);
        let longest = FLANKING * flat_distance(here, goal);
        let places = arena.pickups.iter().map(|pickup| pickup.position);
        self.rng
            .pick(places.filter(|&it| flat_distance(here, it) + flat_distance(it, goal) < longest))
    }

    /// Finds its next waypoint. In open country with no post to go to, it needs none.
    fn navigate(&mut self, arena: &Arena, tank: &Tank) {
        let (plan, here) = (&mut self.plan, tank.craft.position);
        let is_attacking = plan
            .post
            .zip(tank.side)
            .is_some_and(|(post, side)| post.place == arena.base(side.other()));
        plan.flank =
            plan.flank.filter(|&it| is_attacking && flat_distance(here, it) > FLANK_RADIUS);
        let post = plan.post.filter(|post| here.distance(post.place) > post.radius);
        let unseen = (!plan.sees_target && plan.post.is_none()).then(|| {
            plan.target.and_then(|it| arena.living(it)).map_or(Vec3::ZERO, |it| it.craft.position)
        });
        let goal = plan.pickup.or(plan.flank).or(post.map(|post| post.place)).or(unseen);
        plan.waypoint = match &arena.field().roads {
            Some(roads) => goal.map(|it| roads.waypoint(here, it, &mut self.search).unwrap_or(it)),
            None => goal.filter(|_| plan.post.is_some()),
        };
        if plan.post.is_some() || arena.field().roads.is_some() {
            plan.boost &= plan.waypoint.is_some_and(|it| flat_distance(here, it) > BOOST_DISTANCE);
        }
    }

    /// Where it wants to go: to its waypoint or its pickup, or round its target.
    fn course(&self, tank: &Tank, target: Option<Vec3>) -> Vec3 {
        let here = tank.craft.position;
        let toward = |place: Vec3| flat_direction(here, place);
        if let Some(waypoint) = self.plan.waypoint {
            let speed = APPROACH_SPEED[0] + APPROACH_SPEED[1] * flat_distance(here, waypoint);
            return (toward(waypoint) * speed - tank.craft.velocity.with_y(0.0))
                .normalize_or_zero();
        }
        match (self.plan.pickup, target) {
            (Some(pickup), _) => toward(pickup),
            (None, Some(target)) if self.plan.sees_target => {
                let too_far = (flat_distance(here, target) - self.plan.range) / 18.0;
                let round = if self.plan.clockwise { -1.0 } else { 1.0 };
                (toward(target) * too_far.clamp(-2.0, 2.0)
                    + angle::right_of(toward(target)) * round)
                    .normalize_or_zero()
            }
            // It waits at its post.
            (None, _) if self.plan.post.is_some() => Vec3::ZERO,
            (None, target) => toward(target.unwrap_or_default()),
        }
    }

    /// What turns it from the fence, from walls and from other tanks.
    fn avoidance(&self, arena: &Arena, tank: &Tank) -> Vec3 {
        let soon = (tank.craft.position + tank.craft.velocity * 0.5).with_y(0.0);
        let (outward, distance) = soon.normalize_and_length();
        let fence = -outward
            * (2.0 * (distance - arena.field().radius + FENCE_CLEARANCE).max(0.0)
                / FENCE_CLEARANCE);
        let ahead = tank.craft.position + tank.craft.velocity.with_y(0.0) * WALL_SECONDS;
        let wall = arena.field().wall_overlap(ahead, WALL_CLEARANCE);
        let wall =
            wall.map_or(Vec3::ZERO, |(away, depth)| away * (depth / WALL_CLEARANCE).min(1.0));
        let clearance = if self.plan.waypoint.is_some() { TRAVEL_CLEARANCE } else { CLEARANCE };
        let level = |(_, other): &(Seat, &Tank)| {
            arena.field().roads.is_none() || tank.reaches(other.craft.position, f32::MAX)
        };
        arena.others(self.seat).filter(level).fold(fence + wall, |sum, (_, other)| {
            let apart = (tank.craft.position - other.craft.position).with_y(0.0);
            let drift = (tank.craft.velocity - other.craft.velocity).with_y(0.0);
            let seconds = -apart.dot(drift) / drift.length_squared().max(0.01);
            let (away, gap) =
                (apart + drift * seconds.clamp(0.0, LOOK_AHEAD_SECONDS)).normalize_and_length();
            sum + away * (5.0 * (1.0 - gap / clearance).max(0.0))
        })
    }
}
