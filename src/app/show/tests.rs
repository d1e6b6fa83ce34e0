//! These draw real frames, small ones, and look at the pixels.

use super::*;
use campaign::rules::{Command, Phase, Stage};
use content::Quality;
use raster::{Backend, Renderer, Target};
use render::{Stereo, StereoMode};
use sim::Difficulty;
use sim::maze::Maze;
use ui::Shutter;

const SIZE: UVec2 = UVec2::new(160, 120);

fn assets() -> Assets {
    Assets::new(None, Quality::Low).unwrap()
}

fn picture(show: &mut Show, size: UVec2, options: &Options) -> Vec<u32> {
    let (mut frame, mut pixels) = (Frame::new(), vec![0; size.element_product() as usize]);
    show.draw(&mut frame, size, options);
    let target = Target::new(&mut pixels, size.x, size.y).unwrap();
    Renderer::new(Backend::best(), 1).unwrap().render(&frame, target);
    pixels
}

/// The mean of every channel, from 0 to 255.
fn brightness(pixels: &[u32]) -> u32 {
    pixels.iter().flat_map(|pixel| pixel.to_le_bytes()).map(u32::from).sum::<u32>()
        / (3 * pixels.len() as u32)
}

/// Plays it to its end, and gives the seconds that it took.
fn play(show: &mut Show, step: f32) -> f32 {
    let steps = (1..1000).find(|_| {
        show.advance(step).unwrap();
        show.is_finished()
    });
    steps.expect("it ends") as f32 * step
}

#[test]
fn each_piece_ends_on_time_even_if_frames_are_far_apart() {
    let (assets, credits) = (assets(), Titles::CREDITS_SECONDS);
    assert_eq!(play(&mut Show::intro(&assets).unwrap(), 0.25), 32.0);
    assert_eq!(play(&mut Show::intro(&assets).unwrap(), 16.0), 32.0);
    assert_eq!(play(&mut Show::credits(&assets).unwrap(), 2.0), credits);
    assert_eq!(play(&mut Show::ending(&assets).unwrap(), 2.0), Script::Ending.seconds() + credits);
}

#[test]
fn a_double_click_on_the_victory_screen_does_not_cost_the_ending() {
    let mut ending = Show::ending(&assets()).unwrap();
    let skippable = [0.5, 2.0].map(|seconds| {
        ending.advance(seconds).unwrap();
        ending.can_be_skipped()
    });
    assert_eq!(skippable, [false, true]);
}

#[test]
fn the_backdrop_goes_round_for_ever_and_is_dark_only_between_places() {
    let mut show = Show::backdrop(&assets()).unwrap();
    show.show_logo(false);
    let stay = Script::Backdrop.seconds() / 4.0;
    for _ in 0..5 {
        assert_eq!(brightness(&picture(&mut show, SIZE, &Options::default())), 0);
        show.advance(stay / 2.0).unwrap();
        assert!(brightness(&picture(&mut show, SIZE, &Options::default())) > 30);
        show.advance(stay / 2.0).unwrap();
        assert!(!show.is_finished());
    }
}

#[test]
fn skipping_the_intro_at_any_time_leaves_the_logo_whole_over_the_menu() {
    let assets = assets();
    for seconds in [0.0, 13.0, 25.8, 40.0] {
        let mut intro = Show::intro(&assets).unwrap();
        intro.advance(seconds).unwrap();
        let mut menu = intro.into_backdrop().unwrap();
        assert!(!menu.is_finished());
        // The world is still black, so all that shows is the logo.
        for size in [UVec2::new(320, 256), UVec2::new(320, 240), UVec2::new(640, 180)] {
            let pixels = picture(&mut menu, size, &Options::default());
            let lit = (0..).zip(pixels).filter(|&(_, pixel)| pixel != 0);
            let places = lit.map(|(index, _)| UVec2::new(index % size.x, index / size.x));
            let (min, max) = places.fold((size, UVec2::ZERO), |(a, b), at| (a.min(at), b.max(at)));
            assert!(min.min_element() > 0 && min.x.abs_diff(size.x - max.x) < 8, "{min} {max}");
            assert!(max.x - min.x > size.y && max.y < size.y * 28 / 100, "{min} {max} in {size}");
        }
    }
}

#[test]
fn the_big_hit_obeys_the_switches_and_reaches_both_eyes() {
    let mut show = Show::intro(&assets()).unwrap();
    show.advance(24.15).unwrap();
    let usual = Options::default();
    let full = picture(&mut show, SIZE, &usual);
    let subdued = picture(&mut show, SIZE, &Options { flashes: false, ..usual });
    assert!(brightness(&subdued) + 5 < brightness(&full));
    assert!(picture(&mut show, SIZE, &Options { shake: false, ..usual }) != full);

    let stereo = Stereo { mode: StereoMode::AboveBelow, ..usual.stereo };
    let pair = picture(&mut show, SIZE, &Options { stereo, ..usual });
    let (left, right) = pair.split_at(pair.len() / 2);
    assert!(left != right);
    assert!([left, right].iter().all(|eye| brightness(eye).abs_diff(brightness(&full)) < 8));
}

#[test]
fn a_new_life_begins_only_behind_shut_doors_and_one_press_is_enough() {
    let mut stage = Stage::empty(Maze::open(2, 2), Difficulty::default(), 1);
    stage.player().health = 0.0;
    let (mut game, mut shutter) = (stage.begin(), Shutter::load(&assets()).unwrap());
    let mut tick = |asks| {
        let advance = interlude(&mut shutter, &game, asks);
        game.tick(&Command { advance, ..Command::default() });
        (game.phase(), shutter.is_shut())
    };
    // A press that comes too early is not kept.
    assert_eq!([tick(false), tick(true)], [(Phase::Dead, false); 2]);
    assert!((0..300).all(|_| tick(false) == (Phase::Dead, false)));
    let after: Vec<_> = (0..120).map(|ticks| tick(ticks == 0)).collect();
    let reborn = after.iter().position(|&(phase, _)| phase == Phase::Playing).unwrap();
    assert!(reborn > 10 && after[reborn].1, "{reborn}");
    assert!(after[reborn + 1..].iter().all(|&state| state == (Phase::Playing, false)));
}
