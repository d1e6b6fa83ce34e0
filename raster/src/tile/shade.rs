//! Combines texel, colour and fog for a group of blocks, and blends them into the tile.
//!
//! Channels travel in pairs, blue-red and green-alpha, as 16-bit numbers. A shaded channel has
//! three fractional bits.

use super::fragments::Fragments;
use super::gradients::Gradients;
use super::interpolants::{Interpolants, SIGN_BIAS};
use super::layout::{self, Pixels};
use super::light_grid::LightGrid;
use super::sample::{BOTH, channels};
use super::texel_batch::TexelBatch;
use crate::bits::set_bits;
use crate::shading_state::{BlendMode, MAX_CHANNEL, ShadingState};
use crate::simd::{Floats, Group, Ints, Lanes, MAX_LANES, part_bits, vectorize};
use crate::target::TileAddress;
use crate::tiling::BLOCKS;

/// All that has been worked out for a group of blocks.
pub struct Shader<'a> {
    pub state: &'a ShadingState<'a>,
    pub gradients: &'a Gradients,
    pub interp: &'a Interpolants,
    pub texels: &'a TexelBatch,
    pub light: &'a LightGrid,
    pub blocks: &'a [Fragments; MAX_LANES],
}

/// What shading writes.
pub struct Output<'a> {
    pub color: &'a mut Pixels,
    pub depths: &'a mut [Group<f32>; BLOCKS],
    /// The pixels that masked surfaces have written.
    pub occluded: &'a mut [u16; BLOCKS],
    pub address: TileAddress,
}

impl Shader<'_> {
    /// Each blend mode gets a loop of its own, free of the others' branches.
    pub fn shade<L: Lanes>(&self, output: Output) {
        match self.state.blend {
            BlendMode::Replace => {
                vectorize!(L, || self.each_block::<L>(output, BlendMode::Replace))
            }
            BlendMode::Mask { min_alpha, writes_depth } => vectorize!(L, || {
                self.each_block::<L>(output, BlendMode::Mask { min_alpha, writes_depth })
            }),
            BlendMode::Alpha => vectorize!(L, || self.each_block::<L>(output, BlendMode::Alpha)),
            BlendMode::Add => vectorize!(L, || self.each_block::<L>(output, BlendMode::Add)),
        }
    }

    #[inline(always)]
    fn each_block<L: Lanes>(&self, mut output: Output, blend: BlendMode) {
        let Self {
            state: &ShadingState { lit, fog, .. },
            gradients,
            interp,
            texels,
            light,
            blocks,
        } = *self;
        let shaded = gradients.shaded;
        for index in set_bits(texels.visible.into()) {
            let (frags, texel) = (blocks[index % MAX_LANES], &texels.blocks[index % MAX_LANES]);
            if blend == BlendMode::Replace {
                output.address.prefetch(frags.block());
            }
            let color = match lit {
                true => [light.sample::<L>(0, frags.block()), light.sample::<L>(1, frags.block())],
                false => vertex_color::<L>(interp, index % MAX_LANES, shaded),
            };
            for part in 0..L::PARTS {
                if L::PARTS > 1 && part_bits::<L>(frags.mask(), part) == 0 {
                    continue;
                }
                let mut source = [
                    Ints::<L>::load(&texel[0], part).mul_high16(Ints::load(&color[0], part)),
                    Ints::<L>::load(&texel[1], part).mul_high16(Ints::load(&color[1], part)),
                ];
                if let Some(fog) = fog {
                    source =
                        fogged(source, interp.fog_factor.at(index % MAX_LANES, part), fog.color);
                }
                output.blend(source, blend, gradients, frags, part);
            }
        }
    }
}

