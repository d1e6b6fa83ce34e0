//! Texture coordinates, mip level, colour and fog for a group of blocks, one block in each lane.
//!
//! Each is exact, with perspective, at one covered pixel of the block, and is carried to the others
//! along its slope in integers. The error is a small fraction of a pixel, and the divisions and most
//! of the arithmetic are done once for sixteen pixels.

use super::gradients::Gradients;
use super::layout::{self, SIDE};
use super::plane::{PlaneTable, Planes};
use super::spans::Dab;
use crate::Wrap;
use crate::simd::{Floats, Ints, Lanes, ROUNDER, Sixteen, WIDEST};
use crate::style::{Haze, Style};
use crate::texels::{Levels, Texels, WHOLE};

type Words = Sixteen<u32>;

/// Values that must stop at 0 and 65535 are kept this much lower, for signed saturation.
pub const CENTRE: u32 = 0x8000;
/// The four middle pixels of a block.
const MIDDLE: u32 = 0x0660;
/// Keeps the steps of a colour within reach of [`ROUNDER`], on slivers far thinner than a pixel.
const STEEPEST_SHARE: f32 = 60.0;

/// A 32-bit value at each block's first pixel, and a pair of its steps across and down.
#[derive(Default)]
pub struct Ramp {
    first: Words,
    steps: Words,
}

impl Ramp {
    #[inline(always)]
    pub fn at<L: Lanes>(&self, index: usize, part: usize) -> Ints<L> {
        layout::pairs_in_block::<L>(part).dot16(self.steps[index]) + self.first[index]
    }
}

/// The same for two 16-bit values in each word.
#[derive(Default)]
pub struct PairRamp {
    pub first: Words,
    across: Words,
    down: Words,
}

impl PairRamp {
    #[inline(always)]
    pub fn at<L: Lanes>(&self, index: usize, part: usize) -> Ints<L> {
        let [x, y] = layout::doubled_in_block::<L>(part);
        let top = x.mul_low16(self.across[index]).add16(self.first[index]);
        top.add16(y.mul_low16(self.down[index]))
    }
}

/// Only what the style needs is filled in.
#[derive(Default)]
pub struct Ramps {
    pub uv: [Ramp; 2],
    /// Each block's mip level.
    pub levels: Levels,
    /// Without steps, unless the batch is shaded.
    pub color: [PairRamp; 2],
    /// The share of the surface that shows through fog, less [`CENTRE`].
    pub clearness: Ramp,
}

