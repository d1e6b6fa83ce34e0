//! Lights and fog, as a caller describes them.

use crate::bits::set_bits;
use crate::color::MAX_CHANNEL;
use glam::{UVec3, Vec3};
use std::ops::{BitOr, BitOrAssign};

/// A point light or a spotlight.
///
/// At distance `d` it gives `color * (1 - d²/range²)² * c * (2 - c)`, where `c` is the cosine of
/// the angle to the surface's normal. That is a little brighter than Lambert's law at grazing
/// angles, so a headlight reaches along a floor without burning out the wall ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub(crate) position: Vec3,
    pub(crate) color: Vec3,
    pub(crate) inverse_range_squared: f32,
    /// The cone's brightness is `cone.dot(direction of travel) + cone_offset`, held within 0 to 1
    /// and squared.
    pub(crate) cone: Vec3,
    pub(crate) cone_offset: f32,
}

impl Light {
    /// A light that shines all round, fading to nothing at `range`.
    pub fn point(position: Vec3, color: Vec3, range: f32) -> Self {
        let inverse_range_squared = (range * range).recip();
        Self { position, color, inverse_range_squared, cone: Vec3::ZERO, cone_offset: 1.0 }
    }

    /// Narrows this light to a cone: full within `inner` radians of `direction`, dark past `outer`.
    pub fn with_cone(self, direction: Vec3, inner: f32, outer: f32) -> Self {
        let (inner, outer) = (libm::cosf(inner), libm::cosf(outer));
        let steepness = 1.0 / (inner - outer).max(1e-4);
        let cone = direction.normalize_or_zero() * steepness;
        Self { cone, cone_offset: -outer * steepness, ..self }
    }
}

/// Some of a view's lights. Join sets with `|`.
///
/// Giving each draw only the lights that can see it saves time, and keeps light from passing
/// through walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LightSet(pub(crate) u64);

impl LightSet {
    /// Only the ambient light and the sun.
    pub const NONE: Self = Self(0);
    /// Every light of the view.
    pub const ALL: Self = Self(u64::MAX);
    /// How many lights a view holds.
    pub const CAPACITY: usize = 64;

    pub(crate) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for LightSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for LightSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// Fog that thickens evenly with depth. Additive surfaces fade out in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    pub(crate) color: Vec3,
    pub(crate) start: f32,
    pub(crate) end: f32,
}

impl Fog {
    /// No fog up to the depth `start`, and nothing but `color` from `end` on.
    pub fn linear(color: Vec3, start: f32, end: f32) -> Self {
        Self { color, start, end }
    }
}

/// `at_eye + depth * step` is the fog factor: 65535 with no fog, and 0 in full fog.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FogParams {
    pub at_eye: f32,
    pub step: f32,
    /// Blue-red and green, out of [`MAX_CHANNEL`].
    pub color: [u32; 2],
}

impl FogParams {
    pub fn of(fog: Fog) -> Self {
        let step = -65535.0 / (fog.end - fog.start).max(1e-6);
        let color =
            (fog.color * MAX_CHANNEL as f32 + 0.5).as_uvec3().min(UVec3::splat(MAX_CHANNEL));
        Self { at_eye: 65535.0 - fog.start * step, step, color: [color.z | color.x << 16, color.y] }
    }
}

/// The light round one place, as an ambient light and a directional one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LightProbe {
    /// What reaches every side alike.
    pub ambient: Vec3,
    /// What comes from one direction.
    pub direct: Vec3,
    /// That direction.
    pub toward: Vec3,
}

/// All the light in one view, in that view's own space.
#[derive(Debug)]
pub(crate) struct Illumination {
    /// The ambient light and the sun.
    pub global: LightProbe,
    pub toward_ambient: Vec3,
    pub lightmap_tint: Vec3,
    pub lights: Vec<Light>,
}

impl Default for Illumination {
    fn default() -> Self {
        let (global, lights) = Default::default();
        Self { global, toward_ambient: Vec3::ZERO, lightmap_tint: Vec3::ONE, lights }
    }
}

impl Illumination {
    pub fn clear(&mut self) {
        self.lights.clear();
        *self = Self { lights: std::mem::take(&mut self.lights), ..Self::default() };
    }

    #[inline(always)]
    pub fn lights_of(&self, set: LightSet) -> impl Iterator<Item = &Light> {
        set_bits(set.0).map_while(|index| self.lights.get(index))
    }
}
