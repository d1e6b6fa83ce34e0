//! The follow camera, looking over the student's shoulder.

use crate::rules::Deadline;
use glam::Vec3;
use render::FrameParams;
use render::camera::{FollowCamera, Framing, Subject, Viewpoint, WhenBlocked};

/// In metres. The camera keeps under the beams and the lamps.
pub const MAX_HEIGHT: f32 = 2.85;
/// In radians. The camera stands this far round to the right, to see past the student.
const SHOULDER: f32 = 0.2;

#[derive(Default)]
pub struct Camera(FollowCamera);

impl Camera {
    pub fn tick(&mut self, game: &Deadline) {
        self.0.tick(game.world(), &subject(game, 1.0, game.student().yaw, 0.0), &framing(game));
    }

    /// Also tells whether it is a first-person view.
    pub fn viewpoint(&self, game: &Deadline, params: &FrameParams, fov: f32) -> (Viewpoint, bool) {
        let subject = subject(game, params.fraction, params.yaw, params.pitch);
        let viewpoint = self.0.viewpoint(game.world(), &subject, &framing(game), params, fov);
        (viewpoint.turned(Vec3::X * -SHOULDER), subject.is_first_person(viewpoint.pose().position))
    }
}

fn subject(game: &Deadline, fraction: f32, yaw: f32, pitch: f32) -> Subject {
    let student = game.student();
    let head = student.body.position_at(fraction).with_y(student.eye().y);
    Subject { head, radius: student.radius(), yaw: yaw + SHOULDER, pitch }
}

/// It follows the student's size only in part, so that a change of size shows.
fn framing(game: &Deadline) -> Framing {
    let student = game.student();
    let scale = 0.45 + 0.55 * student.size;
    Framing {
        distance: 3.3 * scale,
        height: (0.7 * scale).min(MAX_HEIGHT - student.eye().y),
        look_ahead: 0.8,
        tilt: 0.12 * (1.0 - student.size).max(0.0),
        when_blocked: WhenBlocked::FirstPerson,
    }
}
