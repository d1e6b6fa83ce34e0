//! What varies across each triangle of a batch.

use super::batch::Batch;
use super::plane::{PlaneTable, Planes};
use crate::color;
use crate::shine::Vector;
use crate::simd::{Floats, Ints, Lanes, Sixteen};
use crate::texels::WHOLE;
use glam::IVec2;

#[derive(Default)]
pub struct Gradients {
    pub q: PlaneTable,
    /// Times the depth, these are the change in texture coordinates from `first_uv`.
    pub uv: [PlaneTable; 2],
    pub first_uv: [Sixteen<f32>; 2],
    /// Times the depth, these are the shares of the second and third corners.
    pub shares: [PlaneTable; 2],
    /// The two words of the first corner's colour.
    pub first_color: [Sixteen<u32>; 2],
    /// For blue, red, green and alpha, the changes from the first corner to the second and third.
    pub color_changes: [[Sixteen<f32>; 2]; 4],
    /// Whether any triangle's corners differ in colour.
    pub shaded: bool,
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
        let ([second, third], [_, second_q, third_q]) = (outlines.shares(), outlines.q);
        self.q.store(outlines.q_planes(&[second, third]), part);
        let shares = [second.scaled(second_q), third.scaled(third_q)];
        self.shares[0].store(shares[0], part);
        self.shares[1].store(shares[1], part);

        let [first, second, third] =
            [batch.coats::<L>(part, 0), batch.coats::<L>(part, 1), batch.coats::<L>(part, 2)];
        for axis in 0..2 {
            let start = first[axis].as_floats();
            let to_second = (second[axis].as_floats() - start) * WHOLE;
            let to_third = (third[axis].as_floats() - start) * WHOLE;
            self.uv[axis].store(Planes::weighted(&shares, [to_second, to_third]), part);
            (start * WHOLE + 0.5).store(&mut self.first_uv[axis], part);
        }

        first[2].store(&mut self.first_color[0], part);
        first[3].store(&mut self.first_color[1], part);
        let mut differences = Ints::from(0);
        for (index, corner) in [second, third].into_iter().enumerate() {
            differences = differences | corner[2] ^ first[2] | corner[3] ^ first[3];
            let (to, from) = (channels(corner), channels(first));
            for (channel, changes) in self.color_changes.iter_mut().enumerate() {
                (to[channel] - from[channel]).store(&mut changes[index], part);
            }
        }
        self.shaded |= (differences | (Ints::from(0) - differences)).signs() != 0;
    }
}

#[inline(always)]
fn channels<L: Lanes>([_, _, blue_red, green_alpha]: [Ints<L>; 4]) -> [Floats<L>; 4] {
    let (Vector(red, green, blue), alpha) = color::unpack_lanes([blue_red, green_alpha]);
    [blue, red, green, alpha]
}
