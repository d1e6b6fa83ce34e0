use super::*;

/// Plays to the end. The first seat is driven with `skill`, or not at all; the rest are bots.
fn whole_match(seed: u64, skill: Option<&'static Skill>, bots: u8) -> Arena {
    let skill_choice = format!("skill={}", SKILLS[usize::from(bots)].name);
    let mut setup = setup_with(seed, [Occupant::Bot; _], &skill_choice);
    setup.seats[0] = Occupant::Person { pick: seed as u8 % 3 };
    let mut arena = Arena::new(&setup);
    let mut pilot = skill.map(|skill| Bot::new(seed, 0, skill));
    while arena.verdict().is_none() {
        let mut inputs = [None; _];
        inputs[0] = pilot.as_mut().map(|pilot| pilot.command(&arena));
        arena.tick(&inputs);
    }
    arena
}

#[test]
fn a_good_driver_beats_easy_bots_in_any_tank_and_an_idle_one_loses() {
    for seed in 0..3 {
        let arena = whole_match(seed, Some(&SKILLS[2]), 0);
        assert_eq!(arena.verdict(), Some(Verdict::Winner(0)), "seed {seed}");
        assert_eq!(arena.score(0).kills, arena.options.limit);
    }
    let arena = whole_match(3, None, 1);
    assert!(arena.ranking().last() == Some(0) && arena.score(0).deaths > 0);
    assert!(arena.forest.burnt().iter().any(|&word| word != 0));
}

#[test]
fn bots_are_fighting_within_seconds_and_a_seed_repeats_exactly() {
    let [first, again, other] = [5, 5, 6].map(|seed| {
        let mut arena = Arena::new(&setup(seed, [Occupant::Bot; _]));
        let events = arena.play(&[], COUNTDOWN_TICKS + 20 * SECOND);
        assert!(events.iter().any(|event| matches!(event, Event::Killed { .. })));
        arena.state_hash()
    });
    assert!(first == again && first != other);
}

#[test]
fn when_time_is_up_the_leader_wins_or_a_tie_is_a_draw_and_then_the_scores_stand() {
    for (opening, verdict) in [(CANNON, Verdict::Winner(0)), (IDLE, Verdict::Draw)] {
        let mut arena = on_a_plain(&[(TankKind::Bison, 0.0, 0.0), (TankKind::Hornet, 0.0, -30.0)]);
        arena.options.ticks = 4 * SECOND;
        arena.play(&[opening], 4 * SECOND - 1);
        assert_eq!((arena.verdict(), arena.ticks_left()), (None, 1));
        arena.play(&[], 1);
        let scores = [0, 1].map(|seat| arena.score(seat));
        arena.set_occupant(0, Occupant::Empty);
        arena.play(&[CANNON], 5 * SECOND);
        assert_eq!(
            (arena.verdict(), [0, 1].map(|seat| arena.score(seat))),
            (Some(verdict), scores)
        );
    }
}

#[test]
fn a_draw_is_only_for_those_who_share_the_lead() {
    use Standing::*;
    for (kills, standings) in [
        ([0, 5, 5, 5], [Lost, Drawn, Drawn, Drawn]),
        ([5, 5, 4, 0], [Drawn, Drawn, Lost, Lost]),
        ([4, 4, 5, 0], [Lost, Lost, Won, Lost]),
        ([0; 4], [Drawn; 4]),
    ] {
        let mut arena = on_a_plain(&[0.0, 20.0, 40.0, 60.0].map(|x| (TankKind::Lynx, x, 0.0)));
        arena.options.ticks = 1;
        for (tank, kills) in arena.tanks.iter_mut().flatten().zip(kills) {
            (tank.score.kills, tank.score.points) = (kills, kills as i32);
        }
        arena.play(&[], 1);
        assert_eq!([0, 1, 2, 3].map(|seat| arena.standing(seat).unwrap()), standings);
    }
}

#[test]
fn during_the_countdown_tanks_aim_but_neither_move_nor_fire_and_the_clock_waits() {
    let mut arena = Arena::new(&setup(1, [Occupant::Person { pick: 0 }; _]));
    let (start, eager) = (arena.at(0), Command { forward: 1, yaw: 1.0, ..CANNON });
    arena.play(&[eager], COUNTDOWN_TICKS);
    assert_eq!((arena.at(0).craft, arena.at(0).shots, arena.at(0).aim), (start.craft, 0, 1.0));
    assert_eq!(arena.ticks_left(), arena.options.ticks);
    arena.play(&[eager], 1);
    assert!(arena.at(0).shots == 1 && arena.at(0).craft.speed() > 0.0);
}

#[test]
#[ignore = "prints the balance over 60 matches"]
fn balance() {
    for bots in 0..3 {
        let (mut wins, mut seconds, mut kills) = (0, 0, [[0; 2]; 3]);
        for seed in 0..20 {
            let arena = whole_match(seed, Some(&SKILLS[2]), bots);
            wins += u32::from(arena.verdict() == Some(Verdict::Winner(0)));
            seconds += arena.now / SECOND;
            for (_, tank) in arena.tanks().skip(1) {
                kills[tank.kind as usize][0] += tank.score.kills;
                kills[tank.kind as usize][1] += tank.score.deaths;
            }
        }
        println!(
            "skill {bots}: {wins} of 20 won, {} s each, kills and deaths {kills:?}",
            seconds / 20
        );
        assert!(bots > 0 || wins >= 18);
    }
}
