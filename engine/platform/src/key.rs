//! Keys and mouse buttons.

macro_rules! keys {
    ($($key:ident $label:literal $scancode:literal $xkb:literal $minifb:ident,)*) => {
        /// A mouse button, or a key named after what a US keyboard has at its position.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key {
            $($key,)*
            LeftButton,
            RightButton,
            MiddleButton,
            BackButton,
            ForwardButton,
            /// One notch of the wheel is a press and a release.
            WheelUp,
            WheelDown,
        }

        impl Key {
            pub const ALL: [Key; Key::WheelDown as usize + 1] = [
                $(Key::$key,)*
                Key::LeftButton, Key::RightButton, Key::MiddleButton,
                Key::BackButton, Key::ForwardButton, Key::WheelUp, Key::WheelDown,
            ];

            /// Its name in the settings file. [`KeyNames`](super::KeyNames) has the one to show.
            pub fn label(self) -> &'static str {
                match self {
                    $(Key::$key => $label,)*
                    Key::LeftButton => "Left click",
                    Key::RightButton => "Right click",
                    Key::MiddleButton => "Middle click",
                    Key::BackButton => "Mouse 4",
                    Key::ForwardButton => "Mouse 5",
                    Key::WheelUp => "Wheel up",
                    Key::WheelDown => "Wheel down",
                }
            }

            #[cfg(windows)]
            pub(super) fn from_scancode(scancode: u32) -> Option<Key> {
                match scancode {
                    $($scancode => Some(Key::$key),)*
                    _ => None,
                }
            }

            #[cfg(not(any(windows, target_os = "macos")))]
            pub(super) fn from_xkb_name(name: &str) -> Option<Key> {
                match name {
                    $($xkb => Some(Key::$key),)*
                    _ => None,
                }
            }

            #[cfg(target_os = "macos")]
            pub(super) fn from_minifb(key: minifb::Key) -> Option<Key> {
                let key = match key {
                    $(minifb::Key::$minifb => Some(Key::$key),)*
                    _ => None,
                };
                // minifb reports it as it does any key that it does not know.
                key.filter(|&key| key != Key::Iso)
            }
        }
    };
}

