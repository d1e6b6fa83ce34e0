//! Culling changes the time, never the picture.

use super::{Fixture, differences};
use crate::rules::tuning::MAX_PITCH;
use crate::rules::{Campaign, Fight, Periscope, Scenario};
use glam::Vec3;
use level::maze::{CELL_SIZE, Maze, Side, WALL_HEIGHT};
use render::{Culling, Options, StereoMode};
use sim::rng::Rng;
use sim::{Difficulty, World};
use std::f32::consts::{FRAC_PI_4, PI};

/// Somewhere on the ground that a player fits. Some places are exactly on the grid's lines.
fn footing(game: &Campaign, rng: &mut Rng) -> Vec3 {
    loop {
        let place = game.maze().unwrap().extent().to_array().map(|extent| {
            let anywhere = rng.between(0.0, extent);
            if rng.chance(0.1) { (anywhere / CELL_SIZE).floor() * CELL_SIZE } else { anywhere }
        });
        if game.world().wall_overlap(place.into(), 0.4).is_none() {
            return place.into();
        }
    }
}

/// The same maze, tanks and power-ups, seen on foot, in a jump, in flight or through the periscope.
fn from_elsewhere(game: &Campaign, rng: &mut Rng) -> Campaign {
    let mut scenario = Scenario::of(game);
    let height = match rng.int(0, 9) {
        0 => rng.between(0.0, 14.0),
        1 | 2 => rng.between(0.0, WALL_HEIGHT - 1.5),
        _ => 0.0,
    };
    let yaw = if rng.chance(0.1) { rng.int(0, 7) as f32 * FRAC_PI_4 } else { rng.spread(PI) };
    scenario.stand(footing(game, rng).with_y(height), yaw);
    let steepest = if rng.chance(0.25) { MAX_PITCH } else { 0.3 };
    scenario.player().pitch = rng.spread(steepest);
    if rng.chance(0.1) {
        let lift = rng.between(0.0, 1.5).min(1.0);
        scenario.player().periscope = Some(Periscope { raised: true, lift, previous_lift: lift });
    }
    scenario.begin()
}

#[track_caller]
pub fn assert_exact(fixture: &mut Fixture, game: &Campaign, rng: &mut Rng) {
    let mut options = Options { field_of_view: rng.between(0.8, 1.7), ..Options::default() };
    if rng.chance(0.1) {
        (options.stereo.mode, options.stereo.depth) = (StereoMode::SideBySide, 1.0);
    }
    let culled = fixture.picture(game, &options);
    let whole = fixture.picture(game, &Options { culling: Culling::Off, ..options });
    let player = game.player();
    assert!(culled.iter().any(|&pixel| pixel != culled[0]), "nothing was drawn");
    assert_eq!(
        differences(&culled, &whole),
        0,
        "at {}, yaw {}, pitch {}",
        player.eye(),
        player.yaw,
        player.pitch
    );
}

#[test]
fn a_thousand_viewpoints_in_breached_mazes_look_the_same_without_culling() {
    for level in 1..=4 {
        let mut rng = Rng::new(level.into(), 0);
        let mut scenario = Scenario::level(7, Difficulty::Normal, level);
        for cell in scenario.maze().cells() {
            if rng.chance(0.15) {
                scenario.breach(cell, Side::ALL[rng.int(0, 3) as usize]);
            }
        }
        let game = scenario.begin();
        let mut fixture = Fixture::new(&game);
        for _ in 0..250 {
            assert_exact(&mut fixture, &from_elsewhere(&game, &mut rng), &mut rng);
        }
    }
}

#[test]
fn the_worst_fight_looks_the_same_without_culling_from_within_and_from_afar() {
    let (mut game, mut pilot) = Fight::Worst.start();
    let (mut fixture, mut rng) = (Fixture::new(&game), Rng::new(1, 0));
    for tick in 0..Fight::TICKS {
        let command = pilot.command(&game);
        fixture.play(&mut game, &command, 1);
        if tick % 8 == 0 {
            assert_exact(&mut fixture, &game, &mut rng);
            assert_exact(&mut fixture, &from_elsewhere(&game, &mut rng), &mut rng);
        }
    }
}

#[test]
fn portals_remove_three_quarters_of_what_the_frustum_keeps() {
    const VIEWPOINTS: u32 = 1000;
    let empty = Scenario::empty(Maze::generate(24, 24, 24), Difficulty::Normal, 1).begin();
    let (mut fixture, mut rng) = (Fixture::new(&empty), Rng::new(2, 0));
    // The launcher and the hands are a view of their own, with no walls in it.
    let models = &fixture.scene.models;
    let held = models.hands.iter().chain([models.weapon(crate::rules::Weapon::Launcher)]);
    let launcher = held.map(|it| it.finest().triangles() as f32).sum::<f32>();
    let (mut mean_share, mut totals) = (0.0, [0.0; 2]);
    for _ in 0..VIEWPOINTS {
        let mut scenario = Scenario::of(&empty);
        scenario.stand(footing(&empty, &mut rng), rng.spread(PI));
        let game = scenario.begin();
        let [portals, frustum] = [Culling::Portals, Culling::Frustum].map(|culling| {
            fixture.compose(&game, &Options { culling, ..Options::default() }).triangles() as f32
        });
        mean_share += (frustum - portals) / (frustum - launcher) / VIEWPOINTS as f32;
        totals = [totals[0] + portals - launcher, totals[1] + frustum - launcher];
    }
    let overall = 1.0 - totals[0] / totals[1];
    println!(
        "portals remove {mean_share:.3} of the mean view of the world, {overall:.3} of all frames"
    );
    assert!(mean_share >= 0.75 && overall >= 0.75);
}
