//! Values that change linearly across a triangle.

use crate::simd::Float4;
use crate::triangle::{SUBPIXELS, Triangle};
use glam::Vec2;
use std::ops::{Add, Mul, Sub};

/// How the shares of a triangle's second and third corners change from pixel to pixel.
pub struct Slopes {
    /// The first corner, in pixels from the centre of the band's first.
    pub origin: Vec2,
    pub second: Vec2,
    pub third: Vec2,
}

impl Slopes {
    #[inline(always)]
    pub fn of(triangle: &Triangle, top: i32) -> Self {
        let [[ax, ay], [bx, by], [cx, cy]] = triangle.places.map(|place| place.at);
        let scale = SUBPIXELS as f32 / triangle.doubled_area();
        Self {
            origin: triangle.corner(0, glam::IVec2::new(0, top)),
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
            across: to_b * self.second.x + to_c * self.third.x,
            down: to_b * self.second.y + to_c * self.third.y,
        }
    }

    /// From the first corner to a column of pixels.
    #[inline(always)]
    pub fn across(&self, x: usize) -> f32 {
        x as i32 as f32 - self.origin.x
    }

    #[inline(always)]
    pub fn down(&self, y: usize) -> f32 {
        y as i32 as f32 - self.origin.y
    }
}

#[derive(Clone, Copy)]
pub struct Plane<T = Float4> {
    /// At the first corner.
    pub first: T,
    pub across: T,
    pub down: T,
}

impl Plane {
    #[inline(always)]
    pub fn at(&self, across: f32, down: f32) -> Float4 {
        self.across * across + self.down * down + self.first
    }
}
