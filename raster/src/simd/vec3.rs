//! Three-component vectors, one in each lane.

use super::lanes::{Lanes, MAX_LANES};
use super::vector::Floats;
use glam::{Mat3, Mat4, Vec3, Vec4};
use std::ops::{Add, Mul, Sub};

/// A point, a direction or a colour in each lane.
#[derive(Clone, Copy)]
pub struct Vec3s<L: Lanes>(pub Floats<L>, pub Floats<L>, pub Floats<L>);

impl<L: Lanes> Vec3s<L> {
    #[inline(always)]
    pub fn splat(value: Vec3) -> Self {
        Self(value.x.into(), value.y.into(), value.z.into())
    }

    #[inline(always)]
    pub fn load([x, y, z]: &[[f32; MAX_LANES]; 3], part: usize) -> Self {
        Self(Floats::load(x, part), Floats::load(y, part), Floats::load(z, part))
    }

    #[inline(always)]
    pub fn modulate(self, other: Self) -> Self {
        Self(self.0 * other.0, self.1 * other.1, self.2 * other.2)
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Floats<L> {
        self.0 * other.0 + self.1 * other.1 + self.2 * other.2
    }

    #[inline(always)]
    pub fn dot_splat(self, axis: Vec3) -> Floats<L> {
        self.dot(Self::splat(axis))
    }

    /// One row of a matrix, applied to a point.
    #[inline(always)]
    pub fn dot_row(self, row: Vec4) -> Floats<L> {
        self.dot_splat(row.truncate()) + row.w
    }

    #[inline(always)]
    pub fn transformed(self, by: &Mat4) -> Self {
        Self(self.dot_row(by.row(0)), self.dot_row(by.row(1)), self.dot_row(by.row(2)))
    }

    #[inline(always)]
    pub fn rotated(self, by: &Mat3) -> Self {
        Self(self.dot_splat(by.row(0)), self.dot_splat(by.row(1)), self.dot_splat(by.row(2)))
    }

    #[inline(always)]
    pub fn normalized(self) -> Self {
        self * self.dot(self).sqrt().recip()
    }
}

impl<L: Lanes> Add for Vec3s<L> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1, self.2 + other.2)
    }
}

impl<L: Lanes> Sub for Vec3s<L> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1, self.2 - other.2)
    }
}

impl<L: Lanes> Mul<Floats<L>> for Vec3s<L> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Floats<L>) -> Self {
        Self(self.0 * factor, self.1 * factor, self.2 * factor)
    }
}
