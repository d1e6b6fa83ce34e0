//! Makes TOML of a file that was typed by hand, in a way that can be undone before it is saved.
//!
//! A key or value that TOML refuses, or a key that is given twice, is put in quotes between two
//! marks. Any other line that it refuses, but for a heading, becomes a marked comment. No line is added, so a fault is still found on its own line.

use toml_edit::{Document, Key, Value};

/// Unicode keeps these for a program's internal use.
const OPEN: char = '\u{fde0}';
const CLOSE: char = '\u{fde1}';
const QUOTES: [char; 9] = ['"', '\'', '“', '”', '„', '‘', '’', '«', '»'];
const MAX_REPAIRS: usize = 100;
/// A longer list or string is not recognised in a file that needs repair.
const MAX_VALUE_LINES: usize = 8;

/// Sound TOML comes back as it was. What cannot be repaired is left for the parser to report.
pub fn repair(text: &str) -> String {
    if is_toml(text) || !text.contains('=') {
        return text.to_owned();
    }
    let text = files::text::with_plain_spaces(text);
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let (mut repaired, mut rest, mut repairs) = (String::new(), &lines[..], 0);
    while !rest.is_empty() && repairs < MAX_REPAIRS {
        let sound = (1..=rest.len().min(MAX_VALUE_LINES)).find(|&n| is_toml(&rest[..n].concat()));
        repaired += &sound.map_or_else(|| repair_line(rest[0]), |count| rest[..count].concat());
        repairs += usize::from(sound.is_none());
        rest = &rest[sound.unwrap_or(1)..];
    }
    repaired += &rest.concat();
    for count in 2..MAX_REPAIRS {
        let error = Document::parse(repaired.as_str()).err();
        let duplicate = error.filter(|error| error.message().contains("duplicate key"));
        let Some(span) = duplicate.and_then(|error| error.span()) else { break };
        let key =
            format!("'{}{}{CLOSE}'", String::from(OPEN).repeat(count), &repaired[span.clone()]);
        repaired.replace_range(span, &key);
    }
    repaired
}

fn is_toml(text: &str) -> bool {
    Document::parse(text).is_ok()
}

fn repair_line(line: &str) -> String {
    // With a broken heading left out, its keys would fall under the one before.
    let typed = line.trim();
    let is_heading = typed.starts_with('[')
        || typed.starts_with(char::is_lowercase)
            && typed.ends_with(']')
            && !typed.contains([' ', '=']);
    if is_heading {
        return line.to_owned();
    }
    quote_line(line).filter(|it| is_toml(it)).unwrap_or_else(|| format!("#{OPEN}{line}"))
}

fn quote_line(line: &str) -> Option<String> {
    let (key, rest) = line.split_once('=')?;
    let (value, comment) = rest.split_at(rest.find(" #").unwrap_or(rest.trim_end().len()));
    let key = if Key::parse(key).is_ok() { key.into() } else { format!("'{OPEN}{key}{CLOSE}'") };
    let (space, typed) = value.split_at(value.len() - value.trim_start().len());
    Some(match typed.trim_end().parse::<Value>() {
        Ok(_) => format!("{key}={rest}"),
        Err(_) => format!("{key}={space}'''{OPEN}{typed}{CLOSE}'''{comment}"),
    })
}

/// The numbers of the lines that were made comments.
pub fn skipped_lines(repaired: &str) -> impl Iterator<Item = usize> {
    let is_skipped = |line: &str| line.strip_prefix('#').is_some_and(|it| it.starts_with(OPEN));
    (1..).zip(repaired.lines()).filter(move |(_, line)| is_skipped(line)).map(|(number, _)| number)
}

/// Gives back what was typed, wherever it has not been replaced since.
pub fn undo(text: &str) -> String {
    let marks = ["'''", "'", ""].map(|quote| [format!("{quote}{OPEN}"), format!("{CLOSE}{quote}")]);
    let text = text.replace(&format!("#{OPEN}"), "");
    marks.as_flattened().iter().fold(text, |text, mark| text.replace(mark, ""))
}

/// A key or a string as it was meant: without the marks, or quotes of any kind inside them.
pub fn meaning(text: &str) -> &str {
    let Some(typed) = text.strip_suffix(CLOSE) else { return text };
    let typed = typed.trim_start_matches(OPEN).trim();
    typed.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES)).unwrap_or(typed)
}

/// Whether `text` was typed with an opening quote and no closing one.
pub fn is_unclosed(text: &str) -> bool {
    text.ends_with(CLOSE) && meaning(text).starts_with(QUOTES) && !meaning(text).ends_with(QUOTES)
}
