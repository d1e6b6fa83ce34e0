//! Where a tank goes. It plans from its memory alone, and steers by sight only toward a player in
//! view.

use super::driver::Course;
use super::{AiContext, Behaviour, Enemy, EnemyKind};
use crate::rules::tuning::*;
use glam::Vec3;
use sim::nav::{self, Passage, Portal, Route};
use sim::{World, angle, count_down, flat_direction, flat_distance, min_by_cost};

/// A plan that concerns the player is made afresh this often.
const PLAN_SECONDS: f32 = 0.5;
/// A doorway that it got stuck at is left out of its plans for this long.
const AVOID_SECONDS: f32 = 4.0;
/// Any other holds until the next room, or for this long.
const SETTLED_SECONDS: f32 = 15.0;
/// What a metre of driving costs, against a metre left between a room and the player.
const APPROACH_COST: f32 = 0.5;
const FLEE_COST: f32 = 0.15;
/// In metres: what a room that it has yet to enter is worth to a fleeing tank, as it may lead on.
const UNEXPLORED_BONUS: f32 = 12.0;
/// In metres. A fleeing tank passes through no room whose middle is this near the player.
const FLEE_CLEARANCE: f32 = 6.0;
/// In metres: how far ahead the way must be clear to drive by sight.
const CLEAR_RUN: f32 = 12.0;
/// In metres: with no way planned, it goes on only while it has this much floor ahead.
const BRINK: f32 = 1.5;
/// An area under this many square metres counts as this many steps farther, as it is likely a mere nook.
const NOOK: (f32, f32) = (4.0, 4.0);
/// A circling tank changes direction after this many ticks.
const CIRCLE_TICKS: u32 = 200;
/// In m/s: the most that a tank on a path goes, which is a truck's speed.
const ESCORT_SPEED: f32 = EnemyKind::Truck.specs().speed;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plan {
    /// The portal to leave by; `None` to stay.
    pub exit: Option<Portal>,
    /// It is fleeing and knows of nowhere better.
    pub trapped: bool,
    /// Seconds until it is out of date.
    life: f32,
    circles_left: bool,
    avoided: Option<Portal>,
    avoid_seconds: f32,
}

impl Plan {
    pub fn discard(&mut self) {
        (self.life, self.trapped) = (0.0, false);
    }

    /// Gives up on the doorway ahead for a while.
    pub fn avoid_exit(&mut self) {
        (self.avoided, self.avoid_seconds) = (self.exit, AVOID_SECONDS);
        self.discard();
    }
}

impl Enemy {
    /// Where to steer now, if anywhere.
    pub(super) fn course(&mut self, ctx: &mut AiContext) -> Option<Course> {
        if self.ai.is_guarding {
            let speed = self.kind.specs().speed.min(ESCORT_SPEED);
            return self
                .path
                .steer(self.body.position)
                .map(|direction| Course { direction, speed });
        }
        if !count_down(&mut self.ai.parked) && self.behaviour == Behaviour::Patrol {
            return None;
        }
        let plan = &mut self.ai.plan;
        if count_down(&mut plan.avoid_seconds) {
            plan.avoided = None;
        }
        if count_down(&mut plan.life) {
            self.replan(ctx);
        }
        let speed = self.kind.specs().speed * self.pace();
        let hunting = self.is_hunting();
        let to_player = (self.ai.last_known - self.body.position).with_y(0.0);
        let (toward, distance) = to_player.normalize_and_length();
        if hunting && self.ai.sees_player {
            let rams = self.behaviour == Behaviour::Suicide || self.ai.rampages;
            if !rams && distance <= self.kind.specs().range {
                return self.manoeuvre(ctx.world, toward, distance, speed);
            }
            if self.has_clearance(ctx.world, toward, distance.min(CLEAR_RUN) - 1.0) {
                return Some(Course { direction: toward, speed });
            }
        }
        match self.ai.plan.exit {
            Some(exit) => self.leave_by(&exit, speed, ctx),
            None if hunting => {
                let speed = if self.has_floor(ctx.world, toward, BRINK) { speed } else { 0.0 };
                Some(Course { direction: toward, speed })
            }
            None => None,
        }
    }

    fn pace(&self) -> f32 {
        match self.behaviour {
            Behaviour::Patrol if self.ai.searching > 0.0 => SEARCH_PACE,
            Behaviour::Patrol => PATROL_PACE,
            Behaviour::Chase if self.ai.rampages => RAMPAGE_PACE,
            Behaviour::Chase => 1.0,
            Behaviour::Evade => EVADE_PACE,
            Behaviour::Suicide => SUICIDE_PACE,
        }
    }

    /// How it moves with the player in sight and in range.
    fn manoeuvre(
        &mut self,
        world: &dyn World,
        toward: Vec3,
        distance: f32,
        speed: f32,
    ) -> Option<Course> {
        let specs = self.kind.specs();
        match specs.tactic {
            Tactic::Scoot if self.wind_up > 0.0 => None,
            Tactic::Circle | Tactic::Scoot => {
                let inward = toward * (distance / specs.range - 0.75) * 2.0;
                let round = |left: bool| {
                    (inward + angle::right_of(toward) * if left { -1.0 } else { 1.0 }).normalize()
                };
                let wanted =
                    self.ai.plan.circles_left != self.ai.clock.is_multiple_of(CIRCLE_TICKS);
                let clear =
                    |&left: &bool| self.has_clearance(world, round(left), specs.size.z * 0.8);
                self.ai.plan.circles_left = [wanted, !wanted].into_iter().find(clear)?;
                // It shuttles in whichever gear needs less turning.
                let direction = round(self.ai.plan.circles_left);
                Some(Course {
                    direction,
                    speed: speed.copysign(direction.dot(self.body.half_axis)),
                })
            }
            Tactic::KeepAway
                if distance < specs.range / 2.0
                    && self.has_clearance(world, -toward, specs.size.z) =>
            {
                Some(Course { direction: -toward, speed: -speed })
            }
            // Turning on the spot keeps its thickest armour to the front.
            Tactic::Stand | Tactic::KeepAway => Some(Course { direction: toward, speed: 0.0 }),
        }
    }

