//! Carries input from the system's callbacks, which cannot reach the `Window`, to its next poll.

use super::absolute::{AbsolutePointer, Position};
use super::{Input, Key};
use glam::Vec2;
use std::cell::RefCell;

#[cfg_attr(not(windows), allow(dead_code, reason = "only Windows posts every kind"))]
pub enum Message {
    Key(Key, bool),
    /// It was down before the window gained the focus.
    Held(Key),
    Letter(char),
    /// From a mouse, in counts.
    Motion(Vec2),
    /// From a device that reports no motion.
    Position(Position),
    /// Where a click was, in the window.
    Pointer(Vec2),
    Focus(bool),
}

thread_local! {
    static MESSAGES: RefCell<Vec<Message>> = const { RefCell::new(Vec::new()) };
}

pub fn post(message: Message) {
    MESSAGES.with_borrow_mut(|messages| messages.push(message));
}

/// Adds `notches`, upward, to what the wheel has `turned`, and posts each whole notch.
#[cfg(any(test, windows, target_os = "macos"))]
pub fn post_wheel(turned: &std::cell::Cell<f32>, notches: f32) {
    let sum = turned.get() + notches;
    turned.set(sum.fract());
    let key = if sum > 0.0 { Key::WheelUp } else { Key::WheelDown };
    for _ in 0..sum.abs() as u8 {
        post(Message::Key(key, true));
        post(Message::Key(key, false));
    }
}

pub fn deliver(input: &mut Input, absolute: &mut AbsolutePointer) {
    MESSAGES.with_borrow_mut(|messages| {
        for message in messages.drain(..) {
            match message {
                Message::Key(key, down) => input.set_key(key, down),
                Message::Letter(letter) => input.add_letter(letter),
                Message::Held(key) => input.hold(key),
                Message::Motion(counts) => {
                    *absolute = AbsolutePointer::default();
                    input.add_motion(counts);
                }
                Message::Position(position) => input.add_motion(absolute.move_to(position)),
                Message::Pointer(place) => input.set_pointer(Some(place)),
                Message::Focus(focused) => input.set_focus(focused),
            }
        }
    });
}

/// Posts what minifb hears of the keyboard.
pub struct KeyboardListener;

impl minifb::InputCallback for KeyboardListener {
    fn add_char(&mut self, code: u32) {
        // macOS gives arrows and function keys these private codes.
        if let Some(letter) = char::from_u32(code).filter(|_| !(0xf700..0xf900).contains(&code)) {
            post(Message::Letter(letter));
        }
    }

    /// Only on macOS do minifb's keys go by position.
    #[cfg(target_os = "macos")]
    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        if let Some(key) = Key::from_minifb(key) {
            post(Message::Key(key, down));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use minifb::InputCallback;

    #[test]
    fn a_smooth_wheel_presses_once_for_each_whole_notch() {
        let (mut input, turned) = (Input::holding(&[]), Default::default());
        for notches in [0.75, 0.75, 0.75, -1.5] {
            post_wheel(&turned, notches);
        }
        deliver(&mut input, &mut Default::default());
        let keys: Vec<Key> = input.presses().iter().map(|press| press.key).collect();
        assert_eq!(keys, [Key::WheelUp, Key::WheelUp, Key::WheelDown]);
    }

    #[test]
    fn only_text_is_typed() {
        let mut input = Input::holding(&[]);
        "ä\u{8}\rЖ\u{f700}".chars().for_each(|letter| KeyboardListener.add_char(letter.into()));
        deliver(&mut input, &mut Default::default());
        assert_eq!(input.typed(), "äЖ");
    }
}
