//! Copies a view's depths to the target.

use super::depth::DepthBuffer;
use crate::bits::set_bits;
use crate::front::ScreenTransform;
use crate::occupancy::Occupancy;
use crate::simd::{Floats, Ints, Lanes, vectorize};
use crate::target::TilePixels;
use crate::tiling::{BLOCK, COLUMNS, ROWS};

/// Writes only the pixels that the view has drawn, and leaves `buffer` spoilt.
pub fn write<L: Lanes>(
    DepthBuffer { slots, samples, .. }: &mut DepthBuffer,
    screen: &ScreenTransform,
    target: &mut TilePixels,
    occupancy: Option<&Occupancy>,
) {
    let (samples, origin, mut drawn) = (*samples, target.origin(), [0u32; ROWS]);
    let ScreenTransform { far_q, depth_scale, .. } = *screen;
    vectorize!(L, || {
        for (blocks, drawn) in slots.chunks_mut(COLUMNS * samples).zip(&mut drawn) {
            for (column, block) in blocks.chunks(samples).enumerate() {
                let mut any = Ints::<L>::from(0);
                for part in 0..L::PARTS {
                    any = any | is_drawn(Floats::load(&block[0], part), far_q);
                }
                *drawn |= u32::from(any.sign_mask() != 0) << column;
            }
            for column in set_bits((*drawn).into()) {
                let block = &mut blocks[column * samples];
                for part in 0..L::PARTS {
                    let q = Floats::<L>::load(block, part);
                    let depth = depth_scale.depth(q).bits();
                    depth
                        .select_negative(is_drawn(q, far_q), f32::INFINITY.to_bits())
                        .as_floats()
                        .store(block, part);
                }
            }
        }
        for (y, row) in target.depth_rows().enumerate() {
            for column in set_bits(drawn[y / BLOCK].into()) {
                let from = &slots[(y / BLOCK * COLUMNS + column) * samples].as_chunks::<BLOCK>().0
                    [y % BLOCK];
                // A shadow map has one view, so nothing need be kept.
                if occupancy.is_some() {
                    row.as_chunks_mut().0[column] = *from;
                    continue;
                }
                for (to, &from) in row.iter_mut().skip(column * BLOCK).zip(from) {
                    *to = if from < f32::INFINITY { from } else { *to };
                }
            }
        }
    });
    if let Some(occupancy) = occupancy {
        drawn.into_iter().enumerate().for_each(|(row, blocks)| occupancy.set(origin, row, blocks));
    }
}

/// Negative where a surface has been drawn.
#[inline(always)]
fn is_drawn<L: Lanes>(q: Floats<L>, far_q: f32) -> Ints<L> {
    // Floats that are not negative are in the same order as their bits.
    (Ints::from(far_q.to_bits()) - q.bits()) & (q.bits() - f32::INFINITY.to_bits())
}
