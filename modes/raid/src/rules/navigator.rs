//! Finds the way from room to room, searching again only when either end has changed rooms.

use glam::Vec3;
use sim::maze::{Cell, Maze, Routes, Side};

/// In metres. It heads for a point this far beyond a doorway, so as not to stall on the sill.
const BEYOND: f32 = 1.5;
/// In metres. It makes straight for a goal that is this near, if the way is wide enough.
const SHORT_CUT: f32 = 20.0;

#[derive(Clone, Debug, Default)]
pub struct Navigator {
    /// From, to, and the side to leave by.
    known: Option<(Cell, Cell, Option<Side>)>,
}

impl Navigator {
    /// The level unit vector along which a body of this `radius` should go.
    pub fn course(
        &mut self,
        maze: &Maze,
        routes: &mut Routes,
        [from, to]: [Vec3; 2],
        radius: f32,
    ) -> Vec3 {
        let (straight, distance) = (to - from).with_y(0.0).normalize_and_length();
        let (here, there) = (maze.cell_at(from), maze.cell_at(to));
        let margin = radius * 0.7;
        let clear = || maze.sweep(from.with_y(2.0), straight, distance, margin).is_none();
        if here == there || (distance < SHORT_CUT && clear()) {
            return if distance > 0.0 { straight } else { Vec3::ZERO };
        }
        if self.known.is_none_or(|(start, end, _)| (start, end) != (here, there)) {
            routes.search_all(maze, here);
            self.known = Some((here, there, routes.to(maze, there).and_then(|route| route.first)));
        }
        let side = self.known.and_then(|(.., side)| side);
        let next = side.map_or(to, |side| here.doorway(side) + side.outward() * BEYOND);
        (next - from).with_y(0.0).normalize_or_zero()
    }
}
