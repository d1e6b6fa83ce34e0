//! Texels that take more than one fetch: those with several probes, and those with detail.

use super::footprint::{MAX_PROBES, Probe};
use super::fragments::Fragment;
use super::interpolants::Interpolants;
use super::sample::{Addressing, Taps};
use super::texel_batch::{STEP, TexelBatch};
use super::words::ROUND_BLOCKS;
use crate::bits::{BOTH, set_bits};
use crate::mip_chain::MipChain;
use crate::simd::{Group, Ints, Lanes, vectorize};
use arrayvec::ArrayVec;

/// The texel of a detail texture that changes nothing.
const MID_GREY: u32 = 128 * STEP;

pub struct ExtraTexels {
    taps: Taps,
    texels: TexelBatch,
}

impl ExtraTexels {
    pub fn new() -> Self {
        Self { taps: Taps::new(), texels: TexelBatch::new() }
    }

    /// Fills some `blocks` of `to` with the weighted sum of their probes.
    pub fn sum_probes<L: Lanes>(
        &mut self,
        interp: &Interpolants,
        addressing: Addressing,
        blocks: u64,
        to: &mut TexelBatch,
    ) {
        let (Self { taps, texels }, lookup) = (self, &interp.texture);
        let mut blocks = set_bits(blocks).map(|block| block % ROUND_BLOCKS).peekable();
        while blocks.peek().is_some() {
            let mut probes = ArrayVec::<Probe, ROUND_BLOCKS>::new();
            vectorize!(L, || {
                while let Some(block) =
                    blocks.next_if(|_| probes.remaining_capacity() >= MAX_PROBES)
                {
                    *to.of_mut(block) = [Group::default(); 2];
                    interp.footprints.probes(block, lookup.level.of(block), |it| probes.push(it));
                }
                addressing.specialize(
                    #[inline(always)]
                    |addressing| {
                        for (index, &probe) in probes.iter().enumerate() {
                            taps.fill_probe::<L>(index, lookup, addressing, probe);
                        }
                    },
                );
            });
            taps.prefetch(addressing, (1 << probes.len()) - 1);
            texels.fill_first::<L>((addressing, taps), probes.len());
            vectorize!(L, || for (index, probe) in probes.iter().enumerate() {
                for (sum, texel) in
                    to.of_mut(probe.block % ROUND_BLOCKS).iter_mut().zip(texels.of(index))
                {
                    for part in 0..L::PARTS {
                        // Rounded up, so that a solid texel passes any alpha test.
                        let texel = Ints::<L>::load(texel, part);
                        let weighted = texel - texel.mul_high16((0x10000 - probe.weight) * BOTH);
                        (Ints::load(sum, part) + weighted).store(sum, part);
                    }
                }
            });
        }
    }

    /// Multiplies some `blocks` of `to` by twice the `detail` texture.
    pub fn add_detail<L: Lanes>(
        &mut self,
        interp: &Interpolants,
        detail: &MipChain,
        (fragments, blocks): (&[Fragment], u64),
        to: &mut TexelBatch,
    ) {
        let Self { taps, texels } = self;
        vectorize!(L, || taps.fill::<L>(&interp.detail, Addressing::repeating(detail), blocks));
        texels.fill_blocks::<L>((Addressing::repeating(detail), taps), fragments, blocks, 0);
        vectorize!(L, || for block in set_bits(blocks).map(|block| block % ROUND_BLOCKS) {
            // Alpha stays as it is.
            let strength = interp.detail_strength.of(block);
            let words = to.of_mut(block).iter_mut().zip(texels.of(block));
            for ((texel, grain), strength) in words.zip([strength * BOTH, strength]) {
                let rest = Ints::<L>::from(MID_GREY * BOTH);
                let rest = rest - rest.mul_high16(strength);
                for part in 0..L::PARTS {
                    let factor = Ints::<L>::load(grain, part).mul_high16(strength) + rest;
                    let doubled = Ints::load(texel, part).shl16(1);
                    doubled.mul_high16(factor.shl16(2)).store(texel, part);
                }
            }
        });
    }
}
