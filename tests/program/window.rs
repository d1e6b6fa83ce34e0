//! Drives the real window. These need Xvfb, openbox and xdotool, so only `.ci/run` runs them.

use crate::desktop::{Desktop, MONITOR, Window, wait_until};
use crate::{number, panzer, report};
use serde_json::Value;

pub const GAME: &str = "--seed 1 --difficulty easy --size 320x240";
pub const SIZE: (u16, u16) = (320, 240);

fn start() -> Value {
    report(&mut panzer(&format!("{GAME} --headless --ticks 0")))
}

pub fn metres_moved(end: &Value) -> f64 {
    let (from, to) = (&start()["player"]["position"], &end["player"]["position"]);
    (number(&to[0]) - number(&from[0])).hypot(number(&to[2]) - number(&from[2]))
}

/// Each new picture shows that the game has read its input again.
pub fn let_frames_pass(window: &Window, frames: u32) {
    for _ in 0..frames {
        let before = window.pixels();
        wait_until("the picture changes", || window.pixels() != before);
    }
}

/// A game that is starved of processor time shows no new picture either, so that does not count.
pub fn wait_until_still(window: &Window) {
    let (mut last, mut repeats) = ((Vec::new(), 0), 0);
    wait_until("the picture stands still", || {
        let now = (window.pixels(), window.process.sleep_count());
        repeats = if now.0 == last.0 { repeats + u32::from(now.1 != last.1) } else { 0 };
        last = now;
        repeats == 10
    });
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_player_moves_turns_fires_and_goes_fullscreen_and_back() {
    let desktop = Desktop::start(&[]);
    let window = desktop.open(GAME);
    assert_eq!(window.size(), SIZE);

    desktop.run("xdotool keydown w keydown d");
    let_frames_pass(&window, 15);
    desktop.run("xdotool keyup w keyup d");
    desktop.run(&format!("xdotool {}", "mousemove_relative 100 0 ".repeat(45)));
    desktop.run("xdotool click 1");

    desktop.run("xdotool key F11");
    wait_until("it fills the monitor", || window.size() == MONITOR);
    let bar = usize::from(MONITOR.0 - MONITOR.1 / 3 * 4) / 2;
    wait_until("the picture is as large as fits, between black bars", || {
        let pixels = window.pixels();
        let lit =
            |x: &usize| pixels.iter().skip(*x).step_by(MONITOR.0.into()).any(|&pixel| pixel != 0);
        (0..MONITOR.0.into()).filter(lit).eq(bar..usize::from(MONITOR.0) - bar)
    });
    desktop.run("xdotool key alt+Return");
    wait_until("it is a window again", || window.size() == SIZE);
    let_frames_pass(&window, 5);
    desktop.run("xdotool key shift+F10 shift+F10");

    let end = window.report();
    let turned = number(&start()["player"]["yaw_degrees"]) - number(&end["player"]["yaw_degrees"]);
    assert!((turned.rem_euclid(360.0) - 90.0).abs() < 0.1, "450 degrees right gave {turned}");
    assert_eq!(end["player"]["shots"], 1);
    assert!(metres_moved(&end) > 0.2);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn escape_and_switching_away_pause_and_free_the_pointer() {
    let desktop = Desktop::start(&[]);
    let window = desktop.open(GAME);
    wait_until("the pointer is captured", || window.holds_pointer());
    desktop.run("xdotool key Escape");
    wait_until("the pointer is free", || !window.holds_pointer());
    wait_until_still(&window);

    desktop.run(&format!("xdotool mousemove --window {} 20 20 click 1", window.id));
    wait_until("a click beside the menu resumes", || window.holds_pointer());

    let viewer = desktop.open("view assets/models/scout.glb --size 200x150");
    wait_until("the pointer is free", || !window.holds_pointer());
    desktop.run("xdotool key w q");
    viewer.report();
    wait_until("the game has the focus", || desktop.active_window() == window.id);
    wait_until_still(&window);
    desktop.run("xdotool key shift+F10 shift+F10");

    let end = window.report();
    assert_eq!(end["player"]["shots"], 0, "the click that resumed also fired");
    assert!(metres_moved(&end) < 0.001, "a key meant for another window moved the player");
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn the_cheat_key_works_once_cheats_are_on_or_under_classic_keys() {
    for (keys, quit, cheated) in
        [("0", "shift+F10", false), ("F10 0", "shift+F10", true), ("F1 0", "q", true)]
    {
        let desktop = Desktop::start(&[]);
        let window = desktop.open(GAME);
        desktop.run(&format!("xdotool key --delay 0 {keys}"));
        let_frames_pass(&window, 10);
        desktop.run(&format!("xdotool key {quit} {quit}"));
        assert_eq!(window.report()["cheated"], cheated, "{keys}");
    }
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn it_plays_on_a_russian_keyboard_and_a_display_without_shared_memory() {
    let desktop = Desktop::start(&["-extension", "MIT-SHM"]);
    desktop.run("setxkbmap ru");
    let window = desktop.open(GAME);
    // X's code for the key in the place of W.
    desktop.run("xdotool keydown 25");
    let_frames_pass(&window, 15);
    desktop.run("xdotool keyup 25 key shift+F10 shift+F10");
    assert!(metres_moved(&window.report()) > 0.2);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn the_viewer_spins_until_the_model_is_dragged() {
    let desktop = Desktop::start(&[]);
    let window = desktop.open("view assets/models/scout.glb --size 320x240");
    let_frames_pass(&window, 3);
    desktop.run(&format!("xdotool mousemove --window {} 100 100 mousedown 1", window.id));
    desktop.run("xdotool mousemove_relative 30 0");
    wait_until_still(&window);
    for gesture in ["mousemove_relative 0 30", "click 4", "key h", "key Tab", "key w", "key F5"] {
        let before = window.pixels();
        desktop.run(&format!("xdotool {gesture}"));
        wait_until("the model moves", || window.pixels() != before);
        wait_until_still(&window);
    }
    desktop.run("xdotool mouseup 1 key Escape");
    assert!(number(&window.report()["median_ms"]) > 0.0);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn watching_the_bench_leaves_its_frames_the_same() {
    let bench = "bench --scene campaign --frames 240 --size 320x240";
    let desktop = Desktop::start(&[]);
    let watched = desktop.open(&format!("{bench} --watch")).report();
    let hash = |run: &Value| run["scenes"][0]["frame_hash"].as_str().unwrap().to_owned();
    assert_eq!(hash(&watched), hash(&report(&mut panzer(bench))));
}
