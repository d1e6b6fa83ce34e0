//! The maze in which films are shot, but for the epilogue: an avenue that leads north into a yard.
//!
//! Scripts measure from where the two meet. The avenue is 7 m wide and reaches 48 m along +Z. The
//! yard is 23 m square, and its middle is 12 m along -Z.

use glam::Vec3;
use level::maze::{Cell, Maze, Side, Yard};

const WIDTH: u16 = 7;
const DEPTH: u16 = 10;
const YARD: Yard = Yard { first: Cell::new(2, 1), last: Cell::new(4, 3) };
const AVENUE: Yard = Yard { first: Cell::new(3, 4), last: Cell::new(3, 9) };
/// Cells that open onto one or the other.
const SIDE_STREETS: [Cell; 5] =
    [Cell::new(2, 6), Cell::new(4, 8), Cell::new(1, 2), Cell::new(5, 1), Cell::new(2, 0)];
/// Of the maze that the rest of the walls are taken from.
const SEED: u64 = 7;

/// From a script's coordinates to the maze's.
pub fn to_world(scripted: Vec3) -> Vec3 {
    AVENUE.first.doorway(Side::North) + scripted
}

pub fn build() -> Maze {
    let (pattern, mut maze) = (Maze::generate(SEED, WIDTH, DEPTH), Maze::open(WIDTH, DEPTH));
    let in_shot = |cell| YARD.contains(cell) || AVENUE.contains(cell);
    for (cell, side) in maze.cells().flat_map(|cell| [(cell, Side::North), (cell, Side::West)]) {
        let beyond = cell.neighbour(side);
        let open = match (in_shot(cell), in_shot(beyond)) {
            (true, true) => true,
            (true, false) => SIDE_STREETS.contains(&beyond),
            (false, true) => SIDE_STREETS.contains(&cell),
            (false, false) => pattern.is_passable(cell, side),
        };
        if !open {
            maze.build_wall(cell, side);
        }
    }
    maze.add_yard(YARD);
    maze
}
