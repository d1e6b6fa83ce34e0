//! Plane equations in screen space, with pixels counted from a tile's first.

use crate::simd::{Floats, Group, Lanes, MAX_LANES};

/// A plane in each lane.
#[derive(Clone, Copy)]
pub struct Planes<L: Lanes> {
    pub at_origin: Floats<L>,
    pub dx: Floats<L>,
    pub dy: Floats<L>,
}

impl<L: Lanes> Planes<L> {
    /// Planes with these slopes that are zero at a point, from which the origin is `x` and `y` away.
    #[inline(always)]
    pub fn new([dx, dy]: [Floats<L>; 2], [x, y]: [Floats<L>; 2]) -> Self {
        Self { at_origin: dx * x + dy * y, dx, dy }
    }

    #[inline(always)]
    pub fn weighted([a, b]: &[Self; 2], [of_a, of_b]: [Floats<L>; 2]) -> Self {
        let (a, b) = (a.scaled(of_a), b.scaled(of_b));
        Self { at_origin: a.at_origin + b.at_origin, dx: a.dx + b.dx, dy: a.dy + b.dy }
    }

    #[inline(always)]
    pub fn scaled(&self, by: Floats<L>) -> Self {
        Self { at_origin: self.at_origin * by, dx: self.dx * by, dy: self.dy * by }
    }

    #[inline(always)]
    pub fn at(&self, [x, y]: [Floats<L>; 2]) -> Floats<L> {
        x * self.dx + self.at_origin + y * self.dy
    }
}

/// A plane for each triangle of a batch.
#[derive(Default)]
pub struct PlaneTable(pub [Group<f32>; 3]);

impl PlaneTable {
    #[inline(always)]
    pub fn store<L: Lanes>(&mut self, planes: Planes<L>, part: usize) {
        planes.at_origin.store(&mut self.0[0], part);
        planes.dx.store(&mut self.0[1], part);
        planes.dy.store(&mut self.0[2], part);
    }

    /// One triangle's plane in every lane.
    #[inline(always)]
    pub fn of<L: Lanes>(&self, triangle: usize) -> Planes<L> {
        let ([at_origin, dx, dy], lane) = (&self.0, triangle % MAX_LANES);
        Planes { at_origin: at_origin[lane].into(), dx: dx[lane].into(), dy: dy[lane].into() }
    }
}
