//! The light in the air of a level. Each cell has a grid of its own, so none leaks through a wall.

use super::planar;
use crate::cells::{Cell, Cells};
use glam::{UVec3, Vec3};
use serde::{Deserialize, Serialize};
use sim::Bounds;
use std::ops::{Add, Mul};

/// The most probes along each axis of a cell.
const MAX_SIDE: f32 = 20.0;
/// In metres: how far the probes are inside their cell, and may be outside the level.
const INSET: f32 = 0.1;
const OUTSIDE: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Probe {
    /// What reaches every side alike.
    pub ambient: Vec3,
    /// What comes from one direction.
    pub direct: Vec3,
    /// That direction, times the brightness of `direct`, so that probes can be blended.
    pub toward: Vec3,
}

impl Probe {
    /// From the sum of some lights, and the sum of their directions times their brightnesses.
    pub fn of_sum(total: Vec3, toward: Vec3) -> Self {
        let total = total.max(Vec3::ZERO);
        let focus = (toward.length() / total.element_sum().max(1e-6)).min(1.0);
        // A light gives a third of its strength to the mean side of a sphere.
        Self { ambient: total * ((1.0 - focus) / 3.0), direct: total * focus, toward }
    }

    /// What a face with this normal gets.
    pub fn irradiance(&self, normal: Vec3) -> Vec3 {
        self.ambient + self.direct * diffuse(normal.dot(self.toward.normalize_or_zero()))
    }

    /// For things with no normal, such as smoke.
    pub fn average(&self) -> Vec3 {
        self.ambient + self.direct * 0.5
    }
}

/// The rasterizer's own response to the cosine of a light's angle.
pub(super) fn diffuse(cosine: f32) -> f32 {
    let cosine = cosine.clamp(0.0, 1.0);
    cosine * (2.0 - cosine)
}

/// As it is stored, in a quarter of the memory. `toward` is kept as its signed square roots, at a quarter of a
/// colour's precision.
impl Probe {
    pub(super) fn to_bytes(self) -> [u8; 9] {
        let [[a, b, c], [d, e, f]] =
            [self.ambient, self.direct].map(|it| it.to_array().map(planar::encode));
        let [x, y, z] = self.toward.to_array().map(|it| {
            ((planar::encode(it.abs() / 16.0).min(127) as i8) * it.signum() as i8).cast_unsigned()
        });
        [a, b, c, d, e, f, x, y, z]
    }

    fn from_bytes([a, b, c, d, e, f, x, y, z]: [u8; 9]) -> Self {
        let [ambient, direct] = [[a, b, c], [d, e, f]].map(|it| Vec3::from(it.map(planar::decode)));
        let toward = [x, y, z]
            .map(u8::cast_signed)
            .map(|it| 16.0 * planar::decode(it.unsigned_abs()) * f32::from(it.signum()));
        Self { ambient, direct, toward: toward.into() }
    }
}

impl Add for Probe {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (ambient, direct) = (self.ambient + other.ambient, self.direct + other.direct);
        Self { ambient, direct, toward: self.toward + other.toward }
    }
}

impl Mul<f32> for Probe {
    type Output = Self;

    #[inline]
    fn mul(self, share: f32) -> Self {
        Self {
            ambient: self.ambient * share,
            direct: self.direct * share,
            toward: self.toward * share,
        }
    }
}

/// One cell's probes, by X, then Y, then Z.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Grid {
    origin: Vec3,
    /// Probes for each metre.
    density: Vec3,
    counts: UVec3,
    #[serde(with = "planar")]
    pub probes: Vec<[u8; 9]>,
}

impl Grid {
    /// With no probes yet, and the places for them.
    pub fn of(
        cell: &Cell,
        level: Bounds,
        spacing: f32,
    ) -> (Self, impl ExactSizeIterator<Item = Vec3> + use<>) {
        let bounds = cell.bounds.intersection(level.grown(Vec3::splat(OUTSIDE)));
        let size = (bounds.size() - 2.0 * INSET).max(Vec3::splat(1e-3));
        let gaps = (size / spacing + 0.6).floor().min(Vec3::splat(MAX_SIDE - 1.0));
        let (step, counts) = (size / gaps.max(Vec3::ONE), gaps.as_uvec3() + 1);
        let origin = bounds.center() - step * gaps / 2.0;
        let places = (0..counts.element_product()).map(move |index| {
            let place = UVec3::new(index, index / counts.x, index / (counts.x * counts.y)) % counts;
            origin + place.as_vec3() * step
        });
        (Self { origin, density: step.recip(), counts, probes: Vec::new() }, places)
    }

    fn at(&self, point: Vec3) -> Probe {
        let last = self.counts - 1;
        let place = ((point - self.origin) * self.density).max(Vec3::ZERO).min(last.as_vec3());
        let low = place.as_uvec3();
        let (share, strides) =
            (place - low.as_vec3(), UVec3::new(1, self.counts.x, self.counts.x * self.counts.y));
        let (first, next) = (low.dot(strides), ((low + 1).min(last) - low) * strides);
        let mix = |a: Probe, b: Probe, share: f32| a * (1.0 - share) + b * share;
        let probe = |at: u32| Probe::from_bytes(self.probes[at as usize]);
        let row = |at: u32| mix(probe(at), probe(at + next.x), share.x);
        let layer = |at: u32| mix(row(at), row(at + next.y), share.y);
        mix(layer(first), layer(first + next.z), share.z)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Probes {
    /// For each cell.
    pub(super) grids: Vec<Grid>,
}

impl Probes {
    /// There is none inside a wall.
    pub fn at(&self, cells: &Cells, point: Vec3) -> Option<Probe> {
        cells.cell_at(point).map(|cell| self.grids[cell as usize].at(point))
    }
}
