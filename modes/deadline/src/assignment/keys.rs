//! The keys of an assignment, where each may stand, and the values of the simple ones.

use super::{Fault, LONGEST_TITLE, VERSION};
use sim::Difficulty;
use std::ops::RangeInclusive;
use toml_edit::{Item, Table};

pub const KEYS: [&str; 10] = [
    "title",
    "question",
    "right",
    "wrong",
    "why",
    "seconds",
    "maze",
    "difficulty",
    "flashlight",
    "version",
];
pub const LISTS: [&str; 2] = ["right", "wrong"];
/// Those that make a question. A round may have `seconds` too.
pub const OF_A_QUESTION: [&str; 4] = ["question", "right", "wrong", "why"];
pub const ROUND: &str = "round";
pub const ONLY_HEADING: &str =
    "write [[round]] above each question, and start any other heading with #";
pub const SECONDS: RangeInclusive<i64> = 20..=3600;
pub const MAZES: RangeInclusive<i64> = 0..=999_999_999;

/// Keys may be in any letter case.
pub fn find_all<'a>(table: &'a Table, key: &str) -> impl Iterator<Item = &'a Item> {
    table.iter().filter(move |(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, item)| item)
}

pub fn find<'a>(table: &'a Table, key: &str) -> Option<&'a Item> {
    find_all(table, key).next()
}

/// A misspelt `seconds` must not pass unnoticed, nor a `flashlight` at the foot of the last round.
pub fn check(table: &Table, is_round: bool) -> Result<(), Fault> {
    let mut seen = Vec::new();
    for (name, item) in table.iter() {
        let (span, key) = (table.key(name).and_then(|key| key.span()), name.to_ascii_lowercase());
        let is_heading =
            item.is_array_of_tables() || item.as_table().is_some_and(|it| !it.is_dotted());
        let cause = match key.as_str() {
            "why" => continue,
            ROUND if is_heading && !is_round => continue,
            _ if is_heading || key == ROUND => ONLY_HEADING.into(),
            key if !KEYS.contains(&key) => unknown(name),
            key if is_round && key != "seconds" && !OF_A_QUESTION.contains(&key) => {
                format!("`{key}` is for the whole assignment; move it above the first [[round]]")
            }
            _ if seen.contains(&key) => given_twice(&key),
            _ => {
                seen.push(key);
                continue;
            }
        };
        return Err(Fault::within(span, cause));
    }
    Ok(())
}

pub fn unknown(name: &str) -> String {
    let lower = format!("{name:.LONGEST_TITLE$}").to_lowercase();
    let advice = match KEYS
        .iter()
        .find(|key| lower.contains(*key) || 3 * strsim::osa_distance(key, &lower) <= lower.len())
    {
        Some(key) => format!("write `{key}`"),
        None => format!("the keys are {}", KEYS.join(", ")),
    };
    format!("`{name:.LONGEST_TITLE$}` is not known; {advice}")
}

pub fn given_twice(key: &str) -> String {
    let advice = match key {
        "question" => "to ask another, put a line [[round]] above it",
        _ => "keep one of them",
    };
    format!("`{key}` is given twice; {advice}")
}

/// What the value of `key` has to look like.
pub fn advice(key: &str) -> String {
    let number = |range: RangeInclusive<i64>, example| {
        let (least, most) = range.into_inner();
        format!("`{key}` must be a whole number from {least} to {most}, such as {example}")
    };
    match key {
        "seconds" => number(SECONDS, 90),
        "maze" => number(MAZES, 7),
        "version" => format!("`version` must be a whole number: write version = {VERSION}"),
        "flashlight" => "write flashlight = false to forbid it, or true to allow it".into(),
        "difficulty" => "write difficulty = \"easy\", \"normal\" or \"hard\"".into(),
        "why" => {
            "give each explanation a line such as why.\"Spider\" = \"It has eight legs.\"".into()
        }
        _ => format!(
            "`{key}` must be a list in square brackets that starts on this line: write {key} = [\"one\", \"two\"]"
        ),
    }
}

/// The value of an optional key, as `parse` understands it.
fn optional<T>(
    table: &Table,
    key: &str,
    parse: impl Fn(&Item) -> Option<T>,
) -> Result<Option<T>, Fault> {
    let parse = |item| parse(item).ok_or_else(|| Fault::within(item.span(), advice(key)));
    find(table, key).map(parse).transpose()
}

pub fn number(table: &Table, key: &str, range: RangeInclusive<i64>) -> Result<Option<i64>, Fault> {
    optional(table, key, |item| {
        let number = item.as_integer().or_else(|| item.as_str()?.trim().parse().ok());
        number.filter(|number| range.contains(number))
    })
}

pub fn switch(table: &Table, key: &str) -> Result<Option<bool>, Fault> {
    optional(table, key, |item| {
        item.as_bool().or_else(|| match word(item)?.as_str() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => None,
        })
    })
}

pub fn difficulty(table: &Table) -> Result<Option<Difficulty>, Fault> {
    optional(table, "difficulty", |item| match word(item)?.as_str() {
        "easy" => Some(Difficulty::Easy),
        "normal" => Some(Difficulty::Normal),
        "hard" => Some(Difficulty::Hard),
        _ => None,
    })
}

fn word(item: &Item) -> Option<String> {
    Some(item.as_str()?.trim().to_lowercase())
}
