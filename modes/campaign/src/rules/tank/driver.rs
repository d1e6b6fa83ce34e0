//! Steering: keeping to the right, giving way, and backing out of trouble.

use super::{Surroundings, Tank};
use crate::rules::tuning::{TRACK_GRIP, spec};
use glam::Vec3;
use sim::hull::Hull;
use sim::maze::{CELL_SIZE, Cell, Edge, PILLAR_WIDTH, Side};
use sim::{TICK, angle, count_down, level_distance};

/// In metres, from the middle of a corridor to its pillars.
const HALF_CORRIDOR: f32 = (CELL_SIZE - PILLAR_WIDTH) / 2.0;
/// In metres: the gap that it likes to leave to masonry and to other tanks.
const BERTH: f32 = 0.45;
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
const SHUN_CHANCE: f32 = 0.5;

/// A level unit vector to move along, at a speed in m/s that is negative to do it in reverse.
#[derive(Clone, Copy, Debug)]
pub(super) struct Course {
    pub direction: Vec3,
    pub speed: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Driver {
    /// Where it last made progress, and for how long it has tried since.
    milestone: Vec3,
    trying: f32,
    /// The way out of a jam, and the seconds left of taking it.
    way_out: Vec3,
    backing: f32,
}

impl Tank {
    /// The course out of `cell` through `side`: on the right or, in its turn, through the middle of a breach.
    pub(super) fn leave_by(
        &self,
        cell: Cell,
        side: Side,
        speed: f32,
        around: &Surroundings,
    ) -> Option<Course> {
        let (out, right) = (side.outward(), angle::right_of(side.outward()));
        let roomy = HALF_CORRIDOR - self.build().radius - BERTH;
        let narrow = around.maze.edge(cell, side) != Edge::Open;
        let offset = self.body.position - cell.centre();
        if narrow && self.must_wait_at(cell.doorway(side), around) {
            let (direction, distance) =
                ((right - out) * roomy - offset).with_y(0.0).normalize_and_length();
            // It pulls into a far corner, by whichever of its ends points there.
            let speed = speed.copysign(direction.dot(self.reach));
            return (distance > IN_LANE).then_some(Course { direction, speed });
        }
        let lane = if narrow { 0.0 } else { roomy.min(WIDEST_LANE) };
        let astray = lane - offset.dot(right);
        // Until it has reached its lane it holds back from the doorway, to clear the corner.
        let ahead = if astray.abs() < IN_LANE {
            LOOK_AHEAD
        } else {
            (roomy - offset.dot(out)).clamp(0.0, LOOK_AHEAD)
        };
        Some(Course { direction: (out * ahead + right * astray).normalize_or(out), speed })
    }

    /// Whether another tank is nearer to a breach, which takes one at a time.
    fn must_wait_at(&self, breach: Vec3, around: &Surroundings) -> bool {
        let limit = level_distance(self.body.position, breach).min(BREACH_QUEUE);
        let claims =
            |other: &Hull| other.id != self.id && level_distance(other.position, breach) < limit;
        !self.mind.rampages && around.hulls.iter().any(claims)
    }

    pub(super) fn drive(&mut self, course: Option<Course>, around: &mut Surroundings) {
        if !self.body.grounded {
            return;
        }
        let course = if count_down(&mut self.driver.backing) {
            course.map(|course| self.avoiding(course, around))
        } else {
            let direction = self.driver.way_out;
            Some(Course { direction, speed: BACKING_SPEED.copysign(direction.dot(self.reach)) })
        };
        let throttle = course.map_or(0.0, |course| self.steer(course));
        let heading = angle::heading(self.yaw);
        let wanted = (heading * throttle).with_y(self.body.velocity.y);
        self.body.velocity = self.body.velocity.move_towards(wanted, TRACK_GRIP * TICK);
        self.odometer += self.body.velocity.dot(heading) * TICK;
        self.watch_progress(course.filter(|course| course.speed != 0.0), throttle, around);
    }

    /// Turns the hull, and returns the speed to go at: a tank pivots before it sets off.
    fn steer(&mut self, course: Course) -> f32 {
        let facing = if course.speed < 0.0 { -course.direction } else { course.direction };
        let limit = spec(self.kind).turn_rate * TICK;
        self.face(angle::turn_toward(self.yaw, angle::yaw_of(facing), limit));
        let aligned = self.reach.normalize().dot(facing);
        course.speed * (aligned * 2.0 - 1.0).max(0.0)
    }

    /// Bends a course round the tanks and masonry just ahead.
    fn avoiding(&self, Course { direction, mut speed }: Course, around: &Surroundings) -> Course {
        if speed == 0.0 {
            return Course { direction, speed };
        }
        let (hull, right) = (self.hull(), angle::right_of(direction));
        let mut bent = direction;
        for other in around.hulls.iter().filter(|other| other.id != self.id) {
            let offset = other.position - hull.position;
            let (ahead, beside) = (offset.dot(direction), offset.dot(right));
            let clearance = hull.radius + other.radius + other.reach.dot(right).abs() + BERTH;
            if ahead <= 0.0 || ahead > GIVE_WAY || beside.abs() > clearance {
                continue;
            }
            if around.maze.sees(hull.centre(), other.centre()) {
                // Two that meet head on both turn right.
                let way = if beside > BERTH { -1.0 } else { 1.0 };
                let urgency = (1.0 - ahead / GIVE_WAY) * (1.0 - beside.abs() / clearance);
                bent += right * (way * 3.0 * urgency);
                speed *= 1.0 - urgency / 2.0;
            }
        }
        let feeler = hull.position + bent.normalize() * (hull.reach.length() + BERTH);
        if !self.mind.rampages
            && let Some((normal, depth)) = around.maze.overlap(feeler, hull.radius + BERTH / 2.0)
        {
            bent = bent.normalize() + normal * depth.min(0.9);
        }
        Course { direction: bent.normalize_or(direction), speed }
    }

    fn watch_progress(&mut self, course: Option<Course>, throttle: f32, around: &mut Surroundings) {
        let (driver, position) = (&mut self.driver, self.body.position);
        let lingers =
            driver.backing == 0.0 && level_distance(position, driver.milestone) < PROGRESS;
        let Some(course) = course.filter(|_| lingers) else {
            (driver.milestone, driver.trying) = (position, 0.0);
            return;
        };
        // Pivoting is slow but no sign of a jam.
        driver.trying += TICK * (throttle / course.speed).max(0.25);
        if driver.trying >= STUCK_SECONDS {
            // Chance keeps two tanks from making the same mistake twice.
            let yaw = angle::yaw_of(self.reach * -course.speed) + around.rng.spread(0.7);
            driver.way_out = angle::heading(yaw);
            (driver.backing, driver.trying) = (around.rng.between(0.6, 1.4), 0.0);
            if around.rng.chance(SHUN_CHANCE) {
                self.mind.plan.shun_leg();
            }
        }
    }
}
