//! Whole fights and whole matches.

use super::*;
use std::time::Instant;

/// Fights to the end, and gives the cost of what is left of each side, by its health.
fn fight(seed: u64, sides: [&[Kind]; 2], funds: u32) -> [f32; 2] {
    let mut war = field(seed);
    for (seat, kinds) in sides.into_iter().enumerate() {
        let mut left = funds as i32;
        let bought = kinds.iter().copied().cycle().take_while(|kind| {
            left -= kind.specs().cost as i32;
            left >= 0
        });
        let side = Vec3::X * if (seat as u64 + seed).is_multiple_of(2) { 260.0 } else { -260.0 };
        war.deploy(seat, bought, FIELD + side, FIELD);
    }
    for _ in 0..180 {
        for seat in 0..2 {
            let enemy = war.members(1 - seat, Squad::ALL).next().map(|unit| Target::Unit(unit.id));
            enemy.into_iter().for_each(|enemy| {
                war.apply_order(seat, Order::Assign(Squad::ALL, Task::Attack(enemy)))
            });
        }
        war.run(SECOND);
        if war.army(0).is_empty() || war.army(1).is_empty() {
            break;
        }
    }
    let worth = |unit: &Unit| unit.condition() * unit.kind.specs().cost as f32;
    [0, 1].map(|seat| war.members(seat, Squad::ALL).map(worth).sum())
}

#[test]
fn each_kind_beats_one_other_of_the_same_cost() {
    for (kind, seed) in Kind::ALL.into_iter().flat_map(|kind| [1, 2].map(|seed| (kind, seed))) {
        let left = fight(seed, [&[kind], &[kind.prey()]], 1320);
        println!("{kind:?} against {:?}: {left:?}", kind.prey());
        assert!(left[0] > 500.0 && left[1] == 0.0, "{kind:?}, seed {seed}: {left:?}");
    }
}

fn mixed_forces_win(seeds: std::ops::Range<u64>, funds: u32) {
    let mut losses = 0;
    for (kind, seed) in seeds.flat_map(|seed| Kind::ALL.map(|kind| (kind, seed))) {
        let left = fight(seed, [&Kind::ALL, &[kind]], funds);
        println!("mixed against {kind:?}, {funds} each, seed {seed}: {left:?}");
        losses += u32::from(left[1] > 0.0);
    }
    assert_eq!(losses, 0);
}

#[test]
fn no_single_kind_beats_a_mixed_force_of_the_same_cost() {
    mixed_forces_win(1..3, 1320);
}

#[test]
#[ignore = "takes a minute"]
fn no_single_kind_beats_a_mixed_force_of_any_size_on_any_ground() {
    [660, 1320, 3300].into_iter().for_each(|funds| mixed_forces_win(1..6, funds));
}

fn play(seed: u64, bots: usize, difficulty: Difficulty, autopilot: bool) -> War {
    let mut war = War::new(&setup(seed, bots, difficulty));
    let mut bot = Bot::autopilot(&war, 0);
    while war.verdict().is_none() && war.is_in_the_war(0) {
        bot.orders(&war).filter(|_| autopilot).for_each(|order| war.apply_order(0, order));
        war.run(1);
    }
    println!(
        "seed {seed}, {difficulty:?}: {:?} at {} s, {:?}",
        war.verdict(),
        war.now() / SECOND,
        war.score(0)
    );
    war
}

#[test]
fn the_autopilot_razes_an_easy_opponent_and_a_player_who_does_nothing_is_razed() {
    let [played, idle] = [true, false].map(|autopilot| play(1, 1, Difficulty::Easy, autopilot));
    assert_eq!((played.verdict(), played.is_in_the_war(1)), (Some(Verdict::Winner(0)), false));
    assert_eq!((idle.verdict(), idle.is_in_the_war(0)), (Some(Verdict::Winner(1)), false));
    assert!(played.army(1).is_empty(), "an army falls with its headquarters");
}

#[test]
#[ignore = "takes a minute"]
fn whole_wars() {
    let wins = |difficulty, autopilot| {
        (1..=20)
            .filter(|&seed| {
                play(seed, 1, difficulty, autopilot).verdict() == Some(Verdict::Winner(0))
            })
            .count()
    };
    let played = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard].map(|it| wins(it, true));
    let idle = wins(Difficulty::Easy, false);
    println!("of 20, the autopilot wins {played:?}, and an idle player {idle}");
    assert!(played[0] >= 15 && played[2] < played[0] && idle == 0);
}

#[test]
fn a_seed_gives_the_same_war_every_time() {
    let hash = |seed| {
        let mut war = War::new(&setup(seed, 7, Difficulty::Hard));
        war.deploy_battles(60);
        war.run(5 * SECOND);
        war.state_hash()
    };
    assert_eq!(hash(3), hash(3));
    assert_ne!(hash(3), hash(4));
}

#[test]
fn when_time_is_up_the_soundest_headquarters_wins() {
    for (dent, verdict) in [(1, Verdict::Winner(1)), (0, Verdict::Draw)] {
        let mut war = plain();
        war.apply_damage(Target::Site(0), dent, 1);
        war.now = war.options.ticks - 2;
        war.run(1);
        assert_eq!(war.verdict(), None);
        war.run(1);
        assert_eq!(war.verdict(), Some(verdict));
    }
}

#[test]
fn a_computer_takes_over_from_a_person_who_leaves() {
    let mut war = plain();
    war.set_occupant(1, Occupant::Empty);
    war.run(30 * SECOND);
    assert!(war.army(0).is_empty() && !war.army(1).is_empty());
}

