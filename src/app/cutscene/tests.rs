//! These draw real frames, small ones, and look at the pixels.

use super::*;
use campaign::film::length;
use content::Quality;
use raster::{Backend, Renderer, Target};
use render::{Stereo, StereoMode};

const SIZE: UVec2 = UVec2::new(160, 120);

fn assets() -> Assets {
    Assets::new(None, Quality::Low).unwrap()
}

fn picture(cutscene: &mut Cutscene, size: UVec2, options: &Options) -> Vec<u32> {
    let (mut frame, mut pixels) = (Frame::new(), vec![0; size.element_product() as usize]);
    cutscene.draw(&mut frame, size, options);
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
fn play(cutscene: &mut Cutscene, step: f32) -> f32 {
    let steps = (1..1000).find(|_| {
        cutscene.advance(step).unwrap();
        cutscene.is_finished()
    });
    steps.expect("it ends") as f32 * step
}

#[test]
fn each_piece_ends_on_time_even_if_frames_are_far_apart() {
    let (assets, credits) = (assets(), Titles::CREDITS_SECONDS);
    assert_eq!(play(&mut Cutscene::intro(&assets).unwrap(), 0.25), 32.0);
    assert_eq!(play(&mut Cutscene::intro(&assets).unwrap(), 16.0), 32.0);
    assert_eq!(play(&mut Cutscene::credits(&assets).unwrap(), 2.0), credits);
    assert_eq!(
        play(&mut Cutscene::ending(&assets, &MODES[0]).unwrap(), 2.0),
        length(Script::Ending) + credits
    );
}

#[test]
fn a_double_click_on_the_victory_screen_does_not_cost_the_ending() {
    let mut ending = Cutscene::ending(&assets(), &MODES[0]).unwrap();
    let skippable = [0.5, 2.0].map(|seconds| {
        ending.advance(seconds).unwrap();
        ending.can_be_skipped()
    });
    assert_eq!(skippable, [false, true]);
}

#[test]
fn the_backdrop_goes_round_for_ever_and_is_dark_only_between_places() {
    let mut cutscene = Cutscene::backdrop(&assets()).unwrap();
    cutscene.show_logo(false);
    let stay = slideshow::PERIOD;
    for _ in 0..5 {
        assert_eq!(brightness(&picture(&mut cutscene, SIZE, &Options::default())), 0);
        cutscene.advance(stay / 2.0).unwrap();
        assert!(brightness(&picture(&mut cutscene, SIZE, &Options::default())) > 30);
        cutscene.advance(stay / 2.0).unwrap();
        assert!(!cutscene.is_finished());
    }
}

#[test]
fn the_backdrop_needs_drawing_for_only_a_fifth_of_the_time() {
    let mut cutscene = Cutscene::backdrop(&assets()).unwrap();
    let (mut stills, mut moving, mut was_still) = (Vec::new(), 0, false);
    for _ in 0..160 {
        cutscene.advance(0.5).unwrap();
        moving += u32::from(!cutscene.is_still());
        let now = picture(&mut cutscene, SIZE, &Options::default());
        match (std::mem::replace(&mut was_still, cutscene.is_still()), cutscene.is_still()) {
            (false, true) => {
                assert!(!stills.contains(&now));
                stills.push(now);
            }
            (true, true) => assert!(stills.last() == Some(&now)),
            _ => {}
        }
    }
    assert!(stills.len() == 4 && moving <= 160 / 5, "{} stills, {moving} moving", stills.len());
}

#[test]
fn skipping_the_intro_at_any_time_leaves_the_logo_whole_over_the_menu() {
    let assets = assets();
    for seconds in [0.0, 13.0, 25.8, 40.0] {
        let mut intro = Cutscene::intro(&assets).unwrap();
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
    let mut cutscene = Cutscene::intro(&assets()).unwrap();
    cutscene.advance(24.15).unwrap();
    let usual = Options::default();
    let full = picture(&mut cutscene, SIZE, &usual);
    let subdued = picture(&mut cutscene, SIZE, &Options { flashes: false, ..usual });
    assert!(brightness(&subdued) + 5 < brightness(&full));
    assert!(picture(&mut cutscene, SIZE, &Options { shake: false, ..usual }) != full);

    let stereo = Stereo { mode: StereoMode::AboveBelow, ..usual.stereo };
    let pair = picture(&mut cutscene, SIZE, &Options { stereo, ..usual });
    let (left, right) = pair.split_at(pair.len() / 2);
    assert!(left != right);
    assert!([left, right].iter().all(|eye| brightness(eye).abs_diff(brightness(&full)) < 8));
}
