//! The camera that follows a character through a maze.
//!
//! It hangs on a boom from the character's head. Ticks smooth the boom, and every frame cuts it
//! short of whatever is in its way, so no turn of the mouse between ticks can put it in a wall.

#[cfg(test)]
mod tests;

use super::Lens;
use glam::{EulerRot, FloatExt, Mat4, Quat, UVec2, Vec2, Vec3};
use level::maze::Maze;
use sim::{TICK, World, angle};

/// In metres: room for both stereo eyes and the near plane between the camera and a wall.
const CLEARANCE: f32 = 0.4;
/// The near plane, as a share of the clearance.
const NEAR: f32 = 0.2;
/// The share of its lag that the camera makes up each tick.
const CATCH_UP: f32 = 0.16;
/// The most that it lags, as a share of its distance.
const LONGEST_LAG: f32 = 0.2;
/// The share of the way that the boom goes each tick, when it shortens and when it lengthens.
const PULL_IN: f32 = 0.3;
const LET_OUT: f32 = 0.06;
/// In radians to each side. Walls there start to draw the camera in before they are in its way.
const FEELERS: f32 = 0.22;
/// How long the way must have been clear for a first-person view to end, in seconds.
const SETTLING_SECONDS: f32 = 0.6;
/// How far from the middle of the picture the head may be, as a share of the way to its top edge.
const FRAME_MARGIN: f32 = 0.8;

/// What the camera does about a wall between it and the character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhenBlocked {
    MoveInFront,
    FirstPerson,
}

/// Where the camera wants to be. It may change at any time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// Metres behind the head, and above it.
    pub distance: f32,
    pub height: f32,
    /// It looks at a point this many metres in front of the head.
    pub look_ahead: f32,
    /// Radians upward from that point.
    pub tilt: f32,
    pub when_blocked: WhenBlocked,
}

/// The character that is followed.
#[derive(Clone, Copy, Debug)]
pub struct Subject {
    /// What is kept in sight, and where a first-person view is from.
    pub head: Vec3,
    /// Of the body, which walls keep out.
    pub radius: f32,
    pub yaw: f32,
    pub pitch: f32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Boom {
    /// From the head to the point that the camera follows.
    lag: Vec3,
    /// The share of its full length that it has.
    reach: f32,
}

#[derive(Clone, Debug, Default)]
pub struct FollowCamera {
    previous: Boom,
    current: Boom,
    /// Where the head was at the last tick.
    head: Option<Vec3>,
    /// Seconds until the way counts as clear.
    blocked_for: f32,
}

/// The camera in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
    /// Whether it is so near the head that the character should not be drawn.
    pub first_person: bool,
    /// From the top of the picture to its bottom, in radians.
    field_of_view: f32,
    near: f32,
}

impl FollowCamera {
    /// Follows one tick. The first tick of a default camera puts it in place at once.
    pub fn tick(&mut self, maze: &Maze, subject: &Subject, framing: &Framing) {
        let clear = |turn: f32| {
            let turned = Subject { yaw: subject.yaw + turn, ..*subject };
            turned.clear_share(maze, turned.boom(framing))
        };
        let behind = clear(0.0);
        self.blocked_for = if behind < 1.0 { SETTLING_SECONDS } else { self.blocked_for - TICK };
        let wanted = match framing.when_blocked {
            WhenBlocked::MoveInFront => behind.min(clear(FEELERS).midpoint(clear(-FEELERS))),
            WhenBlocked::FirstPerson => f32::from(!self.is_blocked()),
        };
        let Some(last) = self.head.replace(subject.head) else {
            self.current = Boom { lag: Vec3::ZERO, reach: wanted };
            self.previous = self.current;
            return;
        };
        self.previous = self.current;
        let Boom { lag, reach } = self.current;
        let lag = (lag + last - subject.head) * (1.0 - CATCH_UP);
        let rate = if wanted < reach { PULL_IN } else { LET_OUT };
        self.current = Boom {
            lag: lag.clamp_length_max(framing.distance * LONGEST_LAG),
            reach: reach.lerp(wanted, rate).min(behind),
        };
    }

