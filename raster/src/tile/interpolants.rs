//! Texture coordinates, mip level, colour and fog for a round of blocks, one block in each lane.
//!
//! Each is exact, with perspective, at the block's [`Anchor`], and is extrapolated
//! linearly to the other pixels, in integers. The error is a small fraction of a pixel, and the
//! divisions and most of the arithmetic are done once for sixteen pixels.

use super::anchor::{Anchor, Linearized};
use super::footprint::{Footprints, Sharpness, squared_lengths};
use super::fragments::Fragments;
use super::gradients::Gradients;
use super::interpolant::{Interpolant, Lookup, PairInterpolant, SIGN_BIAS};
use super::layout::InBlock;
use super::light_grid::CellCorners;
use super::sources::Sources;
use super::transparent::TransparencyTest;
use super::words::{Slice, Words, in_round, slices};
use crate::bits::pair;
use crate::light::FogParams;
use crate::mip_chain::{MipChain, MipLevel, UV_ONE};
use crate::sampler::Wrap;
use crate::shading_state::{BlendMode, ShadingState};
use crate::simd::{Floats, Ints, Lanes, MAX_LANES, ROUND_BIAS, vectorize};

/// Detail has faded out where a pixel is this many of its texels long.
const MAX_DETAIL_FOOTPRINT: f32 = 4.0;
/// Colours are kept this much higher, since extrapolation may take them below zero.
const COLOR_BIAS: u32 = pair(8192, 8192);
/// Keeps the steps of a colour within reach of [`ROUND_BIAS`], on slivers far thinner than a pixel.
const MAX_BARYCENTRIC_SLOPE: f32 = 60.0;

#[derive(Clone, Copy)]
struct TextureScale<'a> {
    /// In a unit of each coordinate.
    texels: [f32; 2],
    biases: Option<[u32; 2]>,
    sharpness: Option<Sharpness>,
    transparency: Option<TransparencyTest<'a>>,
}

impl TextureScale<'_> {
    #[inline(always)]
    fn of(texture: &MipChain) -> Self {
        let wrap = texture.sampler.wrap;
        let biases = wrap.map(|it| if it == Wrap::Clamp { SIGN_BIAS } else { 0 });
        Self {
            texels: [texture.width, texture.height].map(|side| side as i32 as f32 / UV_ONE),
            biases: (wrap != [Wrap::Repeat; 2]).then_some(biases),
            sharpness: Sharpness::of(texture.sampler),
            transparency: None,
        }
    }
}

/// Only what the material needs is filled in.
#[derive(Default)]
pub struct Interpolants {
    pub texture: Lookup,
    /// The bits of the squared length of a pixel in texels.
    pub footprint: Words,
    pub footprints: Footprints,
    /// Some of the blocks that can change no pixel, for want of alpha.
    pub transparent: u64,
    pub detail: Lookup,
    /// Out of 65535.
    pub detail_strength: Words,
    /// The blocks where that is not zero.
    pub detailed: u64,
    /// Only blocks of shaded triangles have steps, and those have [`COLOR_BIAS`] too.
    color: [PairInterpolant; 2],
    /// Whether colour changes within any of the blocks.
    pub is_shaded: bool,
    /// How much of the colour is fog, out of 65535, less [`SIGN_BIAS`].
    pub fog: Interpolant,
    /// Whether fog may reach any of the fragments.
    pub is_foggy: bool,
}

impl Interpolants {
    pub fn set_up<L: Lanes>(&mut self, from: &Sources, fragments: Fragments) {
        (self.is_shaded, self.is_foggy) = (from.shaded, false);
        (self.footprints.several, self.detailed, self.transparent) = (0, 0, 0);
        let is_sharp = from.state.texture.is_some_and(|it| Sharpness::of(it.sampler).is_some());
        // The usual cases get loops of their own, free of the others' branches.
        if is_sharp || from.state.detail.is_some() || !from.is_plain() {
            return vectorize!(L, || self.fill::<L>(*from, fragments, None, true));
        }
        match fragments.only_triangle() {
            Some(only) => vectorize!(L, || self.fill::<L>(*from, fragments, Some(only), false)),
            None => vectorize!(L, || self.fill::<L>(*from, fragments, None, false)),
        }
    }

