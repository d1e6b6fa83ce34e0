//! The statements of an OBJ or MTL file, one to a line.

use crate::formats::limits::shortened;
use crate::name::Name;
use anyhow::{Context, Result, anyhow};
use files::text;
use std::borrow::Cow;

pub struct Source<'a> {
    pub text: Cow<'a, str>,
    /// Empty unless some could not be decoded.
    bytes: &'a [u8],
}

#[derive(Clone, Copy)]
pub struct Statement<'a> {
    /// In lower case.
    pub keyword: &'a str,
    pub rest: &'a str,
    bytes: &'a [u8],
}

impl<'a> Source<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let (text, is_whole) = text::decode_checked(bytes);
        Self { text, bytes: if is_whole { &[] } else { bytes } }
    }
}

impl Statement<'_> {
    /// All that follows its keyword.
    pub fn name(&self) -> Name {
        Name::new(self.rest, self.bytes)
    }
}

pub fn each_statement(
    source: &Source,
    mut take: impl FnMut(Statement) -> Result<()>,
) -> Result<()> {
    let (mut continued, mut keyword) = (String::new(), String::new());
    let lines = source.text.lines().flat_map(|line| line.split('\r')).chain([""]);
    let mut byte_lines = source
        .bytes
        .split(|&byte| byte == b'\n')
        .flat_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split(|&byte| byte == b'\r'));
    for (line, number) in lines.map(str::trim).zip(1u64..) {
        let bytes = byte_lines.next().unwrap_or_default();
        if line.starts_with('#') {
            continue;
        }
        if let Some(start) = line.strip_suffix('\\') {
            continued.extend([start, " "]);
            continue;
        }
        if !continued.is_empty() {
            continued.push_str(line);
        }
        let (first, rest) = first_word(if continued.is_empty() { line } else { &continued });
        first.clone_into(&mut keyword);
        keyword.make_ascii_lowercase();
        take(Statement { keyword: &keyword, rest, bytes })
            .with_context(|| format!("line {number}"))?;
        continued.clear();
    }
    Ok(())
}

/// And what follows it.
pub fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim())
}

/// Those before any comment. Names are not read this way, since they may hold spaces and `#`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split('#').next().unwrap_or_default().split_whitespace()
}

/// The first `N` numbers, with zeros for any that are missing, and how many there were.
pub fn numbers<const N: usize>(text: &str, least: usize) -> Result<([f64; N], usize)> {
    let (mut numbers, mut count) = ([0.0; N], 0);
    for (number, word) in numbers.iter_mut().zip(words(text)) {
        let parsed = word.parse().ok().filter(|&number: &f64| (number as f32).is_finite());
        *number = parsed
            .with_context(|| format!("{:?} is not a number such as -1.5", shortened(word)))?;
        count += 1;
    }
    let too_few = || anyhow!("it is cut short, with {count} of its {least} numbers");
    (count >= least).then_some((numbers, count)).ok_or_else(too_few)
}
