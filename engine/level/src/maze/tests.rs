use super::*;
use crate::Level;
use sim::nav::Routes;
use sim::rng::Rng;
use sim::{World, angle};

/// With the east wall of every third room open.
fn breached(maze: &Maze) -> Level {
    let mut level = maze.level();
    let walls = maze.cells().step_by(3).filter_map(|cell| maze.inner_wall(cell, Side::East));
    walls.for_each(|wall| _ = level.remove_solid(wall));
    level
}

fn is_open(maze: &Maze, level: &Level, cell: Cell, side: Side) -> bool {
    maze.is_passable(cell, side)
        || maze.inner_wall(cell, side).is_some_and(|wall| !level.is_in_place(wall))
}

#[test]
fn every_room_can_be_reached_and_the_outer_wall_is_whole() {
    let mut routes = Routes::default();
    for (seed, (width, depth)) in
        (0..60).zip([(1, 1), (1, 9), (2, 2), (8, 8), (13, 5), (24, 24)].into_iter().cycle())
    {
        let maze = Maze::generate(seed, width, depth);
        routes.search_all(&maze.level(), Vec3::ZERO);
        assert_eq!(routes.iter().count(), maze.cell_count());
        for (cell, side) in maze.cells().flat_map(|cell| Side::ALL.map(|side| (cell, side))) {
            assert!(!(maze.is_outer(cell, side) && maze.is_passable(cell, side)));
        }
    }
}

#[test]
fn portals_agree_with_the_edges_in_both_directions_as_walls_are_breached() {
    let maze = Maze::generate(4, 7, 5);
    let level = breached(&maze);
    let portals = Vec::from_iter(level.areas().iter().flat_map(|area| area.portals.iter()));
    assert_eq!(portals.len(), 2 * (6 * 5 + 7 * 4));
    for portal in &portals {
        let cell = Cell::at(portal.centre - portal.outward);
        assert_eq!(portal.is_open(), is_open(&maze, &level, cell, Side::toward(portal.outward)));
        assert_eq!(level.area_at(portal.centre + portal.outward), portal.to);
        let mut others = portals.iter().filter(|it| it.id == portal.id && it.from != portal.from);
        assert!(others.next().is_some_and(|it| it.to == portal.from) && others.next().is_none());
    }
}

#[test]
fn a_maze_has_loops_and_yards() {
    for seed in 0..50 {
        let maze = Maze::generate(seed, 8, 8);
        let ways = |side| maze.cells().filter(|&cell| maze.is_passable(cell, side)).count();
        assert!(ways(Side::East) + ways(Side::South) > maze.cell_count(), "a tree has fewer");
        assert_eq!(maze.yards()[0].cells().count(), 9);
    }
}

#[test]
fn a_ray_stops_at_the_first_solid_thing() {
    let (maze, mut rng) = (Maze::generate(4, 8, 8), Rng::new(4, 1));
    let level = breached(&maze);
    for _ in 0..2000 {
        let origin = rng.pick(maze.cells()).unwrap().centre()
            + Vec3::new(rng.spread(3.0), 2.0, rng.spread(3.0));
        let direction = angle::heading(rng.spread(3.2));
        let hit = level.trace_ray(origin, direction, f32::MAX).expect("the outer wall");
        assert!(level.wall_overlap(hit.point, 0.05).is_some() && hit.normal.dot(direction) < 0.0);
        let mut cell = Cell::at(origin);
        for step in 0..(hit.distance * 20.0) as u32 {
            let next = Cell::at(origin + direction * (step as f32 / 20.0));
            if let Some(side) = Side::ALL.into_iter().find(|&side| cell.neighbour(side) == next) {
                assert!(
                    is_open(&maze, &level, cell, side),
                    "through a wall from {origin} along {direction}"
                );
            }
            cell = next;
        }
    }
}

#[test]
fn halls_have_a_roof_a_gallery_that_paths_reach_and_gates_that_open() {
    let mut routes = Routes::default();
    for (seed, (side, halls)) in (0..45).zip([(8, 1), (10, 2), (11, 2)].into_iter().cycle()) {
        let maze = Maze::with_halls(seed, [side; 2], halls);
        let mut level = maze.level();
        routes.search_all(&level, maze.yards()[0].centre());
        assert_eq!((maze.halls().len(), routes.iter().count()), (halls, maze.cell_count()));
        for area in level.areas() {
            let floor = level.trace_ray(area.centre + Vec3::Y, Vec3::NEG_Y, 2.0).unwrap();
            assert!(floor.point.abs_diff_eq(area.centre, 1e-3), "seed {seed}: {floor:?}");
            let is_roofed = maze.hall_at(Cell::at(area.centre)).is_some();
            assert_ne!(level.is_under_sky(area.centre + Vec3::Y), is_roofed);
        }
        assert!(maze.gates().count() >= halls);
        for (cell, side, gate) in maze.gates() {
            let ends = [cell, cell.neighbour(side)].map(|it| it.centre() + Vec3::Y);
            let mut is_through = |level: &Level| {
                routes.search_all(level, ends[0]);
                [level.sees(ends[0], ends[1]), routes.to(level, ends[1]).unwrap().steps == 1]
            };
            assert_eq!(is_through(&level), [false; 2]);
            level.move_solid(gate, [level.solids()[gate as usize].travel; 2]);
            assert_eq!(is_through(&level), [true; 2]);
        }
    }
    assert!(Maze::with_halls(1, [4, 4], 3).halls().is_empty());
}
