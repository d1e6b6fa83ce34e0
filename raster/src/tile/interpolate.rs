//! The first half of shading: each pixel's texture address, colour and fog.

use super::footprint::{Footprints, Stretch};
use super::fragments::{Fragments, Slot, Tap};
use super::layout::{self, COLUMNS};
use super::light_grid::{Corners, LightGrid, NO_SHIFT};
use super::plane::{Barycentrics, Plane};
use super::spans::Span;
use super::style::{Merge, Style};
use crate::Wrap;
use crate::simd::{Floats, Ints, Lanes, Sixteen, part_bits};
use crate::texture::{FOOTPRINTS, Level, Texels, WHOLE};
use crate::triangle::Triangle;
use glam::{IVec2, Vec2};

/// A corner's whole share in a pixel. The spare bit leaves room for rounding on both sides.
const WHOLE_SHARE: f32 = 16384.0;

/// What varies across one triangle.
pub struct Gradients<'a> {
    triangle: &'a Triangle,
    q: Plane,
    /// Times the depth, these are the change in texture coordinates from `first_uv`.
    uv: [Plane; 2],
    first_uv: Vec2,
    /// Times the depth, these are the shares of the second and third corners.
    shares: [Plane; 2],
    one_color: bool,
    /// None if it varies by block.
    footprint: Option<usize>,
}

/// What has been worked out block by block.
pub struct Tables {
    pub footprints: Footprints,
    pub light: LightGrid,
}

impl<'a> Gradients<'a> {
    #[inline(always)]
    pub fn new<L: Lanes>(
        triangle: &'a Triangle,
        origin: IVec2,
        style: &Style,
        footprints: &mut Footprints,
    ) -> Self {
        let barycentrics = Barycentrics::new(triangle, origin);
        let ([_, b, c], [first, second, third]) = (&triangle.places, &triangle.coats);
        let first_uv = Vec2::from(first.uv);
        let to_second = (Vec2::from(second.uv) - first_uv) * (b.q * WHOLE);
        let to_third = (Vec2::from(third.uv) - first_uv) * (c.q * WHOLE);
        let q = barycentrics.q(triangle);
        let uv = [
            barycentrics.rising_to(to_second.x, to_third.x),
            barycentrics.rising_to(to_second.y, to_third.y),
        ];
        let mut footprint = Some(0);
        if let Some(texels) = style.texels {
            let stretch = Stretch::new(triangle, q, &uv, texels);
            footprint = stretch.even(triangle, origin);
            if footprint.is_none() {
                stretch.by_block::<L>(triangle, origin, footprints);
            }
        }
        let [of_second, of_third] = barycentrics.0;
        Self {
            triangle,
            q,
            uv,
            first_uv: first_uv * WHOLE + 0.5,
            shares: [of_second.scaled(b.q * WHOLE_SHARE), of_third.scaled(c.q * WHOLE_SHARE)],
            one_color: (first.color == second.color) & (first.color == third.color),
            footprint,
        }
    }

    /// Queues the `spans`, for which there must be room. `LIT` is that of the `style`.
    #[inline(always)]
    pub fn queue<L: Lanes, const LIT: bool>(
        &self,
        spans: &[Span],
        style: &Style,
        tables: &Tables,
        fragments: &mut Fragments,
    ) {
        for span in spans {
            let (block, mask) = (span.block(), span.mask());
            let (slot, others) = fragments.claim(block, mask);
            let footprint = match self.footprint {
                Some(footprint) => footprint,
                None => tables.footprints[block / COLUMNS][block % COLUMNS] as usize,
            };
            let level = match style.texels {
                Some(texels) => texels.levels[footprint.min(FOOTPRINTS - 1)],
                None => Level::default(),
            };
            let light = match LIT {
                true => {
                    let grid = &tables.light;
                    [grid.corners(0, block), grid.corners(1, block), grid.corners(2, block)]
                }
                false => [Corners([Ints::<L>::from(0); 4]); 3],
            };
            for part in 0..L::PARTS {
                if L::PARTS == 1 || part_bits::<L>(mask, part) != 0 {
                    let lanes = Share { part, others: part_bits::<L>(others, part) };
                    self.fill::<L, LIT>(slot, block, lanes, style, &level, &light);
                }
            }
        }
    }

