//! The names by which one place in a 3DS or OBJ file refers to another.

use super::text;

/// A name is cut to this, since it may be copied for each mesh.
const LONGEST: usize = 255;

/// Names in a code page such as Latin-1 may decode alike, so their bytes tell them apart.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    pub text: String,
    /// Those beyond ASCII. Empty unless some could not be decoded.
    bytes: Vec<u8>,
}

impl Name {
    /// `source` is the part of the file that `text` was decoded from.
    pub fn new(text: &str, source: &[u8]) -> Self {
        let source = if text::undecoded(text).is_some() { source } else { &[] };
        let bytes = source.iter().copied().filter(|it| !it.is_ascii()).take(LONGEST).collect();
        Self { text: text.chars().take(LONGEST).collect(), bytes }
    }
}
