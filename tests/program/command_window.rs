//! Plays Command in the real window, with the mouse alone.

use crate::desktop::{Desktop, Window};
use crate::number;
use crate::window::let_frames_pass;
use serde_json::Value;

/// In pixels of a 320x240 window.
const BUILD_TANK: (i32, i32) = (208, 218);
const CONTROL_UNITS: (i32, i32) = (92, 230);
const ATTACK: (i32, i32) = (301, 221);
const LEFT_EDGE: (i32, i32) = (4, 100);
const BOX: [(i32, i32); 2] = [(12, 8), (308, 170)];

struct Mouse<'a>(&'a Desktop, Window<'a>);

impl Mouse<'_> {
    fn at(&self, (x, y): (i32, i32), then: &str) {
        self.0.run(&format!("xdotool mousemove --window {} {x} {y}", self.1.id));
        let_frames_pass(&self.1, 2);
        if !then.is_empty() {
            self.0.run(&format!("xdotool {then}"));
            let_frames_pass(&self.1, 2);
        }
    }
}

/// Gives the report on the player.
fn play(moves: impl Fn(&Mouse)) -> Value {
    let desktop = Desktop::start(&[]);
    let window =
        desktop.open("play command --seed 1 --difficulty easy --size 320x240 --quality low");
    let mouse = Mouse(&desktop, window);
    moves(&mouse);
    desktop.run("xdotool key alt+F4");
    mouse.1.report()["player"].take()
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn the_mouse_alone_builds_selects_steers_and_attacks() {
    let commanded = play(|mouse| {
        mouse.at(ATTACK, "click 1");
        mouse.at(BOX[0], "mousedown 1");
        mouse.at(BOX[1], "mouseup 1");
        mouse.at(BUILD_TANK, "click 1");
        mouse.at(ATTACK, "click 1");
        mouse.at(CONTROL_UNITS, "click 1");
    });
    // The three that it began with were selected, and each launched.
    assert_eq!([&commanded["lives"], &commanded["shots"]], [4, 3]);

    let steered = play(|mouse| {
        mouse.at(CONTROL_UNITS, "click 1");
        mouse.at(LEFT_EDGE, "");
        let_frames_pass(&mouse.1, 40);
        mouse.at(ATTACK, "click 1");
    });
    let apart =
        |axis: usize| number(&steered["position"][axis]) - number(&commanded["position"][axis]);
    assert!(apart(0).hypot(apart(2)) > 2.0 && apart(1).abs() < 20.0, "{steered} {commanded}");
    assert!(steered["yaw_degrees"] != commanded["yaw_degrees"] && steered["shots"] == 1);
}
