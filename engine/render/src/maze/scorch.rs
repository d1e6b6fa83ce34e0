//! The soot that explosions leave on walls and ground.

use super::room::{COPING_FOOT, FACE, PILLAR_FACE, WallFrame};
use crate::context::RenderContext;
use crate::decal::Decal;
use content::SpriteId;
use glam::{Vec2, Vec3, Vec4};
use level::maze::{CELL_SIZE, Cell, Edge, Maze, Side};
use sim::rng::Rng;
use sim::{Hit, World};
use std::collections::VecDeque;
use std::f32::consts::PI;

/// Past this many, the oldest goes.
const MAX_MARKS: usize = 40;
/// A new mark replaces any nearer than this share of its size, which limits overdraw.
const MIN_SPACING: f32 = 0.55;
const SOOT: Vec4 = Vec4::new(1.0, 1.0, 1.0, 0.92);

struct Mark {
    center: Vec3,
    normal: Vec3,
    decal: Decal,
    /// The wall that it is on. A breach there removes it.
    wall: Option<(Cell, Side)>,
}

pub struct Scorches(VecDeque<Mark>);

impl Scorches {
    pub(super) fn new() -> Self {
        Self(VecDeque::with_capacity(MAX_MARKS))
    }

    /// Marks the surface within `reach` metres behind `point`, if there is one. `normal` faces away
    /// from it, and `size` is the mark's width.
    pub fn add(
        &mut self,
        maze: &Maze,
        point: Vec3,
        normal: Vec3,
        reach: f32,
        size: f32,
        rng: &mut Rng,
    ) {
        if let Some(hit) = maze.trace_ray(point, -normal, reach) {
            self.add_at(maze, hit, size, rng.spread(PI));
        }
    }

    fn add_at(&mut self, maze: &Maze, hit: Hit, size: f32, yaw: f32) {
        let Hit { point: center, normal, .. } = hit;
        let mark = if normal.y == 0.0 {
            on_wall(maze, center, normal, size)
        } else {
            let decal =
                Decal::flat(SpriteId::Scorch, center.with_y(0.0), yaw, Vec2::splat(size), SOOT);
            (center.y < 0.1).then_some(Mark { center, normal, decal, wall: None })
        };
        let Some(mark) = mark else { return };
        self.0
            .retain(|old| old.normal != normal || old.center.distance(center) > size * MIN_SPACING);
        if self.0.len() == MAX_MARKS {
            self.0.pop_front();
        }
        self.0.push_back(mark);
    }

    pub(super) fn remove_breached(&mut self, maze: &Maze) {
        self.0.retain(|mark| {
            mark.wall.is_none_or(|(cell, side)| maze.edge(cell, side) == Edge::Wall)
        });
    }

    pub(super) fn draw(&self, context: &mut RenderContext) {
        self.0.iter().for_each(|mark| context.decal(&mark.decal));
    }
}

/// A mark cropped to the face that it is on. The stubs of a breached wall get none.
fn on_wall(maze: &Maze, center: Vec3, normal: Vec3, size: f32) -> Option<Mark> {
    let (cell, side) = (Cell::at(center), Side::toward(-normal));
    let frame = WallFrame::new(cell, side);
    let (along, depth) =
        ((center - frame.left).dot(frame.right), (center - frame.left).dot(normal));
    let (span, top, wall) = if (depth - PILLAR_FACE).abs() < 0.01 {
        let axis = if along < CELL_SIZE / 2.0 { 0.0 } else { CELL_SIZE };
        ([axis - PILLAR_FACE, axis + PILLAR_FACE], COPING_FOOT, None)
    } else if (depth - FACE).abs() < 0.01 && maze.edge(cell, side) == Edge::Wall {
        ([PILLAR_FACE, CELL_SIZE - PILLAR_FACE], COPING_FOOT, Some((cell, side)))
    } else {
        return None;
    };
    let middle = Vec2::new(along, center.y);
    let low = (middle - size / 2.0).max(Vec2::new(span[0], 0.0));
    let high = (middle + size / 2.0).min(Vec2::new(span[1], top));
    let corners = [Vec2::new(low.x, high.y), low, Vec2::new(high.x, low.y), high];
    let crop = [corners[0], corners[2]].map(|at| (at - middle) / Vec2::new(size, -size) + 0.5);
    let corners = corners.map(|at| frame.point(at.x, at.y, depth));
    let decal = Decal { id: SpriteId::Scorch, corners, crop, color: SOOT, additive: false };
    Some(Mark { center, normal, decal, wall })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shoot(marks: &mut Scorches, maze: &Maze, target: Vec3) {
        let from = Cell::new(0, 0).centre().with_y(1.5);
        marks.add(maze, from, (from - target).normalize(), 20.0, 3.0, &mut Rng::new(1, 0));
    }

    #[test]
    fn a_mark_stays_on_its_wall_does_not_pile_up_and_falls_with_it() {
        let mut maze = Maze::open(2, 1);
        maze.build_wall(Cell::new(0, 0), Side::East);
        let mut marks = Scorches::new();
        for _ in 0..5 {
            shoot(&mut marks, &maze, Vec3::new(7.6, 3.5, 1.0));
        }
        assert_eq!(marks.0.len(), 1);
        for corner in marks.0[0].decal.corners {
            assert!((corner.x - 7.6).abs() < 1e-3 && corner.y <= COPING_FOOT && corner.z >= 0.6);
        }
        shoot(&mut marks, &maze, Vec3::new(5.0, 0.0, 4.0));
        maze.breach(Cell::new(0, 0), Side::East, 0);
        marks.remove_breached(&maze);
        assert_eq!(marks.0.iter().map(|mark| mark.normal).collect::<Vec<_>>(), [Vec3::Y]);
    }
}
