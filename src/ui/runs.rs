//! A picture kept as runs of equal texels.
//!
//! The HUD's art is drawn for 4K and is mostly flat or clear, so this takes a seventh of the memory.

use crate::content::pixels::{self, Bitmap};
use glam::UVec2;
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
    pub fn new(image: &Bitmap) -> Self {
        let size = UVec2::from(image.size());
        let rows = match image {
            Bitmap::Indexed(picture) => {
                let palette = picture.full_palette();
                encode(&picture.indices, size.x, |index| palette[usize::from(index)])
            }
            Bitmap::Full(image) => encode(pixels::texels(image), size.x, |texel| texel),
        };
        Self { size, rows }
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

fn encode<T: Copy + Eq>(
    stored: &[T],
    width: u32,
    colour: impl Fn(T) -> [u8; 4],
) -> Vec<Box<[Run]>> {
    let mut runs = Vec::new();
    let encode_row = |row: &[T]| {
        let mut from = 0;
        runs.clear();
        while let Some(&first) = row.get(from) {
            let (to, texel) = (from + 1 + leading(first, &row[from + 1..]), colour(first));
            if texel[3] > 0 {
                runs.push(Run { from: from as u16, to: to as u16, texel });
            }
            from = to;
        }
        Box::from(runs.as_slice())
    };
    stored.chunks(width as usize).map(encode_row).collect()
}

/// How many of `value` a row starts with. Four indices are compared as one word.
fn leading<T: Copy + Eq>(value: T, row: &[T]) -> usize {
    let skipped = 4 * row.as_chunks().0.iter().take_while(|&&four| four == [value; 4]).count();
    skipped + row[skipped..].iter().take_while(|&&one| one == value).count()
}
