//! The names by which one place in a 3DS or OBJ file refers to another, or to a file.

use files::text;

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

/// The only item whose name may be `name`, where one of the two has lost all but its ASCII in decoding.
pub fn only_match<'a, T>(name: &str, items: impl Iterator<Item = (&'a str, T)>) -> Option<T> {
    let pattern = |name: &str| {
        let mut letters: Vec<_> = name.chars().map(|it| it.is_ascii().then_some(it)).collect();
        letters.dedup_by(|one, other| one.or(*other).is_none());
        letters
    };
    let (wanted, is_lossy) = (pattern(name), text::undecoded(name).is_some());
    let mut matches = items.filter(|&(other, _)| {
        is_lossy != text::undecoded(other).is_some() && pattern(other) == wanted
    });
    matches.next().filter(|_| matches.next().is_none()).map(|(_, item)| item)
}
