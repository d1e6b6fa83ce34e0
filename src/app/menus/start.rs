//! The page on which a game is set up.

use super::{Desk, Page, Question, Request, Turn};
use crate::app::cli::PlayOptions;
use crate::app::modes::Registration;
use crate::app::online;
use crate::app::store::Checkpoint;
use sim::Difficulty;
use std::fmt::{self, Display};
use ui::menu::{Form, Framing};

const DIFFICULTIES: [(Difficulty, &str); 3] = [
    (Difficulty::Easy, "Room for mistakes"),
    (Difficulty::Normal, "A fair fight"),
    (Difficulty::Hard, "No mercy, and the most points"),
];

/// A mode's blurb, its saved game, its own choices, and a new game at each difficulty.
pub struct NewGame<Choices> {
    mode: &'static Registration,
    saved: Option<Checkpoint>,
    options: PlayOptions,
    choices: Choices,
}

impl<Choices: FnMut(&mut Form, &mut PlayOptions) + 'static> NewGame<Choices> {
    /// `choices` adds any rows of the mode's own, which edit what the game will start with.
    pub fn page(mode: &'static Registration, desk: &mut Desk, choices: Choices) -> Box<dyn Page> {
        let saved = desk.store.load_checkpoint(mode);
        Box::new(Self { mode, saved, options: PlayOptions::default(), choices })
    }

    fn begin(&self, difficulty: Difficulty) -> Turn {
        let mut options = self.options.clone();
        options.difficulty = Some(difficulty);
        let request = Request::Play(self.mode, options);
        match self.saved.as_ref().filter(|saved| saved.level > 1) {
            Some(saved) => {
                Turn::Open(Box::new(Question::replace(describe(self.mode, saved), request)))
            }
            None => Turn::Request(request),
        }
    }
}

impl<Choices: FnMut(&mut Form, &mut PlayOptions) + 'static> Page for NewGame<Choices> {
    fn fill(&mut self, form: &mut Form, _: &mut Desk) -> Option<Turn> {
        let mut turn = None;
        form.title(Framing::Page, self.mode.title);
        form.note(self.mode.blurb);
        if self
            .saved
            .as_ref()
            .is_some_and(|saved| form.item("Continue", describe(self.mode, saved)))
        {
            turn = Some(continuing(self.mode));
        }
        form.heading("New game");
        (self.choices)(form, &mut self.options);
        for (difficulty, detail) in DIFFICULTIES {
            if form.item(format_args!("{difficulty:?}"), detail) {
                turn = Some(self.begin(difficulty));
            }
            if difficulty == Difficulty::default() && self.saved.is_none() {
                form.preselect();
            }
        }
        let turn = online::offer(form, self.mode).or(turn);
        form.back().then_some(Turn::Close).or(turn)
    }
}

pub fn continuing(mode: &'static Registration) -> Turn {
    let mut options = PlayOptions::default();
    options.resume = true;
    Turn::Request(Request::Play(mode, options))
}

pub fn describe(mode: &Registration, saved: &Checkpoint) -> impl Display {
    fmt::from_fn(|f| write!(f, "{} {} · {:?}", mode.level_name, saved.level, saved.difficulty))
}
