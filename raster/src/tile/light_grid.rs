//! Light on one triangle, worked out at the corners of blocks and interpolated within them.

use super::fragments::Fragments;
use super::gradients::Gradients;
use crate::bits::pair;
use crate::color;
use crate::simd::{Floats, Group, Ints, Lanes, MAX_LANES, vectorize};
use crate::surface_light::SurfaceLight;
use crate::tiling::{BLOCK, COLUMNS, ROWS};
use crate::triangle::CornerColors;
use glam::Vec2;

/// A power of two that holds all the corners of a tile's blocks.
const NODES: usize = ((COLUMNS + 1) * (ROWS + 1)).next_power_of_two();
const LANE_INDICES: [f32; MAX_LANES] = table!(MAX_LANES, |lane| lane as f32);
/// Shifts are stored with this added, to be interpolated as unsigned numbers.
pub const SHIFT_BIAS: u32 = 0x8000_8000;

/// The weight of each corner of a block in each of its pixels, out of 65536, in both halves.
const WEIGHTS: [[u32; MAX_LANES]; 4] = table!(4, |corner| table!(MAX_LANES, |lane| {
    let (x, y) = (2 * (lane % BLOCK) as i32 + 1, 2 * (lane / BLOCK) as i32 + 1);
    let weight = if corner % 2 == 1 { x } else { 8 - x } * if corner / 2 == 1 { y } else { 8 - y };
    pair(weight * 1024, weight * 1024)
}));

/// What to light.
pub struct LitTriangle<'a> {
    pub surface: &'a SurfaceLight<'a>,
    pub colors: CornerColors,
    /// Those of its batch, and its index there.
    pub gradients: &'a Gradients,
    pub index: usize,
}

pub struct LightGrid {
    /// The two words of the lit vertex colour, and the emboss shift.
    words: [[[u32; MAX_LANES]; NODES / MAX_LANES + 1]; 3],
    first: (usize, usize),
    pitch: usize,
}

impl LightGrid {
    pub fn new() -> Self {
        Self { words: [[[0; MAX_LANES]; _]; _], first: (0, 0), pitch: 0 }
    }

    /// Lights the smallest rectangle of blocks that holds the `blocks`.
    pub fn fill<L: Lanes>(&mut self, triangle: &LitTriangle, blocks: &[Fragments]) {
        let (columns, rows) = blocks.iter().fold((0u32, 0u32), |(columns, rows), fragments| {
            (
                columns | 1 << (fragments.block() % COLUMNS),
                rows | 1 << (fragments.block() / COLUMNS),
            )
        });
        let (column, row) = (columns.trailing_zeros() as usize, rows.trailing_zeros() as usize);
        self.first = (column, row);
        self.pitch = columns.ilog2() as usize + 2 - column;
        let nodes = self.pitch * (rows.ilog2() as usize + 2 - row);
        let pitch = self.pitch as f32;
        let corner = Vec2::new(column as f32, row as f32) * BLOCK as f32 - 0.5;
        vectorize!(L, || {
            for vector in 0..nodes.div_ceil(L::COUNT) {
                let node = Floats::<L>::load(&LANE_INDICES, 0) + (vector * L::COUNT) as f32;
                let row = ((node + 0.5) * pitch.recip()).truncate().to_floats();
                let x = (node - row * pitch) * BLOCK as f32 + corner.x;
                let lit = light(triangle, [x, row * BLOCK as f32 + corner.y]);
                for (word, to) in lit.into_iter().zip(&mut self.words) {
                    word.store(&mut to[vector / L::PARTS], vector % L::PARTS);
                }
            }
        });
    }

    /// One of the three words, for each pixel of a block.
    #[inline(always)]
    pub fn sample<L: Lanes>(&self, word: usize, block: usize) -> Group<u32> {
        let top = (block / COLUMNS - self.first.1) * self.pitch + block % COLUMNS - self.first.0;
        let nodes = self.words[word].as_flattened();
        let (top, bottom) = (&nodes[top % NODES..], &nodes[(top + self.pitch) % NODES..]);
        let mut pixels = Group::default();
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
fn light<L: Lanes>(triangle: &LitTriangle, pixel: [Floats<L>; 2]) -> [Ints<L>; 3] {
    let LitTriangle { gradients, index, surface, colors, .. } = *triangle;
    let depth = surface.depth(gradients.q.of(index).at(pixel));
    let (sum, [u, v]) = surface.light(pixel, depth);

    let second = (gradients.bary[0].of(index).at(pixel) * depth).clamp(-1.0, 2.0);
    let third = (gradients.bary[1].of(index).at(pixel) * depth).clamp(-1.0, 2.0);
    let (rgb, alpha) = colors.at(second, third);
    let [blue_red, green_alpha] = color::pack_lanes(rgb.modulate(sum), alpha);
    let (u, v) = ((u + 32768.5).clamp(0.0, 65535.0), (v + 32768.5).clamp(0.0, 65535.0));
    [blue_red, green_alpha, u.truncate() | v.truncate() << 16]
}
