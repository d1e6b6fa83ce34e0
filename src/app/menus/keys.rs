//! Changing the keys and the buttons of actions.

use super::{Page, PageContext, Transition};
use crate::MODES;
use crate::app::rebinding;
use client::Registration;
use client::controls::{Action, Binding, Modifier, Scheme, common};
use platform::{Button, Device, Input, Key, Press};
use ui::menu::{Form, Framing, KeyEdit};

/// Every action of one mode, or the common ones.
pub struct Keys {
    /// An index into [`MODES`], or one past its end for the common actions.
    mode: usize,
    device: Device,
}

impl Keys {
    pub fn of(mode: &Registration, device: Device) -> Self {
        Self { mode: MODES.iter().position(|other| other.name == mode.name).unwrap_or(0), device }
    }
}

impl Page for Keys {
    fn fill(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Transition> {
        let scheme = Scheme::of(self.device, context.profile.settings.preset);
        let noun = noun(scheme);
        let mut next = None;
        form.title(Framing::Page, format_args!("{scheme:?} {noun}s"));
        let titles = (0..MODES.len() + 1).map(|at| MODES.get(at).map_or("Every game", |m| m.title));
        form.choice("Game", titles, &mut self.mode);
        form.help(format_args!("Each game has its own {noun}s, and some are the same in all."));
        form.gap();
        let (change, clear) =
            (context.hint(Key::Enter, Button::A), context.hint(Key::Delete, Button::X));
        let own = MODES.get(self.mode).map(|mode| [mode.actions]);
        let tables = own.as_ref().map_or(&common::TABLES[..], |own| own);
        for &action in tables.iter().copied().flatten().filter(|it| it.suits(self.device)) {
            let names =
                context.profile.bindings.of(scheme, action).iter().map(|&it| context.name(it));
            match form.keys(action.name, names, !action.defaults(scheme).is_empty()) {
                Some(KeyEdit::Replace(index)) => {
                    let slot = Slot { scheme, action, index };
                    next = Transition::open(Capture { slot, modifier: None });
                }
                Some(KeyEdit::Clear(index)) => Slot { scheme, action, index }.set(context, None),
                None => {}
            }
            form.help(format_args!("{change} changes a {noun}, and {clear} clears it."));
        }
        form.gap();
        if form.button(format_args!("Restore the default {noun}s")) {
            next = Transition::open(Restore(scheme));
        }
        form.back().then_some(Transition::Close).or(next)
    }
}

fn noun(scheme: Scheme) -> &'static str {
    if scheme == Scheme::Gamepad { "button" } else { "key" }
}

/// The place of one of an action's bindings.
#[derive(Clone, Copy)]
struct Slot {
    scheme: Scheme,
    action: Action,
    index: usize,
}

impl Slot {
    fn set(self, context: &mut PageContext, binding: Option<Binding>) {
        rebinding::edit(
            &mut context.profile.bindings,
            self.scheme,
            self.action,
            self.index,
            binding,
        );
    }
}

/// Waits for the key or the button that an action is to have.
struct Capture {
    slot: Slot,
    /// Held so far. If it is let go with no other key, it is itself the one wanted.
    modifier: Option<Key>,
}

impl Capture {
    fn binding(&mut self, input: &Input) -> Option<Binding> {
        if self.slot.scheme == Scheme::Gamepad {
            return input.gamepad().presses().first().copied().map(Binding::Button);
        }
        for &Press { key, shift, alt } in input.presses() {
            if !matches!(key, Key::LeftShift | Key::RightShift | Key::LeftAlt | Key::RightAlt) {
                let modifier = alt.then_some(Modifier::Alt).or(shift.then_some(Modifier::Shift));
                return Some(Binding::Key(modifier, key));
            }
            self.modifier = Some(key);
        }
        self.modifier.filter(|&key| !input.is_held(key)).map(|key| Binding::Key(None, key))
    }

    fn is_cancelled(&self, input: &Input) -> bool {
        let backs_out = |button: &Button| {
            *button == Button::Start || *button == Button::B && self.slot.scheme != Scheme::Gamepad
        };
        // Alt+Tab is the desktop's.
        !input.is_focused()
            || input.presses().iter().any(|press| press.key == Key::Escape)
            || input.gamepad().presses().iter().any(backs_out)
    }
}

impl Page for Capture {
    fn fill(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Transition> {
        form.title(Framing::Dialog, self.slot.action.name);
        let request = match self.slot.scheme.device() {
            Device::Keyboard => "Press a key or a mouse button, or turn the wheel",
            Device::Gamepad => "Press a button of the gamepad, or push a stick",
        };
        let cancel = context.hint(Key::Escape, Button::Start);
        form.note(format_args!("{request}. {cancel} leaves it as it is."));
        None
    }

    fn takes_keys(&self) -> bool {
        true
    }

    fn listen(&mut self, context: &mut PageContext) -> Option<Transition> {
        if self.is_cancelled(context.input) {
            return Some(Transition::Close);
        }
        let (binding, slot, bindings) =
            (self.binding(context.input)?, self.slot, &context.profile.bindings);
        let losers = rebinding::clashes(bindings, slot.scheme, slot.action, binding);
        if losers.is_empty() {
            slot.set(context, Some(binding));
            return Some(Transition::Close);
        }
        let names: Vec<_> = losers.iter().map(|loser| format!("\"{}\"", loser.name)).collect();
        let bare = losers.iter().any(|&loser| bindings.of(slot.scheme, loser).len() == 1);
        let warning = if bare { ", which would be left with none" } else { "" };
        let (name, noun) = (context.name(binding), noun(slot.scheme));
        let question = format!("{name} is the {noun} for {}{warning}.", names.join(" and "));
        Some(Transition::Replace(Box::new(Clash { slot, binding, question })))
    }
}

struct Clash {
    slot: Slot,
    binding: Binding,
    question: String,
}

impl Page for Clash {
    fn fill(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Transition> {
        form.title(Framing::Dialog, "Already in use");
        if form.confirm(&self.question, "Leave it there", "Move it here")? {
            self.slot.set(context, Some(self.binding));
        }
        Some(Transition::Close)
    }
}

struct Restore(Scheme);

impl Page for Restore {
    fn fill(
        &mut self,
        form: &mut Form,
        PageContext { profile, .. }: &mut PageContext,
    ) -> Option<Transition> {
        let (scheme, noun) = (self.0, noun(self.0));
        form.title(Framing::Dialog, format_args!("Restore {noun}s"));
        let question =
            format_args!("Undo all your changes to the {scheme:?} {noun}s, in every game?");
        if form.confirm(question, "Keep them", "Restore")? {
            profile.bindings.reset(scheme);
        }
        Some(Transition::Close)
    }
}
