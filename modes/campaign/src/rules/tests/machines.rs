//! The enemies that are no tanks, and the bosses that carry parts.

use super::*;

fn is_hurt(game: &Campaign) -> bool {
    game.player().health < MAX_HEALTH
}

#[test]
fn a_sentry_sees_only_in_its_beam_and_only_so_far() {
    for (metres, facing, fires) in [(20.0, WEST, true), (20.0, EAST, false), (50.0, WEST, false)] {
        let mut game =
            field(|map| _ = map.point("enemy_sentry", ahead(metres)).facing(facing)).begin();
        hold(&mut game, idle(), 12.0);
        assert_eq!(is_hurt(&game), fires, "{metres} {facing}");
    }
}

#[test]
fn a_mortar_shells_an_unseen_player_unless_they_have_a_roof_or_keep_moving() {
    for (has_roof, strafe, is_hit) in [(false, 0.0, true), (true, 0.0, false), (false, 0.78, false)]
    {
        let mut game = field(|map| {
            block(map, [30.0, 0.0, -29.0], [31.0, 6.0, 29.0]);
            if has_roof {
                block(map, [-2.0, 3.0, -2.0], [2.0, 4.0, 2.0]);
            }
            map.point("enemy_mortar", ahead(40.0)).facing(WEST);
        })
        .begin();
        hold(&mut game, Command { strafe, ..idle() }, 5.0);
        assert_eq!(is_hurt(&game), is_hit, "{has_roof} {strafe}");
    }
}

#[test]
fn a_crawler_follows_through_a_gap_that_only_a_man_fits_and_blows_up() {
    let mut game = field(|map| {
        block(map, [8.0, 0.0, -30.0], [9.0, 4.0, 10.0]);
        block(map, [8.0, 0.0, 11.5], [9.0, 4.0, 30.0]);
        map.point("enemy_crawler", ahead(15.0));
    })
    .begin();
    game.state.enemies[0].ai.hear(Vec3::ZERO);
    hold_until(&mut game, idle(), 10.0, is_hurt);
    assert!(game.enemies().is_empty());
}

#[test]
fn a_drone_rises_over_a_player_on_a_tower() {
    let mut scenario = field(|map| {
        block(map, [4.0, 0.0, -1.0], [6.0, 10.0, 1.0]);
        map.point("enemy_drone", ahead(25.0));
    });
    scenario.stand(ahead(5.0) + Vec3::Y * 10.0, EAST);
    let mut game = scenario.begin();
    hold(&mut game, idle(), 8.0);
    assert!(is_hurt(&game) && game.enemies()[0].body.position.y > 12.0);
}

#[test]
fn a_truck_goes_round_its_path_again_and_again() {
    let mut game = field(|map| {
        map.point("enemy_truck", ahead(20.0)).key("path", 0);
        for (name, (x, z)) in
            [(50.0, 0.0), (50.0, 20.0), (20.0, 20.0), (20.0, 0.0)].into_iter().enumerate()
        {
            map.point("path_corner", Vec3::new(x, 1.0, z))
                .key("targetname", name)
                .key("target", (name + 1) % 4);
        }
    })
    .begin();
    for _ in 0..3 {
        for corner in [Vec3::new(50.0, 0.0, 20.0), ahead(20.0)] {
            hold_until(&mut game, idle(), 15.0, |game| {
                game.enemies()[0].body.position.distance(corner) < 4.0
            });
        }
    }
}

#[test]
fn a_boss_falls_part_by_part_and_is_proof_until_its_last_phase() {
    for (class, summoned) in
        [("boss_landship", EnemyKind::Crawler), ("boss_central", EnemyKind::Drone)]
    {
        let mut scenario = shielded(field(|map| {
            map.point(class, ahead(25.0)).key("target", "boss");
            map.point("info_objective", ahead(25.0)).key("targetname", "boss");
        }));
        scenario.player().ammo = PerWeapon(Weapon::ALL.map(|it| it.specs().capacity));
        let (mut game, mut pilot, mut phases, mut has_summoned) =
            (scenario.begin(), Autopilot::new(1), Vec::new(), false);
        while game.phase() == Phase::Playing {
            assert!(game.ticks() < ticks_in(400.0), "{class} outlasts {phases:?}");
            game.tick(&pilot.command(&game));
            has_summoned |= game.enemies().iter().any(|it| it.kind == summoned);
            if let Some((boss, _)) = game.boss() {
                assert!(boss.phase == 2 || boss.health == boss.max_health);
                phases.extend((phases.last() != Some(&boss.phase)).then_some(boss.phase));
            }
        }
        assert!(
            phases == [0, 1, 2] && has_summoned && game.enemies().is_empty(),
            "{class}: {phases:?}"
        );
    }
}
