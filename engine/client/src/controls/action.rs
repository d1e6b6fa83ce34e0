//! Actions, and the keys and buttons that they have at first.

use super::Binding;
use platform::Device;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Preset {
    /// WASD and Space
    #[default]
    Modern,
    /// The arrow keys
    Classic,
}

/// A whole set of bindings. The gamepad's is in force beside either preset's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scheme {
    Modern,
    Classic,
    Gamepad,
}

impl Scheme {
    pub fn of(device: Device, preset: Preset) -> Self {
        match (device, preset) {
            (Device::Gamepad, _) => Self::Gamepad,
            (_, Preset::Modern) => Self::Modern,
            (_, Preset::Classic) => Self::Classic,
        }
    }

    pub fn device(self) -> Device {
        if self == Self::Gamepad { Device::Gamepad } else { Device::Keyboard }
    }
}

/// Something that a player can ask for.
#[derive(Clone, Copy, Debug)]
pub struct Action {
    /// Together, these name it in `settings.toml`. The group of a mode's action is the mode's name.
    pub group: &'static str,
    pub id: &'static str,
    /// What the menus call it.
    pub name: &'static str,
    pub classic: &'static [Binding],
    pub modern: &'static [Binding],
    pub gamepad: &'static [Binding],
}

impl PartialEq for Action {
    fn eq(&self, other: &Self) -> bool {
        (self.id, self.group) == (other.id, other.group)
    }
}

impl Action {
    /// A mode that needs a general action's key lists an action with the same `id` and other keys.
    /// This gives that stand-in, if `actions` has one, or else the action itself.
    pub fn among(self, actions: &[Action]) -> Action {
        let stand_in = actions.iter().find(|own| self.is_general() && own.id == self.id);
        *stand_in.unwrap_or(&self)
    }

    pub fn is_general(self) -> bool {
        self.group == super::common::PAUSE.group
    }

    pub fn defaults(&self, scheme: Scheme) -> &'static [Binding] {
        match scheme {
            Scheme::Classic => self.classic,
            Scheme::Modern => self.modern,
            Scheme::Gamepad => self.gamepad,
        }
    }

    /// One with no key in the presets does with a pad what is otherwise the mouse's job.
    pub fn suits(&self, device: Device) -> bool {
        device == Device::Gamepad || !self.modern.is_empty()
    }
}

/// Defines a constant for each action and a table of them all, so that none can be left unlisted.
///
/// A row is the constant, its name on screen, its Classic keys, its Modern keys and its buttons.
#[macro_export]
macro_rules! actions {
    ($(#[$doc:meta])* $table:ident in $group:literal {
        $($action:ident $name:literal $classic:tt $modern:tt [$($button:ident),*];)*
    }) => {
        $(pub const $action: $crate::controls::Action = $crate::controls::Action {
            group: $group,
            id: stringify!($action),
            name: $name,
            classic: actions!(@chords $classic),
            modern: actions!(@chords $modern),
            gamepad: &[$($crate::controls::Binding::Button(::platform::Button::$button)),*],
        };)*
        $(#[$doc])*
        pub const $table: &[$crate::controls::Action] = &[$($action),*];
    };
    (@chords [$($first:ident $(+ $second:ident)?),*]) => {
        &[$(actions!(@chord $first $($second)?)),*]
    };
    (@chord $key:ident) => {
        $crate::controls::Binding::Key(None, ::platform::Key::$key)
    };
    (@chord $modifier:ident $key:ident) => {
        $crate::controls::Binding::Key(
            Some($crate::controls::Modifier::$modifier),
            ::platform::Key::$key,
        )
    };
}
