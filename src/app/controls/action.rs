//! Actions, and the keys that each preset gives them.

use crate::app::modes::MODES;
use crate::platform::Key;
use std::fmt;
use std::str::FromStr;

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

/// Reads what [`Display`](fmt::Display) writes, in any letter case.
impl FromStr for Chord {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let letters = |text: &str| text.to_lowercase().replace(' ', "");
        let modifiers = [None, Some(Modifier::Shift), Some(Modifier::Alt)].into_iter();
        let mut chords = modifiers.flat_map(|modifier| Key::ALL.map(|key| Chord { modifier, key }));
        let found = chords.find(|chord| letters(&chord.to_string()) == letters(text));
        found.ok_or_else(|| format!("no key is named {text:?}; use the names that the menu shows"))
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
    pub classic: &'static [Chord],
    pub modern: &'static [Chord],
}

impl PartialEq for Action {
    fn eq(&self, other: &Self) -> bool {
        (self.id, self.group) == (other.id, other.group)
    }
}

impl Action {
    /// Whether the two can be heeded at the same time, and so must not share a key.
    pub fn meets(self, other: Action) -> bool {
        let rules = |general: Action, own: Action| {
            let mode = MODES.iter().find(|mode| mode.name == own.group);
            let talks = mode.is_some_and(|mode| mode.talk().contains(&general));
            talks
                || general.is_general()
                    && mode.is_none_or(|mode| general.among(mode.actions) == general)
        };
        self.group == other.group || rules(self, other) || rules(other, self)
    }

    /// A mode that needs a general action's key lists an action with the same `id` and other keys.
    /// This gives that stand-in, if `actions` has one, or else the action itself.
    pub fn among(self, actions: &[Action]) -> Action {
        let stand_in = actions.iter().find(|own| self.is_general() && own.id == self.id);
        *stand_in.unwrap_or(&self)
    }

    fn is_general(self) -> bool {
        self.group == super::common::PAUSE.group
    }

    /// As the preset has them.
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
    ($(#[$doc:meta])* $table:ident in $group:literal { $($action:ident $name:literal $classic:tt $modern:tt;)* }) => {
        $(pub const $action: $crate::app::controls::Action = $crate::app::controls::Action {
            group: $group,
            id: stringify!($action),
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
