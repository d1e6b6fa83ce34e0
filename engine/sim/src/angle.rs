//! Headings. Yaw 0 looks along -Z and grows to the left; pitch grows upward.

use glam::Vec3;
use std::f32::consts::{PI, TAU};

/// The same angle, between -π and π.
pub fn wrap(angle: f32) -> f32 {
    if angle.abs() <= PI { angle } else { libm::remainderf(angle, TAU) }
}

/// Turns from `from` toward `to` the short way round, by no more than `limit`.
pub fn turn_toward(from: f32, to: f32, limit: f32) -> f32 {
    wrap(from + wrap(to - from).clamp(-limit, limit))
}

/// The angle a fraction `t` of the short way from `from` to `to`.
pub fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + wrap(to - from) * t
}

/// The horizontal unit vector that `yaw` looks along.
pub fn heading(yaw: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(yaw);
    Vec3::new(-sin, 0.0, -cos)
}

/// The unit vector that `yaw` and `pitch` look along.
pub fn direction(yaw: f32, pitch: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(pitch);
    (heading(yaw) * cos).with_y(sin)
}

/// A horizontal vector turned a quarter to the right.
pub fn right_of(heading: Vec3) -> Vec3 {
    Vec3::new(-heading.z, 0.0, heading.x)
}

/// The horizontal vector with these parts along `yaw` and to its right.
pub fn from_local(yaw: f32, forward: f32, right: f32) -> Vec3 {
    let ahead = heading(yaw);
    ahead * forward + right_of(ahead) * right
}

/// The turn from `yaw` to `direction`, between -π and π.
pub fn turn_to(yaw: f32, direction: Vec3) -> f32 {
    wrap(yaw_of(direction) - yaw)
}

pub fn yaw_of(direction: Vec3) -> f32 {
    libm::atan2f(-direction.x, -direction.z)
}

pub fn pitch_of(direction: Vec3) -> f32 {
    libm::atan2f(direction.y, direction.with_y(0.0).length())
}
