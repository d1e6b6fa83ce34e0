//! Shortest ways through a maze, over whichever doorways the asker believes in.

use super::{Cell, Maze, Side};

const UNREACHED: u32 = u32::MAX;

/// A shortest way to `cell`.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    pub cell: Cell,
    /// Doorways on the way.
    pub steps: u16,
    /// The side to leave by, unless already there.
    pub first: Option<Side>,
}

/// The ways from one cell to all others. It keeps its buffers from one search to the next.
#[derive(Clone, Debug, Default)]
pub struct Routes {
    found: Vec<Route>,
    /// For each cell, its place in `found`.
    places: Vec<u32>,
}

impl Routes {
    /// Searches outward from `start`, through the doorways that `usable` accepts.
    pub fn search(&mut self, maze: &Maze, start: Cell, usable: impl Fn(Cell, Side) -> bool) {
        self.places.clear();
        self.places.resize(maze.cell_count(), UNREACHED);
        self.found.clear();
        self.found.reserve(maze.cell_count());
        self.places[maze.index(start)] = 0;
        self.found.push(Route { cell: start, steps: 0, first: None });
        let mut next = 0;
        while let Some(&Route { cell, steps, first }) = self.found.get(next) {
            next += 1;
            for side in Side::ALL {
                let beyond = cell.neighbour(side);
                if maze.contains(beyond)
                    && self.places[maze.index(beyond)] == UNREACHED
                    && usable(cell, side)
                {
                    self.places[maze.index(beyond)] = self.found.len() as u32;
                    let first = first.or(Some(side));
                    self.found.push(Route { cell: beyond, steps: steps.saturating_add(1), first });
                }
            }
        }
    }

    /// Searches through every doorway that there is.
    pub fn search_all(&mut self, maze: &Maze, start: Cell) {
        self.search(maze, start, |cell, side| maze.is_passable(cell, side));
    }

    /// The way to every cell reached, nearest first.
    pub fn iter(&self) -> impl Iterator<Item = Route> + Clone {
        self.found.iter().copied()
    }

    pub fn to(&self, maze: &Maze, cell: Cell) -> Option<Route> {
        self.found.get(self.places[maze.index(cell)] as usize).copied()
    }
}
