//! Finds out why an assignment is not TOML, and says what to type. It accepts nothing itself.

use super::Fault;
use super::keys::{self, KEYS, LISTS, ROUND};
use super::numbers::{Ambiguity, ambiguity};
use toml_edit::{Key, Value};

pub const CURLY_DOUBLE: [char; 7] = ['“', '”', '„', '«', '»', '″', '＂'];
pub const CURLY_SINGLE: [char; 5] = ['‘', '’', '‚', '´', '`'];
pub const USE_STRAIGHT_QUOTES: &str =
    "this has curly quotes (“ ”), as Word makes them; use straight quotes (\") round each text";
pub const DOUBLE_BACKSLASH: &str = "type each backslash twice, as \\\\";
const USE_COMMAS: &str = "put a plain comma (,) between answers, and nothing else";
const STRAIGHT: [char; 2] = ['"', '\''];

/// The first mistake, if it is of a known kind.
pub fn find_mistake(text: &str) -> Option<Fault> {
    Scanner { text, rest: text }.file().err()
}

struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    fn place(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn fail<T>(&self, cause: impl Into<String>) -> Result<T, Fault> {
        Err(Fault::new(self.place(), cause))
    }

    fn line(&self) -> &'a str {
        self.rest.lines().next().unwrap_or_default()
    }

    fn take(&mut self, prefix: char) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn skip_spaces(&mut self) {
        self.rest = self.rest.trim_start_matches([' ', '\t']);
    }

    fn skip_blank_lines_and_comments(&mut self) {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with('#') {
            self.rest = self.rest[self.line().len()..].trim_start();
        }
    }

    fn is_at_line_end(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with(['\n', '#'])
    }

    /// The word that starts here, in lower case, and what follows it.
    fn word(&self) -> (String, &'a str) {
        let end = self.rest.find(|it: char| !it.is_alphanumeric() && !"_-\"'".contains(it));
        let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        (word.trim_matches(STRAIGHT).to_lowercase(), rest.trim_start_matches([' ', '\t']))
    }

    fn file(&mut self) -> Result<(), Fault> {
        if self.rest.starts_with("{\\rtf") {
            return self.fail("this is rich text (RTF); save the file as plain text");
        }
        let mut seen = Vec::new();
        loop {
            self.skip_blank_lines_and_comments();
            if self.rest.is_empty() {
                return Ok(());
            }
            if self.rest.starts_with('[') {
                let heading = self.line().split('#').next().unwrap_or_default();
                match heading.replace(' ', "").to_lowercase().as_str() {
                    "[[round]]" => seen.clear(),
                    // Any key may follow these, so TOML's own message has to do.
                    "[why]" | "[round.why]" => return Ok(()),
                    _ => return self.fail(keys::ONLY_HEADING),
                }
                self.rest = &self.rest[heading.len()..];
                continue;
            }
            let key = self.key()?;
            if seen.contains(&key) {
                return self.fail(keys::given_twice(&key));
            }
            match key.as_str() {
                _ if LISTS.contains(&key.as_str()) => self.list(&key)?,
                "seconds" | "version" | "maze" | "flashlight" => self.plain_value(&key)?,
                _ => self.text(Some(&key))?,
            }
            self.skip_spaces();
            if !self.is_at_line_end() {
                let extra = self.line().trim_end();
                return self.fail(format!(
                    "remove the {extra:.30} at the end, or give it a line of its own"
                ));
            }
            seen.push(key);
        }
    }

    fn key(&mut self) -> Result<String, Fault> {
        let (key, rest) = self.word();
        if key == "why" {
            return self.explained_answer(rest);
        } else if key == ROUND {
            return self.fail(keys::ONLY_HEADING);
        }
        match (KEYS.contains(&key.as_str()), rest.strip_prefix('=')) {
            (true, Some(value)) => self.rest = value,
            (true, None) if !self.line().contains('=') || rest.starts_with(':') => {
                return self.fail(format!("type = after `{key}`"));
            }
            _ => {
                return self.fail(match self.line().split_once('=') {
                    Some((name, _)) if !name.starts_with(STRAIGHT) => keys::unknown(name.trim()),
                    _ => {
                        "this line has no key and =; if it is a remark, start it with #, and if it \
                          goes on from the line above, join the two"
                            .into()
                    }
                });
            }
        }
        self.skip_spaces();
        Ok(key)
    }

    /// Reads as far as an explanation's text, and gives its whole key. `rest` follows the `why`.
    fn explained_answer(&mut self, rest: &'a str) -> Result<String, Fault> {
        let line = rest.lines().next().unwrap_or_default();
        // The answer may hold an = of its own.
        let names = line.match_indices('=').map(|(at, _)| &line[..at]);
        let mut names = names.filter_map(|name| name.strip_prefix('.'));
        let Some(name) = names.find(|name| name.trim().parse::<Key>().is_ok()) else {
            let is_curly = line.trim_start_matches(['.', ' ']).starts_with(CURLY_DOUBLE);
            return self.fail(if is_curly {
                USE_STRAIGHT_QUOTES.into()
            } else {
                keys::advice("why")
            });
        };
        self.rest = &rest[".=".len() + name.len()..];
        self.skip_spaces();
        Ok(format!("why.{}", name.trim()))
    }

    fn plain_value(&mut self, key: &str) -> Result<(), Fault> {
        let typed = self.line().split('#').next().unwrap_or_default();
        if typed.trim().parse::<Value>().is_err() {
            return self.fail(keys::advice(key));
        }
        self.rest = &self.rest[typed.len()..];
        Ok(())
    }

    fn list(&mut self, key: &str) -> Result<(), Fault> {
        if !self.take('[') {
            return self.fail(keys::advice(key));
        }
        let mut needs_comma = None;
        loop {
            let end_of_last = self.place();
            self.skip_blank_lines_and_comments();
            let (word, rest) = self.word();
            let is_over = self.rest.is_empty() || self.rest.starts_with([')', '}']);
            let is_key = KEYS.contains(&word.as_str()) && rest.starts_with(['=', '.']);
            if is_over || is_key || self.rest.starts_with("[[") && needs_comma.is_some() {
                return Err(Fault::new(
                    end_of_last,
                    format!("type ] at the end of the `{key}` list"),
                ));
            } else if self.take(']') {
                return Ok(());
            } else if self.take(',') {
                if needs_comma.take().is_none() {
                    return self.fail("this comma has no answer before it; remove it");
                }
            } else if self.rest.starts_with([';', '，', '、']) {
                return self.fail(USE_COMMAS);
            } else if let Some(at) = needs_comma {
                return Err(Fault::new(at, "type a comma after each answer"));
            } else {
                self.text(None)?;
                needs_comma = Some(self.place());
            }
        }
    }

    /// The value of `key`, or else an answer.
    fn text(&mut self, key: Option<&str>) -> Result<(), Fault> {
        if self.rest.starts_with(CURLY_DOUBLE) || self.rest.starts_with(CURLY_SINGLE) {
            return self.fail(USE_STRAIGHT_QUOTES);
        }
        match ["\"\"\"", "'''", "\"", "'"].into_iter().find(|it| self.rest.starts_with(it)) {
            Some(quote) => self.quoted(quote, key.is_none()),
            None => self.unquoted(key),
        }
    }

    fn quoted(&mut self, quote: &str, is_answer: bool) -> Result<(), Fault> {
        let room = &(if quote.len() == 1 { self.line() } else { self.rest })[quote.len()..];
        let mut is_escaped = false;
        let end = room.char_indices().find(|&(at, letter)| {
            let ends = !is_escaped && room[at..].starts_with(quote);
            is_escaped = !is_escaped && letter == '\\' && quote.starts_with('"');
            ends
        });
        let body = end.map_or(room, |(at, _)| &room[..at]);
        let after = room
            .get(body.len() + quote.len()..)
            .unwrap_or_default()
            .trim_start_matches([' ', '\t']);
        let ends_well = after.is_empty()
            || after.starts_with(['\n', '#', ',', ';', ']', ')', '}', '，', '、'])
            || is_answer && after.starts_with(STRAIGHT) && !body.trim_end().ends_with(',');
        let length = body.len() + 2 * quote.len();
        if end.is_some() && ends_well {
            if self.rest[..length].parse::<Value>().is_err() {
                return self.fail(if body.contains('\\') {
                    DOUBLE_BACKSLASH
                } else {
                    super::RETYPE
                });
            }
            self.rest = &self.rest[length..];
            return Ok(());
        }
        let last = body.trim_end_matches([' ', ',', ']']);
        self.fail(if body.contains(CURLY_DOUBLE) || last.ends_with(CURLY_SINGLE) {
            USE_STRAIGHT_QUOTES.into()
        } else if body.contains("\\\"") && (end.is_none() || body.trim_end().ends_with(',')) {
            format!("a backslash hides the closing quote; {DOUBLE_BACKSLASH}")
        } else if end.is_none() || is_answer && body.trim_end().ends_with(',') {
            format!("type {quote} at the end of {quote}{last:.30}, on the same line")
        } else if quote == "'" {
            "put double quotes (\") round a text that holds an apostrophe".into()
        } else if is_answer
            && after.split_once('"').is_some_and(|(gap, _)| gap.ends_with([' ', '.']))
        {
            USE_COMMAS.into()
        } else if after.contains('"') {
            "type a quote inside a text as \\\", or use ' instead".into()
        } else {
            format!("{after:.30} stands outside the quotes; move the closing quote after it")
        })
    }

    fn unquoted(&mut self, key: Option<&str>) -> Result<(), Fault> {
        let line = self.line();
        let until = |stops: &[char]| line.split(stops).next().unwrap_or(line).trim_end();
        let typed = if key.is_some() { line } else { until(&[',', ';', ']']) };
        let typed = typed.split(" # ").next().unwrap_or(typed).trim_end();
        let value = typed.split('#').next().unwrap_or(typed).trim_end();
        // The whole of 1,000 or $1,250, though what is before its comma may be sound.
        let run =
            until(&[']', ';', '#', '"']).split(", ").next().unwrap_or(typed).trim_end_matches(',');
        let digits = run.trim_matches(|it: char| !it.is_ascii_digit());
        let is_one_number = key.is_none()
            && typed.ends_with(|it: char| it.is_ascii_digit())
            && ambiguity(digits) != Ambiguity::None;
        let pieces = if is_one_number { run.split(',').collect() } else { vec![value] };
        if pieces.iter().all(|piece| piece.trim().parse::<Value>().is_ok()) {
            self.rest = &self.rest[value.len()..];
            return Ok(());
        }
        let meant = if is_one_number { run } else { typed };
        let quoted = meant.trim_end_matches(['"', '”']).replace('\\', "\\\\").replace('"', "\\\"");
        self.fail(match key {
            Some(key) => format!("put the text in quotes: write {key} = \"{quoted:.60}\""),
            None if is_one_number => {
                format!("quote a number that holds a comma: write \"{quoted:.60}\"")
            }
            None => format!("put each answer in quotes: write \"{quoted:.60}\""),
        })
    }
}
