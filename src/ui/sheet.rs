//! Grids of small pictures, and their resampling to the size at which they will be shown.

use crate::content::Assets;
use anyhow::{Result, ensure};
use glam::{UVec2, Vec2, Vec4};
use image::RgbaImage;
use raster::{Blend, Filter, MAX_SIDE, Material, Sampler, Texture, Wrap};

/// A sheet as it is stored, at any resolution.
pub struct Artwork {
    image: RgbaImage,
    /// Columns and rows of cells.
    grid: UVec2,
    /// In units.
    cell: Vec2,
}

/// A sheet at the size of the screen's pixels.
pub struct Sheet {
    pub material: Material,
    /// Of one cell, in pixels.
    pub cell: Vec2,
    grid: UVec2,
}

impl Artwork {
    pub fn load(assets: &Assets, name: &str, grid: UVec2, cell: Vec2) -> Result<Self> {
        let image = assets.image(name)?;
        let UVec2 { x: columns, y: rows } = grid;
        ensure!(
            image.width().is_multiple_of(columns) && image.height().is_multiple_of(rows),
            "{name} must divide evenly into {columns} columns and {rows} rows"
        );
        Ok(Self::new(image, grid, cell))
    }

    /// `image` divides evenly into the `grid`.
    pub fn new(image: RgbaImage, grid: UVec2, cell: Vec2) -> Self {
        Self { image, grid, cell }
    }

    /// The size of a cell, in units.
    pub fn cell(&self) -> Vec2 {
        self.cell
    }

    /// The texture coordinates, in the stored image, of a place in a cell, given in units.
    pub fn uv(&self, index: u32, place: Vec2) -> Vec2 {
        let (first, size) = self.texels_of(index);
        (first.as_vec2() + place / self.cell * size.as_vec2()) / (size * self.grid).as_vec2()
    }

    /// How far the bright, solid part of a cell reaches from its left edge, in units.
    pub fn ink_width(&self, index: u32) -> f32 {
        let (first, size) = self.texels_of(index);
        let inked = |x: &u32| {
            let column = (0..size.y).map(|y| self.image[(first.x + x, first.y + y)].0);
            column.into_iter().any(|[red, .., alpha]| red.min(alpha) >= 128)
        };
        (0..size.x).rfind(inked).map_or(0.0, |x| (x + 1) as f32 * self.cell.x / size.x as f32)
    }

    /// Resamples it to `scale` pixels a unit. Each cell starts on a whole pixel.
    pub fn sheet(&self, scale: Vec2, blend: Blend, filter: Filter) -> Sheet {
        let cell = (self.cell * scale).ceil().as_uvec2().clamp(UVec2::ONE, MAX_SIDE / self.grid);
        let stored = self.texels_of(0).1;
        let step = stored.as_vec2() / (self.cell * scale);
        let taps = |axis: usize| -> Vec<Vec<(u32, f32)>> {
            let cover = |pixel: u32| {
                let first = pixel / cell[axis] * stored[axis];
                let texels = footprint(pixel % cell[axis], step[axis], stored[axis]);
                texels.map(|(texel, weight)| (first + texel, weight)).collect()
            };
            (0..cell[axis] * self.grid[axis]).map(cover).collect()
        };
        let (columns, rows) = (taps(0), taps(1));
        let pixels = rows.iter().flat_map(|row| columns.iter().map(move |column| (column, row)));
        let rgba: Vec<u8> = pixels.flat_map(|(column, row)| self.mean(column, row)).collect();

        let mut sampler = Sampler::new(filter, Wrap::Repeat);
        sampler.mipmaps = false;
        let texture = Texture::new(columns.len() as u32, rows.len() as u32, &rgba, sampler)
            .expect("its sides were clamped");
        let material = Material::textured(&texture).with_blend(blend);
        Sheet { material, cell: cell.as_vec2(), grid: self.grid }
    }

    /// A cell's first texel, and its size.
    fn texels_of(&self, index: u32) -> (UVec2, UVec2) {
        let size = UVec2::from(self.image.dimensions()) / self.grid;
        (UVec2::new(index % self.grid.x, index / self.grid.x) * size, size)
    }

    /// Colours count by their alpha, so that clear texels leave no fringe.
    fn mean(&self, columns: &[(u32, f32)], rows: &[(u32, f32)]) -> [u8; 4] {
        let (mut sum, mut area) = (Vec4::ZERO, 0.0);
        for &(y, height) in rows {
            for &(x, width) in columns {
                // Most of a font is clear.
                if let texel @ [.., 1..=255] = self.image[(x, y)].0 {
                    let texel = Vec4::from_array(texel.map(f32::from));
                    sum += texel.with_w(1.0) * (texel.w * width * height);
                }
                area += width * height;
            }
        }
        let mean = (sum / sum.w.max(f32::EPSILON)).with_w(sum.w / area);
        (mean + 0.5).to_array().map(|channel| channel as u8)
    }
}

impl Sheet {
    /// The texture coordinates of a place in a cell, given in pixels.
    pub fn uv(&self, index: u32, place: Vec2) -> Vec2 {
        let cell = UVec2::new(index % self.grid.x, index / self.grid.x);
        (cell.as_vec2() + place / self.cell) / self.grid.as_vec2()
    }
}

/// The texels, out of `count`, under a pixel that is `step` of them wide, and how much of each.
/// A footprint of at least one texel makes this a linear filter when it enlarges.
fn footprint(pixel: u32, step: f32, count: u32) -> impl Iterator<Item = (u32, f32)> {
    let middle = ((pixel as f32 + 0.5) * step).min(count as f32 - 0.5);
    let (from, to) = (middle - step.max(1.0) / 2.0, middle + step.max(1.0) / 2.0);
    (from as u32..(to.ceil() as u32).min(count))
        .map(move |texel| (texel, to.min(texel as f32 + 1.0) - from.max(texel as f32)))
}
