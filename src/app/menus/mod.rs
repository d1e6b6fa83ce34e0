//! The pages of the menus, and the stack of those that are open.

mod benchmark;
mod keys;
mod main;
pub mod online;
mod pause;
mod pupil;
mod question;
mod records;
mod settings;
mod start;
#[cfg(test)]
mod tests;

pub use benchmark::{Benchmark, BenchmarkResults};
pub use main::MainMenu;
pub use pause::Pause;
pub use pupil::WhoIsPlaying;
pub use question::{LeaveCost, Message, Question};
pub use settings::EffectsMenu;

use super::store::Store;
use crate::app::bench::Preset;
use crate::app::online::OnlineSession;
use crate::app::profile::Profile;
use client::controls::{Binding, Gestures};
use client::{GameOptions, Registration};
use glam::{UVec2, Vec2};
use platform::{Button, Device, Input, Key};
use std::fmt::Display;
use std::rc::Rc;
use ui::menu::{Cue, Form, Gesture, Menu};

pub trait Page {
    /// Lists its rows and acts on what they answer. It runs at least once a frame. Esc closes a
    /// page that does not itself turn on it.
    fn fill(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Transition>;

    /// A page that takes the keys gets [`listen`](Self::listen) in place of gestures.
    fn takes_keys(&self) -> bool {
        false
    }

    fn listen(&mut self, _: &mut PageContext) -> Option<Transition> {
        None
    }

    /// Whether it changes by itself, and so must be drawn even in a window that is not in use.
    fn is_live(&self) -> bool {
        false
    }

    /// Whether the quit key now quits, without asking again.
    fn offers_exit(&self) -> bool {
        false
    }
}

/// What a page may look at and change.
pub struct PageContext<'a> {
    pub profile: &'a mut Profile,
    pub store: &'a mut Store,
    pub monitor: UVec2,
    /// The frame's.
    pub input: &'a Input,
}

impl<'a> PageContext<'a> {
    /// As it is marked on the player's own keyboard or pad.
    pub fn name(&self, binding: Binding) -> impl Display + use<'a> {
        binding.name(self.input.key_names(), self.input.gamepad().brand)
    }

    /// Names whichever belongs to the device that was used last.
    pub fn hint(&self, key: Key, button: Button) -> impl Display + use<'a> {
        self.name(match self.input.device() {
            Device::Keyboard => Binding::Key(None, key),
            Device::Gamepad => Binding::Button(button),
        })
    }
}

/// Where a page leads.
pub enum Transition {
    Open(Box<dyn Page>),
    /// Opens another in its place.
    Replace(Box<dyn Page>),
    Close,
    Request(Request),
}

impl Transition {
    pub fn open(page: impl Page + 'static) -> Option<Self> {
        Some(Self::Open(Box::new(page)))
    }
}

/// What only the main loop can do.
#[derive(Clone, Debug)]
pub enum Request {
    Play(&'static Registration, GameOptions),
    /// Goes to the lobby of a server that has been joined.
    Enter(Rc<OnlineSession>),
    Restart(sim::Restart),
    /// Names who plays the game that has just been started.
    Pupil(String),
    /// Leaves any server.
    MainMenu,
    Benchmark(Preset),
    Credits,
    Exit,
}

#[derive(Default)]
pub struct Menus {
    /// Only the last is shown.
    open: Vec<(Box<dyn Page>, Menu)>,
    gestures: Gestures,
    cue: Option<Cue>,
    changed: bool,
}

impl Menus {
    pub fn open(&mut self, page: impl Page + 'static) {
        self.open_boxed(Box::new(page));
    }

    pub fn open_boxed(&mut self, page: Box<dyn Page>) {
        self.follow(Transition::Open(page));
    }

    pub fn close_all(&mut self) {
        self.open.clear();
        (self.gestures, self.changed) = (Gestures::default(), true);
    }

    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn top(&mut self) -> Option<&mut Menu> {
        self.open.last_mut().map(|(_, menu)| menu)
    }

    /// Whether every key is the menu's, and none a shortcut.
    pub fn takes_keys(&self) -> bool {
        self.open.last().is_some_and(|(page, menu)| page.takes_keys() || menu.is_typing())
    }

    pub fn is_live(&self) -> bool {
        self.open.last().is_some_and(|(page, _)| page.is_live())
    }

    pub fn has_preview(&self) -> bool {
        self.open.last().is_some_and(|(_, menu)| menu.preview().is_some())
    }

    pub fn offers_exit(&self) -> bool {
        self.open.last().is_some_and(|(page, _)| page.offers_exit())
    }

    /// Whether a setting may be in the middle of a slide.
    pub fn is_adjusting(&self, input: &Input) -> bool {
        self.is_open() && self.gestures.is_sustained(input)
    }

    /// Call it when the picture has moved under the pointer, which must not select another row.
    pub fn overlook_pointer(&mut self) {
        self.gestures.overlook_pointer();
    }

    pub fn take_cue(&mut self) -> Option<Cue> {
        self.cue.take()
    }

    /// Whether it may look different since the last call.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    /// Takes in the frame's input. `pointer` is a share of one eye's picture.
    pub fn handle_input(
        &mut self,
        pointer: Option<Vec2>,
        context: &mut PageContext,
    ) -> Option<Request> {
        let (page, menu) = self.open.last_mut()?;
        if page.takes_keys() {
            return page.listen(context).and_then(|next| self.follow(next));
        }
        let mut gestures = std::mem::take(&mut self.gestures);
        let made = gestures.read(context.input, pointer, menu.is_typing());
        let request = made.iter().find_map(|&gesture| self.make(gesture, context));
        if self.is_open() {
            self.gestures = gestures;
        }
        request
    }

    /// Brings the top page's rows up to date.
    pub fn refresh(&mut self, context: &mut PageContext) -> Option<Request> {
        self.pass(None, context)
    }

    fn make(&mut self, gesture: Gesture, context: &mut PageContext) -> Option<Request> {
        self.changed = true;
        // A page that the gesture before this one opened has no rows yet.
        self.refresh(context).or_else(|| self.pass(Some(gesture), context))
    }

    fn pass(&mut self, gesture: Option<Gesture>, context: &mut PageContext) -> Option<Request> {
        let (page, menu) = self.open.last_mut()?;
        let mut form = menu.form(gesture);
        let next =
            page.fill(&mut form, context).or_else(|| form.is_left().then_some(Transition::Close));
        drop(form);
        self.cue = menu.take_cue().or(self.cue);
        self.follow(next?)
    }

    fn follow(&mut self, next: Transition) -> Option<Request> {
        self.changed = true;
        if let Transition::Replace(_) | Transition::Close = next {
            self.open.pop();
        }
        match next {
            Transition::Open(page) | Transition::Replace(page) => {
                self.open.push((page, Menu::default()))
            }
            Transition::Close => {}
            Transition::Request(request) => return Some(request),
        }
        None
    }
}
