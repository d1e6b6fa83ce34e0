//! A picture kept as runs of equal texels.
//!
//! The HUD's art is drawn for 4K and is mostly flat or clear, so this takes a seventh of the memory.

use crate::content::pixels;
use glam::UVec2;
use image::RgbaImage;
use std::ops::Range;

pub struct Runs {
    pub size: UVec2,
    rows: Vec<Box<[Run]>>,
}

#[derive(Clone, Copy)]
pub struct Run {
    from: u16,
    to: u16,
    pub texel: [u8; 4],
}

impl Run {
    pub fn columns(self) -> Range<usize> {
        self.from.into()..self.to.into()
    }
}

impl Runs {
    pub fn new(image: &RgbaImage) -> Self {
        let mut runs = Vec::new();
        let encode = |row: &[[u8; 4]]| {
            let mut to = 0;
            runs.clear();
            for equal in row.chunk_by(|a, b| a == b) {
                let from = to;
                to += equal.len() as u16;
                if equal[0][3] > 0 {
                    runs.push(Run { from, to, texel: equal[0] });
                }
            }
            Box::from(runs.as_slice())
        };
        let rows = pixels::texels(image).chunks(image.width() as usize).map(encode).collect();
        Self { size: image.dimensions().into(), rows }
    }

    /// From the left, with the clear ones left out.
    pub fn row(&self, y: u32) -> &[Run] {
        &self.rows[y as usize]
    }

    /// Those of a row that reach into some columns.
    pub fn within(&self, y: u32, columns: &Range<usize>) -> &[Run] {
        let row = self.row(y);
        let row = &row[row.partition_point(|run| run.columns().end <= columns.start)..];
        &row[..row.partition_point(|run| run.columns().start < columns.end)]
    }
}
