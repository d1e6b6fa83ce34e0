//! What the player did since the last frame.

use super::{Brand, Button, Gamepad, Key, KeyNames};
use glam::Vec2;

/// The mouse is in use again once it has moved this many counts, which a knock on the desk is not.
const DELIBERATE_MOTION: f32 = 12.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// With the mouse.
    #[default]
    Keyboard,
    Gamepad,
}

/// A key going down, with the modifiers held at that moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    pub key: Key,
    pub shift: bool,
    pub alt: bool,
}

/// Built from events and not by polling, so that a tap shorter than a frame is still seen.
#[derive(Debug)]
pub struct Input {
    held: [bool; Key::ALL.len()],
    presses: Vec<Press>,
    typed: String,
    motion: Vec2,
    pointer: Option<Vec2>,
    focused: bool,
    key_names: KeyNames,
    gamepad: Gamepad,
    last_used: Option<Device>,
    /// Mouse counts since the gamepad was last pressed.
    travel: Vec2,
}

impl Default for Input {
    fn default() -> Self {
        Self {
            held: [false; Key::ALL.len()],
            presses: Vec::new(),
            typed: String::new(),
            motion: Vec2::ZERO,
            pointer: None,
            focused: false,
            key_names: KeyNames::default(),
            gamepad: Gamepad::default(),
            last_used: None,
            travel: Vec2::ZERO,
        }
    }
}

impl Input {
    pub fn is_held(&self, key: Key) -> bool {
        self.held[key as usize]
    }

    /// `key`, with the modifiers that are held now.
    pub fn press_of(&self, key: Key) -> Press {
        let shift = self.is_held(Key::LeftShift) || self.is_held(Key::RightShift);
        let alt = self.is_held(Key::LeftAlt) || self.is_held(Key::RightAlt);
        Press { key, shift, alt }
    }

    /// Presses since the last frame, oldest first. A held key does not repeat.
    pub fn presses(&self) -> &[Press] {
        &self.presses
    }

    /// Mouse counts since the last frame, rightward and downward, with no acceleration.
    pub fn motion(&self) -> Vec2 {
        self.motion
    }

    /// Text since the last frame, by the keyboard's layout, with no control characters.
    pub fn typed(&self) -> &str {
        &self.typed
    }

    /// In the window's pixels, unless it is outside or captured. After a click, where that was.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    pub fn is_focused(&self) -> bool {
        self.focused
    }

    /// They follow the keyboard's layout, which may change at any time.
    pub fn key_names(&self) -> &KeyNames {
        &self.key_names
    }

    pub fn gamepad(&self) -> &Gamepad {
        &self.gamepad
    }

    /// The one that was used last.
    pub fn device(&self) -> Device {
        self.last_used.unwrap_or_default()
    }

    pub(super) fn is_untouched(&self) -> bool {
        self.last_used.is_none()
    }

    /// `value` is from 0 to 1. Like keys, a gamepad counts only while the window has the focus.
    pub fn set_button(&mut self, button: Button, value: f32) {
        if self.focused && self.gamepad.set(button, value) {
            (self.last_used, self.travel) = (Some(Device::Gamepad), Vec2::ZERO);
        }
    }

    pub fn change_gamepad(&mut self, brand: Brand) {
        self.gamepad.release_all();
        self.gamepad.brand = brand;
    }

    pub(crate) fn lose_gamepad(&mut self) {
        self.gamepad.release_all();
        (self.gamepad.is_lost, self.last_used) = (true, Some(Device::Keyboard));
    }

    pub fn set_key_names(&mut self, names: KeyNames) {
        self.key_names = names;
    }

    pub fn begin_frame(&mut self) {
        self.presses.clear();
        self.gamepad.begin_frame();
        self.typed.clear();
        self.motion = Vec2::ZERO;
    }

    /// Raw events come from the whole desktop, so those meant for other windows are dropped.
    pub fn set_key(&mut self, key: Key, down: bool) {
        let down = down && self.focused;
        if down && !self.is_held(key) {
            let press = self.press_of(key);
            self.presses.push(press);
            self.last_used = Some(Device::Keyboard);
        }
        self.held[key as usize] = down;
    }

    /// For a key that was already down when the window gained the focus. It is not a press.
    pub(crate) fn hold(&mut self, key: Key) {
        self.held[key as usize] |= self.focused;
    }

    pub fn add_motion(&mut self, counts: Vec2) {
        if self.focused {
            self.motion += counts;
            self.travel += counts;
            if self.travel.length() >= DELIBERATE_MOTION {
                self.last_used = Some(Device::Keyboard);
            }
        }
    }

    pub(crate) fn drop_motion(&mut self) {
        self.motion = Vec2::ZERO;
    }

    pub(crate) fn add_letter(&mut self, letter: char) {
        if !letter.is_control() {
            self.typed.push(letter);
        }
    }

    pub(crate) fn set_pointer(&mut self, pointer: Option<Vec2>) {
        self.pointer = pointer;
    }

    /// Losing the focus lets go of every key, since their releases will go elsewhere.
    pub(crate) fn set_focus(&mut self, focused: bool) {
        self.focused = focused;
        if !focused {
            self.held.fill(false);
            self.gamepad.release_all();
        }
    }
}

