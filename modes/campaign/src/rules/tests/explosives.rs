use super::*;

fn with_dynamite(mut scenario: Scenario) -> Campaign {
    scenario.player().dynamite = 1;
    let mut game = scenario.begin();
    game.tick(&Command { lay_dynamite: true, ..idle() });
    game
}

#[test]
fn a_laid_mine_arms_after_two_seconds() {
    let mut scenario = corridor(2);
    scenario.player().mines = 1;
    let mut game = scenario.begin();
    hold(&mut game, Command { lay_mine: true, ..idle() }, 1.95);
    assert!(matches!(game.mines(), [mine] if !mine.armed));
    hold(&mut game, idle(), 0.1);
    assert!(matches!(game.mines(), [mine] if mine.armed && mine.body.grounded));
    assert_eq!(game.player().mines, 0);
}

#[test]
fn the_player_trips_the_tanks_mines_but_not_their_own() {
    for (team, harmless) in [(Team::Player, true), (Team::Enemies, false)] {
        let mut scenario = corridor(3);
        scenario.mine(along(10.0), team);
        let mut game = scenario.begin();
        hold(&mut game, Command { forward: 1.0, ..idle() }, 2.0);
        assert_eq!(game.player().health == MAX_HEALTH, harmless);
        assert_eq!(game.mines().len(), usize::from(harmless));
    }
}

#[test]
fn tanks_trip_the_players_mines_but_not_their_own() {
    for (team, harmless) in [(Team::Enemies, true), (Team::Player, false)] {
        let mut scenario = shielded(corridor(6));
        scenario.mine(along(36.0), team);
        scenario.enemy(EnemyKind::Heavy, along(42.0), WEST);
        let mut game = scenario.begin();
        hold(&mut game, idle(), 4.0);
        let tank = &game.enemies()[0];
        assert_eq!(tank.health == tank.max_health, harmless);
        assert_eq!(game.mines().len(), usize::from(harmless));
    }
}

#[test]
fn a_chain_of_mines_ripples_and_spares_its_owner() {
    let mut scenario = corridor(6);
    (0..6).for_each(|i| scenario.mine(along(5.0 + 4.0 * i as f32), Team::Player));
    scenario.mine(along(44.0), Team::Player);
    let mut game = scenario.begin();
    shoot(&mut game, along(26.0));
    let mut left = vec![game.mines().len()];
    for _ in 0..ticks_in(2.0) {
        game.tick(&idle());
        left.push(game.mines().len());
    }
    left.dedup();
    assert_eq!(left, [7, 6, 5, 4, 3, 2, 1], "one at a time, and not the far one");
    assert_eq!(game.player().health, MAX_HEALTH);
}

#[test]
fn the_tanks_mines_spare_tanks_even_in_a_chain() {
    let mut scenario = corridor(6);
    [20.0, 24.0, 28.0].into_iter().for_each(|x| scenario.mine(along(x), Team::Enemies));
    scenario.enemy(EnemyKind::Heavy, along(31.0), WEST);
    let mut game = scenario.begin();
    shoot(&mut game, along(17.0));
    assert_eq!(count(&hold(&mut game, idle(), 0.7), is_mine_explosion), 3);
    assert_eq!(game.enemies()[0].health, game.enemies()[0].max_health);
}

#[test]
fn a_blast_sets_off_neither_an_unarmed_mine_nor_one_behind_a_wall() {
    let mut scenario = walled_off(2);
    scenario.mine(along(9.0), Team::Enemies);
    scenario.player().mines = 1;
    let mut game = scenario.begin();
    game.tick(&Command { lay_mine: true, ..idle() });
    shoot(&mut game, along(7.0));
    hold(&mut game, idle(), 3.0);
    assert_eq!(game.mines().len(), 2);
}

#[test]
fn dynamite_opens_a_wall_to_sight_and_movement_when_its_fuse_ends() {
    let mut game = with_dynamite(shielded(walled_off(2)));
    let sees_through =
        |game: &Campaign| game.world().sees(room(0, 0) + Vec3::Y, room(1, 0) + Vec3::Y);
    let run = Command { forward: 1.0, ..idle() };
    hold(&mut game, run, FUSE_SECONDS - 0.1);
    assert!(!sees_through(&game) && game.player().body.position.x < CELL_SIZE);
    let events = hold(&mut game, run, 1.5);
    assert_eq!(count(&events, |event| matches!(event, Event::WallBreached { .. })), 1);
    assert!(sees_through(&game) && game.player().body.position.x > CELL_SIZE);
}

#[test]
fn dynamite_hurts_whoever_is_near_and_spares_the_outer_wall() {
    let mut near = with_dynamite(corridor(1));
    hold(&mut near, idle(), FUSE_SECONDS);
    assert!(near.player().health < 50.0);
    let inside = room(0, 0) + Vec3::Y;
    assert!(
        Side::ALL
            .iter()
            .all(|side| !near.world().sees(inside, inside + side.outward() * CELL_SIZE))
    );

    let mut far = with_dynamite(corridor(4));
    hold(&mut far, Command { forward: 1.0, ..idle() }, FUSE_SECONDS);
    assert!(far.dynamite().is_empty() && far.player().health == MAX_HEALTH);

    let mut scenario = shielded(walled_off(2));
    scenario.enemy(EnemyKind::Heavy, room(1, 0), WEST);
    let mut through = with_dynamite(scenario);
    hold(&mut through, idle(), FUSE_SECONDS);
    assert!(through.enemies()[0].health < through.enemies()[0].max_health - 50.0);
}

#[test]
fn a_missile_does_not_open_a_wall() {
    let mut game = walled_off(2).begin();
    shoot(&mut game, along(8.0) + Vec3::Y);
    assert!(!is_breached(&game, Cell::new(0, 0), Side::East));
}

#[test]
fn dynamite_a_wreck_and_a_tanks_rocket_each_set_off_a_mine() {
    let mined = |metres| {
        let mut scenario = shielded(corridor(6));
        scenario.mine(along(metres).with_z(6.5), Team::Player);
        scenario
    };
    let blasts = |events: Vec<Event>| -> Vec<ExplosionKind> {
        let kind = |event| match event {
            Event::Explosion { kind, .. } => Some(kind),
            _ => None,
        };
        events.into_iter().filter_map(kind).collect()
    };
    let until_gone = |game: &mut Campaign, command| {
        blasts(hold_until(game, command, 4.0, |game| game.mines().is_empty()))
    };
    use ExplosionKind::{Dynamite, Mine, Rocket, Tank};

    assert_eq!(until_gone(&mut with_dynamite(mined(10.0)), idle()), [Dynamite, Mine]);

    // The mine lies behind the tank, out of the missile's own reach.
    let mut scenario = mined(23.5);
    scenario.enemy(EnemyKind::Sniper, along(20.0), WEST).health = 1.0;
    let mut game = scenario.begin();
    game.tick(&fire_at(&game, along(20.0) + Vec3::Y));
    assert_eq!(until_gone(&mut game, idle()), [Rocket, Tank, Mine]);

    let mut scenario = mined(5.0);
    scenario.enemy(EnemyKind::Scout, along(18.0), WEST);
    assert_eq!(until_gone(&mut scenario.begin(), idle()), [Rocket, Mine]);
}
