//! Combines texel, colour and fog for a group of blocks, and merges them into the tile.
//!
//! Channels travel in pairs, blue-red and green-alpha, as 16-bit numbers. A shaded channel has three
//! bits below the point.

use super::gradients::Gradients;
use super::layout::{self, BLOCKS, Destination, Pixels};
use super::light_grid::LightGrid;
use super::ramps::{CENTRE, Ramps};
use super::sample::{BOTH, channels};
use super::spans::Dab;
use super::swatches::Swatches;
use crate::bits::ones;
use crate::simd::{Floats, Ints, Lanes, Sixteen, WIDEST, part_bits};
use crate::style::{FULL, Merge, Style};

/// All that has been worked out for a group of blocks.
pub struct Shader<'a> {
    pub style: &'a Style<'a>,
    pub gradients: &'a Gradients,
    pub ramps: &'a Ramps,
    pub swatches: &'a Swatches,
    pub light: &'a LightGrid,
    pub dabs: &'a [Dab; WIDEST],
}

/// What shading writes.
pub struct Surface<'a> {
    pub color: &'a mut Pixels,
    pub depths: &'a mut [Sixteen<f32>; BLOCKS],
    /// The pixels that masked surfaces have taken.
    pub claimed: &'a mut [u16; BLOCKS],
    pub destination: Destination,
}

impl Shader<'_> {
    /// Each way to merge gets a loop of its own, free of the others' branches.
    pub fn shade<L: Lanes>(&self, surface: Surface) {
        macro_rules! with {
            ($merge:expr) => {
                L::enter(
                    #[inline(always)]
                    || self.each_block::<L>(surface, $merge),
                )
            };
        }
        match self.style.merge {
            Merge::Replace => with!(Merge::Replace),
            Merge::Mask { least_alpha, solid } => with!(Merge::Mask { least_alpha, solid }),
            Merge::Alpha => with!(Merge::Alpha),
            Merge::Add => with!(Merge::Add),
        }
    }

    #[inline(always)]
    fn each_block<L: Lanes>(&self, mut surface: Surface, merge: Merge) {
        let Self { style: &Style { lit, haze, .. }, gradients, ramps, swatches, light, dabs } =
            *self;
        let shaded = gradients.shaded;
        for index in ones(swatches.showing.into()) {
            let (dab, texel) = (dabs[index % WIDEST], &swatches.blocks[index % WIDEST]);
            if merge == Merge::Replace {
                surface.destination.prefetch(dab.block());
            }
            let color = match lit {
                true => [light.sample::<L>(0, dab.block()), light.sample::<L>(1, dab.block())],
                false => vertex_color::<L>(ramps, index % WIDEST, shaded),
            };
            for part in 0..L::PARTS {
                if L::PARTS > 1 && part_bits::<L>(dab.mask(), part) == 0 {
                    continue;
                }
                let mut source = [
                    Ints::<L>::load(&texel[0], part).mul_high16(Ints::load(&color[0], part)),
                    Ints::<L>::load(&texel[1], part).mul_high16(Ints::load(&color[1], part)),
                ];
                if let Some(haze) = haze {
                    source = fogged(source, ramps.clearness.at(index % WIDEST, part), haze.color);
                }
                surface.merge(source, merge, gradients, dab, part);
            }
        }
    }
}

impl Surface<'_> {
    #[inline(always)]
    fn merge<L: Lanes>(
        &mut self,
        source: [Ints<L>; 2],
        merge: Merge,
        gradients: &Gradients,
        dab: Dab,
        part: usize,
    ) {
        let (block, mut mask) = (dab.block(), part_bits::<L>(dab.mask(), part));
        let before = Ints::load(&self.color[block], part);
        let after = match merge {
            Merge::Replace => pixel(source, 4),
            Merge::Mask { least_alpha, solid } => {
                mask &= !(source[1] - (least_alpha << 16)).signs();
                if solid {
                    // A nearer masked surface may have been drawn since this one's depth test.
                    let q =
                        gradients.q.of::<L>(dab.triangle()).at(layout::coordinates(block, part));
                    let nearest = Floats::load(&self.depths[block], part);
                    mask &= q.greater(nearest);
                    q.bits()
                        .or_else(mask, nearest.bits())
                        .as_floats()
                        .store(&mut self.depths[block], part);
                    self.claimed[block] |= (mask << (part * L::COUNT)) as u16;
                }
                pixel(source, 4)
            }
            Merge::Alpha => {
                let ((over, alpha), [blue_red, green]) =
                    (premultiplied(source), channels(before, 3));
                pixel(
                    [over[0] + blue_red.mul_high16(!alpha), over[1] + green.mul_high16(!alpha)],
                    5,
                )
            }
            Merge::Add => {
                let ((over, _), [blue_red, green]) = (premultiplied(source), channels(before, 3));
                pixel([over[0] + blue_red, over[1] + green], 4)
            }
        };
        // Without mask registers, a choice by lane costs more than a branch round it.
        if L::PARTS > 1 && dab.mask() == 0xffff && !matches!(merge, Merge::Mask { .. }) {
            after.store(&mut self.color[block], part);
        } else {
            after.or_else(mask, before).store(&mut self.color[block], part);
        }
    }
}

#[inline(always)]
fn vertex_color<L: Lanes>(ramps: &Ramps, index: usize, shaded: bool) -> [Sixteen<u32>; 2] {
    let mut words = [Sixteen::default(); 2];
    for (word, ramp) in words.iter_mut().zip(&ramps.color) {
        for part in 0..L::PARTS {
            match shaded {
                true => ramp.at::<L>(index, part).signed_max16(0).store(word, part),
                false => Ints::<L>::from(ramp.first[index]).store(word, part),
            }
        }
    }
    words
}

#[inline(always)]
fn fogged<L: Lanes>(
    [blue_red, green_alpha]: [Ints<L>; 2],
    clearness: Ints<L>,
    fog: [u32; 2],
) -> [Ints<L>; 2] {
    let clear = clearness.saturating_join16(clearness) ^ (CENTRE * BOTH);
    [
        blue_red.mul_high16(clear) + (!clear).mul_high16(fog[0]),
        green_alpha.mul_high16(clear) + (!clear).mul_high16(green_alpha & 0xffff_0000 | fog[1]),
    ]
}

/// The colour times its alpha, and that alpha as a 16-bit fraction in both halves.
#[inline(always)]
fn premultiplied<L: Lanes>(source: [Ints<L>; 2]) -> ([Ints<L>; 2], Ints<L>) {
    let (blue_red, green_alpha) =
        (source[0].signed_min16(FULL * BOTH), source[1].signed_min16(FULL * BOTH));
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
