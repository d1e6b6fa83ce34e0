//! The Arena against bots.

use crate::{number, panzer, refuses, report, screenshot};

const MATCH: &str = "play arena --headless --quality low --size 160x120";

#[test]
fn the_autopilot_wins_a_short_match_and_a_player_who_does_nothing_loses() {
    let end = |options| report(&mut panzer(&format!("{MATCH} --set kills=5 {options}")));
    let (won, lost) = (end("--autoplay --difficulty easy --bots 3"), end("--difficulty hard"));
    assert_eq!((&won["outcome"], &won["player"]["kills"]), (&"won".into(), &5.into()));
    assert_eq!((&lost["outcome"], &lost["player"]["shots"]), (&"lost".into(), &0.into()));
}

#[test]
fn choices_are_taken_in_any_letter_case_and_a_wrong_one_is_told_the_right_ones() {
    let start = report(&mut panzer(&format!("{MATCH} --ticks 1 --set TANK=bison")));
    assert_eq!(number(&start["player"]["health"]), 210.0);
    refuses(&mut panzer(&format!("{MATCH} --set tank=tiger")), 2, "Hornet, Lynx, Bison");
    refuses(&mut panzer(&format!("{MATCH} --set weather=rain")), 2, "Kills, Minutes");
    refuses(&mut panzer(&format!("{MATCH} --set night")), 2, "NAME=VALUE");
    refuses(&mut panzer(&format!("{MATCH} --bots 8")), 2, "--bots");
}

#[test]
fn in_stereo_each_eye_sees_the_same_fight_from_its_own_place() {
    let picture =
        screenshot(&mut panzer(&format!("{MATCH} --autoplay --ticks 200 --stereo above-below")));
    let (left, right) = picture.as_raw().split_at(picture.as_raw().len() / 2);
    let difference: usize = left.iter().zip(right).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
    assert!((1..30).contains(&(difference / left.len())), "{}", difference / left.len());
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_player_drives_turns_and_fires_in_the_real_window() {
    use crate::desktop::Desktop;
    use crate::window::let_frames_pass;

    let start = report(&mut panzer(&format!("{MATCH} --seed 1 --bots 0 --ticks 0")));
    let desktop = Desktop::start(&[]);
    let window =
        desktop.open("play arena --seed 1 --bots 0 --quality low --size 320x240 --frame-cap 60");
    // A frame has a tick or more, so this outlasts the countdown.
    let_frames_pass(&window, arena::rules::tuning::COUNTDOWN_TICKS);
    desktop.run("xdotool keydown w keydown space mousemove_relative 300 0 click 1 click 3");
    let_frames_pass(&window, 60);
    desktop.run("xdotool keyup w keyup space key shift+F10 shift+F10");
    let end = window.report();
    let change = |value: fn(&serde_json::Value) -> &serde_json::Value| {
        number(value(&end["player"])) - number(value(&start["player"]))
    };
    assert!(change(|it| &it["position"][0]).hypot(change(|it| &it["position"][2])) > 5.0);
    assert!((change(|it| &it["yaw_degrees"]).rem_euclid(360.0) - 330.0).abs() < 3.0);
    assert_eq!(end["player"]["shots"], 2);
}
