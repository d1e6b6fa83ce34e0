//! The real window, worked by a mock gamepad.

use crate::desktop::{Desktop, Window, wait_until};
use crate::mock_pad::*;
use crate::window::{GAME, let_frames_pass, wait_until_still};
use crate::{number, panzer, report};
use serde_json::Value;

const ACCEPT: (Control, i32) = (A, 1);
const UP: (Control, i32) = (DPAD_Y, -1);
const DOWN: (Control, i32) = (DPAD_Y, 1);

fn pause(pad: &MockPad, window: &Window) {
    pad.tap(&[(START, 1)]);
    wait_until_still(window);
}

/// From the pause menu.
fn quit(pad: &MockPad, window: Window) -> Value {
    pad.tap(&[UP, ACCEPT, DOWN, ACCEPT]);
    window.report()
}

/// Whether the player has left the place in which the game began, and turned from there.
fn has_moved_and_turned(end: &Value) -> [bool; 2] {
    let start = report(&mut panzer(&format!("--headless --ticks 0 --seed {}", end["seed"])));
    ["/player/position/0", "/player/yaw_degrees"].map(|path| {
        (number(end.pointer(path).unwrap()) - number(start.pointer(path).unwrap())).abs() > 0.01
    })
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and umockdev"]
fn a_pad_alone_goes_from_the_title_to_a_name_a_fight_and_the_desktop() {
    let (desktop, pad) = (Desktop::start(&[]), MockPad::new());
    let window = desktop.show(pad.attach(panzer("--size 320x240")));
    pad.tap(&[ACCEPT]);
    let_frames_pass(&window, 3);
    // Settings are fourth from the end, and the name is second from the end of those.
    pad.tap(&[UP, UP, UP, UP, ACCEPT, UP, UP, ACCEPT]);
    pad.tap(&[ACCEPT, ACCEPT, DOWN, ACCEPT, (START, 1)]);
    desktop.wait_until_stored("settings.toml", "name = \"qa\"");
    pad.tap(&[(B, 1), (RB, 1), DOWN, DOWN, ACCEPT, ACCEPT]);
    wait_until("a game begins", || {
        let before = window.pixels();
        desktop.run(&format!("xdotool mousemove --window {} 160 120", window.id));
        window.pixels() != before && window.holds_pointer()
    });

    pad.set(LEFT_Y, -32768);
    pad.set(RIGHT_X, 20000);
    pad.tap(&[(RT, 255)]);
    let_frames_pass(&window, 15);
    pad.tap(&[(LEFT_Y, 0), (RIGHT_X, 0)]);
    pause(&pad, &window);
    let end = quit(&pad, window);
    assert_eq!((has_moved_and_turned(&end), &end["player"]["shots"]), ([true; 2], &1.into()));
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and umockdev"]
fn losing_the_pad_pauses_and_lets_go_of_it_and_it_works_when_it_is_back() {
    let (desktop, pad) = (Desktop::start(&[]), MockPad::new());
    let window = desktop.show(pad.attach(panzer(GAME)));
    wait_until("the pointer is captured", || window.holds_pointer());
    pad.set(RT, 255);
    let_frames_pass(&window, 2);
    pad.announce("remove");
    wait_until("the game pauses", || !window.holds_pointer());
    pad.announce("add");
    pad.tap(&[ACCEPT]);
    wait_until("the game goes on", || window.holds_pointer());
    // Long enough for three more shots, were the trigger still held.
    let_frames_pass(&window, 180);
    pause(&pad, &window);
    // A busy machine may have let it reload before the pad was lost.
    let shots = number(&quit(&pad, window)["player"]["shots"]);
    assert!((1.0..=3.0).contains(&shots), "{shots} shots");
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and umockdev"]
fn a_drifting_stick_and_the_tablet_of_a_virtual_machine_move_nothing() {
    let tablet = MockPad::of([0x80ee, 0x0021], &[0x110, 0x111, 0x112]);
    for (device, value) in [(MockPad::new(), 5000), (tablet, 32767)] {
        let desktop = Desktop::start(&[]);
        let window = desktop.show(device.attach(panzer(GAME)));
        device.tap(&[(RT, 255)]);
        device.set(LEFT_Y, value);
        device.set(RIGHT_X, value);
        let_frames_pass(&window, 15);
        desktop.run("xdotool key shift+F10 shift+F10");
        let end = window.report();
        assert_eq!(has_moved_and_turned(&end), [false; 2]);
        assert_eq!(end["player"]["shots"], u8::from(value == 5000));
    }
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and umockdev"]
fn hints_follow_the_device_that_was_used_last_and_the_keyboard_s_layout() {
    let (desktop, pad) = (Desktop::start(&[]), MockPad::new());
    let window = desktop.show(pad.attach(panzer("view assets/models/scout.glb --size 320x240")));
    desktop.run("xdotool key space");
    wait_until_still(&window);
    let keys = window.pixels();
    pad.tap(&[(B, 1)]);
    wait_until("they name buttons", || window.pixels() != keys);
    desktop.run("xdotool key F9");
    wait_until("they name keys again", || window.pixels() == keys);
    desktop.run("setxkbmap fr");
    wait_until("they name other keys", || window.pixels() != keys);
    pad.tap(&[(START, 1)]);
    window.report();
}
