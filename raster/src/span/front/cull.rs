//! Drops the triangles that face away or have no pixel centre in their bounds.

use super::positions::FloatPositions;
use crate::front::DrawSetup;
use crate::geometry::{Corners, MESHLET_TRIANGLES, MESHLET_VERTICES, Meshlet};
use crate::simd::MAX_LANES;
use arrayvec::ArrayVec;

#[derive(Clone, Copy)]
pub struct Survivor {
    pub corners: [u8; 3],
    /// Within the meshlet.
    pub index: u8,
    /// Its [`doubled_area`](crate::triangle::doubled_area), or NaN if it needs clipping.
    pub area: f32,
}

pub struct Survivors {
    pub triangles: ArrayVec<Survivor, MESHLET_TRIANGLES>,
    /// For each four vertices, whether one is a survivor's corner.
    pub used_fours: [bool; MESHLET_VERTICES / 4],
}

impl Survivors {
    pub fn new() -> Self {
        Self { triangles: ArrayVec::new(), used_fours: [false; _] }
    }

    #[inline(never)]
    pub fn find(&mut self, setup: &DrawSetup, meshlet: &Meshlet, positions: &FloatPositions) {
        self.triangles.clear();
        self.used_fours = [false; _];
        let unless = |drawn: bool| if drawn { 0.0 } else { f32::INFINITY };
        let undrawn = [-unless(setup.draws_counter_clockwise), unless(setup.draws_clockwise)];
        let [min, max] = FloatPositions::scissor(setup.screen);
        let groups = setup.geometry.triangles(meshlet);
        for index in 0..meshlet.triangles {
            let Corners([a, b, c, _]) = groups[index / MAX_LANES].corners[index % MAX_LANES];
            let corners = [a, b, c];
            let (a, b, c) = (positions.xy(a), positions.xy(b), positions.xy(c));
            let ([bx, by, ..], [cx, cy, ..]) = ((b - a).lanes(), (c - a).lanes());
            let area = bx * cy - cx * by;
            if undrawn[0] <= area && area <= undrawn[1] {
                continue;
            }
            let may_show = match area.is_nan() {
                true => corners.iter().any(|&corner| positions.q(corner) > 0.0),
                false => a.min(b).min(c).max(min).less(a.max(b).max(c).min(max)) >= 0b1100,
            };
            if may_show {
                self.triangles.push(Survivor { corners, index: index as u8, area });
                corners.iter().for_each(|&corner| self.used_fours[usize::from(corner) / 4] = true);
            }
        }
    }
}
