//! The main menu.

use super::benchmark::Benchmark;
use super::records::Records;
use super::settings::Settings;
use super::start::{StartPage, continuing, describe};
use super::{Page, PageContext, Question, Request, Transition};
use crate::MODES;
use crate::app::store::Store;
use client::{Checkpoint, Registration};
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
    fn fill(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Transition> {
        let mut next = None;
        form.title(Framing::Main, "");
        if let Some((mode, checkpoint)) = &self.saved {
            if form.button("Continue") {
                next = Some(continuing(mode));
            }
            form.help(format_args!("{} · {}", mode.title, describe(mode, checkpoint)));
        }
        let group = |leads| MODES.iter().filter(move |mode| mode.leads_menu == leads);
        for mode in group(true).chain(group(false)) {
            if form.button(mode.title) {
                next = Transition::open(StartPage::new(mode, context.store));
            }
            form.help(mode.tagline);
        }
        if form.small_button("Benchmark") {
            next = Transition::open(Benchmark::default());
        }
        form.help("Measure this machine");
        if form.small_button("Settings") {
            next = Transition::open(Settings { mode: &MODES[0] });
        }
        form.help("Picture, sound, keys and name");
        if form.small_button("Records") {
            next = Transition::open(Records::new(context.store));
        }
        form.help("Best scores and times");
        if form.small_button("Credits") {
            next = Some(Transition::Request(Request::Credits));
        }
        form.help("What the game is made of");
        if form.small_button("Quit") {
            next = Some(Transition::Request(Request::Exit));
        }
        form.help("Back to the desktop");
        if form.is_left() {
            next = Transition::open(Question::exit());
        }
        next
    }
}
