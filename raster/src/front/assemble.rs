//! Joins a patch's vertices into triangles, and bins those that may cover a pixel.

use super::bins::Bins;
use super::clip::{self, Corner};
use super::vertices::{Placement, VertexCache, any_unplaced};
use crate::geometry::{Geometry, Patch, Shape};
use crate::simd::{Floats, Ints, Lanes, Scalar, Sixteen, WIDEST};
use crate::triangle::{
    Coat, Place, SUBPIXEL_BITS, SUBPIXELS, Triangle, doubled_area, pair, unpair,
};
use glam::Vec3;

pub struct Assembler<'a> {
    pub placement: &'a Placement<'a>,
    pub cache: &'a VertexCache,
    pub bins: &'a mut Bins,
    pub draw: u32,
    /// Whether the bins are one column of tiles, each as wide as the target.
    pub banded: bool,
}

/// What is known of a group of triangles after a first look. Masks have a bit for each.
#[derive(Default)]
struct Survey {
    bounds: [Sixteen<u32>; 2],
    kept: u32,
    to_clip: u32,
}

impl Assembler<'_> {
    pub fn assemble<L: Lanes>(&mut self, geometry: &Geometry, patch: &Patch) {
        let shapes = &geometry.shapes[patch.vertex_groups()];
        let groups = &geometry.triangles[patch.triangle_groups()];
        L::enter(
            #[inline(always)]
            || {
                let mut survey = Survey::default();
                for (index, group) in groups.iter().enumerate() {
                    let count = (patch.triangles - index * WIDEST).min(WIDEST);
                    (survey.kept, survey.to_clip) = (0, 0);
                    for part in 0..L::PARTS {
                        self.survey::<L>(group, part, &mut survey);
                    }
                    for lane in crate::bits::ones(u64::from(survey.kept) & ((1 << count) - 1)) {
                        let (lane, cache) = (lane % WIDEST, self.cache);
                        let [a, b, c] = group[lane];
                        if survey.to_clip >> lane & 1 != 0 {
                            self.clip(shapes, [a, b, c]);
                            continue;
                        }
                        let places = [cache.place(a), cache.place(b), cache.place(c)];
                        let Some(area) = self.area_if_drawn(places) else { continue };
                        let corners = [
                            (places[0], cache.coat(a)),
                            (places[1], cache.coat(b)),
                            (places[2], cache.coat(c)),
                        ];
                        let bounds =
                            [unpair(survey.bounds[0][lane]), unpair(survey.bounds[1][lane])];
                        self.bins.add(bounds, |triangle| triangle.set(corners, area, self.draw));
                    }
                }
            },
        );
    }

    /// Rules out the triangles that face away, lie out of view or fall between pixel centres.
    #[inline(always)]
    fn survey<L: Lanes>(&self, group: &[[u16; 3]; WIDEST], part: usize, survey: &mut Survey) {
        let lens = self.placement.lens;
        let [ax, ay, aq, a] = self.gather::<L>(group, part, 0);
        let [bx, by, bq, b] = self.gather::<L>(group, part, 1);
        let [cx, cy, cq, c] = self.gather::<L>(group, part, 2);
        let in_range = aq.as_floats().max(bq.as_floats()).max(cq.as_floats()).greater(lens.far_q);

        let (first, end) = (a.signed_min16(b).signed_min16(c), a.signed_max16(b).signed_max16(c));
        let excess = end.sub16(first).sub16(pair(3, 3));
        let tiny = (excess & excess << 16 & !(first | first << 16)).signs();
        let first_of_tiny = first;
        let to_clip = any_unplaced(first);
        let [least, most] = lens.scissor;
        let first = first.signed_max16(pair(least.x, least.y));
        let end = end.signed_min16(pair(most.x, most.y));
        let shortfall = first.sub16(end);
        let has_pixels = (shortfall & shortfall << 16).signs();

        // Rounding can make unequal products equal but never swaps them, so this errs to keeping.
        let forward = (bx - ax).to_floats() * (cy - ay).to_floats();
        let backward = (cx - ax).to_floats() * (by - ay).to_floats();
        let faces_away = match self.placement {
            Placement { draws_clockwise: false, .. } => forward.greater(backward),
            Placement { draws_counter_clockwise: false, .. } => forward.less(backward),
            _ => 0,
        };

        let mut shows = has_pixels & !faces_away;
        if shows & tiny != 0 {
            let corners = [[ax, ay], [bx, by], [cx, cy]];
            shows &=
                !(tiny & misses_four_pixels(corners, first_of_tiny, (forward - backward).bits()));
        }

        first.store(&mut survey.bounds[0], part);
        end.store(&mut survey.bounds[1], part);
        survey.kept |= (in_range & (to_clip | shows)) << (part * L::COUNT);
        survey.to_clip |= to_clip << (part * L::COUNT);
    }

    #[inline(always)]
    fn gather<L: Lanes>(
        &self,
        group: &[[u16; 3]; WIDEST],
        part: usize,
        corner: usize,
    ) -> [Ints<L>; 4] {
        Ints::load_quads(
            #[inline(always)]
            |lane| bytemuck::cast(*self.cache.place(group[part * L::COUNT + lane][corner])),
        )
    }

    /// The [`doubled_area`], if there is any and the side that shows is drawn.
    #[inline(always)]
    fn area_if_drawn(&self, places: [&Place; 3]) -> Option<i64> {
        let area = doubled_area(places);
        let drawn = (area > 0) & self.placement.draws_clockwise
            | (area < 0) & self.placement.draws_counter_clockwise;
        drawn.then_some(area)
    }

    #[inline(never)]
    pub fn clip(&mut self, shapes: &[Shape], vertices: [u16; 3]) {
        let corners = vertices.map(|vertex| {
            let (group, lane) = (usize::from(vertex) / WIDEST, usize::from(vertex) % WIDEST);
            let at = self.placement.project::<Scalar>(&shapes[group], lane);
            Corner { at: Vec3::from(at.map(|axis| axis.value())), coat: *self.cache.coat(vertex) }
        });
        let Placement { lens, depth_bias, .. } = *self.placement;
        clip::triangle(corners, lens.near, |piece| {
            let places = piece.map(|corner| {
                let words = lens.snap::<Scalar>(corner.at.to_array().map(Into::into), depth_bias);
                bytemuck::cast(words.map(|word| word.value()))
            });
            self.add_one(places.each_ref(), piece.each_ref().map(|corner| &corner.coat));
        });
    }

    #[inline(always)]
    fn add_one(&mut self, places: [&Place; 3], coats: [&Coat; 3]) {
        let Some(area) = self.area_if_drawn(places) else { return };
        let [a, b, c] = [unpair(places[0].spare), unpair(places[1].spare), unpair(places[2].spare)];
        let [least, most] = self.placement.lens.scissor;
        let (first, end) = (a.min(b).min(c).max(least), a.max(b).max(c).min(most));
        if first.cmplt(end).all() {
            let corners = [(places[0], coats[0]), (places[1], coats[1]), (places[2], coats[2])];
            if self.banded {
                let mut triangle = Triangle::FILLER;
                triangle.set(corners, area, self.draw);
                triangle.places[1].spare = 0;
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
    let mut least = [Floats::from(0.0); 4];
    for corner in 0..3 {
        let ([x, y], [next_x, next_y]) = (relative[corner], relative[(corner + 1) % 3]);
        let (across, down) = ((y - next_y) * step, (next_x - x) * SUBPIXELS as f32);
        let top = x * next_y - next_x * y;
        for (least, value) in
            least.iter_mut().zip([top, top + across, top + down, top + down + across])
        {
            *least = least.min(value);
        }
    }
    least[0].max(least[1]).max(least[2].max(least[3])).less(0.0)
}
