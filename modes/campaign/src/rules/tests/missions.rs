//! The six missions, played by the autopilot.

use super::*;
use glam::IVec3;
use map::{Effect, Map, Role, Signal, shipped};
use sim::rng::Rng;
use std::collections::{BTreeSet, VecDeque};
use std::path::Path;
use std::sync::{Arc, LazyLock};

static MAPS: LazyLock<[Arc<Map>; MISSIONS.len()]> =
    LazyLock::new(|| MISSIONS.map(|it| open(Origin::BuiltIn(it.0)).map));
/// There are no lives to run out of, so a mission counts as lost after this many minutes.
const MAX_MINUTES: f32 = 15.0;

/// What one game came to.
#[derive(Default)]
struct Playthrough {
    /// The most seconds with nothing fought, found or held.
    longest_lull: f32,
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
        if lull > 15.0 && game.ticks().is_multiple_of(ticks_in(20.0)) {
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
        let is_holding = game.goals().any(|it| matches!(it.task, Task::Hold(field, _) if field.nearest(feet).distance(feet) < 1.0));
        lull = if is_holding || game.events().iter().any(is_eventful) { 0.0 } else { lull + TICK };
        result.longest_lull = result.longest_lull.max(lull);
        if game.phase().is_cleared() {
            break;
        }
    }
    result
}

/// Plays the missions in turn, until the last is won or one is lost.
fn play_all(seed: u64, difficulty: Difficulty) -> (Campaign, Vec<Playthrough>) {
    let (mut game, mut pilot, mut missions) =
        (Campaign::operations(&MAPS[0], seed, difficulty, 1), Autopilot::new(seed), Vec::new());
    loop {
        missions.push(play(&mut game, &mut pilot, MAX_MINUTES));
        if game.phase() != Phase::LevelCleared {
            return (game, missions);
        }
        game.supply_map(MAPS[usize::from(game.level())].clone());
        while game.phase() == Phase::LevelCleared {
            game.tick(&pilot.command(&game));
        }
    }
}

/// On Easy, a game with a long walk in it does not count. Also prints how the game went.
fn is_won(seed: u64, difficulty: Difficulty) -> bool {
    let (game, missions) = play_all(seed, difficulty);
    let (minutes, deaths) = (game.total().seconds() / 60.0, game.total().deaths);
    let lull = missions.iter().map(|it| it.longest_lull).fold(0.0, f32::max);
    print!("{difficulty:?} {seed}: {:?} in mission {}, ", game.phase(), game.level());
    println!("{minutes:.1} minutes, {deaths} deaths, lull {lull:.0} s, {:?}", game.uses());
    let lost = missions.last().filter(|_| game.phase() != Phase::Won);
    let stalled = missions.iter().filter(|it| it.restarts > 0 || it.longest_lull >= 45.0);
    for troubled in stalled.chain(lost) {
        println!("    {}", troubled.log.join("\n    "));
    }
    game.phase() == Phase::Won && (difficulty != Difficulty::Easy || lull < 45.0)
}

/// `ACCEPT=1` compiles and bakes those that are not.
#[test]
fn golden_compiled_missions_are_what_their_maps_compile_to() {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets");
    for (name, title) in MISSIONS {
        let (loader, path) =
            (loader(Origin::File(assets.join(name))), assets.join(shipped::path_of(name)));
        let loaded = loader.open().unwrap();
        assert_eq!((loaded.map.title.as_deref(), &*loaded.warnings), (Some(title), &[][..]));
        if !std::fs::read(&path).is_ok_and(|bytes| shipped::is_current(&bytes, &loaded)) {
            assert!(
                std::env::var_os("ACCEPT").is_some(),
                "{name} has changed; run this with ACCEPT=1"
            );
            std::fs::write(path, shipped::encode(&loader.load().unwrap()).unwrap()).unwrap();
        }
    }
}

#[test]
fn each_mission_has_a_story_three_secrets_and_three_objectives_or_more() {
    for map in &*MAPS {
        let objectives = map.entities.iter().filter(|it| matches!(it.role, Role::Objective { .. }));
        let secrets =
            Campaign::on_map(map.clone(), 1, Difficulty::Easy).mechanisms().unwrap().secrets();
        assert!(objectives.count() >= 3 && secrets == [0, 3], "{:?}", map.title);
        assert!(
            map.briefing.is_some() && map.debriefing.is_some() && map.music.is_some(),
            "{:?}",
            map.title
        );
    }
}

#[test]
fn every_texture_that_a_mission_takes_from_a_folder_is_found() {
    for (name, ..) in MISSIONS {
        let map::Loaded { map, textures, .. } = open(Origin::BuiltIn(name));
        for texture in map.surfaces.iter().map(|it| &textures.0[usize::from(it.texture)]) {
            // The liquids in `common` are drawn by the program.
            let is_a_file = texture.name.contains('/') && !texture.name.starts_with("common/");
            assert!(!(is_a_file && texture.is_missing()), "{}", texture.name);
        }
    }
}

#[test]
fn the_autopilot_wins_on_easy_with_every_weapon_and_no_long_walk() {
    let (game, missions) = play_all(1, Difficulty::Easy);
    assert_eq!(game.phase(), Phase::Won, "{:#?}", missions.last().unwrap().log);
    assert!(
        game.total().seconds() >= 25.0 * 60.0 && !game.uses().shots.0.contains(&0),
        "{:?} {:?}",
        game.total(),
        game.uses()
    );
    assert!(missions.iter().all(|it| it.longest_lull < 45.0));
}

