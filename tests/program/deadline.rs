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
fn every_round_won_or_lost_adds_a_row_beside_the_settings_or_where_it_is_told() {
    let folder = tempfile::tempdir().unwrap();
    let play = |options: &str| {
        let mut game = panzer(&format!("{PLAY} {options}"));
        game.arg("--assignment").arg(fs::canonicalize("tests/stored/assignment-2.toml").unwrap());
        report(game.current_dir(folder.path()))
    };
    let (won, lost) = (play("--autoplay --config-dir home"), play("--config-dir home"));
    assert_eq!(
        (&won["outcome"], &won["level"], &lost["outcome"]),
        (&"won".into(), &2.into(), &"lost".into())
    );
    let other = play("--autoplay --seed 5 --results 7b.csv --pupil Zoë");
    assert_eq!(other["state_hash"], won["state_hash"], "the maze is fixed");

    let rows = |name: &str| {
        let text = fs::read_to_string(folder.path().join(name)).unwrap().replace('"', "");
        let cells = text.lines().skip(1).map(|line| Vec::from_iter(line.split(',')));
        Vec::from_iter(cells.map(|it| [0, 3, 7, 10, 12].map(|column| it[column]).join(",")))
    };
    let expected = [
        "Autopilot,1,A+,Ant | Μέλισσα,",
        "Autopilot,2,A+,Snail,",
        "Hunter,1,F,,Ant | Μέλισσα",
        "Hunter,2,F,,Snail",
    ];
    assert_eq!(rows("home/results.csv"), expected);
    assert_eq!(rows("7b.csv"), ["Zoë,1,A+,Ant | Μέλισσα,", "Zoë,2,A+,Snail,"]);
    refuses(&mut panzer(&format!("{PLAY} --results no/such/7b.csv")), 1, "there is no folder");
    refuses(&mut panzer("play raid --headless --results 7b.csv"), 2, "play deadline");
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
    use crate::window::{let_frames_pass, wait_until_still};

    let desktop = Desktop::start(&[]);
    let window = desktop.open("--size 320x240 --keys classic");
    press(&desktop, &window, "space");
    desktop.run("xdotool key Home Down Down Down Return Down Return");
    // It asks who is playing.
    wait_until_still(&window);
    desktop.run("xdotool key A d a Return");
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
