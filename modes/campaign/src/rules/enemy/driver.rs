//! Steering: keeping to the right, giving way, and backing out of trouble.

use super::{AiContext, Enemy};
use crate::rules::tuning::TRACK_GRIP;
use glam::Vec3;
use sim::hull::Hull;
use sim::nav::{Area, Passage, Portal};
use sim::{TICK, angle, count_down, flat_distance};

/// In metres: the gap that it likes to leave to walls and to other tanks.
const CLEARANCE: f32 = 0.45;
/// In metres. Nearer than this to its lane, it heads for the doorway.
const IN_LANE: f32 = 0.9;
/// In metres: how far ahead it steers for, and how far ahead it gives way.
const LOOK_AHEAD: f32 = 4.0;
const GIVE_WAY: f32 = 9.0;
/// In metres from the middle of a corridor.
const WIDEST_LANE: f32 = 1.6;
/// In metres. Of the tanks this near a breach, the nearest has the right of way.
const BREACH_QUEUE: f32 = 4.5;
/// It is stuck if it has tried for this long and not gone this many metres.
const STUCK_SECONDS: f32 = 1.8;
const PROGRESS: f32 = 1.2;
const BACKING_SPEED: f32 = 3.0;
/// How likely a stuck tank is to look for another way.
const REROUTE_CHANCE: f32 = 0.5;

/// A horizontal unit vector to move along, at a speed in m/s that is negative to do it in reverse.
#[derive(Clone, Copy, Debug)]
pub(super) struct Course {
    pub direction: Vec3,
    pub speed: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Driver {
    /// Where it last made progress, and for how long it has tried since.
    progress_point: Vec3,
    trying: f32,
    /// The way out of a jam, and the seconds left of taking it.
    way_out: Vec3,
    backing: f32,
}

impl Enemy {
    /// The course through `exit`: on the right or, in its turn, through the middle of a breach.
    pub(super) fn leave_by(&self, exit: &Portal, speed: f32, ctx: &AiContext) -> Option<Course> {
        let (out, right) = (exit.outward, angle::right_of(exit.outward));
        let Area { bounds, inset, .. } = ctx.world.areas()[exit.from];
        // How far its middle keeps from the edges of the area.
        let margin = (inset + self.kind.shape().radius + CLEARANCE).max(0.0);
        let (narrow, position) = (exit.passage != Passage::Wide, self.body.position);
        if narrow && self.must_wait_at(exit.centre, ctx) {
            let corner =
                bounds.center() + (right - out) * (bounds.size() / 2.0 - margin).max(Vec3::ZERO);
            let (direction, distance) = (corner - position).with_y(0.0).normalize_and_length();
            // It pulls into a far corner, by whichever of its ends points there.
            let speed = speed.copysign(direction.dot(self.body.half_axis));
            return (distance > IN_LANE).then_some(Course { direction, speed });
        }
        let lane = if narrow {
            0.0
        } else {
            (exit.half_width - margin.max(IN_LANE)).clamp(0.0, WIDEST_LANE)
        };
        let to_lane = exit.centre + right * lane - position;
        // Until it has reached its lane it holds back from the doorway, to clear the corner.
        let ahead = if to_lane.dot(right).abs() < IN_LANE.min(exit.half_width) {
            LOOK_AHEAD
        } else {
            (to_lane.dot(out) - margin).clamp(0.0, LOOK_AHEAD)
        };
        Some(Course {
            direction: (out * ahead + right * to_lane.dot(right)).normalize_or(out),
            speed,
        })
    }

    /// Whether another tank is nearer to a breach, which takes one at a time.
    fn must_wait_at(&self, breach: Vec3, ctx: &AiContext) -> bool {
        let limit = flat_distance(self.body.position, breach).min(BREACH_QUEUE);
        let claims =
            |other: &Hull| other.id != self.id && flat_distance(other.position, breach) < limit;
        !self.ai.rampages && ctx.hulls.iter().any(claims)
    }

