//! The pictures of [`DebugView`](crate::DebugView).

use super::batch::Batch;
use super::coverage_list::{CoverageList, MAX_LIMIT};
use super::depth::DepthWrite;
use super::layout;
use super::scratch::ThreadScratch;
use super::tile_view::TileView;
use crate::bits::set_bits;
use crate::front::Pass;
use crate::simd::Lanes;
use crate::tiling::TILE;
use crate::triangle::{Triangle, TriangleList};
use glam::{IVec2, Vec2};

const LINE: u32 = 0x70_ff90;
const HEAT: [u32; 8] =
    [0, 0x20_40c0, 0x20_b040, 0xe0_e020, 0xf0_9010, 0xe0_2020, 0xb0_30d0, 0xff_ffff];

pub fn wireframe(tile: &TileView, scratch: &mut ThreadScratch) {
    let color = &mut scratch.buffers.color;
    for (block, lane) in pixels_in_view(tile) {
        // Views that share a viewport dim it once between them.
        if std::mem::replace(&mut scratch.debug_counts[block][lane], 1) == 0 {
            color[block][lane] = color[block][lane] >> 1 & 0x7f_7f7f;
        }
    }
    let [first, end] = bounds(tile);
    let outline = |triangle: &Triangle| {
        let corners = [0, 1, 2].map(|index| triangle.corner(index, tile.origin));
        let lines = (0..3).flat_map(|index| line(corners[index], corners[(index + 1) % 3]));
        for pixel in lines.filter(|pixel| pixel.cmpge(first).all() && pixel.cmplt(end).all()) {
            let (block, lane) = layout::locate(pixel);
            color[block][lane] = LINE;
        }
    };
    all_triangles(tile, &mut scratch.triangles).iter().for_each(outline);
}

pub fn overdraw<L: Lanes>(tile: &TileView, scratch: &mut ThreadScratch) {
    let ThreadScratch { triangles, queue, current, buffers, debug_counts, .. } = scratch;
    let mut count = |list: &mut CoverageList| {
        for entry in list.as_slice() {
            set_bits(entry.mask().into()).for_each(|lane| debug_counts[entry.block()][lane] += 1);
        }
        list.reset(MAX_LIMIT, false);
    };
    current.reset(MAX_LIMIT, false);
    for id in 0..all_triangles(tile, triangles).len() as u32 {
        let batch = Batch { triangles, ids: &[id] };
        tile.cover::<L>(
            batch,
            true,
            DepthWrite::Never,
            (queue, current, buffers),
            &mut |list, _, _| count(list),
        );
    }
    count(current);
    for (block, lane) in pixels_in_view(tile) {
        let layers = scratch.debug_counts[block][lane] as usize;
        scratch.buffers.color[block][lane] = HEAT[layers.min(HEAT.len() - 1)];
    }
}

fn all_triangles<'a>(tile: &TileView, list: &'a mut TriangleList) -> &'a [Triangle] {
    list.truncate(0);
    Pass::ALL.into_iter().for_each(|pass| tile.add_binned(pass, list));
    list
}

/// The view's scissor, within the tile.
fn bounds(tile: &TileView) -> [IVec2; 2] {
    tile.plan.screen.scissor.map(|pixel| (pixel - tile.origin).clamp(IVec2::ZERO, TILE))
}

fn pixels_in_view(tile: &TileView) -> impl Iterator<Item = (usize, usize)> + use<> {
    let [first, end] = bounds(tile);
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
