//! Combines texel, colour and fog for a round of blocks, and blends them into the tile.
//!
//! Channels travel in pairs, blue-red and green-alpha, as 16-bit numbers. A shaded channel has
//! three fractional bits.

use super::depth::DepthBuffer;
use super::fragments::{Fragment, Fragments};
use super::interpolants::{Interpolants, ROUND_BLOCKS, SIGN_BIAS};
use super::layout::{self, InBlock, Pixels};
use super::packed::{PackedPixels, Place};
use super::texel_batch::{TexelBatch, channels};
use crate::bits::{BOTH, pair, set_bits};
use crate::color;
use crate::shading_state::{BlendMode, MAX_CHANNEL, ShadingState};
use crate::simd::{Floats, Group, Ints, Lanes, MAX_LANES, load_scalar, vectorize};
use crate::target::TilePrefetcher;
use crate::tiling::BLOCKS;

/// What shading writes.
pub struct TileBuffers {
    pub color: Pixels,
    pub depth: DepthBuffer,
    /// The pixels that masked surfaces have written.
    pub occluded: [u16; BLOCKS],
    pub prefetcher: TilePrefetcher,
}

/// All that has been worked out for a round.
#[derive(Clone, Copy)]
pub struct Shader<'a> {
    pub state: &'a ShadingState<'a>,
    pub interp: &'a Interpolants,
    pub texels: &'a TexelBatch,
    pub fragments: Fragments<'a>,
}

impl Shader<'_> {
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

    #[inline(always)]
    fn each_block<L: Lanes>(self, blocks: u64, blend: BlendMode, to: &mut TileBuffers) {
        let (Self { interp, texels, .. }, fragments) = (self, self.fragments.as_slice());
        let (fog, shaded, first_entry) =
            (self.fog(), interp.is_shaded, self.state.is_solid.then_some(self.fragments.first));
        for block in set_bits(blocks).map(|block| block % ROUND_BLOCKS) {
            let mut parts = [[Ints::<L>::from(0); 2]; MAX_LANES];
            let sources = &mut parts[..L::PARTS];
            if shaded {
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
                *source = modulated(*source, &texels.blocks[block], part);
            }
            if let Some(fog) = fog {
                for (part, source) in sources.iter_mut().enumerate() {
                    *source = fogged(*source, interp.fog.at(block, InBlock::part(part)), fog);
                }
            }
            let (fragment, entry) = (fragments[block], first_entry.map(|first| first + block));
            let mask = Ints::<L>::from(fragment.mask() << 16);
            for (part, &source) in sources.iter().enumerate() {
                to.blend(source, blend, entry, fragment, layout::mask_to_signs(mask, part), part);
            }
        }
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
            let mut source = modulated(color, &texels.blocks[group], part);
            if let Some(fog) = fog {
                source = fogged(source, Ints::load(&packed.fog.as_chunks().0[group], part), fog);
            }
            // The top bit marks a pixel that fails the alpha test.
            let failed = min_alpha.map_or(
                0.into(),
                #[inline(always)]
                |min| (source[1] - (min << 16)) & 1 << 31,
            );
            (pixel(source, 4) | failed).store_at(&mut packed.color[0], vector * L::COUNT);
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

impl TileBuffers {
    pub fn new() -> Self {
        Self {
            color: [Group::default(); _],
            depth: DepthBuffer::new(),
            occluded: [0; _],
            prefetcher: TilePrefetcher::default(),
        }
    }

    /// `first_entry` is that of the round in the coverage list.
    #[inline(always)]
    fn write_masked(&mut self, place: Place, first_entry: usize, pixel: u32) {
        let (block, lane) = (place.in_tile() / MAX_LANES, place.in_tile() % MAX_LANES);
        let DepthBuffer { blocks, pending } = &mut self.depth;
        let q = pending[(first_entry + place.index_in_round()) % pending.len()][lane];
        let (depth, color) = (&mut blocks[block][lane], &mut self.color[block][lane]);
        // A nearer masked surface may have been drawn since this one's depth test.
        let passes = (pixel >> 31 == 0) & (q > *depth);
        (*color, *depth) = std::hint::select_unpredictable(passes, (pixel, q), (*color, *depth));
        self.occluded[block] |= u16::from(passes) << lane;
    }

    /// A solid surface has an `entry` in the coverage list.
    #[inline(always)]
    fn blend<L: Lanes>(
        &mut self,
        source: [Ints<L>; 2],
        blend: BlendMode,
        entry: Option<usize>,
        fragment: Fragment,
        mut mask: Ints<L>,
        part: usize,
    ) {
        let block = fragment.block();
        let before = Ints::load(&self.color[block], part);
        let after = match blend {
            BlendMode::Replace => pixel(source, 4),
            BlendMode::Mask { min_alpha } => {
                mask = mask & !(source[1] - (min_alpha << 16));
                if let Some(entry) = entry {
                    // A nearer masked surface may have been drawn since this one's depth test.
                    let DepthBuffer { blocks, pending } = &mut self.depth;
                    let q = Floats::<L>::load(&pending[entry % pending.len()], part);
                    let nearest = Floats::load(&blocks[block], part);
                    mask = mask & (nearest - q).bits();
                    q.bits()
                        .select_negative(mask, nearest.bits())
                        .as_floats()
                        .store(&mut blocks[block], part);
                    self.occluded[block] |= (mask.sign_mask() << (part * L::COUNT)) as u16;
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
        after.select_negative(mask, before).store(&mut self.color[block], part);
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
    (blue_red + rounding * BOTH).shr16(3).pack_pixels((green + rounding * BOTH).shr16(3))
}
