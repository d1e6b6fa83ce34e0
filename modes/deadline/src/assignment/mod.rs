//! Reads Deadline's assignments, which teachers write. `docs/deadline.md` gives the format.
//!
//! Every message says what to type. What TOML would accept with a meaning that the teacher cannot
//! have intended is refused too.

mod numbers;
mod strings;
mod syntax;
#[cfg(test)]
mod tests;

use crate::rules::Assignment;
use crate::rules::tuning::USUAL_SECONDS;
use anyhow::{Context, Result, anyhow};
use content::Assets;
use files::{disk, text};
use std::ops::{Range, RangeInclusive};
use std::path::Path;
use toml_edit::{Array, Document, Item, Table, Value};
use unicode_normalization::UnicodeNormalization;

/// Those that come with the game, in `assets/assignments`.
pub const SHIPPED: [&str; 8] =
    ["mammals", "capitals", "primes", "elements", "moons", "shakespeare", "olympians", "russian"];

const VERSION: i64 = 1;
const KEYS: [&str; 6] = ["title", "question", "right", "wrong", "seconds", "version"];
const LISTS: [&str; 2] = ["right", "wrong"];
const MOST_BYTES: usize = 64 << 10;
/// In characters.
const LONGEST_TITLE: usize = 40;
const LONGEST_QUESTION: usize = 200;
const LONGEST_ANSWER: usize = 48;
const SECONDS: RangeInclusive<i64> = 20..=3600;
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
        let table = document.as_table();
        if let Some(item) = find(table, "version")
            && whole_number(item, "version", 1..=i64::MAX)? > VERSION
        {
            return Err(Fault::within(item.span(), "this file needs a newer version of the game"));
        }
        check_keys(table)?;
        let end = self.text.trim_end().len();
        let needed = |key: &str| {
            let example = if LISTS.contains(&key) { "[\"one\", \"two\"]" } else { "\"your text\"" };
            let cause =
                format!("the file ends with no `{key}`; add a line such as {key} = {example}");
            find(table, key).ok_or(Fault::new(end, cause))
        };
        let mut phrase = |key, longest| {
            let item = needed(key)?;
            self.phrase(item.as_value(), item.span(), &format!("`{key}`"), longest)
        };
        let title = phrase("title", LONGEST_TITLE)?;
        let question = phrase("question", LONGEST_QUESTION)?;
        let list = |key| {
            let item = needed(key)?;
            item.as_array().ok_or_else(|| Fault::within(item.span(), list_advice(key)))
        };
        let (right, wrong) = (list("right")?, list("wrong")?);
        self.warnings.extend(numbers::check_commas(self.text, [right, wrong])?);
        let right = self.answers(right, "right", 1..=Assignment::MAX_RIGHT, &[])?;
        let wrong = self.answers(wrong, "wrong", 0..=Assignment::MAX_WRONG, &right)?;
        let seconds = find(table, "seconds").map(|item| whole_number(item, "seconds", SECONDS));
        let seconds = seconds.transpose()?.map_or(USUAL_SECONDS, |seconds| seconds as u32);
        Ok(Assignment { title, question, right, wrong, seconds })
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

    /// Any run of white space counts as one space. A number or a date is taken as it was typed.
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
        let meant = meant.replace(text::INVISIBLE, "");
        let phrase: String = Vec::from_iter(meant.split_whitespace()).join(" ").nfc().collect();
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

/// Keys may be in any letter case.
fn find<'a>(table: &'a Table, key: &str) -> Option<&'a Item> {
    table.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, item)| item)
}

/// A misspelt `seconds` must not pass unnoticed.
fn check_keys(table: &Table) -> Result<(), Fault> {
    let mut seen = Vec::new();
    for (name, item) in table.iter() {
        let (span, key) = (table.key(name).and_then(|key| key.span()), name.to_ascii_lowercase());
        if item.is_table() || item.is_array_of_tables() {
            return Err(Fault::within(
                span,
                "an assignment has no headings; start this line with #",
            ));
        } else if !KEYS.contains(&key.as_str()) {
            return Err(Fault::within(span, unknown_key(name)));
        } else if seen.contains(&key) {
            return Err(Fault::within(span, syntax::given_twice(&key)));
        }
        seen.push(key);
    }
    Ok(())
}

fn unknown_key(name: &str) -> String {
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

fn list_advice(key: &str) -> String {
    format!(
        "`{key}` must be a list in square brackets that starts on this line: write {key} = [\"one\", \"two\"]"
    )
}

fn whole_number(item: &Item, key: &str, range: RangeInclusive<i64>) -> Result<i64, Fault> {
    let number = item.as_integer().or_else(|| item.as_str()?.trim().parse().ok());
    let number = number.filter(|number| range.contains(number));
    number.ok_or_else(|| Fault::within(item.span(), whole_number_advice(key)))
}

fn whole_number_advice(key: &str) -> String {
    let (least, most) = SECONDS.into_inner();
    match key {
        "seconds" => format!("`seconds` must be a whole number from {least} to {most}, such as 90"),
        _ => format!("`{key}` must be a whole number: write {key} = {VERSION}"),
    }
}
