//! The launcher, the instruments and the jetpack.

use super::*;
use level::maze::WALL_HEIGHT;

fn with_jetpack(mut scenario: Scenario) -> Campaign {
    scenario.item(ItemKind::Jetpack, room(0, 0));
    let mut game = scenario.begin();
    game.tick(&idle());
    game
}

#[test]
fn a_held_trigger_fires_once_for_each_reload_until_the_missiles_run_out() {
    let mut scenario = corridor(8);
    scenario.player().ammo[Weapon::Launcher] = 3;
    let mut game = scenario.begin();
    hold(&mut game, Command { fire: true, ..idle() }, RELOAD_SECONDS * 1.5);
    assert_eq!(game.player().ammo[Weapon::Launcher], 1);
    let events = hold(&mut game, Command { fire: true, ..idle() }, RELOAD_SECONDS * 2.0);
    assert_eq!(
        (game.stats().shots, count(&events, |e| *e == Event::OutOfAmmo(Weapon::Launcher))),
        (3, 1)
    );
}

#[test]
fn a_click_just_before_the_reload_ends_is_kept_and_an_early_one_is_not() {
    for (pause, shots) in [(RELOAD_SECONDS - 0.1, 2), (0.2, 1)] {
        let mut game = corridor(8).begin();
        for wait in [pause, 2.0] {
            game.tick(&Command { fire: true, ..idle() });
            hold(&mut game, idle(), wait);
        }
        assert_eq!(game.stats().shots, shots);
    }
}

#[test]
fn a_missile_lands_under_the_crosshair() {
    for target in [along(14.0), Vec3::new(40.0, 3.0, 6.0).with_x(39.6)] {
        let events = shoot(&mut corridor(5).begin(), target);
        let near = |e: &Event| matches!(e, Event::Explosion { position, .. } if position.distance(target) < 0.3);
        assert_eq!(count(&events, near), 1, "{events:?}");
    }
}

#[test]
fn the_periscope_rises_and_falls_without_giving_the_player_away() {
    let toggle = Command { toggle_periscope: true, ..idle() };
    let mut scenario = walled_off(3);
    scenario.enemy(EnemyKind::Scout, room(1, 0), WEST);
    scenario.item(ItemKind::Periscope, room(0, 0));
    let mut game = scenario.begin();
    game.tick(&toggle);
    hold(&mut game, idle(), 1.0);
    assert_eq!(game.player().periscope_lift_at(1.0), 0.0, "it had not been picked up");
    game.tick(&toggle);
    let events = hold(&mut game, idle(), 10.0);
    assert_eq!(game.player().periscope_lift_at(1.0), 1.0);
    assert_eq!(count(&events, |event| matches!(event, Event::BehaviourChanged { .. })), 0);
    game.tick(&toggle);
    hold(&mut game, idle(), 1.0);
    assert_eq!(game.player().periscope_lift_at(1.0), 0.0);
}

#[test]
fn the_map_zooms_in_and_out_between_limits() {
    let mut scenario = corridor(2);
    scenario.item(ItemKind::Map, along(8.0));
    let mut game = scenario.begin();
    let usual = game.player().map_range();
    hold(&mut game, Command { zoom: 1, ..idle() }, 0.5);
    assert_eq!(game.player().map_range(), usual, "there is no map to zoom");
    hold(&mut game, Command { zoom: 1, forward: 1.0, ..idle() }, 1.0);
    assert_eq!(game.player().map_range(), MAP_RANGES[0]);
    hold(&mut game, Command { zoom: -1, ..idle() }, 0.5);
    assert_eq!(Some(&game.player().map_range()), MAP_RANGES.last());
}

#[test]
fn the_radar_shows_near_tanks_and_power_ups_through_walls() {
    let mut scenario = walled_off(12);
    scenario.item(ItemKind::Radar, room(0, 0));
    for x in [2, 10] {
        scenario.enemy(EnemyKind::Scout, room(x, 0), EAST);
        scenario.item(ItemKind::Mine, room(x + 1, 0));
    }
    let mut game = scenario.begin();
    assert_eq!(game.radar_contacts().count(), 0);
    game.tick(&idle());
    assert!(game.radar_contacts().map(|contact| Cell::at(contact.position()).x).eq([3, 2]));
}

