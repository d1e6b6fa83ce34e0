//! From keys, mouse and gamepad to actions. `docs/controls.md` lists them for players.

mod action;
mod axis;
mod binding;
mod bindings;
pub mod common;
mod gestures;
mod keymap;

pub use action::{Action, Preset, Scheme};
pub use axis::{Axis, Trigger};
pub use binding::{Binding, Modifier};
pub use bindings::Bindings;
pub use gestures::Gestures;
pub use keymap::Keymap;

use glam::Vec2;
use platform::{Button, Device, Input};

/// As a share of a stick's travel.
pub const DEFAULT_DEAD_ZONE: f32 = 18.0 * 0.01;

/// One frame's input, read as actions.
#[derive(Clone, Copy)]
pub struct Controls<'a> {
    pub input: &'a Input,
    pub keymap: Keymap<'a>,
}

impl Controls<'_> {
    /// How many times it was asked for since the last frame.
    pub fn presses(&self, action: Action) -> usize {
        self.presses_on(Device::Keyboard, action) + self.presses_on(Device::Gamepad, action)
    }

    pub fn presses_on(&self, device: Device, action: Action) -> usize {
        let keys = self.input.presses().iter().filter_map(|&press| self.keymap.key(press));
        let buttons = self.input.gamepad().presses().iter();
        let asked = keys.chain(buttons.filter_map(|&button| self.keymap.button(button)));
        asked.filter(|binding| self.keymap.bindings(device, action).contains(binding)).count()
    }

    pub fn pressed(&self, action: Action) -> bool {
        self.presses(action) > 0
    }

    pub fn held(&self, action: Action) -> bool {
        self.key_held(action) || self.buttons(action).any(|it| self.input.gamepad().is_held(it))
    }

    /// Presses of `more`, less those of `less`.
    pub fn steps(&self, less: Action, more: Action) -> i32 {
        self.presses(more) as i32 - self.presses(less) as i32
    }

    /// How hard `more` is held, less how hard `less` is: from -1 to 1.
    pub fn axis(&self, less: Action, more: Action) -> f32 {
        let value = |action| self.pad_value(action).max(self.key_held(action).into());
        value(more) - value(less)
    }

    /// What the pad alone asks of left, right, down and up, through the response `curve`.
    pub fn stick(&self, actions: [Action; 4], curve: f32) -> Vec2 {
        let [left, right, down, up] = actions.map(|action| self.pad_value(action));
        let stick = Vec2::new(right - left, up - down).clamp_length_max(1.0);
        stick.normalize_or_zero() * libm::powf(stick.length(), curve)
    }

    fn key_held(&self, action: Action) -> bool {
        self.keymap.bindings(Device::Keyboard, action).iter().any(|&binding| match binding {
            Binding::Key(_, key) if self.input.is_held(key) => {
                self.keymap.key(self.input.press_of(key)) == Some(binding)
            }
            _ => false,
        })
    }

    fn pad_value(&self, action: Action) -> f32 {
        let value = |button| self.input.gamepad().value(button, self.keymap.dead_zone);
        self.buttons(action).map(value).fold(0.0, f32::max)
    }

    fn buttons(&self, action: Action) -> impl Iterator<Item = Button> {
        self.keymap.bindings(Device::Gamepad, action).iter().filter_map(|&binding| match binding {
            Binding::Button(button) => self.keymap.button(button).and(Some(button)),
            Binding::Key(..) => None,
        })
    }
}
