//! The pages of settings. A change takes effect in the frame in which it is made.

use super::keys::Keys;
use super::{Page, PageContext, Transition};
use crate::app::profile::LONGEST_NAME;
use crate::app::settings::{SECTIONS, Section};
use client::Registration;
use client::settings::{Setting, SettingKind};
use glam::Vec2;
use platform::{Button, Device, Key};
use ui::menu::{Adjustment, Form, Framing};

pub struct Settings {
    /// Whose keys are listed first.
    pub mode: &'static Registration,
}

impl Page for Settings {
    fn fill(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Transition> {
        let mut next = None;
        form.title(Framing::Page, "Settings");
        for section in SECTIONS {
            if form.item(section.title, section.summary) {
                next = Transition::open(section);
            }
        }
        if form.item("Keys", "Change the key of any action") {
            next = Transition::open(Keys::of(self.mode, Device::Keyboard));
        }
        if form.item("Gamepad buttons", "Change the button of any action") {
            next = Transition::open(Keys::of(self.mode, Device::Gamepad));
        }
        if form.item("Player name", context.profile.shown_name()) {
            next = Transition::open(Name);
        }
        form.back().then_some(Transition::Close).or(next)
    }
}

impl Page for &'static Section {
    fn fill(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Transition> {
        form.title(Framing::Page, self.title);
        for setting in self.settings() {
            edit(setting, form, context);
            form.help(setting.help);
        }
        form.back().then_some(Transition::Close)
    }
}

/// The small menu that opens over a game, beside what it changes.
pub struct EffectsMenu;

impl Page for EffectsMenu {
    fn fill(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Transition> {
        form.title(Framing::Popup(Vec2::new(0.62, 0.08)), "Effects");
        let effects = SECTIONS.iter().filter(|section| section.key == "effects");
        // A view from behind does not bob.
        for setting in effects.flat_map(|section| section.settings()).filter(|it| it.key != "bob") {
            edit(setting, form, context);
        }
        None
    }
}

/// Adds the row that shows and changes one setting.
fn edit(Setting { label, kind, .. }: &Setting, form: &mut Form, context: &mut PageContext) {
    let settings = &mut context.profile.settings;
    let steps = match kind {
        SettingKind::Switch { get, .. } => form.switch(label, get(settings)).then_some(1),
        SettingKind::Number(number) => {
            let adjustment = form.slider(label, number.share(settings), kind.display(settings));
            match adjustment {
                Some(Adjustment::Steps(steps)) => Some(steps),
                Some(Adjustment::Share(share)) => return number.slide(settings, share),
                None => None,
            }
        }
        _ => form.stepper(label, kind.display(settings)),
    };
    if let Some(steps) = steps {
        kind.step(settings, steps, context.monitor);
    }
}

struct Name;

impl Page for Name {
    fn fill(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Transition> {
        form.title(Framing::Page, "Player name");
        let entered = form.entry("Name", &mut context.profile.name, LONGEST_NAME);
        let key = context.hint(Key::Enter, Button::A);
        match context.input.device() {
            Device::Keyboard => {
                form.help(format_args!("Type the name for your records, then {key}."))
            }
            Device::Gamepad => {
                form.help(format_args!("The name for your records. {key} changes it."))
            }
        }
        (form.back() || entered).then_some(Transition::Close)
    }
}
