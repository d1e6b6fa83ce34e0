//! The plan of a map that its briefing shows.

use glam::{Vec3, Vec3Swizzles, Vec4};
use map::{Entity, Map, Role};
use sim::nav::Routes;
use sim::{Bounds, World};
use ui::palette::WHITE;
use ui::{Canvas, Icon, Mark, Rect};

/// The colours of the lowest floor and of the highest.
const FLOORS: [Vec4; 2] = [Vec4::new(0.1, 0.25, 0.24, 1.0), Vec4::new(0.55, 0.85, 0.7, 1.0)];

/// The floors that can be walked to from a map's start, lowest first.
#[derive(Default)]
pub struct FloorPlan {
    floors: Vec<Bounds>,
    bounds: Bounds,
}

impl FloorPlan {
    pub fn of(map: &Map) -> Self {
        let mut routes = Routes::default();
        routes.search(&map.level, (map.start.0, 0.0), |_| true);
        let mut floors =
            Vec::from_iter(routes.iter().map(|route| map.level.areas()[route.area].bounds));
        floors.sort_by(|a, b| a.min.y.total_cmp(&b.min.y));
        Self { bounds: Bounds::union_of(floors.iter().copied()), floors }
    }

    /// With the start, and a flag for each objective.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, map: &Map) {
        let (size, middle) = (self.bounds.size().max(Vec3::ONE), self.bounds.center());
        let scale = (area.size() / size.xz()).min_element();
        let place =
            |point: Vec3| (area.centre() + (point - middle).xz() * scale).clamp(area.min, area.max);
        for floor in &self.floors {
            let colour = FLOORS[0].lerp(FLOORS[1], (floor.min.y - self.bounds.min.y) / size.y);
            canvas.fill(Rect { min: place(floor.min), max: place(floor.max) }.grown(0.2), colour);
        }
        for objective in objectives(map) {
            canvas.icon(Icon::Objective, place(objective.position), WHITE);
        }
        canvas.mark(
            Mark::Player,
            place(map.start.0),
            sim::angle::heading(map.start.1).xz() * 5.0,
            WHITE,
        );
    }
}

pub fn objectives(map: &Map) -> impl Iterator<Item = &Entity> {
    map.entities.iter().filter(|it| matches!(it.role, Role::Objective { .. }))
}
