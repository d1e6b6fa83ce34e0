//! The walk cycle. Two-legged machines place their feet by two-bone inverse kinematics.

use crate::rules::Legs;

use glam::{Mat4, Quat, Vec2, Vec3, Vec3Swizzles};
use render::Skeleton;
use std::f32::consts::PI;

/// In m/s. From this speed on, steps have their full length.
const FULL_PACE: f32 = 2.2;
/// As shares of a step's length: how far a foot goes to each side of its hip, how high it is
/// lifted, and how far the body dips.
const REACH: f32 = 0.38;
const LIFT: f32 = 0.19;
const DIP: f32 = 0.07;
/// How far a four-legged machine's legs swing and lift, in radians.
const SWING: f32 = 0.38;
const SWING_LIFT: f32 = 0.3;

const BIPED: [[&str; 3]; 2] =
    [["right_thigh", "right_shin", "right_foot"], ["left_thigh", "left_shin", "left_foot"]];
/// Diagonal pairs move together.
const QUADRUPED: [(&str, f32); 4] =
    [("right_fore", 0.0), ("left_hind", 0.0), ("left_fore", PI), ("right_hind", PI)];

/// Poses whatever legs the model has, for steps of this length. Returns how far the body dips.
pub fn walk(skeleton: &mut Skeleton, legs: &Legs, step: f32) -> f32 {
    let (phase, pace) = (legs.odometer / step * PI, (legs.speed / FULL_PACE).min(1.0));
    let dip = DIP * step * pace * (0.5 + 0.5 * libm::cosf(2.0 * phase - 0.8));
    for (names, lag) in BIPED.into_iter().zip([0.0, PI]) {
        let (sin, cos) = libm::sincosf(phase + lag);
        let foot = Vec2::new(-cos * REACH, (-sin).max(0.0) * LIFT) * step * pace;
        place_foot(skeleton, names, foot + Vec2::Y * dip, sin.min(0.0) * pace * 0.5);
    }
    for (name, lag) in QUADRUPED {
        let (sin, cos) = libm::sincosf(phase + lag);
        let side = if name.starts_with("right") { pace } else { -pace };
        let lift = Mat4::from_rotation_z((-sin).max(0.0) * SWING_LIFT * side);
        skeleton.set(name, Mat4::from_rotation_y(cos * SWING * side) * lift);
    }
    dip
}

/// Moves a foot by `offset`, which is backward and upward, and tips it by `pitch`.
fn place_foot(skeleton: &mut Skeleton, names: [&str; 3], offset: Vec2, pitch: f32) {
    let pivot =
        |name| skeleton.model.part(name).map(|part| skeleton.model.parts[part].pivot().zy());
    let [Some(hip), Some(knee), Some(ankle)] = names.map(pivot) else { return };
    let (thigh, shin) = (knee - hip, ankle - knee);
    let (upper, lower) = (thigh.length(), shin.length());
    let leg = (ankle + offset - hip).clamp_length_max((upper + lower) * 0.99);
    let along = (upper * upper - lower * lower + leg.length_squared()) / (2.0 * leg.length());
    // The knee stays on the side on which the model has it.
    let aside =
        (upper * upper - along * along).max(0.0).sqrt().copysign((ankle - hip).perp_dot(thigh));
    let bent = Vec2::new(along, aside).rotate(leg.normalize());
    let motion = |pitch: f32, shift: Vec2| {
        let translation = Vec3::new(0.0, shift.y, shift.x);
        Mat4::from_rotation_translation(Quat::from_rotation_x(pitch), translation)
    };
    let turn = |from: Vec2, to: Vec2| -libm::atan2f(from.perp_dot(to), from.dot(to));
    skeleton.set(names[0], motion(turn(thigh, bent), Vec2::ZERO));
    skeleton.set(names[1], motion(turn(shin, leg - bent), bent - thigh));
    skeleton.set(names[2], motion(pitch, hip + leg - ankle));
}