/// Scripted input, for the tests of whatever reads it.
impl Input {
    /// A frame in which `keys` went down, in this order.
    pub fn holding(keys: &[Key]) -> Self {
        let mut input = Self { focused: true, ..Self::default() };
        keys.iter().for_each(|&key| input.set_key(key, true));
        input
    }

    /// A frame in which a gamepad was taken up, and its controls were moved this far.
    pub fn pushing(controls: &[(Button, f32)]) -> Self {
        let mut input = Self { last_used: Some(Device::Gamepad), ..Self::holding(&[]) };
        controls.iter().for_each(|&(button, value)| input.set_button(button, value));
        input
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_within_one_frame_is_seen_once_with_its_modifiers() {
        let mut input = Input::holding(&[]);
        let events = [(Key::LeftShift, true), (Key::Z, true), (Key::Z, true), (Key::Z, false)];
        for (key, down) in events.into_iter().chain([(Key::LeftShift, false)]) {
            input.set_key(key, down);
        }
        assert_eq!(input.presses()[1..], [Press { key: Key::Z, shift: true, alt: false }]);
        assert!(!input.is_held(Key::Z));
        input.begin_frame();
        assert_eq!(input.presses(), []);
    }

    #[test]
    fn drift_of_a_stick_or_a_knock_on_the_mouse_does_not_change_the_device() {
        let mut input = Input::holding(&[Key::W]);
        input.set_button(Button::LsLeft, 0.2);
        assert_eq!(input.device(), Device::Keyboard);
        input.set_button(Button::A, 1.0);
        input.add_motion(Vec2::splat(3.0));
        assert_eq!(input.device(), Device::Gamepad);
        (0..10).for_each(|_| input.add_motion(Vec2::X));
        assert_eq!(input.device(), Device::Keyboard);
    }

    #[test]
    fn nothing_sticks_or_arrives_while_another_window_has_the_focus() {
        let mut input = Input::holding(&[]);
        input.set_key(Key::W, true);
        input.set_button(Button::RT, 1.0);
        input.begin_frame();
        input.set_focus(false);
        input.set_button(Button::A, 1.0);
        input.set_key(Key::A, true);
        input.add_motion(Vec2::ONE);
        input.set_focus(true);
        assert!(!input.is_held(Key::W) && !input.is_held(Key::A));
        assert!(!input.gamepad().is_held(Button::RT) && input.gamepad().presses().is_empty());
        assert_eq!((input.presses(), input.motion()), (&[][..], Vec2::ZERO));
    }
}
