//! Turns a person's keys and mouse into Deadline's commands.
//!
//! Under the Modern preset the mouse turns the view, and the pointer stays in its middle. Under
//! Classic, keys turn the view and the mouse moves the pointer.

use crate::app::controls::{Axis, Controls, Preset, actions, common};
use crate::app::settings::Settings;
use crate::sim::deadline::{Cheat, Command, Ray};
use crate::ui::deadline::Overlay;
use glam::Vec2;

actions! {
    ACTIONS in "deadline" {
        FORWARD      "Forward"           [W, Up]         [W, Up];
        BACK         "Back"              [S, Down]       [S, Down];
        TURN_LEFT    "Turn left"         [A, Left]       [Left];
        TURN_RIGHT   "Turn right"        [D, Right]      [Right];
        LEFT         "Step left"         [Z]             [A, Z];
        RIGHT        "Step right"        [C]             [D, C];
        TAKE         "Take"              [LeftButton]    [LeftButton, E];
        FLASHLIGHT   "Flashlight"        [F]             [F, RightButton];
        FLOOR_MAP    "Floor map"         [T]             [M, T];
        ASSIGNMENT   "Assignment"        [V]             [Tab, V];
        MORE_TIME    "More time"         [H]             [H];
        PATROLLER    "Second patroller"  [J]             [J];
        TINY         "Cheat: tiny"       [P]             [P];
        ALARM        "Cheat: alarm"      [O]             [O];
        FILL         "Cheat: finish"     [Space]         [Digit0];
        QUIT         "Quit"              [Y]             [Y];
        INVERT_MOUSE "Invert mouse"      [I]             [I];
    }
}

/// In radians, down and up.
const PITCHES: [f32; 2] = [-0.7, 0.9];
/// How far the mouse would have to turn the view to move the pointer down the picture, in radians.
const POINTER_TRAVEL: f32 = 1.1;
const MIDDLE: Vec2 = Vec2::splat(0.5);

/// Frames and ticks do not line up, so taps are kept until a tick has seen them.
pub struct Hands {
    pub pitch: f32,
    /// As shares of the picture.
    pub pointer: Vec2,
    pub overlay: Option<Overlay>,
    /// Forward, sideways and turning.
    axes: [Axis; 3],
    /// What was asked for since the last tick.
    pub asked: Command,
}

impl Hands {
    pub fn new() -> Self {
        let (axes, asked) = (Default::default(), Command::IDLE);
        Self { pitch: 0.0, pointer: MIDDLE, overlay: None, axes, asked }
    }

    /// Reads a frame of play. The picture is `aspect` times as wide as it is high.
    pub fn play(&mut self, controls: Controls, settings: &Settings, aspect: f32) {
        let motion = controls.input.motion() * settings.radians_per_count();
        if settings.preset == Preset::Classic {
            let moved = motion / POINTER_TRAVEL / Vec2::new(aspect, 1.0);
            (self.pointer, self.pitch) = ((self.pointer + moved).clamp(Vec2::ZERO, Vec2::ONE), 0.0);
        } else {
            let nod = if settings.invert_mouse { motion.y } else { -motion.y };
            (self.pointer, self.pitch) = (MIDDLE, (self.pitch + nod).clamp(PITCHES[0], PITCHES[1]));
            self.asked.swivel -= motion.x;
        }
        let pairs = [(BACK, FORWARD), (LEFT, RIGHT), (TURN_RIGHT, TURN_LEFT)];
        for (axis, (less, more)) in self.axes.iter_mut().zip(pairs) {
            axis.read(controls, less, more);
        }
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
        (self.axes, self.overlay) = (Default::default(), None);
        self.asked.advance |= controls.pressed(common::GO_ON);
    }

    /// The next tick's command.
    pub fn command(&mut self, pointer: Option<Ray>) -> Command {
        let [forward, strafe, turn] = self.axes.each_mut().map(Axis::take);
        Command {
            forward,
            strafe,
            turn,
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
