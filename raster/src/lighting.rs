//! The lighting model, for one point in each lane. Everything is in view space.

use crate::light::{Illumination, Light, LightSet};
use crate::simd::{Floats, Lanes, Vec3s};
use glam::Vec3;

/// As glam's `normalize_or_zero`, whose square root is a long routine on a 32-bit x86.
#[inline(always)]
pub fn normalize(vector: Vec3) -> Vec3 {
    let scale = vector.length_squared().sqrt().recip();
    if scale > 0.0 && scale < f32::INFINITY { vector * scale } else { Vec3::ZERO }
}

/// One light's direction and attenuation at each lane's point.
pub struct LightSample<L: Lanes> {
    pub to_light: Vec3s<L>,
    pub inverse_distance: Floats<L>,
    /// By distance and by the cone, from 0 to 1.
    pub attenuation: Floats<L>,
}

impl<L: Lanes> LightSample<L> {
    /// None if no point is in range. Such a light would add exactly nothing, so skipping it gives
    /// the same result however points are grouped into vectors.
    #[inline(always)]
    pub fn new(light: &Light, at: Vec3s<L>) -> Option<Self> {
        let to_light = Vec3s::splat(light.position) - at;
        let squared = to_light.dot(to_light);
        let fade = Floats::from(1.0) - squared * light.inverse_range_squared;
        if fade.greater(0.0) == 0 {
            return None;
        }
        let inverse_distance = squared.max(1e-12).sqrt().recip();
        let mut root = fade.max(0.0);
        if light.cone != Vec3::ZERO {
            let off_axis = to_light.dot_splat(light.cone) * inverse_distance;
            root = root * (Floats::from(light.cone_offset) - off_axis).clamp(0.0, 1.0);
        }
        Some(Self { to_light, inverse_distance, attenuation: root * root })
    }
}

/// The diffuse term, given the cosine of the angle between the light and the normal.
#[inline(always)]
pub fn diffuse<L: Lanes>(cosine: Floats<L>) -> Floats<L> {
    let cosine = cosine.clamp(0.0, 1.0);
    cosine * (Floats::from(2.0) - cosine)
}

#[inline(always)]
pub fn light_vertices<L: Lanes>(
    illumination: &Illumination,
    lights: LightSet,
    at: Vec3s<L>,
    normal: Vec3s<L>,
) -> Vec3s<L> {
    let sun = diffuse(normal.dot_splat(illumination.toward_sun));
    let mut sum = Vec3s::splat(illumination.ambient) + Vec3s::splat(illumination.sun_color) * sun;
    for light in illumination.lights_of(lights) {
        if let Some(sample) = LightSample::new(light, at) {
            let intensity = diffuse(sample.to_light.dot(normal) * sample.inverse_distance);
            sum = sum + Vec3s::splat(light.color) * (sample.attenuation * intensity);
        }
    }
    sum
}
