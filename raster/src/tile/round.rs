//! Takes fragments of one material through each step of shading, a round at a time.

use super::buffers::TileBuffers;
use super::extra_texels::ExtraTexels;
use super::fragments::Fragments;
use super::interpolants::Interpolants;
use super::packed::{PackedPixels, sparse_blocks};
use super::sample::{Addressing, Taps};
use super::shade::Combiner;
use super::sources::Sources;
use super::texel_batch::TexelBatch;
use super::words::ROUND_BLOCKS;
use super::{custom, shadows};
use crate::simd::{Lanes, MAX_LANES, vectorize};

/// The output of each step.
pub struct Round {
    interp: Interpolants,
    taps: Taps,
    texels: TexelBatch,
    packed: PackedPixels,
    extra: ExtraTexels,
}

impl Round {
    pub fn new() -> Self {
        Self {
            interp: Interpolants::default(),
            taps: Taps::new(),
            texels: TexelBatch::new(),
            packed: PackedPixels::new(),
            extra: ExtraTexels::new(),
        }
    }

    pub fn shade<L: Lanes>(
        &mut self,
        from: Sources,
        fragments: Fragments,
        buffers: &mut TileBuffers,
    ) {
        let (state, min_alpha) = (from.state, from.min_alpha());
        let addressing = state.texture.map(|texture| Addressing::new(texture, state.embossed));
        // Blending needs the order drawn, and with no texture a block costs little.
        let may_pack = state.is_solid
            && addressing.is_some()
            && state.shader.is_none()
            && from.samples.is_none();
        for fragments in fragments.chunks(ROUND_BLOCKS) {
            buffers.prefetcher.advance(2);
            self.interp.set_up::<L>(&from, fragments);
            let wanted = fragments.all() & !self.interp.transparent;
            if wanted == 0 {
                continue;
            }
            let shadowed = if state.shadowed { shadows::find::<L>(from, fragments) } else { 0 };
            let several = self.interp.footprints.several & wanted;
            let packable = wanted & !(shadowed | several | self.interp.detailed);
            let sparse = if may_pack { sparse_blocks::<L>(fragments) & packable } else { 0 };

            let mut shown = wanted & !sparse & !several;
            if let Some(addressing) = addressing {
                self.address::<L>(addressing, fragments, [shown, sparse]);
            }
            let Self { interp, taps, texels, packed, extra } = self;
            match addressing {
                Some(_) if shown == 0 => (),
                Some(it) => {
                    shown =
                        texels.fill_blocks::<L>((it, taps), fragments.as_slice(), shown, min_alpha)
                }
                None => texels.fill_white(),
            }
            if let Some(addressing) = addressing.filter(|_| several != 0) {
                extra.sum_probes::<L>(interp, addressing, several, texels);
                shown |= several;
            }
            if let Some((detail, _)) = state.detail.filter(|_| shown & interp.detailed != 0) {
                extra.add_detail::<L>(
                    interp,
                    detail,
                    (fragments.as_slice(), shown & interp.detailed),
                    texels,
                );
            }
            if let Some(shader) = state.shader {
                custom::run(shader, from, fragments.as_slice(), texels);
            }
            if shown & shadowed != 0 {
                shadows::darken::<L>(from, fragments.as_slice(), shown & shadowed, texels);
            }

            let combiner = Combiner { state, interp, texels, fragments };
            match from.samples {
                Some(samples) => {
                    combiner.shade_samples::<L>(shown, &samples[fragments.first..], buffers)
                }
                None if shown != 0 => combiner.shade_blocks::<L>(shown, buffers),
                None => (),
            }
            if let Some(addressing) = addressing.filter(|_| sparse != 0) {
                texels.fill_first::<L>((addressing, &packed.taps), packed.len.div_ceil(MAX_LANES));
                Combiner { state, interp, texels, fragments }.shade_packed::<L>(packed, buffers);
            }
        }
    }

    /// The dense and the sparse blocks both ask for their texels before either needs them.
    #[inline(always)]
    fn address<L: Lanes>(
        &mut self,
        addressing: Addressing,
        fragments: Fragments,
        [dense, sparse]: [u64; 2],
    ) {
        let Self { interp, taps, packed, .. } = self;
        vectorize!(L, || addressing.specialize(
            #[inline(always)]
            |addressing| taps.fill::<L>(&interp.texture, addressing, dense)
        ));
        taps.prefetch(addressing, dense);
        if sparse != 0 {
            vectorize!(L, || addressing.specialize(
                #[inline(always)]
                |addressing| packed.fill::<L>((fragments, sparse), interp, addressing)
            ));
            packed.taps.prefetch(addressing, packed.groups());
        }
    }
}