impl Ramps {
    pub fn set_up<L: Lanes>(
        &mut self,
        gradients: &Gradients,
        style: &Style,
        dabs: &[Dab; WIDEST],
        count: usize,
    ) {
        let (first, last) = (dabs[0].triangle(), dabs[(count - 1) % WIDEST].triangle());
        L::enter(
            #[inline(always)]
            || {
                for part in 0..count.div_ceil(L::COUNT).min(L::PARTS) {
                    let dabs = Dab::lanes::<L>(dabs, part);
                    if L::PARTS > 1 && first == last {
                        self.set_up_part(
                            Probe::new(gradients, Pick::One(first), dabs, part),
                            style,
                        );
                    } else {
                        self.set_up_part(
                            Probe::new(gradients, Pick::Each(dabs[0]), dabs, part),
                            style,
                        );
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn set_up_part<L: Lanes>(&mut self, probe: Probe<L>, style: &Style) {
        if let Some(texels) = style.texels {
            self.set_up_texture(&probe, texels);
        }
        if !style.lit {
            self.set_up_color(&probe);
        }
        if let Some(Haze { at_eye, step, .. }) = style.haze {
            let per_q = probe.depth * probe.depth * -step;
            let value = probe.depth * step + (at_eye - CENTRE as f32);
            let clearness =
                Slope { value, across: probe.q.across * per_q, down: probe.q.down * per_q };
            probe.store(clearness, Ints::from(0), &mut self.clearness);
        }
    }

    #[inline(always)]
    fn set_up_texture<L: Lanes>(&mut self, probe: &Probe<L>, texels: &Texels) {
        let Gradients { uv: [u, v], first_uv, .. } = probe.gradients;
        let uv @ [u, v] = [probe.slope(u), probe.slope(v)];
        let (width, height) = (texels.width as f32 / WHOLE, texels.height as f32 / WHOLE);
        let across = length_squared(u.across * width, v.across * height);
        let level = Levels::choose(across.max(length_squared(u.down * width, v.down * height)));
        self.levels.pick(&texels.levels, level, probe.part);

        let half_texel = Ints::load(&self.levels.half_texel, probe.part);
        for (axis, half_texel) in [half_texel & 0xffff, half_texel >> 16].into_iter().enumerate() {
            let less = match texels.sampler.wrap[axis] {
                Wrap::Repeat => half_texel,
                Wrap::Clamp => half_texel + CENTRE,
                Wrap::Mirror => Ints::from(0),
            };
            let value = uv[axis].value + probe.pick.float(&first_uv[axis]);
            probe.store(Slope { value, ..uv[axis] }, less, &mut self.uv[axis]);
        }
    }

    #[inline(always)]
    fn set_up_color<L: Lanes>(&mut self, probe: &Probe<L>) {
        let Gradients { first_color, color_changes, shares, shaded, .. } = probe.gradients;
        if !shaded {
            for (ramp, first) in self.color.iter_mut().zip(first_color) {
                probe.pick.word(first).store(&mut ramp.first, probe.part);
            }
            return;
        }
        let shares = [probe.slope(&shares[0]).tamed(), probe.slope(&shares[1]).tamed()];
        let (x, y) = (probe.in_block.spread_low16(), probe.in_block.spread_high16());
        for (word, ramp) in self.color.iter_mut().enumerate() {
            let low = probe.channel(&shares, &color_changes[2 * word]);
            let high = probe.channel(&shares, &color_changes[2 * word + 1]);
            let (across, down) = (low[1].join16(high[1]), low[2].join16(high[2]));
            let here = probe.pick.word(&first_color[word]).add16(low[0].join16(high[0]));
            here.sub16(across.mul_low16(x))
                .sub16(down.mul_low16(y))
                .store(&mut ramp.first, probe.part);
            across.store(&mut ramp.across, probe.part);
            down.store(&mut ramp.down, probe.part);
        }
    }
}

#[inline(always)]
fn length_squared<L: Lanes>(x: Floats<L>, y: Floats<L>) -> Floats<L> {
    x * x + y * y
}

/// Which triangle of the batch each lane reads.
#[derive(Clone, Copy)]
enum Pick<L: Lanes> {
    One(usize),
    Each(Ints<L>),
}

impl<L: Lanes> Pick<L> {
    #[inline(always)]
    fn word(self, table: &[u32; WIDEST]) -> Ints<L> {
        match self {
            Self::One(triangle) => table[triangle].into(),
            Self::Each(triangles) => triangles.look_up(table),
        }
    }

    #[inline(always)]
    fn float(self, table: &[f32; WIDEST]) -> Floats<L> {
        self.word(bytemuck::cast_ref(table)).as_floats()
    }

    #[inline(always)]
    fn planes(self, PlaneTable([at_origin, across, down]): &PlaneTable) -> Planes<L> {
        Planes {
            at_origin: self.float(at_origin),
            across: self.float(across),
            down: self.float(down),
        }
    }
}

/// A value at a [`Probe`], and its change from pixel to pixel there.
#[derive(Clone, Copy)]
struct Slope<L: Lanes> {
    value: Floats<L>,
    across: Floats<L>,
    down: Floats<L>,
}

impl<L: Lanes> Slope<L> {
    /// For a corner's share.
    #[inline(always)]
    fn tamed(self) -> Self {
        Self {
            value: self.value.clamp(0.0, 1.0),
            across: self.across.clamp(-STEEPEST_SHARE, STEEPEST_SHARE),
            down: self.down.clamp(-STEEPEST_SHARE, STEEPEST_SHARE),
        }
    }
}

/// One pixel of each block. It is a covered one: beyond its edges a triangle may have no depth.
struct Probe<'a, L: Lanes> {
    gradients: &'a Gradients,
    pick: Pick<L>,
    part: usize,
    /// As a pair.
    in_block: Ints<L>,
    in_tile: [Floats<L>; 2],
    q: Planes<L>,
    depth: Floats<L>,
}

impl<'a, L: Lanes> Probe<'a, L> {
    #[inline(always)]
    fn new(
        gradients: &'a Gradients,
        pick: Pick<L>,
        [_, block, mask]: [Ints<L>; 3],
        part: usize,
    ) -> Self {
        let choices = mask.or_else(((mask & MIDDLE) - 1).signs(), mask & MIDDLE);
        // The exponent of a power of two is the place of its bit.
        let lane = ((choices & (Ints::from(0) - choices)).to_floats().bits() >> 23) - 127;
        let (x, y) = (lane & (SIDE as u32 - 1), lane >> SIDE.ilog2() as i32);
        let [left, top] = layout::first_pixels(block);
        let (q, in_tile) =
            (pick.planes(&gradients.q), [(left + x).to_floats(), (top + y).to_floats()]);
        Self {
            gradients,
            pick,
            part,
            in_block: x | y << 16,
            in_tile,
            q,
            depth: q.at(in_tile).recip(),
        }
    }

    /// The slope of a plane times the depth.
    #[inline(always)]
    fn slope(&self, table: &PlaneTable) -> Slope<L> {
        let plane = self.pick.planes(table);
        let value = plane.at(self.in_tile) * self.depth;
        let across = (plane.across - value * self.q.across) * self.depth;
        Slope { value, across, down: (plane.down - value * self.q.down) * self.depth }
    }

    /// A channel's change from the first corner, and its two steps, each in the low half.
    #[inline(always)]
    fn channel(
        &self,
        [second, third]: &[Slope<L>; 2],
        changes: &[Sixteen<f32>; 2],
    ) -> [Ints<L>; 3] {
        let (to_second, to_third) = (self.pick.float(&changes[0]), self.pick.float(&changes[1]));
        [
            (second.value * to_second + third.value * to_third + ROUNDER).bits(),
            (second.across * to_second + third.across * to_third + ROUNDER).bits(),
            (second.down * to_second + third.down * to_third + ROUNDER).bits(),
        ]
    }

    #[inline(always)]
    fn store(&self, slope: Slope<L>, less: Ints<L>, ramp: &mut Ramp) {
        let (most, steepest) = ((1 << 30) as f32, f32::from(i16::MAX));
        let across = (slope.across.clamp(-steepest, steepest) + ROUNDER).bits();
        let steps = across.join16((slope.down.clamp(-steepest, steepest) + ROUNDER).bits());
        let here = slope.value.clamp(-most, most).truncate() - less;
        (here - steps.dot16(self.in_block)).store(&mut ramp.first, self.part);
        steps.store(&mut ramp.steps, self.part);
    }
}
