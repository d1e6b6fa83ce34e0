//! The bindings of one mode, and their names for hints.

use super::{Action, Binding, Bindings, Modifier, Preset, Scheme, common, gestures};
use platform::{Brand, Button, Device, Input, KeyNames, Press};
use std::fmt::Display;

/// Every key and button that is bound in one mode.
#[derive(Clone, Copy)]
pub struct Keymap<'a> {
    preset: Preset,
    /// The mode's own.
    actions: &'static [Action],
    bindings: &'a Bindings,
    in_menu: bool,
    /// As a share of a stick's travel.
    pub dead_zone: f32,
    /// What hints name.
    device: Device,
    key_names: &'a KeyNames,
    brand: Brand,
}

impl<'a> Keymap<'a> {
    pub fn new(preset: Preset, actions: &'static [Action]) -> Self {
        Self {
            preset,
            actions,
            bindings: Bindings::NONE,
            in_menu: false,
            dead_zone: super::DEFAULT_DEAD_ZONE,
            device: Device::Keyboard,
            key_names: KeyNames::US,
            brand: Brand::Xbox,
        }
    }

    pub fn rebound(self, bindings: &'a Bindings, dead_zone: f32) -> Self {
        Self { bindings, dead_zone, ..self }
    }

    /// Leaves to a menu the keys that work it, whatever they are bound to.
    pub fn behind_menu(self) -> Self {
        Self { in_menu: true, ..self }
    }

    /// Hints then name the device that was used last, as it is marked.
    pub fn labelled_for(self, input: &'a Input) -> Self {
        let (device, brand) = (input.device(), input.gamepad().brand);
        Self { device, key_names: input.key_names(), brand, ..self }
    }

    /// The one that hints name.
    pub fn device(&self) -> Device {
        self.device
    }

    pub fn bindings(&self, device: Device, action: Action) -> &'a [Binding] {
        self.bindings.of(Scheme::of(device, self.preset), action.among(self.actions))
    }

    /// Whether it is one of the common actions, or of this mode's.
    pub fn has(&self, action: Action) -> bool {
        common::TABLES.into_iter().chain([self.actions]).any(|table| table.contains(&action))
    }

    pub fn name(&self, binding: Binding) -> impl Display + use<'a> {
        binding.name(self.key_names, self.brand)
    }

    /// The key to name in a hint.
    pub fn label(&self, action: Action) -> String {
        self.hinted(action).first().map_or("(no key)".into(), |&it| self.name(it).to_string())
    }

    /// The first key of each, as in "W A S D", or the stick that has them all.
    pub fn cluster<const N: usize>(self, actions: [Action; N]) -> String {
        let sticks = actions.map(|action| match self.hinted(action) {
            [Binding::Button(button), ..] => button.stick().map(|(stick, _)| stick),
            _ => None,
        });
        match sticks[0].filter(|_| sticks.iter().all(|stick| *stick == sticks[0])) {
            Some(stick) => stick.name.into(),
            None => actions.map(|action| self.label(action)).join(" "),
        }
    }

    /// All of its keys, as in "A, B or C".
    pub fn alternatives(&self, action: Action) -> String {
        let names = self.hinted(action).iter().map(|&it| self.name(it).to_string());
        match Vec::from_iter(names).split_last() {
            Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
            _ => self.label(action),
        }
    }

    /// An action that the pad lacks is named by its keys.
    fn hinted(&self, action: Action) -> &'a [Binding] {
        match self.bindings(self.device, action) {
            [] => self.bindings(Device::Keyboard, action),
            bindings => bindings,
        }
    }

    /// A modifier counts only where it makes a chord, so that a resting finger blocks no key.
    pub(super) fn key(&self, Press { key, shift, alt }: Press) -> Option<Binding> {
        let bound = |modifier| {
            let actions = common::TABLES.into_iter().chain([self.actions]).flatten();
            let mut bindings = actions.flat_map(|&action| self.bindings(Device::Keyboard, action));
            bindings.any(|&binding| binding == Binding::Key(Some(modifier), key))
        };
        let held = [alt.then_some(Modifier::Alt), shift.then_some(Modifier::Shift)];
        let modifier = held.into_iter().flatten().find(|&modifier| bound(modifier));
        let taken = self.in_menu && modifier != Some(Modifier::Alt) && gestures::is_menu_key(key);
        (!taken).then_some(Binding::Key(modifier, key))
    }

    pub(super) fn button(&self, button: Button) -> Option<Binding> {
        (!(self.in_menu && gestures::is_menu_button(button))).then_some(Binding::Button(button))
    }
}
