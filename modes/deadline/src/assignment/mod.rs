//! Reads Deadline's assignments, which teachers write. `docs/deadline.md` gives the format.
//!
//! Every message says what to type. What TOML would accept with a meaning that the teacher cannot
//! have intended is refused too.

mod keys;
mod numbers;
mod strings;
mod syntax;
#[cfg(test)]
mod tests;

use crate::rules::tuning::USUAL_SECONDS;
use crate::rules::{Assignment, Round};
use anyhow::{Context, Result, anyhow};
use content::Assets;
use files::{disk, text};
use keys::{LISTS, OF_A_QUESTION, find};
use std::ops::{Range, RangeInclusive};
use std::path::Path;
use toml_edit::{Array, Document, Item, Key, Table, Value};
use unicode_normalization::UnicodeNormalization;

/// Those that come with the game, in `assets/assignments`.
pub const SHIPPED: [&str; 10] = [
    "mammals",
    "capitals",
    "primes",
    "elements",
    "moons",
    "shakespeare",
    "olympians",
    "russian",
    "grammar",
    "fractions",
];

const VERSION: i64 = 2;
const MOST_ROUNDS: usize = 20;
const MOST_BYTES: usize = 64 << 10;
/// In characters.
const LONGEST_TITLE: usize = 40;
const LONGEST_QUESTION: usize = 200;
const LONGEST_ANSWER: usize = 48;
const LONGEST_EXPLANATION: usize = 200;
const RETYPE: &str = "this has a control character that cannot be seen; type the line again";

/// An assignment as it was read.
#[derive(Clone, Debug)]
pub struct AssignmentFile {
    pub assignment: Assignment,
    /// Each of its texts, with the line that it starts on.
    pub lines: Vec<(usize, String)>,
    /// What may have been meant otherwise. Each begins with its line.
    pub warnings: Vec<String>,
}

/// What is wrong, and at which byte.
struct Fault {
    at: usize,
    cause: String,
}

impl Fault {
    fn new(at: usize, cause: impl Into<String>) -> Self {
        Self { at, cause: cause.into() }
    }

    fn within(span: Option<Range<usize>>, cause: impl Into<String>) -> Self {
        Self::new(span.map_or(0, |span| span.start), cause)
    }

    fn describe(&self, text: &str) -> String {
        format!("line {}: {}", text::line_of(text, Some(self.at..self.at)), self.cause)
    }
}

impl AssignmentFile {
    /// `name` is one of [`SHIPPED`].
    pub fn shipped(assets: &Assets, name: &str) -> Result<Self> {
        let name = format!("assignments/{name}.toml");
        Self::parse(&assets.bytes(&name)?).map_err(|error| anyhow!("{name}, {error}"))
    }

    pub fn open(path: &Path) -> Result<Self> {
        let bytes = disk::read_within(path, MOST_BYTES)
            .with_context(|| format!("cannot read {}", path.display()))?;
        let name = Path::new(path.file_name().unwrap_or_default()).display();
        Self::parse(&bytes).map_err(|error| anyhow!("{name}, {error}"))
    }

    /// An error begins with its line.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let (text, is_whole) = text::decode_checked(bytes);
        let text = text::with_plain_spaces(&text);
        let mut reader = Reader { text: &text, lines: Vec::new(), warnings: Vec::new() };
        let read = match is_whole {
            true => reader.read(),
            false => Err(Fault::within(text::undecoded(&text), text::SAVE_AS_UTF8)),
        };
        let assignment = read.map_err(|fault| anyhow!(fault.describe(&text)))?;
        let warnings = reader.warnings.iter().map(|warning| warning.describe(&text)).collect();
        Ok(Self { assignment, lines: reader.lines, warnings })
    }
}

/// A round, or the top of the file.
#[derive(Clone, Copy)]
struct Section<'a> {
    table: &'a Table,
    /// The byte at which a missing key is reported, and what the section is called there.
    place: usize,
    name: &'static str,
}

impl<'a> Section<'a> {
    fn needed(self, key: &str) -> Result<&'a Item, Fault> {
        find(self.table, key).ok_or_else(|| {
            let example = if LISTS.contains(&key) { "[\"one\", \"two\"]" } else { "\"your text\"" };
            let advice = format!("add a line such as {key} = {example}");
            Fault::new(self.place, format!("{} ends with no `{key}`; {advice}", self.name))
        })
    }
}

struct Reader<'a> {
    text: &'a str,
    lines: Vec<(usize, String)>,
    warnings: Vec<Fault>,
}

