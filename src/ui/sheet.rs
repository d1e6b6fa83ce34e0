//! Grids of small pictures, and their resampling to the size at which they will be shown.

use crate::content::{Assets, pixels};
use anyhow::{Result, ensure};
use glam::{UVec2, Vec2};
use image::RgbaImage;
use raster::{Blend, Filter, MAX_SIDE, Material, Sampler, Texture, Wrap};

/// What a footprint's weights add up to. Two of them and two channels multiply within 32 bits.
const WHOLE: u32 = 256;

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
        let inked = |[red, .., alpha]: &[u8; 4]| *alpha >= 128 && *red >= 128;
        let reach = (0..size.y).fold(0, |reach, y| {
            let beyond = &self.row(first.y + y)[first.x as usize..][reach..size.x as usize];
            reach + beyond.iter().rposition(inked).map_or(0, |x| x + 1)
        });
        reach as f32 * self.cell.x / size.x as f32
    }

    /// Resamples it to `scale` pixels a unit. Each cell starts on a whole pixel.
    pub fn sheet(&self, scale: Vec2, blend: Blend, filter: Filter) -> Sheet {
        let cell = (self.cell * scale).ceil().as_uvec2().clamp(UVec2::ONE, MAX_SIDE / self.grid);
        let stored = self.texels_of(0).1;
        let step = stored.as_vec2() / (self.cell * scale);
        let taps = |axis: usize| -> Vec<Footprint> {
            let cover = |pixel: u32| {
                let mut footprint = Footprint::new(pixel % cell[axis], step[axis], stored[axis]);
                footprint.first += (pixel / cell[axis] * stored[axis]) as usize;
                footprint
            };
            (0..cell[axis] * self.grid[axis]).map(cover).collect()
        };
        let (columns, rows) = (taps(0), taps(1));
        let mut rgba = Vec::with_capacity(columns.len() * rows.len());
        let mut sums = vec![[0; 4]; self.image.width() as usize];
        for row in &rows {
            self.add_up(row, &mut sums);
            rgba.extend(columns.iter().map(|column| mean(column, &sums)));
        }
        let rgba = rgba.into_flattened();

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

    fn row(&self, y: u32) -> &[[u8; 4]] {
        let width = self.image.width() as usize;
        &pixels::texels(&self.image)[y as usize * width..][..width]
    }

    /// Sums each column of some rows. Colours count by their alpha, so that clear texels leave no
    /// fringe.
    fn add_up(&self, rows: &Footprint, sums: &mut [[u32; 4]]) {
        sums.fill([0; 4]);
        for (y, weight) in (rows.first as u32..).zip(&rows.weights) {
            // Most of a font is clear.
            for (sum, texel) in sums.iter_mut().zip(self.row(y)).filter(|(_, texel)| texel[3] > 0) {
                let cover = weight * u32::from(texel[3]);
                (0..3).for_each(|channel| sum[channel] += cover * u32::from(texel[channel]));
                sum[3] += cover;
            }
        }
    }
}

fn mean(columns: &Footprint, sums: &[[u32; 4]]) -> [u8; 4] {
    let mut total = [0; 4];
    let sums = sums[columns.first..].iter().zip(&columns.weights);
    for (sum, weight) in sums.filter(|(sum, _)| sum[3] > 0) {
        (0..4).for_each(|channel| total[channel] += sum[channel] * weight);
    }
    let [red, green, blue, cover @ (1..)] = total else { return [0; 4] };
    let share = |sum: u32, whole: u32| ((sum + whole / 2) / whole) as u8;
    [share(red, cover), share(green, cover), share(blue, cover), share(cover, WHOLE * WHOLE)]
}

impl Sheet {
    /// The texture coordinates of a place in a cell, given in pixels.
    pub fn uv(&self, index: u32, place: Vec2) -> Vec2 {
        let cell = UVec2::new(index % self.grid.x, index / self.grid.x);
        (cell.as_vec2() + place / self.cell) / self.grid.as_vec2()
    }
}

/// The texels under a pixel along one axis, and how much each counts.
struct Footprint {
    first: usize,
    weights: Vec<u32>,
}

impl Footprint {
    /// Of a pixel that is `step` texels wide, out of `count`. It covers at least one, which makes
    /// this a linear filter when it enlarges.
    fn new(pixel: u32, step: f32, count: u32) -> Self {
        let middle = ((pixel as f32 + 0.5) * step).min(count as f32 - 0.5);
        let reach = step.max(1.0) / 2.0;
        let (from, to) = ((middle - reach).max(0.0), (middle + reach).min(count as f32));
        let before = |edge: u32| {
            (((edge as f32).clamp(from, to) - from) / (to - from) * WHOLE as f32 + 0.5) as u32
        };
        let texels = from as u32..to.ceil() as u32;
        let weights = texels.map(|texel| before(texel + 1) - before(texel)).collect();
        Self { first: from as usize, weights }
    }
}