    /// Whether a wall is in the way of the full boom, or was a moment ago.
    pub fn is_blocked(&self) -> bool {
        self.blocked_for > 0.0
    }

    /// The camera a `fraction` of the way through the last tick, for the subject as it is drawn.
    pub fn pose(
        &self,
        maze: &Maze,
        subject: &Subject,
        framing: &Framing,
        fraction: f32,
        field_of_view: f32,
    ) -> Pose {
        let lag = self.previous.lag.lerp(self.current.lag, fraction);
        let boom = subject.boom(framing) + lag;
        let reach = self.previous.reach.lerp(self.current.reach, fraction);
        let reach = reach.min(subject.clear_share(maze, boom));
        let may_enter = framing.when_blocked == WhenBlocked::FirstPerson;
        // Whatever is above a clear line is clear too, so a short boom can look over the shoulders.
        let rise = if boom.y > 0.0 && !may_enter { reach.sqrt() } else { reach };
        let offset = (boom * reach).with_y(boom.y * rise);

        let slope = libm::atan2f(-framing.height, framing.distance + framing.look_ahead);
        let mut yaw = subject.yaw;
        let mut pitch =
            subject.pitch + (slope + framing.tilt) * if may_enter { reach } else { 1.0 };
        let first_person = may_enter && offset.length() < 2.0 * subject.radius;
        if !first_person {
            let margin = field_of_view / 2.0 * FRAME_MARGIN;
            yaw = angle::turn_toward(angle::yaw_of(-offset), yaw, margin / 2.0);
            pitch = angle::turn_toward(angle::pitch_of(-offset), pitch, margin);
        }
        Pose {
            position: subject.head + offset,
            rotation: Quat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0),
            first_person,
            field_of_view,
            near: subject.clearance() * NEAR,
        }
    }
}

impl Subject {
    /// From the head to where the camera would be with no walls.
    fn boom(&self, framing: &Framing) -> Vec3 {
        (angle::heading(self.yaw) * -framing.distance).with_y(framing.height)
    }

    /// A round body stands a little over 0.7 of its radius from a corner, along each axis.
    fn clearance(&self) -> f32 {
        CLEARANCE.min(self.radius * 0.6)
    }

    fn clear_share(&self, maze: &Maze, boom: Vec3) -> f32 {
        let (direction, length) = boom.normalize_and_length();
        let hit = maze.trace_box(self.head, direction, length, self.clearance());
        hit.map_or(1.0, |hit| hit.distance / length)
    }
}

impl Pose {
    /// For a picture of this size.
    pub fn lens(&self, size: UVec2) -> Lens {
        let world_to_view =
            Mat4::from_quat(self.rotation.conjugate()) * Mat4::from_translation(-self.position);
        Lens::new(world_to_view, size, libm::tanf(self.field_of_view / 2.0), self.near)
    }

    /// The unit vector through a point of the picture, given in pixels from its top left.
    pub fn ray(&self, size: UVec2, pixel: Vec2) -> Vec3 {
        let across = (pixel / size.as_vec2() * 2.0 - 1.0) * self.lens(size).half_window;
        self.rotation * Vec3::new(across.x, -across.y, -1.0).normalize()
    }

    /// Where in the picture `point` is, unless it is behind the camera. The inverse of `ray`.
    pub fn project(&self, size: UVec2, point: Vec3) -> Option<Vec2> {
        let seen = self.rotation.conjugate() * (point - self.position);
        let across = Vec2::new(seen.x, -seen.y) / -seen.z / self.lens(size).half_window;
        (seen.z < 0.0).then(|| (across + 1.0) / 2.0 * size.as_vec2())
    }
}
