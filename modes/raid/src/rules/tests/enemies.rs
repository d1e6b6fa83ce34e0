use super::*;

const CALM_KINDS: [EnemyKind; 2] = [EnemyKind::Patroller, EnemyKind::Wanderer];

/// A first base with one enemy of this kind, and the walker far out of its sight.
fn alone(seed: u64, kind: EnemyKind) -> Raid {
    let mut game = Raid::new(seed, Difficulty::Easy, 1);
    game.base.enemies.retain(|enemy| enemy.kind == kind);
    game.base.enemies.truncate(1);
    game.base.has_overseer = false;
    game.base.walker.body.position = Vec3::Y * 1e6;
    game
}

#[test]
fn each_kind_sees_only_within_its_range_and_its_cone_with_no_wall_between() {
    for kind in EnemyKind::ALL {
        let Specs { sight_range, field_of_view, .. } = *kind.specs();
        let spots = |metres: f32, turn: f32, walled: bool| {
            let mut game = hall(|base| {
                base.add_enemy(kind, north(metres), PI + turn);
                walled.then(|| build_wall(base));
            });
            game.tick(&STILL);
            enemy(&game).suspicion() > 0.0
        };
        assert!(
            spots(sight_range - 0.2, 0.0, false) && !spots(sight_range + 0.2, 0.0, false),
            "{kind:?}"
        );
        for edge in [field_of_view / 2.0, -field_of_view / 2.0] {
            assert!(
                spots(10.0, edge * 0.97, false) && !spots(10.0, edge * 1.03, false),
                "{kind:?}"
            );
        }
        assert!(!spots(10.0, 0.0, true), "{kind:?}");
    }
}

#[test]
fn each_kind_closes_in_and_fires_only_within_the_range_of_its_gun() {
    for kind in EnemyKind::ALL {
        let Specs { sight_range, gun_range, .. } = *kind.specs();
        let mut game = hall(|base| base.add_hunter(kind, north(sight_range - 0.2)));
        hold_until(&mut game, STILL, 10.0, |game| enemy_fired(game.events()));
        assert!(
            (gun_range - 2.0..=gun_range).contains(&distance(&game)),
            "{kind:?} at {}",
            distance(&game)
        );
        hold_until(&mut game, STILL, 10.0, |game| game.walker().shield < MAX_SHIELD);
    }
}

#[test]
fn a_patroller_walks_its_route_to_and_fro() {
    for seed in 0..8 {
        let mut game = alone(seed, EnemyKind::Patroller);
        let [far, home] = enemy(&game).ai.route;
        assert!(far.distance(home) >= 8.0);
        for post in [far, home, far] {
            hold_until(&mut game, STILL, 40.0, |game| {
                sim::flat_distance(enemy(game).body.position, post) < 2.1
            });
        }
    }
}

#[test]
fn a_wanderer_roams_through_much_of_the_base() {
    for seed in 0..8 {
        let mut game = alone(seed, EnemyKind::Wanderer);
        let mut visited = vec![false; game.base.maze.cell_count()];
        for _ in 0..180 {
            hold(&mut game, STILL, 1.0);
            visited[game.base.maze.index(Cell::at(enemy(&game).body.position))] = true;
        }
        assert!(visited.iter().filter(|&&seen| seen).count() >= 14, "seed {seed}");
    }
}

#[test]
fn patrollers_and_wanderers_go_back_to_their_habit_when_they_lose_the_walker() {
    for kind in CALM_KINDS {
        let post = north(40.0);
        let mut game =
            hall(|base| base.add_enemy(kind, north(15.0), PI).ai.route = [post, north(20.0)]);
        game.base.enemies[0].ai.suspicion = 1.0;
        hold(&mut game, STILL, 0.5);
        assert_eq!(enemy(&game).ai_state(), AiState::Hunting);
        game.base.walker.body.position = vec3(2.0, 0.0, 2.0);
        let states = hold(&mut game, STILL, 9.0).into_iter().filter_map(|event| match event {
            Event::AiStateChanged { ai_state, .. } => Some(ai_state),
            _ => None,
        });
        assert_eq!(states.collect::<Vec<_>>(), [AiState::Searching, AiState::Calm], "{kind:?}");
        let goal_reached = |game: &Raid| match kind {
            EnemyKind::Patroller => enemy(game).body.position.distance(post) < 2.1,
            _ => enemy(game).body.position.distance(START) > 12.0,
        };
        hold_until(&mut game, STILL, 30.0, goal_reached);
    }
}

