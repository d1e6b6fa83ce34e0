//! The panel and the text at every size, and in stereo.

use super::*;
use crate::rules::{Jetpack, Player, TankKind};
use render::StereoMode;
use std::time::Duration;
use ui::FrameTimes;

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
    let mut rig = Rig::new(stage());
    for size in SIZES.map(UVec2::from) {
        rig.size = size;
        let [dark, light] = [0, 0xffffff].map(|background| {
            rig.background = background;
            rig.picture()
        });
        let lowest_open = bounds(&dark.places(|at| dark.pixels[at] != light.pixels[at]))[1].y;
        let (hidden, promised) = (size.y - lowest_open as u32, panel_height(size));
        assert!((promised..=promised + 1).contains(&hidden), "{hidden} rows at {size}");
        assert!((size.y / 13..=size.y / 8).contains(&hidden), "{hidden} rows at {size}");
    }
}

#[test]
fn the_crosshair_is_central_and_unstretched_at_every_shape() {
    let mut rig = Rig::new(stage());
    for size in SIZES.map(UVec2::from) {
        rig.size = size;
        let [min, max] = bounds(&rig.picture().drawn());
        assert_eq!((max - min).x, (max - min).y, "at {size}");
        assert!(min.midpoint(max).distance(size.as_vec2() / 2.0) <= 1.0, "at {size}");
    }
}

#[test]
fn both_eyes_see_the_same_hud() {
    let mut stage = stage();
    stage.player().has_radar = true;
    let mut rig = Rig::new(stage);
    rig.size = UVec2::new(800, 600);
    rig.options.stereo.blank_band = 20;
    for mode in [StereoMode::AboveBelow, StereoMode::SideBySide] {
        rig.options.stereo.mode = mode;
        let picture = rig.picture();
        let halves: Vec<Vec<u32>> = (rig.options.stereo.eyes(rig.size).map(|eye| eye.viewport))
            .map(|part| {
                let rows =
                    picture.pixels.chunks(800).skip(part.y as usize).take(part.height as usize);
                rows.flat_map(|row| &row[part.x as usize..][..part.width as usize])
                    .copied()
                    .collect()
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
    let mut rig = Rig::new(Scenario::level(1, Difficulty::Easy, 1));
    rig.run(1, Command { cheat: true, ..Command::default() });
    rig.run(40, Command { toggle_periscope: true, ..Command::default() });
    rig.timings.overlay = true;
    for size in [(1, 1), (2, 300), (300, 2), (17, 13), (160, 120)].map(UVec2::from) {
        for mode in STEREO {
            (rig.size, rig.options.stereo.mode) = (size, mode);
            let drawn = rig.picture().pixels.iter().any(|&pixel| pixel != BACKGROUND);
            assert!(drawn || size.min_element() < 13, "{mode:?} at {size}");
        }
    }
}

#[test]
fn letters_have_sharp_stems() {
    let mut rig = Rig::new(stage());
    rig.hud.readouts.notify("H");
    for (size, stem) in [((320, 240), 1), ((1280, 720), 2), ((1920, 1080), 3)] {
        rig.size = size.into();
        let picture = rig.picture();
        let corner = (rig.size.x * rig.size.y / 4) as usize;
        let red = |at: usize| picture.pixels[at] >> 16;
        let touched = picture.places(|at| at < corner && red(at) > BACKGROUND >> 16);
        let solid = picture.places(|at| at < corner && red(at) > 0xd8);
        assert_eq!((touched.len(), solid.len()), (17 * stem * stem, 17 * stem * stem));
    }
}

#[test]
fn each_reading_has_its_own_place_on_the_panel() {
    let readings: [fn(&mut Player); 8] = [
        |player| player.health = 63.0,
        |player| player.missiles = 20,
        |player| player.mines = 5,
        |player| player.dynamite = 5,
        |player| player.has_map = true,
        |player| player.has_radar = true,
        |player| player.periscope = Some(Default::default()),
        |player| player.jetpack = Some(Jetpack { fuel: 0.0, thrust: 0.0 }),
    ];
    let mut rig = Rig::new(stage());
    for size in [UVec2::new(320, 240), UVec2::new(1280, 720)] {
        (rig.size, rig.game) = (size, stage().begin());
        let plain = rig.picture();
        let panel = ((size.y - panel_height(size)) * size.x) as usize;
        let mut stages: Vec<Scenario> = (0..=readings.len()).map(|_| stage()).collect();
        stages.iter_mut().zip(readings).for_each(|(stage, change)| change(stage.player()));
        stages[readings.len()].tank(TankKind::Scout, near(0.0, 30.0), 0.0);
        let mut taken = 0.0;
        for (index, stage) in stages.into_iter().enumerate() {
            rig.game = stage.begin();
            let picture = rig.picture();
            let [min, max] =
                bounds(&plain.places(|at| at >= panel && plain.pixels[at] != picture.pixels[at]));
            assert!(min.x >= taken - 1.0, "reading {index} overlaps the one before at {size}");
            taken = max.x;
        }
    }
}

#[test]
fn a_high_frame_rate_keeps_clear_of_the_lives() {
    let mut rig = Rig::new(stage());
    rig.size = UVec2::new(320, 240);
    let slow = rig.picture();
    for _ in 0..2000 {
        rig.hud
            .readouts
            .record(FrameTimes { interval: Duration::from_micros(450), ..Default::default() });
    }
    let fast = rig.picture();
    let rate = bounds(&slow.places(|at| slow.pixels[at] != fast.pixels[at]));
    rig.game = Scenario::empty(Maze::open(15, 15), Difficulty::Easy, 1).begin();
    let easy = rig.picture();
    let lives = bounds(&fast.places(|at| fast.pixels[at] != easy.pixels[at]));
    assert!(rate[1].y <= lives[0].y && rate[0].x >= 268.0, "{rate:?} and {lives:?}");
}

#[test]
fn the_frame_rate_is_a_mean_of_recent_frames() {
    let mut performance = ui::performance::Performance::new();
    assert_eq!(performance.frames_per_second(), 60);
    for (frames, rate) in [([4, 6], 200), ([10, 40], 40)] {
        for milliseconds in frames.into_iter().cycle().take(400) {
            let interval = Duration::from_millis(milliseconds);
            performance.record(FrameTimes { interval, ..FrameTimes::default() });
        }
        assert_eq!(performance.frames_per_second(), rate);
    }
}

#[test]
fn a_slow_frame_stands_out_in_the_graph() {
    let mut rig = Rig::new(stage());
    rig.timings.overlay = true;
    let mut after = |milliseconds| {
        let scene = Duration::from_millis(milliseconds);
        rig.hud.readouts.record(FrameTimes { scene, ..FrameTimes::default() });
        rig.picture()
    };
    let (quiet, spike) = (after(0), after(2));
    let [min, max] = bounds(&quiet.changes(&spike));
    assert!((max - min).y > 20.0 * (max - min).x, "it covers {min} to {max}");
}

#[test]
fn a_replacement_sheet_of_the_wrong_size_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("hud")).unwrap();
    image::RgbaImage::new(5, 5).save(folder.path().join("hud/icons.png")).unwrap();
    let error = Hud::new(&Assets::new(Some(folder.path()), Quality::High).unwrap()).err().unwrap();
    assert!(error.to_string().starts_with("hud/icons.png must divide evenly"), "{error}");
}
