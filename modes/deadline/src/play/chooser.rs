//! The rows in which an assignment is chosen.

use super::assignments::{self, FOLDER, MOST_FILES};
use crate::assignment::SHIPPED;
use crate::rules::Assignment;
use crate::rules::tuning::difficulty_params;
use client::{GameOptions, PlayerData, StartChoice, StartForm};
use content::{Assets, Quality};
use files::text::printable;
use sim::Difficulty;
use std::fmt;
use std::path::{Path, PathBuf};
use ui::clock;
use ui::menu::Form;

const DIFFICULTIES: [(Difficulty, &str); 3] =
    [(Difficulty::Easy, "Easy"), (Difficulty::Normal, "Normal"), (Difficulty::Hard, "Hard")];

/// What `--assignment` would be given, and what was read there or why nothing could be.
type Choice = (PathBuf, Result<Assignment, String>);

pub fn start_form(data: PlayerData) -> StartForm {
    let mut chooser = Chooser::new(data.folder);
    Box::new(move |form| chooser.fill(form))
}

struct Chooser {
    /// In [`DIFFICULTIES`].
    difficulty: usize,
    own: Vec<Choice>,
    shipped: Vec<Choice>,
    /// Says where a teacher's files go.
    advice: String,
}

impl Chooser {
    fn new(home: Option<&Path>) -> Self {
        let read = |name: PathBuf| {
            let file = Assets::new(None, Quality::Low)
                .and_then(|it| assignments::open(&it, Some(&name), 0));
            (name, file.map(|it| it.assignment).map_err(|error| printable(&format!("{error:#}"))))
        };
        let folder =
            home.map(|it| it.join(FOLDER)).filter(|it| std::fs::create_dir_all(it).is_ok());
        let files = folder.as_deref().map(assignments::files_in).unwrap_or_default();
        let advice = match (&folder, files.len()) {
            (None, _) => "Play one of your own with --assignment FILE".to_owned(),
            (Some(folder), 0..=MOST_FILES) => format!("Put your own in {}", folder.display()),
            (Some(folder), _) => {
                format!("These are the first {MOST_FILES} in {}", folder.display())
            }
        };
        Self {
            difficulty: 1,
            own: files.into_iter().take(MOST_FILES).map(read).collect(),
            shipped: SHIPPED.map(PathBuf::from).map(read).into(),
            advice: printable(&advice),
        }
    }

    fn row(&self, form: &mut Form, (name, assignment): &Choice) -> Option<StartChoice> {
        let assignment = match assignment {
            Ok(assignment) => assignment,
            Err(mistake) => {
                let name = name.file_name().unwrap_or_default().to_string_lossy();
                let chosen = form.item(name, "Has a mistake");
                form.help("Choose it to see what is wrong");
                return chosen.then(|| StartChoice::Refuse(mistake.clone()));
            }
        };
        let detail = fmt::from_fn(|f| {
            match &assignment.rounds[..] {
                [round] => write!(f, "{} in {}", round.right.len(), clock(round.seconds))?,
                rounds => write!(f, "{} rounds", rounds.len())?,
            }
            assignment.difficulty.map_or(Ok(()), |fixed| write!(f, " on {fixed:?}"))
        });
        let chosen = form.item(&assignment.title, detail);
        form.help(&assignment.rounds[0].question);
        chosen.then(|| {
            let difficulty = assignment.difficulty.or(Some(DIFFICULTIES[self.difficulty].0));
            let assignment = Some(name.clone());
            StartChoice::Play(GameOptions { difficulty, assignment, ..GameOptions::default() })
        })
    }

    fn fill(&mut self, form: &mut Form) -> Option<StartChoice> {
        form.choice("Difficulty", DIFFICULTIES.iter().map(|it| it.1), &mut self.difficulty);
        let rules = difficulty_params(DIFFICULTIES[self.difficulty].0);
        let rooms = rules.floor.0 * rules.floor.1;
        form.help(format_args!("{rooms} rooms, and a proctor who sees {} m", rules.sight));
        let mut chosen = None;
        for (heading, choices) in [("Your assignments", &self.own), ("Assignments", &self.shipped)]
        {
            if !choices.is_empty() {
                form.heading(heading);
            }
            for choice in choices {
                chosen = self.row(form, choice).or(chosen);
            }
        }
        form.note(&self.advice);
        chosen
    }
}
