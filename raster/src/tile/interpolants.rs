//! Texture coordinates, mip level, colour and fog for a group of blocks, one block in each lane.
//!
//! Each is exact, with perspective, at one covered pixel of the block, and is extrapolated linearly
//! to the others in integers. The error is a small fraction of a pixel, and the divisions and most
//! of the arithmetic are done once for sixteen pixels.

use super::fragments::Fragments;
use super::gradients::Gradients;
use super::layout;
use super::plane::{PlaneTable, Planes};
use crate::mip_chain::{MipChain, MipLevels, UV_ONE};
use crate::sampler::Wrap;
use crate::shading_state::{FogParams, ShadingState};
use crate::simd::{Floats, Group, Ints, Lanes, MAX_LANES, ROUND_BIAS, vectorize};
use crate::tiling::BLOCK;

type Words = Group<u32>;

/// Values that must stop at 0 and 65535 are kept this much lower, for signed saturation.
pub const SIGN_BIAS: u32 = 0x8000;
/// The four middle pixels of a block.
const MIDDLE: u32 = 0x0660;
/// Keeps the steps of a colour within reach of [`ROUND_BIAS`], on slivers far thinner than a pixel.
const MAX_BARYCENTRIC_SLOPE: f32 = 60.0;

/// A 32-bit value at each block's first pixel, and a pair of its steps across and down.
#[derive(Default)]
pub struct Interpolant {
    first: Words,
    steps: Words,
}

impl Interpolant {
    #[inline(always)]
    pub fn at<L: Lanes>(&self, index: usize, part: usize) -> Ints<L> {
        layout::pairs_in_block::<L>(part).dot16(self.steps[index]) + self.first[index]
    }
}

/// The same for two 16-bit values in each word.
#[derive(Default)]
pub struct PairInterpolant {
    pub first: Words,
    dx: Words,
    dy: Words,
}

impl PairInterpolant {
    #[inline(always)]
    pub fn at<L: Lanes>(&self, index: usize, part: usize) -> Ints<L> {
        let [x, y] = layout::doubled_in_block::<L>(part);
        let top = x.mul_low16(self.dx[index]).add16(self.first[index]);
        top.add16(y.mul_low16(self.dy[index]))
    }
}

/// Only what the material needs is filled in.
#[derive(Default)]
pub struct Interpolants {
    pub uv: [Interpolant; 2],
    /// Each block's mip level.
    pub levels: MipLevels,
    /// Without steps, unless the batch is shaded.
    pub color: [PairInterpolant; 2],
    /// The fog factor, less [`SIGN_BIAS`].
    pub fog_factor: Interpolant,
}

impl Interpolants {
    pub fn set_up<L: Lanes>(
        &mut self,
        gradients: &Gradients,
        state: &ShadingState,
        blocks: &[Fragments; MAX_LANES],
        count: usize,
    ) {
        let (first, last) = (blocks[0].triangle(), blocks[(count - 1) % MAX_LANES].triangle());
        vectorize!(L, || {
            for part in 0..count.div_ceil(L::COUNT).min(L::PARTS) {
                let blocks = Fragments::lanes::<L>(blocks, part);
                if L::PARTS > 1 && first == last {
                    let anchor = Anchor::new(gradients, Selector::One(first), blocks, part);
                    self.set_up_part(anchor, state);
                } else {
                    let anchor = Anchor::new(gradients, Selector::Each(blocks[0]), blocks, part);
                    self.set_up_part(anchor, state);
                }
            }
        });
    }

    #[inline(always)]
    fn set_up_part<L: Lanes>(&mut self, anchor: Anchor<L>, state: &ShadingState) {
        if let Some(texture) = state.texture {
            self.set_up_texture(&anchor, texture);
        }
        if !state.lit {
            self.set_up_color(&anchor);
        }
        if let Some(FogParams { at_eye, step, .. }) = state.fog {
            let per_q = anchor.depth * anchor.depth * -step;
            let value = anchor.depth * step + (at_eye - SIGN_BIAS as f32);
            let fog_factor = Linearized { value, dx: anchor.q.dx * per_q, dy: anchor.q.dy * per_q };
            anchor.store(fog_factor, Ints::from(0), &mut self.fog_factor);
        }
    }

