//! Steering: keeping to the right, giving way, and backing out of trouble.

use super::{Surroundings, Tank};
use crate::sim::campaign::tuning::{TRACK_GRIP, spec};
use crate::sim::maze::{CELL_SIZE, Cell, Edge, Maze, PILLAR_WIDTH, Side};
use crate::sim::{TICK, angle, count_down, level_distance};
use glam::Vec3;

/// In metres, from the middle of a corridor to its pillars.
const HALF_CORRIDOR: f32 = (CELL_SIZE - PILLAR_WIDTH) / 2.0;
/// In metres: the gap that it likes to leave to masonry and to other tanks.
const BERTH: f32 = 0.45;
/// In metres. Nearer than this to its lane, it heads for the doorway.
const IN_LANE: f32 = 0.9;
/// In metres: how far ahead it steers for, and how far ahead it gives way.
const LOOK_AHEAD: f32 = 4.0;
const GIVE_WAY: f32 = 9.0;
/// It is stuck if it has tried for this long and not gone this many metres.
const STUCK_SECONDS: f32 = 1.6;
const PROGRESS: f32 = 1.2;
const BACKING_SPEED: f32 = 3.0;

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
    /// The way to steer to leave `cell` by `side`: on the right, or in the middle of a breach.
    pub(super) fn lane_direction(&self, maze: &Maze, cell: Cell, side: Side) -> Vec3 {
        let (out, right) = (side.outward(), angle::right_of(side.outward()));
        let roomy = HALF_CORRIDOR - self.build().radius - BERTH;
        let lane = if maze.edge(cell, side) == Edge::Open { roomy.min(1.6) } else { 0.0 };
        let offset = self.body.position - cell.centre();
        let astray = lane - offset.dot(right);
        // Until it has reached its lane it holds back from the doorway, to clear the corner.
        let ahead = if astray.abs() < IN_LANE {
            LOOK_AHEAD
        } else {
            (roomy - offset.dot(out)).clamp(0.0, LOOK_AHEAD)
        };
        (out * ahead + right * astray).normalize_or(out)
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
                speed *= 1.0 - urgency;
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
        let Some(course) = course.filter(|_| level_distance(position, driver.milestone) < PROGRESS)
        else {
            (driver.milestone, driver.trying) = (position, 0.0);
            return;
        };
        // Pivoting is slow but no sign of a jam.
        driver.trying += if throttle == 0.0 { TICK / 3.0 } else { TICK };
        if driver.trying >= STUCK_SECONDS {
            // Chance keeps two tanks from making the same mistake twice.
            let yaw = angle::yaw_of(-course.direction) + around.dice.spread(0.8);
            driver.way_out = angle::heading(yaw);
            (driver.backing, driver.trying) = (around.dice.between(0.6, 1.4), 0.0);
            if around.dice.chance(0.6) {
                self.mind.plan.shun_leg();
            }
        }
    }
}
