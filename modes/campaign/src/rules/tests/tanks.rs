//! What one tank knows and does.

use super::*;

fn tank(game: &Campaign) -> &Enemy {
    &game.enemies()[0]
}

fn range(game: &Campaign) -> f32 {
    flat_distance(tank(game).body.position, game.player().body.position)
}

fn badly_hurt(mut scenario: Scenario, position: Vec3) -> Campaign {
    let tank = scenario.enemy(EnemyKind::Scout, position, WEST);
    tank.health = tank.max_health * 0.3;
    scenario.begin()
}

/// The rooms that the tank passes through, in order.
fn watch(game: &mut Campaign, seconds: f32) -> Vec<Cell> {
    let mut rooms = Vec::new();
    for _ in 0..ticks_in(seconds) {
        game.tick(&idle());
        rooms.push(Cell::at(tank(game).body.position));
    }
    rooms.dedup();
    rooms
}

#[test]
fn a_patrol_explores_every_room_at_a_stroll_with_its_turret_sweeping() {
    let mut scenario = facing_east(drawn(&[
        "+--+--+--+--+",
        "|  |        |",
        "+--+  +--+  +",
        "|     |     |",
        "+  +--+  +--+",
        "|  |        |",
        "+--+--+--+--+",
    ]));
    assert_eq!(scenario.enemy(EnemyKind::Scout, room(2, 0), EAST).mines, 5);
    let mut game = scenario.begin();
    hold_until(&mut game, idle(), 3.0, |game| {
        angle::wrap(tank(game).turret_yaw - tank(game).yaw) > 0.5
    });
    hold_until(&mut game, idle(), 5.0, |game| {
        angle::wrap(tank(game).turret_yaw - tank(game).yaw) < -0.5
    });
    assert!(tank(&game).body.velocity.length() < EnemyKind::Scout.specs().speed * 0.6);
    let rooms = watch(&mut game, 150.0);
    assert!(game.maze().unwrap().cells().skip(1).all(|cell| rooms.contains(&cell)), "{rooms:?}");
    assert_eq!((tank(&game).behaviour, tank(&game).mines), (Behaviour::Patrol, 5));
}

#[test]
fn a_tank_plans_only_from_its_memory() {
    // The way that looks right is a dead end, which only driving into it reveals.
    let mut scenario = facing_east(drawn(&[
        "+--+--+--+--+--+",
        "|  |           |",
        "+  +--+--+--+  +",
        "|              |",
        "+--+--+--+--+--+",
    ]));
    scenario.player().shield = f32::MAX;
    scenario.enemy(EnemyKind::Scout, room(3, 0), WEST).ai.hear(room(0, 0));
    let mut game = scenario.begin();
    let mut rooms = watch(&mut game, 30.0).into_iter().map(|cell| (cell.x, cell.z));
    assert!(rooms.by_ref().take(7).eq([(3, 0), (2, 0), (1, 0), (2, 0), (3, 0), (4, 0), (4, 1)]));

    // Put back where it began, it remembers, and goes the right way at once.
    game.state.enemies[0].place(room(3, 0), WEST);
    game.state.enemies[0].ai.hear(room(0, 0));
    assert_eq!(watch(&mut game, 8.0)[..3], [Cell::new(3, 0), Cell::new(4, 0), Cell::new(4, 1)]);
}

#[test]
fn a_tank_uses_a_breach_once_it_has_found_it() {
    let mut scenario = shielded(facing_east(drawn(&[
        "+--+--+--+--+",
        "|  |        |",
        "+  +--+--+--+",
        "|           |",
        "+--+--+--+--+",
    ])));
    scenario.stand(room(0, 0) - Vec3::new(2.0, 0.0, 2.8), EAST);
    scenario.player().dynamite = 1;
    scenario.enemy(EnemyKind::Heavy, room(1, 0), EAST);
    let mut game = scenario.begin();
    assert!(watch(&mut game, 12.0).iter().all(|cell| cell.x > 0));
    game.tick(&Command { lay_dynamite: true, ..idle() });
    let south = Command { strafe: 1.0, ..idle() };
    hold(&mut game, south, 2.0);
    hold(&mut game, Command { forward: 1.0, ..idle() }, 4.0);
    assert!(is_breached(&game, Cell::new(0, 0), Side::East));
    hold_until(&mut game, idle(), 60.0, |game| Cell::at(tank(game).body.position).z == 1);
}

