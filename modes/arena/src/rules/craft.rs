//! How a hover tank moves. The server and a client's prediction both use [`Craft::step`].

use super::tuning::*;
use super::{Command, Field};
use glam::Vec3;
use sim::{TICK, World, angle, flat_distance};

/// The share of the way to the sights that the hull turns each second, within its limit.
const TURN_EASING: f32 = 9.0;
/// The share of a known acceleration or spin that is still assumed a tick later.
const PERSISTENCE: f32 = 0.97;
/// In metres a tick: how fast a tank that has dropped beside a wall is eased away from it.
const WALL_EASING: f32 = 0.15;
/// In metres: how near its very middle comes to a wall.
const CORE_SIZE: f32 = 0.05;
/// Ground that rises faster than this for each metre, and by more than a kerb, is a step.
const STEEPEST_SLOPE: f32 = 1.0;
const KERB_HEIGHT: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Craft {
    /// The middle of its underside.
    pub position: Vec3,
    pub velocity: Vec3,
    /// The horizontal part, over the last tick.
    pub acceleration: Vec3,
    pub yaw: f32,
    /// In radians a second.
    pub spin: f32,
    /// What is left to boost with, from 0 to 1.
    pub charge: f32,
    pub boosting: bool,
    /// Where it was, and which way it faced, a tick ago.
    pub previous: Vec3,
    pub previous_yaw: f32,
}

impl Craft {
    /// At rest, over the surface at `place`.
    pub fn hovering(place: Vec3, yaw: f32, field: &Field) -> Self {
        let position = place.with_y(field.surface(place) + HOVER_HEIGHT);
        Self {
            position,
            previous: position,
            yaw,
            previous_yaw: yaw,
            charge: 1.0,
            ..Self::default()
        }
    }

    /// Where to draw it, a fraction `t` of the way through the last tick.
    pub fn position_at(&self, t: f32) -> Vec3 {
        self.previous.lerp(self.position, t)
    }

    pub fn yaw_at(&self, t: f32) -> f32 {
        angle::lerp(self.previous_yaw, self.yaw, t)
    }

    /// Over the ground, in m/s.
    pub fn speed(&self) -> f32 {
        self.velocity.with_y(0.0).length()
    }

    /// Advances by one tick. `bump` is the acceleration from other tanks.
    pub fn step(&mut self, command: &Command, handling: &Handling, bump: Vec3, field: &Field) {
        self.spin = (angle::wrap(command.yaw - self.yaw) * TURN_EASING)
            .clamp(-handling.turning, handling.turning);
        self.boosting = command.boost && self.charge > 0.0;
        let seconds = if command.boost { -BOOST_SECONDS } else { RECHARGE_SECONDS };
        self.charge = (self.charge + TICK / seconds).clamp(0.0, 1.0);

        let ahead = angle::heading(self.yaw);
        let aside = angle::right_of(ahead) * (SIDE_THRUST * f32::from(command.strafe.signum()));
        let mut push = (ahead * f32::from(command.forward.signum()) + aside).clamp_length_max(1.0);
        if self.boosting {
            push = push.normalize_or(ahead) * (1.0 + BOOST_THRUST);
        }
        let downhill = if field.altitude(self.position) < CUSHION_REACH {
            field.normal(self.position) * (GRAVITY * SLOPE_PULL)
        } else {
            Vec3::ZERO
        };
        let (outward, distance) = self.position.with_y(0.0).normalize_and_length();
        let fence = spring_force(-outward, distance - field.radius, self.velocity);
        let forces =
            push * handling.thrust - self.velocity * handling.drag + downhill + fence + bump;
        self.acceleration = forces.with_y(0.0);
        self.advance(field);
    }

    /// Advances by one tick with no knowledge of the driver, who is assumed to ease off.
    pub fn extrapolate(&mut self, field: &Field) {
        self.acceleration *= PERSISTENCE;
        self.spin *= PERSISTENCE;
        self.advance(field);
    }

    fn advance(&mut self, field: &Field) {
        (self.previous, self.previous_yaw) = (self.position, self.yaw);
        self.yaw = angle::wrap(self.yaw + self.spin * TICK);
        self.velocity += self.acceleration * TICK;
        self.position += self.velocity.with_y(0.0) * TICK;
        self.slide_along_walls(field);
        self.stop_outside_structures(field);

        let ground = field.surface(self.position);
        let rise = ground - field.surface(self.previous);
        let travel = flat_distance(self.previous, self.position);
        // A step would fling it, if the cushion took that for a slope.
        let is_step = rise.abs() > KERB_HEIGHT + STEEPEST_SLOPE * travel;
        let ground_rise = if is_step { 0.0 } else { rise / TICK };
        let squeeze = (CUSHION_REACH - (self.position.y - ground)) / (CUSHION_REACH - HOVER_HEIGHT);
        let damping = (ground_rise - self.velocity.y) * CUSHION_DAMPING * squeeze.clamp(0.0, 1.0);
        self.velocity.y += ((GRAVITY * squeeze + damping).max(0.0) - GRAVITY) * TICK;
        let headroom = HEADROOM + self.velocity.y * TICK;
        if self.velocity.y > 0.0
            && let Some(ceiling) = field.trace_structures(self.position, Vec3::Y, headroom, 0.0)
            && ceiling.distance > STEP_HEIGHT
        {
            self.velocity.y = 0.0;
        }
        self.position.y += self.velocity.y * TICK;
        if self.position.y < ground + LEAST_HEIGHT {
            self.position.y = ground + LEAST_HEIGHT;
            self.velocity.y = self.velocity.y.max(ground_rise.min(0.0));
        }
    }

    /// The side of a ramp pushes nothing that is nearly over it, so a fast tank could slip inside.
    fn stop_outside_structures(&mut self, field: &Field) {
        let (direction, distance) = (self.position - self.previous).normalize_and_length();
        let from = self.previous + Vec3::Y * STEP_HEIGHT;
        let hit = field.trace_structures(from, direction, distance, CORE_SIZE);
        if let Some(hit) = hit.filter(|hit| hit.distance > 0.0 && !hit.is_floor()) {
            let away = hit.normal.with_y(0.0).normalize_or_zero();
            self.position = self.previous;
            self.velocity += away * (-self.velocity.dot(away)).max(0.0);
        }
    }

    /// Twice, for the two walls of a corner.
    fn slide_along_walls(&mut self, field: &Field) {
        for _ in 0..2 {
            let Some((away, depth)) = field.wall_overlap(self.position, WALL_RADIUS) else {
                return;
            };
            let closing = (-self.velocity.dot(away)).max(0.0);
            self.position += away * depth.min(closing * TICK + WALL_EASING);
            self.velocity += away * closing;
        }
    }
}

/// The acceleration, along `away`, of a craft that is `depth` metres into something.
pub(super) fn spring_force(away: Vec3, depth: f32, relative_velocity: Vec3) -> Vec3 {
    if depth <= 0.0 {
        return Vec3::ZERO;
    }
    let closing = (-relative_velocity.dot(away)).max(0.0);
    away * (depth * BUMPER_STIFFNESS + closing * BUMPER_DAMPING * depth.min(1.0))
}
