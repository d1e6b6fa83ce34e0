//! The panel and the text at every size, and in stereo.

use super::*;
use crate::rules::{EnemyKind, Jetpack, Player};
use render::StereoMode;

const SIZES: [(u32, u32); 10] = [
    (320, 240),
    (333, 251),
    (512, 384),
    (800, 600),
    (1024, 960),
    (1280, 720),
    (1280, 1024),
    (1366, 768),
    (1920, 1080),
    (1920, 540),
];
const STEREO: [StereoMode; 3] =
    [StereoMode::AboveBelow, StereoMode::SideBySide, StereoMode::Anaglyph];

#[test]
fn the_panel_hides_exactly_the_rows_that_the_world_leaves_out() {
    let mut fixture = Fixture::new(scenario());
    for size in SIZES.map(UVec2::from) {
        fixture.size = size;
        let [dark, light] = [0, 0xffffff].map(|background| {
            fixture.background = background;
            fixture.picture()
        });
        let lowest_open = bounds(&dark.differences(&light))[1].y;
        let (hidden, promised) = (size.y - lowest_open as u32, panel_height(size));
        assert!((promised..=promised + 1).contains(&hidden), "{hidden} rows at {size}");
        assert!((size.y / 13..=size.y / 8).contains(&hidden), "{hidden} rows at {size}");
    }
}

#[test]
fn the_crosshair_is_central_and_unstretched_at_every_shape() {
    let mut fixture = Fixture::new(scenario());
    for size in SIZES.map(UVec2::from) {
        fixture.size = size;
        let [min, max] = bounds(&fixture.picture().drawn());
        assert_eq!((max - min).x, (max - min).y, "at {size}");
        assert!(min.midpoint(max).distance(size.as_vec2() / 2.0) <= 1.0, "at {size}");
    }
}

#[test]
fn both_eyes_see_the_same_hud() {
    let mut scenario = scenario();
    scenario.player().has_radar = true;
    let mut fixture = Fixture::new(scenario);
    fixture.size = UVec2::new(800, 600);
    fixture.options.stereo.blank_band = 20;
    for mode in [StereoMode::AboveBelow, StereoMode::SideBySide] {
        fixture.options.stereo.mode = mode;
        let picture = fixture.picture();
        let halves: Vec<Vec<u32>> =
            (fixture.options.stereo.eyes(fixture.size).map(|eye| eye.viewport))
                .map(|part| {
                    picture.crop([part.x, part.y, part.x + part.width, part.y + part.height])
                })
                .collect();
        let drawn = halves[0].iter().filter(|&&pixel| pixel != BACKGROUND).count();
        assert!(drawn > halves[0].len() / 12, "{mode:?}");
        // Smooth edges may round differently at another place in the picture.
        let far_apart = |(a, b): &(&u32, &u32)| {
            a.to_be_bytes().into_iter().zip(b.to_be_bytes()).any(|(a, b)| a.abs_diff(b) > 8)
        };
        assert_eq!(halves[0].iter().zip(&halves[1]).filter(far_apart).count(), 0, "{mode:?}");
    }
}

#[test]
fn absurdly_small_pictures_are_still_drawn() {
    let mut fixture = Fixture::new(Scenario::level(1, Difficulty::Easy, 1));
    fixture.run(1, Command { cheat: true, ..Command::default() });
    fixture.run(40, Command { toggle_periscope: true, ..Command::default() });
    fixture.timings.overlay = true;
    for size in [(1, 1), (2, 300), (300, 2), (17, 13), (160, 120)].map(UVec2::from) {
        for mode in STEREO {
            (fixture.size, fixture.options.stereo.mode) = (size, mode);
            let drawn = fixture.picture().pixels.iter().any(|&pixel| pixel != BACKGROUND);
            assert!(drawn || size.min_element() < 13, "{mode:?} at {size}");
        }
    }
}

#[test]
fn each_reading_has_its_own_place_on_the_panel() {
    let readings: [fn(&mut Player); 8] = [
        |player| player.health = 63.0,
        |player| player.ammo[crate::rules::Weapon::Launcher] = 20,
        |player| player.mines = 5,
        |player| player.dynamite = 5,
        |player| player.has_map = true,
        |player| player.has_radar = true,
        |player| player.periscope = Some(Default::default()),
        |player| player.jetpack = Some(Jetpack { fuel: 0.0, thrust: 0.0 }),
    ];
    let mut fixture = Fixture::new(scenario());
    for size in [UVec2::new(320, 240), UVec2::new(1280, 720)] {
        (fixture.size, fixture.game) = (size, scenario().begin());
        let plain = fixture.picture();
        let panel = ((size.y - panel_height(size)) * size.x) as usize;
        let mut scenarios: Vec<Scenario> = (0..=readings.len()).map(|_| scenario()).collect();
        scenarios.iter_mut().zip(readings).for_each(|(scenario, change)| change(scenario.player()));
        scenarios[readings.len()].enemy(EnemyKind::Scout, near(0.0, 30.0), 0.0);
        let mut taken = 0.0;
        for (index, scenario) in scenarios.into_iter().enumerate() {
            fixture.game = scenario.begin();
            let picture = fixture.picture();
            let [min, max] =
                bounds(&plain.places(|at| at >= panel && plain.pixels[at] != picture.pixels[at]));
            assert!(min.x >= taken - 1.0, "reading {index} overlaps the one before at {size}");
            taken = max.x;
        }
    }
}