    #[inline(always)]
    fn set_up_texture<L: Lanes>(&mut self, anchor: &Anchor<L>, texture: &MipChain) {
        let Gradients { uv: [u, v], first_uv, .. } = anchor.gradients;
        let uv @ [u, v] = [anchor.linearize(u), anchor.linearize(v)];
        let (width, height) = (texture.width as f32 / UV_ONE, texture.height as f32 / UV_ONE);
        let dx = length_squared(u.dx * width, v.dx * height);
        let level = MipLevels::select(dx.max(length_squared(u.dy * width, v.dy * height)));
        self.levels.gather(&texture.levels, level, anchor.part);

        let half_texel = Ints::load(&self.levels.half_texel, anchor.part);
        for (axis, half_texel) in [half_texel & 0xffff, half_texel >> 16].into_iter().enumerate() {
            let offset = match texture.sampler.wrap[axis] {
                Wrap::Repeat => half_texel,
                Wrap::Clamp => half_texel + SIGN_BIAS,
                Wrap::Mirror => Ints::from(0),
            };
            let value = uv[axis].value + anchor.selector.float(&first_uv[axis]);
            anchor.store(Linearized { value, ..uv[axis] }, offset, &mut self.uv[axis]);
        }
    }

    #[inline(always)]
    fn set_up_color<L: Lanes>(&mut self, anchor: &Anchor<L>) {
        let Gradients { first_color, color_changes, bary, shaded, .. } = anchor.gradients;
        if !shaded {
            for (interp, first) in self.color.iter_mut().zip(first_color) {
                anchor.selector.word(first).store(&mut interp.first, anchor.part);
            }
            return;
        }
        let bary = [anchor.linearize(&bary[0]).clamped(), anchor.linearize(&bary[1]).clamped()];
        let (x, y) = (anchor.in_block.spread_low16(), anchor.in_block.spread_high16());
        for (word, interp) in self.color.iter_mut().enumerate() {
            let low = anchor.channel(&bary, &color_changes[2 * word]);
            let high = anchor.channel(&bary, &color_changes[2 * word + 1]);
            let (dx, dy) = (low[1].join16(high[1]), low[2].join16(high[2]));
            let here = anchor.selector.word(&first_color[word]).add16(low[0].join16(high[0]));
            here.sub16(dx.mul_low16(x))
                .sub16(dy.mul_low16(y))
                .store(&mut interp.first, anchor.part);
            dx.store(&mut interp.dx, anchor.part);
            dy.store(&mut interp.dy, anchor.part);
        }
    }
}

#[inline(always)]
fn length_squared<L: Lanes>(x: Floats<L>, y: Floats<L>) -> Floats<L> {
    x * x + y * y
}

/// Which triangle of the batch each lane reads.
#[derive(Clone, Copy)]
enum Selector<L: Lanes> {
    One(usize),
    Each(Ints<L>),
}

impl<L: Lanes> Selector<L> {
    #[inline(always)]
    fn word(self, table: &[u32; MAX_LANES]) -> Ints<L> {
        match self {
            Self::One(triangle) => table[triangle].into(),
            Self::Each(triangles) => triangles.look_up(table),
        }
    }

    #[inline(always)]
    fn float(self, table: &[f32; MAX_LANES]) -> Floats<L> {
        self.word(bytemuck::cast_ref(table)).as_floats()
    }

    #[inline(always)]
    fn planes(self, PlaneTable([at_origin, dx, dy]): &PlaneTable) -> Planes<L> {
        Planes { at_origin: self.float(at_origin), dx: self.float(dx), dy: self.float(dy) }
    }
}

