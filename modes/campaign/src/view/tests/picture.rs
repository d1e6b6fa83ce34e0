//! What the options and the game's state do to the picture.

use super::{Fixture, SIZE, differences};
use crate::rules::{Behaviour, Campaign, Command, EnemyKind, ItemKind, Scenario};
use crate::view::enemies::ROCKS_PER_METRE;
use glam::Vec3;
use level::maze::{Cell, Maze, Side};
use render::{Options, StereoMode};
use sim::Difficulty;
use std::f32::consts::{PI, TAU};
use std::sync::Arc;

/// A corridor three cells long, with the player at its south end, looking north.
fn corridor() -> Scenario {
    let mut scenario = Scenario::empty(Maze::open(1, 3), Difficulty::Easy, 1);
    scenario.stand(Cell::new(0, 2).centre(), 0.0);
    scenario
}

/// The corridor, cut in two by a wall just ahead, behind which a tank keeps the level going.
fn dead_end() -> Scenario {
    let mut scenario = corridor();
    scenario.build_wall(Cell::new(0, 2), Side::North);
    scenario.enemy(EnemyKind::Heavy, Cell::new(0, 0).centre(), 0.0);
    scenario
}

fn brightness(pixels: &[u32]) -> u32 {
    pixels.iter().flat_map(|pixel| pixel.to_le_bytes()).map(u32::from).sum()
}

#[test]
fn every_pixel_is_drawn_from_the_ground_and_from_the_air() {
    const UNDRAWN: u32 = 0xff00ff;
    let mut fixture = Fixture::new(&corridor().begin());
    fixture.target.frame.background = UNDRAWN;
    for (height, pitch) in [(0.0, 0.0), (0.0, 1.5), (0.0, -1.5), (14.0, 0.0), (14.0, -0.6)] {
        for yaw in [0.0, 1.0, 2.5, 4.0] {
            let mut scenario = corridor();
            scenario.stand(Vec3::new(3.0, height, 20.0), yaw);
            scenario.player().pitch = pitch;
            assert!(!fixture.picture(&scenario.begin(), &Options::default()).contains(&UNDRAWN));
        }
    }
}

#[test]
fn each_effect_shows_in_a_fight_and_can_be_turned_off() {
    let mut game = dead_end().begin();
    let mut fixture = Fixture::new(&game);
    fixture.play(&mut game, &Command { strafe: 1.0, fire: true, ..Command::default() }, 12);
    let all = Options::default();
    let with_all = fixture.picture(&game, &all);
    assert_eq!(differences(&with_all, &fixture.picture(&game, &all)), 0);
    for options in [
        Options { bump: false, ..all },
        Options { bob: false, ..all },
        Options { shake: false, ..all },
        Options { flashes: false, ..all },
    ] {
        assert!(differences(&with_all, &fixture.picture(&game, &options)) > 1000, "{options:?}");
    }
}

#[test]
fn an_explosion_lights_the_room_and_leaves_the_wall_darker() {
    let mut game = dead_end().begin();
    let mut fixture = Fixture::new(&game);
    let (options, idle) = (Options { shake: false, ..Options::default() }, Command::default());
    let before = brightness(&fixture.picture(&game, &options));
    fixture.play(&mut game, &Command { fire: true, ..idle }, 14);
    assert!(brightness(&fixture.picture(&game, &options)) > before * 5 / 4);

    fixture.play(&mut game, &idle, 360);
    let middle = |pixels: Vec<u32>| {
        brightness(&pixels[(SIZE.x * SIZE.y / 2 + SIZE.x / 2 - 8) as usize..][..16])
    };
    let unscorched = middle(Fixture::new(&game).picture(&game, &options));
    assert!(middle(fixture.picture(&game, &options)) < unscorched / 2);
}

#[test]
fn a_breach_made_in_play_shows_what_the_wall_hid() {
    let tank_shows = |fixture: &mut Fixture, game: &Campaign| {
        let [with, without] = [true, false].map(|present| {
            let mut scenario = Scenario::of(game);
            scenario.retain_enemies(|_| false);
            scenario.stand(Cell::new(0, 2).centre(), 0.0);
            if present {
                scenario.enemy(EnemyKind::Scout, Cell::new(0, 0).centre(), PI);
            }
            fixture.picture(&scenario.begin(), &Options::default())
        });
        // Its lamp may add a trace to what stands above the wall.
        with.iter().zip(without).any(|(&a, b)| brightness(&[a]).abs_diff(brightness(&[b])) > 3)
    };
    let mut scenario = dead_end();
    scenario.stand(Cell::new(0, 2).doorway(Side::North) + Vec3::Z * 2.0, 0.0);
    (scenario.player().dynamite, scenario.player().shield) = (1, 60.0);
    let mut game = scenario.begin();
    let mut fixture = Fixture::new(&game);
    assert!(!tank_shows(&mut fixture, &game), "a tank, or its light, shows through a wall");
    fixture.play(&mut game, &Command { lay_dynamite: true, ..Command::default() }, 1);
    fixture.play(&mut game, &Command::default(), 480);
    assert!(tank_shows(&mut fixture, &game));
}

