//! What the program keeps on disk, and what it leaves alone.

use crate::{panzer, printed, refuses, report, screenshot};
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

const GAME: &str = "play campaign --headless --quality low --size 32x24";
const FILES: [&str; 3] = ["settings.toml", "campaign.toml", "records.toml"];

fn game(folder: &Path, options: &str) -> Command {
    let mut command = panzer(&format!("{GAME} {options}"));
    command.arg("--config-dir").arg(folder);
    command
}

fn folder_of_fixtures() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in FILES {
        fs::copy(Path::new("tests/stored").join(name), folder.path().join(name)).unwrap();
    }
    folder
}

fn text(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
fn without_a_window_nothing_is_touched_unless_a_folder_is_given() {
    let home = tempfile::tempdir().unwrap();
    let mut command = panzer(&format!("{GAME} --autoplay --ticks 10"));
    report(command.env("HOME", home.path()).env("XDG_CONFIG_HOME", home.path()));
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
}

#[test]
fn saved_settings_apply_and_options_last_for_one_run() {
    let folder = folder_of_fixtures();
    let size = |options: &str| {
        let mut command = panzer(&format!("--headless --ticks 0 {options}"));
        screenshot(command.arg("--config-dir").arg(folder.path())).dimensions()
    };
    assert_eq!([size("--size 64x48 --bump on"), size("")], [(64, 48), (800, 600)]);
    assert_eq!(text(folder.path(), FILES[0]), text("tests/stored".as_ref(), FILES[0]));

    let fresh = folder.path().join("made/anew");
    report(&mut game(&fresh, "--ticks 0"));
    assert!(text(&fresh, FILES[0]).contains("quality = \"high\""));
}

#[test]
fn a_cleared_level_leaves_a_record_and_a_game_to_continue() {
    let folder = tempfile::tempdir().unwrap();
    refuses(&mut game(folder.path(), "--continue"), 1, "no saved campaign");
    let first =
        report(&mut game(folder.path(), "--autoplay --difficulty easy --seed 3 --ticks 12000"));
    let second = report(&mut game(folder.path(), "--continue --ticks 0"));
    assert!(first["level"].as_u64() > Some(1) && second["score"].as_u64() > Some(0), "{first}");
    assert_eq!((&second["level"], &second["seed"]), (&first["level"], &first["seed"]));
    assert!(
        text(folder.path(), FILES[2]).contains("board = \"Level 1 · Easy\"\nname = \"Autopilot\"")
    );
}

fn operations(folder: &Path, options: &str) -> serde_json::Value {
    report(
        panzer(&format!("play operations --headless --quality low --size 32x24 {options}"))
            .arg("--config-dir")
            .arg(folder),
    )
}

#[test]
fn a_mission_goes_on_from_its_last_objective_and_a_map_leaves_that_alone() {
    let folder = tempfile::tempdir().unwrap();
    let first = operations(folder.path(), "--level 2 --autoplay --difficulty easy --ticks 6000");
    operations(folder.path(), "--map assets/maps/example.map --autoplay --difficulty easy");
    let second = operations(folder.path(), "--continue --ticks 2");
    assert!(
        first["objectives"].as_u64() > Some(0) && first["weapons"]["rifle"].as_u64() > Some(0),
        "{first}"
    );
    assert_eq!((&second["level"], &second["objectives"]), (&first["level"], &first["objectives"]));
}

#[test]
fn a_stored_mission_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy("tests/stored/operations.toml", folder.path().join("operations.toml")).unwrap();
    let end = operations(folder.path(), "--continue --ticks 2");
    assert!(
        end["level"] == 2 && end["objectives"] == 8 && end["player"]["kills"].as_u64() > Some(40),
        "{end}"
    );
}

/// With a limit of nothing on the size of a file, every write fails as on a full disk.
#[cfg(unix)]
fn on_a_full_disk(game: &Command) -> std::process::Output {
    let mut command = Command::new("sh");
    command.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$@\"", "sh"]);
    command.arg(game.get_program()).args(game.get_args()).output().unwrap()
}

#[test]
#[cfg(unix)]
fn a_screenshot_on_a_full_disk_leaves_no_cut_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.png"), "old").unwrap();
    for name in ["old.png", "new.png"] {
        let mut game = panzer("play campaign --headless --ticks 0 --size 64x64 --screenshot");
        assert_eq!(on_a_full_disk(game.arg(folder.path().join(name))).status.code(), Some(1));
    }
    assert_eq!(
        (fs::read_dir(&folder).unwrap().count(), &*text(folder.path(), "old.png")),
        (1, "old")
    );
}

#[test]
#[cfg(unix)]
fn a_disk_that_takes_no_more_gives_a_message_and_loses_nothing() {
    let folder = folder_of_fixtures();
    let game = game(folder.path(), "--ticks 5");
    let output = on_a_full_disk(&game);
    let complaint = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(complaint.lines().count() == 1 && complaint.contains("Cannot save"), "{complaint}");
    assert!(printed(output).contains("stopped"));
    assert_eq!(text(folder.path(), FILES[1]), text("tests/stored".as_ref(), FILES[1]));
}

#[test]
#[ignore = "starts the game 200 times, which takes a minute"]
fn killing_it_200_times_while_it_saves_never_leaves_a_file_that_does_not_load() {
    let folder = folder_of_fixtures();
    let (path, unfinished) =
        (folder.path().join(FILES[1]), folder.path().join("campaign.toml.new"));
    // A long comment, which every save keeps, makes the save long enough to be hit.
    let comment = format!("# {}\n", "-".repeat(1 << 20));
    fs::write(&path, comment.clone() + &text(folder.path(), FILES[1])).unwrap();
    let mut seeds = 0..2000;
    for _ in 0..200 {
        while !unfinished.exists() {
            let seed = seeds.next().expect("it is hardly ever caught saving");
            let mut command = game(folder.path(), &format!("--ticks 0 --threads 1 --seed {seed}"));
            let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
            while !unfinished.exists() && child.try_wait().unwrap().is_none() {
                std::thread::sleep(std::time::Duration::from_micros(100));
            }
            child.kill().unwrap();
            // Each run loads what the last one left, and would complain of a fault in it.
            assert_eq!(String::from_utf8_lossy(&child.wait_with_output().unwrap().stderr), "");
            assert!(text(folder.path(), FILES[1]).starts_with(&comment));
        }
        fs::remove_file(&unfinished).unwrap();
    }
    // Whether any of those runs got as far as replacing the file is chance.
    report(&mut game(folder.path(), "--continue --ticks 0"));
    report(&mut game(folder.path(), "--ticks 0"));
    assert_eq!(report(&mut game(folder.path(), "--continue --ticks 0"))["level"], 1);
}