/// A value at an [`Anchor`], and its change from pixel to pixel there.
#[derive(Clone, Copy)]
struct Linearized<L: Lanes> {
    value: Floats<L>,
    dx: Floats<L>,
    dy: Floats<L>,
}

impl<L: Lanes> Linearized<L> {
    /// For a barycentric weight.
    #[inline(always)]
    fn clamped(self) -> Self {
        Self {
            value: self.value.clamp(0.0, 1.0),
            dx: self.dx.clamp(-MAX_BARYCENTRIC_SLOPE, MAX_BARYCENTRIC_SLOPE),
            dy: self.dy.clamp(-MAX_BARYCENTRIC_SLOPE, MAX_BARYCENTRIC_SLOPE),
        }
    }
}

/// The pixel of each block at which values are exact. It is a covered one, since depth may be
/// meaningless outside the triangle.
struct Anchor<'a, L: Lanes> {
    gradients: &'a Gradients,
    selector: Selector<L>,
    part: usize,
    /// As a pair.
    in_block: Ints<L>,
    in_tile: [Floats<L>; 2],
    q: Planes<L>,
    depth: Floats<L>,
}

impl<'a, L: Lanes> Anchor<'a, L> {
    #[inline(always)]
    fn new(
        gradients: &'a Gradients,
        selector: Selector<L>,
        [_, block, mask]: [Ints<L>; 3],
        part: usize,
    ) -> Self {
        let choices = mask.select(((mask & MIDDLE) - 1).sign_mask(), mask & MIDDLE);
        // The exponent of a power of two is the index of its bit.
        let lane = ((choices & (Ints::from(0) - choices)).to_floats().bits() >> 23) - 127;
        let (x, y) = (lane & (BLOCK as u32 - 1), lane >> BLOCK.ilog2() as i32);
        let [left, top] = layout::first_pixels(block);
        let (q, in_tile) =
            (selector.planes(&gradients.q), [(left + x).to_floats(), (top + y).to_floats()]);
        Self {
            gradients,
            selector,
            part,
            in_block: x | y << 16,
            in_tile,
            q,
            depth: q.at(in_tile).recip(),
        }
    }

    /// The value and derivatives of a plane times the depth, which corrects for perspective.
    #[inline(always)]
    fn linearize(&self, table: &PlaneTable) -> Linearized<L> {
        let plane = self.selector.planes(table);
        let value = plane.at(self.in_tile) * self.depth;
        let dx = (plane.dx - value * self.q.dx) * self.depth;
        Linearized { value, dx, dy: (plane.dy - value * self.q.dy) * self.depth }
    }

    /// A channel's change from the first corner, and its two steps, each in the low half.
    #[inline(always)]
    fn channel(
        &self,
        [second, third]: &[Linearized<L>; 2],
        changes: &[Group<f32>; 2],
    ) -> [Ints<L>; 3] {
        let (to_second, to_third) =
            (self.selector.float(&changes[0]), self.selector.float(&changes[1]));
        [
            (second.value * to_second + third.value * to_third + ROUND_BIAS).bits(),
            (second.dx * to_second + third.dx * to_third + ROUND_BIAS).bits(),
            (second.dy * to_second + third.dy * to_third + ROUND_BIAS).bits(),
        ]
    }

    #[inline(always)]
    fn store(&self, slope: Linearized<L>, offset: Ints<L>, interp: &mut Interpolant) {
        let (max, steepest) = ((1 << 30) as f32, f32::from(i16::MAX));
        let dx = (slope.dx.clamp(-steepest, steepest) + ROUND_BIAS).bits();
        let steps = dx.join16((slope.dy.clamp(-steepest, steepest) + ROUND_BIAS).bits());
        let here = slope.value.clamp(-max, max).truncate() - offset;
        (here - steps.dot16(self.in_block)).store(&mut interp.first, self.part);
        steps.store(&mut interp.steps, self.part);
    }
}