// Our name, the label, the PC scancode (0x100 marks an extended one), XKB's name, and minifb's.
keys! {
    A "A" 0x1e "AC01" A, B "B" 0x30 "AB05" B, C "C" 0x2e "AB03" C, D "D" 0x20 "AC03" D,
    E "E" 0x12 "AD03" E, F "F" 0x21 "AC04" F, G "G" 0x22 "AC05" G, H "H" 0x23 "AC06" H,
    I "I" 0x17 "AD08" I, J "J" 0x24 "AC07" J, K "K" 0x25 "AC08" K, L "L" 0x26 "AC09" L,
    M "M" 0x32 "AB07" M, N "N" 0x31 "AB06" N, O "O" 0x18 "AD09" O, P "P" 0x19 "AD10" P,
    Q "Q" 0x10 "AD01" Q, R "R" 0x13 "AD04" R, S "S" 0x1f "AC02" S, T "T" 0x14 "AD05" T,
    U "U" 0x16 "AD07" U, V "V" 0x2f "AB04" V, W "W" 0x11 "AD02" W, X "X" 0x2d "AB02" X,
    Y "Y" 0x15 "AD06" Y, Z "Z" 0x2c "AB01" Z, Digit0 "0" 0x0b "AE10" Key0,
    Digit1 "1" 0x02 "AE01" Key1, Digit2 "2" 0x03 "AE02" Key2, Digit3 "3" 0x04 "AE03" Key3,
    Digit4 "4" 0x05 "AE04" Key4, Digit5 "5" 0x06 "AE05" Key5, Digit6 "6" 0x07 "AE06" Key6,
    Digit7 "7" 0x08 "AE07" Key7, Digit8 "8" 0x09 "AE08" Key8, Digit9 "9" 0x0a "AE09" Key9,
    F1 "F1" 0x3b "FK01" F1, F2 "F2" 0x3c "FK02" F2, F3 "F3" 0x3d "FK03" F3, F4 "F4" 0x3e "FK04" F4,
    F5 "F5" 0x3f "FK05" F5, F6 "F6" 0x40 "FK06" F6, F7 "F7" 0x41 "FK07" F7, F8 "F8" 0x42 "FK08" F8,
    F9 "F9" 0x43 "FK09" F9, F10 "F10" 0x44 "FK10" F10, F11 "F11" 0x57 "FK11" F11,
    F12 "F12" 0x58 "FK12" F12, Escape "Esc" 0x01 "ESC" Escape, Enter "Enter" 0x1c "RTRN" Enter,
    Space "Space" 0x39 "SPCE" Space, Tab "Tab" 0x0f "TAB" Tab, Minus "-" 0x0c "AE11" Minus,
    Equal "=" 0x0d "AE12" Equal, Comma "," 0x33 "AB08" Comma, Period "." 0x34 "AB09" Period,
    LeftBracket "[" 0x1a "AD11" LeftBracket, RightBracket "]" 0x1b "AD12" RightBracket,
    Up "Up" 0x148 "UP" Up, Down "Down" 0x150 "DOWN" Down, Left "Left" 0x14b "LEFT" Left,
    Right "Right" 0x14d "RGHT" Right, PageUp "Page Up" 0x149 "PGUP" PageUp,
    PageDown "Page Down" 0x151 "PGDN" PageDown, LeftShift "Shift" 0x2a "LFSH" LeftShift,
    RightShift "Right Shift" 0x36 "RTSH" RightShift, LeftAlt "Alt" 0x38 "LALT" LeftAlt,
    RightAlt "Right Alt" 0x138 "RALT" RightAlt, LeftCtrl "Ctrl" 0x1d "LCTL" LeftCtrl,
    RightCtrl "Right Ctrl" 0x11d "RCTL" RightCtrl, CapsLock "Caps Lock" 0x3a "CAPS" CapsLock,
    Backspace "Backspace" 0x0e "BKSP" Backspace, Insert "Insert" 0x152 "INS" Insert,
    Delete "Delete" 0x153 "DELE" Delete, Home "Home" 0x147 "HOME" Home, End "End" 0x14f "END" End,
    Semicolon ";" 0x27 "AC10" Semicolon, Quote "'" 0x28 "AC11" Apostrophe,
    Backquote "`" 0x29 "TLDE" Backquote, Slash "/" 0x35 "AB10" Slash,
    Backslash "\\" 0x2b "BKSL" Backslash, Iso "<" 0x56 "LSGT" Unknown,
    Pad0 "Pad 0" 0x52 "KP0" NumPad0, Pad1 "Pad 1" 0x4f "KP1" NumPad1,
    Pad2 "Pad 2" 0x50 "KP2" NumPad2, Pad3 "Pad 3" 0x51 "KP3" NumPad3,
    Pad4 "Pad 4" 0x4b "KP4" NumPad4, Pad5 "Pad 5" 0x4c "KP5" NumPad5,
    Pad6 "Pad 6" 0x4d "KP6" NumPad6, Pad7 "Pad 7" 0x47 "KP7" NumPad7,
    Pad8 "Pad 8" 0x48 "KP8" NumPad8, Pad9 "Pad 9" 0x49 "KP9" NumPad9,
    PadPeriod "Pad ." 0x53 "KPDL" NumPadDot, PadEnter "Pad Enter" 0x11c "KPEN" NumPadEnter,
    PadPlus "Pad +" 0x4e "KPAD" NumPadPlus, PadMinus "Pad -" 0x4a "KPSU" NumPadMinus,
    PadStar "Pad *" 0x37 "KPMU" NumPadAsterisk, PadSlash "Pad /" 0x135 "KPDV" NumPadSlash,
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