#[test]
fn the_last_two_tanks_give_away_their_bearing() {
    let mut scenario = facing_east(Maze::open(8, 8));
    scenario.enemy(EnemyKind::Scout, room(2, 0), WEST).health = 1.0;
    scenario.enemy(EnemyKind::Scout, room(7, 0), WEST);
    scenario.enemy(EnemyKind::Scout, room(0, 7), WEST);
    let mut game = scenario.begin();
    assert_eq!(game.bearings().count(), 0);
    shoot(&mut game, room(2, 0) + Vec3::Y);
    let toward: Vec<_> = game.bearings().map(|yaw| Side::toward(angle::heading(yaw))).collect();
    assert_eq!(toward, [Side::East, Side::South]);
}

#[test]
fn thrust_accelerates_up_and_down_to_a_top_speed_and_burns_fuel() {
    let mut game = with_jetpack(corridor(2));
    for thrust in [1.0, -1.0] {
        let mut speeds = Vec::new();
        for _ in 0..ticks_in(if thrust > 0.0 { 1.5 } else { 0.8 }) {
            game.tick(&Command { thrust, ..idle() });
            speeds.push(game.player().body.velocity.y * thrust);
        }
        assert!(speeds[2] < speeds[10] && speeds[10] < speeds[20], "{speeds:?}");
        let top = speeds.into_iter().fold(0.0, f32::max);
        assert!((top - JETPACK_TOP_SPEED).abs() < 0.1, "{top}");
    }
    let fuel = game.player().jetpack.unwrap().fuel;
    assert!((fuel - (1.0 - 2.3 / JETPACK_SECONDS)).abs() < 0.01);
    hold(&mut game, idle(), 2.0);
    assert_eq!(game.player().jetpack.unwrap().fuel, fuel, "idling is free");
}

#[test]
fn thrust_does_nothing_without_a_jetpack() {
    let mut game = corridor(2).begin();
    hold(&mut game, Command { thrust: 1.0, ..idle() }, 1.0);
    assert_eq!(game.player().body.position, room(0, 0));
}

#[test]
fn the_player_can_land_on_a_wall_and_step_off_its_far_side() {
    let mut game = with_jetpack(walled_off(3));
    let position = |game: &Campaign| game.player().body.position;
    hold_until(&mut game, Command { thrust: 1.0, ..idle() }, 2.0, |game| position(game).y > 5.0);
    let creep = Command { thrust: 0.1, forward: 0.2, ..idle() };
    hold_until(&mut game, creep, 5.0, |game| position(game).x > CELL_SIZE - 0.1);
    hold(&mut game, Command { thrust: -1.0, ..idle() }, 3.0);
    assert_eq!((position(&game).y, game.player().body.grounded), (WALL_HEIGHT, true));
    hold(&mut game, Command { forward: 1.0, ..idle() }, 1.5);
    assert_eq!((position(&game).y, Cell::at(position(&game)).x > 0), (0.0, true));
}

#[test]
fn an_empty_jetpack_is_dropped_so_that_another_can_be_picked_up() {
    let mut scenario = corridor(2);
    scenario.item(ItemKind::Jetpack, room(0, 0));
    let mut game = with_jetpack(scenario);
    let events = hold(&mut game, Command { thrust: 1.0, ..idle() }, JETPACK_SECONDS + 0.1);
    assert_eq!(count(&events, |event| matches!(event, Event::JetpackDropped { .. })), 1);
    assert!(
        game.player().jetpack.is_none()
            && game.player().body.position.y <= game.world().bounds().max.y + HEADROOM
    );
    hold(&mut game, idle(), 3.0);
    assert_eq!((game.player().jetpack.map(|pack| pack.fuel), game.items().len()), (Some(1.0), 0));
}

#[test]
fn flying_does_not_lead_out_of_the_maze() {
    let mut game = with_jetpack(corridor(2));
    for _ in 0..ticks_in(20.0) {
        game.tick(&Command { thrust: 1.0, forward: 1.0, strafe: 1.0, ..idle() });
        assert_valid(&game);
    }
}
