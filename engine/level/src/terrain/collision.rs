//! The terrain as a [`World`]. Water stops traces, but bodies sink in it.

use super::Terrain;
use glam::Vec3;
use sim::nav::{Area, AreaId};
use sim::{Bounds, Cylinder, Hit, World};
use std::sync::LazyLock;

/// How many times the step in which a trace met the surface is halved.
const REFINEMENTS: u32 = 8;
/// There are no walls, so every path is a straight line.
static OPEN_GROUND: LazyLock<[Area; 1]> = LazyLock::new(|| {
    [Area {
        centre: Vec3::ZERO,
        bounds: Bounds { min: Vec3::MIN, max: Vec3::MAX },
        inset: 0.0,
        portals: Default::default(),
    }]
});

impl World for Terrain {
    /// Only the middle of the cube's underside is tested.
    fn trace_box(&self, origin: Vec3, direction: Vec3, range: f32, half_size: f32) -> Option<Hit> {
        let start = origin - Vec3::Y * half_size;
        let [mut clear, mut distance] = self.step_through_surface(start, direction, range)?;
        for _ in 0..REFINEMENTS {
            let middle = (clear + distance) / 2.0;
            if self.altitude(start + direction * middle) > 0.0 {
                clear = middle
            } else {
                distance = middle
            }
        }
        let point = origin + direction * distance;
        let point = point.with_y(self.surface(point) + half_size);
        Some(Hit { distance, point, normal: self.normal(point) })
    }

    fn sees(&self, from: Vec3, to: Vec3) -> bool {
        let (direction, distance) = (to - from).normalize_and_length();
        self.step_through_surface(from, direction, distance).is_none()
    }

    /// Only the middle of its underside is tested, and only where the move ends.
    fn trace_body(&self, _: Cylinder, feet: Vec3, direction: Vec3, range: f32) -> Option<Hit> {
        let [above, after] = [feet, feet + direction * range].map(|at| at.y - self.height(at));
        (after < 0.0).then(|| {
            let distance = if above > 0.0 { range * above / (above - after) } else { 0.0 };
            let point = feet + direction * distance;
            Hit { distance, point: point.with_y(self.height(point)), normal: self.normal(point) }
        })
    }

    fn wall_overlap(&self, _: Vec3, _: f32) -> Option<(Vec3, f32)> {
        None
    }

    fn is_out_of_bounds(&self, _: Vec3) -> bool {
        false
    }

    fn areas(&self) -> &[Area] {
        &*OPEN_GROUND
    }

    fn area_for(&self, _: Vec3, _: f32) -> AreaId {
        0
    }
}

impl Terrain {
    /// Marches along a ray, and returns the distances before and after the step that hits.
    fn step_through_surface(&self, start: Vec3, direction: Vec3, range: f32) -> Option<[f32; 2]> {
        // Farther than across the terrain, so that an endless ray ends.
        let range = range.min(8.0 * self.half_side());
        // The ground cannot come nearer faster than this, so a ray high above it takes long steps.
        let closing = (self.steepest - direction.y).max(0.01);
        let (mut clear, mut along) = (0.0, 0.0);
        loop {
            let gap = self.altitude(start + direction * along);
            if gap <= 0.0 {
                return Some([clear, along]);
            }
            let escaped = direction.y >= 0.0 && start.y + direction.y * along > self.summit;
            let next = (along + (gap / closing).max(self.spacing / 4.0)).min(range);
            if escaped || next <= along || !gap.is_finite() {
                return None;
            }
            (clear, along) = (along, next);
        }
    }
}