#[test]
fn the_lesson_takes_a_brisk_pupil_about_two_minutes() {
    for (seed, bots) in [(1, 1), (2, 7)] {
        let mut war = War::new(&setup(seed, bots, Difficulty::Hard));
        let (mut tutorial, mut steps) = (Tutorial::begin(&mut war), vec![Step::Look]);
        let mut read_at = 6 * SECOND;
        while tutorial.step() != Step::Done {
            assert!(war.now() < 150 * SECOND, "stuck at {:?}", tutorial.step());
            let place = tutorial.subject(&war).unwrap_or(war.sites[0].position).into();
            let order = match tutorial.step() {
                Step::Build => Order::Build { kind: Kind::Helicopter, at: place, rally: place },
                Step::Capture => Order::Assign(Squad::ALL, Task::Move(place)),
                Step::Defend => Order::Assign(Squad::ALL, Task::AttackMove(place)),
                Step::Raze => {
                    let mut enemies = war.enemy_headquarters(0);
                    Order::Assign(
                        Squad::ALL,
                        Task::Attack(enemies.find(|it| it.1.condition() < 1.0).unwrap().0),
                    )
                }
                _ => Order::Launch(Squad::ALL),
            };
            if war.now() == read_at || war.now() > read_at && tutorial.step() == Step::Steer {
                war.apply_order(0, order);
            }
            let acts = war.now() >= read_at;
            let first = war.members(0, Squad::ALL).map(|unit| unit.id).next();
            match first {
                Some(unit) if acts && tutorial.step() == Step::Steer => {
                    war.run_steering(1, unit, Vec3::Z)
                }
                _ => war.run(1),
            }
            let input = if acts {
                TutorialInput { flew: true, sent: true, selection: Squad::ALL }
            } else {
                TutorialInput::default()
            };
            if tutorial.tick(&mut war, input) {
                steps.push(tutorial.step());
                read_at = war.now() + 6 * SECOND;
            }
        }
        println!("the lesson took {} s", war.now() / SECOND);
        assert_eq!(steps, Step::ALL);
    }
}

#[test]
#[ignore = "a measurement, for a quiet machine"]
fn ten_times_the_units_cost_at_most_twelve_times_the_time() {
    let microseconds = |units: usize| {
        let mut war = War::new(&setup(1, 7, Difficulty::Normal));
        war.players.iter_mut().for_each(|player| (player.funds, player.bot) = (0, None));
        war.deploy_battles(units);
        let time = |_| {
            let start = Instant::now();
            war.run(1);
            let taken = start.elapsed();
            // Nobody dies, so that the count holds.
            war.slots().for_each(|slot| war.units[slot].health = 100_000);
            taken.as_secs_f32() * 1e6
        };
        (0..10 * SECOND).map(time).collect::<Vec<_>>()
    };
    let ratios = [20, MAX_UNITS as usize * MAX_PLAYERS / 10].map(|few| {
        // Every run is the same, so each tick's least time is free of interruptions.
        let least = |units| {
            let runs = [(); 3].map(|()| microseconds(units));
            let ticks = (0..runs[0].len()).map(|it| runs[0][it].min(runs[1][it]).min(runs[2][it]));
            ticks.sum::<f32>() / runs[0].len() as f32
        };
        let [small, large] = [few, 10 * few].map(least);
        println!("a tick of {few} units: {small:.1} µs; of ten times as many: {large:.1} µs");
        large / small
    });
    assert!(ratios.iter().all(|&ratio| ratio <= 12.0), "{ratios:?}");
}

#[test]
fn eight_rich_computers_field_over_two_hundred_units() {
    let mut setup = Setup { seats: [Occupant::Bot; _], ..setup(1, 7, Difficulty::Hard) };
    setup.options[0] = 3;
    let mut war = War::new(&setup);
    let counts = (0..40).map(|_| {
        war.run(SECOND);
        war.units().count()
    });
    let most = counts.max().unwrap();
    assert!(most > 200, "{most}");
}

#[test]
fn no_step_of_the_lesson_passes_without_what_it_asks_for() {
    let mut war = War::new(&setup(1, 1, Difficulty::Easy));
    let mut tutorial = Tutorial::begin(&mut war);
    let home = war.sites[0].position.into();
    war.run(1);
    for step in &Step::ALL[..Step::ALL.len() - 2] {
        let unit = war.members(0, Squad::ALL).next().unwrap().id;
        // The player is at the controls, but does not click.
        let run = |war: &mut War| match step {
            Step::Steer => war.run_steering(1, unit, Vec3::ZERO),
            _ => war.run(1),
        };
        if *step == Step::Defend {
            war.deploy(0, [Kind::Helicopter; 3], tutorial.subject(&war).unwrap(), Vec3::ZERO);
        }
        for _ in 0..20 * SECOND {
            run(&mut war);
            assert!(
                !tutorial.tick(&mut war, TutorialInput::default()),
                "{step:?} passed by itself"
            );
        }
        let place = tutorial.subject(&war).map_or(home, MapPoint::from);
        let order = match step {
            Step::Build => Order::Build { kind: Kind::Tank, at: home, rally: home },
            Step::Steer => Order::Launch(Squad::of(unit)),
            _ => Order::Assign(Squad::ALL, Task::AttackMove(place)),
        };
        war.apply_order(0, order);
        let input = TutorialInput { flew: true, sent: true, selection: Squad::ALL };
        let passes = |_| {
            run(&mut war);
            tutorial.tick(&mut war, input)
        };
        assert!((0..60 * SECOND).any(passes), "stuck at {step:?}");
    }
}
