//! A picture kept as runs of equal texels.
//!
//! The HUD's art is drawn for 4K and is mostly flat or clear, so this takes a twelfth of the memory.

use content::pixels::{self, Bitmap};
use glam::UVec2;
use std::ops::Range;

pub struct Runs {
    pub size: UVec2,
    colours: Vec<[u8; 4]>,
    rows: Vec<Row>,
}

struct Row {
    /// Where this row's colours start in [`Runs::colours`].
    first_colour: usize,
    /// The column after each run, and its colour.
    runs: Box<[[u16; 2]]>,
}

pub struct Run {
    pub columns: Range<usize>,
    pub texel: [u8; 4],
}

impl Runs {
    pub fn new(image: &Bitmap) -> Self {
        let size = UVec2::from(image.size());
        let (mut colours, mut scratch) = (Vec::new(), Vec::new());
        let rows = match image {
            Bitmap::Indexed(picture) => {
                colours.extend(picture.full_palette());
                let row = |row| Row { first_colour: 0, runs: encode(row, &mut scratch, u16::from) };
                picture.indices.chunks(size.x as usize).map(row).collect()
            }
            Bitmap::Full(image) => {
                let row = |row| {
                    let first_colour = colours.len();
                    let number = |texel| {
                        colours.push(texel);
                        (colours.len() - 1 - first_colour) as u16
                    };
                    Row { first_colour, runs: encode(row, &mut scratch, number) }
                };
                pixels::texels(image).chunks(size.x as usize).map(row).collect()
            }
        };
        Self { size, colours, rows }
    }

    /// Those of a row that reach into some columns, from the left, with the clear ones left out.
    pub fn within(&self, y: u32, columns: Range<usize>) -> impl Iterator<Item = Run> {
        let Row { first_colour, runs } = &self.rows[y as usize];
        let (before, runs) =
            runs.split_at(runs.partition_point(|&[end, _]| usize::from(end) <= columns.start));
        let mut start = before.last().map_or(0, |&[end, _]| usize::from(end));
        let colours = &self.colours[*first_colour..];
        let runs = runs.iter().map(move |&[end, colour]| Run {
            columns: std::mem::replace(&mut start, end.into())..end.into(),
            texel: colours[usize::from(colour)],
        });
        runs.take_while(move |run| run.columns.start < columns.end).filter(|run| run.texel[3] > 0)
    }
}

fn encode<T: Copy + Eq>(
    row: &[T],
    scratch: &mut Vec<[u16; 2]>,
    mut colour: impl FnMut(T) -> u16,
) -> Box<[[u16; 2]]> {
    let mut end = 0;
    scratch.clear();
    while let Some(&first) = row.get(end) {
        end += 1 + leading(first, &row[end + 1..]);
        scratch.push([end as u16, colour(first)]);
    }
    scratch.as_slice().into()
}

/// How many of `value` a row starts with. Four indices are compared as one word.
fn leading<T: Copy + Eq>(value: T, row: &[T]) -> usize {
    let skipped = 4 * row.as_chunks().0.iter().take_while(|&&four| four == [value; 4]).count();
    skipped + row[skipped..].iter().take_while(|&&one| one == value).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use asset_packer::Picture;

    #[test]
    fn the_runs_in_some_columns_are_the_same_however_the_image_was_stored() {
        let (red, blue) = ([255, 0, 0, 255], [0, 0, 255, 9]);
        let indices = [[1; 12], [1, 1, 0, 2, 2, 2, 2, 2, 2, 0, 1, 2]].concat();
        let palette = vec![[0; 4], red, blue];
        let indexed = Bitmap::Indexed(Picture { width: 12, height: 2, palette, indices });
        for runs in [Runs::new(&indexed), Runs::new(&Bitmap::Full(indexed.into_image()))] {
            let found = Vec::from_iter(runs.within(1, 2..11).map(|run| (run.columns, run.texel)));
            assert_eq!(found, [(3..9, blue), (10..11, red)]);
        }
    }
}