impl Reader<'_> {
    fn read(&mut self) -> Result<Assignment, Fault> {
        let document = Document::parse(self.text).map_err(|error| {
            syntax::find_mistake(self.text).unwrap_or_else(|| {
                let advice = "write each line as key = \"text\" or key = [\"one\", \"two\"]";
                Fault::within(error.span(), format!("{}; {advice}", error.message().trim_end()))
            })
        })?;
        let top = document.as_table();
        if keys::number(top, "version", 1..=i64::MAX)?.is_some_and(|version| version > VERSION) {
            let span = find(top, "version").and_then(Item::span);
            return Err(Fault::within(span, "this file needs a newer version of the game"));
        }
        keys::check(top, false)?;
        let headed = round_tables(top);
        headed.iter().try_for_each(|round| keys::check(round, true))?;
        let top_section = match headed.first() {
            Some(round) => {
                Section { table: top, place: start_of(round), name: "the part above this heading" }
            }
            None => Section { table: top, place: self.text.trim_end().len(), name: "the file" },
        };
        let title = self.text_of(top_section, "title", LONGEST_TITLE)?;
        let seconds = keys::number(top, "seconds", keys::SECONDS)?;
        let seconds = seconds.map_or(USUAL_SECONDS, |seconds| seconds as u32);

        // A question above the first heading is the first round, so a file grows by adding to its end.
        let asks = headed.is_empty() || OF_A_QUESTION.iter().any(|key| find(top, key).is_some());
        let sections = headed.iter().map(|table| Section {
            table,
            place: start_of(table),
            name: "this round",
        });
        let mut rounds = Vec::new();
        for section in asks.then_some(top_section).into_iter().chain(sections) {
            if rounds.len() == MOST_ROUNDS {
                let cause = format!(
                    "an assignment has up to {MOST_ROUNDS} rounds; start another file here"
                );
                return Err(Fault::new(section.place, cause));
            }
            rounds.push(self.round(section, seconds)?);
        }
        let maze = keys::number(top, "maze", keys::MAZES)?.map(|seed| seed as u64);
        Ok(Assignment {
            title,
            rounds,
            maze,
            // The size of the floor goes by it, so a fixed maze has to fix it too.
            difficulty: keys::difficulty(top)?.or(maze.map(|_| Default::default())),
            allows_flashlight: keys::switch(top, "flashlight")?.unwrap_or(true),
        })
    }

    fn round(&mut self, section: Section, usual_seconds: u32) -> Result<Round, Fault> {
        let question = self.text_of(section, "question", LONGEST_QUESTION)?;
        let list = |key| {
            let item = section.needed(key)?;
            item.as_array().ok_or_else(|| Fault::within(item.span(), keys::advice(key)))
        };
        let (right, wrong) = (list("right")?, list("wrong")?);
        self.warnings.extend(numbers::check_commas(self.text, [right, wrong])?);
        let right = self.answers(right, "right", 1..=Round::MAX_RIGHT, &[])?;
        let wrong = self.answers(wrong, "wrong", 0..=Round::MAX_WRONG, &right)?;
        let explanations =
            self.explanations(section.table, &Vec::from_iter(right.iter().chain(&wrong)))?;
        let seconds = keys::number(section.table, "seconds", keys::SECONDS)?;
        let seconds = seconds.map_or(usual_seconds, |seconds| seconds as u32);
        Ok(Round { question, right, wrong, explanations, seconds })
    }

    fn explanations(
        &mut self,
        round: &Table,
        answers: &[&String],
    ) -> Result<Vec<(String, String)>, Fault> {
        let mut explanations: Vec<(String, String)> = Vec::new();
        for why in keys::find_all(round, "why") {
            let table = why
                .as_table_like()
                .ok_or_else(|| Fault::within(why.span(), keys::advice("why")))?;
            for (name, item) in table.iter() {
                let fault = |cause| Fault::within(table.key(name).and_then(Key::span), cause);
                // An unquoted 1.5 is two keys.
                if item.is_table_like() {
                    return Err(fault(format!(
                        "put the answer in quotes; {}",
                        keys::advice("why")
                    )));
                }
                let answer = answer_named(&normalized(name), answers).map_err(fault)?;
                if explanations.iter().any(|it| it.0 == answer) {
                    return Err(fault(format!(
                        "\"{answer}\" is explained twice; keep one of them"
                    )));
                }
                let text = self.phrase(
                    item.as_value(),
                    item.span(),
                    "an explanation",
                    LONGEST_EXPLANATION,
                )?;
                explanations.push((answer.into(), text));
            }
        }
        Ok(explanations)
    }

    fn text_of(&mut self, section: Section, key: &str, longest: usize) -> Result<String, Fault> {
        let item = section.needed(key)?;
        self.phrase(item.as_value(), item.span(), &format!("`{key}`"), longest)
    }

    fn answers(
        &mut self,
        list: &Array,
        key: &str,
        count: RangeInclusive<usize>,
        others: &[String],
    ) -> Result<Vec<String>, Fault> {
        if !count.contains(&list.len()) {
            let (least, most, found) = (count.start(), count.end(), list.len());
            let cause = format!("`{key}` takes {least} to {most} answers, and has {found}");
            return Err(Fault::within(list.span(), cause));
        }
        let mut answers = Vec::new();
        for value in list {
            let fault = |cause: String| Fault::within(value.span(), cause);
            if let Some(cause) = value.as_str().and_then(strings::two_in_one) {
                return Err(fault(cause.into()));
            }
            let answer = self.phrase(Some(value), value.span(), "an answer", LONGEST_ANSWER)?;
            let follows_comma = self.text[..value.span().unwrap_or_default().start].ends_with(',');
            let remedy = match follows_comma && !value.is_str() {
                true => "remove one, or quote a number that holds a comma",
                false => "remove one",
            };
            if others.contains(&answer) {
                return Err(fault(format!("\"{answer}\" is both right and wrong; {remedy}")));
            } else if answers.contains(&answer) {
                return Err(fault(format!("\"{answer}\" is in `{key}` twice; {remedy}")));
            } else if list.len() == 1 && answer.matches(", ").count() > 1 {
                let advice = "if it is several, put each in quotes of its own";
                self.warnings.push(fault(format!("\"{answer}\" is read as one answer; {advice}")));
            }
            answers.push(answer);
        }
        Ok(answers)
    }

    /// A number or a date is taken as it was typed.
    fn phrase(
        &mut self,
        value: Option<&Value>,
        span: Option<Range<usize>>,
        what: &str,
        longest: usize,
    ) -> Result<String, Fault> {
        let fault = |cause: String| Fault::within(span.clone(), cause);
        let typed = &self.text[span.clone().unwrap_or_default()];
        let meant = match value {
            Some(Value::String(text)) => {
                self.warnings.extend(strings::check_escapes(typed).map_err(fault)?.map(fault));
                text.value()
            }
            Some(Value::Array(_) | Value::InlineTable(_)) | None => {
                return Err(fault(format!(
                    "{what} must be text in quotes, with no brackets round it"
                )));
            }
            Some(_) => typed,
        };
        let phrase = normalized(meant);
        let is_control = |it: char| it.is_control() || ('\u{fdd0}'..='\u{fdef}').contains(&it);
        Err(fault(match phrase.chars().count() {
            0 => format!("{what} is empty; type something between its quotes"),
            length if length > longest => {
                format!("{what} can have {longest} characters, and this has {length}; shorten it")
            }
            _ if phrase.contains(is_control) && typed.contains('\\') => {
                format!("{what} has a control character; {}", syntax::DOUBLE_BACKSLASH)
            }
            _ if phrase.contains(is_control) => RETYPE.into(),
            _ => {
                self.lines.push((text::line_of(self.text, span.clone()), phrase.clone()));
                return Ok(phrase);
            }
        }))
    }
}

