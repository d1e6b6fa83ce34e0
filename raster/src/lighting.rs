//! The lighting model, for one point in each lane. Everything is in view space.

use crate::light::{Illumination, Light, LightProbe, LightSet};
use crate::material::Material;
use crate::simd::{Floats, Lanes, Vec3s};
use glam::Vec3;

/// It must be finite for a light that is out of range to add nothing.
const MAX_SPECULAR: f32 = 1e6;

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

    /// The share of the light's colour that a surface gets, given the cosine to its normal.
    #[inline(always)]
    pub fn intensity(&self, cosine: Floats<L>, highlights: &Option<Highlights<L>>) -> Floats<L> {
        let mut response = diffuse(cosine);
        if let Some(highlights) = highlights {
            response = response + highlights.of(self.to_light * self.inverse_distance, cosine);
        }
        self.attenuation * response
    }
}

/// The diffuse term, given the cosine of the angle between the light and the normal.
#[inline(always)]
pub fn diffuse<L: Lanes>(cosine: Floats<L>) -> Floats<L> {
    let cosine = cosine.clamp(0.0, 1.0);
    cosine * (Floats::from(2.0) - cosine)
}

/// What makes a material's highlights.
#[derive(Clone, Copy)]
pub struct Gloss {
    strength: f32,
    shininess: f32,
    is_orthographic: bool,
}

impl Gloss {
    pub fn of(material: &Material, is_orthographic: bool) -> Option<Self> {
        let Material { specular: strength, shininess, .. } = *material;
        (strength > 0.0).then_some(Self {
            strength: strength.min(MAX_SPECULAR),
            shininess,
            is_orthographic,
        })
    }

    #[inline(always)]
    pub fn at<L: Lanes>(self, at: Vec3s<L>, normal: Vec3s<L>) -> Highlights<L> {
        let to_eye = match self.is_orthographic {
            true => Vec3s::splat(Vec3::Z),
            false => at.normalized() * Floats::from(-1.0),
        };
        Highlights { gloss: self, to_eye, facing: to_eye.dot(normal) }
    }
}

/// Blinn's highlights at a point in each lane.
#[derive(Clone, Copy)]
pub struct Highlights<L: Lanes> {
    gloss: Gloss,
    to_eye: Vec3s<L>,
    facing: Floats<L>,
}

impl<L: Lanes> Highlights<L> {
    /// What to add to the [`diffuse`] term of a light in the unit direction `to_light`.
    #[inline(always)]
    pub fn of(&self, to_light: Vec3s<L>, cosine: Floats<L>) -> Floats<L> {
        // The squared cosine between the normal and the half vector.
        let sum = cosine + self.facing;
        let squared = sum * sum / (to_light.dot(self.to_eye) * 2.0 + 2.0);
        // The fourth power of this is close to that cosine to the power of the shininess.
        let root = ((squared - 1.0) * (self.gloss.shininess / 8.0) + 1.0).clamp(0.0, 1.0);
        // It fades in, so that it makes no hard line where the surface turns from the light.
        (root * root) * (root * root) * (cosine * 8.0).clamp(0.0, 1.0) * self.gloss.strength
    }
}

/// All the light on points that have these normals.
#[inline(always)]
pub fn light_points<L: Lanes>(
    illumination: &Illumination,
    (probe, lights): (&LightProbe, LightSet),
    [at, normal]: [Vec3s<L>; 2],
    gloss: Option<Gloss>,
) -> Vec3s<L> {
    let mut highlights = None;
    if let Some(gloss) = gloss {
        highlights = Some(gloss.at(at, normal));
    }
    let cosine = normal.dot_splat(probe.toward);
    let mut sun = diffuse(cosine);
    if let Some(highlights) = &highlights {
        sun = sun + highlights.of(Vec3s::splat(probe.toward), cosine);
    }
    let sum = Vec3s::splat(probe.ambient) + Vec3s::splat(probe.direct) * sun;
    add_local_lights(sum, illumination, lights, [at, normal], highlights)
}

#[inline(always)]
pub fn add_local_lights<L: Lanes>(
    mut sum: Vec3s<L>,
    illumination: &Illumination,
    lights: LightSet,
    [at, normal]: [Vec3s<L>; 2],
    highlights: Option<Highlights<L>>,
) -> Vec3s<L> {
    for light in illumination.lights_of(lights) {
        if let Some(sample) = LightSample::new(light, at) {
            let cosine = sample.to_light.dot(normal) * sample.inverse_distance;
            sum = sum + Vec3s::splat(light.color) * sample.intensity(cosine, &highlights);
        }
    }
    sum
}
