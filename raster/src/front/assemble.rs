//! Primitive assembly: joins a meshlet's vertices into triangles, culls them, and bins the rest.

use super::bins::Bins;
use super::clip::{self, ClipVertex};
use super::vertices::{DrawSetup, VertexCache, needs_clipping};
use crate::bits::{pair, set_bits, unpair};
use crate::geometry::{Geometry, Meshlet, PositionGroup};
use crate::simd::{Floats, Group, Ints, Lanes, MAX_LANES, Scalar, vectorize};
use crate::triangle::{
    SUBPIXEL_BITS, SUBPIXELS, ScreenPos, Triangle, VertexAttributes, doubled_area,
};
use glam::Vec3;

pub struct Assembler<'a> {
    pub setup: &'a DrawSetup<'a>,
    pub cache: &'a VertexCache,
    pub bins: &'a mut Bins,
    pub draw: u32,
    /// Whether the bins are the span renderer's bands, each as wide as the target.
    pub banded: bool,
}

/// The outcome of culling a group of triangles. Masks have a bit for each.
#[derive(Default)]
struct CullResult {
    bounds: [Group<u32>; 2],
    kept: u32,
    to_clip: u32,
}

impl Assembler<'_> {
    pub fn assemble<L: Lanes>(&mut self, geometry: &Geometry, meshlet: &Meshlet) {
        let sources = &geometry.positions[meshlet.vertex_groups()];
        let groups = &geometry.triangles[meshlet.triangle_groups()];
        vectorize!(L, || {
            let mut result = CullResult::default();
            for (index, group) in groups.iter().enumerate() {
                let count = (meshlet.triangles - index * MAX_LANES).min(MAX_LANES);
                (result.kept, result.to_clip) = (0, 0);
                for part in 0..L::PARTS {
                    self.cull::<L>(group, part, &mut result);
                }
                for lane in set_bits(u64::from(result.kept) & ((1 << count) - 1)) {
                    let (lane, cache) = (lane % MAX_LANES, self.cache);
                    let [a, b, c] = group[lane];
                    if result.to_clip >> lane & 1 != 0 {
                        self.clip(sources, [a, b, c]);
                        continue;
                    }
                    let positions = [cache.position(a), cache.position(b), cache.position(c)];
                    let Some(area) = self.area_if_drawn(positions) else { continue };
                    let corners = [
                        (positions[0], cache.attrs(a)),
                        (positions[1], cache.attrs(b)),
                        (positions[2], cache.attrs(c)),
                    ];
                    let bounds = [unpair(result.bounds[0][lane]), unpair(result.bounds[1][lane])];
                    self.bins.add(bounds, |triangle| triangle.set(corners, area, self.draw));
                }
            }
        });
    }

    /// Culls the triangles that face away, lie out of view or fall between pixel centres.
    #[inline(always)]
    fn cull<L: Lanes>(&self, group: &[[u16; 3]; MAX_LANES], part: usize, result: &mut CullResult) {
        let screen = self.setup.screen;
        let [ax, ay, aq, a] = self.gather::<L>(group, part, 0);
        let [bx, by, bq, b] = self.gather::<L>(group, part, 1);
        let [cx, cy, cq, c] = self.gather::<L>(group, part, 2);
        let in_range = aq.as_floats().max(bq.as_floats()).max(cq.as_floats()).greater(screen.far_q);

        let (first, end) = (a.signed_min16(b).signed_min16(c), a.signed_max16(b).signed_max16(c));
        let excess = end.sub16(first).sub16(pair(3, 3));
        let tiny = (excess & excess << 16 & !(first | first << 16)).sign_mask();
        let first_of_tiny = first;
        let to_clip = needs_clipping(first);
        let [min, max] = screen.scissor;
        let first = first.signed_max16(pair(min.x, min.y));
        let end = end.signed_min16(pair(max.x, max.y));
        let shortfall = first.sub16(end);
        let has_pixels = (shortfall & shortfall << 16).sign_mask();

        // Rounding can make unequal products equal but never swaps them, so this is safe.
        let forward = (bx - ax).to_floats() * (cy - ay).to_floats();
        let backward = (cx - ax).to_floats() * (by - ay).to_floats();
        let faces_away = match self.setup {
            DrawSetup { draws_clockwise: false, .. } => forward.greater(backward),
            DrawSetup { draws_counter_clockwise: false, .. } => forward.less(backward),
            _ => 0,
        };

        let mut visible = has_pixels & !faces_away;
        if visible & tiny != 0 {
            let corners = [[ax, ay], [bx, by], [cx, cy]];
            visible &=
                !(tiny & misses_four_pixels(corners, first_of_tiny, (forward - backward).bits()));
        }

        first.store(&mut result.bounds[0], part);
        end.store(&mut result.bounds[1], part);
        result.kept |= (in_range & (to_clip | visible)) << (part * L::COUNT);
        result.to_clip |= to_clip << (part * L::COUNT);
    }

    #[inline(always)]
    fn gather<L: Lanes>(
        &self,
        group: &[[u16; 3]; MAX_LANES],
        part: usize,
        corner: usize,
    ) -> [Ints<L>; 4] {
        Ints::load_quads(
            #[inline(always)]
            |lane| bytemuck::cast(*self.cache.position(group[part * L::COUNT + lane][corner])),
        )
    }

    /// The [`doubled_area`], if there is any and the side that shows is drawn.
    #[inline(always)]
    fn area_if_drawn(&self, positions: [&ScreenPos; 3]) -> Option<i64> {
        let area = doubled_area(positions);
        let drawn = (area > 0) & self.setup.draws_clockwise
            | (area < 0) & self.setup.draws_counter_clockwise;
        drawn.then_some(area)
    }

    #[inline(never)]
    pub fn clip(&mut self, sources: &[PositionGroup], vertices: [u16; 3]) {
        let corners = vertices.map(|vertex| {
            let (group, lane) = (usize::from(vertex) / MAX_LANES, usize::from(vertex) % MAX_LANES);
            let at = self.setup.project::<Scalar>(&sources[group], lane);
            ClipVertex {
                at: Vec3::from(at.map(|axis| axis.value())),
                attrs: *self.cache.attrs(vertex),
            }
        });
        let DrawSetup { screen, depth_bias, .. } = *self.setup;
        clip::triangle(corners, screen.near, |piece| {
            let positions = piece.map(|corner| {
                let words = screen.snap::<Scalar>(corner.at.to_array().map(Into::into), depth_bias);
                bytemuck::cast(words.map(|word| word.value()))
            });
            self.add_one(positions.each_ref(), piece.each_ref().map(|corner| &corner.attrs));
        });
    }

    #[inline(always)]
    fn add_one(&mut self, positions: [&ScreenPos; 3], attrs: [&VertexAttributes; 3]) {
        let Some(area) = self.area_if_drawn(positions) else { return };
        let [a, b, c] =
            [unpair(positions[0].extra), unpair(positions[1].extra), unpair(positions[2].extra)];
        let [min, max] = self.setup.screen.scissor;
        let (first, end) = (a.min(b).min(c).max(min), a.max(b).max(c).min(max));
        if first.cmplt(end).all() {
            let corners =
                [(positions[0], attrs[0]), (positions[1], attrs[1]), (positions[2], attrs[2])];
            if self.banded {
                let mut triangle = Triangle::FILLER;
                triangle.set(corners, area, self.draw);
                triangle.positions[1].extra = 0;
                self.bins.add_to_bands(first.y..end.y, triangle);
            } else {
                self.bins.add([first, end], |triangle| triangle.set(corners, area, self.draw));
            }
        }
    }
}

