//! A font at the size of the screen's pixels.

#[cfg(test)]
mod tests;

use super::font::{COLUMNS, Font};
use super::sheet::Sheet;
use glam::Vec2;
use raster::{Blend, Filter};
use std::cell::OnceCell;
use std::ops::Range;

pub struct Lettering {
    /// The length of the font's unit in the layout's.
    pub unit: f32,
    /// Pixels for each of the font's units.
    scale: Vec2,
    /// Each sheet is made when it is first needed.
    ascii: OnceCell<Sheet>,
    /// The larger part, which most pictures never need.
    rest: OnceCell<Sheet>,
}

impl Lettering {
    pub fn new(unit: f32, scale: Vec2) -> Self {
        Self { unit, scale, ascii: OnceCell::new(), rest: OnceCell::new() }
    }

    /// The sheet that has a cell of `font`, and the cell's index there.
    pub fn find(&self, font: &Font, cell: u32) -> (&Sheet, u32) {
        let ascii = || sheet(font, 0..font.ascii_rows, self.scale);
        let rest = || sheet(font, font.ascii_rows..font.artwork.rows(), self.scale);
        match cell.checked_sub(font.ascii_rows * COLUMNS) {
            None => (self.ascii.get_or_init(ascii), cell),
            Some(cell) => (self.rest.get_or_init(rest), cell),
        }
    }
}

fn sheet(font: &Font, rows: Range<u32>, scale: Vec2) -> Sheet {
    font.artwork.sheet_of_rows(rows, scale, Blend::Alpha, Filter::Nearest)
}
