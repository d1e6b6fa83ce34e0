//! Axis-aligned boxes.

use glam::Vec3;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub fn point(point: Vec3) -> Self {
        Self { min: point, max: point }
    }

    /// The smallest box round the finite `points`, or the origin if there are none.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        Self::union_of(points.into_iter().filter(|point| point.is_finite()).map(Self::point))
    }

    /// The origin if there are none.
    pub fn union_of(boxes: impl IntoIterator<Item = Self>) -> Self {
        boxes.into_iter().reduce(Self::union).unwrap_or_default()
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// It is inside out if they do not overlap.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline]
    pub fn grown(self, by: Vec3) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    #[inline]
    pub fn moved(self, by: Vec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// Touching counts.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (0..3).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    /// Its point that is nearest to `point`.
    #[inline]
    pub fn nearest(&self, point: Vec3) -> Vec3 {
        point.max(self.min).min(self.max)
    }

    pub fn center(&self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    /// The radius of the sphere round the box.
    pub fn radius(&self) -> f32 {
        self.min.distance(self.max) / 2.0
    }

    pub fn corners(&self) -> [Vec3; 8] {
        let pick = |far: bool, axis: usize| if far { self.max[axis] } else { self.min[axis] };
        std::array::from_fn(|corner| {
            Vec3::from_array([0, 1, 2].map(|axis| pick(corner >> axis & 1 == 1, axis)))
        })
    }
}