/// The lanes whose triangle covers none of the 2x2 pixels from `first`, which hold its bounds. A
/// third of a distant model's triangles end here. `turn` has the sign of the triangle's area.
#[inline(always)]
fn misses_four_pixels<L: Lanes>(corners: [[Ints<L>; 2]; 3], first: Ints<L>, turn: Ints<L>) -> u32 {
    let half = SUBPIXELS as u32 / 2;
    let centre =
        [((first & 0xffff) << SUBPIXEL_BITS) + half, ((first >> 16) << SUBPIXEL_BITS) + half];
    let mut relative = [[Floats::<L>::from(0.0); 2]; 3];
    for ([x, y], to) in corners.into_iter().zip(&mut relative) {
        // Mirroring makes every triangle clockwise. The numbers are small enough to stay exact.
        let x = (x - centre[0]).to_floats().bits() ^ turn & 0x8000_0000;
        *to = [x.as_floats(), (y - centre[1]).to_floats()];
    }
    let step = (turn & 0x8000_0000 | (SUBPIXELS as f32).to_bits()).as_floats();
    let mut min = [Floats::from(0.0); 4];
    for corner in 0..3 {
        let ([x, y], [next_x, next_y]) = (relative[corner], relative[(corner + 1) % 3]);
        let (dx, dy) = ((y - next_y) * step, (next_x - x) * SUBPIXELS as f32);
        let top = x * next_y - next_x * y;
        for (min, value) in min.iter_mut().zip([top, top + dx, top + dy, top + dy + dx]) {
            *min = min.min(value);
        }
    }
    min[0].max(min[1]).max(min[2].max(min[3])).less(0.0)
}
