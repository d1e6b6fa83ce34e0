use super::*;
use sim::World;
use sim::rng::Rng;

const HALF_AN_HOUR: u32 = 1800 * TICKS_PER_SECOND;

fn finish(mut game: Raid, mut player: impl FnMut(&Raid) -> Command) -> Raid {
    for _ in 0..HALF_AN_HOUR {
        if matches!(game.phase(), Phase::Won | Phase::Lost) {
            break;
        }
        game.tick(&player(&game));
    }
    game
}

fn autoplay(seed: u64, difficulty: Difficulty) -> Raid {
    let mut pilot = Autopilot::new(seed);
    finish(Raid::new(seed, difficulty, 1), |game| pilot.command(game))
}

#[test]
fn the_autopilot_takes_all_three_bases_on_easy_and_does_worse_on_hard() {
    let [easy, hard] = [Difficulty::Easy, Difficulty::Hard].map(|difficulty| {
        let games: Vec<Raid> = (1..=20).map(|seed| autoplay(seed, difficulty)).collect();
        assert!(
            games.iter().all(|game| matches!(game.phase(), Phase::Won | Phase::Lost)),
            "a game stalled"
        );
        games.iter().filter(|game| game.phase() == Phase::Won && game.total().kills == 66).count()
    });
    assert!(easy >= 18 && hard + 5 <= easy, "{easy} wins on easy and {hard} on hard");
}

#[test]
fn a_player_who_does_nothing_loses() {
    for seed in 1..=20 {
        let game =
            finish(Raid::new(seed, Difficulty::Easy, 1), |_| Command { advance: true, ..STILL });
        assert_eq!(game.phase(), Phase::Lost, "seed {seed}");
    }
}

#[test]
fn every_base_has_every_kind_and_none_of_them_sees_the_walker_land() {
    for (seed, level) in (0..200).flat_map(|seed| (1..=BASES).map(move |level| (seed, level))) {
        let game = Raid::new(seed, Difficulty::Hard, level);
        let base = game.base();
        for kind in [EnemyKind::Patroller, EnemyKind::Wanderer, EnemyKind::Seeker] {
            assert!(base.enemies.iter().any(|enemy| enemy.kind == kind));
        }
        assert!(
            !base.enemies.iter().any(|enemy| enemy.sees(&base.walker, &base.world)),
            "seed {seed}"
        );
    }
}

#[test]
fn a_new_walker_is_usually_left_alone_by_all_but_seekers() {
    let disturbed = (0..40).filter(|&seed| {
        let mut game = Raid::new(seed, Difficulty::Normal, 1);
        game.base.enemies.retain(|enemy| !enemy.kind.always_hunts());
        enemy_fired(&hold(&mut game, STILL, 10.0))
    });
    assert!(disturbed.clone().count() <= 12, "{:?}", Vec::from_iter(disturbed));
}

#[test]
fn a_resumed_base_plays_out_as_the_one_that_was_saved() {
    let (mut game, mut pilot) = (Raid::new(3, Difficulty::Easy, 1), Autopilot::new(3));
    while game.level() == 1 {
        assert!(game.total().ticks < HALF_AN_HOUR && game.phase() != Phase::Lost);
        game.tick(&pilot.command(&game));
    }
    let mut resumed = Raid::resume(3, Difficulty::Easy, 2, &game.carried());
    assert!(resumed.total().time_bonus > 0 && resumed.total().accuracy_bonus > 0);
    let start = game.state_hash();
    for _ in 0..1800 {
        let command = pilot.command(&game);
        game.tick(&command);
        resumed.tick(&command);
    }
    assert!(resumed.state_hash() == game.state_hash() && game.state_hash() != start);
}

#[test]
fn wild_commands_never_put_anything_in_a_wall_or_out_of_the_base() {
    for seed in 0..6 {
        let (mut game, mut rng) = (Raid::new(seed, Difficulty::Easy, 3), Rng::new(seed, 7));
        let mut command = STILL;
        for tick in 0..6000 {
            if tick % 25 == 0 {
                let [forward, strafe, yaw, pitch] = [(); 4].map(|()| wild_number(&mut rng, 3.0));
                let [fire, rocket, dash] = [(); 3].map(|()| rng.chance(0.4));
                command =
                    Command { forward, strafe, yaw, pitch, fire, rocket, dash, advance: true };
            }
            game.tick(&command);
            let Base { maze, world, walker, enemies, .. } = game.base();
            let bodies = enemies.iter().map(|enemy| (enemy.body.position, enemy.specs().radius));
            for (position, radius) in bodies.chain([(walker.body.position, WALKER_RADIUS)]) {
                assert!(
                    position.is_finite() && maze.contains(Cell::at(position)),
                    "seed {seed}: {position}"
                );
                assert!(
                    world.wall_overlap(position, radius - 0.05).is_none(),
                    "seed {seed}: {position}"
                );
            }
        }
    }
}
