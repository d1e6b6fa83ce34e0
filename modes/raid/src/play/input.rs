//! Turns a person's input into Raid's commands, and into moves of the camera.

use crate::rules::Command;
use crate::rules::tuning::MAX_PITCH;
use crate::view::Adjustment;
use client::controls::{Axis, Controls, Trigger, common};
use client::{Aim, Settings, actions};
use glam::Vec2;

actions! {
    ACTIONS in "raid" {
        FORWARD      "Forward"          [I]               [W, I, Up]              [LsUp];
        BACK         "Back"             [K]               [S, K, Down]            [LsDown];
        LEFT         "Step left"        [U]               [A, U]                  [LsLeft];
        RIGHT        "Step right"       [O]               [D, O]                  [LsRight];
        TURN_LEFT    "Turn left"        [J, Pad4]         [J, Left, Pad4]         [RsLeft];
        TURN_RIGHT   "Turn right"       [L, Pad6]         [L, Right, Pad6]        [RsRight];
        LOOK_UP      "Look up"          [P, Pad8]         [P, Pad8]               [RsUp];
        LOOK_DOWN    "Look down"        [Semicolon, Pad2] [Semicolon, Pad2]       [RsDown];
        FIRE         "Fire"             [Z, LeftButton]   [LeftButton, Z]         [RT];
        ROCKET       "Rocket"           [X]               [RightButton, Space, X] [LT];
        DASH         "Dash"             [C]               [LeftShift, C]          [A, LB];
        MENU         "Effects menu"     [RightButton]     [Backspace]             [Back];
        RAISE        "Camera up"        [Q]               [Q, PageUp]             [DpadRight];
        LOWER        "Camera down"      [A]               [PageDown]              [DpadLeft];
        CLOSER       "Camera closer"    [W]               [WheelUp, Home]         [DpadUp];
        FARTHER      "Camera farther"   [S]               [WheelDown, End]        [DpadDown];
        LOOK_FARTHER "Look farther"     [E]               [E, Insert]             [];
        LOOK_NEARER  "Look nearer"      [D]               [Delete]                [];
        TILT_UP      "Tilt up"          [R]               [R]                     [];
        TILT_DOWN    "Tilt down"        [F]               [F]                     [];
        RESET_CAMERA "Reset camera"     [V]               [V]                     [Y];
        SHALLOWER    "Simpler fractals" [G]               [G]                     [];
        DEEPER       "Deeper fractals"  [T]               [T]                     [];
        QUIT         "Quit"             [Alt+Q]           [Shift+F10]             [];
    }
}

/// A notch of the wheel, or a tap, moves the camera as far as holding a key for this many ticks.
const TICKS_PER_NOTCH: f32 = 6.0;

pub struct InputMapper {
    pub aim: Aim,
    /// Forward and sideways.
    moves: [Axis; 2],
    /// Cannons, rocket and dash.
    triggers: [Trigger; 3],
    advance: bool,
    choose: i8,
}

impl InputMapper {
    pub fn facing(yaw: f32) -> Self {
        let aim = Aim::new(
            &[[TURN_LEFT, TURN_RIGHT], [LOOK_DOWN, LOOK_UP]],
            [-MAX_PITCH, MAX_PITCH],
            yaw,
        );
        Self {
            aim,
            moves: Default::default(),
            triggers: Default::default(),
            advance: false,
            choose: 0,
        }
    }

    /// Reads a frame of play.
    pub fn play(&mut self, controls: Controls, settings: &Settings) {
        self.aim.read(controls, settings);
        self.moves[0].read(controls, BACK, FORWARD);
        self.moves[1].read(controls, LEFT, RIGHT);
        for (trigger, action) in self.triggers.iter_mut().zip([FIRE, ROCKET, DASH]) {
            trigger.read(controls, action);
        }
    }

    /// Reads a frame of the screen after a base or a death.
    pub fn wait(&mut self, controls: Controls) {
        self.aim.rest();
        (self.moves, self.triggers) = Default::default();
        self.advance |= controls.pressed(common::GO_ON);
        let steps = controls.steps(LEFT, RIGHT) + controls.steps(TURN_LEFT, TURN_RIGHT);
        self.choose = self.choose.saturating_add(steps.signum() as i8);
    }

    /// The next tick's command. `targets` are for [`Aim::tick`].
    pub fn command(&mut self, targets: impl Iterator<Item = Vec2>) -> Command {
        let [forward, strafe] = self.moves.each_mut().map(Axis::take);
        let [fire, rocket, dash] = self.triggers.each_mut().map(Trigger::take);
        let [yaw, pitch] = self.aim.tick(forward != 0.0 || strafe != 0.0, targets).to_array();
        let (advance, choose) =
            (std::mem::take(&mut self.advance), std::mem::take(&mut self.choose));
        Command { forward, strafe, yaw, pitch, fire, rocket, dash, advance, choose }
    }
}

/// The keys that move the camera. They work while the autopilot plays, too.
#[derive(Default)]
pub struct CameraKeys {
    /// Height, distance, look and tilt: what is held, and the ticks of movement that presses have earned.
    moves: [(f32, f32); 4],
    reset: bool,
}

impl CameraKeys {
    pub fn read(&mut self, controls: Controls) {
        let pairs =
            [[LOWER, RAISE], [CLOSER, FARTHER], [LOOK_NEARER, LOOK_FARTHER], [TILT_DOWN, TILT_UP]];
        for ((held, earned), [less, more]) in self.moves.iter_mut().zip(pairs) {
            *held = controls.axis(less, more);
            *earned += controls.steps(less, more) as f32 * TICKS_PER_NOTCH;
        }
        self.reset |= controls.pressed(RESET_CAMERA);
    }

    /// The next tick's.
    pub fn adjustment(&mut self) -> Adjustment {
        let [rise, retreat, look_farther, tilt] = self.moves.each_mut().map(|(held, earned)| {
            let spent = earned.clamp(-1.0, 1.0);
            *earned -= spent;
            if spent == 0.0 { *held } else { spent }
        });
        Adjustment { rise, retreat, look_farther, tilt, reset: std::mem::take(&mut self.reset) }
    }
}
