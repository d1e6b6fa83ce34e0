//! One result as text that a spreadsheet will not take for anything else.

use crate::app::spreadsheet::TEXT_MARK;
use client::GradedRound;
use files::text::printable;
use std::hash::{BuildHasher, RandomState};

/// A later version may add columns, since each is found by its heading.
const VERSION: u32 = 1;
pub const HEADINGS: [&str; 17] = [
    "Pupil",
    "Date",
    "Assignment",
    "Round",
    "Rounds",
    "Question",
    "Outcome",
    "Grade",
    "Seconds",
    "Score",
    "Right answers taken",
    "Wrong answers taken",
    "Answers missed",
    "Difficulty",
    "Maze",
    "Id",
    "Version",
];
pub const PUPIL: usize = 0;
pub const ID: usize = 15;

/// A spreadsheet rounds a number that has more.
const MOST_DIGITS: usize = 15;
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// In the order of [`HEADINGS`].
pub type Row = [String; HEADINGS.len()];

/// Dated now, with an id of its own.
pub fn row(pupil: &str, round: &GradedRound) -> Row {
    let now = chrono::Local::now();
    let list = |answers: &[String]| as_text(&answers.join(" | "));
    let seed = round.seed.to_string();
    [
        as_text(pupil),
        now.format("%Y-%m-%d %H:%M:%S").to_string(),
        as_text(&round.assignment),
        round.round.to_string(),
        round.rounds.to_string(),
        as_text(&round.question),
        if round.won { "Won" } else { "Lost" }.into(),
        round.grade.into(),
        round.seconds.to_string(),
        round.score.to_string(),
        list(&round.right_taken),
        list(&round.wrong_taken),
        list(&round.missed),
        format!("{:?}", round.difficulty),
        if seed.len() > MOST_DIGITS { as_text(&seed) } else { seed },
        // The letter keeps it from being read as a number.
        format!("r{:016x}", RandomState::new().hash_one(now)),
        VERSION.to_string(),
    ]
}

/// Marks what would become a number, a date or a truth value, such as 007, 1/2, May 4 or True.
fn as_text(text: &str) -> String {
    let text = printable(text);
    let lower = text.trim().to_lowercase();
    let is_month = |word: &str| word.len() >= 3 && MONTHS.iter().any(|it| it.starts_with(word));
    let words = lower.split(|it: char| !it.is_alphabetic());
    let words = words.filter(|word| !word.is_empty() && !is_month(word)).count();
    // One word after a digit may be an exponent, a currency, "pm" or a month in another language.
    let most_words = usize::from(!lower.starts_with(char::is_alphabetic));
    let is_number = lower.contains(char::is_numeric) && words <= most_words && !lower.contains('|');
    match is_number || lower == "true" || lower == "false" {
        true => format!("{TEXT_MARK}{text}"),
        false => text,
    }
}
