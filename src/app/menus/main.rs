//! The main menu.

use super::records::Records;
use super::settings::Settings;
use super::start::{continuing, describe};
use super::{Desk, Page, Question, Request, Turn};
use crate::app::modes::{MODES, Registration};
use crate::app::store::{Checkpoint, Store};
use ui::menu::{Form, Framing};

pub struct MainMenu {
    /// The game that was saved last, of any mode.
    saved: Option<(&'static Registration, Checkpoint)>,
}

impl MainMenu {
    pub fn new(store: &mut Store) -> Self {
        let saves = MODES.iter().filter_map(|mode| Some((mode, store.load_checkpoint(mode)?)));
        let saves: Vec<_> = saves.collect();
        Self { saved: saves.into_iter().max_by_key(|(mode, _)| store.time_of_checkpoint(mode)) }
    }
}

impl Page for MainMenu {
    fn fill(&mut self, form: &mut Form, desk: &mut Desk) -> Option<Turn> {
        let mut turn = None;
        form.title(Framing::Main, "");
        if let Some((mode, checkpoint)) = &self.saved {
            if form.button("Continue") {
                turn = Some(continuing(mode));
            }
            form.help(format_args!("{} · {}", mode.title, describe(mode, checkpoint)));
        }
        for mode in MODES {
            if form.button(mode.title) {
                turn = Some(Turn::Open((mode.start_page)(mode, desk)));
            }
            form.help(mode.tagline);
        }
        if form.button("Settings") {
            turn = Turn::open(Settings { mode: &MODES[0] });
        }
        form.help("Picture, sound, keys and name");
        if form.button("Records") {
            turn = Turn::open(Records::new(desk.store));
        }
        form.help("Best scores and times");
        if form.button("Credits") {
            turn = Some(Turn::Request(Request::Credits));
        }
        form.help("What the game is made of");
        if form.button("Quit") {
            turn = Some(Turn::Request(Request::Exit));
        }
        form.help("Back to the desktop");
        if form.is_left() {
            turn = Turn::open(Question::exit());
        }
        turn
    }
}
