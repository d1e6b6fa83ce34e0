//! Reads Deadline's assignments, which teachers write. `docs/deadline.md` gives the format.

#[cfg(test)]
mod tests;

use super::Assets;
use crate::sim::deadline::Assignment;
use crate::sim::deadline::tuning::USUAL_SECONDS;
use anyhow::{Context, Result, anyhow, ensure};
use std::fs;
use std::ops::{Range, RangeInclusive};
use std::path::Path;
use toml_edit::{Document, Item, Table, Value};
use unicode_normalization::UnicodeNormalization;

/// Those that come with the game, in `assets/assignments`.
pub const SHIPPED: [&str; 8] =
    ["mammals", "capitals", "primes", "elements", "moons", "shakespeare", "olympians", "russian"];

const VERSION: i64 = 1;
const KEYS: [&str; 6] = ["title", "question", "right", "wrong", "seconds", "version"];
const MOST_KILOBYTES: u64 = 64;
/// In characters.
const LONGEST_TITLE: usize = 40;
const LONGEST_QUESTION: usize = 200;
const LONGEST_ANSWER: usize = 48;
/// They come with text that is pasted from a web page: a soft hyphen, and spaces of no width.
const INVISIBLE: [char; 4] = ['\u{ad}', '\u{200b}', '\u{2060}', '\u{feff}'];
const SECONDS: RangeInclusive<i64> = 20..=3600;

/// An assignment as it was read.
#[derive(Clone, Debug)]
pub struct Paper {
    pub assignment: Assignment,
    /// Each of its texts, with the line that it starts on.
    pub lines: Vec<(usize, String)>,
}

/// What is wrong, and at which bytes.
type Fault = (Option<Range<usize>>, String);

impl Paper {
    /// `name` is one of [`SHIPPED`].
    pub fn shipped(assets: &Assets, name: &str) -> Result<Self> {
        let name = format!("assignments/{name}.toml");
        Self::parse(&assets.bytes(&name)?).map_err(|error| anyhow!("{name}, {error}"))
    }

    pub fn open(path: &Path) -> Result<Self> {
        let read = || {
            let metadata = fs::metadata(path)?;
            ensure!(metadata.is_file(), "it is not an ordinary file");
            ensure!(metadata.len() <= MOST_KILOBYTES << 10, "it is over {MOST_KILOBYTES} KB");
            Ok(fs::read(path)?)
        };
        let bytes = read().with_context(|| format!("cannot read {}", path.display()))?;
        let name = Path::new(path.file_name().unwrap_or_default()).display();
        Self::parse(&bytes).map_err(|error| anyhow!("{name}, {error}"))
    }

    /// An error begins with its line.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let mut reader = Reader { bytes, lines: Vec::new() };
        match reader.read() {
            Ok(assignment) => Ok(Self { assignment, lines: reader.lines }),
            Err((at, cause)) => Err(anyhow!("line {}: {}", reader.line(at), cause.trim_end())),
        }
    }
}

struct Reader<'a> {
    bytes: &'a [u8],
    lines: Vec<(usize, String)>,
}

