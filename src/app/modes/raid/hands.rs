//! Turns a person's keys and mouse into Raid's commands, and into moves of the camera.

use crate::app::controls::{Axis, Controls, Trigger, actions, common};
use crate::app::settings::Settings;
use crate::scene::Adjustment;
use crate::sim::raid::Command;
use crate::sim::raid::tuning::MAX_PITCH;
use crate::sim::{TICK, angle};
use glam::Vec2;

/// How fast keys turn the walker, in radians a second: at first, and once they have been held for
/// [`WIND_UP_SECONDS`]. A tap is then fine enough to aim with.
const TURN_RATES: [f32; 2] = [0.9, 2.8];
const WIND_UP_SECONDS: f32 = 0.3;

actions! {
    ACTIONS in "raid" {
        FORWARD         "Forward"           [I]                 [W, I, Up];
        BACK            "Back"              [K]                 [S, K, Down];
        LEFT            "Step left"         [U]                 [A, U];
        RIGHT           "Step right"        [O]                 [D, O];
        TURN_LEFT       "Turn left"         [J]                 [J, Left];
        TURN_RIGHT      "Turn right"        [L]                 [L, Right];
        FIRE            "Fire"              [Z, LeftButton]     [LeftButton, Z];
        ROCKET          "Rocket"            [X]                 [Space, X, MiddleButton];
        DASH            "Dash"              [C]                 [LeftShift, C];
        MENU            "Effects menu"      [RightButton]       [RightButton];
        RAISE           "Camera up"         [Q]                 [Q, PageUp];
        LOWER           "Camera down"       [A]                 [PageDown];
        CLOSER          "Camera closer"     [W]                 [WheelUp, Home];
        FARTHER         "Camera farther"    [S]                 [WheelDown, End];
        LOOK_FARTHER    "Look farther"      [E]                 [E, Insert];
        LOOK_NEARER     "Look nearer"       [D]                 [Delete];
        TILT_UP         "Tilt up"           [R]                 [R];
        TILT_DOWN       "Tilt down"         [F]                 [F];
        RESET_CAMERA    "Reset camera"      [V]                 [V];
        SHALLOWER       "Simpler fractals"  [G]                 [G];
        DEEPER          "Deeper fractals"   [T]                 [T];
        QUIT            "Quit"              [Alt+Q]             [Alt+Q];
    }
}

/// A notch of the wheel, or a tap, moves the camera as far as holding a key for this many ticks.
const TICKS_PER_NOTCH: f32 = 6.0;

#[derive(Default)]
pub struct Hands {
    /// Yaw and pitch, but for any turn by keys since the last tick.
    pub look: Vec2,
    /// How far keys turned the walker in the last tick.
    pub last_turn: f32,
    turning_seconds: f32,
    /// Forward, sideways and turning.
    moves: [Axis; 3],
    /// Cannons, rocket and dash.
    triggers: [Trigger; 3],
    advance: bool,
}

impl Hands {
    pub fn facing(yaw: f32) -> Self {
        Self { look: Vec2::new(yaw, 0.0), ..Self::default() }
    }

    /// Reads a frame of play.
    pub fn play(&mut self, controls: Controls, settings: &Settings) {
        let turn = controls.input.motion() * settings.radians_per_count();
        let nod = if settings.invert_mouse { turn.y } else { -turn.y };
        self.look = Vec2::new(
            angle::wrap(self.look.x - turn.x),
            (self.look.y + nod).clamp(-MAX_PITCH, MAX_PITCH),
        );
        for (axis, [less, more]) in
            self.moves.iter_mut().zip([[BACK, FORWARD], [LEFT, RIGHT], [TURN_RIGHT, TURN_LEFT]])
        {
            axis.read(controls, less, more);
        }
        for (trigger, action) in self.triggers.iter_mut().zip([FIRE, ROCKET, DASH]) {
            trigger.read(controls, action);
        }
    }

    /// Reads a frame of the screen after a base or a death.
    pub fn wait(&mut self, controls: Controls) {
        let advance = self.advance || controls.pressed(common::GO_ON);
        *self = Self { look: self.look, advance, ..Self::default() };
    }

    /// The next tick's command.
    pub fn command(&mut self) -> Command {
        let [forward, strafe, turn] = self.moves.each_mut().map(Axis::take);
        let [fire, rocket, dash] = self.triggers.each_mut().map(Trigger::take);
        self.turning_seconds = if turn == 0.0 { 0.0 } else { self.turning_seconds + TICK };
        let [slow, fast] = TURN_RATES;
        self.last_turn = turn
            * TICK
            * (slow + (fast - slow) * (self.turning_seconds / WIND_UP_SECONDS).min(1.0));
        self.look.x = angle::wrap(self.look.x + self.last_turn);
        let ([yaw, pitch], advance) = (self.look.to_array(), std::mem::take(&mut self.advance));
        Command { forward, strafe, yaw, pitch, fire, rocket, dash, advance }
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
            *held = f32::from(controls.held(more)) - f32::from(controls.held(less));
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
