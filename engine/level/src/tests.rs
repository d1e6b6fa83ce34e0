//! Bodies, projectiles and paths behave alike in every kind of world.

use crate::maze::{Cell, Maze};
use crate::terrain::Terrain;
use glam::Vec3;
use sim::body::{Body, BodyParams};
use sim::nav::{Navigator, Routes};
use sim::projectile::{Flight, Projectile};
use sim::{Id, TICK, World, flat_distance};

/// Calls `test` with each world, and a point on its floor.
fn in_each_world(test: impl Fn(&dyn World, Vec3)) {
    let start = Cell::new(0, 0).centre();
    test(&Maze::generate(3, 6, 6).level(), start);
    test(&Terrain::shaped(2.0, |_| 7.0), start.with_y(7.0));
}

#[test]
fn a_dropped_body_comes_to_rest_on_the_floor() {
    in_each_world(|world, floor| {
        let mut body = Body::at(floor + Vec3::Y * 3.0);
        let params = BodyParams { bounce: 0.4, ..BodyParams::driven(0.5, 1.0) };
        let impacts = (0..300).filter(|_| body.step(world, &params, TICK) > 0.0).count();
        assert!(impacts > 1 && body.grounded && body.position == floor, "{impacts} {body:?}");
    });
}

#[test]
fn a_box_stops_short_of_the_floor_and_a_projectile_on_it() {
    in_each_world(|world, floor| {
        let above = floor + Vec3::Y * 3.0;
        let hit = world.trace_box(above, Vec3::NEG_Y, f32::MAX, 1.0).unwrap();
        assert!((hit.distance - 2.0).abs() < 0.01 && hit.normal == Vec3::Y, "{hit:?}");
        let mut shot = Projectile::new(Id(1), above, Vec3::NEG_Y, 600.0, ());
        assert_eq!(shot.fly(world, |_, _, _| Some(((), 4.0))).surface(), Some(Vec3::Y));
        assert!(shot.position.distance(floor) < 0.01);
        shot.position = above;
        assert_eq!(shot.fly(world, |_, _, _| Some(((), 2.0))), Flight::HitTarget(()));
    });
}

#[test]
fn a_navigator_leads_a_body_to_its_goal() {
    in_each_world(|world, floor| {
        let (mut body, goal) = (Body::at(floor), Cell::new(5, 5).centre());
        let (mut navigator, mut routes) = (Navigator::default(), Routes::default());
        for _ in 0..3600 {
            let course = navigator.course(world, &mut routes, [body.position, goal], 0.8);
            body.accelerate_toward(course * 6.0, 40.0);
            body.step(world, &BodyParams::driven(0.8, 1.0), TICK);
        }
        assert!(flat_distance(body.position, goal) < 1.0, "{body:?}");
    });
}
