//! The player's character.

use super::tuning::*;
use super::{Building, Command, Piece};
use glam::{Vec2, Vec3};
use sim::body::Body;
use sim::{TICK, angle, clamp_input, count_down};

#[derive(Clone, Debug, Default)]
pub struct Student {
    pub body: Body,
    pub yaw: f32,
    /// In radians a second, to the left.
    pub turn_rate: f32,
    /// A factor on height, girth and reach. It follows `full_size`.
    pub size: f32,
    pub full_size: f32,
    /// A factor on speed.
    pub pace: f32,
    /// Seconds until a villain's touch lets go.
    pub held: f32,
    /// Seconds for which no villain takes any notice.
    pub grace: f32,
}

impl Student {
    pub(super) fn new(position: Vec3, yaw: f32) -> Self {
        let body = Body::at(position);
        Self { body, yaw, size: 1.0, full_size: 1.0, pace: 1.0, ..Self::default() }
    }

    pub fn eye(&self) -> Vec3 {
        self.body.position + Vec3::Y * (EYE_HEIGHT * self.size)
    }

    /// In metres. Walls keep even the smallest student far enough off for a camera.
    pub fn radius(&self) -> f32 {
        STUDENT_RADIUS * self.size.max(0.6)
    }

    pub fn reaches(&self, piece: &Piece) -> bool {
        piece.spot.distance(self.body.position) <= REACH * self.size
    }

    pub(super) fn resize(&mut self, factor: f32) {
        let least = SIZES[0].min(self.full_size);
        self.full_size = (self.full_size * factor).clamp(least, SIZES[1]);
    }

    pub(super) fn scale_pace(&mut self, factor: f32) {
        self.pace = (self.pace * factor).clamp(PACES[0], PACES[1]);
    }

    pub(super) fn tick(&mut self, command: &Command, building: &Building, pieces: &[Piece]) {
        self.turn_rate +=
            (clamp_input(command.turn, 1.0) * TURN_RATE - self.turn_rate) * TURN_EASING;
        if self.turn_rate.abs() < 1e-3 {
            self.turn_rate = 0.0;
        }
        self.yaw = angle::wrap(self.yaw + self.turn_rate * TICK + clamp_input(command.swivel, 1e3));
        self.size += (self.full_size - self.size).clamp(-GROWTH_RATE * TICK, GROWTH_RATE * TICK);
        count_down(&mut self.grace);

        let wish = Vec2::new(clamp_input(command.strafe, 1.0), clamp_input(command.forward, 1.0));
        let wish = if count_down(&mut self.held) { wish.clamp_length_max(1.0) } else { Vec2::ZERO };
        let along = if wish.y < 0.0 { wish.y * BACKWARD_SHARE } else { wish.y };
        let wanted = angle::from_local(self.yaw, along, wish.x) * (RUN_SPEED * self.pace);
        self.body.accelerate_toward(wanted, ACCELERATION);
        let radius = self.radius();
        building.walk(&mut self.body, radius, pieces);
    }
}
