//! A font's glyphs, resampled to the size of the screen's pixels.

use super::font::{COLUMNS, Font};
use super::sheet::ScaledSheet;
use glam::Vec2;
use raster::{Blend, Filter};
use std::cell::OnceCell;
use std::ops::Range;

pub struct GlyphCache {
    /// The length of the font's unit in the layout's.
    pub unit: f32,
    /// Pixels for each of the font's units.
    scale: Vec2,
    /// Each sheet is made when it is first needed.
    ascii: OnceCell<ScaledSheet>,
    /// The larger part, which most pictures never need.
    rest: OnceCell<ScaledSheet>,
}

impl GlyphCache {
    pub fn new(unit: f32, scale: Vec2) -> Self {
        Self { unit, scale, ascii: OnceCell::new(), rest: OnceCell::new() }
    }

    /// The sheet that has a cell of `font`, and the cell's index there.
    pub fn find(&self, font: &Font, cell: u32) -> (&ScaledSheet, u32) {
        let ascii = || sheet(font, 0..font.ascii_rows, self.scale);
        let rest = || sheet(font, font.ascii_rows..font.sheet.rows(), self.scale);
        match cell.checked_sub(font.ascii_rows * COLUMNS) {
            None => (self.ascii.get_or_init(ascii), cell),
            Some(cell) => (self.rest.get_or_init(rest), cell),
        }
    }
}

fn sheet(font: &Font, rows: Range<u32>, scale: Vec2) -> ScaledSheet {
    font.sheet.scaled_rows(rows, scale, Blend::Alpha, Filter::Nearest)
}
