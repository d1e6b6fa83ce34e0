use super::*;
use level::maze::Side;
use std::f32::consts::PI;

const PATROLLER: Command = Command { send_patroller: true, ..Command::IDLE };

#[test]
fn his_touch_holds_the_student_and_leaves_them_smaller_and_slower() {
    let mut game = Deadline::staged();
    game.put_villain(near(0.0, 8.0), PI);
    let caught = |game: &Deadline| game.events().contains(&Event::Caught { villain: 0 });
    sim::testing::hold_until(&mut game, Command::IDLE, 15.0, caught);
    let flee = Command { forward: -1.0, ..Command::IDLE };
    assert_eq!(game.run(SCOLDING_SECONDS - 0.1, flee), [Event::Shrunk]);
    assert!(matches!(game.villains[0].ai_state, AiState::Scolding { .. }));
    assert_eq!(game.student.body.position, near(0.0, 0.0));
    assert_eq!(game.wait(GRACE_SECONDS - 0.5), [], "he leaves the student alone for a while");
    assert_close(game.student.size, 0.78);
    assert_close(game.top_speed(), 5.1);
}

#[test]
fn no_number_of_touches_leaves_the_student_helpless() {
    let mut game = Deadline::staged();
    for _ in 0..6 {
        game.put_villain(near(0.0, 1.0), PI);
        game.wait(SCOLDING_SECONDS);
        game.villains.clear();
        game.wait(GRACE_SECONDS + 0.1);
    }
    assert_eq!((game.student.size, game.student.pace), (0.5, 0.6));
    assert_eq!(game.gather(Kind::Right(0)).len(), 1);
}

#[test]
fn he_notices_only_what_is_near_or_before_him_with_no_wall_between() {
    let notices = |north: f32, yaw: f32, wall: bool| {
        let mut game = Deadline::staged();
        if wall {
            game.build_wall(Cell::new(2, 2), Side::North);
        }
        game.put_villain(near(0.0, north), yaw);
        game.wait(0.0) == [Event::Spotted { villain: 0 }]
    };
    assert!(notices(16.0, PI, false) && notices(2.5, 0.0, false));
    assert!(!notices(18.0, PI, false) && !notices(8.0, 0.0, false) && !notices(8.0, PI, true));
}

#[test]
fn he_gives_up_a_cold_trail() {
    let mut game = Deadline::staged();
    game.put_villain(near(0.0, 16.0), PI);
    game.wait(0.2);
    game.stand(near(16.0, -16.0), 0.0);
    [Side::North, Side::West].into_iter().for_each(|side| game.build_wall(Cell::new(4, 4), side));
    game.wait(TRAIL_SECONDS - 0.2);
    assert!(matches!(game.villains[0].ai_state, AiState::Chasing { .. }));
    game.wait(0.4);
    assert_eq!(game.villains[0].ai_state, AiState::Calm);
}

#[test]
fn a_key_sends_out_one_more_far_away_and_raises_the_reward() {
    let mut game = Deadline::new(2, Difficulty::Easy, assignment());
    game.once(Command { advance: true, ..Command::IDLE });
    assert_eq!(game.once(PATROLLER), [Event::PatrollerSent]);
    assert_eq!(game.once(PATROLLER), [Event::Refused(Refusal::PatrollerIsOut)]);
    let [_, deputy] = game.villains() else { panic!("there are two") };
    assert!(deputy.body.position.distance(game.student.body.position) > 15.0);
    game.gather(Kind::Right(0));
    assert_eq!(game.score.total(), 350);
}

#[test]
fn the_proctor_roams_most_of_the_floor_and_the_deputy_goes_round_its_corners() {
    for seed in 0..6 {
        let mut game = Deadline::new(
            seed,
            Difficulty::Easy,
            assignment_of([Round { seconds: 3600, ..round() }]),
        );
        game.run(0.1, Command { advance: true, ..PATROLLER });
        game.student.grace = 1e4;
        let mut visited = [vec![], vec![]];
        for _ in 0..600 {
            game.wait(1.0);
            for (cells, villain) in visited.iter_mut().zip(&game.villains) {
                cells.push(game.maze().cell_at(villain.body.position));
            }
        }
        let roamed = game.maze().cells().filter(|cell| visited[0].contains(cell)).count();
        assert!(roamed > 30, "seed {seed}: {roamed} rooms of 49");
        for (x, z) in [(0, 0), (6, 0), (6, 6), (0, 6)] {
            assert!(visited[1].contains(&Cell::new(x, z)), "seed {seed}: ({x}, {z})");
        }
    }
}
