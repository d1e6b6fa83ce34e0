use super::*;
use crate::assignment::{AssignmentFile, SHIPPED};
use content::{Assets, Quality};
use sim::testing::wild_number;

const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

fn shipped(seed: u64) -> Assignment {
    let assets = Assets::new(None, Quality::Low).unwrap();
    AssignmentFile::shipped(&assets, SHIPPED[seed as usize % SHIPPED.len()]).unwrap().assignment
}

pub fn play(mut game: Deadline) -> Deadline {
    let mut pilot = Autopilot::new(&game);
    while !game.can_leave() {
        game.tick(&pilot.command(&game));
    }
    game
}

#[test]
fn the_autopilot_wins_on_easy_and_takes_longer_on_hard() {
    let [easy, hard] = [Difficulty::Easy, Difficulty::Hard].map(|difficulty| {
        (1..=20)
            .map(|seed| play(Deadline::new(seed, difficulty, shipped(seed))))
            .collect::<Vec<_>>()
    });
    assert!(
        easy.iter().filter(|game| game.outcome(0) == Outcome::Won && !game.cheated()).count() >= 18
    );
    let seconds = |games: &[Deadline]| games.iter().map(Deadline::seconds_played).sum::<u32>();
    assert!(2 * seconds(&hard) > 3 * seconds(&easy));
}

#[test]
fn a_seed_always_gives_the_same_game() {
    let hash = |seed| play(Deadline::new(seed, Difficulty::Normal, assignment())).state_hash();
    assert!(hash(7) == hash(7) && hash(7) != hash(8));
}

#[test]
fn every_piece_has_a_room_of_its_own_and_can_be_reached() {
    let numbers = |count: usize| (0..count).map(|number| number.to_string()).collect();
    let (right, wrong) = (numbers(Round::MAX_RIGHT), numbers(Round::MAX_WRONG));
    let largest = assignment_of([Round { right, wrong, seconds: 3600, ..round() }]);
    for (seed, difficulty) in (0..12).zip(DIFFICULTIES.into_iter().cycle()) {
        let mut game = Deadline::new(seed, difficulty, largest.clone());
        let mut rooms: Vec<_> =
            game.pieces.iter().map(|it| game.maze().index(Cell::at(it.spot))).collect();
        rooms.sort_unstable();
        rooms.dedup();
        assert_eq!(rooms.len(), 36 + 2 * difficulty_params(difficulty).specials);

        // With every piece a right one, the autopilot has to walk to each and click it.
        game.assignment.rounds[0].right = numbers(game.pieces.len());
        game.pieces.iter_mut().enumerate().for_each(|(index, it)| it.kind = Kind::Right(index));
        assert_eq!(play(game).phase(), Phase::Won, "seed {seed}");
    }
}

#[test]
fn no_command_puts_anyone_in_a_wall_or_makes_a_nan() {
    for (seed, difficulty) in (0..9).zip(DIFFICULTIES.into_iter().cycle()) {
        let (mut game, mut rng) =
            (Deadline::new(seed, difficulty, shipped(seed)), Rng::new(seed, 9));
        while !game.can_leave() {
            let [forward, strafe, turn, swivel, x, y, z] =
                std::array::from_fn(|_| wild_number(&mut rng, 1.5));
            let direction = Vec3::new(x, y / 4.0, z).normalize();
            let command = Command {
                forward,
                strafe,
                turn,
                swivel: swivel / 50.0,
                pointer: Some(Ray { origin: game.student.eye() + x, direction }),
                take: true,
                toggle_flashlight: rng.chance(0.1),
                more_time: rng.chance(0.01),
                send_patroller: true,
                cheat: rng.chance(0.02).then_some(Cheat::Tiny),
                advance: true,
            };
            game.run(0.7, command);
            for body in game.villains.iter().map(|it| &it.body).chain([&game.student.body]) {
                let inside =
                    game.maze().contains(Cell::at(body.position)) && body.position.y == 0.0;
                assert!(
                    inside && game.world().wall_overlap(body.position, 0.2).is_none(),
                    "{seed}: {body:?}"
                );
            }
            assert!(game.student.yaw.is_finite() && game.pointed().point.is_finite());
        }
    }
}
