//! The pictures of [`DebugView`](crate::DebugView).

use super::layout::{self, TILE};
use super::{Sight, Workbench};
use crate::bits::ones;
use crate::front::Pass;
use crate::simd::Lanes;
use crate::triangle::Triangle;
use glam::{IVec2, Vec2};

const LINE: u32 = 0x70_ff90;
const HEAT: [u32; 8] =
    [0, 0x20_40c0, 0x20_b040, 0xe0_e020, 0xf0_9010, 0xe0_2020, 0xb0_30d0, 0xff_ffff];

pub fn wireframe(sight: &Sight, bench: &mut Workbench) {
    let color = &mut bench.canvas.color;
    for (block, lane) in pixels_in_view(sight) {
        // Views that share a viewport dim it once between them.
        if std::mem::replace(&mut bench.tally[block][lane], 1) == 0 {
            color[block][lane] = color[block][lane] >> 1 & 0x7f_7f7f;
        }
    }
    let [first, end] = bounds(sight);
    let mut outline = |triangle: &Triangle| {
        let corners = [0, 1, 2].map(|index| triangle.corner(index, sight.origin));
        let lines = (0..3).flat_map(|index| line(corners[index], corners[(index + 1) % 3]));
        for pixel in lines.filter(|pixel| pixel.cmpge(first).all() && pixel.cmplt(end).all()) {
            let (block, lane) = layout::locate(pixel);
            color[block][lane] = LINE;
        }
    };
    for pass in Pass::ALL {
        sight.batches(pass, |batch| {
            batch.iter().for_each(|source| outline(source.find(sight.chunks(pass))));
        });
    }
}

pub fn overdraw<L: Lanes>(sight: &Sight, bench: &mut Workbench) {
    let Workbench { canvas, others: spans, tally, .. } = bench;
    for pass in Pass::ALL {
        sight.batches(pass, |batch| {
            spans.clear();
            canvas.depth.cover::<L, false>(sight.chunks(pass), batch, layout::ALL_BLOCKS, spans);
            for span in spans.as_slice() {
                ones(span.mask().into()).for_each(|lane| tally[span.block()][lane] += 1);
            }
        });
    }
    for (block, lane) in pixels_in_view(sight) {
        let layers = bench.tally[block][lane] as usize;
        bench.canvas.color[block][lane] = HEAT[layers.min(HEAT.len() - 1)];
    }
}

/// The view's scissor, within the tile.
fn bounds(sight: &Sight) -> [IVec2; 2] {
    sight.plan.lens.scissor.map(|pixel| (pixel - sight.origin).clamp(IVec2::ZERO, TILE))
}

fn pixels_in_view(sight: &Sight) -> impl Iterator<Item = (usize, usize)> + use<> {
    let [first, end] = bounds(sight);
    (first.y..end.y)
        .flat_map(move |y| (first.x..end.x).map(move |x| layout::locate(IVec2::new(x, y))))
}

/// One pixel for each step along the line's longer axis, as far as the tile reaches that way.
fn line(from: Vec2, to: Vec2) -> impl Iterator<Item = IVec2> {
    let axis = (to - from).abs().max_position();
    let (from, to) = if from[axis] < to[axis] { (from, to) } else { (to, from) };
    let direction = (to - from) / (to[axis] - from[axis]);
    let steps = (from[axis].ceil() as i32).max(0)..(to[axis].ceil() as i32).min(TILE[axis]);
    steps.map(move |step| (from + direction * (step as f32 - from[axis]) + 0.5).floor().as_ivec2())
}
