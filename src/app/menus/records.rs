//! The best scores and times.

use super::{Page, PageContext, Transition};
use crate::MODES;
use crate::app::store::{Entry, Store};
use crate::app::timing::minutes_and_seconds;
use std::cmp::Reverse;
use ui::menu::{Form, Framing};

pub struct Records {
    /// Each mode that has any, by its title, with its boards. The best score comes first.
    modes: Vec<(&'static str, Vec<Vec<Entry>>)>,
    mode: usize,
    board: usize,
}

impl Records {
    pub fn new(store: &mut Store) -> Self {
        let mut entries = store.load_records();
        entries
            .sort_by_key(|entry| (entry.mode.clone(), entry.board.clone(), Reverse(entry.score)));
        let boards_of = |mode: &str| {
            let boards = entries.chunk_by(Entry::competes_with);
            boards.filter(|board| board[0].mode == mode).map(<[Entry]>::to_vec).collect::<Vec<_>>()
        };
        let modes = MODES.iter().map(|mode| (mode.title, boards_of(mode.name)));
        Self { modes: modes.filter(|mode| !mode.1.is_empty()).collect(), mode: 0, board: 0 }
    }

    fn list(&mut self, form: &mut Form) {
        let titles = self.modes.iter().map(|mode| mode.0);
        if self.modes.len() > 1 && form.choice("Game", titles, &mut self.mode) {
            self.board = 0;
        }
        let boards = &self.modes[self.mode].1;
        form.choice("Showing", boards.iter().map(|board| &board[0].board), &mut self.board);
        form.gap();
        form.columns("Name", [&"Result", &"Time", &"Score"]);
        let board = &boards[self.board];
        for (place, entry) in (1..).zip(board) {
            let result = if entry.won { "Won" } else { "Lost" };
            let name = format_args!("{place}. {}", entry.name);
            form.cells(name, [&result, &minutes_and_seconds(entry.seconds.into()), &entry.score]);
        }
        if let Some(fastest) = board.iter().filter(|e| e.won).min_by_key(|entry| entry.seconds) {
            let time = minutes_and_seconds(fastest.seconds.into());
            form.note(format_args!("Best time {time}, by {}", fastest.name));
        }
    }
}

impl Page for Records {
    fn fill(&mut self, form: &mut Form, _: &mut PageContext) -> Option<Transition> {
        form.title(Framing::Page, "Records");
        match self.modes.is_empty() {
            true => form.note("None yet. Clear a level, and your score and time will stand here."),
            false => self.list(form),
        }
        form.back().then_some(Transition::Close)
    }
}
