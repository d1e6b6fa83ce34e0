//! Values that change linearly across a triangle.

use crate::simd::Float4;
use crate::triangle::{SUBPIXELS, Triangle};
use glam::{IVec2, Vec2};
use std::ops::{Add, Mul, Sub};

/// The gradients of the barycentric weights of a triangle's second and third corners.
pub struct Barycentrics {
    /// The first corner, in pixels from the centre of the band's first.
    pub origin: Vec2,
    pub second: Vec2,
    pub third: Vec2,
}

impl Barycentrics {
    #[inline(always)]
    pub fn of(triangle: &Triangle, origin: IVec2) -> Self {
        let [[ax, ay], [bx, by], [cx, cy], _] = triangle.positions.map(|corner| corner.xy);
        let scale = SUBPIXELS as f32 / triangle.doubled_area();
        Self {
            origin: triangle.corner(0, origin),
            second: Vec2::new((cy - ay) as f32, (ax - cx) as f32) * scale,
            third: Vec2::new((ay - by) as f32, (bx - ax) as f32) * scale,
        }
    }

    /// The plane that has these values at the corners.
    #[inline(always)]
    pub fn plane<T>(&self, [a, b, c]: [T; 3]) -> Plane<T>
    where
        T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
    {
        let (to_b, to_c) = (b - a, c - a);
        Plane {
            first: a,
            dx: to_b * self.second.x + to_c * self.third.x,
            dy: to_b * self.second.y + to_c * self.third.y,
        }
    }

    /// From the first corner to a column of pixels.
    #[inline(always)]
    pub fn dx(&self, x: usize) -> f32 {
        x as i32 as f32 - self.origin.x
    }

    #[inline(always)]
    pub fn dy(&self, y: usize) -> f32 {
        y as i32 as f32 - self.origin.y
    }
}

#[derive(Clone, Copy)]
pub struct Plane<T = Float4> {
    /// At the first corner.
    pub first: T,
    pub dx: T,
    pub dy: T,
}

impl Plane {
    #[inline(always)]
    pub fn at(&self, dx: f32, dy: f32) -> Float4 {
        self.dx * dx + self.dy * dy + self.first
    }
}