#[test]
fn a_tank_does_not_see_through_a_wall() {
    let mut scenario = walled_off(2);
    scenario.enemy(EnemyKind::Sniper, room(1, 0), WEST);
    let mut game = scenario.begin();
    let events = hold(&mut game, idle(), 40.0);
    assert_eq!(
        count(&events, |e| is_tank_shot(e) || matches!(e, Event::BehaviourChanged { .. })),
        0
    );
}

#[test]
fn sight_starts_a_chase_that_closes_in_and_warns_before_it_fires() {
    let mut scenario = corridor(6);
    scenario.enemy(EnemyKind::Scout, room(5, 0), EAST);
    let mut game = scenario.begin();
    hold_until(&mut game, idle(), 0.1, |game| tank(game).behaviour == Behaviour::Chase);
    hold_until(&mut game, idle(), 3.0, |game| tank(game).wind_up > 0.0);
    assert!(hold(&mut game, idle(), 0.4).iter().all(|event| !is_tank_shot(event)));
    hold_until(&mut game, idle(), 10.0, |game| range(game) < 16.0);
    assert!(game.player().health < MAX_HEALTH);
}

#[test]
fn a_chase_follows_the_player_round_a_corner() {
    let mut scenario = shielded(facing_east(drawn(&[
        "+--+--+--+--+",
        "|           |",
        "+  +--+--+--+",
        "|           |",
        "+--+--+--+--+",
    ])));
    scenario.enemy(EnemyKind::Raider, room(3, 0), WEST);
    let mut game = scenario.begin();
    hold(&mut game, Command { strafe: 1.0, ..idle() }, 1.2);
    hold(&mut game, Command { forward: 1.0, ..idle() }, 3.0);
    hold_until(&mut game, idle(), 10.0, |game| tank(game).body.position.z > CELL_SIZE);
    assert_eq!(tank(&game).behaviour, Behaviour::Chase);
}

#[test]
fn a_chase_casts_about_where_the_trail_ends() {
    let mut scenario = shielded(facing_east(drawn(&[
        "+--+--+--+--+",
        "|           |",
        "+  +--+--+--+",
        "|     |     |",
        "+--+--+--+--+",
    ])));
    scenario.enemy(EnemyKind::Raider, room(2, 0), WEST);
    let mut game = scenario.begin();
    hold(&mut game, idle(), 0.2);
    game.state.player.spawn(room(3, 1), EAST);
    game.state.enemies[0].ai.sees_player = false;
    hold_until(&mut game, idle(), 7.0, |game| Cell::at(tank(game).body.position).z == 1);
    assert_eq!(tank(&game).behaviour, Behaviour::Chase);
}

#[test]
fn a_tank_that_loses_the_player_goes_back_to_patrolling() {
    let mut scenario = shielded(corridor(4));
    scenario.enemy(EnemyKind::Scout, room(3, 0), WEST);
    let mut game = scenario.begin();
    hold(&mut game, idle(), 0.5);
    game.state.world = walled_off(4).maze().level();
    hold(&mut game, idle(), FORGET_SECONDS - 1.0);
    assert_eq!(tank(&game).behaviour, Behaviour::Chase);
    hold(&mut game, idle(), 2.0);
    assert_eq!(tank(&game).behaviour, Behaviour::Patrol);
}

#[test]
fn missiles_turn_a_chase_into_flight() {
    let mut scenario = shielded(corridor(12));
    scenario.enemy(EnemyKind::Scout, room(4, 0), WEST);
    let mut game = scenario.begin();
    for behaviour in [Behaviour::Chase, Behaviour::Evade] {
        let target = tank(&game).hull().centre();
        shoot(&mut game, target);
        hold(&mut game, idle(), 0.3);
        assert_eq!(tank(&game).behaviour, behaviour);
    }
}

#[test]
fn a_badly_hurt_tank_runs_away_laying_mines_and_holds_its_fire() {
    let mut game = badly_hurt(corridor(12), room(2, 0));
    let events = hold(&mut game, idle(), 6.0);
    assert_eq!(tank(&game).behaviour, Behaviour::Evade);
    assert!(range(&game) > 35.0);
    assert!(game.mines().len() >= 3 && game.mines().len() + usize::from(tank(&game).mines) == 5);
    assert_eq!(count(&events, is_tank_shot), 0);
}

