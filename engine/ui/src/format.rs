//! Formats text for the screen, without allocating.

use std::fmt::{self, Display, Write};

/// A character that is not for interchange, which switches highlighting on and off.
pub const HIGHLIGHT: char = '\u{fdd0}';

/// The name of a key, which stands out in a line of text.
pub struct Key<'a>(pub &'a str);

impl Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{HIGHLIGHT}{}{HIGHLIGHT}", self.0)
    }
}

/// Minutes and seconds, as in "2:05".
pub fn clock(seconds: u32) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{}:{:02}", seconds / 60, seconds % 60))
}

/// A number with its singular or plural noun.
pub fn count(count: u32, one: &str, many: &str) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{count} {}", if count == 1 { one } else { many }))
}

/// Replaces what `buffer` holds, keeping its memory.
pub fn rewrite(buffer: &mut String, text: impl Display) {
    buffer.clear();
    write!(buffer, "{text}").expect("a string takes any text");
}

/// The least round number that is not below `value`, for the end of an axis. Its half is round too.
pub fn round_above(value: f32) -> f32 {
    let value = value.clamp(1.0, 1e12);
    let decade = 10_u64.pow((value as u64).ilog10()) as f32;
    let tenths = [10.0, 12.0, 16.0, 20.0, 30.0, 40.0, 50.0, 60.0, 80.0];
    let ends = tenths.map(|tenths| tenths * decade / 10.0);
    ends.into_iter().find(|&end| end >= value).unwrap_or(10.0 * decade)
}