/// The tables under the headings, in the file's order.
fn round_tables(top: &Table) -> Vec<&Table> {
    let items = keys::find_all(top, keys::ROUND);
    let tables =
        items.flat_map(|it| it.as_array_of_tables().into_iter().flatten().chain(it.as_table()));
    let mut tables = Vec::from_iter(tables);
    tables.sort_by_key(|table| start_of(table));
    tables
}

fn start_of(table: &Table) -> usize {
    table.span().unwrap_or_default().start
}

/// Any run of white space counts as one space.
fn normalized(text: &str) -> String {
    let text = text.replace(text::INVISIBLE, "");
    Vec::from_iter(text.split_whitespace()).join(" ").nfc().collect()
}

/// Letter case counts only where two answers differ by nothing else, as CO and Co do.
fn answer_named<'a>(name: &str, answers: &[&'a String]) -> Result<&'a str, String> {
    let alike =
        Vec::from_iter(answers.iter().filter(|it| it.to_lowercase() == name.to_lowercase()));
    if let (Some(answer), _) | (None, [answer]) =
        (alike.iter().find(|it| it.as_str() == name), &alike[..])
    {
        return Ok(answer);
    }
    let name = format!("{name:.LONGEST_ANSWER$}");
    let nearest = answers.iter().min_by_key(|answer| strsim::osa_distance(answer, &name));
    let nearest = nearest.map_or("", |answer| answer.as_str());
    Err(format!(
        "\"{name}\" is no answer to this question; write it as in its list, such as why.\"{nearest}\""
    ))
}
