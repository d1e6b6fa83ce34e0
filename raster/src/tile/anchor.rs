//! The pixel of each block at which its triangle's planes are evaluated, one block in each lane.

use super::fragments::{BATCH, Fragment, count_ones};
use super::gradients::{Gradients, QuadTable};
use super::layout;
use super::plane::Planes;
use crate::front::DepthScale;
use crate::multisample::OFFSETS;
use crate::simd::{Floats, Ints, Lanes, MAX_LANES, QuadIndices};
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

impl<L: Lanes> Linearized<L> {
    #[inline(always)]
    pub fn scaled(self, by: Floats<L>) -> Self {
        Self { value: self.value * by, dx: self.dx * by, dy: self.dy * by }
    }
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
pub enum Selector {
    One(usize),
    /// One for each lane.
    Each(QuadIndices<BATCH>),
}

impl Selector {
    /// For one part of a group of fragments.
    #[inline(always)]
    pub fn new<L: Lanes>(
        only_triangle: Option<usize>,
        group: &[Fragment; MAX_LANES],
        part: usize,
    ) -> Self {
        match only_triangle {
            Some(triangle) => Self::One(triangle),
            None => Self::Each(QuadIndices::new(Fragment::triangles::<L>(group, part))),
        }
    }

    #[inline(always)]
    pub fn words<L: Lanes>(&self, table: &QuadTable) -> [Ints<L>; 4] {
        match self {
            &Self::One(triangle) => {
                let [a, b, c, d] = table.of(triangle);
                [a.into(), b.into(), c.into(), d.into()]
            }
            Self::Each(indices) => indices.fetch(table.as_array()),
        }
    }
}

/// It is a covered pixel, since depth may be meaningless outside the triangle.
pub struct Anchor<L: Lanes> {
    pub selector: Selector,
    pub block: Ints<L>,
    pub in_block: [Ints<L>; 2],
    /// How many pixels of the block show.
    pub pixel_count: Ints<L>,
    in_tile: [Floats<L>; 2],
    depth_scale: DepthScale,
    /// One over `w`, and `w` itself here.
    per_w: Planes<L>,
    w: Floats<L>,
    /// With multisampling, all ones where the triangle covers a whole pixel of the block.
    has_whole_pixel: Option<Ints<L>>,
}

impl<L: Lanes> Anchor<L> {
    /// With multisampling, `samples` has the masks of the four, as two pairs.
    #[inline(always)]
    pub fn new(
        gradients: &Gradients,
        depth_scale: DepthScale,
        selector: Selector,
        (group, part): (&[Fragment; MAX_LANES], usize),
        samples: Option<[Ints<L>; 2]>,
    ) -> Self {
        let [block, mut mask] = Fragment::lanes::<L>(group, part);
        let pixel_count = count_ones(mask);
        let mut place = None;
        if let Some(samples) = samples {
            mask = *place.insert(covered_place(samples)) & 0xffff;
        }
        let choices = mask.select_negative((mask & MIDDLE) - 1, mask & MIDDLE);
        // The exponent of a power of two is the index of its bit.
        let lane = ((choices & (Ints::from(0) - choices)).to_floats().bits() >> 23) - 127;
        let in_block @ [x, y] = [lane & (BLOCK as u32 - 1), lane >> BLOCK.ilog2() as i32];
        let [left, top] = layout::first_pixels(block);
        let (mut in_tile, mut has_whole_pixel) =
            ([(left + x).to_floats(), (top + y).to_floats()], None);
        if let Some(place) = place {
            for (at, eighths) in in_tile.iter_mut().zip([place << 8, place]) {
                *at = *at + eighths.signed_shr(24).to_floats() * 0.125;
            }
            has_whole_pixel = Some((place >> 16).is_zero());
        }
        let per_w = match depth_scale {
            DepthScale::Perspective => Planes::from(selector.words(&gradients.q)),
            _ => Planes { at_origin: 1.0.into(), dx: 0.0.into(), dy: 0.0.into() },
        };
        let w = per_w.at(in_tile).recip();
        Self {
            selector,
            block,
            in_block,
            pixel_count,
            in_tile,
            depth_scale,
            per_w,
            w,
            has_whole_pixel,
        }
    }

    #[inline(always)]
    pub fn depth(&self, gradients: &Gradients) -> Linearized<L> {
        let (q, value, per_q) = match self.depth_scale {
            DepthScale::Perspective => (self.per_w, self.w, self.w * self.w * -1.0),
            scale @ DepthScale::Orthographic { range, .. } => {
                let q = Planes::from(self.selector.words(&gradients.q));
                (q, scale.depth(q.at(self.in_tile)), (-range).into())
            }
        };
        Linearized { value, dx: q.dx * per_q, dy: q.dy * per_q }
    }

    /// A sliver may show in pixels whose centres are many times its width away. This keeps a value
    /// from being extrapolated to them.
    #[inline(always)]
    pub fn within(&self, value: Linearized<L>) -> Linearized<L> {
        let Some(keep) = self.has_whole_pixel else { return value };
        Linearized {
            dx: (value.dx.bits() & keep).as_floats(),
            dy: (value.dy.bits() & keep).as_floats(),
            ..value
        }
    }

    /// Takes a pair of values from here to the block's first pixel, given pairs of their steps.
    #[inline(always)]
    pub fn at_first_pixel(&self, here: Ints<L>, dx: Ints<L>, dy: Ints<L>) -> Ints<L> {
        let [x, y] = [self.in_block[0].spread_low16(), self.in_block[1].spread_low16()];
        here.sub16(dx.mul_low16(x)).sub16(dy.mul_low16(y))
    }

    /// The value and derivatives of a plane times `w`, which corrects for perspective, and
    /// the table's fourth word.
    #[inline(always)]
    pub fn linearize(&self, table: &QuadTable) -> (Linearized<L>, Ints<L>) {
        let words = self.selector.words(table);
        let plane = Planes::from(words);
        let value = plane.at(self.in_tile) * self.w;
        let dx = (plane.dx - value * self.per_w.dx) * self.w;
        (Linearized { value, dx, dy: (plane.dy - value * self.per_w.dy) * self.w }, words[3])
    }
}

/// A mask of the pixels that have every sample. If there are none, it is that of one sample, and
/// above it are two signed bytes with that sample's [`OFFSETS`].
#[inline(always)]
fn covered_place<L: Lanes>([low, high]: [Ints<L>; 2]) -> Ints<L> {
    let mut place = low & high & (low & high) >> 16;
    for (mask, [x, y]) in
        [low & 0xffff, low >> 16, high & 0xffff, high >> 16].into_iter().zip(OFFSETS)
    {
        let sample = mask | u32::from_le_bytes([0, 0, x as u8, y as u8]);
        place = sample.select_negative((place & 0xffff) - 1, place);
    }
    place
}
