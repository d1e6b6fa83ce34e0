//! How a tile's pixels lie in memory: block by block, each with its sixteen in rows from the top.

use crate::bits::{BOTH, pair};
use crate::simd::{Group, Ints, Lanes, MAX_LANES, vectorize};
use crate::target::{TilePixels, TilePrefetcher};
use crate::tiling::{BLOCK, BLOCKS, COLUMNS, ROWS};
use glam::IVec2;

/// One word for each pixel of a tile.
pub type Pixels = [Group<u32>; BLOCKS];

/// The top byte of a tile's pixel, which is the opposite of alpha.
pub const TRANSPARENT: u32 = 0xff << 24;

/// Block and lane of one of a tile's pixels.
pub fn locate(pixel: IVec2) -> (usize, usize) {
    let (x, y) = (pixel.x as usize, pixel.y as usize);
    (y / BLOCK * COLUMNS + x / BLOCK, y % BLOCK * BLOCK + x % BLOCK)
}

const LANE_COLUMNS: [u32; MAX_LANES] = table!(MAX_LANES, |lane| (lane % BLOCK) as u32);
const LANE_ROWS: [u32; MAX_LANES] = table!(MAX_LANES, |lane| (lane / BLOCK) as u32);
const LANE_PAIRS: [u32; MAX_LANES] =
    table!(MAX_LANES, |lane| pair((lane % BLOCK) as i32, (lane / BLOCK) as i32));
static BLOCK_PAIRS: [[u32; COLUMNS]; ROWS] = table!(ROWS, |row| table!(COLUMNS, |column| pair(
    (column * BLOCK) as i32,
    (row * BLOCK) as i32
)));

/// Column and row in their block of the pixels of one part.
#[inline(always)]
pub fn in_block<L: Lanes>(part: usize) -> [Ints<L>; 2] {
    [Ints::load(&LANE_COLUMNS, part), Ints::load(&LANE_ROWS, part)]
}

/// Where in the tile they are, as [`pair`]s.
#[inline(always)]
pub fn coordinate_pairs<L: Lanes>(block: usize, part: usize) -> Ints<L> {
    Ints::load(&LANE_PAIRS, part) | BLOCK_PAIRS.as_flattened()[block % BLOCKS]
}

/// A pixel of a block in each lane.
#[derive(Clone, Copy)]
pub struct InBlock<L: Lanes> {
    /// As a [`pair`].
    pub place: Ints<L>,
    /// Column and row, each in both halves.
    pub doubled: [Ints<L>; 2],
}

impl<L: Lanes> InBlock<L> {
    #[inline(always)]
    pub fn part(part: usize) -> Self {
        let place = Ints::load(&LANE_PAIRS, part);
        Self { place, doubled: [place.spread_low16(), place.spread_high16()] }
    }

    /// Given the index of each in the block.
    #[inline(always)]
    pub fn of_lanes(lanes: Ints<L>) -> Self {
        let lanes = lanes.spread_low16();
        let doubled @ [x, y] =
            [lanes & ((BLOCK as u32 - 1) * BOTH), lanes.shr16(BLOCK.ilog2() as i32)];
        Self { place: x.join16(y), doubled }
    }
}

/// Negative for the pixels of one part that a block's `mask` has. It must be in the high half.
#[inline(always)]
pub fn mask_to_signs<L: Lanes>(mask: Ints<L>, part: usize) -> Ints<L> {
    const FACTORS: [u32; MAX_LANES] = table!(MAX_LANES, |lane| 1 << (31 - lane));
    mask.mul_low16(Ints::load(&FACTORS, part))
}

/// Where in the tile some blocks begin.
#[inline(always)]
pub fn first_pixels<L: Lanes>(blocks: Ints<L>) -> [Ints<L>; 2] {
    let (column, row) = (blocks & (COLUMNS as u32 - 1), blocks >> COLUMNS.ilog2() as i32);
    [column << BLOCK.ilog2() as i32, row << BLOCK.ilog2() as i32]
}

pub fn fill<L: Lanes>(pixels: &mut Pixels, value: u32) {
    vectorize!(L, || pixels.fill(Group([value; MAX_LANES])));
}

/// Turns transparency into alpha, or back.
pub fn invert_alpha<L: Lanes>(pixels: &mut Pixels) {
    let words = bytemuck::cast_slice_mut::<_, u32>(pixels);
    vectorize!(L, || words.iter_mut().for_each(|pixel| *pixel ^= TRANSPARENT));
}

/// Fills a tile of the target.
pub fn fill_rows<L: Lanes>(color: u32, target: &mut TilePixels) {
    let mut prefetcher = target.prefetcher();
    prefetcher.advance(4);
    vectorize!(L, || for row in target.rows() {
        prefetcher.advance(1);
        row.fill(color);
    });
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
pub fn write_rows<L: Lanes>(
    pixels: &Pixels,
    target: &mut TilePixels,
    prefetcher: &mut TilePrefetcher,
) {
    prefetcher.advance(4);
    vectorize!(L, || {
        for (y, row) in target.rows().enumerate() {
            prefetcher.advance(1);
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
