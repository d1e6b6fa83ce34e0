//! Plane equations in screen space, with pixels counted from a tile's first.

use crate::simd::{Floats, Ints, Lanes};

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

    /// With a fourth word of the caller's.
    #[inline(always)]
    pub fn words(self, fourth: Ints<L>) -> [Ints<L>; 4] {
        [self.at_origin.bits(), self.dx.bits(), self.dy.bits(), fourth]
    }
}

impl<L: Lanes> From<[Ints<L>; 4]> for Planes<L> {
    #[inline(always)]
    fn from([at_origin, dx, dy, _]: [Ints<L>; 4]) -> Self {
        Self { at_origin: at_origin.as_floats(), dx: dx.as_floats(), dy: dy.as_floats() }
    }
}
