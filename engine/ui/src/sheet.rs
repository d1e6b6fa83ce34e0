//! Sprite sheets, and their resampling to the size at which they will be shown.

use anyhow::{Result, ensure};
use content::Assets;
use content::pixels::Bitmap;
use glam::{UVec2, UVec4, Vec2};
use raster::{Blend, Filter, MAX_SIDE, Material, Sampler, Texture, Wrap};
use std::cell::{Ref, RefCell};
use std::ops::Range;

/// What a footprint's weights add up to. Two of them and two channels multiply within 32 bits.
const WEIGHT_SUM: u32 = 256;

/// A sheet as it is stored, at any resolution.
pub struct SpriteSheet {
    image: Bitmap,
    /// Columns and rows of cells.
    grid: UVec2,
    /// The size of a cell, in units.
    cell: Vec2,
}

/// A sheet at the size of the screen's pixels.
pub struct ScaledSheet {
    pub material: Material,
    /// The size of a cell, in pixels.
    pub cell: Vec2,
    grid: UVec2,
}

impl SpriteSheet {
    pub fn load(assets: &Assets, name: &str, grid: UVec2, cell: Vec2) -> Result<Self> {
        let image = assets.bitmap(name)?;
        let (width, height) = image.size();
        let UVec2 { x: columns, y: rows } = grid;
        ensure!(
            width.is_multiple_of(columns) && height.is_multiple_of(rows),
            "{name} must divide evenly into {columns} columns and {rows} rows"
        );
        Ok(Self::new(image, grid, cell))
    }

    /// `image` divides evenly into the `grid`.
    pub fn new(image: Bitmap, grid: UVec2, cell: Vec2) -> Self {
        Self { image, grid, cell }
    }

    /// The size of a cell, in units.
    pub fn cell(&self) -> Vec2 {
        self.cell
    }

    pub fn rows(&self) -> u32 {
        self.grid.y
    }

    /// The texture coordinates, in the stored image, of a place in a cell, given in units.
    pub fn uv(&self, index: u32, place: Vec2) -> Vec2 {
        let (first, size) = self.texels_of(index);
        (first.as_vec2() + place / self.cell * size.as_vec2()) / (size * self.grid).as_vec2()
    }

    /// How far the bright, solid part of a cell reaches from its left edge, in units.
    pub fn ink_width(&self, index: u32) -> f32 {
        let (first, size) = self.texels_of(index);
        let mut end = first.x as usize;
        for y in first.y..first.y + size.y {
            self.image.scan_row(y, end..(first.x + size.x) as usize, |x, [red, .., alpha]| {
                if red >= 128 && alpha >= 128 {
                    end = x + 1;
                }
            });
        }
        (end as u32 - first.x) as f32 * self.cell.x / size.x as f32
    }

    /// Resamples it to `scale` pixels a unit. Each cell starts on a whole pixel.
    pub fn scaled(&self, scale: Vec2, blend: Blend, filter: Filter) -> ScaledSheet {
        self.scaled_rows(0..self.rows(), scale, blend, filter)
    }

    /// The same, for some rows of cells.
    pub fn scaled_rows(
        &self,
        rows: Range<u32>,
        scale: Vec2,
        blend: Blend,
        filter: Filter,
    ) -> ScaledSheet {
        let (skipped, grid) = (UVec2::new(0, rows.start), self.grid.with_y(rows.len() as u32));
        let cell = (self.cell * scale).ceil().as_uvec2().clamp(UVec2::ONE, MAX_SIDE / self.grid);
        let stored = self.texels_of(0).1;
        let step = stored.as_vec2() / (self.cell * scale);
        let taps = |axis: usize| -> Vec<Footprint> {
            let cover = |pixel: u32| {
                let mut footprint = Footprint::new(pixel % cell[axis], step[axis], stored[axis]);
                footprint.first += ((skipped[axis] + pixel / cell[axis]) * stored[axis]) as usize;
                footprint
            };
            (0..cell[axis] * grid[axis]).map(cover).collect()
        };
        let (columns, rows) = (taps(0), taps(1));
        let mut rgba = Vec::with_capacity(columns.len() * rows.len());
        let mut sums = vec![UVec4::ZERO; self.image.size().0 as usize];
        for row in &rows {
            self.sum_rows(row, &mut sums);
            rgba.extend(columns.iter().map(|column| mean(column, &sums)));
        }
        let rgba = rgba.into_flattened();

        let mut sampler = Sampler::new(filter, Wrap::Repeat);
        sampler.mipmaps = false;
        let texture = Texture::new(columns.len() as u32, rows.len() as u32, &rgba, sampler)
            .expect("its sides were clamped");
        let material = Material::textured(&texture).with_blend(blend);
        ScaledSheet { material, cell: cell.as_vec2(), grid }
    }

