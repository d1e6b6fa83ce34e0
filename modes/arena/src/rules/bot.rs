//! A computer driver. It gives the same commands as a person, and is also the autopilot.

use super::tuning::{LOCK_RANGE, RADIUS, Skill};
use super::{Arena, Command, PickupKind, Tank};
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
/// It steers clear of a tank that it would pass this closely within this many seconds.
const CLEARANCE: f32 = 17.0;
const LOOK_AHEAD_SECONDS: f32 = 1.2;
/// It turns back from this near the fence.
const FENCE_CLEARANCE: f32 = 30.0;
/// Below this share of its armour, it goes a long way for repairs.
const LOW_ARMOUR: f32 = 0.45;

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
}

#[derive(Clone, Copy, Debug, Default)]
struct Plan {
    target: Option<Seat>,
    sees_target: bool,
    pickup: Option<Vec3>,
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
        Self { seat, skill, rng, ticks: 2 * seat as u32, life: None, aim: 0.0, plan }
    }

    pub fn command(&mut self, arena: &Arena) -> Command {
        let Some(tank) = arena.living(self.seat) else {
            return Command { yaw: self.aim, ..Command::default() };
        };
        if self.life.replace(tank.life) != Some(tank.life) {
            self.aim = tank.opening_yaw();
        }
        self.ticks += 1;
        if self.ticks.is_multiple_of(THINKING_TICKS) {
            self.think(arena, tank);
        }
        let (plan, here) = (self.plan, tank.craft.position);
        let target = plan.target.and_then(|seat| arena.living(seat)).map(|it| it.craft.position);
        let look =
            target.filter(|_| plan.sees_target).or(plan.pickup).or(target).unwrap_or_default();
        let wanted = angle::yaw_of(look - here) + if plan.sees_target { plan.error } else { 0.0 };
        let turn = (angle::wrap(wanted - self.aim).abs() * 6.0).min(self.skill.turning);
        self.aim = angle::turn_toward(self.aim, wanted, turn * TICK);

        let course = (self.course(here, target) + self.avoidance(arena, tank)).normalize_or_zero();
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
                    && arena.terrain().sees(tank.gun_mount(), other.gun_mount());
                (seat, seen, distance)
            });
        let choice = min_by_cost(choices, |&(seat, seen, distance)| {
            let rivals = arena.enemies(self.seat).filter(|(_, it)| it.lock == Some(seat)).count();
            distance
                + rivals as f32 * CONTESTED_PENALTY
                + f32::from(!seen) * UNSEEN_PENALTY
                + f32::from(plan.target != Some(seat)) * SWITCH_PENALTY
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
        let detours = arena
            .pickups()
            .map(|it| (it.position, flat_distance(here, it.position) - worth(it.kind)));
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
        let hurried = choice.is_none_or(|it| it.2 > 90.0) || tank.condition() < LOW_ARMOUR;
        plan.boost = hurried && tank.craft.charge > if plan.boost { 0.1 } else { 0.8 };
    }

    /// Where it wants to go: to its pickup, or round its target.
    fn course(&self, here: Vec3, target: Option<Vec3>) -> Vec3 {
        let toward = |place: Vec3| flat_direction(here, place);
        match (self.plan.pickup, target) {
            (Some(pickup), _) => toward(pickup),
            (None, Some(target)) if self.plan.sees_target => {
                let too_far = (flat_distance(here, target) - self.plan.range) / 18.0;
                let round = if self.plan.clockwise { -1.0 } else { 1.0 };
                (toward(target) * too_far.clamp(-2.0, 2.0)
                    + angle::right_of(toward(target)) * round)
                    .normalize_or_zero()
            }
            (None, target) => toward(target.unwrap_or_default()),
        }
    }

    /// What turns it from the fence and from other tanks.
    fn avoidance(&self, arena: &Arena, tank: &Tank) -> Vec3 {
        let soon = (tank.craft.position + tank.craft.velocity * 0.5).with_y(0.0);
        let (outward, distance) = soon.normalize_and_length();
        let fence =
            -outward * (2.0 * (distance - RADIUS + FENCE_CLEARANCE).max(0.0) / FENCE_CLEARANCE);
        arena.enemies(self.seat).fold(fence, |sum, (_, other)| {
            let apart = (tank.craft.position - other.craft.position).with_y(0.0);
            let drift = (tank.craft.velocity - other.craft.velocity).with_y(0.0);
            let seconds = -apart.dot(drift) / drift.length_squared().max(0.01);
            let (away, gap) =
                (apart + drift * seconds.clamp(0.0, LOOK_AHEAD_SECONDS)).normalize_and_length();
            sum + away * (5.0 * (1.0 - gap / CLEARANCE).max(0.0))
        })
    }
}
