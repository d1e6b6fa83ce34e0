//! Changing the keys of actions.

use super::{Desk, Page, Turn};
use crate::app::controls::{Action, Chord, Modifier, common};
use crate::app::modes::{MODES, Registration};
use crate::platform::{Input, Key, Press};
use crate::ui::menu::{Form, Framing, KeyEdit};

/// Every action of one mode, or the common ones.
pub struct Keys {
    /// An index into [`MODES`], or one past its end for the common actions.
    mode: usize,
}

impl Keys {
    pub fn of(mode: &Registration) -> Self {
        Self { mode: MODES.iter().position(|other| other.name == mode.name).unwrap_or(0) }
    }
}

impl Page for Keys {
    fn fill(&mut self, form: &mut Form, desk: &mut Desk) -> Option<Turn> {
        let (preset, bindings) = (desk.profile.settings.preset, &mut desk.profile.bindings);
        let mut turn = None;
        form.title(Framing::Page, format_args!("{preset:?} keys"));
        let titles = (0..MODES.len() + 1).map(|at| MODES.get(at).map_or("Every game", |m| m.title));
        form.choice("Keys for", titles, &mut self.mode);
        form.help("Each game has its own keys, and some are the same in all.");
        form.gap();
        let own = MODES.get(self.mode).map(|mode| [mode.actions]);
        for &action in own.as_ref().map_or(&common::TABLES[..], |own| own).iter().copied().flatten()
        {
            match form.keys(action.name, bindings.chords(preset, action)) {
                Some(KeyEdit::Replace(slot)) => {
                    turn = Turn::open(Capture { action, slot, modifier: None });
                }
                Some(KeyEdit::Clear(slot)) => bindings.edit(preset, action, slot, None),
                None => {}
            }
            form.help("Click or Enter changes a key, and Delete clears it.");
        }
        form.gap();
        if form.button("Restore the preset's keys") {
            turn = Turn::open(Restore);
        }
        form.back().then_some(Turn::Close).or(turn)
    }
}

/// Waits for the key that an action is to have.
struct Capture {
    action: Action,
    slot: usize,
    /// Held so far. If it is let go with no other key, it is itself the one wanted.
    modifier: Option<Key>,
}

impl Capture {
    fn chord(&mut self, input: &Input) -> Option<Chord> {
        for &Press { key, shift, alt } in input.presses() {
            if !matches!(key, Key::LeftShift | Key::RightShift | Key::LeftAlt | Key::RightAlt) {
                let modifier = alt.then_some(Modifier::Alt).or(shift.then_some(Modifier::Shift));
                return Some(Chord { modifier, key });
            }
            self.modifier = Some(key);
        }
        self.modifier.filter(|&key| !input.is_held(key)).map(|key| Chord { modifier: None, key })
    }
}

impl Page for Capture {
    fn fill(&mut self, form: &mut Form, _: &mut Desk) -> Option<Turn> {
        form.title(Framing::Dialog, self.action.name);
        form.note("Press a key or a button, or turn the wheel. Esc leaves it as it is.");
        None
    }

    fn takes_keys(&self) -> bool {
        true
    }

    fn listen(&mut self, input: &Input, desk: &mut Desk) -> Option<Turn> {
        // Alt+Tab is the desktop's.
        if !input.is_focused() || input.presses().iter().any(|press| press.key == Key::Escape) {
            return Some(Turn::Close);
        }
        let (chord, action, slot) = (self.chord(input)?, self.action, self.slot);
        let (preset, bindings) = (desk.profile.settings.preset, &mut desk.profile.bindings);
        let losers = bindings.clashes(preset, action, chord);
        if losers.is_empty() {
            bindings.edit(preset, action, slot, Some(chord));
            return Some(Turn::Close);
        }
        let names: Vec<_> = losers.iter().map(|loser| format!("\"{}\"", loser.name)).collect();
        let bare = losers.iter().any(|&loser| bindings.chords(preset, loser).len() == 1);
        let warning = if bare { ", which would be left with none" } else { "" };
        let question = format!("{chord} is the key for {}{warning}.", names.join(" and "));
        Some(Turn::Replace(Box::new(Clash { action, slot, chord, question })))
    }
}

struct Clash {
    action: Action,
    slot: usize,
    chord: Chord,
    question: String,
}

impl Page for Clash {
    fn fill(&mut self, form: &mut Form, Desk { profile, .. }: &mut Desk) -> Option<Turn> {
        form.title(Framing::Dialog, "Key in use");
        if form.confirm(&self.question, "Leave it there", "Move it here")? {
            profile.bindings.edit(
                profile.settings.preset,
                self.action,
                self.slot,
                Some(self.chord),
            );
        }
        Some(Turn::Close)
    }
}

struct Restore;

impl Page for Restore {
    fn fill(&mut self, form: &mut Form, Desk { profile, .. }: &mut Desk) -> Option<Turn> {
        form.title(Framing::Dialog, "Restore keys");
        let question = "Undo all your changes to this preset, in every game?";
        if form.confirm(question, "Keep my keys", "Restore")? {
            profile.bindings.reset(profile.settings.preset);
        }
        Some(Turn::Close)
    }
}
