use super::*;
use level::maze::Side;

const FLASHLIGHT: Command = Command { toggle_flashlight: true, ..Command::IDLE };

#[test]
fn a_right_piece_is_kept_and_scores_and_a_wrong_one_costs() {
    let mut game = Deadline::staged();
    assert_eq!(game.gather(Kind::Right(1)), [Event::Took { piece: 0, points: 100 }]);
    assert_eq!(game.gather(Kind::Wrong(0)), [Event::Took { piece: 1, points: -75 }]);
    assert_eq!((game.inventory().collect::<Vec<_>>(), game.score.total()), (vec!["Bee"], 225));
    assert_eq!([game.click(0), game.click(1)], [[], []], "a piece is taken only once");

    (0..5).for_each(|_| drop(game.gather(Kind::Wrong(0))));
    assert_eq!((game.score.total(), game.score.mistakes), (0, 6));
}

#[test]
fn the_last_right_piece_wins_and_spare_time_scores() {
    let mut game = Deadline::staged();
    game.wait(10.0);
    for answer in 0..3 {
        assert_eq!(game.phase(), Phase::Playing);
        game.gather(Kind::Right(answer));
    }
    assert_eq!(
        (game.phase(), game.score.total(), game.score.grade()),
        (Phase::Won, 500 + 2 * 170, "A+")
    );
    assert!(!game.can_leave());
    game.wait(300.0);
    assert!(game.can_leave() && game.phase() == Phase::Won && game.seconds_left() == 170);
}

#[test]
fn the_nearest_thing_under_the_pointer_gets_the_click() {
    let mut game = Deadline::staged();
    let far = game.put(Kind::Right(0), near(0.0, 9.0));
    let nearer = game.put(Kind::Wrong(0), near(0.0, 6.0));
    game.put_villain(near(0.0, 4.0), 0.0);
    assert_eq!((game.click(far), game.pointed().target), (vec![], Target::Villain(0)));
    game.villains.clear();
    assert!(matches!(game.click(far)[..], [Event::Took { piece, .. }] if piece == nearer));
    assert!(matches!(game.click(far)[..], [Event::Took { piece, .. }] if piece == far));
}

#[test]
fn a_wall_blocks_the_click() {
    let mut game = Deadline::staged();
    let piece = game.put(Kind::Right(0), near(0.0, 6.0));
    let mut walled = game.clone();
    walled.build_wall(Cell::new(2, 2), Side::North);
    assert_eq!((walled.click(piece), walled.pointed().target), (vec![], Target::Building));
    assert_eq!(game.click(piece).len(), 1);
}

#[test]
fn a_bigger_student_reaches_farther() {
    let mut game = Deadline::staged();
    let piece = game.put(Kind::Right(0), near(11.0, 0.0));
    assert_eq!(game.click(piece), [Event::Refused(Refusal::OutOfReach)]);
    game.gather(Kind::Bigger);
    game.wait(1.0);
    assert_close(game.student.eye().y, EYE_HEIGHT * 1.25);
    game.click(piece);
    assert_eq!(game.inventory().len(), 1);
}

#[test]
fn special_pieces_add_up_to_a_limit_and_leave_the_score_alone() {
    let mut game = Deadline::staged();
    assert_close(game.top_speed(), 6.0);
    game.gather(Kind::Faster);
    assert_close(game.top_speed(), 7.2);
    for kind in [Kind::Bigger, Kind::Faster].repeat(5) {
        game.gather(kind);
    }
    assert_close(game.top_speed(), 9.0);
    assert_eq!(
        (game.student.full_size, game.score.total(), game.inventory().len()),
        (1.55, 200, 0)
    );
}

#[test]
fn the_flashlight_shows_only_what_it_falls_on_and_costs_points() {
    let mut game = Deadline::staged();
    game.build_wall(Cell::new(2, 1), Side::North);
    for spot in [near(1.5, 7.0), near(7.0, 4.0), near(0.0, -5.0), near(0.0, 14.0)] {
        game.put(Kind::Right(0), spot);
    }
    let shown =
        |game: &Deadline| -> Vec<bool> { game.pieces.iter().map(|it| it.revealed > 0.0).collect() };
    game.wait(1.0);
    assert_eq!((shown(&game), game.score.total()), (vec![false; 4], 200));
    game.once(FLASHLIGHT);
    game.wait(4.0);
    assert_eq!(
        (shown(&game), game.score.total()),
        (vec![true, false, false, false], 200 - 10 - 4 * 5)
    );
    game.once(FLASHLIGHT);
    game.wait(2.0);
    assert_eq!((shown(&game), game.score.total()), (vec![false; 4], 170));
}

#[test]
fn the_flashlight_goes_out_with_the_last_point() {
    let mut game = Deadline::staged();
    game.once(FLASHLIGHT);
    let refused = Event::Refused(Refusal::NoPointsForLight);
    assert_eq!(game.wait(40.0), [Event::Flashlight { on: false }, refused]);
    assert_eq!((game.once(FLASHLIGHT), game.score.total(), game.beam()), (vec![refused], 0, None));
}

#[test]
fn the_student_fits_between_any_table_and_the_walls() {
    for seed in 0..6 {
        let game = Deadline::new(seed, Difficulty::Hard, assignment());
        let is_table =
            |it: &&Furnishing| matches!(it.kind, Furniture::Desk | Furniture::ReadingTable);
        let tables = Vec::from_iter(game.building().furniture.iter().filter(is_table));
        assert!(!tables.is_empty());
        for table in tables {
            let reach = table.kind.radius() + 2.0 * game.student().radius();
            for way in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
                let hit = sim::World::trace_ray(game.world(), table.position + Vec3::Y, way, reach);
                assert!(hit.is_none(), "seed {seed}: {table:?}");
            }
        }
    }
}
