//! What the map, the radar, the compass and the sights give away.

use super::*;
use crate::rules::tuning::RADAR_RANGE;
use crate::rules::{EnemyKind, Event, ItemKind, KitSize, Team};
use glam::vec2;
use level::maze::Side;
use std::f32::consts::FRAC_PI_2;

/// The middle of the dial in a picture of [`SIZE`].
const DIAL: Vec2 = vec2(560.0, 80.0);
const WALLED: Cell = Cell::new(7, 6);

/// Three distant tanks keep any bearing from being given away.
fn seen(map: bool, radar: bool, arrange: impl FnOnce(&mut Scenario)) -> Picture {
    let mut scenario = scenario();
    (scenario.player().has_map, scenario.player().has_radar) = (map, radar);
    for east in [-20.0, 0.0, 20.0] {
        scenario.enemy(EnemyKind::Scout, near(east, -55.0), 0.0);
    }
    arrange(&mut scenario);
    Fixture::new(scenario).picture()
}

fn wall(scenario: &mut Scenario) {
    scenario.build_wall(WALLED, Side::North);
}

fn tank(scenario: &mut Scenario) {
    scenario.enemy(EnemyKind::Scout, near(20.0, 0.0), 0.0);
}

fn kit(scenario: &mut Scenario) {
    scenario.item(ItemKind::FirstAid(KitSize::Small), near(-20.0, 0.0));
}

#[test]
fn the_map_shows_walls_and_the_radar_shows_tanks_and_power_ups() {
    for (map, radar) in [(false, false), (true, false), (false, true), (true, true)] {
        let bare = seen(map, radar, |_| {});
        let shown =
            [wall, tank, kit].map(|thing| !seen(map, radar, thing).changes(&bare).is_empty());
        assert_eq!(shown, [map, radar, radar], "with map {map} and radar {radar}");
    }
}

#[test]
fn the_radar_hides_mines_and_what_is_out_of_range() {
    let far_out = |scenario: &mut Scenario| scenario.player().map_zoom = 4;
    let hidden = seen(true, true, |scenario| {
        far_out(scenario);
        scenario.enemy(EnemyKind::Heavy, near(RADAR_RANGE + 1.0, 0.0), 0.0);
        scenario.item(ItemKind::MISSILES, near(0.0, RADAR_RANGE + 1.0));
        scenario.mine(near(10.0, 10.0), Team::Enemies);
    });
    assert_eq!(hidden.changes(&seen(true, true, far_out)), []);
}

#[test]
fn the_way_that_the_player_faces_is_up() {
    for (yaw, east) in [(0.0, Vec2::X), (-FRAC_PI_2, Vec2::NEG_Y), (FRAC_PI_2, Vec2::Y)] {
        let [with, without] = [tank, |_: &mut Scenario| {}].map(|thing| {
            seen(false, true, |scenario| {
                scenario.stand(near(0.0, 0.0), yaw);
                thing(scenario);
            })
        });
        let offset = middle(&with.changes(&without)) - DIAL;
        assert!(offset.distance(east * 31.0) < 2.0, "{offset} at yaw {yaw}");
    }
}

#[test]
fn zooming_in_enlarges_the_map() {
    let lengths = [0, 2, 4].map(|zoom| {
        let [with, without] = [wall, |_: &mut Scenario| {}].map(|thing| {
            seen(true, false, |scenario| {
                scenario.player().map_zoom = zoom;
                thing(scenario);
            })
        });
        let [min, max] = bounds(&with.changes(&without));
        max.x - min.x
    });
    assert!(lengths[0] > 1.8 * lengths[1] && lengths[1] > 1.8 * lengths[2], "{lengths:?}");
}

#[test]
fn a_breach_shows_as_a_gap_between_two_stubs() {
    let breached = seen(true, false, |scenario| {
        wall(scenario);
        scenario.breach(WALLED, Side::North);
    });
    let stubs = breached.changes(&seen(true, false, |_| {}));
    assert!((middle(&stubs).x - DIAL.x).abs() <= 1.0);
    assert!(stubs.iter().all(|place| (place.x as f32 + 0.5 - DIAL.x).abs() > 2.0));
}

#[test]
fn the_map_stays_inside_its_glass() {
    for zoom in 0..5 {
        let [maze, bare] = [Maze::generate(3, 15, 15), Maze::open(15, 15)].map(|maze| {
            seen(true, false, |scenario| {
                scenario.stand(near(1.0, 2.0), 0.7);
                scenario.replace_maze(maze);
                scenario.player().map_zoom = zoom;
            })
        });
        let walls = maze.changes(&bare);
        assert!(walls.len() > 200 && walls.iter().all(|at| at.as_vec2().distance(DIAL) < 65.0));
    }
}

