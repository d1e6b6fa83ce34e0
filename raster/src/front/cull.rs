//! Culls the triangles of a meshlet that face away, lie out of view or fall between pixel centres.

use super::vertices::{BEHIND, DrawSetup, FAR_ABOVE, VertexCache, needs_clipping};
use crate::bits::{BOTH, pair};
use crate::geometry::{Corners, MESHLET_TRIANGLES, Meshlet, TriangleGroup};
use crate::simd::{Floats, Ints, Lanes, MAX_LANES, vectorize};
use crate::tiling::BLOCK;
use crate::triangle::{Rect, SUBPIXEL_BITS, SUBPIXELS};

/// A quad's planes come from its first half, and are too coarse for a far larger second.
const MAX_HALF_RATIO: f32 = 4.0;
/// In pixels. The sides of a triangle with smaller bounds fit in sixteen bits.
const SHORT_SIDE: i32 = 120;

/// The outcome for each triangle. Masks have a bit for each.
#[repr(C, align(64))]
pub struct Culled {
    /// The first pixel of its bounds within the scissor, and the one past the last, as pairs.
    pub bounds: [[u32; MESHLET_TRIANGLES]; 2],
    /// Twice the area, and the same for the whole of a merged quad.
    pub areas: [[f32; MESHLET_TRIANGLES]; 2],
    /// Those of [`TriangleGroup`], with the first three made to run clockwise.
    pub corners: [Corners; MESHLET_TRIANGLES],
    pub ranks: [u32; MESHLET_TRIANGLES],
    pub kept: u64,
    pub to_clip: u64,
    /// The first halves of the quads that are drawn as one. Their bounds are those of the whole.
    /// It does not depend on which halves the scissor keeps.
    pub merged: u64,
    /// Those whose bounds start above the scissor or left of it, and within the view.
    pub start_outside: u64,
    /// Those whose bounds lie within 2x2 blocks, unless the view is multisampled.
    pub tiny: u64,
}

impl Culled {
    pub fn new() -> Self {
        Self {
            bounds: [[0; _]; _],
            areas: [[0.0; _]; _],
            corners: [Corners::default(); _],
            ranks: [0; _],
            kept: 0,
            to_clip: 0,
            merged: 0,
            start_outside: 0,
            tiny: 0,
        }
    }

    /// The `cache` must hold the meshlet's positions.
    pub fn fill<L: Lanes>(
        &mut self,
        setup: &DrawSetup,
        meshlet: &Meshlet,
        cache: &VertexCache,
        scissor: Rect,
    ) {
        let DrawSetup { screen, draws_clockwise, draws_counter_clockwise, geometry, .. } = *setup;
        let rules = Rules {
            cache,
            view: pair(screen.scissor[0].x, screen.scissor[0].y),
            scissor: scissor.map(|at| pair(at.x, at.y)),
            far_q: screen.far_q,
            margin: pair(screen.margin(), screen.margin()),
            drawn: [f32::from(draws_clockwise), -f32::from(draws_counter_clockwise)],
            max_quad_error: setup.max_quad_error,
        };
        let groups = geometry.triangles(meshlet);
        let masks = vectorize!(L, || {
            let (rules, mut masks) = (rules, [0; 5]);
            for vector in 0..meshlet.triangles.min(MESHLET_TRIANGLES).div_ceil(L::COUNT) {
                let (group, part) = (vector / L::PARTS, vector % L::PARTS);
                let bits = rules.apply::<L>(&groups[group], group, part, self);
                for (mask, bits) in masks.iter_mut().zip(bits) {
                    *mask |= u64::from(bits) << (vector * L::COUNT);
                }
            }
            masks
        });
        let used = u64::MAX >> (u64::BITS as usize - meshlet.triangles);
        [self.kept, self.to_clip, self.merged, self.start_outside, self.tiny] =
            masks.map(|mask| mask & used);
        if screen.is_multisampled {
            self.tiny = 0;
        }
    }
}

#[derive(Clone, Copy)]
struct Rules<'a> {
    cache: &'a VertexCache,
    /// As pairs.
    scissor: [u32; 2],
    /// The first pixel of the view.
    view: u32,
    far_q: f32,
    /// [`ScreenTransform::margin`](super::ScreenTransform::margin), as a pair.
    margin: u32,
    /// The signs of the areas that are drawn, or zero.
    drawn: [f32; 2],
    max_quad_error: f32,
}

