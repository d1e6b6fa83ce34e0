//! Combines texel, colour and fog for a round of blocks, and blends them into the tile.
//!
//! Channels travel in pairs, blue-red and green-alpha, as 16-bit numbers. A shaded channel has
//! three fractional bits.

use super::buffers::{Destination, TileBuffers, opaque_pixel};
use super::fragments::Fragments;
use super::interpolant::SIGN_BIAS;
use super::interpolants::Interpolants;
use super::layout::InBlock;
use super::packed::{PackedPixels, Place};
use super::texel_batch::TexelBatch;
use super::words::ROUND_BLOCKS;
use crate::bits::{BOTH, pair, set_bits};
use crate::color::{self, MAX_CHANNEL};
use crate::multisample::{ALPHA_THRESHOLDS, SAMPLES, SampleMasks, each_sample};
use crate::shading_state::{BlendMode, ShadingState};
use crate::simd::{Group, Ints, Lanes, MAX_LANES, Parts, load_scalar, vectorize};

/// All that has been worked out for a round.
#[derive(Clone, Copy)]
pub struct Combiner<'a> {
    pub state: &'a ShadingState<'a>,
    pub interp: &'a Interpolants,
    pub texels: &'a TexelBatch,
    pub fragments: Fragments<'a>,
}

impl Combiner<'_> {
    /// Shades some `blocks` of the round. Each blend mode gets a loop of its own, free of the others'
    /// branches.
    pub fn shade_blocks<L: Lanes>(self, blocks: u64, to: &mut TileBuffers) {
        use BlendMode::{Add, Alpha, Mask, Replace};
        match self.state.blend {
            Replace => vectorize!(L, || self.each_block::<L>(blocks, Replace, to)),
            Mask { min_alpha } => {
                vectorize!(L, || self.each_block::<L>(blocks, Mask { min_alpha }, to))
            }
            Alpha => vectorize!(L, || self.each_block::<L>(blocks, Alpha, to)),
            Add => vectorize!(L, || self.each_block::<L>(blocks, Add, to)),
        }
    }

    /// Only for solid surfaces. It overwrites the colours of `packed`.
    pub fn shade_packed<L: Lanes>(self, packed: &mut PackedPixels, to: &mut TileBuffers) {
        match self.state.blend {
            BlendMode::Mask { min_alpha } => {
                vectorize!(L, || self.each_vector::<L>(packed, Some(min_alpha), to))
            }
            _ => vectorize!(L, || self.each_vector::<L>(packed, None, to)),
        }
    }

    /// The same with multisampling. `samples` are those of the round's fragments.
    pub fn shade_samples<L: Lanes>(
        self,
        blocks: u64,
        samples: &[SampleMasks],
        to: &mut TileBuffers,
    ) {
        use BlendMode::{Add, Alpha, Mask, Replace};
        match self.state.blend {
            Replace => vectorize!(L, || self.each_multisampled::<L>(blocks, samples, Replace, to)),
            Mask { min_alpha } => {
                vectorize!(L, || self.each_multisampled::<L>(
                    blocks,
                    samples,
                    Mask { min_alpha },
                    to
                ))
            }
            Alpha => vectorize!(L, || self.each_multisampled::<L>(blocks, samples, Alpha, to)),
            Add => vectorize!(L, || self.each_multisampled::<L>(blocks, samples, Add, to)),
        }
    }

    #[inline(always)]
    fn each_multisampled<L: Lanes>(
        self,
        blocks: u64,
        samples: &[SampleMasks],
        blend: BlendMode,
        to: &mut TileBuffers,
    ) {
        let (fragments, fog) = (self.fragments.as_slice(), self.fog());
        for block in set_bits(blocks).map(|block| block % ROUND_BLOCKS) {
            let (sources, in_tile) =
                (self.sources::<L>(block, blend, fog), fragments[block].block());
            let (masks, mut thresholds) = (samples[block], [0; SAMPLES]);
            if let BlendMode::Mask { min_alpha } = blend {
                thresholds = self.thresholds(block, min_alpha);
            } else if !to.is_split[in_tile] & (masks == masks.rotate_left(16)) {
                to.blend_block(
                    &sources,
                    blend,
                    None,
                    Destination::Block(in_tile),
                    masks as u32 & 0xffff,
                );
                continue;
            }
            to.split::<L>(in_tile);
            each_sample(
                #[inline(always)]
                |sample| {
                    let blend = match blend {
                        BlendMode::Mask { .. } => BlendMode::Mask { min_alpha: thresholds[sample] },
                        other => other,
                    };
                    let entry = Some((self.fragments.first + block) * SAMPLES + sample);
                    let slot = Destination::Slot(in_tile * SAMPLES + sample);
                    to.blend_block(
                        &sources,
                        blend,
                        entry,
                        slot,
                        (masks >> (16 * sample)) as u32 & 0xffff,
                    );
                },
            );
        }
    }

    /// The alpha test's threshold for each sample. They close up where the texture is magnified, so that
    /// an edge stays about a pixel wide.
    #[inline(always)]
    fn thresholds(self, block: usize, min_alpha: u32) -> [u32; SAMPLES] {
        let squared =
            self.state.texture.map_or(0.0, |_| f32::from_bits(self.interp.footprint.of(block)));
        let room = min_alpha.min((MAX_CHANNEL - 8).saturating_sub(min_alpha)) as f32;
        let spread = room * squared.min(1.0).sqrt();
        ALPHA_THRESHOLDS.map(|share| (min_alpha as f32 + share * spread) as u32)
    }

    #[inline(always)]
    fn each_block<L: Lanes>(self, blocks: u64, blend: BlendMode, to: &mut TileBuffers) {
        let (fragments, fog) = (self.fragments.as_slice(), self.fog());
        let first_entry = self.state.is_solid.then_some(self.fragments.first);
        for block in set_bits(blocks).map(|block| block % ROUND_BLOCKS) {
            let sources = self.sources::<L>(block, blend, fog);
            let (fragment, entry) = (fragments[block], first_entry.map(|first| first + block));
            to.blend_block(
                &sources,
                blend,
                entry,
                Destination::Block(fragment.block()),
                fragment.mask(),
            );
        }
    }

    /// A block's texels, coloured and fogged.
    #[inline(always)]
    fn sources<L: Lanes>(
        self,
        block: usize,
        blend: BlendMode,
        fog: Option<[u32; 2]>,
    ) -> Parts<[Ints<L>; 2]> {
        let (Self { interp, texels, .. }, mut parts) = (self, [[Ints::<L>::from(0); 2]; MAX_LANES]);
        let sources = &mut parts[..L::PARTS];
        if interp.is_shaded {
            for (part, source) in sources.iter_mut().enumerate() {
                *source = interp.color_at(block, InBlock::part(part), true);
                if let BlendMode::Mask { .. } = blend {
                    *source = with_alpha_clamped(*source);
                }
            }
        } else {
            sources.fill(interp.color_at(block, InBlock::part(0), false));
        }
        for (part, source) in sources.iter_mut().enumerate() {
            *source = modulated(*source, texels.of(block), part);
        }
        if let Some(fog) = fog {
            for (part, source) in sources.iter_mut().enumerate() {
                *source = fogged(*source, interp.fog.at(block, InBlock::part(part)), fog);
            }
        }
        parts
    }

    #[inline(always)]
    fn each_vector<L: Lanes>(
        self,
        packed: &mut PackedPixels,
        min_alpha: Option<u32>,
        to: &mut TileBuffers,
    ) {
        let (fog, texels, len) =
            (self.fog(), self.texels, packed.len.min(packed.places.len() - MAX_LANES));
        for vector in 0..len.div_ceil(L::COUNT) {
            let (group, part) = (vector / L::PARTS, vector % L::PARTS);
            let [blue_red, green_alpha] = &packed.color;
            let color = [
                Ints::<L>::load(&blue_red.as_chunks().0[group], part),
                Ints::load(&green_alpha.as_chunks().0[group], part),
            ];
            let color = if min_alpha.is_some() { with_alpha_clamped(color) } else { color };
            let mut source = modulated(color, texels.of(group), part);
            if let Some(fog) = fog {
                source = fogged(source, Ints::load(&packed.fog.as_chunks().0[group], part), fog);
            }
            // The top bit marks a pixel that fails the alpha test.
            let failed = min_alpha.map_or(
                0.into(),
                #[inline(always)]
                |min| (source[1] - (min << 16)) & 1 << 31,
            );
            (opaque_pixel(source) | failed).store_at(&mut packed.color[0], vector * L::COUNT);
        }
        let (places, pixels) =
            (packed.places[..len].iter().map(|&place| Place(place)), &packed.color[0][..len]);
        if min_alpha.is_some() {
            places
                .zip(pixels)
                .for_each(|(place, &pixel)| to.write_masked(place, self.fragments.first, pixel));
        } else {
            let tile = bytemuck::cast_slice_mut::<_, u32>(&mut to.color);
            places
                .zip(pixels)
                .for_each(|(place, pixel)| tile[place.in_tile()] = load_scalar(pixel) as u32);
        }
    }

    #[inline(always)]
    fn fog(self) -> Option<[u32; 2]> {
        self.state.fog.filter(|_| self.interp.is_foggy).map(|fog| fog.color)
    }
}

