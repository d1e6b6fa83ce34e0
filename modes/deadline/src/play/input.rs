//! Turns a person's input into Deadline's commands.
//!
//! Under the Modern preset the mouse turns the view, and the pointer stays in its middle. Under
//! Classic, keys turn the view and the mouse moves the pointer. A gamepad always turns the view.

use crate::hud::Overlay;
use crate::rules::{Cheat, Command, Ray};
use client::controls::{Axis, Controls, Preset, common};
use client::{Aim, Settings, actions};
use glam::Vec2;
use platform::Device;
use sim::angle;

actions! {
    ACTIONS in "deadline" {
        FORWARD      "Forward"          [W, Up]          [W, Up]          [LsUp];
        BACK         "Back"             [S, Down]        [S, Down]        [LsDown];
        TURN_LEFT    "Turn left"        [A, Left, Pad4]  [Left, Pad4]     [RsLeft];
        TURN_RIGHT   "Turn right"       [D, Right, Pad6] [Right, Pad6]    [RsRight];
        LOOK_UP      "Look up"          [PageUp, Pad8]   [PageUp, Pad8]   [RsUp];
        LOOK_DOWN    "Look down"        [PageDown, Pad2] [PageDown, Pad2] [RsDown];
        LEFT         "Step left"        [Z]              [A, Z]           [LsLeft];
        RIGHT        "Step right"       [C]              [D, C]           [LsRight];
        TAKE         "Take"             [LeftButton]     [LeftButton, E]  [A, RT];
        FLASHLIGHT   "Flashlight"       [F]              [F, RightButton] [X];
        FLOOR_MAP    "Floor map"        [T]              [M, T]           [Y];
        ASSIGNMENT   "Assignment"       [V]              [Tab, V]         [B];
        MORE_TIME    "More time"        [H]              [H]              [DpadUp];
        PATROLLER    "Second patroller" [J]              [J]              [Back];
        TINY         "Cheat: tiny"      [P]              [P]              [];
        ALARM        "Cheat: alarm"     [O]              [O]              [];
        FILL         "Cheat: finish"    [Space]          [Digit0]         [];
        QUIT         "Quit"             [Y]              [Shift+F10]      [];
        INVERT_MOUSE "Invert mouse"     [I]              [I]              [];
    }
}

/// In radians, down and up.
const PITCHES: [f32; 2] = [-0.7, 0.9];
/// How far the mouse would have to turn the view to move the pointer down the picture, in radians.
const POINTER_TRAVEL: f32 = 1.1;
const MIDDLE: Vec2 = Vec2::splat(0.5);

/// Frames and ticks do not line up, so taps are kept until a tick has seen them.
pub struct InputMapper {
    pub aim: Aim,
    /// As shares of the picture.
    pub pointer: Vec2,
    pub overlay: Option<Overlay>,
    /// Forward and sideways.
    axes: [Axis; 2],
    /// What was asked for since the last tick.
    asked: Command,
}

impl InputMapper {
    pub fn facing(yaw: f32) -> Self {
        let aim = Aim::new(&[[TURN_LEFT, TURN_RIGHT], [LOOK_DOWN, LOOK_UP]], PITCHES, yaw);
        let (axes, asked) = (Default::default(), Command::IDLE);
        Self { aim, pointer: MIDDLE, overlay: None, axes, asked }
    }

    /// Reads a frame of play. The picture is `aspect` times as wide as it is high.
    pub fn play(&mut self, controls: Controls, settings: &Settings, aspect: f32) {
        if settings.preset == Preset::Classic && controls.input.device() == Device::Keyboard {
            let motion = controls.input.motion() * settings.radians_per_count();
            let moved = motion / POINTER_TRAVEL / Vec2::new(aspect, 1.0);
            self.pointer = (self.pointer + moved).clamp(Vec2::ZERO, Vec2::ONE);
            self.aim.read_without_mouse(controls, settings);
        } else {
            self.pointer = MIDDLE;
            self.aim.read(controls, settings);
        }
        self.axes[0].read(controls, BACK, FORWARD);
        self.axes[1].read(controls, LEFT, RIGHT);
        let asked = &mut self.asked;
        // A click on a board puts it away, and must not take what is behind it.
        asked.take |= controls.pressed(TAKE) && self.overlay.take().is_none();
        asked.toggle_flashlight ^= controls.presses(FLASHLIGHT) % 2 == 1;
        asked.more_time |= controls.pressed(MORE_TIME);
        asked.send_patroller |= controls.pressed(PATROLLER);
        asked.cheat = cheat(controls).filter(|_| settings.allow_cheats()).or(asked.cheat);
        for (action, overlay) in [(FLOOR_MAP, Overlay::FloorMap), (ASSIGNMENT, Overlay::Assignment)]
        {
            if controls.presses(action) % 2 == 1 {
                self.overlay = (self.overlay != Some(overlay)).then_some(overlay);
            }
        }
    }

    /// Reads a frame of the briefing or of the last screen.
    pub fn wait(&mut self, controls: Controls) {
        self.aim.rest();
        (self.axes, self.overlay) = (Default::default(), None);
        self.asked.advance |= controls.pressed(common::GO_ON);
    }

    /// The next tick's command, for a student who faces `yaw`. `targets` are for [`Aim::tick`].
    pub fn command(
        &mut self,
        yaw: f32,
        pointer: Option<Ray>,
        targets: impl Iterator<Item = Vec2>,
    ) -> Command {
        let [forward, strafe] = self.axes.each_mut().map(Axis::take);
        let swivel = angle::wrap(self.aim.tick(forward != 0.0 || strafe != 0.0, targets).x - yaw);
        Command {
            forward,
            strafe,
            swivel,
            pointer,
            ..std::mem::replace(&mut self.asked, Command::IDLE)
        }
    }
}

/// The cheat whose key was pressed, allowed or not.
pub fn cheat(controls: Controls) -> Option<Cheat> {
    let keys = [(TINY, Cheat::Tiny), (ALARM, Cheat::Alarm), (FILL, Cheat::Fill)];
    keys.into_iter().find(|key| controls.pressed(key.0)).map(|key| key.1)
}
