//! In a list, a comma between digits may part two answers or belong to one number.

use super::Fault;
use toml_edit::{Array, Value};

/// How likely it is that numbers with nothing but commas between them were meant as one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// `2,3,5,7`
    None,
    /// `100,200,300`, or India's `1,25,500`
    Slight,
    /// `3,14`
    Decimal,
    /// `1,250`, or `1,250,3,500`
    Thousands,
}

pub fn doubt(run: &str) -> Doubt {
    let unsigned = run.split(',').map(|part| part.trim_start_matches(['+', '-']));
    let digits: Vec<usize> = unsigned.map(|it| it.split('.').next().unwrap_or(it).len()).collect();
    let is_grouped = digits.iter().all(|&count| count <= 3) && digits.last() == Some(&3);
    let is_numeric = run.chars().all(|it| it.is_ascii_digit() || ",.+-".contains(it));
    match digits[..] {
        _ if !is_numeric || run.contains(",-") || run.contains(",+") => Doubt::None,
        [] | [_] => Doubt::None,
        [1 | 2, ..] if is_grouped && digits.windows(2).all(|pair| pair.contains(&3)) => {
            Doubt::Thousands
        }
        [_, _] if is_grouped || !run[run.find(',').unwrap_or(0)..].contains('.') => Doubt::Decimal,
        [_, ref rest @ ..] if is_grouped && !rest.contains(&1) => Doubt::Slight,
        _ => Doubt::None,
    }
}

/// The stretches of one list in which no space follows a comma, each with its place in `text`.
fn runs<'a>(text: &'a str, list: &Array) -> Vec<(usize, &'a str)> {
    let mut runs: Vec<std::ops::Range<usize>> = Vec::new();
    for span in list.iter().filter_map(Value::span) {
        match runs.last_mut() {
            Some(run) if run.end + 1 == span.start => run.end = span.end,
            _ => runs.push(span),
        }
    }
    runs.into_iter().map(|run| (run.start, &text[run])).collect()
}

/// Judges by how the rest of the file is typed. A likely number is refused, and a possible one gets a warning.
pub fn check_commas(text: &str, lists: [&Array; 2]) -> Result<Vec<Fault>, Fault> {
    let counted = lists.map(|list| (list.len(), runs(text, list)));
    let has_spaces = counted.iter().any(|(_, runs)| runs.len() > 1);
    let omits_spaces = counted.iter().any(|(answers, runs)| {
        *answers > 1 && matches!(runs[..], [(_, run)] if doubt(run) == Doubt::None)
    });
    let mut warnings = Vec::new();
    for (_, runs) in &counted {
        for &(at, run) in runs {
            let is_likely = match doubt(run) {
                Doubt::None => continue,
                _ if runs.len() > 1 => true,
                Doubt::Thousands => !omits_spaces,
                Doubt::Decimal => has_spaces,
                Doubt::Slight => false,
            };
            let advice = format!(
                "quote a number that holds a comma, as in \"{run}\", or type a space after each comma between answers"
            );
            if is_likely {
                return Err(Fault::new(
                    at,
                    format!("{run} could be one answer or several; {advice}"),
                ));
            }
            let count = run.split(',').count();
            warnings.push(Fault::new(at, format!("{run} is read as {count} answers; {advice}")));
        }
    }
    Ok(warnings)
}
