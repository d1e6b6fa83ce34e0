//! The first half of shading: each pixel's texture address, colour and fog.
//!
//! Each step runs over all parts of a block before the next begins, so that narrow back ends share
//! their branches and constants between parts.

use super::fragments::{Fragments, Slot, Tap};
use super::gradients::Gradients;
use super::layout;
use super::light_grid::{LightGrid, NO_SHIFT};
use super::spans::Dab;
use super::style::{Haze, Merge, Style};
use crate::Wrap;
use crate::simd::{Floats, Ints, Lanes, Sixteen, WIDEST, part_bits};
use crate::texture::{FOOTPRINTS, Level, Texels, WHOLE};

type Words = Sixteen<u32>;

pub struct Interpolator<'a> {
    pub gradients: &'a Gradients,
    pub style: &'a Style<'a>,
    /// It must be filled for the triangle in hand if the style is lit.
    pub light: &'a LightGrid,
}

impl Interpolator<'_> {
    /// Queues the first `count` of the `dabs`, for which there must be room. `LIT` is the style's.
    pub fn queue<L: Lanes, const LIT: bool>(
        &self,
        dabs: &[Dab; WIDEST],
        count: usize,
        fragments: &mut Fragments,
    ) {
        L::enter(
            #[inline(always)]
            || {
                let mut footprints = Words::default();
                if let Some(texels) = self.style.texels {
                    for part in 0..count.div_ceil(L::COUNT).min(L::PARTS) {
                        self.gradients
                            .footprints::<L>(dabs, part, texels)
                            .store(&mut footprints, part);
                    }
                }
                let style = *self.style;
                for (&dab, &footprint) in dabs.iter().zip(footprints.iter()).take(count) {
                    let (slot, others) = fragments.claim(dab.block(), dab.mask());
                    let interpolator = Interpolator { style: &style, ..*self };
                    interpolator.fill::<L, LIT>(dab, footprint as usize, slot, Share { others });
                }
            },
        );
    }

    #[inline(always)]
    fn fill<L: Lanes, const LIT: bool>(
        &self,
        dab: Dab,
        footprint: usize,
        slot: &mut Slot,
        share: Share,
    ) {
        let plane = self.gradients.q.of::<L>(dab.triangle());
        let (mut q, mut depth) = (Words::default(), Sixteen::default());
        for part in 0..L::PARTS {
            let value = plane.at(layout::coordinates(dab.block(), part));
            value.bits().store(&mut q, part);
            value.recip().store(&mut depth, part);
        }
        if let Merge::Mask { .. } = self.style.merge {
            share.put::<L>(&mut slot.q, &q);
        }
        if let Some(texels) = self.style.texels {
            let level = &texels.levels[footprint % FOOTPRINTS];
            let mut uv = self.texture_coordinates::<L>(dab, &depth);
            let fractions = self.wrapped::<L>(&uv, texels);
            share.put_tap::<L>(&mut slot.tap, &fractions, level, self.style.repeats);
            if LIT && self.style.embossed {
                let shifted = self.shifted::<L>(dab, &mut uv, &fractions, texels);
                share.put_tap::<L>(&mut slot.shifted, &shifted, level, self.style.repeats);
            }
        }
        let mut color = match LIT {
            true => {
                [self.light.sample::<L>(0, dab.block()), self.light.sample::<L>(1, dab.block())]
            }
            false => self.color::<L>(dab, &depth),
        };
        if let Some(haze) = &self.style.haze {
            share.put::<L>(&mut slot.fog, &dim::<L>(&mut color, &depth, haze));
        }
        share.put::<L>(&mut slot.color[0], &color[0]);
        share.put::<L>(&mut slot.color[1], &color[1]);
    }

    #[inline(always)]
    fn texture_coordinates<L: Lanes>(&self, dab: Dab, depth: &Sixteen<f32>) -> [Sixteen<f32>; 2] {
        let mut uv = [Sixteen::default(); 2];
        for (axis, coordinate) in uv.iter_mut().enumerate() {
            let plane = self.gradients.uv[axis].of::<L>(dab.triangle());
            let first = self.gradients.first_uv[axis][dab.triangle()];
            for part in 0..L::PARTS {
                let change =
                    plane.at(layout::coordinates(dab.block(), part)) * Floats::load(depth, part);
                (change + first).store(coordinate, part);
            }
        }
        uv
    }

    /// Both texture coordinates as 16-bit fractions.
    #[inline(always)]
    fn wrapped<L: Lanes>(&self, [u, v]: &[Sixteen<f32>; 2], texels: &Texels) -> Words {
        let [across, down] = texels.sampler.wrap;
        match (self.style.repeats, across, down) {
            (true, ..) => join::<L>(&wrap::<L>(u, Wrap::Repeat), &wrap::<L>(v, Wrap::Repeat)),
            (_, Wrap::Clamp, Wrap::Clamp) => {
                join::<L>(&wrap::<L>(u, Wrap::Clamp), &wrap::<L>(v, Wrap::Clamp))
            }
            _ => join::<L>(&wrap::<L>(u, across), &wrap::<L>(v, down)),
        }
    }

    /// The same, moved toward the light.
    #[inline(always)]
    fn shifted<L: Lanes>(
        &self,
        dab: Dab,
        uv: &mut [Sixteen<f32>; 2],
        fractions: &Words,
        texels: &Texels,
    ) -> Words {
        let mut shifts = self.light.sample::<L>(2, dab.block());
        if self.style.repeats {
            for part in 0..L::PARTS {
                let moved = Ints::<L>::load(fractions, part).add16(Ints::load(&shifts, part));
                (moved ^ NO_SHIFT).store(&mut shifts, part);
            }
            return shifts;
        }
        for part in 0..L::PARTS {
            let shift = Ints::<L>::load(&shifts, part);
            for (coordinate, shift) in uv.iter_mut().zip([shift & 0xffff, shift >> 16]) {
                let shift = (shift - (NO_SHIFT >> 16)).to_floats();
                (shift + Floats::load(coordinate, part)).store(coordinate, part);
            }
        }
        self.wrapped::<L>(uv, texels)
    }

    #[inline(always)]
    fn color<L: Lanes>(&self, dab: Dab, depth: &Sixteen<f32>) -> [Words; 2] {
        let (Gradients { colors, shares, shaded, .. }, triangle) = (self.gradients, dab.triangle());
        let mut words = [Words::default(); 2];
        for (word, colors) in words.iter_mut().zip(colors) {
            for part in 0..L::PARTS {
                Ints::<L>::from(colors[0][triangle]).store(word, part);
            }
        }
        if !shaded {
            return words;
        }
        let (second, third) = (shares[0].of::<L>(triangle), shares[1].of::<L>(triangle));
        for part in 0..L::PARTS {
            let (at, depth) = (layout::coordinates(dab.block(), part), Floats::load(depth, part));
            let of_second = (second.at(at) * depth).truncate().spread_low16();
            let of_third = (third.at(at) * depth).truncate().spread_low16();
            for (word, [_, to_second, to_third]) in words.iter_mut().zip(colors) {
                let quarter = of_second.signed_mul_high16(to_second[triangle]);
                let quarter = quarter.add16(of_third.signed_mul_high16(to_third[triangle]));
                quarter.shl16(2).add16(Ints::load(word, part)).signed_max16(0).store(word, part);
            }
        }
        words
    }
}