    pub(super) fn drive(&mut self, course: Option<Course>, ctx: &mut AiContext) {
        if !self.body.grounded {
            return;
        }
        let course = if count_down(&mut self.driver.backing) {
            course.map(|course| self.avoiding(course, ctx))
        } else {
            let direction = self.driver.way_out;
            Some(Course {
                direction,
                speed: BACKING_SPEED.copysign(direction.dot(self.body.half_axis)),
            })
        };
        let throttle = course.map_or(0.0, |course| self.steer(course));
        let heading = angle::heading(self.yaw);
        self.body.accelerate_toward(heading * throttle, TRACK_GRIP);
        self.odometer += self.body.velocity.dot(heading) * TICK;
        self.watch_progress(course.filter(|course| course.speed != 0.0), throttle, ctx);
    }

    /// Turns the hull, and returns the speed to go at: a tank pivots before it sets off.
    fn steer(&mut self, course: Course) -> f32 {
        let facing = if course.speed < 0.0 { -course.direction } else { course.direction };
        let limit = self.kind.specs().turn_rate * TICK;
        self.face(angle::turn_toward(self.yaw, angle::yaw_of(facing), limit));
        let aligned = self.body.half_axis.normalize().dot(facing);
        course.speed * (aligned * 2.0 - 1.0).max(0.0)
    }

    /// Deflects a course round the tanks and walls just ahead.
    fn avoiding(&self, Course { direction, mut speed }: Course, ctx: &AiContext) -> Course {
        if speed == 0.0 {
            return Course { direction, speed };
        }
        let (hull, right) = (self.hull(), angle::right_of(direction));
        let mut bent = direction;
        for other in ctx.hulls.iter().filter(|other| other.id != self.id) {
            let offset = other.position - hull.position;
            let (ahead, beside) = (offset.dot(direction), offset.dot(right));
            let clearance =
                hull.radius + other.radius + other.half_axis.dot(right).abs() + CLEARANCE;
            if ahead <= 0.0 || ahead > GIVE_WAY || beside.abs() > clearance {
                continue;
            }
            if ctx.world.sees(hull.centre(), other.centre()) {
                // Two that meet head on both turn right.
                let way = if beside > CLEARANCE { -1.0 } else { 1.0 };
                let urgency = (1.0 - ahead / GIVE_WAY) * (1.0 - beside.abs() / clearance);
                bent += right * (way * 3.0 * urgency);
                speed *= 1.0 - urgency / 2.0;
            }
        }
        let probe = hull.position + bent.normalize() * (hull.half_axis.length() + CLEARANCE);
        if !self.ai.rampages
            && let Some((normal, depth)) =
                ctx.world.wall_overlap(probe, hull.radius + CLEARANCE / 2.0)
        {
            bent = bent.normalize() + normal * depth.min(0.9);
        }
        Course { direction: bent.normalize_or(direction), speed }
    }

    fn watch_progress(&mut self, course: Option<Course>, throttle: f32, ctx: &mut AiContext) {
        let (driver, position) = (&mut self.driver, self.body.position);
        let lingers =
            driver.backing == 0.0 && flat_distance(position, driver.progress_point) < PROGRESS;
        let Some(course) = course.filter(|_| lingers) else {
            (driver.progress_point, driver.trying) = (position, 0.0);
            return;
        };
        // Pivoting is slow but no sign of a jam.
        driver.trying += TICK * (throttle / course.speed).max(0.25);
        if driver.trying >= STUCK_SECONDS {
            // Randomness keeps two tanks from jamming the same way again.
            let yaw = angle::yaw_of(self.body.half_axis * -course.speed) + ctx.rng.spread(0.7);
            driver.way_out = angle::heading(yaw);
            (driver.backing, driver.trying) = (ctx.rng.between(0.6, 1.4), 0.0);
            if ctx.rng.chance(REROUTE_CHANCE) {
                self.ai.plan.avoid_exit();
            }
        }
    }
}
