//! In a list, a comma between digits may part two answers or belong to one number.

use super::Fault;
use toml_edit::{Array, Value};

/// How likely it is that numbers with nothing but commas between them were meant as one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ambiguity {
    /// `2,3,5,7`
    None,
    /// `100,200,300`, or India's `1,25,500`
    Slight,
    /// `3,14`
    Decimal,
    /// `1,250`, or `1,250,3,500`
    Thousands,
}

pub fn ambiguity(run: &str) -> Ambiguity {
    let unsigned = run.split(',').map(|part| part.trim_start_matches(['+', '-']));
    let digits: Vec<usize> = unsigned.map(|it| it.split('.').next().unwrap_or(it).len()).collect();
    let is_grouped = digits.iter().all(|&count| count <= 3) && digits.last() == Some(&3);
    let is_numeric = run.chars().all(|it| it.is_ascii_digit() || ",.+-".contains(it));
    match digits[..] {
        _ if !is_numeric || run.contains(",-") || run.contains(",+") => Ambiguity::None,
        [] | [_] => Ambiguity::None,
        [1 | 2, ..] if is_grouped && digits.windows(2).all(|pair| pair.contains(&3)) => {
            Ambiguity::Thousands
        }
        [_, _] if is_grouped || !run[run.find(',').unwrap_or(0)..].contains('.') => {
            Ambiguity::Decimal
        }
        [_, ref rest @ ..] if is_grouped && !rest.contains(&1) => Ambiguity::Slight,
        _ => Ambiguity::None,
    }
}

/// The stretches of unquoted values in which no space follows a comma, each with its place in `text`.
fn runs<'a>(text: &'a str, list: &Array) -> Vec<(usize, &'a str)> {
    let mut runs: Vec<std::ops::Range<usize>> = Vec::new();
    for span in list.iter().filter(|value| !value.is_str()).filter_map(Value::span) {
        match runs.last_mut() {
            Some(run) if run.end + 1 == span.start => run.end = span.end,
            _ => runs.push(span),
        }
    }
    runs.into_iter().map(|run| (run.start, &text[run])).collect()
}

/// Whether anything but a comma stands between two of its values.
fn is_spaced(list: &Array) -> bool {
    let spans = Vec::from_iter(list.iter().filter_map(Value::span));
    spans.windows(2).any(|pair| pair[0].end + 1 < pair[1].start)
}

/// Judges by how the rest of the file is typed. A likely number is refused, and a possible one gets a warning.
pub fn check_commas(text: &str, lists: [&Array; 2]) -> Result<Vec<Fault>, Fault> {
    let mut warnings = Vec::new();
    for list in lists {
        for (at, run) in runs(text, list) {
            let is_likely = match ambiguity(run) {
                Ambiguity::None => continue,
                Ambiguity::Slight => is_spaced(list),
                Ambiguity::Decimal => lists.into_iter().any(is_spaced),
                Ambiguity::Thousands => true,
            };
            let advice = format!(
                "quote a number that holds a comma, as in \"{run}\", or type a space after each comma between answers"
            );
            if is_likely {
                let cause = format!("{run} could be one answer or several; {advice}");
                return Err(Fault::new(at, cause));
            }
            let count = run.split(',').count();
            warnings.push(Fault::new(at, format!("{run} is read as {count} answers; {advice}")));
        }
    }
    Ok(warnings)
}
