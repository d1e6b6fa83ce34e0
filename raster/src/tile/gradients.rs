//! What varies across each triangle of a batch, and the mip levels that follow from it.

use super::batch::Batch;
use super::layout::{COLUMNS, ROWS, SIDE};
use super::plane::{PlaneTable, Planes};
use super::spans::Dab;
use crate::simd::{Floats, Ints, Lanes, Quad, Sixteen, WIDEST};
use crate::texture::{FOOTPRINTS, Texels, WHOLE};
use glam::IVec2;

/// A corner's whole share in a pixel. The spare bit leaves room for rounding on both sides.
pub const WHOLE_SHARE: f32 = 16384.0;
const BLOCK_MIDDLE: f32 = (SIDE - 1) as f32 / 2.0;

#[derive(Default)]
pub struct Gradients {
    pub q: PlaneTable,
    /// Times the depth, these are the change in texture coordinates from `first_uv`.
    pub uv: [PlaneTable; 2],
    pub first_uv: [Sixteen<f32>; 2],
    /// Times the depth, these are the shares of the second and third corners.
    pub shares: [PlaneTable; 2],
    /// For each word of colour: the first corner's, and the changes to the second and third.
    pub colors: [[Sixteen<u32>; 3]; 2],
    /// Whether any triangle's corners differ in colour.
    pub shaded: bool,
    /// What [`footprints`](Self::footprints) needs of each triangle.
    stretch: [[Quad; WIDEST]; 3],
}

impl Gradients {
    pub fn set_up<L: Lanes>(&mut self, batch: &Batch, origin: IVec2) {
        self.shaded = false;
        L::enter(
            #[inline(always)]
            || {
                for part in 0..batch.parts::<L>() {
                    self.set_up_part::<L>(batch, origin, part);
                }
            },
        );
    }

    #[inline(always)]
    fn set_up_part<L: Lanes>(&mut self, batch: &Batch, origin: IVec2, part: usize) {
        let outlines = batch.outlines::<L>(part, origin);
        let (shares, [_, second_q, third_q]) = (outlines.shares(), outlines.q);
        let q = outlines.q_planes(&shares);
        self.q.store(q, part);
        self.shares[0].store(shares[0].scaled(second_q * WHOLE_SHARE), part);
        self.shares[1].store(shares[1].scaled(third_q * WHOLE_SHARE), part);

        let [first, second, third] =
            [batch.coats::<L>(part, 0), batch.coats::<L>(part, 1), batch.coats::<L>(part, 2)];
        let (mut across, mut down, mut twist) = ([first[0]; 2], [first[0]; 2], [first[0]; 2]);
        for axis in 0..2 {
            let start = first[axis].as_floats();
            let to_second = (second[axis].as_floats() - start) * (second_q * WHOLE);
            let to_third = (third[axis].as_floats() - start) * (third_q * WHOLE);
            let plane = Planes::weighted(&shares, [to_second, to_third]);
            self.uv[axis].store(plane, part);
            (start * WHOLE + 0.5).store(&mut self.first_uv[axis], part);
            // Times `q²`, the coordinate's slope across depends only on the row, and down only on
            // the column.
            across[axis] = (plane.across * q.at_origin - plane.at_origin * q.across).bits();
            down[axis] = (plane.down * q.at_origin - plane.at_origin * q.down).bits();
            twist[axis] = (plane.across * q.down - plane.down * q.across).bits();
        }
        let [least, most] = outlines.q_range();
        let [slopes, twists, depths] = &mut self.stretch;
        Ints::store_quads([across[0], across[1], down[0], down[1]], slopes, part);
        Ints::store_quads([twist[0], twist[1], least.bits(), most.bits()], twists, part);
        Ints::store_quads(
            [q.at_origin.bits(), q.across.bits(), q.down.bits(), least.bits()],
            depths,
            part,
        );

        for (word, colors) in (2..4).zip(&mut self.colors) {
            let (to_second, to_third) =
                (second[word].sub16(first[word]), third[word].sub16(first[word]));
            first[word].store(&mut colors[0], part);
            to_second.store(&mut colors[1], part);
            to_third.store(&mut colors[2], part);
            let changes = to_second | to_third;
            self.shaded |= (changes | (Ints::from(0) - changes)).signs() != 0;
        }
    }

    /// For one part of the `dabs`, how many texels a pixel spans: indices into [`Texels::levels`].
    #[inline(always)]
    pub fn footprints<L: Lanes>(
        &self,
        dabs: &[Dab; WIDEST],
        part: usize,
        texels: &Texels,
    ) -> Ints<L> {
        let [across_u, across_v, down_u, down_v] = self.gather::<L>(0, dabs, part);
        let [twist_u, twist_v, least, most] = self.gather::<L>(1, dabs, part);
        let [at_origin, across, down, _] = self.gather::<L>(2, dabs, part);
        let blocks = Dab::blocks::<L>(dabs, part);
        let x = (blocks & (COLUMNS as u32 - 1)).to_floats() * SIDE as f32 + BLOCK_MIDDLE;
        let y = (blocks >> COLUMNS.ilog2() as i32 & (ROWS as u32 - 1)).to_floats() * SIDE as f32
            + BLOCK_MIDDLE;
        // A block's middle may lie outside the triangle, even past its horizon.
        let q = Planes { at_origin, across, down }.at([x, y]).max(least).min(most);
        let per_whole = (q * q * WHOLE).recip();
        let (width, height) = (per_whole * texels.width as f32, per_whole * texels.height as f32);
        let across = [(y * twist_u + across_u) * width, (y * twist_v + across_v) * height];
        let down = [(x * twist_u - down_u) * width, (x * twist_v - down_v) * height];
        let squared = (across[0] * across[0] + across[1] * across[1])
            .max(down[0] * down[0] + down[1] * down[1]);
        // The exponent of a float is its logarithm, and 0.5 has the exponent 126.
        (squared.clamp(0.5, (1 << (FOOTPRINTS - 2)) as f32).bits() >> 23) - 126
    }

    #[inline(always)]
    fn gather<L: Lanes>(&self, table: usize, dabs: &[Dab; WIDEST], part: usize) -> [Floats<L>; 4] {
        let [a, b, c, d] = Ints::load_quads(
            #[inline(always)]
            |lane| self.stretch[table][dabs[part * L::COUNT + lane].triangle()],
        );
        [a.as_floats(), b.as_floats(), c.as_floats(), d.as_floats()]
    }
}
