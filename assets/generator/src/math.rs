//! Colours, easing, and signed distances to shapes (negative inside).

use glam::{Vec2, Vec3, Vec4, vec2, vec3};
use image::Rgba;

pub const fn rgb(hex: u32) -> Vec3 {
    let [_, r, g, b] = hex.to_be_bytes();
    vec3(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0)
}

pub fn to_byte(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}

pub fn to_rgba8(colour: Vec4) -> Rgba<u8> {
    Rgba(colour.to_array().map(to_byte))
}

/// Eases from 0 at `from` to 1 at `to`, which may be in either order.
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    ease(((value - from) / (to - from)).clamp(0.0, 1.0))
}

pub fn ease(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}

/// The minimum and maximum corners of the box round `points`.
pub fn bounds(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.fold((Vec3::MAX, Vec3::MIN), |(min, max), point| (min.min(point), max.max(point)))
}

/// The colour at `t`, from 0 to 1, along evenly spaced stops.
pub fn gradient(stops: &[u32], t: f32) -> Vec3 {
    let place = t.clamp(0.0, 0.9999) * (stops.len() - 1) as f32;
    rgb(stops[place as usize]).lerp(rgb(stops[place as usize + 1]), place.fract())
}

/// The offset from the nearest multiple of `period`.
pub fn repeat(value: f32, period: f32) -> f32 {
    value - (value / period + 0.5).floor() * period
}

pub fn band(value: f32, from: f32, to: f32) -> f32 {
    (from - value).max(value - to)
}

/// About the origin.
pub fn rectangle(p: Vec2, half_width: f32, half_height: f32) -> f32 {
    let beyond = p.abs() - vec2(half_width, half_height);
    beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0)
}

pub fn segment(p: Vec2, from: Vec2, to: Vec2) -> f32 {
    let (p, along) = (p - from, to - from);
    p.distance(along * (p.dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0))
}

/// The distance to the path through `points`.
pub fn polyline(p: Vec2, points: &[impl Into<Vec2> + Copy]) -> f32 {
    points.array_windows().map(|&[a, b]| segment(p, a.into(), b.into())).fold(f32::MAX, f32::min)
}

/// A half circle about the origin, on sides that reach `drop` down the image.
pub fn arch(p: Vec2, radius: f32, drop: f32) -> f32 {
    if p.y < 0.0 { p.length() - radius } else { (p.x.abs() - radius).max(p.y - drop) }
}

pub fn cross(p: Vec2, reach: f32, half_width: f32) -> f32 {
    rectangle(p, reach, half_width).min(rectangle(p, half_width, reach))
}

/// Repeats +X `count` times round the origin: gives `p` relative to the nearest such ray.
pub fn polar_repeat(p: Vec2, count: u32) -> Vec2 {
    let angle = repeat(libm::atan2f(p.y, p.x), std::f32::consts::TAU / count as f32);
    Vec2::from_angle(angle) * p.length()
}

/// A warning's diagonal stripes.
pub fn hazard(p: Vec2, period: f32) -> Vec3 {
    let stripe = repeat(p.x + p.y, period).abs() / period;
    rgb(0xd9a820).lerp(rgb(0x22201e), smoothstep(0.23, 0.27, stripe))
}