#[test]
fn one_that_has_landed_finds_a_walker_that_it_has_never_seen_anywhere_in_a_base() {
    for (seed, kind) in (0..12).zip([EnemyKind::Seeker, EnemyKind::Overseer].into_iter().cycle()) {
        let mut game = Raid::new(seed, Difficulty::Easy, 3);
        let lair = enemy(&game).body.position;
        game.base.enemies.clear();
        game.base.has_overseer = false;
        game.base.add_hunter(kind, lair);
        hold_until(&mut game, STILL, 120.0, |game| enemy_fired(game.events()));
    }
}

#[test]
fn one_that_is_hit_turns_toward_the_shot_and_comes_looking() {
    for kind in CALM_KINDS {
        let mut game =
            hall(|base| base.add_enemy(kind, north(30.0), 0.0).ai.route[0] = north(55.0));
        while enemy(&game).ai_state() == AiState::Calm {
            assert!(game.total().ticks < 300, "{kind:?} was never hit");
            let fire = game.base.shots.is_empty();
            game.tick(&Command { fire, yaw: angle::yaw_of(enemy(&game).eye() - START), ..STILL });
        }
        game.base.walker.body.position = vec3(2.0, 0.0, 2.0);
        hold_until(&mut game, STILL, 1.5, |game| {
            angle::wrap(enemy(game).yaw - angle::yaw_of(START - enemy(game).eye())).abs() < 0.15
        });
        hold_until(&mut game, STILL, 10.0, |game| enemy(game).body.position.distance(START) < 3.0);
        assert_eq!(enemy(&game).ai_state(), AiState::Searching);
    }
}

#[test]
fn slipping_past_behind_them_works_and_in_front_does_not() {
    for (kind, facing) in CALM_KINDS.into_iter().flat_map(|kind| [(kind, 0.0), (kind, PI)]) {
        let mut game = hall(|base| {
            let enemy = base.add_enemy(kind, north(8.0) + Vec3::X * 4.0, facing);
            enemy.ai.route[0] = enemy.body.position + angle::heading(facing) * 20.0;
        });
        hold(&mut game, Command { strafe: 1.0, ..STILL }, 1.2);
        assert!(game.walker().body.position.x > enemy(&game).body.position.x - 1.5);
        let noticed = enemy(&game).suspicion() > 0.0;
        assert_eq!(noticed, facing == PI, "{kind:?} facing {facing}");
    }
}

#[test]
fn a_first_hit_from_unseen_does_more_damage_and_earns_more_points() {
    let [behind, ahead] = [0.0, PI].map(|facing| {
        let mut game = hall(|base| {
            let ai = &mut base.add_enemy(EnemyKind::Patroller, north(10.0), facing).ai;
            (ai.route[0], ai.suspicion) = (north(50.0), facing / PI);
        });
        game.tick(&FIRE);
        hold(&mut game, STILL, 0.3);
        let damage = enemy(&game).specs().health - enemy(&game).health;
        while game.total().kills == 0 && game.phase() == Phase::Playing {
            game.tick(&Command { yaw: angle::yaw_of(enemy(&game).eye() - START), ..FIRE });
        }
        (damage, game.total().kill_points - game.base.tally.stealth_points)
    });
    assert_eq!(ahead, (BOLT_DAMAGE, 225));
    assert_eq!(behind, (BOLT_DAMAGE * AMBUSH_DAMAGE, 225 * AMBUSH_POINTS));
}

#[test]
fn the_last_two_come_hunting_and_the_overseer_lands_when_all_have_fallen() {
    let mut game = Raid::new(1, Difficulty::Easy, BASES);
    assert_eq!((game.base.enemies.len(), game.base.enemies_left()), (25, 26));
    for (left, hunters) in [(3, 0), (2, 2)] {
        game.base.enemies[left..].iter_mut().for_each(|enemy| enemy.health = 0.0);
        game.tick(&STILL);
        let hunting = game.base.enemies.iter().filter(|it| it.ai_state() == AiState::Hunting);
        assert_eq!(hunting.count(), hunters);
    }
    game.base.enemies.iter_mut().for_each(|enemy| enemy.health = 0.0);
    game.tick(&STILL);
    assert_eq!((game.phase(), enemy(&game).kind), (Phase::Playing, EnemyKind::Overseer));
    hold_until(&mut game, STILL, 20.0, |game| {
        game.base.shots.iter().any(|shot| shot.payload.is_rocket())
    });
    game.base.enemies[0].health = 0.0;
    game.tick(&STILL);
    assert_eq!(game.phase(), Phase::Won);
}
