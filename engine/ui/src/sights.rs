//! The hit marker, and the brackets round a locked target.

use super::canvas::Canvas;
use super::skin::Sight;
use glam::{Vec2, Vec4, vec2};
use sim::TICK;

/// Flashes round the crosshair when the player hits something.
#[derive(Default)]
pub struct HitMarker {
    seconds_left: f32,
    duration: f32,
}

impl HitMarker {
    pub fn show_for(&mut self, seconds: f32) {
        (self.seconds_left, self.duration) = (seconds, seconds);
    }

    pub fn tick(&mut self) {
        self.seconds_left = (self.seconds_left - TICK).max(0.0);
    }

    /// It fades over the second half of its time.
    pub fn opacity(&self) -> f32 {
        if self.seconds_left > 0.0 {
            (2.0 * self.seconds_left / self.duration).min(1.0)
        } else {
            0.0
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, centre: Vec2, colour: Vec4) {
        canvas.faded(self.opacity(), |canvas| canvas.sight(Sight::Hit, centre, colour));
    }
}

/// The four corners of a box, each with two arms of length `arm`.
pub fn brackets(canvas: &mut Canvas, centre: Vec2, half_size: Vec2, arm: f32, colour: Vec4) {
    for outward in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
        let corner = centre + outward * half_size;
        for axis in [Vec2::X, Vec2::Y] {
            canvas.line(corner, corner - outward * axis * arm, 0.8, colour);
        }
    }
}
