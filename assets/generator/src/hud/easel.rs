//! Paints shapes into one cell of a sheet.

use super::shape::Shape;
use glam::{UVec2, Vec2, Vec3, Vec4};
use image::{Rgba, RgbaImage};

const TEXELS_PER_UNIT: u32 = 6;

pub const BLACK: Vec4 = Vec4::W;
pub const WHITE: Vec4 = Vec4::ONE;

pub fn rgb(hex: u32) -> Vec4 {
    let [_, r, g, b] = hex.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
    Vec4::new(r, g, b, 1.0)
}

/// The same colour, brighter or darker.
pub fn lit(colour: Vec4, light: f32) -> Vec4 {
    (colour.truncate() * light).min(Vec3::ONE).extend(colour.w)
}

pub struct Easel {
    size: UVec2,
    /// Multiplied by alpha.
    texels: Vec<Vec4>,
}

impl Easel {
    /// A clear cell of this many units.
    pub fn new(width: u32, height: u32) -> Self {
        let size = UVec2::new(width, height) * TEXELS_PER_UNIT;
        Self { size, texels: vec![Vec4::ZERO; size.element_product() as usize] }
    }

    /// Covers `shape` with whatever colour `ink` gives for each place.
    pub fn paint(&mut self, shape: &Shape, ink: impl Fn(Vec2) -> Vec4) -> &mut Self {
        let density = TEXELS_PER_UNIT as f32;
        for (index, texel) in (0..).zip(&mut self.texels) {
            let place = UVec2::new(index % self.size.x, index / self.size.x);
            let point = (place.as_vec2() + 0.5) / density;
            let coverage = (0.5 - shape.distance(point) * density).min(1.0);
            if coverage > 0.0 {
                let colour = ink(point);
                *texel = texel.lerp(colour.with_w(1.0), coverage * colour.w);
            }
        }
        self
    }

    pub fn fill(&mut self, shape: &Shape, colour: Vec4) -> &mut Self {
        self.paint(shape, |_| colour)
    }

    /// Fills a shape whose edge slopes and is lit from above. A negative `bevel` sinks it.
    pub fn emboss(&mut self, shape: &Shape, bevel: f32, ink: impl Fn(Vec2) -> Vec4) -> &mut Self {
        const STEP: Vec2 = Vec2::new(0.0, 0.1);
        self.paint(shape, |p| {
            let facing_up = (shape.distance(p - STEP) - shape.distance(p + STEP)) / (2.0 * STEP.y);
            let on_slope = ((shape.distance(p) + bevel.abs()) * 4.0 + 0.5).clamp(0.0, 1.0);
            lit(ink(p), 1.0 + on_slope * (0.55 * facing_up * bevel.signum() - 0.05))
        })
    }

    /// One piece of an icon: outlined, bevelled and darker toward the bottom.
    pub fn part(&mut self, shape: &Shape, colour: Vec4) -> &mut Self {
        let height = (self.size.y / TEXELS_PER_UNIT) as f32;
        self.fill(&shape.grown(0.6), BLACK.with_w(0.85));
        self.emboss(shape, 0.6, |p| lit(colour, 1.15 - 0.35 * p.y / height))
    }
}

/// Sets cells of one size side by side, in rows of `columns`.
pub fn sheet(cells: &[Easel], columns: u32) -> RgbaImage {
    let cell = cells[0].size;
    let rows = (cells.len() as u32).div_ceil(columns);
    RgbaImage::from_fn(cell.x * columns, cell.y * rows, |x, y| {
        let easel = cells.get((y / cell.y * columns + x / cell.x) as usize);
        let at = (y % cell.y * cell.x + x % cell.x) as usize;
        let texel = easel.map_or(Vec4::ZERO, |easel| easel.texels[at]);
        let colour = (texel.truncate() / texel.w.max(f32::EPSILON)).extend(texel.w);
        Rgba((colour * 255.0 + 0.5).to_array().map(|channel| channel as u8))
    })
}
