//! Command's actions.

use crate::hud::{Keys, Tool};
use client::actions;
use client::controls::{Action, Keymap, common};
use platform::Device;

actions! {
    ACTIONS in "command" {
        FORWARD     "Forward"          [W, Up]        [W, Up]        [LsUp];
        BACK        "Back"             [S, Down]      [S, Down]      [LsDown];
        LEFT        "Left"             [A, Left]      [A, Left]      [LsLeft];
        RIGHT       "Right"            [D, Right]     [D, Right]     [LsRight];
        TURN_LEFT   "Turn left"        [Q]            [Q]            [LB];
        TURN_RIGHT  "Turn right"       [E]            [E]            [RB];
        RISE        "Up"               [R]            [R]            [RT];
        SINK        "Down"             [F]            [F]            [LT];
        TILT_UP     "Tilt up"          [T]            [T]            [];
        TILT_DOWN   "Tilt down"        [G]            [G]            [];
        ZOOM_IN     "Zoom in"          [WheelUp]      [WheelUp]      [];
        ZOOM_OUT    "Zoom out"         [WheelDown]    [WheelDown]    [];
        ORBIT       "Orbit"            [MiddleButton] [MiddleButton] [];
        HOME        "Headquarters"     [H]            [H]            [L3];
        POINT_LEFT  "Pointer left"     []             []             [RsLeft];
        POINT_RIGHT "Pointer right"    []             []             [RsRight];
        POINT_UP    "Pointer up"       []             []             [RsUp];
        POINT_DOWN  "Pointer down"     []             []             [RsDown];
        SELECT      "Select"           [LeftButton]   [LeftButton]   [A];
        SELECT_ALL  "Select all"       [Z]            [Z]            [DpadDown];
        ORDER       "Move or attack"   [RightButton]  [RightButton]  [X];
        HALT        "Halt"             [Space]        [Space]        [B];
        ATTACK      "Launch missiles"  [X]            [X]            [R3];
        SWITCH      "Control units"    [Tab, C]       [Tab, C]       [Y];
        ATTACK_MOVE "Attack-move"      [V]            [V]            [];
        ADD         "Add, queue"       [LeftShift, RightShift] [LeftShift, RightShift] [];
        SET_GROUP   "Set a group"      [LeftCtrl, RightCtrl]   [LeftCtrl, RightCtrl]   [];
        GROUP_1     "Group 1"          [Digit1]       [Digit1]       [];
        GROUP_2     "Group 2"          [Digit2]       [Digit2]       [];
        GROUP_3     "Group 3"          [Digit3]       [Digit3]       [];
        GROUP_4     "Group 4"          [Digit4]       [Digit4]       [];
        GROUP_5     "Group 5"          [Digit5]       [Digit5]       [];
        GROUP_6     "Group 6"          [Digit6]       [Digit6]       [];
        ALARM       "Last alarm"       [J]            [J]            [];
        TANK        "Build tank"       [Shift+Digit1] [Shift+Digit1] [DpadLeft];
        HELICOPTER  "Build helicopter" [Shift+Digit2] [Shift+Digit2] [DpadUp];
        PLANE       "Build plane"      [Shift+Digit3] [Shift+Digit3] [DpadRight];
        RALLY       "Rally point"      [N]            [N]            [];
        TURRET      "Build turret"     [K]            [K]            [];
        REPAIR_PAD  "Build repair pad" [L]            [L]            [];
        GUNS        "Upgrade guns"     [U]            [U]            [];
        ARMOUR      "Upgrade armour"   [I]            [I]            [];
        OIL         "Upgrade oil"      [O]            [O]            [];
        SKIP        "Skip the guide"   [Backspace]    [Backspace]    [];
        BOB         "View bob"         [Shift+Digit5] [Shift+Digit5] [];
        SHAKE       "Screen shake"     [Shift+Digit6] [Shift+Digit6] [];
        STEREO      "Stereo"           [F5]           [F5]           [];
        QUIT        "Quit"             [Alt+Q]        [Shift+F10]    [];
    }
}

pub const POINT: [Action; 4] = [POINT_LEFT, POINT_RIGHT, POINT_DOWN, POINT_UP];
/// For each kind.
pub const BUILD: [Action; 3] = [TANK, HELICOPTER, PLANE];
pub const TOOLS: [Action; Tool::ALL.len()] =
    [ATTACK_MOVE, RALLY, TURRET, REPAIR_PAD, GUNS, ARMOUR, OIL];
pub const GROUPS: [Action; 6] = [GROUP_1, GROUP_2, GROUP_3, GROUP_4, GROUP_5, GROUP_6];

pub fn names(keymap: Keymap) -> Keys {
    Keys {
        pointer: (keymap.device() == Device::Gamepad).then(|| keymap.cluster(POINT)),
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
        tools: TOOLS.map(|action| keymap.label(action)),
        alarm: keymap.label(ALARM),
        advance: keymap.alternatives(common::GO_ON),
    }
}
