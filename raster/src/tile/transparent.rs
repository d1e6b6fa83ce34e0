//! Finds the blocks of a round that lie wholly in a transparent part of their texture.

use super::anchor::{Anchor, Linearized};
use crate::alpha_distance::AlphaDistances;
use crate::mip_chain::{MipChain, UV_ONE};
use crate::sampler::Wrap;
use crate::simd::{Floats, Ints, Lanes};

/// From the middle of a block to its corner pixels, along each axis.
const HALF_BLOCK: f32 = 1.5;
/// In texels of a mip level: a sample reads those whose centres are within one of it.
const FILTER_REACH: f32 = 1.5;

#[derive(Clone, Copy)]
pub struct TransparencyTest<'a> {
    distances: &'a AlphaDistances,
    wrap: [Wrap; 2],
    /// How far a block's samples are from its middle, in pixels.
    pixels: f32,
    /// How much further they read on each axis, in texture coordinates, for the finest level.
    filter: [f32; 2],
}

impl<'a> TransparencyTest<'a> {
    /// A texture that `is_sharp` has probes up to half a pixel away, and in the next level too.
    #[inline(always)]
    pub fn of(texture: &'a MipChain, is_sharp: bool) -> Option<Self> {
        let filter = [texture.width, texture.height].map(|side| {
            // Halving an odd side moves texels by up to one.
            let texels = FILTER_REACH + f32::from(!side.is_power_of_two());
            texels * if is_sharp { 2.0 } else { 1.0 } * UV_ONE / side as i32 as f32
        });
        Some(Self {
            distances: texture.alpha_distances.as_ref()?,
            wrap: texture.sampler.wrap,
            pixels: HALF_BLOCK + if is_sharp { 0.5 } else { 0.0 },
            filter,
        })
    }

    /// A mask of the lanes whose block reads no alpha. `level` is a [`MipChain::level`].
    #[inline(always)]
    pub fn apply<L: Lanes>(
        self,
        anchor: &Anchor<L>,
        uv: [Linearized<L>; 2],
        level: Ints<L>,
    ) -> u32 {
        let [x, y] = anchor.in_block;
        let (x, y) = (x.to_floats() - HALF_BLOCK, y.to_floats() - HALF_BLOCK);
        // Two to the power of the mip level, made from its exponent.
        let texel = ((level + 126) << 23).as_floats().max(1.0);
        let (mut place, mut reach) = ([Ints::from(0); 2], [Floats::from(0.0); 2]);
        for (axis, Linearized { value, dx, dy }) in uv.into_iter().enumerate() {
            let to_anchor = dx * x + dy * y;
            place[axis] = if self.wrap[axis] == Wrap::Clamp {
                (value - to_anchor).clamp(0.0, UV_ONE - 1.0).truncate()
            } else {
                value.truncate() - to_anchor.truncate()
            };
            reach[axis] = (dx.abs() + dy.abs()) * self.pixels + texel * self.filter[axis];
        }
        self.distances.are_clear(place, reach)
    }
}
