use super::TankKind::*;
use super::*;
use crate::rules::field::{MAPS, RouteSearch};
use sim::World;

fn on_map(name: &str, tanks: &[(TankKind, f32, f32)]) -> Arena {
    staged_on(Field::new(MAPS.iter().find(|it| it.name == name).unwrap(), 1), "", tanks)
}

/// Eight bots play to the end.
fn bots_play(seed: u64, choices: &str) -> Arena {
    let mut arena = Arena::new(&setup_with(seed, [Occupant::Bot; _], choices));
    while arena.verdict().is_none() {
        arena.tick(&[None; _]);
        for (_, tank) in arena.tanks() {
            let overlap = arena.field.wall_overlap(tank.craft.position, 0.0);
            assert!(overlap.is_none_or(|it| it.1 < 1.0), "{choices}: {}", tank.craft.position);
        }
    }
    arena
}

#[test]
fn every_map_has_a_road_from_its_base_to_the_other_and_to_each_pick_up() {
    for map in &MAPS[1..] {
        let (field, search) = (Field::new(map, 1), &mut RouteSearch::default());
        let roads = field.roads.as_ref().unwrap();
        assert_eq!(field.pickups.len(), pickups::PICKUPS);
        for goal in field.pickups.iter().map(|it| it.1).chain([field.bases[1]]) {
            let end = (0..80).try_fold(field.bases[0], |at, _| roads.waypoint(at, goal, search));
            assert_eq!(end, Some(goal), "{}", map.name);
            assert!(field.wall_overlap(goal + Vec3::Y * HOVER_HEIGHT, WALL_RADIUS).is_none());
        }
    }
}

#[test]
fn a_house_stops_a_boosting_tank_and_screens_another_from_shots_and_blasts() {
    // One of the market's houses stands between X of -88 and -76.
    let mut arena = on_map("Market", &[(Hornet, -116.0, 0.0), (Lynx, -72.0, 0.0)]);
    let east = Command { yaw: angle::yaw_of(Vec3::X), boost: true, rocket: true, ..CANNON };
    arena.tanks[0].as_mut().unwrap().craft.yaw = east.yaw;
    arena.play(&[east], 2 * SECOND);
    assert!((arena.at(0).craft.position.x + 88.0 + WALL_RADIUS).abs() < 0.2);
    assert_eq!((arena.at(0).lock, arena.damage_to(1)), (None, 0));
}

#[test]
fn a_tank_climbs_a_ramp_and_another_stays_under_the_bridge() {
    let mut arena = on_map("Sidings", &[(Bison, 0.0, 90.0), (Lynx, 0.0, 12.0)]);
    arena.pickups.iter_mut().for_each(|pickup| pickup.returns_at = 0);
    arena.put(1, Vec3::ZERO);
    while arena.at(0).craft.position.z > 0.0 && arena.now < 10 * SECOND {
        arena.play(&[AHEAD], 1);
    }
    assert!(arena.at(0).craft.position.y - arena.at(1).craft.position.y > 8.0);
    assert!(arena.at(0).overdrive_until > 0 && arena.at(1).overdrive_until == 0);
}

#[test]
fn bots_capture_a_flag_on_every_map() {
    for map in &MAPS {
        let arena = bots_play(1, &format!("rules=flag captures=1 minutes=10 map={}", map.name));
        assert!(arena.ticks_left() > 0, "{}", map.name);
    }
}

/// Prints how eight matches on each map went.
fn bots_finish_and_both_sides_win_some(rules: &str) {
    let mut failures = Vec::new();
    for map in &MAPS {
        let choices = format!("{rules} map={} minutes=10", map.name);
        let (mut wins, mut on_time, mut seconds, mut scored) = ([0; 2], 0, 0, 0);
        for arena in (0..8).map(|seed| bots_play(seed, &choices)) {
            if let Some(Verdict::Winner(seat)) = arena.verdict() {
                wins[seat % 2] += 1;
            }
            on_time += u32::from(arena.ticks_left() == 0);
            seconds += arena.now / SECOND;
            scored += arena.side_scores.iter().sum::<u32>();
        }
        let seconds = seconds / 8;
        println!("{choices}: wins {wins:?}, {on_time} on time, {seconds} s each, {scored} scored");
        failures.extend((wins.contains(&0) || on_time > 4).then_some(choices));
    }
    assert!(failures.is_empty(), "{failures:?}");
}

#[test]
#[ignore = "plays 40 matches"]
fn bots_finish_deathmatches() {
    bots_finish_and_both_sides_win_some("rules=deathmatch kills=10");
}

#[test]
#[ignore = "plays 40 matches"]
fn bots_finish_team_matches() {
    bots_finish_and_both_sides_win_some("rules=teams");
}

#[test]
#[ignore = "plays 40 matches"]
fn bots_finish_flag_matches() {
    bots_finish_and_both_sides_win_some("rules=flag");
}
