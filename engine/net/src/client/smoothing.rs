//! Shows a thing a little off its exact pose after a correction, and lets the difference die away.

use glam::{Quat, Vec3};
use sim::multiplayer::Pose;

/// The share of the difference that is left after a tick. A tenth is left after 0.3 s.
const KEPT: f32 = 0.88;
/// A correction of more than this many metres is shown at once.
const LONGEST_GLIDE: f32 = 40.0;

#[derive(Clone, Copy)]
pub struct Smoothed {
    pub exact: Pose,
    shown: Pose,
    /// In the last tick.
    motion: Vec3,
    offset: Vec3,
    twist: Quat,
}

impl Smoothed {
    pub fn new(pose: Pose) -> Self {
        let (motion, offset) = (Vec3::ZERO, Vec3::ZERO);
        Self { exact: pose, shown: pose, motion, offset, twist: Quat::IDENTITY }
    }

    /// It turns out to be at `pose`.
    pub fn correct(&mut self, pose: Pose) {
        self.offset += self.exact.position - pose.position;
        self.twist = (self.twist * self.exact.rotation * pose.rotation.inverse()).normalize();
        let glides = self.offset.length() < LONGEST_GLIDE && self.twist.is_finite();
        if pose.life != self.exact.life || !glides {
            *self = Self::new(pose);
        }
        self.exact = pose;
    }

    /// It has moved to `pose`, in one tick if `is_steady` and otherwise in none or several. Gives
    /// where to show it before and after.
    pub fn advance(&mut self, pose: Pose, is_steady: bool) -> [Pose; 2] {
        if is_steady && pose.life == self.exact.life {
            (self.motion, self.exact) = (pose.position - self.exact.position, pose);
        } else {
            self.exact.position += self.motion;
            self.correct(pose);
        }
        self.offset *= KEPT;
        self.twist = Quat::IDENTITY.lerp(self.twist, KEPT);
        let (position, rotation) = (pose.position + self.offset, self.twist * pose.rotation);
        [std::mem::replace(&mut self.shown, Pose { position, rotation, ..pose }), self.shown]
    }
}
