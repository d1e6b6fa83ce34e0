//! A third-person camera that follows a character through a level.
//!
//! It sits on a boom from the character's head. Ticks smooth the boom, and every frame shortens it
//! to clear the walls, so no turn of the mouse between ticks can put the camera in a wall.

#[cfg(test)]
mod tests;

use super::viewpoint::{Pose, Viewpoint};
use crate::options::FrameParams;
use crate::time::Interpolated;
use glam::{FloatExt, Vec3};
use sim::{TICK, World, angle};

/// In metres: room for both stereo eyes and the near plane between the camera and a wall.
const CLEARANCE: f32 = 0.4;
/// The near plane, as a share of the clearance.
const NEAR: f32 = 0.2;
/// The share of its lag that the camera makes up each tick.
const CATCH_UP_RATE: f32 = 0.16;
/// The most that it lags, as a share of its distance.
const MAX_LAG: f32 = 0.2;
/// The share of the way that the boom goes each tick, when it shortens and when it lengthens.
const SHORTEN_RATE: f32 = 0.3;
const LENGTHEN_RATE: f32 = 0.06;
/// In radians to each side. Walls there start to shorten the boom before they block it.
const PROBE_ANGLE: f32 = 0.22;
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
    /// Its length, as a share of the full length.
    reach: f32,
}

#[derive(Clone, Debug, Default)]
pub struct FollowCamera {
    boom: Interpolated<Boom>,
    /// Where the head was at the last tick.
    head: Option<Vec3>,
    /// Seconds until the way counts as clear.
    blocked_for: f32,
}

impl FollowCamera {
    /// Follows one tick. The first tick of a default camera puts it in place at once.
    pub fn tick(&mut self, world: &dyn World, subject: &Subject, framing: &Framing) {
        let clear = |turn: f32| {
            let turned = Subject { yaw: subject.yaw + turn, ..*subject };
            turned.clear_share(world, turned.boom(framing))
        };
        let behind = clear(0.0);
        self.blocked_for = if behind < 1.0 { SETTLING_SECONDS } else { self.blocked_for - TICK };
        let wanted = match framing.when_blocked {
            WhenBlocked::MoveInFront => {
                behind.min(clear(PROBE_ANGLE).midpoint(clear(-PROBE_ANGLE)))
            }
            WhenBlocked::FirstPerson => f32::from(!self.is_blocked()),
        };
        let Some(last) = self.head.replace(subject.head) else {
            self.boom = Interpolated::new(Boom { lag: Vec3::ZERO, reach: wanted });
            return;
        };
        let Boom { lag, reach } = self.boom.current;
        let lag = (lag + last - subject.head) * (1.0 - CATCH_UP_RATE);
        let rate = if wanted < reach { SHORTEN_RATE } else { LENGTHEN_RATE };
        let lag = lag.clamp_length_max(framing.distance * MAX_LAG);
        self.boom.push(Boom { lag, reach: reach.lerp(wanted, rate).min(behind) });
    }

    /// Whether a wall is in the way of the full boom, or was a moment ago.
    pub fn is_blocked(&self) -> bool {
        self.blocked_for > 0.0
    }

    /// The camera in a frame, for the subject as it is drawn in that frame.
    pub fn viewpoint(
        &self,
        world: &dyn World,
        subject: &Subject,
        framing: &Framing,
        params: &FrameParams,
        field_of_view: f32,
    ) -> Viewpoint {
        let lag = self.boom.vector(params.fraction, |boom| boom.lag);
        let boom = subject.boom(framing) + lag;
        let reach = self.boom.scalar(params.fraction, |boom| boom.reach);
        let reach = reach.min(subject.clear_share(world, boom));
        let offset = boom * reach;

        // A short boom levels out into a first-person view, so the aim never leaves the picture.
        let slope = libm::atan2f(-framing.height, framing.distance + framing.look_ahead);
        let (mut yaw, mut pitch) = (subject.yaw, subject.pitch + (slope + framing.tilt) * reach);
        let position = subject.head + offset;
        if !subject.is_first_person(position) {
            let margin = field_of_view / 2.0 * FRAME_MARGIN;
            yaw = angle::turn_toward(angle::yaw_of(-offset), yaw, margin / 2.0);
            pitch = angle::turn_toward(angle::pitch_of(-offset), pitch, margin);
        }
        let near = subject.clearance() * NEAR;
        Viewpoint::new(Pose::new(position, yaw, pitch), params.size, field_of_view, near)
    }
}

impl Subject {
    /// Whether a camera is so near the head that the character should not be drawn.
    pub fn is_first_person(&self, camera: Vec3) -> bool {
        camera.distance(self.head) < 2.0 * self.radius
    }

    /// From the head to where the camera would be with no walls.
    fn boom(&self, framing: &Framing) -> Vec3 {
        (angle::heading(self.yaw) * -framing.distance).with_y(framing.height)
    }

    /// A round body stands a little over 0.7 of its radius from a corner, along each axis.
    fn clearance(&self) -> f32 {
        CLEARANCE.min(self.radius * 0.6)
    }

    fn clear_share(&self, world: &dyn World, boom: Vec3) -> f32 {
        let (direction, length) = boom.normalize_and_length();
        let hit = world.trace_box(self.head, direction, length, self.clearance());
        hit.map_or(1.0, |hit| hit.distance / length)
    }
}
