//! A tile's colour and depth, and how shaded pixels are blended into them.
//!
//! The top byte of a colour is its transparency, so an opaque picture has zero there.

use super::depth::DepthBuffer;
use super::layout::{self, Pixels};
use super::packed::Place;
use super::texel_batch::channels;
use crate::bits::{BOTH, pair};
use crate::color::MAX_CHANNEL;
use crate::multisample::{SAMPLES, SLOTS};
use crate::shading_state::BlendMode;
use crate::simd::{Floats, Group, Ints, Lanes, MAX_LANES, Parts, vectorize};
use crate::target::TilePrefetcher;
use crate::tiling::BLOCKS;

/// What shading writes.
pub struct TileBuffers {
    pub color: Pixels,
    /// With multisampling, the colour in each slot of the blocks that are split.
    samples: [Group<u32>; SLOTS],
    pub is_split: [bool; BLOCKS],
    pub depth: DepthBuffer,
    /// What masked surfaces have written of each slot.
    pub occluded: [u16; SLOTS],
    pub prefetcher: TilePrefetcher,
}

#[derive(Clone, Copy)]
pub enum Destination {
    Block(usize),
    /// One of a block that is split.
    Slot(usize),
}

impl TileBuffers {
    pub fn new() -> Self {
        Self {
            color: [Group::default(); _],
            samples: [Group::default(); _],
            is_split: [false; _],
            depth: DepthBuffer::new(),
            occluded: [0; _],
            prefetcher: TilePrefetcher::default(),
        }
    }

    /// `first_entry` is that of the round in the coverage list.
    #[inline(always)]
    pub fn write_masked(&mut self, place: Place, first_entry: usize, pixel: u32) {
        let (block, lane) = (place.in_tile() / MAX_LANES, place.in_tile() % MAX_LANES);
        let DepthBuffer { slots, pending, .. } = &mut self.depth;
        let q = pending[(first_entry + place.index_in_round()) % pending.len()][lane];
        let (depth, color) = (&mut slots[block][lane], &mut self.color[block][lane]);
        // A nearer masked surface may have been drawn since this one's depth test.
        let passes = (pixel >> 31 == 0) & (q > *depth);
        (*color, *depth) = std::hint::select_unpredictable(passes, (pixel, q), (*color, *depth));
        self.occluded[block] |= u16::from(passes) << lane;
    }

    /// A solid surface has an `entry` in the pending depths.
    #[inline(always)]
    pub fn blend_block<L: Lanes>(
        &mut self,
        sources: &Parts<[Ints<L>; 2]>,
        blend: BlendMode,
        entry: Option<usize>,
        to: Destination,
        mask: u32,
    ) {
        // With wider vectors the branch is mispredicted for more than it saves.
        if L::PARTS > 2 && mask == 0xffff && matches!(to, Destination::Block(_)) {
            for (part, &source) in sources[..L::PARTS].iter().enumerate() {
                self.blend(source, blend, entry, to, u32::MAX.into(), part);
            }
            return;
        }
        for (part, &source) in sources[..L::PARTS].iter().enumerate() {
            self.blend(
                source,
                blend,
                entry,
                to,
                layout::mask_to_signs((mask << 16).into(), part),
                part,
            );
        }
    }

    #[inline(always)]
    fn blend<L: Lanes>(
        &mut self,
        source: [Ints<L>; 2],
        blend: BlendMode,
        entry: Option<usize>,
        to: Destination,
        mut mask: Ints<L>,
        part: usize,
    ) {
        let (slot, color) = match to {
            Destination::Block(block) => (block, &mut self.color[block]),
            Destination::Slot(slot) => (slot, &mut self.samples[slot]),
        };
        let before = Ints::load(color, part);
        let after = match blend {
            BlendMode::Replace => opaque_pixel(source),
            BlendMode::Mask { min_alpha } => {
                mask = mask & !(source[1] - (min_alpha << 16));
                if let Some(entry) = entry {
                    // A nearer masked surface may have been drawn since this one's depth test.
                    let DepthBuffer { slots, pending, .. } = &mut self.depth;
                    let q = Floats::<L>::load(&pending[entry % pending.len()], part);
                    let nearest = Floats::load(&slots[slot], part);
                    mask = mask & (nearest - q).bits();
                    q.bits()
                        .select_negative(mask, nearest.bits())
                        .as_floats()
                        .store(&mut slots[slot], part);
                    self.occluded[slot] |= (mask.sign_mask() << (part * L::COUNT)) as u16;
                }
                opaque_pixel(source)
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
        after.select_negative(mask, before).store(color, part);
    }

    /// Gives each sample of a block a colour of its own.
    #[inline(always)]
    pub fn split<L: Lanes>(&mut self, block: usize) {
        if std::mem::replace(&mut self.is_split[block], true) {
            return;
        }
        for part in 0..L::PARTS {
            let color = Ints::<L>::load(&self.color[block], part);
            for sample in &mut self.samples.as_chunks_mut::<SAMPLES>().0[block] {
                color.store(sample, part);
            }
        }
    }

    /// Replaces the samples of each split block by their mean.
    pub fn resolve<L: Lanes>(&mut self) {
        vectorize!(L, || for (block, is_split) in self.is_split.iter_mut().enumerate() {
            if !std::mem::take(is_split) {
                continue;
            }
            for part in 0..L::PARTS {
                let mut sums = [Ints::<L>::from(2 * BOTH); 2];
                for sample in &self.samples.as_chunks::<SAMPLES>().0[block] {
                    let [blue_red, green] = channels(Ints::load(sample, part), 0);
                    sums = [sums[0] + blue_red, sums[1] + green];
                }
                sums[0].shr16(2).pack_pixels(sums[1].shr16(2)).store(&mut self.color[block], part);
            }
        });
    }
}

/// The colour times its alpha, with no transparency, and that alpha as a 16-bit fraction in both halves.
#[inline(always)]
fn premultiplied<L: Lanes>(source: [Ints<L>; 2]) -> ([Ints<L>; 2], Ints<L>) {
    let (blue_red, green_alpha) =
        (source[0].signed_min16(MAX_CHANNEL * BOTH), source[1].signed_min16(MAX_CHANNEL * BOTH));
    let alpha = green_alpha.spread_high16();
    let alpha = alpha.shl16(5) + alpha.shr16(3);
    ([blue_red.mul_high16(alpha), green_alpha.mul_high16(alpha) & 0xffff], alpha)
}

/// `rounding` is half a step, plus what the products on the way have dropped.
#[inline(always)]
fn pixel<L: Lanes>([blue_red, green]: [Ints<L>; 2], rounding: u32) -> Ints<L> {
    (blue_red + rounding * BOTH).shr16(3).pack_pixels((green + rounding * BOTH).shr16(3))
}

/// `0x00RRGGBB`, whatever its alpha.
#[inline(always)]
pub fn opaque_pixel<L: Lanes>([blue_red, green_alpha]: [Ints<L>; 2]) -> Ints<L> {
    // The product shifts green, and drops alpha.
    (blue_red + 4 * BOTH).shr16(3).pack_pixels((green_alpha + 4).mul_high16(pair(1 << 13, 0)))
}
