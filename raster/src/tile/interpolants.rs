//! Texture coordinates, mip level, colour and fog for a round of blocks, one block in each lane.
//!
//! Each is exact, with perspective, at the block's [`Anchor`], and is extrapolated
//! linearly to the other pixels, in integers. The error is a small fraction of a pixel, and the
//! divisions and most of the arithmetic are done once for sixteen pixels.

use super::anchor::{Anchor, Linearized, Selector};
use super::fragments::Fragments;
use super::gradients::Gradients;
use super::layout::InBlock;
use super::light_grid::{BlockCorners, LightGrid};
use crate::bits::pair;
use crate::mip_chain::{MipChain, MipLevel, UV_ONE};
use crate::sampler::Wrap;
use crate::shading_state::{FogParams, ShadingState};
use crate::simd::{Floats, Group, Ints, Lanes, MAX_LANES, ROUND_BIAS, vectorize};

/// The most blocks in a round.
pub const ROUND_BLOCKS: usize = 32;
const GROUPS: usize = ROUND_BLOCKS / MAX_LANES;

/// Values that must stop at 0 and 65535 are kept this much lower, for signed saturation.
pub const SIGN_BIAS: u32 = 0x8000;
/// Colours are kept this much higher, since extrapolation may take them below zero.
const COLOR_BIAS: u32 = pair(8192, 8192);
/// Keeps the steps of a colour within reach of [`ROUND_BIAS`], on slivers far thinner than a pixel.
const MAX_BARYCENTRIC_SLOPE: f32 = 60.0;

/// Group and part.
type Slot = (usize, usize);

/// A word for each block.
#[derive(Default)]
pub struct Words([Group<u32>; GROUPS]);

impl Words {
    #[inline(always)]
    pub fn of(&self, block: usize) -> u32 {
        bytemuck::cast_ref::<_, [u32; ROUND_BLOCKS]>(&self.0)[block % ROUND_BLOCKS]
    }

    #[inline(always)]
    fn store<L: Lanes>(&mut self, value: Ints<L>, (group, part): Slot) {
        value.store(&mut self.0[group % GROUPS], part);
    }
}

/// A 32-bit value at each block's first pixel, and a pair of its steps across and down.
#[derive(Default)]
pub struct Interpolant {
    first: Words,
    steps: Words,
}

impl Interpolant {
    #[inline(always)]
    pub fn at<L: Lanes>(&self, block: usize, pixels: InBlock<L>) -> Ints<L> {
        pixels.place.dot16(self.steps.of(block)) + self.first.of(block)
    }

    #[inline(always)]
    fn store<L: Lanes>(&mut self, from: Linearized<L>, bias: u32, anchor: &Anchor<L>, slot: Slot) {
        let (max, steepest) = ((1 << 30) as f32, f32::from(i16::MAX));
        let dx = (from.dx.clamp(-steepest, steepest) + ROUND_BIAS).bits();
        let steps = dx.join16((from.dy.clamp(-steepest, steepest) + ROUND_BIAS).bits());
        let here = from.value.clamp(-max, max).truncate() - bias;
        self.first.store(here - steps.dot16(anchor.in_block[0] | anchor.in_block[1] << 16), slot);
        self.steps.store(steps, slot);
    }
}

/// The same for two 16-bit values in each word.
#[derive(Default)]
pub struct PairInterpolant {
    first: Words,
    dx: Words,
    dy: Words,
}

impl PairInterpolant {
    #[inline(always)]
    pub fn at<L: Lanes>(&self, block: usize, pixels: InBlock<L>) -> Ints<L> {
        let [x, y] = pixels.doubled;
        let top = x.mul_low16(self.dx.of(block)).add16(self.first.of(block));
        top.add16(y.mul_low16(self.dy.of(block)))
    }

    #[inline(always)]
    fn store<L: Lanes>(&mut self, [first, dx, dy]: [Ints<L>; 3], bias: u32, slot: Slot) {
        self.first.store(first.add16(bias), slot);
        self.dx.store(dx, slot);
        self.dy.store(dy, slot);
    }
}

/// Texture coordinates.
#[derive(Default)]
pub struct Coordinates {
    /// For a texture that repeats both ways, which needs only their fractions.
    pub repeating: PairInterpolant,
    pub general: [Interpolant; 2],
}

impl Coordinates {
    #[inline(always)]
    fn store<L: Lanes>(
        &mut self,
        [u, v]: [Linearized<L>; 2],
        TextureScale { repeats, bias, .. }: TextureScale,
        anchor: &Anchor<L>,
        slot: Slot,
    ) {
        if !repeats {
            self.general[0].store::<L>(u, bias[0], anchor, slot);
            return self.general[1].store::<L>(v, bias[1], anchor, slot);
        }
        let here = u.value.truncate().join16(v.value.truncate());
        let (dx, dy) = (rounded(u.dx).join16(rounded(v.dx)), rounded(u.dy).join16(rounded(v.dy)));
        self.repeating.store([anchor.at_first_pixel(here, dx, dy), dx, dy], 0, slot);
    }
}

/// What fragments are shaded from.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub state: &'a ShadingState<'a>,
    pub gradients: &'a Gradients,
    pub light: &'a LightGrid,
    /// Whether colour changes across any of the triangles.
    pub shaded: bool,
}

#[derive(Clone, Copy)]
struct TextureScale {
    /// In a unit of each coordinate.
    texels: [f32; 2],
    /// What each coordinate is kept lower by.
    bias: [u32; 2],
    repeats: bool,
}

