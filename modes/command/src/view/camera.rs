//! The camera, which flies freely or chases a unit.

use super::picking::focus;
use crate::rules::{Kind, Unit};
use glam::{Quat, UVec2, Vec2, Vec3};
use level::terrain::Terrain;
use render::Interpolated;
use render::camera::{Pose, Viewpoint};
use sim::{TICK, angle};

/// In metres: above the ground, above the sea, and in front of the eye.
const CLEARANCE: f32 = 22.0;
const CEILING: f32 = 800.0;
const NEAR: f32 = 2.0;
/// In radians, down and up.
const PITCHES: [f32; 2] = [-1.45, 0.9];
/// It looks at a point that it is sent to from this height in metres, and at this pitch.
const DEFAULT_HEIGHT: f32 = 140.0;
const DEFAULT_PITCH: f32 = -0.46;
/// In m/s: its speed on the ground, and what each metre of height adds.
const SPEED: [f32; 2] = [90.0, 1.5];
/// In radians a second.
const TURN_RATE: f32 = 1.5;
/// The share of the way to its wanted speed, or to its place behind a unit, that it goes in a tick.
const EASE: f32 = 0.18;
const CHASE_EASE: f32 = 0.085;
/// In metres: behind and above a unit, and how far ahead of it the camera looks.
const CHASE: Vec3 = Vec3::new(58.0, 21.0, 28.0);

/// The player's input for one tick. All but the last two are from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CameraInput {
    /// To its right, upward and forward.
    pub push: Vec3,
    /// To the right and upward.
    pub turn: Vec2,
    /// Notches of the wheel, inward.
    pub zoom: f32,
    /// Radians round the place that it looks at, to the right and upward.
    pub orbit: Vec2,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    pose: Interpolated<Pose>,
    velocity: Vec3,
    turning: Vec2,
}

/// The usual view of a point on the ground, looking along `yaw`.
pub fn pose_over(point: Vec3, yaw: f32) -> Pose {
    let back = angle::direction(yaw, DEFAULT_PITCH);
    Pose::new(point + back * (DEFAULT_HEIGHT / back.y), yaw, DEFAULT_PITCH)
}

/// In stereo, what is `convergence` metres away seems to lie on the screen.
pub fn viewpoint(pose: Pose, size: UVec2, field_of_view: f32, convergence: f32) -> Viewpoint {
    Viewpoint::new(pose, size, field_of_view, NEAR).converging_at(convergence)
}

impl Camera {
    pub fn new(pose: Pose, terrain: &Terrain) -> Self {
        let mut camera = Self::default();
        (0..2).for_each(|_| camera.move_to(pose, terrain));
        camera
    }

    /// A `fraction` of the way through the last tick.
    pub fn pose(&self, fraction: f32) -> Pose {
        self.pose.previous.lerp(self.pose.current, fraction)
    }

    pub fn fly(&mut self, CameraInput { push, turn, zoom, orbit }: CameraInput, terrain: &Terrain) {
        let mut pose = self.pose.current;
        let height = pose.position.y - terrain.surface(pose.position);
        let (ahead, speed) = (angle::heading(pose.yaw), SPEED[0] + SPEED[1] * height);
        let wanted = angle::right_of(ahead) * push.x + Vec3::Y * (0.7 * push.y) + ahead * push.z;
        self.velocity = self.velocity.lerp(wanted * speed, EASE);
        self.velocity += angle::direction(pose.yaw, pose.pitch) * (1.4 * zoom * speed);
        self.turning = self.turning.lerp(turn * TURN_RATE, EASE);
        pose.yaw -= self.turning.x * TICK;
        pose.pitch += 0.6 * self.turning.y * TICK;
        if orbit != Vec2::ZERO {
            let focus = focus(pose, terrain);
            pose.position = focus + Quat::from_rotation_y(-orbit.x) * (pose.position - focus);
            (pose.yaw, pose.pitch) = (pose.yaw - orbit.x, pose.pitch + orbit.y);
        }
        self.move_to(Pose { position: pose.position + self.velocity * TICK, ..pose }, terrain);
    }

    /// Moves a share of the way to `pose`. Call it each tick to glide there.
    pub fn approach(&mut self, pose: Pose, terrain: &Terrain) {
        (self.velocity, self.turning) = Default::default();
        self.move_to(self.pose.current.lerp(pose, CHASE_EASE), terrain);
    }

    pub fn chase(&mut self, unit: &Unit, terrain: &Terrain) {
        let ahead = unit.heading();
        let behind = if unit.kind == Kind::Plane { 0.85 * CHASE.x } else { CHASE.x };
        let position = unit.position() - ahead * behind + Vec3::Y * CHASE.y;
        let rise = terrain.surface(unit.position() + ahead * CHASE.z) - unit.position().y;
        let climb = if unit.kind.flies() { 0.15 * unit.body.velocity.y } else { 0.5 * rise };
        let look = unit.position() + ahead * CHASE.z + Vec3::Y * climb - position;
        let (yaw, pitch) = (angle::yaw_of(look), angle::pitch_of(look));
        self.approach(Pose::new(position, yaw, pitch), terrain);
    }

    pub fn move_to(&mut self, Pose { position, yaw, pitch, .. }: Pose, terrain: &Terrain) {
        let edge = Vec3::splat(terrain.half_side());
        let position = position.clamp(-edge, edge.with_y(CEILING));
        let position = position.with_y(position.y.max(terrain.surface(position) + CLEARANCE));
        let (yaw, pitch) = (angle::wrap(yaw), pitch.clamp(PITCHES[0], PITCHES[1]));
        self.pose.push(Pose::new(position, yaw, pitch));
    }
}
