//! Light on one triangle, worked out at the corners of blocks and interpolated within them.

use super::gradients::Gradients;
use super::layout::{COLUMNS, ROWS, SIDE};
use super::spans::Dab;
use crate::color::{self, Corners};
use crate::facet::Facet;
use crate::simd::{Floats, Ints, Lanes, Sixteen, WIDEST};
use crate::triangle::pair;
use glam::Vec2;

/// A power of two that holds all the corners of a tile's blocks.
const NODES: usize = ((COLUMNS + 1) * (ROWS + 1)).next_power_of_two();
const COUNTING: [f32; WIDEST] = table!(WIDEST, |lane| lane as f32);
/// Shifts are stored with this added, to be interpolated as unsigned numbers.
pub const NO_SHIFT: u32 = 0x8000_8000;

/// The weight of each corner of a block in each of its pixels, out of 65536, in both halves.
const WEIGHTS: [[u32; WIDEST]; 4] = table!(4, |corner| table!(WIDEST, |lane| {
    let (x, y) = (2 * (lane % SIDE) as i32 + 1, 2 * (lane / SIDE) as i32 + 1);
    let weight = if corner % 2 == 1 { x } else { 8 - x } * if corner / 2 == 1 { y } else { 8 - y };
    pair(weight * 1024, weight * 1024)
}));

/// What to light.
pub struct Subject<'a> {
    pub facet: &'a Facet<'a>,
    pub colors: Corners,
    /// Those of its batch, and its place there.
    pub gradients: &'a Gradients,
    pub index: usize,
}

pub struct LightGrid {
    /// The two words of the lit vertex colour, and the emboss shift.
    words: [[[u32; WIDEST]; NODES / WIDEST + 1]; 3],
    first: (usize, usize),
    pitch: usize,
}

impl LightGrid {
    pub fn new() -> Self {
        Self { words: [[[0; WIDEST]; _]; _], first: (0, 0), pitch: 0 }
    }

    /// Lights the smallest rectangle of blocks that holds the `dabs`.
    pub fn fill<L: Lanes>(&mut self, subject: &Subject, dabs: &[Dab]) {
        let (columns, rows) = dabs.iter().fold((0u32, 0u32), |(columns, rows), dab| {
            (columns | 1 << (dab.block() % COLUMNS), rows | 1 << (dab.block() / COLUMNS))
        });
        let (column, row) = (columns.trailing_zeros() as usize, rows.trailing_zeros() as usize);
        self.first = (column, row);
        self.pitch = columns.ilog2() as usize + 2 - column;
        let nodes = self.pitch * (rows.ilog2() as usize + 2 - row);
        let pitch = self.pitch as f32;
        let corner = Vec2::new(column as f32, row as f32) * SIDE as f32 - 0.5;
        L::enter(
            #[inline(always)]
            || {
                for vector in 0..nodes.div_ceil(L::COUNT) {
                    let node = Floats::<L>::load(&COUNTING, 0) + (vector * L::COUNT) as f32;
                    let row = ((node + 0.5) * pitch.recip()).truncate().to_floats();
                    let x = (node - row * pitch) * SIDE as f32 + corner.x;
                    let lit = light(subject, [x, row * SIDE as f32 + corner.y]);
                    for (word, to) in lit.into_iter().zip(&mut self.words) {
                        word.store(&mut to[vector / L::PARTS], vector % L::PARTS);
                    }
                }
            },
        );
    }

    /// One of the three words, for each pixel of a block.
    #[inline(always)]
    pub fn sample<L: Lanes>(&self, word: usize, block: usize) -> Sixteen<u32> {
        let top = (block / COLUMNS - self.first.1) * self.pitch + block % COLUMNS - self.first.0;
        let nodes = self.words[word].as_flattened();
        let (top, bottom) = (&nodes[top % NODES..], &nodes[(top + self.pitch) % NODES..]);
        let mut pixels = Sixteen::default();
        for part in 0..L::PARTS {
            let mut sum = Ints::<L>::from(0);
            for (node, weights) in [top[0], top[1], bottom[0], bottom[1]].into_iter().zip(&WEIGHTS)
            {
                sum = sum + Ints::load(weights, part).mul_high16(node);
            }
            sum.store(&mut pixels, part);
        }
        pixels
    }
}

/// The three words at some nodes.
#[inline(always)]
fn light<L: Lanes>(subject: &Subject, pixel: [Floats<L>; 2]) -> [Ints<L>; 3] {
    let Subject { gradients, index, facet, colors, .. } = *subject;
    let depth = facet.depth(gradients.q.of(index).at(pixel));
    let (sum, [u, v]) = facet.light(pixel, depth);

    let second = (gradients.shares[0].of(index).at(pixel) * depth).clamp(-1.0, 2.0);
    let third = (gradients.shares[1].of(index).at(pixel) * depth).clamp(-1.0, 2.0);
    let (rgb, alpha) = colors.at(second, third);
    let [blue_red, green_alpha] = color::pack_lanes(rgb.times(sum), alpha);
    let (u, v) = ((u + 32768.5).clamp(0.0, 65535.0), (v + 32768.5).clamp(0.0, 65535.0));
    [blue_red, green_alpha, u.truncate() | v.truncate() << 16]
}
