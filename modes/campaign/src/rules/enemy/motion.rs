//! How the enemies that are no tanks move: along a path, after the player, or through the air.

use super::{AiContext, Behaviour, Enemy};
use crate::rules::tuning::*;
use glam::Vec3;
use sim::body::GRAVITY;
use sim::{TICK, angle, flat_direction, flat_distance};

/// In metres. Nearer than this to a corner, a vehicle heads for the next.
const CORNER_REACH: f32 = 3.0;
/// In metres: how far a vehicle on a path looks for the road above and below it, and its distance
/// from the one in front.
const ROAD_REACH: f32 = 1.2;
const CONVOY_GAP: f32 = 1.5;
/// A crawler or a drone looks for its way once in this many ticks.
const SEARCH_TICKS: u32 = 15;
/// A drone weaves up and down by this many metres, and turns about after this many ticks.
const WEAVE: f32 = 0.9;
const ORBIT_TICKS: u32 = 150;
/// In metres: what a drone keeps below a ceiling, and how high it flies to follow through a door.
const HEADROOM: f32 = 1.3;
const FOLLOWING_HEIGHT: f32 = 1.2;

#[derive(Clone, Debug, Default)]
pub(in crate::rules) struct Path {
    corners: Vec<Vec3>,
    /// The corner that follows the last.
    restart: Option<usize>,
    next: usize,
    /// Where a crawler or a drone is going.
    waypoint: Option<Vec3>,
}

impl Path {
    pub fn new((corners, restart): (Vec<Vec3>, Option<usize>)) -> Self {
        Self { corners, restart, ..Self::default() }
    }

    pub(super) fn corner(&self) -> Option<Vec3> {
        self.corners.get(self.next).copied()
    }

    /// The way to go from `position`, until the path ends.
    pub(super) fn steer(&mut self, position: Vec3) -> Option<Vec3> {
        if flat_distance(position, self.corner()?) < CORNER_REACH {
            self.next += 1;
            self.next = self.restart.filter(|_| self.corner().is_none()).unwrap_or(self.next);
        }
        Some(flat_direction(position, self.corner()?))
    }
}

impl Enemy {
    /// Walls do not stop it, so a convoy can never be stuck where the player cannot reach it.
    pub(super) fn follow_path(&mut self, ctx: &AiContext) {
        let (specs, start) = (self.kind.specs(), self.body.position);
        let direction = self.path.steer(start).unwrap_or(Vec3::ZERO);
        let alignment = self.turn_toward(direction);
        let heading = angle::heading(self.yaw);
        let nose = self.centre() + heading * (specs.size.z / 2.0 + CONVOY_GAP);
        let is_held_up = !self.kind.is_boss()
            && ctx.hulls.iter().any(|it| {
                it.id != self.id && it.half_axis.dot(heading) > 0.0 && it.is_within(nose, 0.5)
            });
        let pace = self.kind.phases().get(usize::from(self.phase)).map_or(1.0, |phase| phase.pace);
        let speed = if is_held_up { 0.0 } else { specs.speed * pace * alignment };
        self.body.accelerate_toward(heading * speed, TRACK_GRIP);
        self.body.velocity.y = 0.0;
        let ahead = start + self.body.velocity * TICK;
        let road = ctx.world.trace_ray(ahead + Vec3::Y * ROAD_REACH, Vec3::NEG_Y, 2.0 * ROAD_REACH);
        (self.body.previous, self.body.position) =
            (start, road.filter(|it| it.distance > 0.0).map_or(ahead, |it| it.point));
        self.odometer += speed * TICK;
    }

    pub(super) fn crawl(&mut self, ctx: &mut AiContext) {
        let is_chasing = self.behaviour == Behaviour::Suicide;
        let direction = if is_chasing {
            self.pursue(ctx)
        } else {
            self.path.steer(self.body.position).unwrap_or(Vec3::ZERO)
        };
        let speed = self.kind.specs().speed * self.turn_toward(direction) * ctx.params.rocket_speed;
        if self.body.grounded {
            self.body.accelerate_toward(direction * speed, CRAWLER_GRIP);
        }
        self.body.step(ctx.world, &self.body_params(), TICK);
        (self.odometer, self.turret_yaw) = (self.odometer + speed * TICK, self.yaw);
    }

    pub(super) fn fly(&mut self, ctx: &mut AiContext) {
        let (specs, position) = (self.kind.specs(), self.body.position);
        let reach = |way: Vec3| {
            ctx.world
                .trace_ray(self.centre(), way, 2.0 * HOVER_HEIGHT)
                .map_or(2.0 * HOVER_HEIGHT, |it| it.distance)
        };
        let (floor, ceiling) =
            (self.centre().y - reach(Vec3::NEG_Y), self.centre().y + reach(Vec3::Y));
        let (direction, height) = if self.ai.sees_player {
            let (toward, distance) =
                (self.ai.last_known - position).with_y(0.0).normalize_and_length();
            let side = if (self.ai.clock / ORBIT_TICKS).is_multiple_of(2) { 1.0 } else { -1.0 };
            let direction =
                toward * (distance / specs.range - 1.0) * 2.0 + angle::right_of(toward) * side;
            (direction.normalize_or_zero(), self.ai.last_known.y + HOVER_HEIGHT)
        } else if self.ai.searching > 0.0 {
            (self.pursue(ctx), floor + FOLLOWING_HEIGHT)
        } else {
            (self.path.steer(position).unwrap_or(Vec3::ZERO) * PATROL_PACE, floor + HOVER_HEIGHT)
        };
        let weave =
            if self.ai.sees_player { WEAVE * libm::sinf(self.ai.clock as f32 * 0.06) } else { 0.0 };
        let climb = 2.0 * ((height + weave).min(ceiling - HEADROOM) - position.y);
        let wanted = (direction * specs.speed).with_y(climb.clamp(-specs.speed, specs.speed));
        self.body.velocity = self.body.velocity.move_towards(wanted, DRONE_ACCELERATION * TICK)
            + Vec3::Y * GRAVITY * TICK;
        self.body.step(ctx.world, &self.body_params(), TICK);
        self.face(self.turret_yaw);
    }

    /// The way to the player along floors that a man could walk, or else straight at them.
    fn pursue(&mut self, ctx: &mut AiContext) -> Vec3 {
        let (position, goal) = (self.body.position, ctx.player.body.position);
        let has_arrived = self
            .path
            .waypoint
            .is_some_and(|it| flat_distance(it, position) < 0.2 && flat_distance(it, goal) > 1.0);
        if has_arrived || self.ai.clock.is_multiple_of(SEARCH_TICKS) {
            ctx.routes.search_all(ctx.world, position);
            self.path.waypoint = ctx.routes.waypoint(ctx.world, position, goal);
        }
        flat_direction(
            position,
            self.path.waypoint.unwrap_or(if self.ai.sees_player { goal } else { position }),
        )
    }

    /// Turns its hull for a tick, and gives the share of its speed that it can then go at.
    fn turn_toward(&mut self, direction: Vec3) -> f32 {
        if direction != Vec3::ZERO {
            self.face(angle::turn_toward(
                self.yaw,
                angle::yaw_of(direction),
                self.kind.specs().turn_rate * TICK,
            ));
        }
        angle::heading(self.yaw).dot(direction).max(0.0)
    }
}
