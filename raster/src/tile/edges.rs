//! The edges of a batch of triangles within one tile, as exact 32-bit functions of the pixel.
//!
//! A function is negative for the pixels outside its edge. Its steps have up to 24 bits, and SSE2
//! multiplies only 16, so those of a long edge are split into a coarse and a fine part.

use super::batch::BatchCorners;
use super::layout;
use crate::bits::pair;
use crate::simd::{Group, Ints, Lanes, MAX_LANES};
use crate::tiling::{BLOCK, COLUMNS, TILE};
use crate::triangle::{SUBPIXEL_BITS, SUBPIXELS};

/// How many rows of blocks fit in a 64-bit mask.
pub const ROWS_PER_WORD: usize = 64 / COLUMNS;
const SPLIT: i32 = 12;
const FINE: u32 = pair((1 << SPLIT) - 1, (1 << SPLIT) - 1);
/// A function changes by less than this across a tile, so a value beyond it can be cut to it.
const FAR_FROM_EDGE: f32 = (1 << 30) as f32;

/// One edge of each triangle.
#[derive(Default)]
struct EdgeTable {
    at_origin: Group<u32>,
    /// Pairs of steps across and down. A short edge has all of them in `fine`.
    fine: Group<u32>,
    coarse: Group<u32>,
    /// The change from one row of blocks to the next.
    per_row: Group<u32>,
    /// The most that the function rises, and falls, from a block's first pixel to its others.
    rise: Group<u32>,
    fall: Group<u32>,
}

#[derive(Default)]
pub struct Edges([EdgeTable; 3]);

/// Masks of the lanes of one part.
pub struct EdgeFlags {
    pub long: u32,
    pub fills_tile: u32,
}

impl Edges {
    #[inline(always)]
    pub fn set_up<L: Lanes>(&mut self, corners: &BatchCorners<L>, part: usize) -> EdgeFlags {
        let mut flags = EdgeFlags { long: 0, fills_tile: L::ALL };
        for (from, table) in self.0.iter_mut().enumerate() {
            let (x, y, to) = (corners.x[from], corners.y[from], (from + 1) % 3);
            let (dx, dy) = (y - corners.y[to], corners.x[to] - x);
            let (x, y) = (Ints::from(0) - x, Ints::from(0) - y);
            let coarse = (dx >> SPLIT).join16(dy >> SPLIT);
            let (whole, fine) = (dx.join16(dy), dx.join16(dy) & FINE);

            // The top-left rule, for pixel centres that lie on an edge.
            let bias = (dx - ((dy - 1) >> 31)) >> 31;
            let pixels = (x >> SUBPIXEL_BITS).join16(y >> SUBPIXEL_BITS);
            let rest = x.join16(y) & pair(SUBPIXELS - 1, SUBPIXELS - 1);
            let of_rest = ((fine.dot16(rest) + SUBPIXELS as u32 - bias) >> SUBPIXEL_BITS) - 1;
            let of_coarse =
                (coarse.dot16(pixels) << SPLIT) + (coarse.dot16(rest) << (SPLIT - SUBPIXEL_BITS));
            // That is exact unless it overflows, which an estimate in floats shows.
            let exact = of_coarse + fine.dot16(pixels) + of_rest;
            let slope = [dx.to_floats(), dy.to_floats()];
            let estimate =
                (slope[0] * x.to_floats() + slope[1] * y.to_floats()) * (1.0 / SUBPIXELS as f32);
            let far = estimate.clamp(-FAR_FROM_EDGE, FAR_FROM_EDGE).truncate();
            let at_origin = exact.select(estimate.abs().less(FAR_FROM_EDGE), far);

            let long = slope[0].abs().max(slope[1].abs()).greater(f32::from(i16::MAX));
            let [left, up] = [slope[0].min(0.0).truncate(), slope[1].min(0.0).truncate()];
            let fall = times_less_one(left + up, BLOCK as i32);
            at_origin.store(&mut table.at_origin, part);
            fine.select(long, whole).store(&mut table.fine, part);
            coarse.select(long, 0).store(&mut table.coarse, part);
            (dy << BLOCK.ilog2() as i32).store(&mut table.per_row, part);
            (times_less_one(dx + dy, BLOCK as i32) - fall).store(&mut table.rise, part);
            fall.store(&mut table.fall, part);

            let min = at_origin + times_less_one(left, TILE.x) + times_less_one(up, TILE.y);
            flags.fills_tile &= !min.sign_mask();
            flags.long |= long;
        }
        flags
    }

    /// One triangle's edges in every lane.
    #[inline(always)]
    pub fn of<L: Lanes>(&self, triangle: usize) -> [Edge<L>; 3] {
        let [a, b, c] = &self.0;
        [a.of(triangle), b.of(triangle), c.of(triangle)]
    }

    /// Classifies [`ROWS_PER_WORD`] rows of blocks from `row` down, within `columns`. Returns a
    /// mask of those that no edge rejects, and one of those inside all three.
    #[inline(always)]
    pub fn classify_blocks<L: Lanes>(
        &self,
        triangle: usize,
        row: usize,
        columns: [usize; 2],
    ) -> [u64; 2] {
        let (lane, edges) = (triangle % MAX_LANES, self.of::<L>(triangle));
        let (mut missed, mut cut) = (0, 0);
        for part in columns[0] / L::COUNT..(columns[1] / L::COUNT + 1).min(L::PARTS) {
            let corners = layout::corner_pairs::<L>(row, part);
            let mut values = [
                edges[0].at::<true>(corners),
                edges[1].at::<true>(corners),
                edges[2].at::<true>(corners),
            ];
            let (mut missed_here, mut cut_here) = (0, 0);
            for row in 0..ROWS_PER_WORD {
                let (mut best, mut worst) = (Ints::from(0), Ints::from(0));
                for (value, table) in values.iter_mut().zip(&self.0) {
                    best = best | (*value + table.rise[lane]);
                    worst = worst | (*value + table.fall[lane]);
                    *value = *value + table.per_row[lane];
                }
                missed_here |= u64::from(best.sign_mask()) << (row * COLUMNS);
                cut_here |= u64::from(worst.sign_mask()) << (row * COLUMNS);
            }
            missed |= missed_here << (part * L::COUNT);
            cut |= cut_here << (part * L::COUNT);
        }
        [!missed, !cut]
    }
}

impl EdgeTable {
    #[inline(always)]
    fn of<L: Lanes>(&self, triangle: usize) -> Edge<L> {
        let lane = triangle % MAX_LANES;
        Edge {
            at_origin: self.at_origin[lane].into(),
            fine: self.fine[lane].into(),
            coarse: self.coarse[lane].into(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Edge<L: Lanes> {
    at_origin: Ints<L>,
    fine: Ints<L>,
    coarse: Ints<L>,
}

impl<L: Lanes> Edge<L> {
    /// Its value at some pixels, given as pairs. Without `LONG`, the edge must be short.
    #[inline(always)]
    pub fn at<const LONG: bool>(&self, pixels: Ints<L>) -> Ints<L> {
        let value = pixels.dot16(self.fine) + self.at_origin;
        if LONG { value + (pixels.dot16(self.coarse) << SPLIT) } else { value }
    }
}

/// `value * (power - 1)`, for a power of two.
#[inline(always)]
fn times_less_one<L: Lanes>(value: Ints<L>, power: i32) -> Ints<L> {
    (value << power.ilog2() as i32) - value
}
