//! Chat, taunts and announcements.

use super::limits::{MAX_CHAT_CHARS, MAX_NAME_CHARS};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::fmt;

pub const TAUNTS: [&str; 4] = [
    "Was that your best shot?",
    "I can see you from here.",
    "Scrap metal, the lot of you!",
    "Well fought.",
];
const MAX_LINES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LineKind {
    Chat,
    Taunt,
    /// Joins and departures, and the start and end of a match.
    News,
    /// A game event, such as a kill.
    Headline,
    /// From this machine, such as the title of the music.
    Local,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChatLine {
    pub kind: LineKind,
    pub speaker: Option<String>,
    pub text: String,
}

impl fmt::Display for ChatLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.speaker.iter().try_for_each(|name| write!(f, "{name}: "))?;
        f.write_str(&self.text)
    }
}

/// The latest lines.
#[derive(Default)]
pub struct Messages {
    lines: VecDeque<ChatLine>,
    posted: u64,
}

impl Messages {
    pub fn post(&mut self, kind: LineKind, speaker: Option<&str>, text: &str) {
        let speaker = speaker.map(|name| clean(name, MAX_NAME_CHARS));
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(ChatLine { kind, speaker, text: clean(text, MAX_CHAT_CHARS) });
        self.posted += 1;
    }

    /// The oldest comes first.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &ChatLine> + ExactSizeIterator + Clone {
        self.lines.iter()
    }

    /// How many there have ever been.
    pub fn posted(&self) -> u64 {
        self.posted
    }
}

/// At most `most` characters of `text`, on one line, without control or invisible characters.
pub fn clean(text: &str, most: usize) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let words = words.map(|word| word.replace(is_invisible, "")).filter(|word| !word.is_empty());
    let line: String = words.collect::<Vec<_>>().join(" ").chars().take(most).collect();
    line.trim_end().into()
}

/// Marks of direction, characters with no width, and those that are not for interchange.
fn is_invisible(character: char) -> bool {
    matches!(
        u32::from(character),
        0xad | 0x61c | 0x180e | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f
            | 0xfdd0..=0xfdef | 0xfeff | 0xfff9..=0xffff | 0xe0000..=0xe007f
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_keeps_its_letters_and_loses_control_characters() {
        assert_eq!(clean("  Jäger \r\n\tЮля ", 20), "Jäger Юля");
        assert_eq!(clean("a\u{1b}[2Jb\u{9b}\u{202e}c\u{2028}d\u{fdd0}\0", 20), "a [2Jb c d");
        assert_eq!(clean("αβγ δε", 4), "αβγ");
    }
}
