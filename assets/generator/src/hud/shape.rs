//! Flat shapes, as signed distances: negative inside.

use crate::math::polyline;
use glam::{Vec2, vec2};
use std::rc::Rc;

#[derive(Clone)]
pub struct Shape(Rc<dyn Fn(Vec2) -> f32>);

impl Shape {
    pub fn new(distance: impl Fn(Vec2) -> f32 + 'static) -> Self {
        Self(Rc::new(distance))
    }

    pub fn distance(&self, point: Vec2) -> f32 {
        self.0(point)
    }

    pub fn union(shapes: impl IntoIterator<Item = Shape>) -> Self {
        let shapes: Vec<Shape> = shapes.into_iter().collect();
        Self::new(move |p| shapes.iter().map(|shape| shape.distance(p)).fold(f32::MAX, f32::min))
    }

    pub fn or(&self, other: Shape) -> Self {
        Self::union([self.clone(), other])
    }

    pub fn intersect(&self, other: Shape) -> Self {
        let this = self.clone();
        Self::new(move |p| this.distance(p).max(other.distance(p)))
    }

    pub fn subtract(&self, other: Shape) -> Self {
        self.intersect(Self::new(move |p| -other.distance(p)))
    }

    pub fn grown(&self, by: f32) -> Self {
        let this = self.clone();
        Self::new(move |p| this.distance(p) - by)
    }

    /// The band just inside its edge.
    pub fn rim(&self, width: f32) -> Self {
        self.subtract(self.grown(-width))
    }

    pub fn moved(&self, x: f32, y: f32) -> Self {
        let this = self.clone();
        Self::new(move |p| this.distance(p - vec2(x, y)))
    }

    /// Turned clockwise about `pivot`.
    pub fn rotated(&self, pivot: Vec2, degrees: f32) -> Self {
        let (this, back) = (self.clone(), Vec2::from_angle(-degrees.to_radians()));
        Self::new(move |p| this.distance(pivot + back.rotate(p - pivot)))
    }

    /// `count` copies, evenly spaced round `pivot`.
    pub fn around(&self, pivot: Vec2, count: u16) -> Self {
        let step = 360.0 / f32::from(count);
        Self::union((0..count).map(|i| self.rotated(pivot, f32::from(i) * step)))
    }
}

pub fn rect(left: f32, top: f32, right: f32, bottom: f32) -> Shape {
    rounded(left, top, right, bottom, 0.0)
}

pub fn rounded(left: f32, top: f32, right: f32, bottom: f32, radius: f32) -> Shape {
    let (min, max) = (vec2(left, top) + radius, vec2(right, bottom) - radius);
    Shape::new(move |p| {
        let outside = (min - p).max(p - max);
        outside.max(Vec2::ZERO).length() + outside.max_element().min(0.0) - radius
    })
}

pub fn disc(x: f32, y: f32, radius: f32) -> Shape {
    Shape::new(move |p| p.distance(vec2(x, y)) - radius)
}

/// A line through `points`, with round ends and joints.
pub fn line(points: &[(f32, f32)], width: f32) -> Shape {
    let points = points.to_vec();
    Shape::new(move |p| polyline(p, &points) - width / 2.0)
}

pub fn polygon(corners: &[(f32, f32)]) -> Shape {
    let closed = [corners, &corners[..1]].concat();
    let outline = line(&closed, 0.0);
    Shape::new(move |p| {
        let crosses = |ends: &&[(f32, f32)]| {
            let (a, b) = (Vec2::from(ends[0]), Vec2::from(ends[1]));
            (a.y > p.y) != (b.y > p.y) && p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y)
        };
        let inside = closed.windows(2).filter(crosses).count() % 2 == 1;
        outline.distance(p) * if inside { -1.0 } else { 1.0 }
    })
}

/// A five-pointed star that points up.
pub fn star(x: f32, y: f32, radius: f32) -> Shape {
    polygon(&std::array::from_fn::<_, 10, _>(|i| {
        let reach = radius * if i % 2 == 0 { 1.0 } else { 0.45 };
        (vec2(x, y) + Vec2::from_angle((i as f32 * 36.0 - 90.0).to_radians()) * reach).into()
    }))
}
