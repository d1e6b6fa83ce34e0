//! Lays out a maze: winding corridors, then yards cleared in them, then loops knocked through.

use super::{Cell, Maze, Side, Yard};
use sim::rng::Rng;

const CELLS_PER_YARD: usize = 22;
const TRIES_PER_YARD: usize = 12;
/// How likely a corridor is to run straight on. Straights give long shots.
const STRAIGHT_CHANCE: f32 = 0.35;
/// How likely a dead end is to be opened. The few that stay are where tanks get cornered.
const OPEN_DEAD_END_CHANCE: f32 = 0.7;
/// How likely any other cell is to lose a wall.
const LOOP_CHANCE: f32 = 0.06;
/// How likely a yard other than the first is to have pillars to hide behind.
const PILLAR_CHANCE: f32 = 0.5;

pub(super) fn generate(seed: u64, width: u16, depth: u16) -> Maze {
    let mut rng = Rng::new(seed, 0);
    let mut maze = Maze::open(width, depth);
    for cell in maze.cells() {
        maze.set_wall(cell, Side::North, true);
        maze.set_wall(cell, Side::West, true);
    }
    dig_corridors(&mut maze, &mut rng);
    clear_yards(&mut maze, &mut rng);
    open_loops(&mut maze, &mut rng);
    raise_pillars(&mut maze, &mut rng);
    maze
}

/// A depth-first walk that joins every cell.
fn dig_corridors(maze: &mut Maze, rng: &mut Rng) {
    let mut dug = vec![false; maze.cell_count()];
    let start = Cell::new(rng.int(0, maze.width - 1), rng.int(0, maze.depth - 1));
    let mut stack = vec![(start, Side::North)];
    while let Some(&(cell, heading)) = stack.last() {
        dug[maze.index(cell)] = true;
        let fresh =
            |side: &Side| !maze.is_outer(cell, *side) && !dug[maze.index(cell.neighbour(*side))];
        let straight = Some(heading).filter(fresh).filter(|_| rng.chance(STRAIGHT_CHANCE));
        if let Some(side) = straight.or_else(|| rng.pick(Side::ALL.into_iter().filter(fresh))) {
            maze.set_wall(cell, side, false);
            stack.push((cell.neighbour(side), side));
        } else {
            stack.pop();
        }
    }
}

fn clear_yards(maze: &mut Maze, rng: &mut Rng) {
    let wanted = maze.cell_count() / CELLS_PER_YARD;
    for _ in 0..wanted * TRIES_PER_YARD {
        let (width, depth) = if maze.yards.is_empty() { (3, 3) } else { (rng.int(2, 3), 2) };
        let (width, depth) = if rng.chance(0.5) { (width, depth) } else { (depth, width) };
        if maze.yards.len() == wanted || width > maze.width || depth > maze.depth {
            continue;
        }
        let first = Cell::new(rng.int(0, maze.width - width), rng.int(0, maze.depth - depth));
        let yard = Yard { first, last: Cell::new(first.x + width - 1, first.z + depth - 1) };
        let surroundings = Yard {
            first: Cell::new(first.x - 1, first.z - 1),
            last: Cell::new(first.x + width, first.z + depth),
        };
        if surroundings.cells().any(|cell| maze.yards.iter().any(|other| other.contains(cell))) {
            continue;
        }
        for cell in yard.cells() {
            for side in Side::ALL.into_iter().filter(|&side| yard.contains(cell.neighbour(side))) {
                maze.set_wall(cell, side, false);
            }
        }
        maze.yards.push(yard);
    }
}

fn open_loops(maze: &mut Maze, rng: &mut Rng) {
    for cell in maze.cells() {
        let exits = Side::ALL.into_iter().filter(|&side| maze.is_passable(cell, side)).count();
        if rng.chance(if exits == 1 { OPEN_DEAD_END_CHANCE } else { LOOP_CHANCE })
            && let Some(side) = rng
                .pick(Side::ALL.into_iter().filter(|&side| maze.inner_wall(cell, side).is_some()))
        {
            maze.set_wall(cell, side, false);
        }
    }
}

fn raise_pillars(maze: &mut Maze, rng: &mut Rng) {
    for cell in maze.cells() {
        for side in [Side::North, Side::West] {
            if !maze.is_passable(cell, side) {
                maze.build_wall(cell, side);
            }
        }
    }
    for i in 1..maze.yards.len() {
        let Yard { first, last } = maze.yards[i];
        if rng.chance(PILLAR_CHANCE) {
            Yard { first: Cell::new(first.x + 1, first.z + 1), last }
                .cells()
                .for_each(|corner| maze.build_pillar(corner));
        }
    }
}
