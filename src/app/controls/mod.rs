//! From keys to actions. `docs/controls.md` lists them for players.

mod action;
mod axis;
mod bindings;
pub mod common;
mod gestures;
#[cfg(test)]
mod tests;

pub(crate) use action::actions;
pub use action::{Action, Chord, Modifier, Preset};
pub use axis::{Axis, Trigger};
pub use bindings::Bindings;
pub use gestures::Gestures;

use super::modes::MODES;
use crate::platform::{Input, Press};

/// Those of every mode, then the common ones.
pub fn every_action() -> impl Iterator<Item = Action> {
    MODES.iter().map(|mode| mode.actions).chain(common::TABLES).flatten().copied()
}

/// Every key that is bound in one mode.
#[derive(Clone, Copy)]
pub struct Keymap<'a> {
    preset: Preset,
    /// The mode's own.
    actions: &'static [Action],
    bindings: &'a Bindings,
    in_menu: bool,
}

impl<'a> Keymap<'a> {
    pub fn new(preset: Preset, actions: &'static [Action]) -> Self {
        Self { preset, actions, bindings: Bindings::NONE, in_menu: false }
    }

    pub fn rebound(self, bindings: &'a Bindings) -> Self {
        Self { bindings, ..self }
    }

    /// Leaves to a menu the keys that work it, whatever they are bound to.
    pub fn behind_menu(self) -> Self {
        Self { in_menu: true, ..self }
    }

    pub fn chords(&self, action: Action) -> &'a [Chord] {
        self.bindings.chords(self.preset, action.among(self.actions))
    }

    /// Whether it is one of the common actions, or of this mode's.
    pub fn heeds(&self, action: Action) -> bool {
        common::TABLES.into_iter().chain([self.actions]).any(|table| table.contains(&action))
    }

    /// The key to name in a hint.
    pub fn label(&self, action: Action) -> String {
        self.chords(action).first().map_or("(no key)".into(), Chord::to_string)
    }

    /// The first key of each, as in "W A S D".
    pub fn cluster<const N: usize>(self, actions: [Action; N]) -> String {
        actions.map(|action| self.label(action)).join(" ")
    }

    /// All of its keys, as in "A, B or C".
    pub fn alternatives(&self, action: Action) -> String {
        let labels: Vec<_> = self.chords(action).iter().map(Chord::to_string).collect();
        match labels.split_last() {
            Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
            _ => self.label(action),
        }
    }

    /// A modifier counts only where it makes a chord, so that a resting finger blocks no key.
    fn chord(&self, Press { key, shift, alt }: Press) -> Option<Chord> {
        let bound = |modifier| {
            let actions = common::TABLES.into_iter().chain([self.actions]).flatten();
            let mut chords = actions.flat_map(|&action| self.chords(action));
            chords.any(|chord| *chord == Chord { modifier: Some(modifier), key })
        };
        let held = [alt.then_some(Modifier::Alt), shift.then_some(Modifier::Shift)];
        let modifier = held.into_iter().flatten().find(|&modifier| bound(modifier));
        let taken = self.in_menu && modifier != Some(Modifier::Alt) && gestures::is_menu_key(key);
        (!taken).then_some(Chord { modifier, key })
    }
}

/// One frame's input, read as actions.
#[derive(Clone, Copy)]
pub struct Controls<'a> {
    pub input: &'a Input,
    pub keymap: Keymap<'a>,
}

impl Controls<'_> {
    /// How many times it was asked for since the last frame.
    pub fn presses(&self, action: Action) -> usize {
        let asked = self.input.presses().iter().filter_map(|&press| self.keymap.chord(press));
        asked.filter(|chord| self.keymap.chords(action).contains(chord)).count()
    }

    pub fn pressed(&self, action: Action) -> bool {
        self.presses(action) > 0
    }

    pub fn held(&self, action: Action) -> bool {
        let mut down = self.keymap.chords(action).iter().filter(|it| self.input.is_held(it.key));
        down.any(|&chord| self.keymap.chord(self.input.press_of(chord.key)) == Some(chord))
    }

    /// Presses of `more`, less those of `less`.
    pub fn steps(&self, less: Action, more: Action) -> i32 {
        self.presses(more) as i32 - self.presses(less) as i32
    }
}
