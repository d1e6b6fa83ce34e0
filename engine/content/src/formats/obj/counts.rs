//! How much an OBJ file holds. It has no header, but counting is much quicker than reading, so a
//! file that is past a limit fails soon.

use crate::formats::limits::{Budget, MAX_FACES};
use anyhow::Result;

/// How much of each kind a file has been found to hold.
pub struct Counts {
    pub objects: usize,
    pub triangles: Budget,
    pub positions: Budget,
    pub uvs: Budget,
    pub normals: Budget,
}

impl Counts {
    pub fn new() -> Self {
        Self {
            objects: 0,
            triangles: Budget::new(MAX_FACES, "triangles"),
            positions: Budget::new(3 * MAX_FACES, "vertices"),
            uvs: Budget::new(3 * MAX_FACES, "texture coordinates"),
            normals: Budget::new(3 * MAX_FACES, "normals"),
        }
    }

    /// The least that there are, since a line that is continued counts only as far as its break.
    pub fn of(text: &str) -> Result<Self> {
        let mut counts = Self::new();
        let (bytes, mut start) = (text.as_bytes(), 0);
        for end in memchr::memchr2_iter(b'\n', b'\r', bytes).chain([bytes.len()]) {
            match bytes[start..end].trim_ascii_start() {
                [b'o' | b'O'] | [b'o' | b'O', b' ' | b'\t', ..] => counts.objects += 1,
                [b'v' | b'V', b' ' | b'\t', ..] => counts.positions.spend(1)?,
                [b'v' | b'V', b't' | b'T', b' ' | b'\t', ..] => counts.uvs.spend(1)?,
                [b'v' | b'V', b'n' | b'N', b' ' | b'\t', ..] => counts.normals.spend(1)?,
                [b'f' | b'F', rest @ ..] if matches!(rest, [b' ' | b'\t', ..]) => {
                    counts.triangles.spend(words(rest).saturating_sub(2))?;
                }
                _ => {}
            }
            start = end + 1;
        }
        Ok(counts)
    }
}

/// Those that follow white space, before any comment.
fn words(line: &[u8]) -> usize {
    let (mut count, mut follows_space) = (0, false);
    for &byte in &line[..memchr::memchr(b'#', line).unwrap_or(line.len())] {
        count += usize::from(follows_space & (byte > b' '));
        follows_space = byte <= b' ';
    }
    count
}
