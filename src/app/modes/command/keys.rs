//! Command's actions.

use crate::app::controls::{Action, Keymap, actions, common};
use crate::ui::command::Keys;

actions! {
    ACTIONS in "command" {
        FORWARD     "Forward"           [W, Up]         [W, Up];
        BACK        "Back"              [S, Down]       [S, Down];
        LEFT        "Left"              [A, Left]       [A, Left];
        RIGHT       "Right"             [D, Right]      [D, Right];
        TURN_LEFT   "Turn left"         [Q]             [Q];
        TURN_RIGHT  "Turn right"        [E]             [E];
        RISE        "Up"                [R]             [R];
        SINK        "Down"              [F]             [F];
        TILT_UP     "Tilt up"           [T]             [T];
        TILT_DOWN   "Tilt down"         [G]             [G];
        ZOOM_IN     "Zoom in"           [WheelUp]       [WheelUp];
        ZOOM_OUT    "Zoom out"          [WheelDown]     [WheelDown];
        ORBIT       "Orbit"             [MiddleButton]  [MiddleButton];
        HOME        "Headquarters"      [H]             [H];
        SELECT      "Select"            [LeftButton]    [LeftButton];
        SELECT_ALL  "Select all"        [Z]             [Z];
        ORDER       "Move or attack"    [RightButton]   [RightButton];
        HALT        "Halt"              [Space]         [Space];
        ATTACK      "Launch missiles"   [X]             [X];
        SWITCH      "Control units"     [Tab, C]        [Tab, C];
        TANK        "Build tank"        [Digit1]        [Digit1];
        HELICOPTER  "Build helicopter"  [Digit2]        [Digit2];
        PLANE       "Build plane"       [Digit3]        [Digit3];
        SKIP        "Skip the guide"    [Backspace]     [Backspace];
        STEREO      "Stereo"            [F5]            [F5];
        QUIT        "Quit"              [Alt+Q]         [Alt+Q];
    }
}

/// For each kind.
pub const BUILD: [Action; 3] = [TANK, HELICOPTER, PLANE];

pub fn names(keymap: Keymap) -> Keys {
    Keys {
        fly: keymap.cluster([FORWARD, LEFT, BACK, RIGHT]),
        turn: keymap.cluster([TURN_LEFT, TURN_RIGHT]),
        climb: keymap.cluster([RISE, SINK]),
        select: keymap.label(SELECT),
        select_all: keymap.label(SELECT_ALL),
        order: keymap.label(ORDER),
        halt: keymap.label(HALT),
        attack: keymap.label(ATTACK),
        switch: keymap.label(SWITCH),
        skip: keymap.label(SKIP),
        build: BUILD.map(|action| keymap.label(action)),
        advance: keymap.alternatives(common::GO_ON),
    }
}
