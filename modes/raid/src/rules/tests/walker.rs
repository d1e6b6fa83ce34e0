use super::*;

#[test]
fn it_walks_the_way_it_is_told_no_faster_on_a_diagonal_and_its_legs_follow() {
    for (forward, strafe, legs) in
        [(1.0, 0.0, 0.0), (-1.0, 0.0, 0.0), (0.0, 1.0, -PI / 2.0), (1.0, -1.0, PI / 4.0)]
    {
        let mut game = hall(|_| ());
        hold(&mut game, Command { forward, strafe, ..STILL }, 1.0);
        let (walker, expected) =
            (game.walker(), vec3(strafe, 0.0, -forward).normalize() * WALK_SPEED);
        assert!(walker.body.velocity.abs_diff_eq(expected, 0.01), "{}", walker.body.velocity);
        assert!(
            (walker.legs.yaw - legs).abs() < 0.01
                && (walker.legs.odometer < 0.0) == (forward < 0.0)
        );
    }
}

#[test]
fn a_dash_is_fast_must_recharge_and_stops_at_a_wall() {
    let dash = Command { dash: true, ..STILL };
    let mut game = hall(|_| ());
    let dashes = hold(&mut game, dash, DASH_RECHARGE_SECONDS - 0.1)
        .iter()
        .filter(|&&it| it == Event::Dashed)
        .count();
    assert!(dashes == 1 && game.walker().body.position.distance(START) > 5.0);
    let mut game = hall(build_wall);
    hold(&mut game, dash, 4.0);
    assert!(game.walker().body.position.distance(START) < 3.0);
}

#[test]
fn cannons_that_are_held_down_overheat_and_stay_silent_until_cold() {
    let mut game = hall(|_| ());
    hold_until(&mut game, FIRE, 5.0, |game| game.walker().overheated);
    let (seconds, shots) = (game.total().seconds(), game.total().shots);
    assert!(seconds > 2.5 && shots > 20, "{shots} shots in {seconds} s");
    hold_until(&mut game, FIRE, 3.0, |game| game.total().shots > shots);
    let silence = game.total().seconds() - seconds;
    assert!((silence - 1.0 / VENTING_PER_SECOND).abs() < 0.05, "{silence}");
}

#[test]
fn the_guns_lock_on_what_is_near_their_line_but_not_through_a_wall() {
    for (aside, walled, locks) in [(1.4, false, true), (3.0, false, false), (0.0, true, false)] {
        let mut game = hall(|base| {
            base.add_enemy(EnemyKind::Seeker, north(20.0) + Vec3::X * aside, PI);
            walled.then(|| build_wall(base));
        });
        game.tick(&FIRE);
        assert_eq!(game.walker().lock.is_some(), locks, "{aside}");
        hold(&mut game, STILL, 0.6);
        assert_eq!(game.total().hits, u32::from(locks));
    }
}

#[test]
fn a_rocket_harms_all_near_it_and_rockets_run_out() {
    let mut game = hall(|base| {
        for aside in [0.0, 2.6, 12.0] {
            base.add_enemy(EnemyKind::Seeker, north(20.0) + Vec3::X * aside, PI).health = 1e3;
        }
    });
    game.tick(&Command { rocket: true, ..STILL });
    hold(&mut game, STILL, 1.0);
    let hurt: Vec<bool> = game.base.enemies.iter().map(|it| it.health < 1e3).collect();
    assert_eq!(hurt, [true, true, false]);
    let events = hold(&mut game, Command { rocket: true, yaw: PI, ..STILL }, 2.5);
    assert!(game.walker().rockets == 0 && events.contains(&Event::OutOfRockets));
    assert_eq!(game.total().shots, u32::from(FIRST_ROCKETS));
}

#[test]
fn a_fuel_cell_that_is_shot_sets_off_the_next_and_destroys_what_is_near() {
    let mut game = hall(|base| {
        [10.0, 14.0, 40.0].into_iter().for_each(|metres| base.add_fuel_cell(north(metres)));
        base.add_enemy(EnemyKind::Patroller, north(16.0) + Vec3::X * 2.5, 0.0);
    });
    hold(&mut game, FIRE, 0.2);
    hold(&mut game, STILL, 0.8);
    assert_eq!((game.base.fuel_cells.len(), game.total().kills), (1, 1));
}

#[test]
fn the_shield_fails_first_and_comes_back_but_armour_does_not() {
    let mut game = hall(|base| base.add_hunter(EnemyKind::Seeker, north(10.0)));
    hold_until(&mut game, STILL, 20.0, |game| game.walker().armour < MAX_ARMOUR);
    assert_eq!(game.walker().shield, 0.0);
    game.base.enemies.clear();
    game.base.shots.clear();
    let armour = game.walker().armour;
    hold(&mut game, STILL, SHIELD_PAUSE_SECONDS - 0.1);
    assert_eq!(game.walker().shield, 0.0);
    hold(&mut game, STILL, 3.2);
    assert_eq!((game.walker().shield, game.walker().armour), (MAX_SHIELD, armour));
}

#[test]
fn supplies_are_taken_only_when_needed_and_up_to_the_limits() {
    let mut game = hall(|base| {
        base.walker.armour = 50.0;
        for kind in [SupplyKind::Repair, SupplyKind::Rockets] {
            base.supplies.extend([Supply { kind, position: north(4.0) }; 3]);
        }
    });
    hold(&mut game, Command { forward: 1.0, ..STILL }, 1.0);
    assert_eq!((game.walker().armour, game.walker().rockets), (MAX_ARMOUR, MAX_ROCKETS));
    assert_eq!(game.base.supplies.len(), 2);
}

#[test]
fn after_a_death_it_waits_to_go_on_and_a_new_walker_lands_unharmed() {
    let mut game = hall(|base| base.add_hunter(EnemyKind::Seeker, north(10.0)));
    game.base.enemies[0].health = 50.0;
    hold(&mut game, Command { strafe: 1.0, ..STILL }, 0.5);
    hold_until(&mut game, STILL, 40.0, |game| game.phase() == Phase::Dead);
    let go_on = Command { advance: true, ..STILL };
    hold(&mut game, go_on, SCREEN_SECONDS - 0.1);
    hold(&mut game, FIRE, 3.0);
    assert_eq!((game.phase(), game.lives(), game.total().shots), (Phase::Dead, 2, 0));
    game.tick(&go_on);
    assert_eq!(
        (game.phase(), game.walker().body.position, enemy(&game).health),
        (Phase::Playing, START, 50.0)
    );
    hold(&mut game, STILL, GRACE_SECONDS - 0.1);
    assert_eq!((game.walker().armour, game.walker().shield), (MAX_ARMOUR, MAX_SHIELD));
}

#[test]
fn a_walker_that_dies_with_the_last_enemy_has_cleared_the_base() {
    let mut game = hall(|base| {
        (base.walker.armour, base.walker.shield) = (0.1, 0.0);
        base.add_enemy(EnemyKind::Patroller, north(3.0), 0.0).health = 1.0;
    });
    let lives = game.lives();
    let events = hold(&mut game, Command { rocket: true, ..STILL }, 0.5);
    assert!(events.iter().any(|event| matches!(event, Event::WalkerHurt { shielded: false, .. })));
    assert!(game.walker().is_alive() && !events.contains(&Event::WalkerDestroyed));
    assert_eq!((game.phase(), game.lives()), (Phase::LevelCleared, lives));
}
