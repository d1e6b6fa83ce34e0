//! The page on which a game is set up.

use super::{Message, Page, PageContext, Question, Request, Transition, online};
use crate::app::store::Store;
use client::{Checkpoint, GameOptions, PlayerData, Registration, StartChoice, StartForm};
use std::fmt::{self, Display};
use ui::menu::{Form, Framing};

/// A mode's blurb, its saved game, its own rows, and the ways to play it online.
pub struct StartPage {
    mode: &'static Registration,
    saved: Option<Checkpoint>,
    rows: StartForm,
}

impl StartPage {
    pub fn new(mode: &'static Registration, store: &mut Store) -> Self {
        let saved = store.load_checkpoint(mode);
        let has_records = store.load_records().iter().any(|entry| entry.mode == mode.name);
        let data = PlayerData { has_save: saved.is_some(), has_records, folder: store.folder() };
        Self { mode, saved, rows: (mode.start_form)(data) }
    }

    fn follow(&self, choice: StartChoice) -> Option<Transition> {
        let request = match choice {
            StartChoice::Play(options) => Request::Play(self.mode, options),
            StartChoice::Refuse(why) => return Transition::open(Message(why)),
        };
        match self.saved.as_ref().filter(|saved| saved.level > 1) {
            Some(saved) => Transition::open(Question::replace(describe(self.mode, saved), request)),
            None => Some(Transition::Request(request)),
        }
    }
}

impl Page for StartPage {
    fn fill(&mut self, form: &mut Form, _: &mut PageContext) -> Option<Transition> {
        form.title(Framing::Page, self.mode.title);
        form.note(self.mode.blurb);
        let saved = self.saved.as_ref().filter(|it| form.item("Continue", describe(self.mode, it)));
        let next = saved.map(|_| continuing(self.mode));
        let next = (self.rows)(form).and_then(|choice| self.follow(choice)).or(next);
        let next = online::offer(form, self.mode).or(next);
        form.back().then_some(Transition::Close).or(next)
    }
}

pub fn continuing(mode: &'static Registration) -> Transition {
    Transition::Request(Request::Play(mode, GameOptions { resume: true, ..GameOptions::default() }))
}

pub fn describe(mode: &Registration, saved: &Checkpoint) -> impl Display {
    fmt::from_fn(|f| write!(f, "{} {} · {:?}", mode.level_name, saved.level, saved.difficulty))
}
