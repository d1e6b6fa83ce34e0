//! Triangle set-up for shading: the plane equations of each triangle of a batch.

use super::batch::Batch;
use super::plane::{PlaneTable, Planes};
use crate::color;
use crate::mip_chain::UV_ONE;
use crate::simd::{Floats, Group, Ints, Lanes, Vec3s, vectorize};
use glam::IVec2;

#[derive(Default)]
pub struct Gradients {
    pub q: PlaneTable,
    /// Times the depth, these are the change in texture coordinates from `first_uv`.
    pub uv: [PlaneTable; 2],
    pub first_uv: [Group<f32>; 2],
    /// Times the depth, these are the barycentric weights of the second and third corners.
    pub bary: [PlaneTable; 2],
    /// The two words of the first corner's colour.
    pub first_color: [Group<u32>; 2],
    /// For blue, red, green and alpha, the changes from the first corner to the second and third.
    pub color_changes: [[Group<f32>; 2]; 4],
    /// Whether any triangle's corners differ in colour.
    pub shaded: bool,
}

impl Gradients {
    pub fn set_up<L: Lanes>(&mut self, batch: &Batch, origin: IVec2) {
        self.shaded = false;
        vectorize!(L, || {
            for part in 0..batch.parts::<L>() {
                self.set_up_part::<L>(batch, origin, part);
            }
        });
    }

    #[inline(always)]
    fn set_up_part<L: Lanes>(&mut self, batch: &Batch, origin: IVec2, part: usize) {
        let corners = batch.corners::<L>(part, origin);
        let ([second, third], [_, second_q, third_q]) = (corners.barycentrics(), corners.q);
        self.q.store(corners.q_planes(&[second, third]), part);
        let bary = [second.scaled(second_q), third.scaled(third_q)];
        self.bary[0].store(bary[0], part);
        self.bary[1].store(bary[1], part);

        let [first, second, third] =
            [batch.attrs::<L>(part, 0), batch.attrs::<L>(part, 1), batch.attrs::<L>(part, 2)];
        for axis in 0..2 {
            let start = first[axis].as_floats();
            let to_second = (second[axis].as_floats() - start) * UV_ONE;
            let to_third = (third[axis].as_floats() - start) * UV_ONE;
            self.uv[axis].store(Planes::weighted(&bary, [to_second, to_third]), part);
            (start * UV_ONE + 0.5).store(&mut self.first_uv[axis], part);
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
        self.shaded |= (differences | (Ints::from(0) - differences)).sign_mask() != 0;
    }
}

#[inline(always)]
fn channels<L: Lanes>([_, _, blue_red, green_alpha]: [Ints<L>; 4]) -> [Floats<L>; 4] {
    let (Vec3s(red, green, blue), alpha) = color::unpack_lanes([blue_red, green_alpha]);
    [blue, red, green, alpha]
}
