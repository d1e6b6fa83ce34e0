//! One key or button that an action can have.

use platform::{Brand, Button, Device, Key, KeyNames};
use std::fmt::{self, Display};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    Shift,
    Alt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// A key or a mouse button, and what must be held with it.
    Key(Option<Modifier>, Key),
    Button(Button),
}

impl Binding {
    /// Reads what [`Display`] writes, in any letter case.
    pub fn parse(text: &str, device: Device) -> Result<Self, String> {
        let letters = |text: &str| text.to_lowercase().replace([' ', '_'], "");
        let is_it = |binding: &Self| letters(&binding.to_string()) == letters(text);
        match device {
            Device::Keyboard => {
                let modifiers = [None, Some(Modifier::Shift), Some(Modifier::Alt)].into_iter();
                let mut all = modifiers.flat_map(|held| Key::ALL.map(|key| Self::Key(held, key)));
                all.find(is_it).ok_or_else(|| {
                    format!("no key is named {text:?}; name the key in that place on a US keyboard")
                })
            }
            Device::Gamepad => {
                Button::ALL.iter().copied().map(Self::Button).find(is_it).ok_or_else(|| {
                    let names = Vec::from_iter(Button::ALL.iter().map(|it| it.name(Brand::Xbox)));
                    format!("no button is named {text:?}; give one of {names:?}")
                })
            }
        }
    }

    /// As it is marked on the player's own keyboard or pad.
    pub fn name(self, keys: &KeyNames, brand: Brand) -> impl Display {
        fmt::from_fn(move |f| match self {
            Self::Key(Some(modifier), key) => write!(f, "{modifier:?}+{}", keys.name(key)),
            Self::Key(None, key) => f.write_str(keys.name(key)),
            Self::Button(button) => f.write_str(button.name(brand)),
        })
    }
}

/// Its name in the settings file, which is the same on every machine.
impl Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name(KeyNames::US, Brand::Xbox).fmt(f)
    }
}
