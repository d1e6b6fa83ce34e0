//! The pause menu, and its page of the controls.

use super::keys::Keys;
use super::settings::Settings;
use super::{Desk, Page, Question, Request, Stake, Turn};
use crate::app::controls::{Action, Keymap, common};
use crate::app::modes::Registration;
use crate::app::online::{OnlineSession, PlayersPage};
use platform::Device;
use std::fmt::{self, Display};
use std::rc::Rc;
use ui::menu::{Form, Framing};

pub struct Pause {
    pub mode: &'static Registration,
    pub stake: Stake,
    /// If the player is the host of an online game.
    pub hosted: Option<Rc<OnlineSession>>,
}

impl Page for Pause {
    fn fill(&mut self, form: &mut Form, _: &mut Desk) -> Option<Turn> {
        let mode = self.mode;
        let is_online = matches!(self.stake, Stake::Guest | Stake::Host);
        form.title(Framing::Dialog, if is_online { "Play goes on" } else { "Paused" });
        let mut turn = form.button("Resume").then_some(Turn::Close);
        if let Some(session) = self.hosted.as_ref().filter(|_| form.button("Players")) {
            turn = Turn::open(PlayersPage(session.clone()));
        }
        if form.button("Controls") {
            turn = Turn::open(Summary { mode });
        }
        if form.button("Settings") {
            turn = Turn::open(Settings { mode });
        }
        for (label, request) in [("Main menu", Request::MainMenu), ("Quit", Request::Exit)] {
            if form.button(label) {
                turn = Turn::open(Question::abandon(self.stake, request));
            }
        }
        turn
    }
}

/// The keys of play, at a glance.
struct Summary {
    mode: &'static Registration,
}

impl Page for Summary {
    fn fill(&mut self, form: &mut Form, desk: &mut Desk) -> Option<Turn> {
        form.title(Framing::Page, "Controls");
        let keymap = desk.profile.keymap(self.mode.actions).labelled_for(desk.input);
        let device = keymap.device();
        let own = self.mode.actions;
        let general = common::GENERAL.iter().filter(|&&action| action.among(own) == action);
        let actions = own.iter().chain(self.mode.talk()).chain(general).copied();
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
        let turn = if change { Turn::open(Keys::of(self.mode, device)) } else { None };
        form.back().then_some(Turn::Close).or(turn)
    }
}

fn keys(keymap: Keymap, action: Option<Action>) -> impl Display {
    fmt::from_fn(move |f| {
        let bindings = action.iter().flat_map(|&action| keymap.bindings(keymap.device(), action));
        let mut names = bindings.map(|&binding| keymap.name(binding)).enumerate();
        names.try_for_each(|(n, name)| write!(f, "{}{name}", if n == 0 { "" } else { " / " }))
    })
}