    /// The two words of the colour at some pixels of a block. `shaded` must be `is_shaded`.
    #[inline(always)]
    pub fn color_at<L: Lanes>(
        &self,
        block: usize,
        pixels: InBlock<L>,
        shaded: bool,
    ) -> [Ints<L>; 2] {
        let [first, second] = &self.color;
        match shaded {
            true => [
                first.at(block, pixels).saturating_sub16(COLOR_BIAS),
                second.at(block, pixels).saturating_sub16(COLOR_BIAS),
            ],
            false => [first.first.of(block).into(), second.first.of(block).into()],
        }
    }

    #[inline(always)]
    fn fill<L: Lanes>(
        &mut self,
        from: Sources,
        fragments: Fragments,
        only_triangle: Option<usize>,
        is_general: bool,
    ) {
        let (from, detail) =
            if is_general { (from, from.state.detail) } else { (from.as_plain(), None) };
        let Sources { state, gradients, light, shaded, .. } = from;
        let (lit, embossed, fog) = (state.lit, state.embossed, state.fog);
        let mut texture = None;
        if let Some(image) = state.texture {
            let scale = TextureScale::of(image);
            let sharpness = scale.sharpness.filter(|_| is_general);
            let transparency = match state.blend {
                BlendMode::Mask { .. } if from.min_alpha() > 0 => {
                    TransparencyTest::of(image, sharpness.is_some())
                }
                _ => None,
            };
            texture = Some(TextureScale { sharpness, transparency, ..scale });
        }
        for slice in slices::<L>(fragments.len) {
            let anchor = from.anchor::<L>(fragments, only_triangle, slice);
            let mut shift = None;
            if lit {
                let first = fragments.first + slice.0 * MAX_LANES + slice.1 * L::COUNT;
                let corners = light.corners(first, anchor.block);
                self.color[0].store(corners.color(0), COLOR_BIAS, slice);
                self.color[1].store(corners.color(1), COLOR_BIAS, slice);
                shift = embossed.then_some((corners, state));
            } else if shaded {
                self.set_up_color::<L>(&anchor, gradients, slice);
            } else {
                let first = anchor.selector.words::<L>(&gradients.first_color);
                self.color[0].first.store(first[0], slice);
                self.color[1].first.store(first[1], slice);
            }
            if let Some(texture) = texture {
                let uv = coordinates(&anchor, gradients);
                self.set_up_texture::<L>(&anchor, uv, texture, shift, slice);
                if let Some(detail) = detail {
                    self.set_up_detail::<L>(&anchor, uv, detail, slice);
                }
            }
            if let Some(fog) = fog {
                self.set_up_fog::<L>(anchor.depth(gradients), &anchor, fog, slice);
            }
        }
    }

    #[inline(always)]
    fn set_up_texture<L: Lanes>(
        &mut self,
        anchor: &Anchor<L>,
        uv @ [u, v]: [Linearized<L>; 2],
        texture: TextureScale,
        shift: Option<(CellCorners<L>, &ShadingState)>,
        slice: Slice,
    ) {
        let steps = [[u.dx, v.dx], [u.dy, v.dy]];
        let (level, squared) = match texture.sharpness {
            Some(sharpness) => {
                self.footprints.set_up(steps, texture.texels, anchor.pixel_count, sharpness, slice)
            }
            None => nearest_level(steps, texture.texels),
        };
        self.texture.level.store(level, slice);
        if let Some(test) = texture.transparency {
            self.transparent |= in_round::<L>(test.apply(anchor, uv, level), slice);
        }
        self.footprint.store(squared.bits(), slice);
        self.texture.uv.store::<L>(uv, texture.biases, anchor, slice);
        if let Some((corners, state)) = shift {
            let scale = state.emboss_scale(squared);
            let shifted = [
                u + corners.shift(0, anchor.in_block).scaled(scale),
                v + corners.shift(1, anchor.in_block).scaled(scale),
            ];
            self.texture.shifted_uv.store::<L>(shifted, texture.biases, anchor, slice);
        }
    }