impl Rules<'_> {
    /// Fills in the bounds and areas of one part of a group, and returns its bits of the masks.
    #[inline(always)]
    fn apply<L: Lanes>(
        self,
        triangles: &TriangleGroup,
        group: usize,
        part: usize,
        culled: &mut Culled,
    ) -> [u32; 5] {
        let [ax, ay, aq, a] = self.gather::<L>(triangles, part, 0);
        let [bx, by, bq, b] = self.gather::<L>(triangles, part, 1);
        let [cx, cy, cq, c] = self.gather::<L>(triangles, part, 2);
        let nearest = aq.as_floats().max(bq.as_floats()).max(cq.as_floats());
        let in_range = nearest.greater(self.far_q);
        let (first, end) = (a.signed_min16(b).signed_min16(c), a.signed_max16(b).signed_max16(c));
        let (to_clip, size) = (needs_clipping(first), end.sub16(first));
        let (first, end) = (first.sub16(self.margin), end.add16(self.margin));

        let shortfall =
            first.signed_max16(self.scissor[0]).sub16(end.signed_min16(self.scissor[1]));

        let excess = size.sub16(pair(SHORT_SIDE, SHORT_SIDE));
        let are_short = (excess & excess << 16).sign_mask() & !to_clip == L::ALL;
        let area = area([bx - ax, by - ay], [cx - ax, cy - ay], are_short);
        let faces_eye = (area * self.drawn[0]).max(area * self.drawn[1]).greater(0.0);
        let overlaps = (shortfall & shortfall << 16).sign_mask();
        // The second half of a quad in the last lane is in the next vector, and may overlap.
        let may_show = faces_eye & (overlaps | overlaps >> 1 | 1 << (L::COUNT - 1));
        if may_show | to_clip == 0 {
            return [0; _];
        }
        let corners = Ints::<L>::load(bytemuck::cast_ref(&triangles.corners), part);
        let swap = (corners ^ corners >> 16) & area.bits().signed_shr(31) & 0xff;
        let to = bytemuck::cast_mut(&mut culled.corners.as_chunks_mut::<MAX_LANES>().0[group]);
        (corners ^ (swap | swap << 16)).store(to, part);
        Ints::<L>::load(&triangles.ranks, part)
            .store(&mut culled.ranks.as_chunks_mut().0[group], part);

        let mut visible = overlaps & faces_eye & !to_clip;
        let excess = size.sub16(pair(3, 3));
        let is_2x2 = (excess & excess << 16 & !(first | first << 16)).sign_mask();
        if visible & is_2x2 != 0 && self.margin == 0 {
            visible &=
                !(is_2x2 & misses_four_pixels([[ax, ay], [bx, by], [cx, cy]], first, area.bits()));
        }
        let inset = first.signed_max16(self.view).sub16(self.scissor[0]);

        let (mut first, mut end, mut whole, mut merged) = (first, end, area.abs(), 0);
        let error = Floats::load(&triangles.quad_errors, part) * nearest;
        if error.less(self.max_quad_error) & may_show & !to_clip != 0 {
            let [dx, dy, _, d] = self.gather::<L>(triangles, part, 3);
            let (is_convex, second) = second_half([[ax, ay], [bx, by], [cx, cy], [dx, dy]], area);
            // Each term is negative where it allows the merge.
            let is_true = (error.min(f32::MAX) - self.max_quad_error).bits();
            let merges = is_convex
                & is_true
                & (second - whole * MAX_HALF_RATIO).bits()
                & !((d + FAR_ABOVE) | (first + FAR_ABOVE));
            first = first.signed_min16(d.sub16(self.margin)).select_negative(merges, first);
            end = end.signed_max16(d.add16(self.margin)).select_negative(merges, end);
            whole = (whole + second).bits().select_negative(merges, whole.bits()).as_floats();
            merged = merges.sign_mask() & faces_eye & !to_clip;
        }
        first
            .signed_max16(self.scissor[0])
            .store(&mut culled.bounds[0].as_chunks_mut().0[group], part);
        end.signed_min16(self.scissor[1])
            .store(&mut culled.bounds[1].as_chunks_mut().0[group], part);
        area.abs().store(&mut culled.areas[0].as_chunks_mut().0[group], part);
        whole.store(&mut culled.areas[1].as_chunks_mut().0[group], part);
        let past_two_blocks =
            end.sub16(first & !((BLOCK as u32 - 1) * BOTH)).sub16((2 * BLOCK as u32 + 1) * BOTH);
        [
            in_range & visible,
            nearest.greater(BEHIND) & to_clip,
            merged,
            (inset | inset << 16).sign_mask(),
            (past_two_blocks & past_two_blocks << 16).sign_mask(),
        ]
    }

    #[inline(always)]
    fn gather<L: Lanes>(
        self,
        triangles: &TriangleGroup,
        part: usize,
        corner: usize,
    ) -> [Ints<L>; 4] {
        let corners = &triangles.corners[part * L::COUNT % MAX_LANES..];
        Ints::load_quads(
            #[inline(always)]
            |lane| bytemuck::cast(*self.cache.position(corners[lane].0[corner])),
        )
    }
}

/// Twice the area of the triangle with these two sides. Its sign is exact.
#[inline(always)]
fn area<L: Lanes>([bx, by]: [Ints<L>; 2], [cx, cy]: [Ints<L>; 2], are_short: bool) -> Floats<L> {
    if are_short {
        return ((bx & 0xffff).dot16(cy) - (cx & 0xffff).dot16(by)).to_floats();
    }
    // Integers are exact unless they overflow, which the estimate in floats shows.
    let estimate = bx.to_floats() * cy.to_floats() - cx.to_floats() * by.to_floats();
    let exact = (bx * cy - cx * by).to_floats();
    exact
        .bits()
        .select_negative((estimate.abs() - (1 << 30) as f32).bits(), estimate.bits())
        .as_floats()
}

/// Negative where a quad is convex, and twice the area of its second half. `area` is that of its first.
///
/// Rounding can make unequal products equal but never swaps them, so a yes is exact.
#[inline(always)]
fn second_half<L: Lanes>(corners: [[Ints<L>; 2]; 4], area: Floats<L>) -> (Ints<L>, Floats<L>) {
    let mut sides = [[Floats::<L>::from(0.0); 2]; 4];
    for (from, side) in sides.iter_mut().enumerate() {
        let ([x, y], [next_x, next_y]) = (corners[from], corners[(from + 1) % 4]);
        *side = [(next_x - x).to_floats(), (next_y - y).to_floats()];
    }
    let (mut is_convex, mut turns) = (Ints::from(u32::MAX), [area; 4]);
    for corner in [0, 2, 3] {
        let ([x, y], [next_x, next_y]) = (sides[(corner + 3) % 4], sides[corner]);
        turns[corner] = x * next_y - next_x * y;
        is_convex = is_convex
            & !(turns[corner].bits() ^ area.bits())
            & (Ints::from(0) - turns[corner].abs().bits());
    }
    (is_convex, turns[3].abs())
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
