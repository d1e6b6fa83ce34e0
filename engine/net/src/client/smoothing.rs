//! Hides a correction by drawing the entity at an offset that decays.

use glam::{Quat, Vec3};
use sim::multiplayer::Pose;

/// The share of the offset that is left after a tick. A tenth is left after 0.3 s.
const DECAY_PER_TICK: f32 = 0.88;
/// A correction of more than this many metres is shown at once.
const SNAP_DISTANCE_METRES: f32 = 40.0;

#[derive(Clone, Copy)]
pub struct Smoothed {
    pub exact: Pose,
    shown: Pose,
    /// In the last tick.
    motion: Vec3,
    offset: Vec3,
    rotation_offset: Quat,
}

impl Smoothed {
    pub fn new(pose: Pose) -> Self {
        let (motion, offset) = (Vec3::ZERO, Vec3::ZERO);
        Self { exact: pose, shown: pose, motion, offset, rotation_offset: Quat::IDENTITY }
    }

    /// A snapshot has corrected it to `pose`.
    pub fn correct(&mut self, pose: Pose) {
        self.offset += self.exact.position - pose.position;
        self.rotation_offset =
            (self.rotation_offset * self.exact.rotation * pose.rotation.inverse()).normalize();
        let is_smoothable =
            self.offset.length() < SNAP_DISTANCE_METRES && self.rotation_offset.is_finite();
        if pose.life != self.exact.life || !is_smoothable {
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
        self.offset *= DECAY_PER_TICK;
        self.rotation_offset = Quat::IDENTITY.lerp(self.rotation_offset, DECAY_PER_TICK);
        let (position, rotation) =
            (pose.position + self.offset, self.rotation_offset * pose.rotation);
        [std::mem::replace(&mut self.shown, Pose { position, rotation, ..pose }), self.shown]
    }
}
