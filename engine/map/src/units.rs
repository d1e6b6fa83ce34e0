//! A map has Z up and 32 units to the metre. The game has Y up.

use glam::{DVec3, Vec3};
use std::f32::consts::FRAC_PI_2;

pub const UNITS_PER_METRE: f32 = 32.0;

pub fn metres(units: f32) -> f32 {
    units / UNITS_PER_METRE
}

pub fn direction_to_game([x, y, z]: [f64; 3]) -> DVec3 {
    DVec3::new(x, z, -y)
}

pub fn point_to_game(point: [f64; 3]) -> DVec3 {
    direction_to_game(point) / f64::from(UNITS_PER_METRE)
}

pub fn point_to_map(point: Vec3) -> Vec3 {
    Vec3::new(point.x, 0.0 - point.z, point.y) * UNITS_PER_METRE
}

/// From degrees counter-clockwise from east.
pub fn yaw_to_game(degrees: f32) -> f32 {
    sim::angle::wrap(degrees.to_radians() - FRAC_PI_2)
}

pub fn yaw_to_map(yaw: f32) -> f32 {
    (yaw + FRAC_PI_2).to_degrees().rem_euclid(360.0)
}
