//! Actions, and the keys that each preset gives them.

use crate::platform::Key;
use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Preset {
    /// WASD and Space
    #[default]
    Modern,
    /// The arrow keys
    Classic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    Shift,
    Alt,
}

/// A key, and what must be held with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub modifier: Option<Modifier>,
    pub key: Key,
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.modifier {
            Some(modifier) => write!(f, "{modifier:?}+{}", self.key.label()),
            None => f.write_str(self.key.label()),
        }
    }
}

/// Something that a player can ask for.
#[derive(Clone, Copy, Debug)]
pub struct Action {
    /// What the pause screen calls it.
    pub name: &'static str,
    pub classic: &'static [Chord],
    pub modern: &'static [Chord],
}

impl Action {
    /// The one to tell a player about comes first.
    pub fn chords(&self, preset: Preset) -> &'static [Chord] {
        match preset {
            Preset::Classic => self.classic,
            Preset::Modern => self.modern,
        }
    }
}

/// Defines a constant for each action and a table of them all, so that none can be left unlisted.
///
/// A row is the constant, its name on screen, its Classic keys and its Modern keys.
macro_rules! actions {
    ($(#[$doc:meta])* $table:ident { $($action:ident $name:literal $classic:tt $modern:tt;)* }) => {
        $(pub const $action: $crate::app::controls::Action = $crate::app::controls::Action {
            name: $name,
            classic: actions!(@chords $classic),
            modern: actions!(@chords $modern),
        };)*
        $(#[$doc])*
        pub const $table: &[$crate::app::controls::Action] = &[$($action),*];
    };
    (@chords [$($first:ident $(+ $second:ident)?),*]) => {
        &[$(actions!(@chord $first $($second)?)),*]
    };
    (@chord $key:ident) => {
        $crate::app::controls::Chord { modifier: None, key: $crate::platform::Key::$key }
    };
    (@chord $modifier:ident $key:ident) => {
        $crate::app::controls::Chord {
            modifier: Some($crate::app::controls::Modifier::$modifier),
            key: $crate::platform::Key::$key,
        }
    };
}
pub(crate) use actions;
