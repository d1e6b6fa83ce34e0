//! A pair of opposed actions, read as one number for each tick.

use super::{Action, Controls};
use platform::Device;

/// Frames and ticks do not line up, so a tap is kept until a tick has seen it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Axis {
    held: f32,
    tapped: f32,
}

impl Axis {
    /// Takes in a frame.
    pub fn read(&mut self, controls: Controls, less: Action, more: Action) {
        self.held = controls.axis(less, more);
        self.tapped += controls.steps(less, more) as f32;
    }

    /// The same, leaving out the gamepad.
    pub(crate) fn read_keys(&mut self, controls: Controls, less: Action, more: Action) {
        self.held = f32::from(controls.key_held(more)) - f32::from(controls.key_held(less));
        let presses = |action| controls.presses_on(Device::Keyboard, action) as f32;
        self.tapped += presses(more) - presses(less);
    }

    /// The next tick's value, from -1 to 1.
    pub fn take(&mut self) -> f32 {
        let tapped = std::mem::take(&mut self.tapped);
        if self.held != 0.0 { self.held } else { tapped.clamp(-1.0, 1.0) }
    }
}

/// One action that may be held, such as firing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trigger {
    held: bool,
    tapped: bool,
}

impl Trigger {
    /// A button that went down to resume or to go on does nothing until it is pressed anew.
    pub fn read(&mut self, controls: Controls, action: Action) {
        self.held = controls.held(action) && (self.held || controls.pressed(action));
        self.tapped |= controls.pressed(action);
    }

    /// Whether the next tick has it down.
    pub fn take(&mut self) -> bool {
        std::mem::take(&mut self.tapped) || self.held
    }
}
