//! The second half of shading: fetches and filters texels, applies colour, emboss and fog, and merges
//! the result into the tile.
//!
//! Channels travel in pairs, blue-red and green-alpha, as 16-bit numbers. A texel has six bits below
//! the point, and a shaded channel three.

use super::fragments::{Slot, Tap};
use super::painter::Canvas;
use super::style::{FULL, Merge, Style};
use crate::simd::{Floats, Ints, Lanes, part_bits};
use crate::texture::Texels;

const BOTH: u32 = 0x0001_0001;
const WHITE_TEXEL: u32 = 255 * 64 * BOTH;

/// Shades all that is queued, which must be of this `style`.
pub fn flush<L: Lanes>(canvas: &mut Canvas, style: &Style) {
    // One loop for each way to merge keeps the others' branches and registers out of it.
    match style.merge {
        Merge::Replace => L::enter(
            #[inline(always)]
            || each_part::<L>(canvas, style, Merge::Replace),
        ),
        Merge::Mask { least_alpha, solid } => L::enter(
            #[inline(always)]
            || each_part::<L>(canvas, style, Merge::Mask { least_alpha, solid }),
        ),
        Merge::Alpha => L::enter(
            #[inline(always)]
            || each_part::<L>(canvas, style, Merge::Alpha),
        ),
        Merge::Add => L::enter(
            #[inline(always)]
            || each_part::<L>(canvas, style, Merge::Add),
        ),
    }
}

#[inline(always)]
fn each_part<L: Lanes>(canvas: &mut Canvas, style: &Style, merge: Merge) {
    let Canvas { color, depth, claimed, fragments, .. } = canvas;
    let style = Style { embossed: style.embossed && merge == Merge::Replace, ..*style };
    let sampler = style.texels.map(Sampler::new);
    for (slot, block, mask) in fragments.drain() {
        for part in 0..L::PARTS {
            let mut mask = part_bits::<L>(mask, part);
            if L::PARTS > 1 && mask == 0 {
                continue;
            }
            let source = shade::<L>(slot, part, &style, sampler);
            let before = Ints::load(&color[block], part);
            let after = match merge {
                Merge::Replace => pixel(source, 4),
                Merge::Mask { least_alpha, solid } => {
                    mask &= !(source[1] - (least_alpha << 16)).signs();
                    if solid {
                        // Nearer masked surfaces may have been queued along with this one.
                        let q = Ints::<L>::load(&slot.q, part);
                        let nearest = Floats::load(&depth.blocks[block], part);
                        mask &= q.as_floats().greater(nearest);
                        q.or_else(mask, nearest.bits())
                            .as_floats()
                            .store(&mut depth.blocks[block], part);
                        claimed[block] |= (mask << (part * L::COUNT)) as u16;
                    }
                    pixel(source, 4)
                }
                Merge::Alpha => {
                    let (over, alpha) = premultiplied(source);
                    let [blue_red, green] = channels(before, 3);
                    pixel(
                        [over[0] + blue_red.mul_high16(!alpha), over[1] + green.mul_high16(!alpha)],
                        5,
                    )
                }
                Merge::Add => {
                    let ((over, _), [blue_red, green]) =
                        (premultiplied(source), channels(before, 3));
                    pixel([over[0] + blue_red, over[1] + green], 4)
                }
            };
            let always_select = L::PARTS == 1 || matches!(merge, Merge::Mask { .. });
            match always_select || mask != L::ALL {
                true => after.or_else(mask, before).store(&mut color[block], part),
                false => after.store(&mut color[block], part),
            }
        }
    }
}

#[inline(always)]
fn shade<L: Lanes>(
    slot: &Slot,
    part: usize,
    style: &Style,
    sampler: Option<Sampler>,
) -> [Ints<L>; 2] {
    let mut texel = [Ints::from(WHITE_TEXEL); 2];
    if let Some(sampler) = sampler {
        texel = sampler.sample(&slot.tap, part);
        if style.embossed {
            let rise = texel[1].sub16(sampler.sample(&slot.shifted, part)[1]).spread_high16();
            let half_factor = rise.shl16(1) ^ (0x8000 * BOTH);
            texel = [
                texel[0].shl16(1).mul_high16(half_factor),
                texel[1].shl16(1).mul_high16(half_factor),
            ];
        }
    }
    let mut blue_red = texel[0].mul_high16(Ints::load(&slot.color[0], part));
    let mut green_alpha = texel[1].mul_high16(Ints::load(&slot.color[1], part));
    if let Some(haze) = &style.haze {
        let fog = Ints::<L>::load(&slot.fog, part);
        blue_red = blue_red + fog.mul_high16(haze.color[0]);
        green_alpha = green_alpha + fog.mul_high16(haze.color[1]);
    }
    [blue_red, green_alpha]
}

#[derive(Clone, Copy)]
struct Sampler<'a> {
    words: &'a [u32],
    paired: bool,
}

impl<'a> Sampler<'a> {
    #[inline(always)]
    fn new(texels: &'a Texels) -> Self {
        Self { words: &texels.words, paired: texels.paired }
    }

    #[inline(always)]
    fn sample<L: Lanes>(self, tap: &Tap, part: usize) -> [Ints<L>; 2] {
        if !self.paired {
            return channels(Ints::fetch_words(self.words, &tap.texel, part), 6);
        }
        let [left_blue_red, left_green_alpha, right_blue_red, right_green_alpha] =
            Ints::<L>::fetch_two_pairs(self.words, &tap.texel, part);
        let between = Ints::load(&tap.between, part);
        let (right, down) = (between.spread_low16(), between.spread_high16().shr16(10));
        [
            left_blue_red.mix_bytes16(down).mul_high16(!right)
                + right_blue_red.mix_bytes16(down).mul_high16(right),
            left_green_alpha.mix_bytes16(down).mul_high16(!right)
                + right_green_alpha.mix_bytes16(down).mul_high16(right),
        ]
    }
}

/// The channels of `0xAARRGGBB` words, with `bits` below the point.
#[inline(always)]
fn channels<L: Lanes>(words: Ints<L>, bits: i32) -> [Ints<L>; 2] {
    [(words & (0xff * BOTH)).shl16(bits), words.shr16(8).shl16(bits)]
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