impl Output<'_> {
    #[inline(always)]
    fn blend<L: Lanes>(
        &mut self,
        source: [Ints<L>; 2],
        blend: BlendMode,
        gradients: &Gradients,
        frags: Fragments,
        part: usize,
    ) {
        let (block, mut mask) = (frags.block(), part_bits::<L>(frags.mask(), part));
        let before = Ints::load(&self.color[block], part);
        let after = match blend {
            BlendMode::Replace => pixel(source, 4),
            BlendMode::Mask { min_alpha, writes_depth } => {
                mask &= !(source[1] - (min_alpha << 16)).sign_mask();
                if writes_depth {
                    // A nearer masked surface may have been drawn since this one's depth test.
                    let q =
                        gradients.q.of::<L>(frags.triangle()).at(layout::coordinates(block, part));
                    let nearest = Floats::load(&self.depths[block], part);
                    mask &= q.greater(nearest);
                    q.bits()
                        .select(mask, nearest.bits())
                        .as_floats()
                        .store(&mut self.depths[block], part);
                    self.occluded[block] |= (mask << (part * L::COUNT)) as u16;
                }
                pixel(source, 4)
            }
            BlendMode::Alpha => {
                let ((over, alpha), [blue_red, green]) =
                    (premultiplied(source), channels(before, 3));
                pixel(
                    [over[0] + blue_red.mul_high16(!alpha), over[1] + green.mul_high16(!alpha)],
                    5,
                )
            }
            BlendMode::Add => {
                let ((over, _), [blue_red, green]) = (premultiplied(source), channels(before, 3));
                pixel([over[0] + blue_red, over[1] + green], 4)
            }
        };
        // Without mask registers, a choice by lane costs more than a branch round it.
        if L::PARTS > 1 && frags.mask() == 0xffff && !matches!(blend, BlendMode::Mask { .. }) {
            after.store(&mut self.color[block], part);
        } else {
            after.select(mask, before).store(&mut self.color[block], part);
        }
    }
}

#[inline(always)]
fn vertex_color<L: Lanes>(interp: &Interpolants, index: usize, shaded: bool) -> [Group<u32>; 2] {
    let mut words = [Group::default(); 2];
    for (word, interp) in words.iter_mut().zip(&interp.color) {
        for part in 0..L::PARTS {
            match shaded {
                true => interp.at::<L>(index, part).signed_max16(0).store(word, part),
                false => Ints::<L>::from(interp.first[index]).store(word, part),
            }
        }
    }
    words
}

#[inline(always)]
fn fogged<L: Lanes>(
    [blue_red, green_alpha]: [Ints<L>; 2],
    fog_factor: Ints<L>,
    fog: [u32; 2],
) -> [Ints<L>; 2] {
    let clear = fog_factor.saturating_join16(fog_factor) ^ (SIGN_BIAS * BOTH);
    [
        blue_red.mul_high16(clear) + (!clear).mul_high16(fog[0]),
        green_alpha.mul_high16(clear) + (!clear).mul_high16(green_alpha & 0xffff_0000 | fog[1]),
    ]
}

/// The colour times its alpha, and that alpha as a 16-bit fraction in both halves.
#[inline(always)]
fn premultiplied<L: Lanes>(source: [Ints<L>; 2]) -> ([Ints<L>; 2], Ints<L>) {
    let (blue_red, green_alpha) =
        (source[0].signed_min16(MAX_CHANNEL * BOTH), source[1].signed_min16(MAX_CHANNEL * BOTH));
    let alpha = green_alpha.spread_high16();
    let alpha = alpha.shl16(5) + alpha.shr16(3);
    ([blue_red.mul_high16(alpha), green_alpha.mul_high16(alpha)], alpha)
}

/// `0x00RRGGBB`. `rounding` is half a step, plus what the products on the way have dropped.
#[inline(always)]
fn pixel<L: Lanes>([blue_red, green]: [Ints<L>; 2], rounding: u32) -> Ints<L> {
    let blue_red = (blue_red + rounding * BOTH).shr16(3).signed_min16(0xff * BOTH);
    blue_red | (green + rounding).shr16(3).signed_min16(0xff) << 8
}
