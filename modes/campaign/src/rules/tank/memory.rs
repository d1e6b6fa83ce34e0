//! What one tank has learnt of the maze.

use sim::maze::{Cell, Maze, Side};

#[derive(Clone, Debug)]
pub(super) struct Memory {
    /// In the order of [`Maze::index`].
    rooms: Vec<Room>,
    /// Counts the rooms entered.
    clock: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Room {
    /// The clock when it was last entered; zero for never.
    entered: u32,
    /// A bit for each side that is known to lead on.
    ways: u8,
}

impl Memory {
    pub fn blank(maze: &Maze) -> Self {
        Self { rooms: vec![Room::default(); maze.cell_count()], clock: 0 }
    }

    /// Notes the ways out of the room that the tank is in, and tells whether anything was news.
    pub fn observe(&mut self, maze: &Maze, cell: Cell) -> bool {
        let here = maze.index(cell);
        let mut news = self.clock == 0 || self.rooms[here].entered != self.clock;
        if news {
            self.clock += 1;
            self.rooms[here].entered = self.clock;
        }
        for side in Side::ALL {
            if !self.knows_way(maze, cell, side) && maze.is_passable(cell, side) {
                news = true;
                self.rooms[here].ways |= 1 << side as u8;
                self.rooms[maze.index(cell.neighbour(side))].ways |= 1 << side.opposite() as u8;
            }
        }
        news
    }

    pub fn knows_way(&self, maze: &Maze, cell: Cell, side: Side) -> bool {
        self.rooms[maze.index(cell)].ways & 1 << side as u8 != 0
    }

    /// How many rooms ago the tank was in `cell`, if it ever was.
    pub fn age(&self, maze: &Maze, cell: Cell) -> Option<u32> {
        let entered = self.rooms[maze.index(cell)].entered;
        (entered > 0).then(|| self.clock - entered)
    }
}