/// With walls blown and doors open, a crouching player fits all the way from each to the floors that
/// lead to the start. Whether they could jump so high is not asked.
#[test]
fn every_secret_has_a_way_in() {
    const STEP: f32 = 0.25;
    let crouched = sim::Cylinder { height: CROUCHED_HEIGHT, ..PLAYER_BODY.shape };
    for map in &*MAPS {
        let (mut world, mut routes) = (map.level.clone(), sim::nav::Routes::default());
        (0..world.solids().len()).for_each(|solid| _ = world.remove_solid(solid as u32));
        routes.search_all(&world, map.start.0);
        for secret in map
            .entities
            .iter()
            .filter(|it| matches!(it.role, Role::Trigger { effect: Effect::Secret, .. }))
        {
            let origin = secret.field.center().with_y(secret.field.min.y + 0.01);
            let is_in_open = |feet: Vec3| {
                !secret.field.grown(Vec3::splat(3.0)).overlaps(&crouched.bounds(feet))
                    && routes.to(&world, feet).is_some_and(|it| {
                        world.areas()[it.area].bounds.nearest(feet).distance(feet) < STEP
                    })
            };
            let starts = (0..25 * (secret.field.size().y / STEP) as i32)
                .map(|it| IVec3::new(it % 5 - 2, it / 25, it / 5 % 5 - 2));
            let (mut open, mut seen) = (VecDeque::from_iter(starts), BTreeSet::new());
            loop {
                let cell = open
                    .pop_front()
                    .unwrap_or_else(|| panic!("{} in {:?} is walled in", secret.label, map.title));
                let feet = origin + cell.as_vec3() * STEP;
                if !seen.insert(cell.to_array())
                    || !world.fits(crouched, feet)
                    || world.cells().cell_at(feet + Vec3::Y * 0.5).is_none()
                {
                    continue;
                }
                if is_in_open(feet) {
                    break;
                }
                open.extend(IVec3::AXES.into_iter().flat_map(|it| [cell + it, cell - it]));
            }
        }
    }
}

#[test]
fn a_game_that_is_left_at_the_tally_goes_on_with_the_next_mission() {
    let mut game = Campaign::operations(&MAPS[0], 1, Difficulty::Easy, 1);
    play(&mut game, &mut Autopilot::new(1), MAX_MINUTES);
    let saved = game.saved_operations().unwrap();
    assert_eq!(saved.level(), Some(2));
    let next = Campaign::resume_operations(&MAPS[1], 1, Difficulty::Easy, 2, saved);
    assert_eq!(
        (next.score(), next.first_level(), next.objectives_met()),
        (game.score(), 1, game.objectives_met())
    );
    assert!(
        next.briefing().is_some()
            && next.player().ammo[Weapon::MachineGun] >= game.player().ammo[Weapon::MachineGun]
    );
}

#[test]
fn a_player_who_stands_still_meets_no_objective() {
    for (level, map) in (1..).zip(&*MAPS) {
        let mut game = Campaign::operations(map, 1, Difficulty::Easy, level);
        hold(&mut game, Command { advance: true, ..idle() }, 120.0);
        assert_eq!(game.objectives_met(), Some(0));
    }
}

#[test]
#[ignore = "plays 30 whole games"]
fn the_autopilot_wins_nine_of_ten_on_easy_most_on_normal_and_some_on_hard() {
    let wins =
        Difficulty::ALL.map(|difficulty| (1..=10).filter(|&seed| is_won(seed, difficulty)).count());
    assert!(wins[0] >= 9 && wins[1] > 5 && wins[2] > 0, "{wins:?}");
}

/// Between stretches of play, enemies anywhere are destroyed, all supplies are
/// lost, and the game is saved and continued.
#[test]
#[ignore = "plays each mission five times"]
fn no_order_of_events_leaves_a_mission_impossible() {
    let mut lost = Vec::new();
    for (seed, (level, map)) in (1..=5).flat_map(|seed| (1..).zip(&*MAPS).map(move |it| (seed, it)))
    {
        let (mut game, mut rng) = (
            Campaign::operations(map, seed, Difficulty::Easy, level),
            Rng::new(seed, level.into()),
        );
        for _ in 0..5 {
            play(&mut game, &mut Autopilot::new(seed), rng.between(0.1, 0.8));
            if game.phase().is_cleared() {
                break;
            }
            if rng.chance(0.5) {
                game = Campaign::resume_operations(
                    map,
                    seed,
                    Difficulty::Easy,
                    level,
                    game.saved_operations().unwrap(),
                );
            }
            let state = &mut game.state;
            state
                .enemies
                .iter_mut()
                .filter(|it| !it.is_shielded && rng.chance(0.25))
                .for_each(|it| it.health = 0.0);
            (state.player.ammo, state.player.dynamite) = Default::default();
        }
        let log = if game.phase().is_cleared() {
            Vec::new()
        } else {
            play(&mut game, &mut Autopilot::new(seed), MAX_MINUTES).log
        };
        lost.extend((!game.phase().is_cleared()).then_some((level, seed, log)));
    }
    assert!(lost.is_empty(), "{lost:#?}");
}

#[test]
#[ignore = "for a mapper: MAP=FILE.map [SEEDS=3] [DIFFICULTY=0..2]"]
fn the_autopilots_report_on_a_map() {
    let number = |name, default| std::env::var(name).map_or(default, |it| it.parse().unwrap());
    let map = open(Origin::File(std::env::var_os("MAP").expect("give MAP").into())).map;
    let difficulty = Difficulty::ALL[number("DIFFICULTY", 0) as usize];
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
            longest_lull,
            game.uses()
        );
        wins += u64::from(game.phase().is_cleared());
    }
    assert_eq!(wins, number("SEEDS", 3));
}
