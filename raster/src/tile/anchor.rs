//! The pixel of each block at which its triangle's planes are evaluated, one block in each lane.

use super::fragments::Fragment;
use super::gradients::{Gradients, QuadTable};
use super::layout;
use super::plane::Planes;
use crate::simd::{Floats, Ints, Lanes, MAX_LANES};
use crate::tiling::BLOCK;
use std::ops::Add;

/// The four middle pixels of a block.
const MIDDLE: u32 = 0x0660;

/// A value at an [`Anchor`], and its change from pixel to pixel there.
#[derive(Clone, Copy)]
pub struct Linearized<L: Lanes> {
    pub value: Floats<L>,
    pub dx: Floats<L>,
    pub dy: Floats<L>,
}

impl<L: Lanes> Add for Linearized<L> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { value: self.value + other.value, dx: self.dx + other.dx, dy: self.dy + other.dy }
    }
}

/// Which triangle of the batch each lane reads.
#[derive(Clone, Copy)]
pub enum Selector<'a> {
    One(usize),
    /// One part of a group.
    Each(&'a [Fragment; MAX_LANES], usize),
}

impl Selector<'_> {
    #[inline(always)]
    pub fn words<L: Lanes>(self, table: &QuadTable) -> [Ints<L>; 4] {
        match self {
            Self::One(triangle) => {
                let [a, b, c, d] = table.of(triangle);
                [a.into(), b.into(), c.into(), d.into()]
            }
            Self::Each(group, part) => Ints::load_quads(
                #[inline(always)]
                |lane| table.of(group[part * L::COUNT + lane].triangle()),
            ),
        }
    }
}

/// It is a covered pixel, since depth may be meaningless outside the triangle.
pub struct Anchor<'a, L: Lanes> {
    pub selector: Selector<'a>,
    pub in_block: [Ints<L>; 2],
    in_tile: [Floats<L>; 2],
    pub q: Planes<L>,
    pub depth: Floats<L>,
}

impl<'a, L: Lanes> Anchor<'a, L> {
    #[inline(always)]
    pub fn new(
        gradients: &Gradients,
        selector: Selector<'a>,
        group: &[Fragment; MAX_LANES],
        part: usize,
    ) -> Self {
        let [block, mask] = Fragment::lanes::<L>(group, part);
        let choices = mask.select_negative((mask & MIDDLE) - 1, mask & MIDDLE);
        // The exponent of a power of two is the index of its bit.
        let lane = ((choices & (Ints::from(0) - choices)).to_floats().bits() >> 23) - 127;
        let in_block @ [x, y] = [lane & (BLOCK as u32 - 1), lane >> BLOCK.ilog2() as i32];
        let [left, top] = layout::first_pixels(block);
        let (q, in_tile) = (
            Planes::from(selector.words(&gradients.q)),
            [(left + x).to_floats(), (top + y).to_floats()],
        );
        Self { selector, in_block, in_tile, q, depth: q.at(in_tile).recip() }
    }

    /// Takes a pair of values from here to the block's first pixel, given pairs of their steps.
    #[inline(always)]
    pub fn at_first_pixel(&self, here: Ints<L>, dx: Ints<L>, dy: Ints<L>) -> Ints<L> {
        let [x, y] = [self.in_block[0].spread_low16(), self.in_block[1].spread_low16()];
        here.sub16(dx.mul_low16(x)).sub16(dy.mul_low16(y))
    }

    /// The value and derivatives of a plane times the depth, which corrects for perspective, and
    /// the table's fourth word.
    #[inline(always)]
    pub fn linearize(&self, table: &QuadTable) -> (Linearized<L>, Ints<L>) {
        let words = self.selector.words(table);
        let plane = Planes::from(words);
        let value = plane.at(self.in_tile) * self.depth;
        let dx = (plane.dx - value * self.q.dx) * self.depth;
        (Linearized { value, dx, dy: (plane.dy - value * self.q.dy) * self.depth }, words[3])
    }
}
