//! Values that change linearly across the screen.

use crate::simd::{Floats, Lanes};
use crate::triangle::{SUBPIXELS, Triangle, doubled_area};
use glam::{IVec2, Vec2};

/// `at_origin + step.dot(pixel)`, with pixels counted from a tile's first.
#[derive(Clone, Copy, Default)]
pub struct Plane {
    pub at_origin: f32,
    pub step: Vec2,
}

impl Plane {
    #[inline(always)]
    pub fn at<L: Lanes>(&self, [x, y]: [Floats<L>; 2]) -> Floats<L> {
        x * self.step.x + self.at_origin + y * self.step.y
    }

    #[inline(always)]
    pub fn scaled(&self, factor: f32) -> Self {
        Self { at_origin: self.at_origin * factor, step: self.step * factor }
    }
}

/// The share of a triangle's second and third corners in each point of the screen.
pub struct Barycentrics(pub [Plane; 2]);

impl Barycentrics {
    #[inline(always)]
    pub fn new(triangle: &Triangle, origin: IVec2) -> Self {
        let [a, b, c] = &triangle.places;
        let scale = SUBPIXELS as f32 / doubled_area([a, b, c]) as f32;
        let (to_b, to_c) =
            (IVec2::from(b.at) - IVec2::from(a.at), IVec2::from(c.at) - IVec2::from(a.at));
        let (b_step, c_step) = (to_c.perp().as_vec2() * -scale, to_b.perp().as_vec2() * scale);
        let first = triangle.corner(0, origin);
        Self([
            Plane { at_origin: -b_step.dot(first), step: b_step },
            Plane { at_origin: -c_step.dot(first), step: c_step },
        ])
    }

    /// The plane that is zero at the first corner and has these values at the other two.
    #[inline(always)]
    pub fn rising_to(&self, second: f32, third: f32) -> Plane {
        let (b, c) = (self.0[0].scaled(second), self.0[1].scaled(third));
        Plane { at_origin: b.at_origin + c.at_origin, step: b.step + c.step }
    }

    /// One over the depth.
    #[inline(always)]
    pub fn q(&self, triangle: &Triangle) -> Plane {
        let [a, b, c] = &triangle.places;
        let rise = self.rising_to(b.q - a.q, c.q - a.q);
        Plane { at_origin: rise.at_origin + a.q, ..rise }
    }
}
