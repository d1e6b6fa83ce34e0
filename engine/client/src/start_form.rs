//! A mode's own rows on the page from which it is started.

use crate::{GameOptions, Record};
use sim::Difficulty;
use std::path::Path;
use ui::menu::Form;

const DIFFICULTIES: [(Difficulty, &str); 3] = [
    (Difficulty::Easy, "Room for mistakes"),
    (Difficulty::Normal, "A fair fight"),
    (Difficulty::Hard, "No mercy, and the most points"),
];

/// Lists the rows, at least once a frame, and tells what was chosen.
pub type StartForm = Box<dyn FnMut(&mut Form) -> Option<StartChoice>>;

pub enum StartChoice {
    Play(GameOptions),
    /// Why the chosen row cannot be played.
    Refuse(String),
}

/// What the player has stored for the mode.
#[derive(Clone, Copy, Default)]
pub struct PlayerData<'a> {
    /// The level of its saved game.
    pub saved_level: Option<u8>,
    pub records: &'a [Record],
    /// The one that holds the settings.
    pub folder: Option<&'a Path>,
    /// Those of its last match, if it is a mode that has matches.
    pub choices: Option<&'a GameOptions>,
}

/// A new game at each difficulty. `rows` may add rows that edit what the game will start with.
pub fn new_game_form(
    PlayerData { saved_level, choices, .. }: PlayerData,
    mut rows: impl FnMut(&mut Form, &mut GameOptions) + 'static,
) -> StartForm {
    let mut options = choices.cloned().unwrap_or_default();
    Box::new(move |form| {
        form.heading("Start a new game");
        rows(form, &mut options);
        let mut chosen = None;
        for (difficulty, detail) in DIFFICULTIES {
            if form.item(format_args!("{difficulty:?}"), detail) {
                chosen = Some(GameOptions { difficulty: Some(difficulty), ..options.clone() });
            }
            if difficulty == options.difficulty.unwrap_or_default() && saved_level.is_none() {
                form.preselect();
            }
        }
        chosen.map(StartChoice::Play)
    })
}
