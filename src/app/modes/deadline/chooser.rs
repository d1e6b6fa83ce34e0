//! The menu's page on which an assignment is chosen.

use super::assignments::{self, FOLDER, MOST_FILES};
use crate::app::cli::PlayOptions;
use crate::app::menus::{Desk, Message, Page, Request, Turn};
use crate::app::modes::Registration;
use crate::app::output::printable;
use content::{Assets, Quality};
use deadline::assignment::SHIPPED;
use deadline::hud::clock;
use deadline::rules::Assignment;
use deadline::rules::tuning::challenge;
use sim::Difficulty;
use std::path::PathBuf;
use ui::menu::{Form, Framing};

const DIFFICULTIES: [(Difficulty, &str); 3] =
    [(Difficulty::Easy, "Easy"), (Difficulty::Normal, "Normal"), (Difficulty::Hard, "Hard")];

/// What `--assignment` would be given, and what was read there or why nothing could be.
type Choice = (PathBuf, Result<Assignment, String>);

pub struct Chooser {
    mode: &'static Registration,
    /// In [`DIFFICULTIES`].
    difficulty: usize,
    own: Vec<Choice>,
    shipped: Vec<Choice>,
    /// Says where a teacher's files go.
    advice: String,
}

impl Chooser {
    pub fn new(mode: &'static Registration, desk: &mut Desk) -> Self {
        let read = |name: PathBuf| {
            let file = Assets::new(None, Quality::Low)
                .and_then(|it| assignments::open(&it, Some(&name), 0));
            (name, file.map(|it| it.assignment).map_err(|error| printable(&format!("{error:#}"))))
        };
        let folder = desk.store.make_subfolder(FOLDER);
        let files = folder.as_deref().map(assignments::files_in).unwrap_or_default();
        let advice = match (&folder, files.len()) {
            (None, _) => "Play one of your own with --assignment FILE".to_owned(),
            (Some(folder), 0..=MOST_FILES) => format!("Put your own in {}", folder.display()),
            (Some(folder), _) => {
                format!("These are the first {MOST_FILES} in {}", folder.display())
            }
        };
        Self {
            mode,
            difficulty: 1,
            own: files.into_iter().take(MOST_FILES).map(read).collect(),
            shipped: SHIPPED.map(PathBuf::from).map(read).into(),
            advice: printable(&advice),
        }
    }

    fn row(&self, form: &mut Form, (name, assignment): &Choice) -> Option<Turn> {
        let assignment = match assignment {
            Ok(assignment) => assignment,
            Err(mistake) => {
                let name = name.file_name().unwrap_or_default().to_string_lossy();
                let chosen = form.item(name, "Has a mistake");
                form.help("Choose it to see what is wrong");
                return if chosen { Turn::open(Message(mistake.clone())) } else { None };
            }
        };
        let detail = format_args!("{} in {}", assignment.right.len(), clock(assignment.seconds));
        let chosen = form.item(&assignment.title, detail);
        form.help(&assignment.question);
        chosen.then(|| {
            let mut options = PlayOptions::default();
            options.difficulty = Some(DIFFICULTIES[self.difficulty].0);
            options.assignment = Some(name.clone());
            Turn::Request(Request::Play(self.mode, options))
        })
    }
}

impl Page for Chooser {
    fn fill(&mut self, form: &mut Form, _: &mut Desk) -> Option<Turn> {
        form.title(Framing::Page, self.mode.title);
        form.note(self.mode.blurb);
        form.choice("Difficulty", DIFFICULTIES.iter().map(|it| it.1), &mut self.difficulty);
        let rules = challenge(DIFFICULTIES[self.difficulty].0);
        let rooms = rules.floor.0 * rules.floor.1;
        form.help(format_args!("{rooms} rooms, and a proctor who sees {} m", rules.sight));
        let mut turn = None;
        for (heading, choices) in [("Your assignments", &self.own), ("Assignments", &self.shipped)]
        {
            if !choices.is_empty() {
                form.heading(heading);
            }
            for choice in choices {
                turn = self.row(form, choice).or(turn);
            }
        }
        form.note(&self.advice);
        form.back().then_some(Turn::Close).or(turn)
    }
}