#[test]
fn a_cornered_tank_charges_firing_and_laying_every_mine_and_blows_up() {
    let mut game = badly_hurt(corridor(4), room(3, 0));
    let mut events =
        hold_until(&mut game, idle(), 1.0, |g| tank(g).behaviour == Behaviour::Suicide);
    events
        .extend(hold_until(&mut game, idle(), 3.0, |g| tank(g).body.velocity.length() > RUN_SPEED));
    events.extend(hold_until(&mut game, idle(), 5.0, |game| game.enemies().is_empty()));
    assert_eq!(count(&events, |event| matches!(event, Event::MineLaid { .. })), 5);
    assert!(count(&events, is_tank_shot) >= 3);
    let blow = |e: &Event| matches!(e, Event::PlayerHurt { damage, .. } if *damage > 10.0);
    assert!(count(game.events(), blow) > 0);
}

#[test]
fn a_tank_that_cannot_shake_off_the_player_is_cornered_too() {
    let mut game = badly_hurt(shielded(corridor(20)), room(1, 0));
    let pursue = Command { forward: 0.6, ..idle() };
    hold(&mut game, pursue, 1.5);
    assert_eq!(tank(&game).behaviour, Behaviour::Evade);
    hold_until(&mut game, pursue, 2.0, |game| tank(game).behaviour == Behaviour::Suicide);
}

#[test]
fn each_kind_fights_in_its_own_way() {
    let kinds = [EnemyKind::Scout, EnemyKind::Raider, EnemyKind::Sniper, EnemyKind::Heavy];
    let [scout, raider, sniper, heavy] = kinds.map(|kind| {
        let mut scenario = shielded(facing_east(Maze::open(9, 9)));
        scenario.stand(room(4, 4), EAST);
        scenario.enemy(kind, room(8, 4), WEST).health = 1e6;
        let mut game = scenario.begin();
        hold(&mut game, idle(), 10.0);
        let (mut driven, mut shots) = (0.0, 0);
        for _ in 0..ticks_in(20.0) {
            game.tick(&idle());
            driven += tank(&game).body.velocity.length() * TICK;
            shots += count(game.events(), is_tank_shot);
        }
        (range(&game), driven, shots)
    });
    assert!(sniper.0 > 30.0 && scout.0 < 17.0 && heavy.0 < 9.0, "ranges");
    assert!(raider.1 > scout.1 && scout.1 > 20.0 && heavy.1 < 1.0, "movement");
    assert!(raider.2 > heavy.2 && heavy.2 > scout.2 && scout.2 > sniper.2, "rockets");
}

#[test]
fn a_heavy_is_hard_from_the_front_and_soft_from_behind() {
    let [front, side, rear] = [WEST, 0.0, EAST].map(|yaw| {
        let mut scenario = corridor(3);
        scenario.enemy(EnemyKind::Heavy, along(14.0), yaw);
        let mut game = scenario.begin();
        shoot(&mut game, along(14.0) + Vec3::Y);
        tank(&game).max_health - tank(&game).health
    });
    assert!(front * 1.4 < side && side * 1.4 < rear, "{front} {side} {rear}");
}

#[test]
fn a_step_aside_avoids_a_scouts_rocket() {
    for (strafe, hurt) in [(0.0, true), (1.0, false)] {
        let mut scenario = facing_east(Maze::open(7, 7));
        scenario.stand(room(3, 3), EAST);
        scenario.enemy(EnemyKind::Scout, room(5, 3), WEST);
        let mut game = scenario.begin();
        hold_until(&mut game, idle(), 3.0, |game| !game.rockets().is_empty());
        hold(&mut game, Command { strafe, ..idle() }, 1.5);
        assert_eq!(game.player().health < MAX_HEALTH, hurt);
    }
}

#[test]
fn the_top_of_a_wall_is_no_sanctuary() {
    for kind in [EnemyKind::Scout, EnemyKind::Sniper, EnemyKind::Heavy] {
        let mut scenario = walled_off(4);
        scenario.stand(along(CELL_SIZE).with_y(level::maze::WALL_HEIGHT), EAST);
        scenario.enemy(kind, room(3, 0), WEST);
        hold_until(&mut scenario.begin(), idle(), 15.0, |game| game.player().health < MAX_HEALTH);
    }
}
