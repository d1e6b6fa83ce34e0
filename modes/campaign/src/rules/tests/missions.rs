//! The six missions, played by the autopilot.

use super::*;
use content::{Assets, Quality};
use map::{Loader, Map, Origin, Signal};
use std::sync::Arc;

fn open(origin: Origin) -> Arc<Map> {
    let assets = Assets::new(None, Quality::Low).unwrap();
    Loader { origin, game: &GAME, assets, cache: None }.open().unwrap().map
}

/// What one game came to.
#[derive(Default)]
struct Playthrough {
    /// The longest with nothing fought, found or set off, in seconds, and where that ended.
    longest_lull: (f32, Vec3),
    restarts: u32,
    log: Vec<String>,
}

/// Plays until the level is cleared, or for `minutes`.
fn play(game: &mut Campaign, pilot: &mut Autopilot, minutes: f32) -> Playthrough {
    let (mut result, mut lull) = (Playthrough::default(), 0.0);
    let units = |point: Vec3| map::units::point_to_map(point).round().as_ivec3();
    for _ in 0..ticks_in(minutes * 60.0) {
        let (command, feet) = (pilot.command(game), game.player().body.position);
        game.tick(&command);
        let label = |id: usize| &game.map().unwrap().entities[id].label;
        let mut note = |text: String| {
            result.log.push(format!(
                "{} {} {text}",
                ui::clock(game.stats().seconds() as u32),
                units(feet)
            ))
        };
        if command.restart.is_some() {
            note("gave up".into());
            result.restarts += 1;
        }
        for event in game.events() {
            match *event {
                Event::Map(Signal::ObjectiveMet(id)) => {
                    note(format!("met {}, health {}", label(id), game.player().health))
                }
                Event::PhaseChanged(phase) if phase != Phase::Playing => note(format!("{phase:?}")),
                Event::BossPhase { kind, phase, .. } => note(format!("{kind:?} phase {phase}")),
                _ => {}
            }
        }
        if lull > 0.0 && (lull / TICK) as u32 % ticks_in(20.0) == ticks_in(20.0) - 1 {
            note(format!(
                "a lull; goals: {:?}",
                Vec::from_iter(game.goals().map(|it| units(it.position).to_array()))
            ));
        }
        let is_eventful = |it: &Event| {
            matches!(
                it,
                Event::Fired { .. }
                    | Event::PickedUp { .. }
                    | Event::Explosion { .. }
                    | Event::Map(Signal::ObjectiveMet(_))
            )
        };
        lull = if game.events().iter().any(is_eventful) { 0.0 } else { lull + TICK };
        if lull > result.longest_lull.0 {
            result.longest_lull = (lull, feet);
        }
        if game.phase().is_cleared() {
            break;
        }
    }
    result
}

#[test]
#[ignore = "for a mapper: MAP=FILE.map [SEEDS=3] [DIFFICULTY=0..2]"]
fn the_autopilots_report_on_a_map() {
    let number = |name, default| std::env::var(name).map_or(default, |it| it.parse().unwrap());
    let map = open(Origin::File(std::env::var_os("MAP").expect("give MAP").into()));
    let difficulty =
        [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard][number("DIFFICULTY", 0) as usize];
    let mut wins = 0;
    for seed in 1..=number("SEEDS", 3) {
        let mut game = Campaign::on_map(map.clone(), seed, difficulty);
        let Playthrough { longest_lull, log, .. } =
            play(&mut game, &mut Autopilot::new(seed), 12.0);
        let stats = game.stats();
        println!("{}", log.join("\n"));
        println!(
            "Seed {seed}: {:?} after {:.0} s, {} kills, {} deaths, longest lull {:.0} s, {:?}\n",
            game.phase(),
            stats.seconds(),
            stats.kills,
            stats.deaths,
            longest_lull.0,
            game.uses()
        );
        wins += u64::from(game.phase().is_cleared());
    }
    assert_eq!(wins, number("SEEDS", 3));
}