impl Reader<'_> {
    fn line(&self, at: Option<Range<usize>>) -> usize {
        let before = self.bytes.iter().take(at.map_or(0, |at| at.start));
        1 + before.filter(|&&byte| byte == b'\n').count()
    }

    fn read(&mut self) -> Result<Assignment, Fault> {
        let text = str::from_utf8(self.bytes).map_err(|error| {
            let at = error.valid_up_to()..self.bytes.len();
            (Some(at), "this is not UTF-8 text; save the file as UTF-8".to_owned())
        })?;
        let document = Document::parse(text).map_err(|error| {
            let line = text.lines().nth(self.line(error.span()) - 1).unwrap_or_default();
            let advice = if line.contains(['“', '”', '„']) {
                "; use straight quotes (\")"
            } else if line.contains('\u{a0}') {
                "; the line has a no-break space, so type its spaces again"
            } else {
                ""
            };
            (error.span(), format!("{}{advice}", error.message()))
        })?;
        let table = document.as_table();
        if let Some(item) = find(table, "version")
            && whole_number(item, "version", 1..=i64::MAX)? > VERSION
        {
            return Err((item.span(), "this file needs a newer version of the game".into()));
        }
        check_keys(table)?;
        let end = self.bytes.len().saturating_sub(1);
        let missing = |key| (Some(end..end), format!("the file ends with no `{key}`"));
        let needed = |key| find(table, key).ok_or_else(|| missing(key));
        let mut phrase = |key, longest| {
            let item = needed(key)?;
            self.text(item.as_value(), item.span(), &format!("`{key}`"), longest)
        };
        let title = phrase("title", LONGEST_TITLE)?;
        let question = phrase("question", LONGEST_QUESTION)?;
        let right = self.answers(needed("right")?, "right", 1..=Assignment::MOST_RIGHT, &[])?;
        let wrong = self.answers(needed("wrong")?, "wrong", 0..=Assignment::MOST_WRONG, &right)?;
        let seconds = find(table, "seconds").map(|item| whole_number(item, "seconds", SECONDS));
        let seconds = seconds.transpose()?.map_or(USUAL_SECONDS, |seconds| seconds as u32);
        Ok(Assignment { title, question, right, wrong, seconds })
    }

    fn answers(
        &mut self,
        item: &Item,
        key: &str,
        count: RangeInclusive<usize>,
        others: &[String],
    ) -> Result<Vec<String>, Fault> {
        let example = || format!("`{key}` must be a list, such as [\"one\", \"two\"]");
        let list = item.as_array().ok_or_else(|| (item.span(), example()))?;
        if !count.contains(&list.len()) {
            let (least, most, found) = (count.start(), count.end(), list.len());
            let cause = format!("`{key}` takes {least} to {most} answers, and has {found}");
            return Err((item.span(), cause));
        }
        let mut answers = Vec::new();
        for value in list {
            let answer = self.text(Some(value), value.span(), "an answer", LONGEST_ANSWER)?;
            if others.contains(&answer) {
                return Err((value.span(), format!("\"{answer}\" is both right and wrong")));
            } else if answers.contains(&answer) {
                return Err((value.span(), format!("\"{answer}\" is in `{key}` twice")));
            }
            answers.push(answer);
        }
        Ok(answers)
    }

    /// Any run of white space counts as one space, and a number is taken as it was written.
    fn text(
        &mut self,
        value: Option<&Value>,
        at: Option<Range<usize>>,
        what: &str,
        longest: usize,
    ) -> Result<String, Fault> {
        let written = match value {
            Some(Value::String(text)) => Some(text.value().as_str()),
            Some(Value::Integer(_) | Value::Float(_)) => {
                at.clone().and_then(|at| str::from_utf8(self.bytes.get(at)?).ok())
            }
            _ => None,
        };
        let Some(written) = written else {
            return Err((at, format!("{what} must be text in quotes")));
        };
        let written = written.replace(INVISIBLE, "");
        let text: String = written.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
        let length = text.chars().count();
        let cause = if length == 0 {
            format!("{what} is empty")
        } else if length > longest {
            format!("{what} can have {longest} characters, and this has {length}")
        } else if text
            .contains(|it: char| it.is_control() || ('\u{fdd0}'..='\u{fdef}').contains(&it))
        {
            format!("{what} has a control character; write a backslash as \\\\")
        } else {
            self.lines.push((self.line(at), text.clone()));
            return Ok(text);
        };
        Err((at, cause))
    }
}

/// Keys may be in any letter case.
fn find<'a>(table: &'a Table, key: &str) -> Option<&'a Item> {
    table.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, item)| item)
}

/// A misspelt `seconds` must not pass unnoticed.
fn check_keys(table: &Table) -> Result<(), Fault> {
    let mut seen = Vec::new();
    for (name, _) in table.iter() {
        let (at, key) = (table.key(name).and_then(|key| key.span()), name.to_ascii_lowercase());
        if !KEYS.contains(&key.as_str()) {
            let name: String = name.chars().take(LONGEST_TITLE).collect();
            return Err((at, format!("`{name}` is not known; the keys are {}", KEYS.join(", "))));
        } else if seen.contains(&key) {
            return Err((at, format!("`{key}` is given twice")));
        }
        seen.push(key);
    }
    Ok(())
}

fn whole_number(item: &Item, key: &str, range: RangeInclusive<i64>) -> Result<i64, Fault> {
    item.as_integer().filter(|number| range.contains(number)).ok_or_else(|| {
        let limits = match range.end() {
            &i64::MAX => String::new(),
            most => format!(" from {} to {most}", range.start()),
        };
        (item.span(), format!("`{key}` must be a whole number{limits}, with no quotes"))
    })
}