#[test]
fn no_two_marks_differ_by_colour_alone() {
    let spot = near(-20.0, 0.0);
    let items = [ItemKind::FirstAid(KitSize::Large), ItemKind::MISSILES, ItemKind::Jetpack]
        .map(|kind| seen(false, true, |scenario| scenario.item(kind, spot)));
    let tanks = [EnemyKind::Scout, EnemyKind::Commander]
        .map(|kind| seen(false, true, |scenario| _ = scenario.enemy(kind, spot, 0.0)));
    let outline = |picture: &Picture| {
        let bright =
            picture.places(|at| picture.pixels[at].to_be_bytes().iter().any(|&c| c > 0xa0));
        let around = |at: &UVec2| at.as_vec2().distance(DIAL - vec2(31.0, 0.0)) < 14.0;
        bright.into_iter().filter(around).collect::<Vec<_>>()
    };
    let outlines: Vec<_> = items.iter().chain(&tanks).map(outline).collect();
    for (index, one) in outlines.iter().enumerate() {
        for other in &outlines[..index] {
            let shared = one.iter().filter(|at| other.contains(at)).count();
            assert!(4 * shared < 3 * (one.len() + other.len() - shared), "mark {index}");
        }
    }
}

#[test]
fn only_the_last_two_tanks_give_their_bearing_and_on_the_right_side() {
    let compass = |places: &[(f32, f32)]| {
        let mut scenario = scenario();
        for &(east, north) in places {
            scenario.enemy(EnemyKind::Scout, near(east, north), 0.0);
        }
        Fixture::new(scenario).picture()
    };
    let (ahead, right, behind_left) = ((0.0, 50.0), (30.0, 30.0), (-10.0, -50.0));
    assert_eq!(compass(&[ahead, right, behind_left]).changes(&compass(&[])), []);
    let alone = compass(&[ahead]);
    let side = |other| middle(&compass(&[ahead, other]).changes(&alone)).x - 320.0;
    assert!((55.0..70.0).contains(&side(right)), "{}", side(right));
    assert!(side(behind_left) < -120.0, "{}", side(behind_left));
}

#[test]
fn the_compass_leads_an_empty_launcher_to_missiles() {
    let mut scenario = scenario();
    scenario.player().ammo[crate::rules::Weapon::Launcher] = 0;
    let mut fixture = Fixture::new(scenario);
    let has_compass =
        |fixture: &mut Fixture| fixture.picture().drawn().contains(&UVec2::new(400, 12));
    assert!(!has_compass(&mut fixture));
    fixture.wait(300);
    assert!(has_compass(&mut fixture));
    fixture.run(120, Command { forward: 1.0, ..Command::default() });
    assert!(
        fixture.game.player().ammo[crate::rules::Weapon::Launcher] > 0
            && !has_compass(&mut fixture)
    );
}

#[test]
fn harm_shows_on_the_side_that_it_came_from() {
    for (east, north) in [(1.0, 0.0), (-1.0, 0.0), (0.0, -1.0)] {
        let mut scenario = scenario();
        scenario.mine(near(east, north), Team::Enemies);
        let mut fixture = Fixture::new(scenario);
        fixture.options.flashes = false;
        let unhurt = fixture.picture();
        fixture.wait(10);
        let offset = middle(&fixture.picture().changes(&unhurt)) - SIZE.as_vec2() / 2.0;
        assert!(offset.normalize().dot(vec2(east, -north)) > 0.95, "{offset}");
        fixture.wait(120);
        assert_eq!(fixture.picture().changes(&unhurt), []);
    }
}

#[test]
fn a_hit_is_marked_and_a_miss_is_not() {
    for (east, hits) in [(0.0, true), (40.0, false)] {
        let mut scenario = scenario();
        scenario.enemy(EnemyKind::Heavy, near(east, 12.0), 0.0);
        let mut fixture = Fixture::new(scenario);
        fixture.run(1, Command { fire: true, ..Command::default() });
        let mut hurt = false;
        for _ in 0..25 {
            fixture.wait(1);
            hurt |=
                fixture.game.events().iter().any(|event| matches!(event, Event::EnemyHurt { .. }));
        }
        let diagonal = SIZE / 2 - 10;
        assert_eq!((hurt, fixture.picture().drawn().contains(&diagonal)), (hits, hits));
    }
}

#[test]
fn the_periscope_is_framed_while_it_is_raised() {
    let mut scenario = scenario();
    scenario.player().periscope = Some(Default::default());
    let mut fixture = Fixture::new(scenario);
    for raised in [true, false] {
        fixture.run(1, Command { toggle_periscope: true, ..Command::default() });
        fixture.wait(60);
        let picture = fixture.picture();
        let framed = [0, SIZE.x as usize - 1].map(|corner| picture.pixels[corner] != BACKGROUND);
        assert_eq!(framed, [raised; 2]);
        assert!(picture.drawn().len() < picture.pixels.len() / 3);
    }
}
