//! Triangle set-up for shading: the plane equations of each triangle of a batch.

use super::batch::{Batch, BatchPart};
use super::fragments::BATCH;
use super::plane::Planes;
use crate::color;
use crate::front::DepthScale;
use crate::mip_chain::UV_ONE;
use crate::simd::{Floats, Ints, Lanes, MAX_LANES, Quad, Vec3s, vectorize};
use glam::IVec2;
use std::ops::Range;

/// Four words for each triangle, which one load fetches for a lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct QuadTable([[Quad; MAX_LANES]; BATCH / MAX_LANES]);

impl QuadTable {
    #[inline(always)]
    pub fn of(&self, triangle: usize) -> Quad {
        self.0.as_flattened()[triangle % BATCH]
    }

    #[inline(always)]
    pub fn as_array(&self) -> &[Quad; BATCH] {
        &self.0.as_flattened().as_chunks().0[0]
    }

    #[inline(always)]
    fn store<L: Lanes>(&mut self, words: [Ints<L>; 4], group: usize, part: usize) {
        Ints::store_quads(words, &mut self.0[group % (BATCH / MAX_LANES)], part);
    }
}

/// A table of planes has [`Planes::words`].
pub struct Gradients {
    pub q: QuadTable,
    /// Times `w`, these are the change in each texture coordinate from the fourth word, which
    /// is the first corner's.
    pub uv: [QuadTable; 2],
    /// Times `w`, these are the barycentric weights of the second and third corners. The
    /// fourth words are the first corner's colour.
    pub bary: [QuadTable; 2],
    /// That colour alone.
    pub first_color: QuadTable,
    /// For each word of a colour, the changes in its low channel from the first corner to the second
    /// and third, and then those in its high channel.
    pub color_changes: [QuadTable; 2],
    /// A bit for each triangle whose corners differ in colour.
    shaded: u64,
}

impl Gradients {
    pub fn new() -> Self {
        let table = QuadTable([[[0; 4]; _]; _]);
        let (uv, bary, color_changes) = ([table; 2], [table; 2], [table; 2]);
        Self { q: table, uv, bary, first_color: table, color_changes, shaded: 0 }
    }

    /// Whether the corners of any of these triangles differ in colour.
    pub fn is_shaded(&self, triangles: Range<usize>) -> bool {
        self.shaded << (BATCH - triangles.end) >> (BATCH - triangles.len()) != 0
    }

    /// Sets up one `group` of sixteen. They must come in order.
    pub fn set_up<L: Lanes>(
        &mut self,
        batch: Batch,
        origin: IVec2,
        scale: DepthScale,
        group: usize,
    ) {
        self.shaded &= (1 << (group * MAX_LANES)) - 1;
        vectorize!(L, || for part in 0..batch.parts::<L>() {
            self.set_up_part::<L>(&batch.part::<L>(part), origin, scale, group, part);
        });
    }

    #[inline(always)]
    fn set_up_part<L: Lanes>(
        &mut self,
        batch: &BatchPart,
        origin: IVec2,
        scale: DepthScale,
        group: usize,
        part: usize,
    ) {
        let corners = batch.corners::<L>(origin);
        let ([second, third], [_, second_q, third_q, _]) = (corners.barycentrics(), corners.q);
        self.q.store(corners.q_planes(&[second, third]).words(0.into()), group, part);
        let bary = match scale {
            DepthScale::Perspective => [second.scaled(second_q), third.scaled(third_q)],
            DepthScale::Orthographic { .. } => [second, third],
        };

        let [first, second, third] =
            [batch.attrs::<L>(0), batch.attrs::<L>(1), batch.attrs::<L>(2)];
        for axis in 0..2 {
            let start = first[axis].as_floats();
            let to_second = (second[axis].as_floats() - start) * UV_ONE;
            let to_third = (third[axis].as_floats() - start) * UV_ONE;
            let planes = Planes::weighted(&bary, [to_second, to_third]);
            self.uv[axis].store(planes.words((start * UV_ONE + 0.5).bits()), group, part);
        }

        self.first_color.store([first[2], first[3], first[2], first[3]], group, part);
        self.bary[0].store(bary[0].words(first[2]), group, part);
        self.bary[1].store(bary[1].words(first[3]), group, part);
        let (from, to) = (channels(first), [channels(second), channels(third)]);
        for (word, changes) in self.color_changes.iter_mut().enumerate() {
            let (low, high) = (2 * word, 2 * word + 1);
            let words = [
                (to[0][low] - from[low]).bits(),
                (to[1][low] - from[low]).bits(),
                (to[0][high] - from[high]).bits(),
                (to[1][high] - from[high]).bits(),
            ];
            changes.store(words, group, part);
        }
        let differences =
            second[2] ^ first[2] | second[3] ^ first[3] | third[2] ^ first[2] | third[3] ^ first[3];
        let shaded = (!differences.is_zero()).sign_mask();
        self.shaded |= u64::from(shaded) << (group * MAX_LANES + part * L::COUNT);
    }
}

#[inline(always)]
fn channels<L: Lanes>([_, _, blue_red, green_alpha]: [Ints<L>; 4]) -> [Floats<L>; 4] {
    let (Vec3s(red, green, blue), alpha) = color::unpack_lanes([blue_red, green_alpha]);
    [blue, red, green, alpha]
}