    #[inline(always)]
    fn set_up_detail<L: Lanes>(
        &mut self,
        anchor: &Anchor<L>,
        mut uv: [Linearized<L>; 2],
        (detail, repeats): (&MipChain, u8),
        slice: Slice,
    ) {
        for coordinate in &mut uv {
            // Whole repeats would take the product past what an integer holds.
            let whole = (coordinate.value * (1.0 / UV_ONE)).truncate().to_floats() * UV_ONE;
            coordinate.value = coordinate.value - whole;
            *coordinate = coordinate.scaled(f32::from(repeats).into());
        }
        let steps = [[uv[0].dx, uv[1].dx], [uv[0].dy, uv[1].dy]];
        let (level, squared) = nearest_level(steps, TextureScale::of(detail).texels);
        let strength =
            (Floats::from(2.0) - squared.sqrt() * (2.0 / MAX_DETAIL_FOOTPRINT)).clamp(0.0, 1.0);
        self.detail.level.store(level, slice);
        self.detail.uv.store::<L>(uv, None, anchor, slice);
        self.detail_strength.store((strength * 65535.0).truncate(), slice);
        self.detailed |= in_round::<L>(strength.greater(0.0), slice);
    }

    #[inline(always)]
    fn set_up_color<L: Lanes>(&mut self, anchor: &Anchor<L>, gradients: &Gradients, slice: Slice) {
        let [(second, blue_red), (third, green_alpha)] =
            [anchor.linearize(&gradients.bary[0]), anchor.linearize(&gradients.bary[1])];
        let bary = [clamped(anchor.within(second)), clamped(anchor.within(third))];
        for (word, first) in [blue_red, green_alpha].into_iter().enumerate() {
            let changes = anchor.selector.words::<L>(&gradients.color_changes[word]);
            let here = first.add16(weighted(changes, [bary[0].value, bary[1].value]));
            let dx = weighted(changes, [bary[0].dx, bary[1].dx]);
            let dy = weighted(changes, [bary[0].dy, bary[1].dy]);
            self.color[word].store(
                [anchor.at_first_pixel(here, dx, dy), dx, dy],
                COLOR_BIAS,
                slice,
            );
        }
    }

    #[inline(always)]
    fn set_up_fog<L: Lanes>(
        &mut self,
        depth: Linearized<L>,
        anchor: &Anchor<L>,
        fog: FogParams,
        slice: Slice,
    ) {
        let Linearized { value, dx, dy } = depth.scaled((-fog.step).into());
        let value = value + (65535.0 - fog.at_eye);
        // Pixels are up to three steps from their anchor, and steps are rounded.
        self.is_foggy |= (value + (dx.abs() + dy.abs()) * 3.0).less(-8.0) != L::ALL;
        self.fog.store::<L>(Linearized { value, dx, dy }, SIGN_BIAS, anchor, slice);
    }
}

#[inline(always)]
fn coordinates<L: Lanes>(anchor: &Anchor<L>, gradients: &Gradients) -> [Linearized<L>; 2] {
    let [(mut u, first_u), (mut v, first_v)] =
        [anchor.linearize(&gradients.uv[0]), anchor.linearize(&gradients.uv[1])];
    (u.value, v.value) = (u.value + first_u.as_floats(), v.value + first_v.as_floats());
    [u, v]
}

/// With the squared length of a pixel in texels.
#[inline(always)]
fn nearest_level<L: Lanes>(steps: [[Floats<L>; 2]; 2], texels: [f32; 2]) -> (Ints<L>, Floats<L>) {
    let [across, down] = squared_lengths(steps, texels);
    (MipLevel::select(across.max(down)), across.max(down))
}

/// For a barycentric weight, which goes past 0 and 1 toward the fourth corner of a quad.
#[inline(always)]
fn clamped<L: Lanes>(weight: Linearized<L>) -> Linearized<L> {
    Linearized {
        value: weight.value.clamp(-1.5, 2.5),
        dx: weight.dx.clamp(-MAX_BARYCENTRIC_SLOPE, MAX_BARYCENTRIC_SLOPE),
        dy: weight.dy.clamp(-MAX_BARYCENTRIC_SLOPE, MAX_BARYCENTRIC_SLOPE),
    }
}

/// One of [`Gradients::color_changes`] for these weights, as a pair.
#[inline(always)]
fn weighted<L: Lanes>(changes: [Ints<L>; 4], [second, third]: [Floats<L>; 2]) -> Ints<L> {
    let low = second * changes[0].as_floats() + third * changes[1].as_floats() + ROUND_BIAS;
    let high = second * changes[2].as_floats() + third * changes[3].as_floats() + ROUND_BIAS;
    low.bits().join16(high.bits())
}
