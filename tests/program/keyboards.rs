//! Other key codes, layouts and remapped keys. Numbers given to xdotool are X's key codes.

use crate::desktop::{Desktop, wait_until};
use crate::menu_window::{TO_SETTINGS, press};
use crate::panzer;
use crate::window::{GAME, let_frames_pass, metres_moved};

/// The first key resets the layout, so one is pressed beforehand.
fn with_layout(depth: u8, layout: &str) -> Desktop {
    let desktop = Desktop::bare(depth, &[]);
    desktop.run("xdotool key shift");
    desktop.run(&format!("setxkbmap {layout}"));
    desktop
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_arrows_work_with_the_key_codes_of_xrdp() {
    let desktop = with_layout(24, "-rules base -model pc104 us");
    let window = desktop.open(GAME);
    // Up. Among evdev's codes it is a Japanese key.
    desktop.run("xdotool keydown 98");
    let_frames_pass(&window, 15);
    assert!(metres_moved(&window.close()) > 0.2);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_key_that_is_remapped_during_play_does_its_new_job() {
    let desktop = with_layout(24, "us");
    let window = desktop.open(GAME);
    wait_until("the pointer is captured", || window.holds_pointer());
    desktop.run("setxkbmap -option caps:swapescape");
    // Esc, and then Caps Lock.
    press(&desktop, &window, "--delay 0 09");
    assert!(window.holds_pointer());
    desktop.run("xdotool key 66");
    wait_until("it pauses", || !window.holds_pointer());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn dead_keys_compose_in_any_locale_and_either_kind_of_window() {
    for (depth, layout, locale, keys, name) in
        [(24, "gr", "C", "47 38", "ά"), (16, "cz", "no_SUCH.UTF-8", "shift+21 54 21 30", "čú")]
    {
        let desktop = with_layout(depth, layout);
        let mut command = panzer("--size 320x240");
        command.env("LC_ALL", locale);
        let window = desktop.show(command);
        press(&desktop, &window, "space");
        press(&desktop, &window, TO_SETTINGS);
        // The player's name.
        press(&desktop, &window, "End Up Return");
        press(&desktop, &window, keys);
        press(&desktop, &window, "Return");
        desktop.wait_until_stored("settings.toml", &format!("name = \"{name}\""));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_iso_key_and_the_side_buttons_can_be_bound() {
    let desktop = with_layout(24, "de");
    let window = desktop.open("--size 320x240");
    press(&desktop, &window, "space");
    press(&desktop, &window, TO_SETTINGS);
    // Keys, and the first action.
    press(&desktop, &window, "End Up Up Up Return Down");
    for (input, name) in [("key 94", "<"), ("click 8", "Mouse 4"), ("click 9", "Mouse 5")] {
        press(&desktop, &window, "Return");
        desktop.run(&format!("xdotool {input}"));
        desktop.wait_until_stored("settings.toml", &format!("[\"{name}\""));
    }
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_shift_that_is_held_as_the_window_gains_the_focus_is_seen() {
    let desktop = Desktop::start(&[]);
    desktop.run("xdotool keydown shift");
    let window = desktop.open(GAME);
    let_frames_pass(&window, 3);
    // Shift and minus make the effects softer.
    desktop.run("xdotool key 20 keyup shift");
    desktop.wait_until_stored("settings.toml", "effects_volume = 95");

    let viewer = desktop.open("view assets/models/scout.glb --size 200x150");
    desktop.run("xdotool keydown shift");
    viewer.close();
    wait_until("the game has the focus", || desktop.active_window() == window.id);
    desktop.run("xdotool key 20");
    desktop.wait_until_stored("settings.toml", "effects_volume = 90");
}