/// Extrapolation may take alpha past 1, which would let a pixel pass the alpha test although its
/// block is skipped as transparent.
#[inline(always)]
fn with_alpha_clamped<L: Lanes>([blue_red, green_alpha]: [Ints<L>; 2]) -> [Ints<L>; 2] {
    [blue_red, green_alpha - green_alpha.saturating_sub16(pair(-1, color::ONE as i32))]
}

#[inline(always)]
fn modulated<L: Lanes>(
    [blue_red, green_alpha]: [Ints<L>; 2],
    texels: &[Group<u32>; 2],
    part: usize,
) -> [Ints<L>; 2] {
    [
        blue_red.mul_high16(Ints::load(&texels[0], part)),
        green_alpha.mul_high16(Ints::load(&texels[1], part)),
    ]
}

/// With no fog the colour stays exactly as it is, so a round that has none can skip this.
#[inline(always)]
fn fogged<L: Lanes>(
    [blue_red, green_alpha]: [Ints<L>; 2],
    amount: Ints<L>,
    fog: [u32; 2],
) -> [Ints<L>; 2] {
    let amount = amount.saturating_join16(amount) ^ (SIGN_BIAS * BOTH);
    [
        blue_red - blue_red.mul_high16(amount) + amount.mul_high16(fog[0]),
        green_alpha - green_alpha.mul_high16(amount & 0xffff) + amount.mul_high16(fog[1]),
    ]
}
