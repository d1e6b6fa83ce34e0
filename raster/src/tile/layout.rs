//! How a tile's pixels lie in memory: block by block, each with its sixteen in rows from the top.

use crate::bits::pair;
use crate::simd::{Floats, Group, Ints, Lanes, MAX_LANES, vectorize};
use crate::target::TilePixels;
use crate::tiling::{BLOCK, BLOCKS, COLUMNS, ROWS};
use glam::IVec2;

/// A bit for each block of a tile.
pub type BlockSet = u128;
pub const ALL_BLOCKS: BlockSet = BlockSet::MAX;

/// One word for each pixel of a tile.
pub type Pixels = [Group<u32>; BLOCKS];

/// Block and lane of one of a tile's pixels.
pub fn locate(pixel: IVec2) -> (usize, usize) {
    let (x, y) = (pixel.x as usize, pixel.y as usize);
    (y / BLOCK * COLUMNS + x / BLOCK, y % BLOCK * BLOCK + x % BLOCK)
}

static XS: [Group<f32>; COLUMNS] = table!(COLUMNS, |column| Group(table!(
    MAX_LANES,
    |lane| (column * BLOCK + lane % BLOCK) as f32
)));
static YS: [Group<f32>; ROWS] =
    table!(ROWS, |row| Group(table!(MAX_LANES, |lane| (row * BLOCK + lane / BLOCK) as f32)));
const LANE_PAIRS: [u32; MAX_LANES] =
    table!(MAX_LANES, |lane| pair((lane % BLOCK) as i32, (lane / BLOCK) as i32));
static BLOCK_PAIRS: [[u32; COLUMNS]; ROWS] = table!(ROWS, |row| table!(COLUMNS, |column| pair(
    (column * BLOCK) as i32,
    (row * BLOCK) as i32
)));

/// Where in the tile the pixels of one part of a block are.
#[inline(always)]
pub fn coordinates<L: Lanes>(block: usize, part: usize) -> [Floats<L>; 2] {
    // Parts of whole rows share their columns, which lets the compiler share their arithmetic.
    let first_alike = if L::COUNT >= BLOCK { 0 } else { part };
    let x = Floats::load(&XS[block % COLUMNS], first_alike);
    [x, Floats::load(&YS[block / COLUMNS % ROWS], part)]
}

/// The same as [`pair`]s.
#[inline(always)]
pub fn coordinate_pairs<L: Lanes>(block: usize, part: usize) -> Ints<L> {
    Ints::load(&LANE_PAIRS, part) | BLOCK_PAIRS.as_flattened()[block % BLOCKS]
}

/// Where in their block the pixels of one part are, as [`pair`]s.
#[inline(always)]
pub fn pairs_in_block<L: Lanes>(part: usize) -> Ints<L> {
    Ints::load(&LANE_PAIRS, part)
}

/// The same as column and row, each in both halves.
#[inline(always)]
pub fn doubled_in_block<L: Lanes>(part: usize) -> [Ints<L>; 2] {
    [pairs_in_block(part).spread_low16(), pairs_in_block(part).spread_high16()]
}

/// Where in the tile some blocks begin.
#[inline(always)]
pub fn first_pixels<L: Lanes>(blocks: Ints<L>) -> [Ints<L>; 2] {
    let (column, row) = (blocks & (COLUMNS as u32 - 1), blocks >> COLUMNS.ilog2() as i32);
    [column << BLOCK.ilog2() as i32, row << BLOCK.ilog2() as i32]
}

/// The top left pixels of one part of a row of blocks, as [`pair`]s.
#[inline(always)]
pub fn corner_pairs<L: Lanes>(row: usize, part: usize) -> Ints<L> {
    Ints::load(&BLOCK_PAIRS[row % ROWS], part)
}

pub fn fill<L: Lanes>(pixels: &mut Pixels, value: u32) {
    vectorize!(L, || pixels.fill(Group([value; MAX_LANES])));
}

/// Loads a tile from the target.
pub fn read_rows(pixels: &mut Pixels, target: &mut TilePixels) {
    for (y, row) in target.rows().enumerate() {
        let blocks = &mut pixels.as_chunks_mut::<COLUMNS>().0[y / BLOCK];
        let (pieces, rest) = row.as_chunks::<BLOCK>();
        for (block, piece) in blocks.iter_mut().zip(pieces) {
            block.0.as_chunks_mut().0[y % BLOCK] = *piece;
        }
        if let Some(block) = blocks.get_mut(pieces.len()) {
            block.0[y % BLOCK * BLOCK..][..rest.len()].copy_from_slice(rest);
        }
    }
}

/// Copies a finished tile to the target.
pub fn write_rows<L: Lanes>(pixels: &Pixels, target: &mut TilePixels) {
    vectorize!(L, || {
        for (y, row) in target.rows().enumerate() {
            let blocks = &pixels.as_chunks::<COLUMNS>().0[y / BLOCK];
            let piece = |column: usize| &blocks[column].as_chunks::<BLOCK>().0[y % BLOCK];
            let Some(whole) = row.as_chunks_mut().0.first_chunk_mut::<{ COLUMNS / BLOCK }>() else {
                (0..row.len()).for_each(|x| row[x] = piece(x / BLOCK)[x % BLOCK]);
                continue;
            };
            // The fewer the stores, the more cache lines the processor can wait for at once.
            for (group, to) in whole.iter_mut().enumerate() {
                for part in 0..L::PARTS {
                    let first = group * MAX_LANES + part * L::COUNT;
                    let words = Ints::<L>::load_words(
                        #[inline(always)]
                        |lane| piece((first + lane) / BLOCK)[(first + lane) % BLOCK],
                    );
                    words.store(to, part);
                }
            }
        }
    });
}
