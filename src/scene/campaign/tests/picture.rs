//! What the options and the game's state do to the picture.

use super::{SIZE, Studio, differences};
use crate::scene::{Options, StereoMode};
use crate::sim::Difficulty;
use crate::sim::campaign::{Behaviour, Campaign, Command, ItemKind, Stage, TankKind};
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
fn each_behaviour_looks_unlike_the_others() {
    let mut studio = Studio::new(&corridor().begin());
    let behaviours = [Behaviour::Patrol, Behaviour::Chase, Behaviour::Evade, Behaviour::Suicide];
    let pictures = behaviours.map(|behaviour| {
        let mut stage = corridor();
        stage.tank(TankKind::Scout, Cell::new(0, 1).centre(), 3.0).behaviour = behaviour;
        studio.picture(&stage.begin(), &Options::default())
    });
    for (index, picture) in pictures.iter().enumerate() {
        assert!(pictures[..index].iter().all(|other| differences(picture, other) > 1000));
    }
}

#[test]
fn a_mine_is_blue_then_yellow_then_red() {
    let count_hues = |pixels: Vec<u32>| {
        let strong = |pixel: &u32| {
            pixel.to_be_bytes().map(|value| u32::from(value > 170) + u32::from(value > 90))
        };
        [[0, 0, 1, 2], [0, 2, 2, 0], [0, 2, 0, 0]]
            .map(|hue| pixels.iter().filter(|p| strong(p) == hue).count())
    };
    let looking_down = Command { pitch: -0.9, ..Command::default() };
    let mut stage = dead_end();
    stage.item(ItemKind::Mine, Cell::new(0, 2).centre() + Vec3::NEG_Z * 1.9);
    let mut game = stage.begin();
    let mut studio = Studio::new(&game);
    let steps: [&[(Command, u32)]; 3] = [
        &[(looking_down, 1)],
        &[
            (Command { forward: 1.0, ..looking_down }, 14),
            (Command { lay_mine: true, ..looking_down }, 1),
            (Command { forward: -1.0, ..looking_down }, 20),
            (looking_down, 20),
        ],
        &[(looking_down, 120)],
    ];
    for (expected, commands) in steps.into_iter().enumerate() {
        commands.iter().for_each(|(command, ticks)| studio.play(&mut game, command, *ticks));
        let counts = count_hues(studio.picture(&game, &Options::default()));
        assert_eq!((0..3).max_by_key(|&hue| counts[hue]), Some(expected), "{counts:?}");
    }
}

#[test]
fn a_tank_has_fewer_triangles_from_afar() {
    let hall = || Stage::empty(Maze::open(1, 12), Difficulty::Easy, 1);
    let mut studio = Studio::new(&hall().begin());
    let [near, middle, far] = [1, 4, 11].map(|cells| {
        let mut stage = hall();
        stage.stand(Cell::new(0, 11).centre(), 0.0);
        stage.tank(TankKind::Scout, Cell::new(0, 11 - cells).centre(), 0.0);
        studio.compose(&stage.begin(), &Options::default()).triangles()
    });
    assert!(near > middle + 500 && middle > far + 100, "{near}, {middle}, {far}");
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
