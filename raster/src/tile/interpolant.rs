//! Values that change linearly across each block of a round, in integers.

use super::anchor::{Anchor, Linearized};
use super::layout::InBlock;
use super::words::{Slice, Words};
use crate::simd::{Floats, Ints, Lanes, ROUND_BIAS};

/// Values that must stop at 0 and 65535 are kept this much lower, for signed saturation.
pub const SIGN_BIAS: u32 = 0x8000;

/// A 32-bit value at each block's first pixel, and a pair of its steps across and down.
#[derive(Default)]
pub struct Interpolant {
    first: Words,
    steps: Words,
}

impl Interpolant {
    #[inline(always)]
    pub fn at<L: Lanes>(&self, block: usize, pixels: InBlock<L>) -> Ints<L> {
        pixels.place.dot16(self.steps.of(block)) + self.first.of(block)
    }

    #[inline(always)]
    pub fn store<L: Lanes>(
        &mut self,
        from: Linearized<L>,
        bias: u32,
        anchor: &Anchor<L>,
        slice: Slice,
    ) {
        let (max, steepest) = ((1 << 30) as f32, f32::from(i16::MAX));
        let dx = (from.dx.clamp(-steepest, steepest) + ROUND_BIAS).bits();
        let steps = dx.join16((from.dy.clamp(-steepest, steepest) + ROUND_BIAS).bits());
        let here = from.value.clamp(-max, max).truncate() - bias;
        self.first.store(here - steps.dot16(anchor.in_block[0] | anchor.in_block[1] << 16), slice);
        self.steps.store(steps, slice);
    }
}

/// The same for two 16-bit values in each word.
#[derive(Default)]
pub struct PairInterpolant {
    pub first: Words,
    dx: Words,
    dy: Words,
}

impl PairInterpolant {
    #[inline(always)]
    pub fn at<L: Lanes>(&self, block: usize, pixels: InBlock<L>) -> Ints<L> {
        let [x, y] = pixels.doubled;
        let top = x.mul_low16(self.dx.of(block)).add16(self.first.of(block));
        top.add16(y.mul_low16(self.dy.of(block)))
    }

    #[inline(always)]
    pub fn store<L: Lanes>(&mut self, [first, dx, dy]: [Ints<L>; 3], bias: u32, slice: Slice) {
        self.first.store(first.add16(bias), slice);
        self.dx.store(dx, slice);
        self.dy.store(dy, slice);
    }
}

/// Texture coordinates.
#[derive(Default)]
pub struct Coordinates {
    /// For a texture that repeats both ways, which needs only their fractions.
    pub repeating: PairInterpolant,
    pub general: [Interpolant; 2],
}

impl Coordinates {
    /// `biases` are what each is kept lower by. There are none for a texture that repeats both ways.
    #[inline(always)]
    pub fn store<L: Lanes>(
        &mut self,
        [u, v]: [Linearized<L>; 2],
        biases: Option<[u32; 2]>,
        anchor: &Anchor<L>,
        slice: Slice,
    ) {
        if let Some(bias) = biases {
            self.general[0].store::<L>(u, bias[0], anchor, slice);
            return self.general[1].store::<L>(v, bias[1], anchor, slice);
        }
        let here = u.value.truncate().join16(v.value.truncate());
        let (dx, dy) = (rounded(u.dx).join16(rounded(v.dx)), rounded(u.dy).join16(rounded(v.dy)));
        self.repeating.store([anchor.at_first_pixel(here, dx, dy), dx, dy], 0, slice);
    }
}

/// Where a texture is read.
#[derive(Default)]
pub struct Lookup {
    pub uv: Coordinates,
    /// The same for the emboss samples, which are shifted toward the light.
    pub shifted_uv: Coordinates,
    /// For [`MipChain::level`](crate::mip_chain::MipChain::level).
    pub level: Words,
}

/// In the low half. Unlike the bits of a NaN, `truncate` is the same on every back end.
#[inline(always)]
fn rounded<L: Lanes>(step: Floats<L>) -> Ints<L> {
    (step + ((1 << 20) as f32 + 0.5)).truncate()
}
