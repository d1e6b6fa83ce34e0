//! Turns the bytes of any text file into text.

use std::borrow::Cow;
use std::ops::Range;

/// UTF-8, or UTF-16 if a byte-order mark says so. Each sequence that is neither, such as an
/// accented letter in Latin-1, becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Also tells whether it was all text. If not, [`undecoded`] finds the place.
pub fn decode_checked(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(bytes);
    let is_whole = !had_errors && !text.contains('\0');
    (text, is_whole)
}

/// For whoever saved a file in which [`undecoded`] finds something.
pub const SAVE_AS_UTF8: &str =
    "this is not UTF-8 text; in Save As, choose plain text and the encoding UTF-8";

/// The first character that [`decode`] could not read. UTF-16 with no mark shows as zeros.
pub fn undecoded(text: &str) -> Option<Range<usize>> {
    text.match_indices([char::REPLACEMENT_CHARACTER, '\0']).next().map(|(at, it)| at..at + it.len())
}

/// The only item whose name may be `name`, where one of the two has lost all but its ASCII in decoding.
pub fn only_match<'a, T>(name: &str, items: impl Iterator<Item = (&'a str, T)>) -> Option<T> {
    let pattern = |name: &str| {
        let mut letters: Vec<_> = name.chars().map(|it| it.is_ascii().then_some(it)).collect();
        letters.dedup_by(|one, other| one.or(*other).is_none());
        letters
    };
    let (wanted, is_lossy) = (pattern(name), undecoded(name).is_some());
    let mut matches = items
        .filter(|&(other, _)| is_lossy != undecoded(other).is_some() && pattern(other) == wanted);
    matches.next().filter(|_| matches.next().is_none()).map(|(_, item)| item)
}

/// The line on which `span` starts, counted from 1.
pub fn line_of(text: &str, span: Option<Range<usize>>) -> usize {
    1 + text.bytes().take(span.map_or(0, |span| span.start)).filter(|&byte| byte == b'\n').count()
}

/// Text from outside, with its line breaks and terminal codes made harmless.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
