//! The pages of settings. A change takes effect in the frame in which it is made.

use super::keys::Keys;
use super::{Desk, Page, Turn};
use crate::app::modes::Registration;
use crate::app::settings::{Dial, LONGEST_NAME, SECTIONS, Section, Setting};
use glam::Vec2;
use platform::{Button, Device, Key};
use ui::menu::{Adjustment, Form, Framing};

pub struct Settings {
    /// Whose keys are listed first.
    pub mode: &'static Registration,
}

impl Page for Settings {
    fn fill(&mut self, form: &mut Form, desk: &mut Desk) -> Option<Turn> {
        let mut turn = None;
        form.title(Framing::Page, "Settings");
        for section in SECTIONS {
            if form.item(section.title, section.summary) {
                turn = Turn::open(section);
            }
        }
        if form.item("Keys", "Change the key of any action") {
            turn = Turn::open(Keys::of(self.mode, Device::Keyboard));
        }
        if form.item("Gamepad buttons", "Change the button of any action") {
            turn = Turn::open(Keys::of(self.mode, Device::Gamepad));
        }
        if form.item("Player name", desk.profile.shown_name()) {
            turn = Turn::open(Name);
        }
        form.back().then_some(Turn::Close).or(turn)
    }
}

impl Page for &'static Section {
    fn fill(&mut self, form: &mut Form, desk: &mut Desk) -> Option<Turn> {
        form.title(Framing::Page, self.title);
        for setting in self.settings {
            edit(setting, form, desk);
            form.help(setting.help);
        }
        form.back().then_some(Turn::Close)
    }
}

/// The small menu that opens over a game, beside what it changes.
pub struct EffectsMenu;

impl Page for EffectsMenu {
    fn fill(&mut self, form: &mut Form, desk: &mut Desk) -> Option<Turn> {
        form.title(Framing::Popup(Vec2::new(0.62, 0.08)), "Effects");
        let effects = SECTIONS.iter().filter(|section| section.key == "effects");
        // A view from behind does not bob.
        for setting in effects.flat_map(|section| section.settings).filter(|it| it.key != "bob") {
            edit(setting, form, desk);
        }
        None
    }
}

/// Adds the row that shows and changes one setting.
fn edit(Setting { label, dial, .. }: &Setting, form: &mut Form, desk: &mut Desk) {
    let settings = &mut desk.profile.settings;
    let steps = match dial {
        Dial::Switch(field) => form.switch(label, *field(settings)).then_some(1),
        Dial::Number(number) => {
            let adjustment = form.slider(label, number.share(settings), dial.reading(settings));
            match adjustment {
                Some(Adjustment::Steps(steps)) => Some(steps),
                Some(Adjustment::Share(share)) => return number.slide(settings, share),
                None => None,
            }
        }
        _ => form.stepper(label, dial.reading(settings)),
    };
    if let Some(steps) = steps {
        dial.turn(settings, steps, desk.monitor);
    }
}

struct Name;

impl Page for Name {
    fn fill(&mut self, form: &mut Form, desk: &mut Desk) -> Option<Turn> {
        form.title(Framing::Page, "Player name");
        let entered = form.entry("Name", &mut desk.profile.name, LONGEST_NAME);
        let key = desk.hint(Key::Enter, Button::A);
        match desk.input.device() {
            Device::Keyboard => {
                form.help(format_args!("Type the name for your records, then {key}."))
            }
            Device::Gamepad => {
                form.help(format_args!("The name for your records. {key} changes it."))
            }
        }
        (form.back() || entered).then_some(Turn::Close)
    }
}
