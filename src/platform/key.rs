//! Keys and mouse buttons.

macro_rules! keys {
    ($($key:ident $label:literal $scancode:literal $minifb:ident,)*) => {
        /// A mouse button, or a key named after what a US keyboard has at its position.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key {
            $($key,)*
            LeftButton,
            RightButton,
            MiddleButton,
            /// One notch of the wheel is a press and a release.
            WheelUp,
            WheelDown,
        }

        impl Key {
            pub const ALL: [Key; Key::WheelDown as usize + 1] = [
                $(Key::$key,)*
                Key::LeftButton, Key::RightButton, Key::MiddleButton, Key::WheelUp, Key::WheelDown,
            ];

            /// What to call it on screen and in the settings file.
            pub fn label(self) -> &'static str {
                match self {
                    $(Key::$key => $label,)*
                    Key::LeftButton => "Left click",
                    Key::RightButton => "Right click",
                    Key::MiddleButton => "Middle click",
                    Key::WheelUp => "Wheel up",
                    Key::WheelDown => "Wheel down",
                }
            }

            #[cfg(not(target_os = "macos"))]
            pub(super) fn from_evdev(scancode: u32) -> Option<Key> {
                match scancode {
                    $($scancode => Some(Key::$key),)*
                    _ => None,
                }
            }

            #[cfg(target_os = "macos")]
            pub(super) fn from_minifb(key: minifb::Key) -> Option<Key> {
                match key {
                    $(minifb::Key::$minifb => Some(Key::$key),)*
                    _ => None,
                }
            }
        }
    };
}

// Our name, the label, Linux's evdev scancode, and minifb's name.
keys! {
    A "A" 30 A, B "B" 48 B, C "C" 46 C, D "D" 32 D, E "E" 18 E, F "F" 33 F, G "G" 34 G,
    H "H" 35 H, I "I" 23 I, J "J" 36 J, K "K" 37 K, L "L" 38 L, M "M" 50 M, N "N" 49 N,
    O "O" 24 O, P "P" 25 P, Q "Q" 16 Q, R "R" 19 R, S "S" 31 S, T "T" 20 T, U "U" 22 U,
    V "V" 47 V, W "W" 17 W, X "X" 45 X, Y "Y" 21 Y, Z "Z" 44 Z,
    Digit0 "0" 11 Key0, Digit1 "1" 2 Key1, Digit2 "2" 3 Key2, Digit3 "3" 4 Key3,
    Digit4 "4" 5 Key4, Digit5 "5" 6 Key5, Digit6 "6" 7 Key6, Digit7 "7" 8 Key7,
    Digit8 "8" 9 Key8, Digit9 "9" 10 Key9,
    F1 "F1" 59 F1, F2 "F2" 60 F2, F3 "F3" 61 F3, F4 "F4" 62 F4, F5 "F5" 63 F5, F6 "F6" 64 F6,
    F7 "F7" 65 F7, F8 "F8" 66 F8, F9 "F9" 67 F9, F10 "F10" 68 F10, F11 "F11" 87 F11, F12 "F12" 88 F12,
    Escape "Esc" 1 Escape, Enter "Enter" 28 Enter,
    Space "Space" 57 Space, Tab "Tab" 15 Tab,
    Minus "-" 12 Minus, Equal "=" 13 Equal,
    Comma "," 51 Comma, Period "." 52 Period,
    LeftBracket "[" 26 LeftBracket, RightBracket "]" 27 RightBracket,
    Up "Up" 103 Up, Down "Down" 108 Down,
    Left "Left" 105 Left, Right "Right" 106 Right,
    PageUp "Page Up" 104 PageUp, PageDown "Page Down" 109 PageDown,
    LeftShift "Shift" 42 LeftShift, RightShift "Right Shift" 54 RightShift,
    LeftAlt "Alt" 56 LeftAlt, RightAlt "Right Alt" 100 RightAlt,
    LeftCtrl "Ctrl" 29 LeftCtrl, RightCtrl "Right Ctrl" 97 RightCtrl,
    CapsLock "Caps Lock" 58 CapsLock, Backspace "Backspace" 14 Backspace,
    Insert "Insert" 110 Insert, Delete "Delete" 111 Delete, Home "Home" 102 Home, End "End" 107 End,
    Semicolon ";" 39 Semicolon, Quote "'" 40 Apostrophe, Backquote "`" 41 Backquote,
    Slash "/" 53 Slash, Backslash "\\" 43 Backslash,
    Pad0 "Pad 0" 82 NumPad0, Pad1 "Pad 1" 79 NumPad1, Pad2 "Pad 2" 80 NumPad2,
    Pad3 "Pad 3" 81 NumPad3, Pad4 "Pad 4" 75 NumPad4, Pad5 "Pad 5" 76 NumPad5,
    Pad6 "Pad 6" 77 NumPad6, Pad7 "Pad 7" 71 NumPad7, Pad8 "Pad 8" 72 NumPad8,
    Pad9 "Pad 9" 73 NumPad9, PadPeriod "Pad ." 83 NumPadDot, PadEnter "Pad Enter" 96 NumPadEnter,
    PadPlus "Pad +" 78 NumPadPlus, PadMinus "Pad -" 74 NumPadMinus,
    PadStar "Pad *" 55 NumPadAsterisk, PadSlash "Pad /" 98 NumPadSlash,
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn every_key_has_a_label_of_its_own() {
        assert_eq!(HashSet::from(Key::ALL.map(Key::label)).len(), Key::ALL.len());
    }
}
