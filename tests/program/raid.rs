//! Raid, with no window and in the real one.

use crate::{number, panzer, report, screenshot};

const GAME: &str = "play raid --headless --difficulty easy --size 160x120";

#[test]
fn the_autopilot_wins_and_a_player_who_does_nothing_loses() {
    let won = report(&mut panzer(&format!("{GAME} --autoplay")));
    assert_eq!((&won["outcome"], &won["level"]), (&"won".into(), &3.into()));
    assert_eq!(report(&mut panzer(GAME))["outcome"], "lost");
}

#[test]
fn it_is_drawn_in_stereo_and_at_low_quality() {
    let mut seen = Vec::new();
    for options in
        ["", "--quality low", "--stereo above-below", "--stereo side-by-side", "--stereo anaglyph"]
    {
        let picture = screenshot(&mut panzer(&format!("{GAME} --ticks 30 {options}")));
        let black = picture.pixels().filter(|pixel| pixel.0 == [0; 3]).count();
        assert!(!seen.contains(&picture) && black < 1000, "{options}: {black} black pixels");
        seen.push(picture);
    }
}

#[test]
fn a_saved_raid_goes_on_from_the_start_of_its_base_and_is_saved_again_whole() {
    for (file, upgrade) in [("raid.toml", "shield"), ("raid-upgraded.toml", "mufflers")] {
        let folder = tempfile::tempdir().unwrap();
        let (stored, path) = (format!("tests/stored/{file}"), folder.path().join("raid.toml"));
        std::fs::copy(&stored, &path).unwrap();
        let end = report(
            panzer("play raid --headless --size 32x24 --continue --ticks 1 --config-dir")
                .arg(folder.path()),
        );
        assert_eq!(
            [&end["seed"], &end["level"], &end["score"], &end["player"]["lives"]].map(number),
            [7.0, 2.0, 3800.0, 2.0]
        );
        let [before, after] = [stored.into(), path].map(|it| std::fs::read_to_string(it).unwrap());
        assert!(before.lines().all(|line| after.lines().any(|it| it == line)), "{after}");
        assert!(after.contains(&format!("upgrades = [\"{upgrade}\"]")), "{after}");
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn it_is_started_from_the_menu_played_and_given_other_effects() {
    use crate::desktop::{Desktop, wait_until};
    use crate::window::let_frames_pass;

    let desktop = Desktop::start(&[]);
    let window = desktop.open("--size 320x240");
    desktop.run("xdotool key space");
    let_frames_pass(&window, 3);
    desktop.run("xdotool key Home Down Down Return Return");
    wait_until("a game begins", || window.holds_pointer());
    desktop.run("xdotool keydown w keydown q click 1");
    let_frames_pass(&window, 15);
    desktop.run("xdotool keyup w keyup q key BackSpace");
    wait_until("the menu frees the pointer", || !window.holds_pointer());
    desktop.run("xdotool key End Left Escape");
    wait_until("the game goes on", || window.holds_pointer());
    desktop.run("xdotool key shift+F10");
    wait_until("it asks before it quits", || !window.holds_pointer());
    desktop.run("xdotool key Down Return");

    let end = window.report();
    let start = report(&mut panzer(&format!("{GAME} --ticks 0 --seed {}", end["seed"])));
    assert!(
        end["player"]["shots"] == 1 && end["player"]["position"] != start["player"]["position"]
    );
    let settings = std::fs::read_to_string(desktop.game_folder().join("settings.toml")).unwrap();
    assert!(settings.contains("fractal_depth = 4"), "{settings}");
}
