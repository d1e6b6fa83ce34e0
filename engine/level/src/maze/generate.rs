//! Lays out a maze: winding corridors, then yards cleared in them, then loops knocked through,
//! and last any halls.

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
/// How many layouts are tried, to find one with room for its halls.
const TRIES_FOR_HALLS: usize = 200;
/// A hall's ways in, as far as it has walls for them: whether each has a gate.
const ENTRANCES: [bool; 4] = [false, true, false, true];

pub(super) fn generate(seed: u64, width: u16, depth: u16, halls: usize) -> Maze {
    let mut rng = Rng::new(seed, 0);
    let mut maze = lay_out(width, depth, halls, &mut rng);
    for _ in 1..TRIES_FOR_HALLS {
        if halls == 0 || maze.yards.len() > halls {
            break;
        }
        maze = lay_out(width, depth, halls, &mut rng);
    }
    open_loops(&mut maze, &mut rng);
    for index in 1..maze.yards.len().min(1 + halls) {
        enclose_hall(&mut maze, index, &mut rng);
    }
    if !maze.halls.is_empty() {
        reconnect(&mut maze, &mut rng);
    }
    raise_pillars(&mut maze, &mut rng);
    maze
}

fn lay_out(width: u16, depth: u16, halls: usize, rng: &mut Rng) -> Maze {
    let mut maze = Maze::open(width, depth);
    for cell in maze.cells() {
        maze.set_wall(cell, Side::North, true);
        maze.set_wall(cell, Side::West, true);
    }
    dig_corridors(&mut maze, rng);
    clear_yards(&mut maze, 1 + halls, rng);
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

/// The first `large` of them are three cells by three.
fn clear_yards(maze: &mut Maze, large: usize, rng: &mut Rng) {
    let wanted = maze.cell_count() / CELLS_PER_YARD;
    for _ in 0..wanted * TRIES_PER_YARD {
        let (width, depth) = if maze.yards.len() < large { (3, 3) } else { (rng.int(2, 3), 2) };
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

/// Walls a yard in, but for its entrances.
fn enclose_hall(maze: &mut Maze, yard: usize, rng: &mut Rng) {
    let hall = maze.add_hall(maze.yards[yard], rng.chance(0.5));
    hall.perimeter().for_each(|(cell, side)| maze.build_wall(cell, side));
    for has_gate in ENTRANCES {
        let suits = |&(cell, side): &(Cell, Side)| {
            maze.inner_wall(cell, side).is_some() && maze.drop_height(cell, side) == 0.0
        };
        if let Some((cell, side)) = rng.pick(hall.perimeter().filter(suits)) {
            maze.set_wall(cell, side, false);
            maze.gates.extend(has_gate.then_some((cell, side)));
        }
    }
}

/// Opens walls until the corridors that halls have cut off are joined to the rest again.
fn reconnect(maze: &mut Maze, rng: &mut Rng) {
    let (mut reached, mut stack) = (vec![false; maze.cell_count()], vec![maze.yards[0].first]);
    while !stack.is_empty() {
        while let Some(cell) = stack.pop() {
            if !std::mem::replace(&mut reached[maze.index(cell)], true) {
                let leads_on =
                    |side: &Side| maze.is_passable(cell, *side) && maze.gate(cell, *side).is_none();
                stack.extend(Side::ALL.into_iter().filter(leads_on).map(|it| cell.neighbour(it)));
            }
        }
        let joins = |&(cell, side): &(Cell, Side)| {
            maze.inner_wall(cell, side).is_some()
                && !maze.has_upper_wall(cell, side)
                && reached[maze.index(cell)]
                && !reached[maze.index(cell.neighbour(side))]
        };
        let edges = maze.cells().flat_map(|cell| Side::ALL.map(|side| (cell, side)));
        if let Some((cell, side)) = rng.pick(edges.filter(joins)) {
            maze.set_wall(cell, side, false);
            stack.push(cell.neighbour(side));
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
    for i in 1 + maze.halls.len()..maze.yards.len() {
        let Yard { first, last } = maze.yards[i];
        if rng.chance(PILLAR_CHANCE) {
            Yard { first: Cell::new(first.x + 1, first.z + 1), last }
                .cells()
                .for_each(|corner| maze.build_pillar(corner));
        }
    }
}