    #[inline(always)]
    fn fill<L: Lanes, const LIT: bool>(
        &self,
        slot: &mut Slot,
        block: usize,
        share: Share,
        style: &Style,
        level: &Level,
        light: &[Corners<L>; 3],
    ) {
        let part = share.part;
        let at = layout::coordinates::<L>(block, part);
        let q = self.q.at(at);
        let depth = q.recip();
        if let Some(texels) = style.texels {
            let u = self.uv[0].at(at) * depth + self.first_uv.x;
            let v = self.uv[1].at(at) * depth + self.first_uv.y;
            let uv = match style.repeats {
                true => u.truncate().join16(v.truncate()),
                false => wrap(u, v, texels),
            };
            share.put_tap(&mut slot.tap, uv, level, style.repeats);
            if LIT && style.embossed {
                let shift = light[2].interpolate(part);
                let shifted = match style.repeats {
                    true => uv.add16(shift) ^ NO_SHIFT,
                    false => {
                        let across = (shift & 0xffff).to_floats() - 32768.0;
                        wrap(u + across, v + (shift >> 16).to_floats() - 32768.0, texels)
                    }
                };
                share.put_tap(&mut slot.shifted, shifted, level, style.repeats);
            }
        }
        let [mut blue_red, mut green_alpha] = match LIT {
            true => [light[0].interpolate(part), light[1].interpolate(part)],
            false => self.color(at, depth),
        };
        if let Some(haze) = &style.haze {
            let clear = (depth * haze.step + haze.at_eye).clamp(0.0, 65535.0).truncate();
            let both = clear | clear << 16;
            blue_red = blue_red.mul_high16(both);
            green_alpha = green_alpha.mul_high16(clear | 0xffff_0000);
            share.put(&mut slot.fog, !both);
        }
        share.put(&mut slot.color[0], blue_red);
        share.put(&mut slot.color[1], green_alpha);
        if let Merge::Mask { .. } = style.merge {
            share.put(&mut slot.q, q.bits());
        }
    }

    #[inline(always)]
    fn color<L: Lanes>(&self, at: [Floats<L>; 2], depth: Floats<L>) -> [Ints<L>; 2] {
        let [first, second, third] = &self.triangle.coats;
        let mut words = [Ints::from(first.color[0]), Ints::from(first.color[1])];
        if !self.one_color {
            let of_second = (self.shares[0].at(at) * depth).truncate().spread_low16();
            let of_third = (self.shares[1].at(at) * depth).truncate().spread_low16();
            for (index, word) in words.iter_mut().enumerate() {
                let to_second = Ints::from(second.color[index]).sub16(*word);
                let to_third = Ints::from(third.color[index]).sub16(*word);
                let quarter = to_second
                    .signed_mul_high16(of_second)
                    .add16(to_third.signed_mul_high16(of_third));
                *word = word.add16(quarter.shl16(2)).signed_max16(0);
            }
        }
        words
    }
}

/// Both texture coordinates as 16-bit fractions.
#[inline(always)]
fn wrap<L: Lanes>(u: Floats<L>, v: Floats<L>, texels: &Texels) -> Ints<L> {
    wrap_one(u, texels.sampler.wrap[0]).join16(wrap_one(v, texels.sampler.wrap[1]))
}

#[inline(always)]
fn wrap_one<L: Lanes>(coordinate: Floats<L>, wrap: Wrap) -> Ints<L> {
    match wrap {
        Wrap::Repeat => coordinate.truncate(),
        Wrap::Clamp => coordinate.clamp(0.0, WHOLE - 1.0).truncate(),
        Wrap::Mirror => {
            let fixed = coordinate.truncate();
            fixed ^ (Ints::from(0) - (fixed >> 16 & 1))
        }
    }
}

/// The lanes of a slot that a triangle may write: one part, less those that `others` have.
#[derive(Clone, Copy)]
struct Share {
    part: usize,
    others: u32,
}

impl Share {
    #[inline(always)]
    fn put<L: Lanes>(self, to: &mut Sixteen<u32>, value: Ints<L>) {
        // Only the widest back end has masked stores that cost no more than plain ones.
        if L::PARTS > 1 && self.others == 0 {
            value.store(to, self.part);
        } else {
            value.store_where(to, self.part, !self.others);
        }
    }

    #[inline(always)]
    fn put_tap<L: Lanes>(self, tap: &mut Tap, uv: Ints<L>, level: &Level, repeats: bool) {
        let mut uv = uv.sub16(level.wrapping_half_texel);
        if !repeats {
            uv = uv.saturating_sub16(level.stopping_half_texel);
        }
        self.put(&mut tap.texel, uv.mul_high16(level.size).dot16(level.strides) + level.start);
        self.put(&mut tap.between, uv.mul_low16(level.filtered_size));
    }
}