#[test]
fn each_behaviour_looks_unlike_the_others() {
    let mut fixture = Fixture::new(&corridor().begin());
    let behaviours = [Behaviour::Patrol, Behaviour::Chase, Behaviour::Evade, Behaviour::Suicide];
    let pictures = behaviours.map(|behaviour| {
        let mut scenario = corridor();
        scenario.enemy(EnemyKind::Scout, Cell::new(0, 1).centre(), 3.0).behaviour = behaviour;
        fixture.picture(&scenario.begin(), &Options::default())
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
    let mut scenario = dead_end();
    scenario.item(ItemKind::Mine, Cell::new(0, 2).centre() + Vec3::NEG_Z * 1.9);
    let mut game = scenario.begin();
    let mut fixture = Fixture::new(&game);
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
        commands.iter().for_each(|(command, ticks)| fixture.play(&mut game, command, *ticks));
        let counts = count_hues(fixture.picture(&game, &Options::default()));
        assert_eq!((0..3).max_by_key(|&hue| counts[hue]), Some(expected), "{counts:?}");
    }
}

#[test]
fn a_tank_has_fewer_triangles_from_afar() {
    let hall = || Scenario::empty(Maze::open(1, 12), Difficulty::Easy, 1);
    let mut fixture = Fixture::new(&hall().begin());
    let [near, middle, far] = [1, 4, 11].map(|cells| {
        let mut scenario = hall();
        scenario.stand(Cell::new(0, 11).centre(), 0.0);
        scenario.enemy(EnemyKind::Scout, Cell::new(0, 11 - cells).centre(), 0.0);
        fixture.compose(&scenario.begin(), &Options::default()).triangles()
    });
    assert!(near > middle + 500 && middle > far + 100, "{near}, {middle}, {far}");
}

#[test]
fn the_portals_in_use_can_be_shown() {
    let showing = |scenario: Scenario| {
        let game = scenario.begin();
        let mut fixture = Fixture::new(&game);
        let [on, off] = [true, false].map(|show_portals| {
            fixture.picture(&game, &Options { show_portals, ..Options::default() })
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
    let mut fixture = Fixture::new(&game);
    let mut options = Options::default();
    (options.stereo.mode, options.stereo.blank_band) = (StereoMode::AboveBelow, BAND);
    let half = (SIZE.x * (SIZE.y - BAND) / 2) as usize;
    let straight = fixture.picture(&game, &options);
    let (top, rest) = straight.split_at(half);
    let (band, bottom) = rest.split_at(rest.len() - half);
    assert!(band.iter().all(|&pixel| pixel == 0));
    assert!(differences(top, bottom) > half / 2);

    options.stereo.swap = true;
    let swapped = fixture.picture(&game, &options);
    let mismatch = |a: &[u32], b: &[u32]| -> u32 {
        a.iter().zip(b).map(|(&a, &b)| brightness(&[a]).abs_diff(brightness(&[b]))).sum()
    };
    assert!(mismatch(&swapped[..half], bottom) < mismatch(&swapped[..half], top) / 2);
}

#[test]
fn a_blast_at_the_players_feet_lights_the_launcher_without_burning_it_out() {
    let mut scenario = dead_end();
    (scenario.player().dynamite, scenario.player().shield) = (1, 60.0);
    let mut game = scenario.begin();
    let mut fixture = Fixture::new(&game);
    let (options, idle) = (Options { shake: false, ..Options::default() }, Command::default());
    let tube = |pixels: Vec<u32>| -> u32 {
        pixels
            .chunks(SIZE.x as usize)
            .skip(128)
            .take(12)
            .map(|row| brightness(&row[183..197]))
            .sum()
    };
    let before = tube(fixture.picture(&game, &options));
    fixture.play(&mut game, &Command { lay_dynamite: true, yaw: 3.0, ..idle }, 1);
    while !game.dynamite().is_empty() {
        fixture.play(&mut game, &idle, 1);
    }
    let gain = tube(fixture.picture(&game, &options)) as f32 / before as f32;
    assert!((1.05..1.5).contains(&gain), "{gain}");
}

#[test]
fn a_tanks_wheels_turn_as_it_rolls() {
    // The hull rocks once in this many metres, so only the wheels can differ.
    const ONE_ROCK: f32 = TAU / ROCKS_PER_METRE;
    let mut fixture = Fixture::new(&corridor().begin());
    let [before, after] = [0.0, ONE_ROCK].map(|odometer| {
        let mut scenario = corridor();
        scenario.enemy(EnemyKind::Scout, Vec3::new(4.0, 0.0, 15.0), 1.5).odometer = odometer;
        fixture.picture(&scenario.begin(), &Options::default())
    });
    let half = before.len() / 2;
    assert!(differences(&before[..half], &after[..half]) < 20);
    assert!(differences(&before[half..], &after[half..]) > 150);
}

#[test]
fn a_missile_carries_its_light_down_the_corridor() {
    let [unlit, lit] = [false, true].map(|fire| {
        let mut game = corridor().begin();
        let mut fixture = Fixture::new(&game);
        fixture.play(&mut game, &Command { fire, ..Command::default() }, 10);
        assert_eq!(game.rockets().len(), usize::from(fire));
        let pixels = fixture.picture(&game, &Options { shake: false, ..Options::default() });
        let left_wall = pixels.chunks(SIZE.x as usize).skip(60).take(40);
        left_wall.map(|row| brightness(&row[40..90])).sum::<u32>()
    });
    assert!(lit > unlit * 11 / 10, "{lit} against {unlit}");
}

#[test]
fn the_sky_moves() {
    let mut game = corridor().begin();
    let mut fixture = Fixture::new(&game);
    let [before, after] = [1, 120].map(|ticks| {
        fixture.play(&mut game, &Command { pitch: 1.4, ..Command::default() }, ticks);
        fixture.picture(&game, &Options::default())
    });
    assert!(differences(&before, &after) > before.len() / 2);
}

#[test]
fn a_tank_throws_its_turret_and_a_wall_bursts_into_chunks() {
    let mut scenario = corridor();
    scenario.enemy(EnemyKind::Heavy, Cell::new(0, 0).centre(), 0.0);
    scenario.build_wall(Cell::new(0, 1), Side::North);
    scenario.stand(Cell::new(0, 1).centre() + Vec3::NEG_Z * 2.0, 0.0);
    scenario.enemy(EnemyKind::Scout, Cell::new(0, 1).centre() + Vec3::Z * 2.0, 0.0).health = 1.0;
    (scenario.player().dynamite, scenario.player().shield) = (1, 60.0);
    let mut game = scenario.begin();
    let mut fixture = Fixture::new(&game);
    let pieces = |fixture: &Fixture| -> Vec<_> {
        fixture.scene.level.as_ref().unwrap().effects.system.debris.surfaces().cloned().collect()
    };
    fixture.play(&mut game, &Command { fire: true, pitch: -1.0, yaw: PI, ..Command::default() }, 9);
    let model = fixture.scene.models.enemy(EnemyKind::Scout).finest();
    for (index, part) in model.solid_parts() {
        let thrown = pieces(&fixture).iter().any(|piece| Arc::ptr_eq(piece, &part.surfaces));
        assert_eq!(thrown, model.is_within(index, model.part("turret").unwrap()), "{}", part.name);
    }

    fixture.play(&mut game, &Command { lay_dynamite: true, ..Command::default() }, 1);
    fixture.play(&mut game, &Command::default(), 190);
    let rubble = &fixture.scene.level.as_ref().unwrap().effects.rubble;
    let of_wall = |piece: &&Arc<_>| rubble.iter().any(|it| Arc::ptr_eq(piece, &it.surfaces));
    assert!(pieces(&fixture).iter().filter(of_wall).count() > 20);
}

#[test]
fn shadows_weather_halos_and_scorch_marks_can_each_be_turned_off() {
    let mut scenario = dead_end();
    scenario.player().mines = 1;
    let mut game = scenario.begin();
    let mut fixture = Fixture::new(&game);
    fixture.play(&mut game, &Command { fire: true, ..Command::default() }, 1);
    fixture.play(&mut game, &Command::default(), 300);
    fixture.play(&mut game, &Command { lay_mine: true, ..Command::default() }, 1);
    fixture.play(&mut game, &Command { forward: -1.0, pitch: -0.2, ..Command::default() }, 60);
    let all = Options::default();
    let with_all = fixture.picture(&game, &all);
    for options in [
        Options { shadows: false, ..all },
        Options { weather: false, ..all },
        Options { glows: false, ..all },
        Options { scorch: false, ..all },
    ] {
        assert_ne!(differences(&with_all, &fixture.picture(&game, &options)), 0, "{options:?}");
    }
}
