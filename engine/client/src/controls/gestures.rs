//! Reads keys, the pointer and the gamepad as a menu's gestures. These cannot be rebound.

use super::Binding;
use glam::Vec2;
use platform::{Button, Input, Key};
use std::time::{Duration, Instant};
use ui::menu::Gesture;

const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_PERIOD: Duration = Duration::from_millis(55);
/// A thumb lets go of a stick more slowly than a finger does of a key.
const PAD_REPEAT_PERIOD: Duration = Duration::from_millis(100);
/// A window learns of its new size and of the pointer's new place in it some frames apart.
const SETTLING_FRAMES: u8 = 6;

/// What a key means in a menu, and whether holding it repeats that.
fn meaning(key: Key) -> Option<(Gesture, bool)> {
    Some(match key {
        Key::Up => (Gesture::Up, true),
        Key::Down | Key::Tab => (Gesture::Down, true),
        Key::Left => (Gesture::Left, true),
        Key::Right => (Gesture::Right, true),
        Key::PageUp => (Gesture::PageUp, true),
        Key::PageDown => (Gesture::PageDown, true),
        Key::Backspace => (Gesture::Erase, true),
        Key::Delete => (Gesture::Erase, false),
        Key::Home => (Gesture::First, false),
        Key::End => (Gesture::Last, false),
        Key::Enter | Key::PadEnter | Key::Space => (Gesture::Accept, false),
        Key::Escape | Key::RightButton => (Gesture::Back, false),
        Key::WheelUp => (Gesture::Scroll(-1), false),
        Key::WheelDown => (Gesture::Scroll(1), false),
        _ => return None,
    })
}

fn button_meaning(button: Button) -> Option<(Gesture, bool)> {
    Some(match button {
        Button::DpadUp | Button::LsUp => (Gesture::Up, true),
        Button::DpadDown | Button::LsDown => (Gesture::Down, true),
        Button::DpadLeft | Button::LsLeft => (Gesture::Left, true),
        Button::DpadRight | Button::LsRight => (Gesture::Right, true),
        Button::LB => (Gesture::PageUp, false),
        Button::RB => (Gesture::PageDown, false),
        Button::A => (Gesture::Press, false),
        Button::B => (Gesture::Back, false),
        Button::X => (Gesture::Erase, false),
        Button::Start => (Gesture::Accept, false),
        _ => return None,
    })
}

pub fn is_menu_button(button: Button) -> bool {
    button_meaning(button).is_some()
}

pub fn is_menu_key(key: Key) -> bool {
    key == Key::LeftButton || meaning(key).is_some()
}

#[derive(Default)]
pub struct Gestures {
    pointer: Option<Vec2>,
    /// A key or a button that is held, its gesture, and when that next counts.
    repeating: Option<(Binding, Gesture, Instant)>,
    /// Frames for which the pointer may move without selecting.
    overlooked: u8,
    list: Vec<Gesture>,
}

impl Gestures {
    /// One frame's, oldest first. `pointer` is a share of one eye's picture. While `typing`, the
    /// space bar is only a space.
    pub fn read(&mut self, input: &Input, pointer: Option<Vec2>, typing: bool) -> &[Gesture] {
        let (now, before) = (Instant::now(), std::mem::replace(&mut self.pointer, pointer));
        let before = before.filter(|_| self.overlooked == 0);
        self.overlooked = self.overlooked.saturating_sub(1);
        self.list.clear();
        // A pointer that merely reappears has not chosen a row.
        if let Some(place) = pointer.filter(|&place| before.is_some_and(|from| from != place)) {
            let drags = input.is_held(Key::LeftButton);
            self.list.push(if drags { Gesture::Drag(place) } else { Gesture::Point(place) });
        }
        if typing {
            self.list.extend(input.typed().chars().map(Gesture::Type));
        }
        for press in input.presses().iter().filter(|press| !press.alt) {
            match (press.key, meaning(press.key)) {
                (Key::LeftButton, _) => self.list.extend(pointer.map(Gesture::Click)),
                (Key::Space, _) if typing => {}
                (Key::Tab, _) if press.shift => self.list.push(Gesture::Up),
                (key, Some(meaning)) => self.begin(Binding::Key(None, key), meaning, now),
                (_, None) => {}
            }
        }
        for &button in input.gamepad().presses() {
            if let Some(meaning) = button_meaning(button) {
                self.begin(Binding::Button(button), meaning, now);
            }
        }
        self.repeating.take_if(|(held, ..)| !is_held(*held, input));
        if let Some((held, gesture, due)) = self.repeating.as_mut().filter(|it| it.2 <= now) {
            self.list.push(*gesture);
            let is_key = matches!(held, Binding::Key(..));
            *due = now + if is_key { REPEAT_PERIOD } else { PAD_REPEAT_PERIOD };
        }
        &self.list
    }

    fn begin(&mut self, held: Binding, (gesture, repeats): (Gesture, bool), now: Instant) {
        self.list.push(gesture);
        self.repeating = repeats.then_some((held, gesture, now + REPEAT_DELAY));
    }

    pub fn overlook_pointer(&mut self) {
        self.overlooked = SETTLING_FRAMES;
    }

    /// Whether a value may be changing from frame to frame.
    pub fn is_sustained(&self, input: &Input) -> bool {
        self.repeating.is_some_and(|(held, ..)| is_held(held, input))
            || input.is_held(Key::LeftButton)
    }
}

fn is_held(binding: Binding, input: &Input) -> bool {
    match binding {
        Binding::Key(_, key) => input.is_held(key),
        Binding::Button(button) => input.gamepad().is_held(button),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_that_moves_under_the_pointer_selects_nothing_but_a_click_still_counts() {
        let (mut gestures, idle) = (Gestures::default(), Input::holding(&[]));
        let [here, there] = [0.2, 0.7].map(Vec2::splat);
        gestures.read(&idle, Some(here), false);
        gestures.overlook_pointer();
        let click = Input::holding(&[Key::LeftButton]);
        assert_eq!(gestures.read(&click, Some(there), false), [Gesture::Click(there)]);
        assert!((1..SETTLING_FRAMES).all(|_| gestures.read(&idle, Some(there), false).is_empty()));
        assert_eq!(gestures.read(&idle, Some(here), false), [Gesture::Point(here)]);
    }
}
