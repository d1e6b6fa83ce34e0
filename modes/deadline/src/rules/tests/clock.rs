use super::*;

const MORE_TIME: Command = Command { more_time: true, ..Command::IDLE };

#[test]
fn the_clock_waits_for_the_briefing_to_be_read() {
    let mut game = Deadline::new(1, Difficulty::Hard, assignment());
    let proctor = game.villains[0].body.position;
    game.run(30.0, Command { forward: 1.0, ..MORE_TIME });
    assert_eq!((game.seconds_left(), game.villains[0].body.position), (180, proctor));
    game.once(Command { advance: true, ..Command::IDLE });
    game.wait(1.0);
    assert_eq!((game.phase(), game.seconds_left()), (Phase::Playing, 179));
}

#[test]
fn it_warns_then_sounds_the_alarm_and_then_the_game_is_lost() {
    let mut game = Deadline::staged();
    let warning = |seconds| Event::Warning { seconds };
    assert_eq!((game.wait(134.0), game.alarm()), (vec![warning(120), warning(60)], 0.0));
    assert_eq!(game.wait(2.0), [Event::AlarmBegan]);
    assert!((0.2..0.8).contains(&game.alarm()), "the lights give way over a few seconds");
    assert_eq!((game.wait(43.9), game.alarm()), (vec![warning(30), warning(10)], 1.0));
    assert_eq!(game.wait(0.1), [Event::PhaseChanged(Phase::Lost)]);
    assert_eq!((game.gather(Kind::Right(0)), game.once(MORE_TIME)), (vec![], vec![]));
}

#[test]
fn a_short_assignment_does_not_begin_in_alarm() {
    let mut game =
        Deadline::new(1, Difficulty::Easy, assignment_of([Round { seconds: 30, ..round() }]));
    game.run(19.0, Command { advance: true, ..Command::IDLE });
    assert!(game.alarm() == 0.0 && game.wait(2.0).contains(&Event::AlarmBegan));
}

#[test]
fn more_time_is_paid_for_and_puts_the_lights_back_on() {
    let mut game = Deadline::staged();
    game.wait(140.0);
    assert_eq!(game.once(MORE_TIME), [Event::TimeBought]);
    game.wait(3.0);
    assert_eq!((game.seconds_left(), game.score.total(), game.alarm()), (67, 100, 0.0));
    game.gather(Kind::Wrong(0));
    assert_eq!(game.once(MORE_TIME), [Event::Refused(Refusal::NoPointsForTime)]);
    assert_eq!((game.seconds_left(), game.score.total()), (67, 25));
}
