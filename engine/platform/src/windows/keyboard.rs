//! Keys by position, and their names in the present layout.

use crate::mailbox::{Message, post};
use crate::{Key, KeyNames};
use windows_sys::Win32::Foundation::LPARAM;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;

pub fn set_key(l: LPARAM, down: bool) {
    // Some systems mark the right Shift as extended.
    let scancode = match (l >> 16) as u32 & 0x1ff {
        0x136 => 0x36,
        other => other,
    };
    if let Some(key) = Key::from_scancode(scancode) {
        post(Message::Key(key, down));
    }
}

/// Any other key that is held repeats, and so announces itself.
pub fn held_modifiers() -> impl Iterator<Item = Key> {
    let modifiers = [
        (VK_LSHIFT, Key::LeftShift),
        (VK_RSHIFT, Key::RightShift),
        (VK_LCONTROL, Key::LeftCtrl),
        (VK_RCONTROL, Key::RightCtrl),
        (VK_LMENU, Key::LeftAlt),
        (VK_RMENU, Key::RightAlt),
    ];
    // SAFETY: it only returns a number.
    let is_down = |code: VIRTUAL_KEY| unsafe { GetAsyncKeyState(code.into()) } < 0;
    modifiers.into_iter().filter(move |&(code, _)| is_down(code)).map(|(_, key)| key)
}

pub fn names() -> KeyNames {
    let mut names = KeyNames::default();
    for (scancode, key) in (0..0x80).filter_map(|code| Some((code, Key::from_scancode(code)?))) {
        // SAFETY: it only returns a number.
        let translate = |code, how| unsafe { MapVirtualKeyW(code, how) };
        let mark = match translate(scancode, MAPVK_VSC_TO_VK) {
            // AZERTY has its digits on the second level.
            digit @ 0x30..=0x39 => digit,
            // The top bit marks a dead key.
            code => translate(code, MAPVK_VK_TO_CHAR) & 0xffff,
        };
        if let Some(mark) = char::from_u32(mark) {
            names.set(key, mark);
        }
    }
    names
}
