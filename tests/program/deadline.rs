use crate::{panzer, refuses, report, screenshot};
use std::fs;

const FIXTURE: &str = include_str!("../stored/assignment.toml");
const PLAY: &str = "play deadline --headless --size 160x120 --quality low --difficulty easy";

#[test]
fn the_autopilot_hands_in_a_teachers_assignment_and_nobody_fails_it() {
    let play = |options| {
        report(&mut panzer(&format!("{PLAY} --assignment tests/stored/assignment.toml {options}")))
    };
    let (won, lost) = (play("--autoplay"), play(""));
    assert_eq!((&won["outcome"], &won["player"]["kills"]), (&"won".into(), &3.into()));
    assert_eq!((&lost["outcome"], &lost["ticks"]), (&"lost".into(), &(1 + 120 * 60).into()));
}

#[test]
fn an_assignment_that_cannot_be_played_gets_one_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my lesson.toml");
    let refused = |words| refuses(panzer(PLAY).arg("--assignment").arg(&path), 1, words);
    refused("cannot read");
    fs::write(&path, FIXTURE.replace("120", "soon")).unwrap();
    refused("my lesson.toml, line 7: ");
    fs::write(&path, "#".repeat(70_000)).unwrap();
    refused("over 64 KB");
    refuses(&mut panzer("play campaign --headless --assignment primes"), 2, "play deadline");
}

#[test]
fn a_missing_character_is_reported_and_the_game_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, FIXTURE.replace("Ant", "蟻")).unwrap();
    let output =
        panzer(PLAY).args(["--ticks", "1", "--assignment"]).arg(file.path()).output().unwrap();
    assert!(output.status.success());
    assert!(String::from_utf8(output.stderr).unwrap().contains("U+87FB, line 5"));
}

#[test]
fn each_eye_has_its_own_picture() {
    let picture = screenshot(&mut panzer(&format!("{PLAY} --ticks 60 --stereo above-below")));
    let (left, right) = picture.split_at(picture.len() / 2);
    let differing = left.iter().zip(right).filter(|(a, b)| a != b).count();
    let light = |half: &[u8]| half.iter().map(|&value| f64::from(value)).sum::<f64>();
    assert!(differing > left.len() / 4 && (light(left) / light(right) - 1.0).abs() < 0.1);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn it_is_chosen_from_the_menu_played_and_quit_in_the_real_window() {
    use crate::desktop::{Desktop, wait_until};
    use crate::menu_window::press;
    use crate::window::let_frames_pass;

    let desktop = Desktop::start(&[]);
    let window = desktop.open("--size 320x240 --keys classic");
    press(&desktop, &window, "space");
    press(&desktop, &window, "Home Down Down Down Return Down Return");
    wait_until("a game begins", || window.holds_pointer());
    press(&desktop, &window, "Return");
    desktop.run("xdotool keydown w keydown a");
    let_frames_pass(&window, 15);
    desktop.run("xdotool keyup w keyup a");
    press(&desktop, &window, "h");
    desktop.run("xdotool key y");
    wait_until("it asks before it quits", || !window.holds_pointer());
    desktop.run("xdotool key y");
    let end = window.report();

    let start =
        report(&mut panzer(&format!("play deadline --headless --ticks 0 --seed {}", end["seed"])));
    assert_eq!((&start["score"], &end["score"]), (&200.into(), &100.into()));
    assert_ne!(end["player"]["position"], start["player"]["position"]);
}
