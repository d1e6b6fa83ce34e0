//! These run the scripts without drawing them.

use super::animator::Animator;
use super::playback::{length, set_up, shots};
use crate::rules::{Campaign, EnemyKind, Event, MISSIONS};
use client::Script;
use glam::Vec3;
use level::maze::WALL_HEIGHT;
use sim::{Simulation, TICK, World, angle};

const SCRIPTS: [Script; 3] = [Script::Intro, Script::Backdrop, Script::Ending];
/// In metres. It leaves room for either eye of a stereo pair.
const CAMERA_CLEARANCE: f32 = 0.4;

/// Shows every tick to `check`, with its time in the film.
fn step(script: Script, mut check: impl FnMut(&Campaign, f32)) {
    let mut start = 0.0;
    for shot in shots(script) {
        let mut animator = Animator::new(shot.level, None);
        animator.start_shot(shot, 200);
        for tick in -200..=(shot.seconds * shot.time_scale / TICK) as i32 {
            animator.step(shot);
            check(animator.game(), start + tick.max(0) as f32 * TICK / shot.time_scale);
        }
        start += shot.seconds;
    }
}

#[test]
fn the_camera_is_never_in_a_wall_the_ground_or_a_tank() {
    for script in SCRIPTS {
        step(script, |game, seconds| {
            let eye = game.player().eye();
            let in_wall = game.world().wall_overlap(eye, CAMERA_CLEARANCE).is_some();
            assert!(!in_wall || eye.y > WALL_HEIGHT + 1.0, "{script:?} at {seconds} s");
            assert!(eye.y >= CAMERA_CLEARANCE, "{script:?} at {seconds} s");
            for tank in game.enemies() {
                let (offset, ahead) = (eye - tank.body.position, angle::heading(tank.yaw));
                let local = Vec3::new(
                    offset.dot(angle::right_of(ahead)),
                    offset.y / 2.0,
                    offset.dot(ahead),
                );
                let outside = local.abs().cmpgt(tank.kind.size() / 2.0 + CAMERA_CLEARANCE).any();
                assert!(outside, "{script:?} at {seconds} s");
            }
        });
    }
}

#[test]
fn tanks_and_missiles_keep_clear_of_walls_and_tanks_of_each_other() {
    for script in SCRIPTS {
        step(script, |game, seconds| {
            let maze = game.world();
            for (index, tank) in game.enemies().iter().enumerate() {
                let (position, size) = (tank.body.position, tank.kind.size());
                assert!(
                    maze.wall_overlap(position, size.x / 2.0).is_none(),
                    "{script:?} at {seconds} s"
                );
                for other in &game.enemies()[..index] {
                    let least = size.z.midpoint(other.kind.size().z);
                    let apart = position.distance(other.body.position);
                    assert!(apart > least, "{script:?} at {seconds} s");
                }
            }
            for rocket in game.rockets() {
                assert!(maze.sees(rocket.previous, rocket.position), "{script:?} at {seconds} s");
            }
        });
    }
}

#[test]
fn the_intro_keeps_time_with_its_music() {
    let mut deaths = Vec::new();
    step(Script::Intro, |game, seconds| {
        deaths.extend(game.events().iter().filter_map(|event| match event {
            Event::EnemyDestroyed { kind, .. } => Some((*kind, (seconds * 4.0).round() / 4.0)),
            _ => None,
        }));
    });
    let on_accents =
        [(EnemyKind::Commander, 24.0), (EnemyKind::Heavy, 26.0), (EnemyKind::Heavy, 26.0)];
    assert_eq!(deaths, on_accents);
    assert_eq!(length(Script::Intro), 32.0);
}

#[test]
fn the_epilogue_visits_each_mission_in_open_air() {
    let assets = content::Assets::new(None, content::Quality::Low).unwrap();
    assert!(super::epilogue::SHOTS.iter().map(|it| it.level).eq(1..=MISSIONS.len() as u8));
    for shot in super::epilogue::SHOTS {
        let (animator, _) = set_up(&assets, shot).unwrap();
        let (world, [from, to]) =
            (animator.game().world(), [0.0, 1.0].map(|it| shot.camera(it)[0]));
        assert!(world.cells().cell_at(from).is_some(), "{}", shot.caption);
        let (direction, distance) = (to - from).normalize_and_length();
        assert!(world.trace_box(from, direction, distance, 0.2).is_none(), "{}", shot.caption);
    }
}