impl TextureScale {
    #[inline(always)]
    fn of(texture: &MipChain) -> Self {
        Self {
            texels: [texture.width, texture.height].map(|side| side as i32 as f32 / UV_ONE),
            repeats: texture.sampler.wrap == [Wrap::Repeat; 2],
            bias: texture.sampler.wrap.map(|it| if it == Wrap::Clamp { SIGN_BIAS } else { 0 }),
        }
    }
}

/// Only what the material needs is filled in.
#[derive(Default)]
pub struct Interpolants {
    pub uv: Coordinates,
    /// The same for the emboss samples, which are shifted toward the light.
    pub shifted_uv: Coordinates,
    /// For [`MipChain::level`].
    pub level: Words,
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
    pub fn set_up<L: Lanes>(&mut self, from: Sources, fragments: Fragments) {
        (self.is_shaded, self.is_foggy) = (from.shaded, false);
        let [first, last] =
            [0, fragments.len - 1].map(|index| fragments.as_slice()[index].triangle());
        if first == last {
            vectorize!(L, || self.fill::<L>(from, fragments, Some(first)));
        } else {
            vectorize!(L, || self.fill::<L>(from, fragments, None));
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
        Sources { state, gradients, light, shaded }: Sources,
        fragments: Fragments,
        only_triangle: Option<usize>,
    ) {
        let (lit, embossed, fog, texture) =
            (state.lit, state.embossed, state.fog, state.texture.map(TextureScale::of));
        let groups = fragments.groups();
        for vector in 0..fragments.len.div_ceil(L::COUNT).min(GROUPS * L::PARTS) {
            let slot @ (group, part) = (vector / L::PARTS, vector % L::PARTS);
            let blocks = &groups[group];
            let selector = only_triangle.map_or(Selector::Each(blocks, part), Selector::One);
            let anchor = Anchor::<L>::new(gradients, selector, blocks, part);
            let mut shift = None;
            if lit {
                let corners = light.corners::<L>(fragments.first + vector * L::COUNT);
                self.color[0].store(corners.color(0), COLOR_BIAS, slot);
                self.color[1].store(corners.color(1), COLOR_BIAS, slot);
                shift = embossed.then_some(corners);
            } else if shaded {
                self.set_up_color::<L>(&anchor, gradients, slot);
            } else {
                let first = selector.words::<L>(&gradients.first_color);
                self.color[0].first.store(first[0], slot);
                self.color[1].first.store(first[1], slot);
            }
            if let Some(texture) = texture {
                self.set_up_texture::<L>(&anchor, gradients, texture, shift, slot);
            }
            if let Some(fog) = fog {
                self.set_up_fog::<L>(&anchor, fog, slot);
            }
        }
    }

    #[inline(always)]
    fn set_up_texture<L: Lanes>(
        &mut self,
        anchor: &Anchor<L>,
        gradients: &Gradients,
        texture: TextureScale,
        shift: Option<BlockCorners<L>>,
        slot: Slot,
    ) {
        let [(u, first_u), (v, first_v)] =
            [anchor.linearize(&gradients.uv[0]), anchor.linearize(&gradients.uv[1])];
        let [width, height] = texture.texels;
        let dx = length_squared(u.dx * width, v.dx * height);
        let level = MipLevel::select(dx.max(length_squared(u.dy * width, v.dy * height)));
        self.level.store(level, slot);

        let mut uv = [u, v];
        for (coordinate, first) in uv.iter_mut().zip([first_u, first_v]) {
            coordinate.value = coordinate.value + first.as_floats();
        }
        self.uv.store::<L>(uv, texture, anchor, slot);
        if let Some(corners) = shift {
            let shifted = [
                uv[0] + corners.shift(0, anchor.in_block),
                uv[1] + corners.shift(1, anchor.in_block),
            ];
            self.shifted_uv.store::<L>(shifted, texture, anchor, slot);
        }
    }

    #[inline(always)]
    fn set_up_color<L: Lanes>(&mut self, anchor: &Anchor<L>, gradients: &Gradients, slot: Slot) {
        let [(second, blue_red), (third, green_alpha)] =
            [anchor.linearize(&gradients.bary[0]), anchor.linearize(&gradients.bary[1])];
        let bary = [clamped(second), clamped(third)];
        for (word, first) in [blue_red, green_alpha].into_iter().enumerate() {
            let changes = anchor.selector.words::<L>(&gradients.color_changes[word]);
            let here = first.add16(weighted(changes, [bary[0].value, bary[1].value]));
            let dx = weighted(changes, [bary[0].dx, bary[1].dx]);
            let dy = weighted(changes, [bary[0].dy, bary[1].dy]);
            self.color[word].store([anchor.at_first_pixel(here, dx, dy), dx, dy], COLOR_BIAS, slot);
        }
    }

    #[inline(always)]
    fn set_up_fog<L: Lanes>(&mut self, anchor: &Anchor<L>, fog: FogParams, slot: Slot) {
        let per_q = anchor.depth * anchor.depth * fog.step;
        let (dx, dy) = (anchor.q.dx * per_q, anchor.q.dy * per_q);
        let value = Floats::from(65535.0 - fog.at_eye) - anchor.depth * fog.step;
        // Pixels are up to three steps from their anchor, and steps are rounded.
        self.is_foggy |= (value + (dx.abs() + dy.abs()) * 3.0).less(-8.0) != L::ALL;
        self.fog.store::<L>(Linearized { value, dx, dy }, SIGN_BIAS, anchor, slot);
    }
}

/// In the low half. Unlike the bits of a NaN, `truncate` is the same on every back end.
#[inline(always)]
fn rounded<L: Lanes>(step: Floats<L>) -> Ints<L> {
    (step + ((1 << 20) as f32 + 0.5)).truncate()
}

#[inline(always)]
fn length_squared<L: Lanes>(x: Floats<L>, y: Floats<L>) -> Floats<L> {
    x * x + y * y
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
