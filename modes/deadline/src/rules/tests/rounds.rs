use super::whole_games::play;
use super::*;

const ADVANCE: Command = Command { advance: true, ..Command::IDLE };

fn molluscs() -> Round {
    let (right, wrong) = (vec!["Snail".into()], vec!["Crab".into()]);
    Round { right, wrong, seconds: 200, ..round() }
}

#[test]
fn a_lost_round_is_followed_by_the_next_which_starts_afresh() {
    let rounds = [Round { seconds: 20, ..round() }, molluscs()];
    let mut game = Deadline::new(1, Difficulty::Easy, assignment_of(rounds));
    game.once(ADVANCE);
    game.gather(Kind::Wrong(0));
    game.gather(Kind::Bigger);
    game.once(Command { send_patroller: true, ..cheat(Cheat::Alarm) });
    game.wait(20.0);
    game.once(ADVANCE);
    assert_eq!((game.phase(), game.outcome(0)), (Phase::Lost, Outcome::Running));
    game.wait(1.0);
    assert!(!game.can_leave() && game.once(ADVANCE) == [Event::RoundBegan]);
    assert_eq!(
        (game.phase(), game.seconds_left(), game.score.total()),
        (Phase::Briefing, 200, 200)
    );
    assert_eq!((game.villains.len(), game.student.full_size, game.alarm()), (1, 1.0, 0.0));
    assert!(game.answers(true, false).eq(["Snail"]) && game.answers(false, false).eq(["Crab"]));

    let game = play(game);
    assert!(game.results().iter().map(RoundResult::grade).eq(["Void", "A+"]));
    assert_eq!(
        (game.outcome(0), game.total_taken(), game.cheated()),
        (Outcome::Lost, [1, 1], true)
    );
    assert_eq!(game.total_points(), 125 + game.score.total());
}

#[test]
fn no_round_has_a_piece_in_the_furniture_and_all_can_be_won() {
    for seed in 0..4 {
        let rounds = vec![Round { seconds: 900, ..round() }; 5];
        let game = Deadline::new(seed, Difficulty::Easy, assignment_of(rounds));
        assert_ne!(game.layouts[0][0].spot, game.layouts[1][0].spot);
        for piece in game.layouts.iter().flatten() {
            assert!(
                game.building.furniture.iter().all(|it| it.position.distance(piece.spot) > 2.0)
            );
        }
        assert_eq!(play(game).outcome(0), Outcome::Won);
    }
}

#[test]
fn a_fixed_maze_is_the_same_game_whatever_the_pupil_chooses() {
    let (maze, difficulty) = (Some(7), Some(Difficulty::Easy));
    let hash = |seed, chosen, maze| {
        let assignment = Assignment { maze, difficulty, ..assignment_of([round(), molluscs()]) };
        play(Deadline::new(seed, chosen, assignment)).state_hash()
    };
    assert_eq!(hash(1, Difficulty::Normal, maze), hash(2, Difficulty::Hard, maze));
    assert_ne!(hash(1, Difficulty::Normal, maze), hash(1, Difficulty::Normal, Some(8)));
}

#[test]
fn a_forbidden_flashlight_shows_nothing_and_costs_nothing() {
    let mut game = Deadline::staged();
    game.assignment.allows_flashlight = false;
    let piece = game.put(Kind::Right(0), near(0.0, 4.0));
    let events = game.once(Command { toggle_flashlight: true, ..Command::IDLE });
    assert_eq!(events, [Event::Refused(Refusal::LightForbidden)]);
    game.wait(1.0);
    assert_eq!((game.beam(), game.pieces[piece].revealed, game.score.total()), (None, 0.0, 200));
}
