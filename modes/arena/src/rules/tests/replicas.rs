use super::*;
use level::terrain::TreeState;
use sim::multiplayer::Key;
use sim::testing::{copy_snapshot, tick_on_garbage};

fn snapshot(arena: &Arena, replica: &mut Arena) {
    replica.begin_replica_tick(arena.now);
    copy_snapshot(arena, 0, replica, arena.now);
}

#[test]
fn half_a_second_of_prediction_stays_near_the_truth_through_a_fight() {
    const LEAD: usize = 28;
    let mut setup = setup(2, [Occupant::Bot; _]);
    setup.seats[0] = Occupant::Person { pick: 0 };
    let (mut arena, mut replica) = (Arena::new(&setup), Arena::new(&setup));
    let mut pilot = Bot::new(2, 0, &SKILLS[2]);
    let (mut own, mut others) = (Vec::new(), Vec::new());
    for _ in 0..250 {
        snapshot(&arena, &mut replica);
        for _ in 0..LEAD {
            let command = Arena::unpack(&Arena::pack(&pilot.command(&arena)));
            arena.play(&[command], 1);
            replica.predict(0, Some(&command), false);
            (1..MAX_PLAYERS).for_each(|seat| replica.extrapolate(seat as Key, 1));
        }
        for key in 0..MAX_PLAYERS as Key {
            if let Some((real, shown)) = arena.pose(key).zip(replica.pose(key)) {
                let errors = if key == 0 { &mut own } else { &mut others };
                errors.push(real.position.distance(shown.position));
            }
        }
    }
    own.sort_by(f32::total_cmp);
    others.sort_by(f32::total_cmp);
    assert!(own[own.len() * 98 / 100] < 0.1, "{:?}", &own[own.len() - 9..]);
    assert!(others[others.len() / 2] < 1.5, "{}", others[others.len() / 2]);
}

#[test]
fn a_late_joiner_learns_the_scores_the_ending_and_which_trees_have_burnt() {
    let setup = setup_with(4, [Occupant::Bot; _], "kills=5");
    let (mut arena, mut replica) = (Arena::new(&setup), Arena::new(&setup));
    while arena.verdict().is_none() {
        arena.play(&[], 1);
    }
    snapshot(&arena, &mut replica);
    assert_eq!((replica.verdict(), replica.ticks_left()), (arena.verdict(), arena.ticks_left()));
    assert!((0..MAX_PLAYERS).all(|seat| replica.score(seat) == arena.score(seat)));
    assert_eq!(replica.pickups().count(), arena.pickups().count());
    let lives = |it: &Arena| {
        (0..it.forest.trees().len()).map(|tree| it.forest.state(tree)).collect::<Vec<_>>()
    };
    assert!(
        lives(&replica).contains(&TreeState::Dead)
            && replica.forest.burnt() == arena.forest.burnt()
    );
}

#[test]
fn a_replica_follows_the_teams_their_scores_and_their_flags() {
    let setup = setup_with(1, [Occupant::Bot; _], "rules=flag sides=mixed captures=1");
    let (mut arena, mut replica) = (Arena::new(&setup), Arena::new(&setup));
    while arena.verdict().is_none() {
        arena.play(&[], SECOND / 2);
        snapshot(&arena, &mut replica);
        for side in Side::ALL {
            assert!(replica.flag_position(side).distance(arena.flag_position(side)) < 0.2);
            assert_eq!(replica.side_score(side), arena.side_score(side));
        }
    }
    let known =
        |it: &Arena, seat| (it.side(seat), it.score(seat), it.at(seat).captures, it.standing(seat));
    assert!((0..MAX_PLAYERS).all(|seat| known(&replica, seat) == known(&arena, seat)));
}

#[test]
fn a_replica_shows_shots_at_once_and_they_do_no_harm() {
    let mut replica = on_a_plain(&[(TankKind::Lynx, 0.0, 0.0), (TankKind::Lynx, 0.0, -30.0)]);
    replica.predict(0, Some(&CANNON), false);
    assert!(replica.shots.is_empty());
    replica.predict(0, Some(&CANNON), true);
    replica.apply_event(Event::Fired { seat: 1, weapon: Weapon::Rocket });
    assert_eq!((replica.shots.len(), replica.events.len()), (2, 2));
    let struck = (1..SECOND).any(|tick| {
        replica.begin_replica_tick(tick);
        matches!(replica.events[..], [Event::Impact(Impact { struck: Struck::Tank(1), .. })])
    });
    assert!(struck && replica.damage_to(1) == 0);
}

#[test]
fn a_replica_survives_any_record_and_any_event() {
    let invalid = Setup { options: [u8::MAX; _], ..setup(1, [Occupant::Bot; _]) };
    let built = setup_with(1, [Occupant::Bot; _], "rules=flag map=market");
    let (mut replicas, mut rng) = ([invalid, built].map(|it| Arena::new(&it)), Rng::new(1, 0));
    let mut pilot = Bot::new(1, 0, &SKILLS[2]);
    for turn in 0..6000 {
        let replica = &mut replicas[turn / 3000];
        tick_on_garbage(replica, 21, &mut rng);
        pilot.command(replica);
        assert!(replica.standing(0).is_some() == replica.verdict().is_some());
        let seat = rng.int(0, 12) as Seat;
        replica.apply_event(Event::Fired { seat, weapon: Weapon::Rocket });
        assert!(replica.tanks().all(|(_, tank)| tank.craft.position.is_finite()));
    }
}
