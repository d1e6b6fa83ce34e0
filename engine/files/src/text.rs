//! Turns the bytes of any text file into text.

use std::borrow::Cow;
use std::ops::Range;

/// They come with pasted text: a soft hyphen, spaces of no width, and marks of direction.
pub const INVISIBLE: [char; 6] =
    ['\u{ad}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}'];

/// UTF-8, or UTF-16 if a byte-order mark says so. Each sequence that is neither, such as an
/// accented letter in Latin-1, becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    decode_checked(bytes).0
}

/// Also tells whether it was all text. If not, [`undecoded`] finds the place.
pub fn decode_checked(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (mut text, _, had_errors) = encoding_rs::UTF_8.decode(bytes);
    if let Cow::Owned(text) = &mut text {
        // Room for the worst case is hundreds of megabytes in a large model.
        text.shrink_to_fit();
    }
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

/// Word processors and web pages bring spaces, line ends and invisible characters that TOML does not know.
pub fn with_plain_spaces(text: &str) -> String {
    let text = text.replace(INVISIBLE, "").replace("\r\n", "\n").replace('\r', "\n");
    text.replace(|it: char| it.is_whitespace() && it != '\n', " ")
}

/// The line on which `span` starts, counted from 1.
pub fn line_of(text: &str, span: Option<Range<usize>>) -> usize {
    1 + text.bytes().take(span.map_or(0, |span| span.start)).filter(|&byte| byte == b'\n').count()
}

/// Text from outside, with its line breaks and terminal codes made harmless.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
