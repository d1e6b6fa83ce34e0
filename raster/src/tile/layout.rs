//! How the target is cut into tiles, and a tile into blocks.
//!
//! A block is 4x4 pixels whatever the lane count, so that choices made per block are the same on
//! every back end. Its sixteen values lie together, in rows from the top.

use crate::simd::{Floats, Ints, Lanes, Sixteen, WIDEST, prefetch};
use crate::target::TilePixels;
use crate::triangle::pair;
use glam::{IVec2, UVec2};

/// The side of a block in pixels.
pub const SIDE: usize = 4;
/// Blocks across a tile. One group of lanes can look at a whole row of them.
pub const COLUMNS: usize = WIDEST;
pub const ROWS: usize = 8;
pub const BLOCKS: usize = COLUMNS * ROWS;
/// The size of a tile in pixels.
pub const TILE: IVec2 = IVec2::new((COLUMNS * SIDE) as i32, (ROWS * SIDE) as i32);

/// A bit for each block of a tile.
pub type BlockSet = u128;
pub const ALL_BLOCKS: BlockSet = BlockSet::MAX;

/// One word for each pixel of a tile.
pub type Pixels = [Sixteen<u32>; BLOCKS];

#[derive(Clone, Copy, Debug, Default)]
pub struct TileGrid {
    across: usize,
    down: usize,
}

impl TileGrid {
    pub fn covering(size: UVec2) -> Self {
        let last = Self::tile_at(size.as_ivec2() - 1);
        Self { across: last.x as usize + 1, down: last.y as usize + 1 }
    }

    pub fn len(self) -> usize {
        self.across * self.down
    }

    /// Column and row of the tile that holds a pixel of the target.
    #[inline(always)]
    pub fn tile_at(pixel: IVec2) -> IVec2 {
        (pixel.as_uvec2() / TILE.as_uvec2()).as_ivec2()
    }

    #[inline(always)]
    pub fn index(self, tile: IVec2) -> u32 {
        tile.y as u32 * self.across as u32 + tile.x as u32
    }

    /// A tile's top left pixel.
    pub fn origin(self, index: usize) -> IVec2 {
        IVec2::new((index % self.across) as i32, (index / self.across) as i32) * TILE
    }
}

/// Block and lane of one of a tile's pixels.
pub fn locate(pixel: IVec2) -> (usize, usize) {
    let (x, y) = (pixel.x as usize, pixel.y as usize);
    (y / SIDE * COLUMNS + x / SIDE, y % SIDE * SIDE + x % SIDE)
}

static XS: [Sixteen<f32>; COLUMNS] =
    table!(COLUMNS, |column| Sixteen(table!(WIDEST, |lane| (column * SIDE + lane % SIDE) as f32)));
static YS: [Sixteen<f32>; ROWS] =
    table!(ROWS, |row| Sixteen(table!(WIDEST, |lane| (row * SIDE + lane / SIDE) as f32)));
const LANE_PAIRS: [u32; WIDEST] =
    table!(WIDEST, |lane| pair((lane % SIDE) as i32, (lane / SIDE) as i32));
static BLOCK_PAIRS: [[u32; COLUMNS]; ROWS] =
    table!(ROWS, |row| table!(COLUMNS, |column| pair((column * SIDE) as i32, (row * SIDE) as i32)));

/// Where in the tile the pixels of one part of a block are.
#[inline(always)]
pub fn coordinates<L: Lanes>(block: usize, part: usize) -> [Floats<L>; 2] {
    // Parts of whole rows share their columns, which lets the compiler share their arithmetic.
    let first_alike = if L::COUNT >= SIDE { 0 } else { part };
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
    [column << SIDE.ilog2() as i32, row << SIDE.ilog2() as i32]
}

/// The top left pixels of one part of a row of blocks, as [`pair`]s.
#[inline(always)]
pub fn corner_pairs<L: Lanes>(row: usize, part: usize) -> Ints<L> {
    Ints::load(&BLOCK_PAIRS[row % ROWS], part)
}

pub fn fill<L: Lanes>(pixels: &mut Pixels, value: u32) {
    L::enter(
        #[inline(always)]
        || pixels.fill(Sixteen([value; WIDEST])),
    );
}

/// Where a tile will be written. It is never read or written through this.
#[derive(Clone, Copy)]
pub struct Destination {
    pub first: *const u32,
    pub stride: usize,
}

impl Destination {
    /// A tile has as many cache lines as blocks. Asking for one as each block is shaded spares
    /// [`write_rows`] a wait for them all.
    #[inline(always)]
    pub fn prefetch(self, block: usize) {
        let (row, line) = (block / SIDE, block % SIDE);
        prefetch(
            self.first.wrapping_add(row.wrapping_mul(self.stride)).wrapping_add(line * WIDEST),
        );
    }
}

/// Starts a tile with what the target holds.
pub fn read_rows(pixels: &mut Pixels, target: &mut TilePixels) {
    for (y, row) in target.rows().enumerate() {
        let blocks = &mut pixels.as_chunks_mut::<COLUMNS>().0[y / SIDE];
        let (pieces, rest) = row.as_chunks::<SIDE>();
        for (block, piece) in blocks.iter_mut().zip(pieces) {
            block.0.as_chunks_mut().0[y % SIDE] = *piece;
        }
        if let Some(block) = blocks.get_mut(pieces.len()) {
            block.0[y % SIDE * SIDE..][..rest.len()].copy_from_slice(rest);
        }
    }
}

/// Copies a finished tile to the target.
pub fn write_rows<L: Lanes>(pixels: &Pixels, target: &mut TilePixels) {
    L::enter(
        #[inline(always)]
        || {
            for (y, row) in target.rows().enumerate() {
                let blocks = &pixels.as_chunks::<COLUMNS>().0[y / SIDE];
                let piece = |column: usize| &blocks[column].as_chunks::<SIDE>().0[y % SIDE];
                let Some(whole) = row.as_chunks_mut().0.first_chunk_mut::<{ COLUMNS / SIDE }>()
                else {
                    (0..row.len()).for_each(|x| row[x] = piece(x / SIDE)[x % SIDE]);
                    continue;
                };
                // The fewer the stores, the more cache lines the processor can wait for at once.
                for (group, to) in whole.iter_mut().enumerate() {
                    for part in 0..L::PARTS {
                        let first = group * WIDEST + part * L::COUNT;
                        let words = Ints::<L>::load_words(
                            #[inline(always)]
                            |lane| piece((first + lane) / SIDE)[(first + lane) % SIDE],
                        );
                        words.store(to, part);
                    }
                }
            }
        },
    );
}
