use crate::rules::{Autopilot, Base, Command, EnemyKind, Raid};
use audio::recorder::{Recorder, Recording};
use content::Quality;
use glam::vec3;
use level::maze::Maze;
use sim::{Difficulty, Simulation};

fn record(mut game: Raid, ticks: u32, mut command: impl FnMut(&Raid) -> Command) -> Recording {
    Recorder::with_effects(Quality::Low).record(ticks, |scape| {
        game.tick(&command(&game));
        crate::sound::sound(&game, scape);
    })
}

#[test]
fn an_enemy_is_heard_on_its_own_side_before_it_fires() {
    for kind in [EnemyKind::Wanderer, EnemyKind::Seeker, EnemyKind::Overseer] {
        let sides = [14.0, 50.0].map(|x| {
            let start = (vec3(32.0, 0.0, 32.0), 0.0);
            let mut base = Base::empty(1, Difficulty::Easy, 1, Maze::open(8, 8), start);
            base.add_enemy(kind, start.0.with_x(x), 0.0);
            // A guard stands still until it hears something.
            let mut command = Command { fire: true, ..Command::default() };
            record(Raid::with_base(1, base), 110, |_| std::mem::take(&mut command)).sides()
        });
        assert!(
            sides[0][0] > 1.1 * sides[0][1] && sides[1][1] > 1.1 * sides[1][0],
            "{kind:?}: {sides:?}"
        );
    }
}

#[test]
fn a_fight_is_loud_and_does_not_clip() {
    let mut pilot = Autopilot::new(1);
    let recording = record(Raid::skirmish(1), 400, |game| pilot.command(game));
    recording.assert_loud_and_unclipped(0.06);
}