    /// A cell's first texel, and its size.
    fn texels_of(&self, index: u32) -> (UVec2, UVec2) {
        let size = UVec2::from(self.image.size()) / self.grid;
        (UVec2::new(index % self.grid.x, index / self.grid.x) * size, size)
    }

    /// Sums each column of some rows. Colours count by their alpha, so that clear texels leave no
    /// fringe.
    fn sum_rows(&self, rows: &Footprint, sums: &mut [UVec4]) {
        sums.fill(UVec4::ZERO);
        for (y, weight) in (rows.first as u32..).zip(&rows.weights) {
            self.image.scan_row(y, 0..sums.len(), |x, [red, green, blue, alpha]| {
                if alpha > 0 {
                    let colour = UVec4::new(red.into(), green.into(), blue.into(), 1);
                    sums[x] += colour * (weight * u32::from(alpha));
                }
            });
        }
    }
}

fn mean(columns: &Footprint, sums: &[UVec4]) -> [u8; 4] {
    let sums = sums[columns.first..].iter().zip(&columns.weights);
    // Most of a font is clear.
    let total: UVec4 = sums.filter(|(sum, _)| sum.w > 0).map(|(sum, weight)| sum * weight).sum();
    let [red, green, blue, cover @ (1..)] = total.to_array() else { return [0; 4] };
    let share = |sum: u32, whole: u32| ((sum + whole / 2) / whole) as u8;
    [
        share(red, cover),
        share(green, cover),
        share(blue, cover),
        share(cover, WEIGHT_SUM * WEIGHT_SUM),
    ]
}

impl ScaledSheet {
    /// The texture coordinates of a place in a cell, given in pixels.
    pub fn uv(&self, index: u32, place: Vec2) -> Vec2 {
        let cell = UVec2::new(index % self.grid.x, index / self.grid.x);
        (cell.as_vec2() + place / self.cell) / self.grid.as_vec2()
    }
}

/// A sprite sheet that is resampled whenever the picture's scale changes.
pub struct SheetCache {
    source: SpriteSheet,
    blend: Blend,
    scaled: RefCell<Option<(Vec2, ScaledSheet)>>,
}

impl SheetCache {
    pub fn new(source: SpriteSheet, blend: Blend) -> Self {
        Self { source, blend, scaled: RefCell::new(None) }
    }

    /// The sheet at `scale` pixels a unit.
    pub fn at(&self, scale: Vec2) -> Ref<'_, ScaledSheet> {
        if self.scaled.borrow().as_ref().is_none_or(|(made_for, _)| *made_for != scale) {
            self.scaled
                .replace(Some((scale, self.source.scaled(scale, self.blend, Filter::Nearest))));
        }
        Ref::map(self.scaled.borrow(), |scaled| &scaled.as_ref().expect("it was just made").1)
    }
}

/// The texels under a pixel along one axis, and how much each counts.
struct Footprint {
    first: usize,
    weights: Vec<u32>,
}

impl Footprint {
    /// The footprint of a pixel that is `step` texels wide, out of `count`. It covers at least one, which makes
    /// this a linear filter when it enlarges.
    fn new(pixel: u32, step: f32, count: u32) -> Self {
        let middle = ((pixel as f32 + 0.5) * step).min(count as f32 - 0.5);
        let reach = step.max(1.0) / 2.0;
        let (from, to) = ((middle - reach).max(0.0), (middle + reach).min(count as f32));
        let before = |edge: u32| {
            (((edge as f32).clamp(from, to) - from) / (to - from) * WEIGHT_SUM as f32 + 0.5) as u32
        };
        let texels = from as u32..to.ceil() as u32;
        let weights = texels.map(|texel| before(texel + 1) - before(texel)).collect();
        Self { first: from as usize, weights }
    }
}
