//! The front end in the real window. These need Xvfb, openbox and xdotool.

use crate::desktop::{Desktop, Window, wait_until};
use crate::window::{let_frames_pass, wait_until_still};
use crate::{number, panzer, report};

const SMALL: &str = "--size 320x240";
/// From the main menu.
pub const TO_SETTINGS: &str = "End Up Up Up Return";

/// Keys that work a menu may all arrive in one frame. Others need a frame to themselves.
pub fn press(desktop: &Desktop, window: &Window, keys: &str) {
    desktop.run(&format!("xdotool key {keys}"));
    let_frames_pass(window, 3);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_setting_a_key_a_name_and_a_game_are_all_kept_for_the_next_launch() {
    let desktop = Desktop::start(&[]);
    let window = desktop.open(SMALL);
    press(&desktop, &window, "space");
    press(&desktop, &window, TO_SETTINGS);
    // Controls, where the second row inverts the mouse.
    press(&desktop, &window, "Down Down Down Down Return Down Return Escape");
    desktop.wait_until_stored("settings.toml", "invert_mouse = true");
    press(&desktop, &window, "Down Down Return Down Return");
    press(&desktop, &window, "o");
    desktop.wait_until_stored("settings.toml", "[\"O\"");
    press(&desktop, &window, "Escape Down Down Return");
    press(&desktop, &window, "B q");
    press(&desktop, &window, "Return Escape Home Return Return");
    wait_until("a game begins", || window.holds_pointer());
    desktop.run("xdotool key shift+F10");
    wait_until("it asks before it quits", || !window.holds_pointer());
    desktop.run("xdotool key Down Return");
    let first = window.report();

    let window = desktop.open(SMALL);
    desktop.run(&format!("xdotool mousemove --window {} 20 20 click 1", window.id));
    let_frames_pass(&window, 3);
    desktop.run("xdotool key Return");
    wait_until("the game goes on", || window.holds_pointer());
    desktop.run("xdotool keydown o");
    let_frames_pass(&window, 15);
    desktop.run("xdotool keyup o key shift+F10 shift+F10");
    let second = window.report();

    assert_eq!(second["seed"], first["seed"]);
    let start = report(&mut panzer(&format!("--headless --ticks 0 --seed {}", first["seed"])));
    let east = |run: &serde_json::Value| number(&run["player"]["position"][0]);
    assert!((east(&second) - east(&start)).abs() > 0.1, "the new key did not move the player");
    let settings = desktop.stored("settings.toml");
    for kept in ["invert_mouse = true", "name = \"Bq\"", "size = \"window\""] {
        assert!(settings.contains(kept), "{settings}");
    }
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn the_mouse_works_a_menu_in_either_half_of_a_stereo_picture() {
    for x in [80, 240] {
        let desktop = Desktop::start(&[]);
        let window = desktop.open(&format!("{SMALL} --seed 1 --stereo side-by-side"));
        desktop.run("xdotool key shift+F10");
        wait_until_still(&window);
        // The dialog's second answer, which quits.
        desktop.run(&format!("xdotool mousemove --window {} {x} 151 click 1", window.id));
        assert_eq!(window.report()["outcome"], "running");
    }
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn the_screenshot_key_saves_what_the_window_shows() {
    let desktop = Desktop::start(&[]);
    let window = desktop.open(&format!("{SMALL} --seed 1"));
    desktop.run("xdotool key Escape");
    // A notice may come or go between looking and pressing.
    wait_until("a screenshot is just what was shown", || {
        wait_until_still(&window);
        let shown = window.pixels();
        let saved = window.screenshot();
        saved.pixels().map(|p| u32::from_be_bytes([0, p[0], p[1], p[2]])).eq(shown)
    });
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_setting_changes_the_paused_game_at_once_and_leaves_the_selection_alone() {
    let desktop = Desktop::start(&[]);
    let window = desktop.open(&format!("{SMALL} --seed 1"));
    let_frames_pass(&window, 60);
    desktop.run(&format!("xdotool key Escape mousemove --window {} 60 125", window.id));
    wait_until_still(&window);
    // Settings, then Stereo, whose first row moves every row under the pointer.
    desktop.run("xdotool key Home Down Down Return Down Down Return");
    for mode in ["above-below", "side-by-side", "anaglyph", "yellow-blue", "off"] {
        wait_until_still(&window);
        let before = window.pixels();
        desktop.run("xdotool key Right");
        desktop.wait_until_stored("settings.toml", &format!("mode = \"{mode}\""));
        let changed = || window.pixels().iter().zip(&before).filter(|(a, b)| a != b).count();
        wait_until("the whole picture changes", || changed() > before.len() / 2);
    }
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn esc_stops_the_benchmark_and_goes_back_to_the_menu_with_nothing_saved() {
    let desktop = Desktop::start(&[]);
    let window = desktop.open(SMALL);
    press(&desktop, &window, "space");
    press(&desktop, &window, "End Up Up Up Up Return Return");
    // Its bar of progress lies under its banner, and starts at the left edge.
    wait_until("the benchmark runs", || window.pixels()[20 * 320] & 0xff_ffff == 0xff_c044);
    desktop.run("xdotool key Escape");
    wait_until("it stops", || window.pixels()[20 * 320] & 0xff_ffff != 0xff_c044);
    assert!(!desktop.game_folder().join("benchmarks").exists());
    // It is back on the benchmark's page.
    press(&desktop, &window, "Escape");
    desktop.run("xdotool key End Return");
    assert!(window.report()["outcome"].is_null());
}
