//! Levels, lives, difficulties and the score.

use super::*;

/// A click is both.
fn click() -> Command {
    Command { fire: true, advance: true, ..idle() }
}

/// Clears a level of one tank, after a `wait` and some `misses`.
fn cleared(wait: f32, misses: u8) -> Campaign {
    let mut scenario = shielded(corridor(3));
    (scenario.player().has_map, scenario.player().has_radar, scenario.player().mines) =
        (true, true, 3);
    scenario.enemy(EnemyKind::Sniper, room(2, 0), WEST);
    let mut game = scenario.begin();
    hold(&mut game, idle(), wait);
    for _ in 0..misses {
        hold(&mut game, Command { fire: true, pitch: 1.4, ..idle() }, RELOAD_SECONDS);
    }
    game.state.enemies[0].health = 1.0;
    let target = game.enemies()[0].hull().centre();
    game.tick(&fire_at(&game, target));
    hold_until(&mut game, idle(), 1.0, |game| game.phase() == Phase::LevelCleared);
    game
}

#[test]
fn each_level_is_larger_with_more_tanks_and_a_new_kind() {
    let games = [1, 2, 3, 4].map(|level| Campaign::new(5, Difficulty::Normal, level));
    for pair in games.windows(2) {
        assert!(pair[1].maze().unwrap().cell_count() > pair[0].maze().unwrap().cell_count());
        assert!(pair[1].enemies().len() > pair[0].enemies().len());
        let is_new = |tank: &Enemy| pair[0].enemies().iter().all(|old| old.kind != tank.kind);
        assert!(pair[1].enemies().iter().any(is_new));
    }
}

#[test]
fn a_game_opens_with_a_moment_of_peace_and_then_a_fight() {
    let waits = (0..40).map(|seed| {
        let mut game = Campaign::new(seed, Difficulty::Normal, 1);
        let fighting =
            |game: &Campaign| game.enemies().iter().any(|t| t.behaviour != Behaviour::Patrol);
        hold_until(&mut game, idle(), 60.0, fighting);
        game.stats().seconds()
    });
    assert!(waits.clone().all(|seconds| seconds > 4.0));
    assert!(waits.filter(|&seconds| seconds < 20.0).count() >= 37, "even for a player who waits");
}

#[test]
fn the_next_level_adds_a_life_and_keeps_all_gear_but_the_map() {
    let mut game = cleared(0.0, 0);
    let (score, missiles, lives) =
        (game.score(), game.player().ammo[Weapon::Launcher], game.lives());
    hold(&mut game, click(), SCREEN_SECONDS - 0.1);
    assert_eq!(game.phase(), Phase::LevelCleared, "a stray click does not skip the screen");
    let events = hold(&mut game, click(), 0.3);
    assert!(events.contains(&Event::LevelStarted { level: 2 }));
    assert_eq!((game.phase(), game.level(), game.score()), (Phase::Playing, 2, score));
    assert_eq!(game.lives(), lives + 1);
    let player = game.player();
    assert_eq!((player.has_map, player.has_radar, player.mines), (false, true, 3));
    assert!(
        player.ammo[Weapon::Launcher] >= missiles && game.stats().shots == 0,
        "nor does it fire"
    );
}

#[test]
fn the_score_rewards_kills_speed_and_accuracy() {
    let [best, slow, wild] =
        [cleared(0.0, 0), cleared(20.0, 0), cleared(0.0, 3)].map(|g| *g.stats());
    assert_eq!((best.kills, best.kill_points, best.accuracy()), (1, 300, 1.0));
    assert!(slow.time_bonus < best.time_bonus && slow.accuracy_bonus == best.accuracy_bonus);
    assert_eq!(wild.accuracy_bonus, best.accuracy_bonus / 4);
    assert!(best.score() > slow.score().max(wild.score()));
}

#[test]
fn a_death_costs_a_life_and_the_level_goes_on_from_a_safe_place() {
    let mut game = Campaign::new(1, Difficulty::Normal, 1);
    let lives = game.lives();
    hold_until(&mut game, idle(), 120.0, |game| game.phase() == Phase::Dead);
    let events = hold(&mut game, Command { fire: true, forward: 1.0, ..idle() }, 5.0);
    assert_eq!((game.phase(), game.lives(), game.stats().shots), (Phase::Dead, lives - 1, 0));
    assert_eq!(count(&events, |event| matches!(event, Event::PlayerHurt { .. })), 0);
    let tanks = game.enemies_left();
    game.tick(&click());
    let player = game.player();
    assert_eq!((game.phase(), player.health, game.enemies_left()), (Phase::Playing, 100.0, tanks));
    assert!(player.shield > 0.0);
    assert!(game.enemies().iter().all(|tank| !game.world().sees(tank.eye(), player.eye())));
}

#[test]
fn a_game_is_lost_with_the_last_life_and_stays_lost() {
    let mut game = Campaign::new(1, Difficulty::Hard, 2);
    let (lives, go_on) = (game.lives(), Command { advance: true, ..idle() });
    hold_until(&mut game, go_on, 600.0, |game| game.phase() == Phase::Lost);
    hold(&mut game, go_on, 2.0 * SCREEN_SECONDS);
    assert_eq!(
        (game.outcome(0), game.lives(), game.total().deaths),
        (Outcome::Lost, 0, lives.into())
    );
}

#[test]
fn a_harder_game_has_fewer_lives_and_deadlier_tanks() {
    let [easy, normal, hard] =
        [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard].map(|level| {
            let mut scenario = Scenario::empty(Maze::open(4, 1), level, 1);
            scenario.enemy(EnemyKind::Sniper, room(3, 0), WEST);
            let mut game = scenario.begin();
            hold_until(&mut game, idle(), 60.0, |game| game.phase() == Phase::Dead);
            (game.lives(), game.ticks())
        });
    assert!(easy.0 > normal.0 && normal.0 > hard.0);
    assert!(easy.1 > normal.1 && normal.1 > hard.1);
}

#[test]
fn a_player_who_has_come_back_cannot_be_hurt_for_three_seconds() {
    let mut scenario = corridor(1);
    scenario.player().health = 1.0;
    let mut game = scenario.begin();
    let at_feet = Command { fire: true, pitch: -1.5, ..idle() };
    hold_until(&mut game, at_feet, 1.0, |game| game.phase() == Phase::Dead);
    hold_until(&mut game, click(), 2.0, |game| game.phase() == Phase::Playing);
    assert_eq!(count(&hold(&mut game, at_feet, 2.9), is_explosion), 3);
    assert_eq!(game.player().health, MAX_HEALTH);
    hold_until(&mut game, at_feet, 1.0, |game| game.player().health < MAX_HEALTH);
}
