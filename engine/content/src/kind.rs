//! The kinds of file that the game reads, told by their endings.

use super::formats::{IMAGE_ENDINGS, MODEL_ENDINGS};
use std::path::Path;

pub const SOUND_ENDINGS: [&str; 23] = [
    "wav", "flac", "ogg", "oga", "opus", "mp3", "mp2", "m4a", "m4b", "mp4", "aac", "webm", "mka",
    "mkv", "mov", "weba", "aiff", "aif", "aifc", "it", "mod", "s3m", "xm",
];
/// The tracker modules among [`SOUND_ENDINGS`].
pub const MODULE_ENDINGS: [&str; 4] = ["it", "mod", "s3m", "xm"];

/// Ignores letter case.
pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|it| ending.eq_ignore_ascii_case(it)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Model,
    Picture,
    Sound,
    Toml,
    Map,
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::Model, Self::Picture, Self::Sound, Self::Toml, Self::Map];

    pub fn of(path: &Path) -> Option<Self> {
        // Notepad adds `.txt` unasked.
        let is_toml_txt =
            has_ending(path, &["txt"]) && has_ending(&path.with_extension(""), &["toml"]);
        let mut kinds = Self::ALL.into_iter();
        kinds.find(|kind| has_ending(path, kind.endings())).or(is_toml_txt.then_some(Self::Toml))
    }

    /// The endings of the files that can stand in for one another, in order of preference.
    pub fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Model => &MODEL_ENDINGS,
            Self::Picture => &IMAGE_ENDINGS,
            Self::Sound => &SOUND_ENDINGS,
            Self::Toml => &["toml", "toml.txt"],
            Self::Map => &["map"],
        }
    }
}
