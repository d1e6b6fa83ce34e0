use super::*;
use infiltrator::{gives_away, silent_way};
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

/// Tells whether the search finds a silent way. That is played from the start in a new game, and must
/// score more than the autopilot does.
fn has_better_quiet_way(seed: u64, difficulty: Difficulty, level: u8) -> bool {
    let case = format!("seed {seed}, {difficulty:?}, base {level}");
    let (mut quiet, mut loud) =
        (Raid::new(seed, difficulty, level), Raid::new(seed, difficulty, level));
    let Some(way) = silent_way(&quiet) else {
        println!("{case}: no silent way was found");
        return false;
    };
    for command in way {
        quiet.tick(&command);
        assert!(!quiet.events().iter().any(gives_away), "{case}");
    }
    let Tally { eluded, alarms, .. } = quiet.base.tally;
    assert!(quiet.phase().is_cleared() && quiet.walker().has_left, "{case}");
    assert_eq!((eluded as usize, alarms), (loud.base.enemies.len(), 0), "{case}");

    // However many walkers it takes.
    loud.progress.has_endless_lives = true;
    let mut pilot = Autopilot::new(seed);
    while !loud.phase().is_cleared() {
        assert!(loud.total().ticks < HALF_AN_HOUR, "{case} stalled");
        loud.tick(&pilot.command(&loud));
    }
    let [quiet, loud] = [quiet, loud].map(|game| *game.stats());
    println!(
        "{case}: {} quietly in {:.0} s with {} takedowns, and {} loudly in {:.0} s",
        quiet.score(),
        quiet.seconds(),
        quiet.kills,
        loud.score(),
        loud.seconds()
    );
    assert!(quiet.score() > loud.score(), "{case}");
    true
}

#[test]
fn each_base_has_a_quiet_way_that_scores_more_than_a_loud_one() {
    assert!((1..=BASES).all(|level| has_better_quiet_way(1, Difficulty::Normal, level)));
}

#[test]
#[ignore = "it plays 120 raids"]
fn the_autopilot_wins_three_raids_in_four_on_normal_and_some_on_hard() {
    let wins = Difficulty::ALL.map(|difficulty| {
        let (mut wins, mut deaths, mut spotted, mut ticks, mut alarms) = (0, [0; 3], 0, 0, 0);
        for seed in 1..=40 {
            let mut pilot = Autopilot::new(seed);
            let game = finish(Raid::new(seed, difficulty, 1), |game| {
                let has_died = game.events().contains(&Event::WalkerDestroyed);
                deaths[usize::from(game.level() - 1)] += u32::from(has_died);
                spotted += u32::from(game.base.enemies.iter().any(Enemy::has_spotted));
                pilot.command(game)
            });
            assert!(matches!(game.phase(), Phase::Won | Phase::Lost), "seed {seed} stalled");
            deaths[usize::from(game.level() - 1)] += u32::from(game.phase() == Phase::Lost);
            (ticks, alarms) = (ticks + game.total().ticks, alarms + game.total_tally().alarms);
            wins += u32::from(game.phase() == Phase::Won);
        }
        let (share, seconds) = (100 * u64::from(spotted) / u64::from(ticks), ticks / TICKS_PER_SECOND / 40);
        println!("{difficulty:?}: {wins} of 40 won; deaths by base {deaths:?}; {alarms} alarms; spotted {share}% of the time; {seconds} s each");
        wins
    });
    assert!(
        wins[0] >= 38 && (30..=36).contains(&wins[1]) && (4..=16).contains(&wins[2]),
        "{wins:?}"
    );
}

#[test]
#[ignore = "it searches 60 bases"]
fn a_silent_way_is_found_in_every_base_on_normal_and_most_on_hard() {
    let found = [(2, Difficulty::Normal), (1, Difficulty::Hard)].map(|(first, difficulty)| {
        let bases = (first..=20).step_by(2).flat_map(|seed| (1..=BASES).map(move |it| (seed, it)));
        bases.filter(|&(seed, level)| has_better_quiet_way(seed, difficulty, level)).count()
    });
    assert!(found[0] == 30 && found[1] >= 27, "{found:?} of 30");
}

#[test]
fn a_player_who_does_nothing_loses() {
    for seed in 1..=6 {
        let game =
            finish(Raid::new(seed, Difficulty::Easy, 1), |_| Command { advance: true, ..STILL });
        assert_eq!(game.phase(), Phase::Lost, "seed {seed}");
    }
}

#[test]
fn every_base_has_every_kind_and_none_of_them_sees_the_walker_land() {
    for (seed, level) in (0..60).flat_map(|seed| (1..=BASES).map(move |level| (seed, level))) {
        let game = Raid::new(seed, Difficulty::Hard, level);
        let base = game.base();
        for kind in [EnemyKind::Patroller, EnemyKind::Wanderer, EnemyKind::Seeker] {
            assert!(base.enemies.iter().any(|enemy| enemy.kind == kind));
        }
        let kinds = Vec::from_iter(base.devices.iter().map(|device| device.kind));
        assert!(
            kinds.starts_with(&DeviceKind::INSTALLATIONS) && kinds.len() >= 3 + 4,
            "seed {seed}"
        );
        assert_eq!(base.devices[0].position.y, level::maze::GALLERY_HEIGHT, "seed {seed}");
        assert!(
            !base.enemies.iter().any(|enemy| enemy.sees(&base.walker, &base.world)),
            "seed {seed}"
        );
    }
}

#[test]
fn a_new_walker_is_usually_left_alone_for_a_while() {
    let disturbed = (0..40).filter(|&seed| {
        let mut game = Raid::new(seed, Difficulty::Normal, 1);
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
                command = Command {
                    forward,
                    strafe,
                    yaw,
                    pitch,
                    fire,
                    rocket,
                    dash,
                    advance: true,
                    choose: 0,
                };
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
