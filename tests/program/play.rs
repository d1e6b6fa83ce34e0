use crate::{MODES, number, panzer, report, screenshot};
use image::RgbImage;

const AUTOPLAY: &str = "play campaign --headless --autoplay --ticks 240 --size 320x240";

fn picture(options: &str) -> RgbImage {
    screenshot(&mut panzer(&format!("{AUTOPLAY} {options}")))
}

#[test]
fn the_state_follows_the_game_s_options_and_not_the_picture_s() {
    let run = |options: &str| report(&mut panzer(&format!("{AUTOPLAY} {options}")));
    let first = run("--seed 7 --level 2");
    assert_eq!((&first["outcome"], &first["level"]), (&"running".into(), &2.into()));
    assert_eq!(first["ticks"], 240);
    assert!(number(&first["triangles"]) > 100.0 && number(&first["player"]["health"]) > 0.0);

    let hash = |options| run(options)["state_hash"].clone();
    assert_eq!(hash("--seed 7 --level 2 --quality low --stereo anaglyph"), first["state_hash"]);
    for other in ["--seed 8 --level 2", "--seed 7", "--seed 7 --level 2 --difficulty hard"] {
        assert_ne!(hash(other), first["state_hash"], "{other}");
    }
}

#[test]
fn with_nobody_playing_the_game_runs_until_it_is_lost() {
    let end = report(&mut panzer("play campaign --headless --difficulty hard --size 64x48"));
    assert_eq!((&end["outcome"], &end["player"]["shots"]), (&"lost".into(), &0.into()));
}

#[test]
fn each_option_of_the_picture_changes_it_but_for_culling() {
    let mut seen = vec![picture("")];
    assert!(picture("--culling off") == seen[0]);
    for options in [
        "--bump off",
        "--bob off",
        "--quality medium",
        "--quality low",
        "--performance",
        "--debug-view wireframe",
        "--debug-view overdraw",
        "--debug-view portals",
        "--stereo above-below",
        "--stereo side-by-side",
        "--stereo anaglyph",
        "--stereo yellow-blue",
        "--stereo anaglyph --swap-eyes",
        "--stereo anaglyph --stereo-depth 0.8",
        "--stereo anaglyph --screen-size 40",
        "--stereo anaglyph --screen-distance 60",
    ] {
        let changed = picture(options);
        assert!(!seen.contains(&changed), "{options}");
        seen.push(changed);
    }
}

#[test]
fn the_blank_band_lies_between_the_halves() {
    let picture = picture("--stereo above-below --blank-band 20");
    let black = |&y: &u32| (0..320).all(|x| picture[(x, y)].0 == [0; 3]);
    assert!((110..130).all(|y| black(&y)) && !black(&90) && !black(&140));
}

#[test]
fn every_mode_can_be_drawn_at_any_size() {
    for (width, height, stereo) in [
        (1, 1, "side-by-side"),
        (1, 1, "above-below"),
        (3, 2000, "side-by-side"),
        (8192, 2, "above-below"),
        (333, 217, "side-by-side"),
    ] {
        let play = format!("play --headless --ticks 5 --size {width}x{height} --stereo {stereo}");
        for mode in MODES {
            assert_eq!(screenshot(panzer(&play).arg(mode)).dimensions(), (width, height), "{mode}");
        }
    }
}
