//! Tanks among tanks.

use super::*;

/// No tank on patrol stays within this many metres of one place for this many seconds.
const JAM_METRES: f32 = 5.0;
const JAM_SECONDS: f32 = 25.0;

/// Runs on, checking that tanks neither overlap nor jam.
#[track_caller]
fn assert_flows(game: &mut Campaign, seconds: f32, mut each_tick: impl FnMut(&Campaign)) {
    let mut marks: Vec<_> = game.enemies().iter().map(|tank| (tank.body.position, 0)).collect();
    for tick in 0..ticks_in(seconds) {
        game.tick(&idle());
        assert_valid(game);
        for (tank, mark) in game.enemies().iter().zip(&mut marks) {
            if tank.body.position.distance(mark.0) > JAM_METRES {
                *mark = (tank.body.position, tick);
            }
            assert!(tick - mark.1 < ticks_in(JAM_SECONDS), "{:?} jams at {}", tank.kind, mark.0);
        }
        each_tick(game);
    }
}

#[test]
fn the_widest_tanks_pass_each_other_in_a_corridor() {
    let mut scenario = walled_off(8);
    scenario.enemy(EnemyKind::Heavy, room(2, 0), EAST);
    scenario.enemy(EnemyKind::Heavy, room(5, 0), WEST);
    let mut passed = false;
    assert_flows(&mut scenario.begin(), 25.0, |game| {
        passed |= game.enemies()[0].body.position.x > game.enemies()[1].body.position.x + CELL_SIZE;
    });
    assert!(passed);
}

#[test]
fn a_crowd_takes_turns_through_one_breach() {
    let mut scenario = facing_east(drawn(&[
        "+--+--+--+--+--+",
        "|  |     |     |",
        "+--+  +  +  +  +",
        "|  |     |     |",
        "+--+--+--+--+--+",
    ]));
    scenario.breach(Cell::new(2, 0), Side::East);
    let kinds = [EnemyKind::Heavy, EnemyKind::Raider, EnemyKind::Sniper, EnemyKind::Scout];
    for (kind, (x, z)) in kinds.into_iter().zip([(2, 0), (3, 0), (1, 1), (4, 1)]) {
        scenario.enemy(kind, room(x, z), if x < 3 { EAST } else { WEST });
    }
    let mut sides = [[false; 2]; 4];
    assert_flows(&mut scenario.begin(), 240.0, |game| {
        for (tank, seen) in game.enemies().iter().zip(&mut sides) {
            seen[usize::from(tank.body.position.x > 3.0 * CELL_SIZE)] = true;
        }
    });
    assert_eq!(sides, [[true; 2]; 4]);
}

#[test]
fn a_whole_levels_tanks_patrol_without_jamming() {
    for seed in 0..4 {
        let mut scenario = Scenario::level(seed, Difficulty::Normal, 4);
        let hideout = Cell::new(0, 0);
        Side::ALL.into_iter().for_each(|side| scenario.build_wall(hideout, side));
        scenario.stand(hideout.centre(), EAST);
        scenario.retain_enemies(|tank| flat_distance(tank.body.position, hideout.centre()) > 9.0);
        assert_flows(&mut scenario.begin(), 150.0, |_| ());
    }
}

#[test]
fn a_tank_holds_its_fire_while_another_is_in_the_way() {
    let mut scenario = shielded(corridor(5));
    scenario.enemy(EnemyKind::Heavy, along(11.0), WEST);
    let sniper = scenario.enemy(EnemyKind::Sniper, along(30.0), WEST).id;
    let events = hold(&mut scenario.begin(), idle(), 8.0);
    assert!(count(&events, is_tank_shot) > 0);
    assert_eq!(
        count(&events, |e| matches!(e, Event::Fired { shooter, .. } if *shooter == sniper)),
        0
    );
}

#[test]
fn a_mob_that_hunts_the_player_into_a_dead_end_stays_solid() {
    let mut scenario = shielded(corridor(14));
    let kinds = [EnemyKind::Heavy, EnemyKind::Raider, EnemyKind::Scout, EnemyKind::Commander];
    for (x, kind) in (1..8).zip(kinds.into_iter().cycle()) {
        scenario.enemy(kind, room(x, 0), WEST).health = 1e6;
    }
    let mut game = scenario.begin();
    for _ in 0..ticks_in(60.0) {
        game.tick(&Command { fire: true, ..idle() });
        assert_valid(&game);
    }
}
