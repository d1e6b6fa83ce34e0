//! Strings that are sound TOML, but not what was meant.

use super::syntax::{CURLY_DOUBLE, CURLY_SINGLE, DOUBLE_BACKSLASH, USE_STRAIGHT_QUOTES};

/// Why `answer` is two whose inner quotes did not count, as in `"Ant”, “Bee"`.
pub fn two_in_one(answer: &str) -> Option<&'static str> {
    let is_double = |it: char| it == '"' || CURLY_DOUBLE.contains(&it);
    let is_single = |it: char| it == '\'' || CURLY_SINGLE.contains(&it);
    // A quotation may well hold such commas. Whether a single and a double one is open:
    let mut is_open = [false; 2];
    let pairs = " ".chars().chain(answer.chars()).zip(answer.char_indices());
    for (before, (at, quote)) in pairs.filter(|&(_, (_, it))| is_double(it) || is_single(it)) {
        let after = &answer[at + quote.len_utf8()..];
        let next = after.trim_start_matches([' ', ',', ';', '\n']);
        let gap = &after[..after.len() - next.len()];
        let is_parted = gap.contains(',') || is_double(quote) && !gap.is_empty();
        let is_open = &mut is_open[usize::from(is_double(quote))];
        if quote == '«' || (before.is_whitespace() || before == '(') && gap.is_empty() {
            *is_open = true;
        } else if before.is_alphanumeric() && after.starts_with(char::is_alphanumeric) {
            // An apostrophe.
        } else if !std::mem::take(is_open)
            && is_parted
            && next.starts_with(|it| is_double(it) || is_single(it))
        {
            let is_straight = quote.is_ascii() && next.starts_with(['"', '\'']);
            let mixed =
                "this answer starts with one kind of quote and ends with another; use \" for both";
            return Some(if is_straight { mixed } else { USE_STRAIGHT_QUOTES });
        }
    }
    None
}

/// TOML makes white space of the `\t` in `\times`. Gives a warning where that may have been meant.
pub fn check_escapes(typed: &str) -> Result<Option<String>, String> {
    let mut warning = None;
    let letters: Vec<char> = typed.replace("\\\\", "//").replace("\\r\\n", "\\n").chars().collect();
    for window in letters.windows(4).filter(|_| typed.starts_with('"')) {
        let &[before, '\\', code @ ('n' | 't' | 'r' | 'f'), next] = window else { continue };
        let cause = format!("\\{code} is read as a space; to show a backslash, {DOUBLE_BACKSLASH}");
        let breaks_line = code == 'n' && (before.is_alphanumeric() || ".,?!".contains(before));
        if next.is_lowercase() && !breaks_line {
            return Err(cause);
        }
        warning = Some(cause);
    }
    Ok(warning)
}
