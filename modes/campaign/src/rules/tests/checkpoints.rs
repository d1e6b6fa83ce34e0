//! Going back after a death, and from the pause menu.

use super::*;

/// Two generators to destroy, one after the other, and a fuel tank that need not be.
fn after_the_first_objective() -> Campaign {
    let mut game = field(|map| {
        for (name, metres) in [("a", 30.0), ("b", 50.0)] {
            map.point("target_generator", ahead(metres)).key("target", name);
            map.point("info_objective", ahead(metres))
                .key("targetname", name)
                .key("after", if name == "b" { "a" } else { "" });
        }
        map.point("target_fuel", Vec3::new(60.0, 0.0, 25.0));
    })
    .begin();
    hold(&mut game, Command { forward: 1.0, ..idle() }, 1.0);
    game.state
        .enemies
        .iter_mut()
        .filter(|it| it.body.position.x != 50.0)
        .for_each(|it| it.health = 0.0);
    hold(&mut game, idle(), 1.0);
    assert_eq!(game.objectives_met(), Some(1));
    game
}

#[test]
fn any_number_of_deaths_lead_back_to_the_last_objective() {
    let mut game = after_the_first_objective();
    for deaths in 1..12 {
        hold(&mut game, Command { fire: true, strafe: 1.0, yaw: WEST, ..idle() }, 1.0);
        game.state.player.health = 0.0;
        hold_until(&mut game, idle(), 0.1, |game| game.phase() == Phase::Dead);
        hold_until(&mut game, Command { advance: true, ..idle() }, 2.0, |game| {
            game.phase() == Phase::Playing
        });
        game.tick(&idle());
        assert!(
            game.player().body.position.distance(ahead(7.0)) < 2.0
                && game.player().ammo[Weapon::Launcher] == STARTING_MISSILES
        );
        assert_eq!(
            (game.objectives_met(), game.enemies().len(), game.stats().kills, game.stats().deaths),
            (Some(1), 1, 1, deaths)
        );
    }
}

#[test]
fn a_restart_undoes_the_whole_level() {
    let mut game = after_the_first_objective();
    game.tick(&Command { restart: Some(Restart::Level), ..idle() });
    assert_eq!(
        (game.objectives_met(), game.enemies().len(), game.score(), game.stats().ticks),
        (Some(0), 3, 0, 0)
    );
    assert!(game.player().body.position.x == 0.0 && game.player().owns[Weapon::Rifle]);
}

#[test]
fn the_mazes_go_on_from_the_commanders_drop_and_with_no_fewer_lives_than_a_new_game() {
    let mut scenario = shielded(Scenario::level(2, Difficulty::Normal, LEVELS));
    scenario.retain_enemies(|_| false);
    let mut game = scenario.begin();
    let lives = std::mem::replace(&mut game.progress.lives, 1);
    hold_until(&mut game, idle(), 5.0, |game| game.boss().is_some());
    let mut resumed = Campaign::resume(2, Difficulty::Normal, LEVELS, &game.carried());
    assert_eq!(
        (resumed.lives(), resumed.enemies_left(), resumed.stats()),
        (lives, 1, game.stats())
    );
    hold_until(&mut resumed, idle(), 5.0, |game| game.boss().is_some());
}

#[test]
fn a_checkpoint_does_not_face_a_wall() {
    let mut game = field(|map| {
        block(map, [1.0, 0.0, -3.0], [2.0, 4.0, 3.0]);
        map.point("target_generator", ahead(30.0)).key("target", "a");
        map.point("info_objective", ahead(30.0)).key("targetname", "a");
        map.point("target_generator", ahead(50.0)).key("target", "b");
        map.point("info_objective", ahead(50.0)).key("targetname", "b");
    })
    .begin();
    game.state.enemies[0].health = 0.0;
    hold_until(&mut game, idle(), 1.0, |game| game.objectives_met() == Some(1));
    game.tick(&Command { restart: Some(Restart::Checkpoint), ..idle() });
    assert!(sim::angle::heading(game.player().yaw).x < -0.99);
}
