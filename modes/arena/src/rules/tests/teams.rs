use super::TankKind::*;
use super::*;

/// The seats are blue and red in turn.
fn teams(rules: &str, tanks: &[(TankKind, f32, f32)]) -> Arena {
    staged_on(Field::open(Terrain::shaped(2.0, |_| 5.0), 1), &format!("rules={rules}"), tanks)
}

fn four(rules: &str) -> Arena {
    teams(rules, &[0.0, 20.0, 40.0, 60.0].map(|x| (Lynx, x, 0.0)))
}

impl Arena {
    /// Puts a tank somewhere for a tick, and returns what became of any flag.
    fn visit(&mut self, seat: Seat, place: Vec3) -> Option<FlagAction> {
        self.put(seat, place);
        self.play(&[], 1).into_iter().find_map(|event| match event {
            Event::Flag { action, .. } => Some(action),
            _ => None,
        })
    }
}

#[test]
fn no_shot_locks_or_harms_an_ally_and_a_kill_counts_for_the_team_after_its_killer_has_left() {
    let mut arena = teams("teams", &[(Bison, 0.0, 0.0), (Hornet, 0.0, -30.0), (Lynx, 0.0, -23.5)]);
    arena.play(&[CANNON], 3 * SECOND);
    assert_eq!((arena.score(1).deaths, arena.damage_to(2)), (1, 0));
    arena.set_occupant(0, Occupant::Empty);
    arena.options.limit = 1;
    arena.play(&[], 1);
    assert_eq!([2, 1].map(|seat| arena.outcome(seat)), [Outcome::Won, Outcome::Lost]);
}

#[test]
fn a_whole_team_wins_or_draws() {
    use Standing::*;
    for (scores, standings) in [([1, 2], [Lost, Won, Lost, Won]), ([2, 2], [Drawn; 4])] {
        let mut arena = four("flag");
        (arena.side_scores, arena.options.ticks) = (scores, 1);
        arena.tanks[0].as_mut().unwrap().score.points = 9;
        arena.play(&[], 1);
        assert_eq!([0, 1, 2, 3].map(|seat| arena.standing(seat).unwrap()), standings);
    }
}

#[test]
fn people_are_mixed_with_bots_or_all_against_them() {
    let mut seats = [Occupant::Bot; _];
    seats[..3].fill(Occupant::Person { pick: 0 });
    for (sides, blue) in [("mixed", vec![0, 2, 4, 6]), ("co-op", vec![0, 1, 2])] {
        let arena = Arena::new(&setup_with(1, seats, &format!("rules=teams sides={sides}")));
        assert_eq!(Vec::from_iter((0..MAX_PLAYERS).filter(|&it| arena.are_allies(0, it))), blue);
    }
}

#[test]
fn a_flag_is_captured_only_while_ones_own_is_home() {
    use FlagAction::*;
    let mut arena = four("flag");
    let [blue, red] = Side::ALL.map(|side| arena.base(side));
    assert_eq!([arena.visit(0, blue), arena.visit(0, red)], [None, Some(Taken)]);
    assert_eq!([arena.visit(1, blue), arena.visit(1, Vec3::Z * 50.0)], [Some(Taken), None]);
    assert_eq!(arena.visit(0, blue), None);
    arena.set_absent(1, true);
    assert_eq!(arena.visit(2, Vec3::Z * 55.0), Some(Returned));
    assert_eq!(arena.visit(0, blue), Some(Captured));
    assert_eq!(
        (arena.side_scores, arena.flags, arena.at(0).captures),
        ([1, 0], [Flag::Home; 2], 1)
    );
}

#[test]
fn a_carrier_who_is_destroyed_leaves_or_drops_out_lets_the_flag_fall_and_it_goes_home() {
    let endings: [fn(&mut Arena); 3] = [
        |arena| drop(arena.play(&[IDLE, CANNON], 4 * SECOND)),
        |arena| arena.set_occupant(0, Occupant::Empty),
        |arena| arena.set_absent(0, true),
    ];
    for end in endings {
        let mut arena = four("flag");
        arena.visit(0, arena.base(Side::Red));
        arena.visit(0, Vec3::new(20.0, 0.0, -30.0));
        end(&mut arena);
        arena.play(&[], 1);
        assert!(flat_distance(arena.flag_position(Side::Red), Vec3::new(20.0, 0.0, -30.0)) < 1.0);
        assert!(matches!(arena.flag(Side::Red), Flag::Dropped { .. }));
        arena.play(&[], FLAG_RETURN_TICKS);
        assert_eq!(arena.flag(Side::Red), Flag::Home);
    }
}

#[test]
fn bots_attack_defend_and_escort() {
    // Blue has an attacker, a defender and an escort, and red's tanks stand far off.
    let mut arena = teams("flag", &[0.0, 150.0, 20.0, 160.0, 40.0].map(|x| (Lynx, x, x / 2.0)));
    [2, 4].into_iter().for_each(|seat| arena.bots[seat] = Some(Bot::new(1, seat, &SKILLS[1])));
    [1, 3]
        .into_iter()
        .for_each(|seat| arena.tanks[seat].as_mut().unwrap().shielded_until = u32::MAX);
    let away = |arena: &Arena, seat, place| flat_distance(arena.at(seat).craft.position, place);
    let [blue, red] = Side::ALL.map(|side| arena.base(side));
    arena.visit(0, red);
    arena.visit(0, Vec3::new(-100.0, 0.0, -100.0));
    arena.play(&[], 15 * SECOND);
    assert!(away(&arena, 2, blue) < 50.0 && away(&arena, 4, arena.flag_position(Side::Red)) < 30.0);

    arena.set_occupant(0, Occupant::Bot);
    let events = arena.play(&[], 60 * SECOND);
    assert!(events.iter().any(|it| matches!(it, Event::Flag { action: FlagAction::Captured, .. })));
}
