//! Combines texel, colour, emboss and fog for a group of blocks, and merges them into the tile.
//!
//! Channels travel in pairs, blue-red and green-alpha, as 16-bit numbers. A shaded channel has three
//! bits below the point.

use super::gradients::Gradients;
use super::layout::{self, BLOCKS, Destination, Pixels};
use super::light_grid::LightGrid;
use super::ramps::{CENTRE, Ramps};
use super::sample::{BOTH, Tap, Taps, channels};
use super::spans::Dab;
use super::style::{FULL, Merge, Style};
use crate::simd::{Floats, Ints, Lanes, Sixteen, WIDEST, part_bits};

const WHITE_TEXEL: u32 = 255 * 64 * BOTH;
/// A texture with more words than this is not likely to be in a near cache.
const CACHED_WORDS: usize = 1 << 16;
/// How many blocks ahead such a texture is asked for.
const LOOK_AHEAD: usize = 4;

/// All that has been worked out for a group of blocks.
pub struct Shader<'a> {
    pub style: &'a Style<'a>,
    pub gradients: &'a Gradients,
    pub ramps: &'a Ramps,
    pub taps: &'a Taps,
    pub light: &'a LightGrid,
    pub dabs: &'a [Dab],
}

/// What shading writes.
pub struct Surface<'a> {
    pub color: &'a mut Pixels,
    pub depths: &'a mut [Sixteen<f32>; BLOCKS],
    /// The pixels that masked surfaces have taken.
    pub claimed: &'a mut [u16; BLOCKS],
    pub destination: Destination,
}

#[derive(Clone, Copy)]
enum Fetch<'a> {
    White,
    Nearest(&'a [u32]),
    Bilinear(&'a [u32]),
}

impl Fetch<'_> {
    #[inline(always)]
    fn prefetch(self, tap: &Tap) {
        match self {
            Self::Nearest(words) if words.len() > CACHED_WORDS => tap.prefetch(words, 1),
            Self::Bilinear(words) if words.len() > CACHED_WORDS => tap.prefetch(words, 2),
            _ => {}
        }
    }

    #[inline(always)]
    fn texel<L: Lanes>(self, tap: &Tap, part: usize) -> [Ints<L>; 2] {
        match self {
            Self::White => [WHITE_TEXEL.into(); 2],
            Self::Nearest(words) => tap.nearest(words, part),
            Self::Bilinear(words) => tap.bilinear(words, part),
        }
    }
}

impl Shader<'_> {
    /// Each way to fetch and to merge gets a loop of its own, free of the others' branches.
    pub fn shade<L: Lanes>(&self, surface: Surface) {
        macro_rules! with {
            ($merge:expr) => {
                L::enter(
                    #[inline(always)]
                    || match self.style.texels {
                        None => self.each_block::<L>(surface, Fetch::White, $merge),
                        Some(texels) if texels.paired => {
                            self.each_block::<L>(surface, Fetch::Bilinear(&texels.words), $merge)
                        }
                        Some(texels) => {
                            self.each_block::<L>(surface, Fetch::Nearest(&texels.words), $merge)
                        }
                    },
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
    fn each_block<L: Lanes>(&self, mut surface: Surface, fetch: Fetch, merge: Merge) {
        let Self {
            style: &Style { lit, embossed, haze, .. },
            gradients,
            ramps,
            taps,
            light,
            dabs,
            ..
        } = *self;
        let destination = surface.destination;
        let (shaded, embossed) = (gradients.shaded, embossed && merge == Merge::Replace);
        taps.plain.iter().take(dabs.len().min(LOOK_AHEAD)).for_each(|tap| fetch.prefetch(tap));
        for (index, dab) in dabs.iter().take(WIDEST).enumerate() {
            if index + LOOK_AHEAD < dabs.len() {
                fetch.prefetch(&taps.plain[(index + LOOK_AHEAD) % WIDEST]);
            }
            if merge == Merge::Replace {
                destination.prefetch(dab.block());
            }
            let color = match lit {
                true => [light.sample::<L>(0, dab.block()), light.sample::<L>(1, dab.block())],
                false => vertex_color::<L>(ramps, index, shaded),
            };
            for part in 0..L::PARTS {
                let mask = part_bits::<L>(dab.mask(), part);
                if L::PARTS > 1 && mask == 0 {
                    continue;
                }
                let mut texel = fetch.texel::<L>(&taps.plain[index], part);
                if embossed {
                    texel = emboss(texel, fetch.texel(&taps.shifted[index], part));
                }
                let mut source = [
                    texel[0].mul_high16(Ints::load(&color[0], part)),
                    texel[1].mul_high16(Ints::load(&color[1], part)),
                ];
                if let Some(haze) = haze {
                    source = fogged(source, ramps.clearness.at(index, part), haze.color);
                }
                surface.merge(source, merge, gradients, *dab, part);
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

/// Multiplies a texel by one plus its height, less the height toward the light.
#[inline(always)]
fn emboss<L: Lanes>(
    [blue_red, green_height]: [Ints<L>; 2],
    [_, toward_light]: [Ints<L>; 2],
) -> [Ints<L>; 2] {
    let half_factor = green_height.sub16(toward_light).spread_high16().shl16(1) ^ (0x8000 * BOTH);
    [blue_red.shl16(1).mul_high16(half_factor), green_height.shl16(1).mul_high16(half_factor)]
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
