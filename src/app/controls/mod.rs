//! From keys to actions. `docs/controls.md` lists them for players.

mod action;
pub mod common;
#[cfg(test)]
mod tests;

pub(crate) use action::actions;
pub use action::{Action, Chord, Modifier, Preset};

use crate::platform::{Input, Press};

/// The most characters of an action and its keys that the pause screen has room for at 320x240.
const ROW_WIDTH: usize = 26;

/// Every key that is bound in one mode.
#[derive(Clone, Copy)]
pub struct Keymap {
    pub preset: Preset,
    /// The mode's own.
    pub actions: &'static [Action],
}

impl Keymap {
    /// The key to name in a hint.
    pub fn label(&self, action: Action) -> String {
        action.chords(self.preset).first().map(Chord::to_string).unwrap_or_default()
    }

    /// All of its keys, as in "A, B or C".
    pub fn alternatives(&self, action: Action) -> String {
        let labels: Vec<_> = action.chords(self.preset).iter().map(Chord::to_string).collect();
        match labels.split_last() {
            Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
            _ => labels.concat(),
        }
    }

    /// One of the pause screen's two pages: each action with as many of its keys as fit.
    pub fn page(&self, second: bool) -> Vec<(&'static str, String)> {
        let tables = match second {
            false => [self.actions, common::GENERAL],
            true => [common::ADJUSTMENTS, &[common::MORE_KEYS]],
        };
        let row = |action: &Action| {
            let others = action.chords(self.preset).iter().skip(1);
            let keys = others.fold(self.label(*action), |keys, other| {
                let longer = format!("{keys} / {other}");
                if action.name.len() + longer.len() < ROW_WIDTH { longer } else { keys }
            });
            (action.name, keys)
        };
        tables.into_iter().flatten().map(row).collect()
    }

    /// A modifier counts only where it makes a chord, so that a resting finger blocks no key.
    fn chord(&self, Press { key, shift, alt }: Press) -> Chord {
        let bound = |modifier| {
            let actions = [self.actions, common::GENERAL, common::ADJUSTMENTS, common::INTERLUDE];
            let mut chords =
                actions.into_iter().flatten().flat_map(|action| action.chords(self.preset));
            chords.any(|chord| *chord == Chord { modifier: Some(modifier), key })
        };
        let held = [alt.then_some(Modifier::Alt), shift.then_some(Modifier::Shift)];
        Chord { modifier: held.into_iter().flatten().find(|&modifier| bound(modifier)), key }
    }
}

/// One frame's input, read as actions.
#[derive(Clone, Copy)]
pub struct Controls<'a> {
    pub input: &'a Input,
    pub keymap: Keymap,
}

impl Controls<'_> {
    /// How many times it was asked for since the last frame.
    pub fn presses(&self, action: Action) -> usize {
        let chords = action.chords(self.keymap.preset);
        let asks = |press: &&Press| chords.contains(&self.keymap.chord(**press));
        self.input.presses().iter().filter(asks).count()
    }

    pub fn pressed(&self, action: Action) -> bool {
        self.presses(action) > 0
    }

    pub fn held(&self, action: Action) -> bool {
        action.chords(self.keymap.preset).iter().any(|chord| self.input.is_held(chord.key))
    }

    /// Presses of `more`, less those of `less`.
    pub fn steps(&self, less: Action, more: Action) -> i32 {
        self.presses(more) as i32 - self.presses(less) as i32
    }
}