#[inline(always)]
fn wrap<L: Lanes>(coordinates: &Sixteen<f32>, wrap: Wrap) -> Words {
    let mut wrapped = Words::default();
    for part in 0..L::PARTS {
        let coordinate = Floats::<L>::load(coordinates, part);
        let fixed = coordinate.truncate();
        let fraction = match wrap {
            Wrap::Repeat => fixed,
            Wrap::Clamp => coordinate.clamp(0.0, WHOLE - 1.0).truncate(),
            Wrap::Mirror => fixed ^ (Ints::from(0) - (fixed >> 16 & 1)),
        };
        fraction.store(&mut wrapped, part);
    }
    wrapped
}

#[inline(always)]
fn join<L: Lanes>(low: &Words, high: &Words) -> Words {
    let mut pairs = Words::default();
    for part in 0..L::PARTS {
        Ints::<L>::load(low, part).join16(Ints::load(high, part)).store(&mut pairs, part);
    }
    pairs
}

/// Takes from `color` the share that fog replaces, and returns that share.
#[inline(always)]
fn dim<L: Lanes>(
    [blue_red, green_alpha]: &mut [Words; 2],
    depth: &Sixteen<f32>,
    haze: &Haze,
) -> Words {
    let mut fog = Words::default();
    for part in 0..L::PARTS {
        let clear = Floats::<L>::load(depth, part) * haze.step + haze.at_eye;
        let clear = clear.clamp(0.0, 65535.0).truncate();
        let both = clear | clear << 16;
        both.mul_high16(Ints::load(blue_red, part)).store(blue_red, part);
        (clear | 0xffff_0000).mul_high16(Ints::load(green_alpha, part)).store(green_alpha, part);
        (!both).store(&mut fog, part);
    }
    fog
}

/// The lanes of a slot that a triangle may write: all but those that `others` have.
#[derive(Clone, Copy)]
struct Share {
    others: u32,
}

impl Share {
    #[inline(always)]
    fn put<L: Lanes>(self, to: &mut Words, values: &Words) {
        // Only the widest back end has masked stores that cost no more than plain ones.
        if L::PARTS > 1 && self.others == 0 {
            for part in 0..L::PARTS {
                Ints::<L>::load(values, part).store(to, part);
            }
        } else {
            for part in 0..L::PARTS {
                Ints::<L>::load(values, part).store_where(
                    to,
                    part,
                    part_bits::<L>(!self.others, part),
                );
            }
        }
    }

    #[inline(always)]
    fn put_tap<L: Lanes>(self, tap: &mut Tap, fractions: &Words, level: &Level, repeats: bool) {
        let mut made = Tap::default();
        for part in 0..L::PARTS {
            let mut uv = Ints::<L>::load(fractions, part).sub16(level.wrapping_half_texel);
            if !repeats {
                uv = uv.saturating_sub16(level.stopping_half_texel);
            }
            (uv.mul_high16(level.size).dot16(level.strides) + level.start)
                .store(&mut made.texel, part);
            uv.mul_low16(level.filtered_size).store(&mut made.between, part);
        }
        self.put::<L>(&mut tap.texel, &made.texel);
        self.put::<L>(&mut tap.between, &made.between);
    }
}
