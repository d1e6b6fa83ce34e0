//! What the options and the game's state do to the picture.

use super::{SIZE, Studio, differences};
use crate::scene::{Options, StereoMode};
use crate::sim::Difficulty;
use crate::sim::campaign::{Campaign, Command, Stage, TankKind};
use crate::sim::maze::{Cell, Maze, Side};
use glam::Vec3;

/// A corridor three cells long, with the player at its south end, looking north.
fn corridor() -> Stage {
    let mut stage = Stage::empty(Maze::open(1, 3), Difficulty::Easy, 1);
    stage.stand(Cell::new(0, 2).centre(), 0.0);
    stage
}

/// The corridor, cut in two by a wall just ahead, behind which a tank keeps the level going.
fn dead_end() -> Stage {
    let mut stage = corridor();
    stage.maze().build_wall(Cell::new(0, 2), Side::North);
    stage.tank(TankKind::Heavy, Cell::new(0, 0).centre(), 0.0);
    stage
}

fn brightness(pixels: &[u32]) -> u32 {
    pixels.iter().flat_map(|pixel| pixel.to_le_bytes()).map(u32::from).sum()
}

#[test]
fn every_pixel_is_drawn_from_the_ground_and_from_the_air() {
    const UNDRAWN: u32 = 0xff00ff;
    let mut studio = Studio::new(&corridor().begin());
    studio.frame.background = UNDRAWN;
    for (height, pitch) in [(0.0, 0.0), (0.0, 1.5), (0.0, -1.5), (14.0, 0.0), (14.0, -0.6)] {
        for yaw in [0.0, 1.0, 2.5, 4.0] {
            let mut stage = corridor();
            stage.stand(Vec3::new(3.0, height, 20.0), yaw);
            stage.player().pitch = pitch;
            assert!(!studio.picture(&stage.begin(), &Options::default()).contains(&UNDRAWN));
        }
    }
}

#[test]
fn each_effect_shows_in_a_fight_and_can_be_turned_off() {
    let mut game = dead_end().begin();
    let mut studio = Studio::new(&game);
    studio.play(&mut game, &Command { strafe: 1.0, fire: true, ..Command::default() }, 12);
    let all = Options::default();
    let with_all = studio.picture(&game, &all);
    assert_eq!(differences(&with_all, &studio.picture(&game, &all)), 0);
    for options in [
        Options { bump: false, ..all },
        Options { bob: false, ..all },
        Options { shake: false, ..all },
        Options { flashes: false, ..all },
    ] {
        assert!(differences(&with_all, &studio.picture(&game, &options)) > 1000, "{options:?}");
    }
}

#[test]
fn an_explosion_lights_the_room_and_leaves_the_wall_darker() {
    let mut game = dead_end().begin();
    let mut studio = Studio::new(&game);
    let (options, idle) = (Options { shake: false, ..Options::default() }, Command::default());
    let before = brightness(&studio.picture(&game, &options));
    studio.play(&mut game, &Command { fire: true, ..idle }, 14);
    assert!(brightness(&studio.picture(&game, &options)) > before * 5 / 4);

    studio.play(&mut game, &idle, 360);
    let middle = |pixels: Vec<u32>| {
        brightness(&pixels[(SIZE.x * SIZE.y / 2 + SIZE.x / 2 - 8) as usize..][..16])
    };
    let unscorched = middle(Studio::new(&game).picture(&game, &options));
    assert!(middle(studio.picture(&game, &options)) < unscorched / 2);
}

#[test]
fn a_breach_made_in_play_shows_what_the_wall_hid() {
    let tank_shows = |studio: &mut Studio, game: &Campaign| {
        let [with, without] = [true, false].map(|present| {
            let mut stage = Stage::empty(game.maze().clone(), Difficulty::Easy, 1);
            stage.stand(Cell::new(0, 2).centre(), 0.0);
            if present {
                stage.tank(TankKind::Scout, Cell::new(0, 0).centre(), std::f32::consts::PI);
            }
            studio.picture(&stage.begin(), &Options::default())
        });
        differences(&with, &without) > 0
    };
    let mut stage = dead_end();
    stage.stand(Cell::new(0, 2).doorway(Side::North) + Vec3::Z * 2.0, 0.0);
    (stage.player().dynamite, stage.player().shield) = (1, 60.0);
    let mut game = stage.begin();
    let mut studio = Studio::new(&game);
    assert!(!tank_shows(&mut studio, &game), "a tank, or its light, shows through a wall");
    studio.play(&mut game, &Command { lay_dynamite: true, ..Command::default() }, 1);
    studio.play(&mut game, &Command::default(), 480);
    assert!(tank_shows(&mut studio, &game));
}

#[test]
fn the_portals_in_use_can_be_shown() {
    let showing = |stage: Stage| {
        let game = stage.begin();
        let mut studio = Studio::new(&game);
        let [on, off] = [true, false].map(|show_portals| {
            studio.picture(&game, &Options { show_portals, ..Options::default() })
        });
        differences(&on, &off)
    };
    assert!(showing(corridor()) > 1000);
    assert_eq!(showing(dead_end()), 0);
}

#[test]
fn above_below_shows_two_viewpoints_with_a_blank_band_and_can_swap_them() {
    const BAND: u32 = 10;
    let game = corridor().begin();
    let mut studio = Studio::new(&game);
    let mut options = Options::default();
    (options.stereo.mode, options.stereo.blank_band) = (StereoMode::AboveBelow, BAND);
    let half = (SIZE.x * (SIZE.y - BAND) / 2) as usize;
    let straight = studio.picture(&game, &options);
    let (top, rest) = straight.split_at(half);
    let (band, bottom) = rest.split_at(rest.len() - half);
    assert!(band.iter().all(|&pixel| pixel == 0));
    assert!(differences(top, bottom) > half / 2);

    options.stereo.swap = true;
    let swapped = studio.picture(&game, &options);
    let mismatch = |a: &[u32], b: &[u32]| -> u32 {
        a.iter().zip(b).map(|(&a, &b)| brightness(&[a]).abs_diff(brightness(&[b]))).sum()
    };
    assert!(mismatch(&swapped[..half], bottom) < mismatch(&swapped[..half], top) / 2);
}
