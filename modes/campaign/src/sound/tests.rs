use crate::rules::{Campaign, Command, EnemyKind, Fight, Scenario};
use crate::sound::CampaignSound;
use audio::recorder::{Recorder, Recording};
use content::Quality;
use level::maze::{Cell, Maze, Side};
use sim::{Difficulty, Simulation};

fn record(
    mut game: Campaign,
    ticks: u32,
    mut command: impl FnMut(&Campaign) -> Command,
) -> Recording {
    let mut sound = CampaignSound::default();
    Recorder::with_effects(Quality::Low).record(ticks, |scape| {
        game.tick(&command(&game));
        sound.tick(&game, scape);
    })
}

/// The player stands in the middle of a row of rooms, facing north, with a wall on either hand.
fn between_walls() -> Scenario {
    let (mut maze, middle) = (Maze::open(7, 1), Cell::new(3, 0));
    maze.build_wall(middle, Side::East);
    maze.build_wall(middle, Side::West);
    let mut scenario = Scenario::empty(maze, Difficulty::Normal, 1);
    scenario.stand(middle.centre(), 0.0);
    scenario
}

#[test]
fn every_kind_of_tank_is_heard_and_placed_from_behind_a_wall_three_rooms_away() {
    for kind in [EnemyKind::Scout, EnemyKind::Raider, EnemyKind::Sniper, EnemyKind::Heavy] {
        for (column, near) in [(0, 0), (6, 1)] {
            let mut scenario = between_walls();
            scenario.enemy(kind, Cell::new(column, 0).centre(), 0.0);
            let sides = record(scenario.begin(), 60, |_| Command::default()).sides();
            // 40 dB under full scale.
            assert!(sides[near] > 0.01, "{kind:?} is too faint: {sides:?}");
            assert!(sides[near] > 3.0 * sides[1 - near], "{kind:?} cannot be placed: {sides:?}");
        }
    }
}

#[test]
fn the_worst_fight_is_loud_and_does_not_clip() {
    let (game, mut pilot) = Fight::Worst.start();
    let recording = record(game, Fight::TICKS, |game| pilot.command(game));
    recording.assert_loud_and_unclipped(0.1);
}
