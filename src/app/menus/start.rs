//! The page on which a game is set up.

use super::{Message, Page, PageContext, Question, Request, Transition, online};
use crate::app::store::Store;
use client::{Checkpoint, GameOptions, PlayerData, Record, Registration, StartChoice, StartForm};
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
        let own = store.load_records().into_iter().filter(|entry| entry.mode == mode.name);
        let records = Vec::from_iter(own.map(|it| Record {
            board: it.board,
            score: it.score,
            seconds: it.seconds,
            won: it.won,
        }));
        let choices = store.load_choices(mode);
        let data = PlayerData {
            choices: Some(&choices),
            saved_level: saved.as_ref().map(|it| it.level),
            records: &records,
            folder: store.folder(),
        };
        Self { mode, saved, rows: (mode.start_form)(data) }
    }

    fn follow(&self, choice: StartChoice) -> Option<Transition> {
        let request = match choice {
            // Nothing is saved of a map, so nothing is replaced.
            StartChoice::Play(options) if options.map.is_some() => {
                return Some(Transition::Request(Request::Play(self.mode, options)));
            }
            StartChoice::Play(options) => Request::Play(self.mode, options),
            StartChoice::Refuse(why) => return Transition::open(Message(why)),
        };
        match self.saved.as_ref().filter(|saved| saved.level > 1 || self.mode.maps.is_some()) {
            Some(saved) => Transition::open(Question::replace(describe(self.mode, saved), request)),
            None => Some(Transition::Request(request)),
        }
    }
}

impl Page for StartPage {
    fn fill(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Transition> {
        form.title(Framing::Page, self.mode.title);
        form.note(self.mode.blurb);
        let saved = self.saved.as_ref().filter(|it| form.item("Continue", describe(self.mode, it)));
        let next = saved.map(|_| continuing(self.mode));
        let choice = (self.rows)(form);
        if let Some(StartChoice::Play(options)) = &choice {
            context.store.save_choices(self.mode, options);
        }
        let next = choice.and_then(|choice| self.follow(choice)).or(next);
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
