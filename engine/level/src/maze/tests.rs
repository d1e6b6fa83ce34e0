use super::*;
use sim::nav::Routes;
use sim::rng::Rng;
use sim::{World, angle};

#[test]
fn every_room_can_be_reached_and_the_outer_wall_is_whole() {
    let mut routes = Routes::default();
    for (seed, (width, depth)) in
        (0..60).zip([(1, 1), (1, 9), (2, 2), (8, 8), (13, 5), (24, 24)].into_iter().cycle())
    {
        let maze = Maze::generate(seed, width, depth);
        routes.search_all(&maze, Vec3::ZERO);
        assert_eq!(routes.iter().count(), maze.cell_count());
        for (cell, side) in maze.cells().flat_map(|cell| Side::ALL.map(|side| (cell, side))) {
            assert!(!(maze.is_outer(cell, side) && maze.is_passable(cell, side)));
        }
    }
}

#[test]
fn portals_agree_with_the_edges_in_both_directions_as_walls_are_breached() {
    let mut maze = Maze::generate(4, 7, 5);
    maze.cells().step_by(3).for_each(|cell| _ = maze.breach(cell, Side::East, 0));
    let portals = Vec::from_iter(maze.areas().iter().flat_map(|area| &area.portals));
    assert_eq!(portals.len(), 2 * (6 * 5 + 7 * 4));
    for portal in &portals {
        let (cell, side) = maze.edge_of(portal);
        assert_eq!(portal.is_open(), maze.is_passable(cell, side));
        assert_eq!(maze.area_at(portal.centre + portal.outward), portal.to);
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
    let (mut maze, mut rng) = (Maze::generate(4, 8, 8), Rng::new(4, 1));
    maze.cells().step_by(3).for_each(|cell| _ = maze.breach(cell, Side::East, 0));
    for _ in 0..2000 {
        let origin = rng.pick(maze.cells()).unwrap().centre()
            + Vec3::new(rng.spread(3.0), 2.0, rng.spread(3.0));
        let direction = angle::heading(rng.spread(3.2));
        let hit = maze.trace_ray(origin, direction, f32::MAX).expect("the outer wall");
        assert!(maze.overlap(hit.point, 0.01).is_some() && hit.normal.dot(direction) < 0.0);
        let mut cell = Cell::at(origin);
        for step in 0..(hit.distance * 20.0) as u32 {
            let next = Cell::at(origin + direction * (step as f32 / 20.0));
            if let Some(side) = Side::ALL.into_iter().find(|&side| cell.neighbour(side) == next) {
                assert!(
                    maze.is_passable(cell, side),
                    "through a wall from {origin} along {direction}"
                );
            }
            cell = next;
        }
    }
}
