//! Values that change linearly across the screen, with pixels counted from a tile's first.

use crate::simd::{Floats, Lanes, Sixteen, WIDEST};

/// A plane in each lane.
#[derive(Clone, Copy)]
pub struct Planes<L: Lanes> {
    pub at_origin: Floats<L>,
    pub across: Floats<L>,
    pub down: Floats<L>,
}

impl<L: Lanes> Planes<L> {
    /// Planes with these slopes that are zero at a point, from which the origin is `x` and `y` away.
    #[inline(always)]
    pub fn new([across, down]: [Floats<L>; 2], [x, y]: [Floats<L>; 2]) -> Self {
        Self { at_origin: across * x + down * y, across, down }
    }

    #[inline(always)]
    pub fn weighted([a, b]: &[Self; 2], [of_a, of_b]: [Floats<L>; 2]) -> Self {
        let (a, b) = (a.scaled(of_a), b.scaled(of_b));
        Self {
            at_origin: a.at_origin + b.at_origin,
            across: a.across + b.across,
            down: a.down + b.down,
        }
    }

    #[inline(always)]
    pub fn scaled(&self, by: Floats<L>) -> Self {
        Self { at_origin: self.at_origin * by, across: self.across * by, down: self.down * by }
    }

    #[inline(always)]
    pub fn at(&self, [x, y]: [Floats<L>; 2]) -> Floats<L> {
        x * self.across + self.at_origin + y * self.down
    }
}

/// A plane for each triangle of a batch.
#[derive(Default)]
pub struct PlaneTable(pub [Sixteen<f32>; 3]);

impl PlaneTable {
    #[inline(always)]
    pub fn store<L: Lanes>(&mut self, planes: Planes<L>, part: usize) {
        planes.at_origin.store(&mut self.0[0], part);
        planes.across.store(&mut self.0[1], part);
        planes.down.store(&mut self.0[2], part);
    }

    /// One triangle's plane in every lane.
    #[inline(always)]
    pub fn of<L: Lanes>(&self, triangle: usize) -> Planes<L> {
        let ([at_origin, across, down], lane) = (&self.0, triangle % WIDEST);
        Planes {
            at_origin: at_origin[lane].into(),
            across: across[lane].into(),
            down: down[lane].into(),
        }
    }
}
