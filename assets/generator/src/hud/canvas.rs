//! Paints shapes into one cell of an atlas.

use super::shape::Shape;
use crate::math::{self, to_rgba8};
use glam::{UVec2, Vec2, Vec3, Vec4};
use image::RgbaImage;

const TEXELS_PER_UNIT: u32 = 6;

pub const BLACK: Vec4 = Vec4::W;
pub const WHITE: Vec4 = Vec4::ONE;

pub fn rgb(hex: u32) -> Vec4 {
    math::rgb(hex).extend(1.0)
}

/// The same colour, brighter or darker.
pub fn lit(colour: Vec4, light: f32) -> Vec4 {
    (colour.truncate() * light).min(Vec3::ONE).extend(colour.w)
}

pub struct Canvas {
    size: UVec2,
    /// Multiplied by alpha.
    texels: Vec<Vec4>,
}

impl Canvas {
    /// A clear cell of this many units.
    pub fn new(width: u32, height: u32) -> Self {
        let size = UVec2::new(width, height) * TEXELS_PER_UNIT;
        Self { size, texels: vec![Vec4::ZERO; size.element_product() as usize] }
    }

    /// Covers `shape` with whatever colour `shader` gives for each place.
    pub fn paint(&mut self, shape: &Shape, shader: impl Fn(Vec2) -> Vec4) -> &mut Self {
        let density = TEXELS_PER_UNIT as f32;
        for (index, texel) in (0..).zip(&mut self.texels) {
            let place = UVec2::new(index % self.size.x, index / self.size.x);
            let point = (place.as_vec2() + 0.5) / density;
            let coverage = (0.5 - shape.distance(point) * density).min(1.0);
            if coverage > 0.0 {
                let colour = shader(point);
                *texel = texel.lerp(colour.with_w(1.0), coverage * colour.w);
            }
        }
        self
    }

    pub fn fill(&mut self, shape: &Shape, colour: Vec4) -> &mut Self {
        self.paint(shape, |_| colour)
    }

    /// Fills a shape whose edge slopes and is lit from above. A negative `bevel` sinks it.
    pub fn emboss(
        &mut self,
        shape: &Shape,
        bevel: f32,
        shader: impl Fn(Vec2) -> Vec4,
    ) -> &mut Self {
        const STEP: Vec2 = Vec2::new(0.0, 0.1);
        self.paint(shape, |p| {
            let facing_up = (shape.distance(p - STEP) - shape.distance(p + STEP)) / (2.0 * STEP.y);
            let on_slope = ((shape.distance(p) + bevel.abs()) * 4.0 + 0.5).clamp(0.0, 1.0);
            lit(shader(p), 1.0 + on_slope * (0.55 * facing_up * bevel.signum() - 0.05))
        })
    }

    /// White with a dark outline, so that the game can tint it.
    pub fn outlined(&mut self, shape: &Shape) {
        self.fill(&shape.grown(0.55), BLACK.with_w(0.7)).fill(shape, WHITE);
    }

    /// One piece of an icon: outlined, bevelled and darker toward the bottom.
    pub fn part(&mut self, shape: &Shape, colour: Vec4) -> &mut Self {
        let height = (self.size.y / TEXELS_PER_UNIT) as f32;
        self.fill(&shape.grown(0.6), BLACK.with_w(0.85));
        self.emboss(shape, 0.6, |p| lit(colour, 1.15 - 0.35 * p.y / height))
    }
}

/// Sets cells of one size side by side, in rows of `columns`.
pub fn atlas(cells: &[Canvas], columns: u32) -> RgbaImage {
    let cell = cells[0].size;
    let rows = (cells.len() as u32).div_ceil(columns);
    RgbaImage::from_fn(cell.x * columns, cell.y * rows, |x, y| {
        let canvas = cells.get((y / cell.y * columns + x / cell.x) as usize);
        let at = (y % cell.y * cell.x + x % cell.x) as usize;
        let texel = canvas.map_or(Vec4::ZERO, |canvas| canvas.texels[at]);
        let colour = (texel.truncate() / texel.w.max(f32::EPSILON)).extend(texel.w);
        to_rgba8(colour)
    })
}

/// A row of square cells, `side` units wide: one for each of `items`.
pub fn row<T>(side: u32, items: &[T], draw: impl Fn(&mut Canvas, &T)) -> RgbaImage {
    let mut cells: Vec<_> = items.iter().map(|_| Canvas::new(side, side)).collect();
    cells.iter_mut().zip(items).for_each(|(cell, item)| draw(cell, item));
    atlas(&cells, cells.len() as u32)
}
