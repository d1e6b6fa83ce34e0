//! The light model, for a vector of points at a time. Everything is in view space.

use crate::light::Illumination;
use crate::simd::{Floats, Lanes, WIDEST};
use crate::{Light, LightSet};
use glam::{Mat3, Mat4, Vec3, Vec4};
use std::ops::{Add, Mul, Sub};

/// A point, a direction or a colour in each lane.
#[derive(Clone, Copy)]
pub struct Vector<L: Lanes>(pub Floats<L>, pub Floats<L>, pub Floats<L>);

impl<L: Lanes> Vector<L> {
    #[inline(always)]
    pub fn splat(value: Vec3) -> Self {
        Self(value.x.into(), value.y.into(), value.z.into())
    }

    #[inline(always)]
    pub fn load([x, y, z]: &[[f32; WIDEST]; 3], part: usize) -> Self {
        Self(Floats::load(x, part), Floats::load(y, part), Floats::load(z, part))
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        Self(self.0 * other.0, self.1 * other.1, self.2 * other.2)
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Floats<L> {
        self.0 * other.0 + self.1 * other.1 + self.2 * other.2
    }

    #[inline(always)]
    pub fn along(self, axis: Vec3) -> Floats<L> {
        self.dot(Self::splat(axis))
    }

    /// One row of a matrix, applied to a point.
    #[inline(always)]
    pub fn affine(self, row: Vec4) -> Floats<L> {
        self.along(row.truncate()) + row.w
    }

    #[inline(always)]
    pub fn transformed(self, by: &Mat4) -> Self {
        Self(self.affine(by.row(0)), self.affine(by.row(1)), self.affine(by.row(2)))
    }

    #[inline(always)]
    pub fn turned(self, by: &Mat3) -> Self {
        Self(self.along(by.row(0)), self.along(by.row(1)), self.along(by.row(2)))
    }

    #[inline(always)]
    pub fn normalized(self) -> Self {
        self * self.dot(self).sqrt().recip()
    }
}

impl<L: Lanes> Add for Vector<L> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1, self.2 + other.2)
    }
}

impl<L: Lanes> Sub for Vector<L> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1, self.2 - other.2)
    }
}

impl<L: Lanes> Mul<Floats<L>> for Vector<L> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Floats<L>) -> Self {
        Self(self.0 * factor, self.1 * factor, self.2 * factor)
    }
}

/// As glam's `normalize_or_zero`, whose square root is a long routine on a 32-bit x86.
#[inline(always)]
pub fn unit(vector: Vec3) -> Vec3 {
    let scale = vector.length_squared().sqrt().recip();
    if scale > 0.0 && scale < f32::INFINITY { vector * scale } else { Vec3::ZERO }
}

/// One light as some points see it.
pub struct Beam<L: Lanes> {
    pub to_light: Vector<L>,
    pub inverse_distance: Floats<L>,
    /// What is left after distance and the cone: 0 to 1.
    pub strength: Floats<L>,
}

impl<L: Lanes> Beam<L> {
    /// None if no point is in range. Such a light would add exactly nothing, so skipping it gives
    /// the same result however points are grouped into vectors.
    #[inline(always)]
    pub fn new(light: &Light, at: Vector<L>) -> Option<Self> {
        let to_light = Vector::splat(light.position) - at;
        let squared = to_light.dot(to_light);
        let fade = Floats::from(1.0) - squared * light.inverse_range_squared;
        if fade.greater(0.0) == 0 {
            return None;
        }
        let inverse_distance = squared.max(1e-12).sqrt().recip();
        let mut root = fade.max(0.0);
        if light.cone != Vec3::ZERO {
            let off_axis = to_light.along(light.cone) * inverse_distance;
            root = root * (Floats::from(light.cone_offset) - off_axis).clamp(0.0, 1.0);
        }
        Some(Self { to_light, inverse_distance, strength: root * root })
    }
}

/// How much light a surface takes, given the cosine of the light's angle to its normal.
#[inline(always)]
pub fn response<L: Lanes>(cosine: Floats<L>) -> Floats<L> {
    let cosine = cosine.clamp(0.0, 1.0);
    cosine * (Floats::from(2.0) - cosine)
}

#[inline(always)]
pub fn on_vertices<L: Lanes>(
    illumination: &Illumination,
    lights: LightSet,
    at: Vector<L>,
    normal: Vector<L>,
) -> Vector<L> {
    let sun = response(normal.along(illumination.toward_sun));
    let mut sum = Vector::splat(illumination.ambient) + Vector::splat(illumination.sun_color) * sun;
    for light in illumination.lights_of(lights) {
        if let Some(beam) = Beam::new(light, at) {
            let taken = response(beam.to_light.dot(normal) * beam.inverse_distance);
            sum = sum + Vector::splat(light.color) * (beam.strength * taken);
        }
    }
    sum
}
