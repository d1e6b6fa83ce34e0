use super::*;
use sim::rng::Rng;

#[test]
fn a_missile_on_a_wall_hurts_and_throws_the_player_more_the_nearer_they_stand() {
    let outcomes = [14.0, 12.0, 6.0].map(|x| {
        let mut scenario = corridor(2);
        scenario.stand(along(x), EAST);
        let mut game = scenario.begin();
        shoot(&mut game, along(16.0) + Vec3::Y * EYE_HEIGHT);
        hold(&mut game, idle(), 3.0);
        let Player { health, body, .. } = *game.player();
        assert_eq!((body.velocity, body.grounded), (Vec3::ZERO, true), "comes to rest");
        (MAX_HEALTH - health, x - body.position.x)
    });
    let [near, farther, clear] = outcomes;
    assert!(near.0 > farther.0 && farther.0 > 0.0, "{outcomes:?}");
    assert!(near.1 > farther.1 && farther.1 > 0.0, "{outcomes:?}");
    assert_eq!(clear, (0.0, 0.0));
}

#[test]
fn a_near_miss_hurts_a_tank_and_throws_a_light_one_faster() {
    let [light, heavy] = [EnemyKind::Scout, EnemyKind::Heavy].map(|kind| {
        let mut scenario = corridor(2);
        scenario.enemy(kind, along(12.0).with_z(4.6), EAST).ai.parked = f32::MAX;
        let mut game = scenario.begin();
        let events = shoot(&mut game, Vec3::new(12.0, 1.0, 0.4));
        assert_eq!(count(&events, |e| matches!(e, Event::Explosion { surface: Some(_), .. })), 1);
        let tank = &game.enemies()[0];
        assert!(
            tank.health < tank.max_health
                && tank.health > tank.max_health - Weapon::Launcher.specs().blast.damage
        );
        tank.body.velocity.z
    });
    assert!(light > heavy && heavy > 0.0, "{light} {heavy}");
}

#[test]
fn a_thrown_tank_falls_and_comes_to_rest() {
    let mut scenario = walled_off(8);
    let tank = scenario.enemy(EnemyKind::Scout, room(2, 0), 0.0);
    (tank.body.velocity, tank.ai.parked) = (Vec3::new(12.0, 5.0, 0.0), f32::MAX);
    let mut game = scenario.begin();
    hold(&mut game, idle(), 3.0);
    let body = game.enemies()[0].body;
    assert!(body.grounded && body.velocity == Vec3::ZERO && body.position.x > room(3, 0).x);
}

#[test]
fn the_air_slows_a_thrown_player() {
    let mut scenario = corridor(8);
    scenario.player().body.velocity = Vec3::new(20.0, 7.0, 0.0);
    scenario.player().body.grounded = false;
    let mut game = scenario.begin();
    hold(&mut game, idle(), 0.6);
    let body = game.player().body;
    assert!(!body.grounded && (15.0..19.0).contains(&body.velocity.x), "{body:?}");
}

#[test]
fn a_wall_shields_from_a_blast() {
    let mut scenario = walled_off(2);
    scenario.enemy(EnemyKind::Scout, along(10.0), 0.0);
    let mut game = scenario.begin();
    shoot(&mut game, along(8.0) + Vec3::Y);
    assert_eq!(game.enemies()[0].health, game.enemies()[0].max_health);
}

#[test]
fn nothing_tunnels_out_of_a_closed_room_at_any_speed() {
    let mut rng = Rng::new(1, 0);
    for speed in [10.0, 100.0, 1e3, 1e6, 1e12].into_iter().flat_map(|speed| [speed; 20]) {
        let mut maze = Maze::open(5, 3);
        for (x, side) in [1, 3].into_iter().flat_map(|x| Side::ALL.map(|side| (x, side))) {
            maze.build_wall(Cell::new(x, 1), side);
        }
        let mut scenario = shielded(facing_east(maze));
        let direction = angle::heading(rng.spread(3.2));
        scenario.stand(room(1, 1), EAST);
        scenario.player().body.velocity = direction * speed;
        scenario.enemy(EnemyKind::Heavy, room(3, 1), rng.spread(3.2)).body.velocity =
            direction * speed;
        let mut game = scenario.begin();
        game.tick(&Command { fire: true, yaw: rng.spread(3.2), ..idle() });
        game.state.ordnance.rockets.iter_mut().for_each(|rocket| rocket.speed = speed.max(36.0));
        let events = hold(&mut game, idle(), 1.0);
        assert_valid(&game);
        assert_eq!(Cell::at(game.player().body.position), Cell::new(1, 1));
        assert_eq!(Cell::at(game.enemies()[0].body.position), Cell::new(3, 1));
        let inside = |e: &Event| matches!(e, Event::Explosion { position, .. } if Cell::at(*position) == Cell::new(1, 1));
        assert_eq!(count(&events, inside), 1);
    }
}

#[test]
fn the_player_slides_along_a_wall_past_its_pillars() {
    let mut game = corridor(6).begin();
    hold(&mut game, Command { forward: 1.0, strafe: 1.0, ..idle() }, 6.0);
    assert!(game.player().body.position.x > 0.9 * 6.0 * RUN_SPEED / 2.0_f32.sqrt());
}

#[test]
fn a_jump_comes_down_again() {
    let mut game = corridor(2).begin();
    game.tick(&Command { jump: true, ..idle() });
    hold_until(&mut game, idle(), 0.5, |game| game.player().body.position.y > 1.0);
    let events = hold(&mut game, idle(), 1.0);
    assert_eq!(count(&events, |event| matches!(event, Event::Landed { .. })), 1);
    assert_eq!(game.player().body.position, room(0, 0));
}

#[test]
fn the_player_cannot_walk_through_a_tank() {
    let mut scenario = shielded(corridor(4));
    scenario.enemy(EnemyKind::Heavy, along(10.0), WEST);
    let mut game = scenario.begin();
    for _ in 0..ticks_in(5.0) {
        let hull = game.enemies()[0].hull();
        game.tick(&Command { forward: 1.0, ..aim_at(&game, hull.centre()) });
        assert!(game.enemies()[0].hull().distance_to(game.player().body.position) > 0.3);
    }
}
