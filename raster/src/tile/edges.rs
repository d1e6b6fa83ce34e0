//! The edges of a batch of triangles within one tile, as exact 32-bit functions of the pixel.
//!
//! A function is negative for the pixels outside its edge. Its steps have up to 24 bits, and SSE2
//! multiplies only 16, so those of a long edge are split into a coarse and a fine part.

use super::batch::Outlines;
use super::layout::{self, COLUMNS, SIDE, TILE};
use crate::simd::{Ints, Lanes, Sixteen, WIDEST};
use crate::triangle::{SUBPIXEL_BITS, SUBPIXELS, pair};

/// How many rows of blocks one word has a bit for each block of.
pub const BAND: usize = 64 / COLUMNS;
const SPLIT: i32 = 12;
const FINE: u32 = pair((1 << SPLIT) - 1, (1 << SPLIT) - 1);
/// A function changes by less than this across a tile, so a value beyond it can be cut to it.
const FAR_FROM_EDGE: f32 = (1 << 30) as f32;

/// One edge of each triangle.
#[derive(Default)]
struct EdgeTable {
    at_origin: Sixteen<u32>,
    /// Pairs of steps across and down. A short edge has all of them in `fine`.
    fine: Sixteen<u32>,
    coarse: Sixteen<u32>,
    /// The change from one row of blocks to the next.
    per_row: Sixteen<u32>,
    /// The most that the function rises, and falls, from a block's first pixel to its others.
    rise: Sixteen<u32>,
    fall: Sixteen<u32>,
}

#[derive(Default)]
pub struct Edges([EdgeTable; 3]);

/// Masks of the lanes of one part.
pub struct Verdict {
    pub long: u32,
    pub fills_tile: u32,
}

impl Edges {
    #[inline(always)]
    pub fn set_up<L: Lanes>(&mut self, outlines: &Outlines<L>, part: usize) -> Verdict {
        let mut verdict = Verdict { long: 0, fills_tile: L::ALL };
        for (from, table) in self.0.iter_mut().enumerate() {
            let (x, y, to) = (outlines.x[from], outlines.y[from], (from + 1) % 3);
            let (across, down) = (y - outlines.y[to], outlines.x[to] - x);
            let (x, y) = (Ints::from(0) - x, Ints::from(0) - y);
            let coarse = (across >> SPLIT).join16(down >> SPLIT);
            let (whole, fine) = (across.join16(down), across.join16(down) & FINE);

            // A pixel centre right on an edge belongs to the triangle if that is a left or top edge.
            let disowned = (across - ((down - 1) >> 31)) >> 31;
            let pixels = (x >> SUBPIXEL_BITS).join16(y >> SUBPIXEL_BITS);
            let rest = x.join16(y) & pair(SUBPIXELS - 1, SUBPIXELS - 1);
            let of_rest = ((fine.dot16(rest) + SUBPIXELS as u32 - disowned) >> SUBPIXEL_BITS) - 1;
            let of_coarse =
                (coarse.dot16(pixels) << SPLIT) + (coarse.dot16(rest) << (SPLIT - SUBPIXEL_BITS));
            // That is exact unless it overflows, which a rough value in floats shows.
            let exact = of_coarse + fine.dot16(pixels) + of_rest;
            let slope = [across.to_floats(), down.to_floats()];
            let rough =
                (slope[0] * x.to_floats() + slope[1] * y.to_floats()) * (1.0 / SUBPIXELS as f32);
            let far = rough.clamp(-FAR_FROM_EDGE, FAR_FROM_EDGE).truncate();
            let at_origin = exact.or_else(rough.abs().less(FAR_FROM_EDGE), far);

            let long = slope[0].abs().max(slope[1].abs()).greater(f32::from(i16::MAX));
            let [left, up] = [slope[0].min(0.0).truncate(), slope[1].min(0.0).truncate()];
            let fall = times_less_one(left + up, SIDE as i32);
            at_origin.store(&mut table.at_origin, part);
            fine.or_else(long, whole).store(&mut table.fine, part);
            coarse.or_else(long, 0).store(&mut table.coarse, part);
            (down << SIDE.ilog2() as i32).store(&mut table.per_row, part);
            (times_less_one(across + down, SIDE as i32) - fall).store(&mut table.rise, part);
            fall.store(&mut table.fall, part);

            let least = at_origin + times_less_one(left, TILE.x) + times_less_one(up, TILE.y);
            verdict.fills_tile &= !least.signs();
            verdict.long |= long;
        }
        verdict
    }

    /// One triangle's edges in every lane.
    #[inline(always)]
    pub fn of<L: Lanes>(&self, triangle: usize) -> [Edge<L>; 3] {
        let [a, b, c] = &self.0;
        [a.of(triangle), b.of(triangle), c.of(triangle)]
    }

    /// Looks at a [`BAND`] of rows from `row` down, within `columns`. Returns a bit for each block
    /// that no edge rules out, and for each that lies inside all three.
    #[inline(always)]
    pub fn sort_blocks<L: Lanes>(
        &self,
        triangle: usize,
        row: usize,
        columns: [usize; 2],
    ) -> [u64; 2] {
        let (lane, edges) = (triangle % WIDEST, self.of::<L>(triangle));
        let (mut missed, mut cut) = (0, 0);
        for part in columns[0] / L::COUNT..(columns[1] / L::COUNT + 1).min(L::PARTS) {
            let corners = layout::corner_pairs::<L>(row, part);
            let mut values = [
                edges[0].at::<true>(corners),
                edges[1].at::<true>(corners),
                edges[2].at::<true>(corners),
            ];
            let (mut missed_here, mut cut_here) = (0, 0);
            for row in 0..BAND {
                let (mut best, mut worst) = (Ints::from(0), Ints::from(0));
                for (value, table) in values.iter_mut().zip(&self.0) {
                    best = best | (*value + table.rise[lane]);
                    worst = worst | (*value + table.fall[lane]);
                    *value = *value + table.per_row[lane];
                }
                missed_here |= u64::from(best.signs()) << (row * COLUMNS);
                cut_here |= u64::from(worst.signs()) << (row * COLUMNS);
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
        let lane = triangle % WIDEST;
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
