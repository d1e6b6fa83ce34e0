//! The pause menu, and its page of the controls.

use super::keys::Keys;
use super::online::PlayersPage;
use super::settings::Settings;
use super::{LeaveCost, Page, PageContext, Question, Request, Transition};
use crate::app::online::OnlineSession;
use client::Registration;
use client::controls::{Action, Keymap, common};
use platform::Device;
use sim::Restart;
use std::fmt::{self, Display};
use std::rc::Rc;
use ui::menu::{Form, Framing};

pub struct Pause {
    pub mode: &'static Registration,
    pub cost: LeaveCost,
    pub can_restart: bool,
    /// If the player is the host of an online game.
    pub hosted: Option<Rc<OnlineSession>>,
}

impl Page for Pause {
    fn fill(&mut self, form: &mut Form, _: &mut PageContext) -> Option<Transition> {
        let mode = self.mode;
        let is_online = matches!(self.cost, LeaveCost::Guest | LeaveCost::Host);
        form.title(Framing::Dialog, if is_online { "Play goes on" } else { "Paused" });
        let mut next = form.button("Resume").then_some(Transition::Close);
        if let Some(session) = self.hosted.as_ref().filter(|_| form.button("Players")) {
            next = Transition::open(PlayersPage(session.clone()));
        }
        if self.can_restart {
            if form.button("Last checkpoint") {
                next = Some(Transition::Request(Request::Restart(Restart::Checkpoint)));
            }
            if form.button("Restart") {
                next = Transition::open(Question::restart());
            }
        }
        if form.button("Controls") {
            next = Transition::open(Summary { mode });
        }
        if form.button("Settings") {
            next = Transition::open(Settings { mode });
        }
        for (label, request) in [("Main menu", Request::MainMenu), ("Quit", Request::Exit)] {
            if form.button(label) {
                next = Transition::open(Question::abandon(self.cost, request));
            }
        }
        next
    }
}

/// The keys of play, at a glance.
struct Summary {
    mode: &'static Registration,
}

impl Page for Summary {
    fn fill(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Transition> {
        form.title(Framing::Page, "Controls");
        let keymap = context.profile.keymap(self.mode.actions).labelled_for(context.input);
        let device = keymap.device();
        let own = self.mode.actions;
        let general = common::GENERAL.iter().filter(|&&action| action.among(own) == action);
        let actions = own.iter().chain(self.mode.chat_actions()).chain(general).copied();
        let actions = actions.filter(|&action| !keymap.bindings(device, action).is_empty());
        let rows = actions.clone().count().div_ceil(2);
        let mut others = actions.clone().skip(rows);
        for left in actions.take(rows) {
            let right = others.next();
            let name = right.map_or("", |action| action.name);
            form.pairs([&left.name, &keys(keymap, Some(left)), &name, &keys(keymap, right)]);
        }
        form.gap();
        let change = form.item(
            if device == Device::Gamepad { "Change buttons" } else { "Change keys" },
            "These and all the others",
        );
        let next = if change { Transition::open(Keys::of(self.mode, device)) } else { None };
        form.back().then_some(Transition::Close).or(next)
    }
}

fn keys(keymap: Keymap, action: Option<Action>) -> impl Display {
    fmt::from_fn(move |f| {
        let bindings = action.iter().flat_map(|&action| keymap.bindings(keymap.device(), action));
        let mut names = bindings.map(|&binding| keymap.name(binding)).enumerate();
        names.try_for_each(|(n, name)| write!(f, "{}{name}", if n == 0 { "" } else { " / " }))
    })
}