    /// Whether it sees nothing in the way of its whole width for `distance` along `direction`.
    fn has_clearance(&self, world: &dyn World, direction: Vec3, distance: f32) -> bool {
        let centre = self.hull().centre();
        let flank = angle::right_of(direction) * self.kind.shape().radius;
        [centre + flank, centre - flank, centre]
            .iter()
            .all(|&start| world.trace_ray(start, direction, distance).is_none())
            && self.has_floor(world, direction, distance)
    }

    fn has_floor(&self, world: &dyn World, direction: Vec3, distance: f32) -> bool {
        nav::leads_straight(
            world,
            self.kind.shape().radius,
            self.body.position,
            direction,
            distance,
        )
    }

    fn replan(&mut self, ctx: &mut AiContext) {
        let here = self.area_at(ctx.world, self.body.position);
        // The search ends where the player was last known to be.
        if here == self.area_at(ctx.world, self.ai.last_known) && !self.ai.sees_player {
            self.ai.searching = 0.0;
        }
        let route = if self.behaviour == Behaviour::Evade {
            self.flee(ctx)
        } else if self.ai.searching > 0.0 {
            self.approach(ctx).or_else(|| self.explore(ctx))
        } else {
            self.explore(ctx)
        };
        let plan = &mut self.ai.plan;
        plan.exit = route.and_then(|route| route.first);
        plan.trapped = self.behaviour == Behaviour::Evade && plan.exit.is_none();
        let ignores_player = self.behaviour == Behaviour::Patrol || self.ai.searching == 0.0;
        let settled = ignores_player && self.behaviour != Behaviour::Evade && plan.exit.is_some();
        plan.life = if settled { SETTLED_SECONDS } else { PLAN_SECONDS };
    }

    /// Searches through the portals that it knows of and that `usable` accepts.
    fn search_known(&self, ctx: &mut AiContext, usable: impl Fn(&Portal) -> bool) {
        let ai = &self.ai;
        ctx.routes.search(ctx.world, (self.body.position, self.kind.shape().radius), |portal| {
            portal.passage != Passage::Shut
                && (ai.rampages || ai.knows_level && portal.is_open() || ai.memory.knows(portal))
                && ai.plan.avoided.is_none_or(|it| (it.id, it.to) != (portal.id, portal.to))
                && usable(portal)
        });
    }

    /// To the nearest area that it has not been in or, failing that, the one left longest ago.
    fn explore(&self, ctx: &mut AiContext) -> Option<Route> {
        self.search_known(ctx, |_| true);
        let behind = -angle::heading(self.yaw);
        let cost = |route: &&Route| match self.ai.memory.age(route.area) {
            None => {
                let about_turn = f32::from(route.first.is_some_and(|exit| exit.faces(behind)));
                let size = ctx.world.areas()[route.area].bounds.size();
                let nook = if size.x * size.z < NOOK.0 { NOOK.1 } else { 0.0 };
                f32::from(route.steps) + about_turn + nook + ctx.rng.between(0.0, 0.9)
            }
            Some(age) => f32::from(u16::MAX) - age as f32,
        };
        min_by_cost(ctx.routes.iter().skip(1), cost).copied()
    }

    /// To the player's area if it knows a way, or else to the likeliest that it has not been in.
    fn approach(&self, ctx: &mut AiContext) -> Option<Route> {
        self.search_known(ctx, |_| true);
        let goal = self.ai.last_known;
        let unvisited = ctx.routes.iter().filter(|route| self.ai.memory.age(route.area).is_none());
        let cost = |it: &&Route| flat_distance(it.centre, goal) + it.length * APPROACH_COST;
        ctx.routes.to(ctx.world, goal).or_else(|| min_by_cost(unvisited, cost)).copied()
    }

    /// To the area farthest from the player that it can reach without passing them.
    fn flee(&self, ctx: &mut AiContext) -> Option<Route> {
        let (world, position, threat) = (ctx.world, self.body.position, self.ai.last_known);
        let (areas, here) = (world.areas(), self.area_at(world, position));
        let to_threat = flat_direction(position, threat);
        self.search_known(ctx, |portal| {
            let at_player =
                portal.from == here && self.ai.sees_player && portal.outward.dot(to_threat) > 0.7;
            !at_player && flat_distance(areas[portal.to].centre, threat) > FLEE_CLEARANCE
        });
        let cost = |route: &&Route| {
            let bonus =
                if self.ai.memory.age(route.area).is_none() { UNEXPLORED_BONUS } else { 0.0 };
            route.length * FLEE_COST - flat_distance(route.centre, threat) - bonus
        };
        min_by_cost(ctx.routes.iter(), cost).copied()
    }
}
