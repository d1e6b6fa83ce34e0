//! How much an OBJ file holds. It has no header, but counting is much quicker than reading, so a
//! file that is past a limit fails soon.

use super::super::limits::{Budget, MAX_FACES};
use anyhow::Result;

/// The least that there are, since a line that is continued counts only as far as its break.
#[derive(Default)]
pub struct Counts {
    pub objects: usize,
    pub positions: usize,
    pub uvs: usize,
    pub normals: usize,
}

pub struct Budgets {
    pub triangles: Budget,
    pub vectors: Budget,
}

impl Budgets {
    pub fn new() -> Self {
        Self {
            triangles: Budget::new(MAX_FACES, "triangles"),
            vectors: Budget::new(9 * MAX_FACES, "positions, normals and texture coordinates"),
        }
    }
}

impl Counts {
    pub fn of(text: &str) -> Result<Self> {
        let (mut counts, mut budgets) = (Self::default(), Budgets::new());
        let (bytes, mut start) = (text.as_bytes(), 0);
        for end in memchr::memchr2_iter(b'\n', b'\r', bytes).chain([bytes.len()]) {
            match bytes[start..end].trim_ascii_start() {
                [b'o' | b'O'] | [b'o' | b'O', b' ' | b'\t', ..] => counts.objects += 1,
                [b'v' | b'V', b' ' | b'\t', ..] => counts.positions += 1,
                [b'v' | b'V', b't' | b'T', b' ' | b'\t', ..] => counts.uvs += 1,
                [b'v' | b'V', b'n' | b'N', b' ' | b'\t', ..] => counts.normals += 1,
                [b'f' | b'F', rest @ ..] if matches!(rest, [b' ' | b'\t', ..]) => {
                    budgets.triangles.spend(words(rest).saturating_sub(2))?;
                }
                _ => {}
            }
            start = end + 1;
        }
        budgets.vectors.spend(counts.positions + counts.uvs + counts.normals)?;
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
