//! Finds assignments: the one that was asked for, and those to choose from.

use crate::assignment::{AssignmentFile, SHIPPED};
use anyhow::Result;
use content::Assets;
use files::text::printable;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use ui::lacking_characters;

/// Inside the player's folder.
pub const FOLDER: &str = "assignments";
pub const MOST_FILES: usize = 200;
/// How many missing characters a warning names.
const MOST_NAMED: usize = 4;

/// `name` is one of the shipped assignments, or else a file. With none, the seed picks among those.
pub fn open(assets: &Assets, name: Option<&Path>, seed: u64) -> Result<AssignmentFile> {
    let Some(name) = name else {
        return AssignmentFile::shipped(assets, SHIPPED[(seed % SHIPPED.len() as u64) as usize]);
    };
    match SHIPPED.into_iter().find(|shipped| name == *shipped) {
        Some(shipped) => AssignmentFile::shipped(assets, shipped),
        None => AssignmentFile::open(name),
    }
}

/// The TOML files in `folder`, in the order of their names.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let named =
        entries.map(|entry| (entry.file_name().to_string_lossy().to_lowercase(), entry.path()));
    // Notepad adds `.txt` unasked, and macOS leaves hidden twins on a memory stick.
    let is_toml = |name: &str| name.ends_with(".toml") || name.ends_with(".toml.txt");
    let mut files: Vec<_> =
        named.filter(|(name, _)| is_toml(name) && !name.starts_with('.')).collect();
    files.sort();
    files.into_iter().map(|(_, path)| path).collect()
}

/// All that the teacher should hear of in a file that can be played.
pub fn warnings(assets: &Assets, file: &AssignmentFile) -> Result<Vec<String>> {
    let doubts = file.warnings.iter().map(|warning| printable(warning));
    Ok(doubts.chain(font_warning(assets, file)?).collect())
}

/// For `panzer check`.
pub fn describe(assets: &Assets, path: &Path) -> Result<(String, Vec<String>)> {
    let file = AssignmentFile::open(path)?;
    let warnings = warnings(assets, &file)?;
    let it = file.assignment;
    let list = |answers: &[String]| format!("({}): {}", answers.len(), answers.join(" | "));
    let (right, wrong) = (list(&it.right), list(&it.wrong));
    let summary =
        format!("{}, {} s\n{}\nright {right}\nwrong {wrong}", it.title, it.seconds, it.question);
    Ok((summary, warnings))
}

pub fn read_shipped(assets: &Assets) -> Result<()> {
    for name in SHIPPED {
        for warning in warnings(assets, &AssignmentFile::shipped(assets, name)?)? {
            assets.warn(&format!("assignments/{name}.toml: {warning}"));
        }
    }
    Ok(())
}

/// Names the characters that the font lacks, with their lines.
fn font_warning(assets: &Assets, file: &AssignmentFile) -> Result<Option<String>> {
    let mut lacking: Vec<(usize, char)> = Vec::new();
    for (line, text) in &file.lines {
        for character in lacking_characters(assets, text)? {
            if lacking.iter().all(|known| known.1 != character) {
                lacking.push((*line, character));
            }
        }
    }
    let mut warning = String::new();
    for &(line, character) in lacking.iter().take(MOST_NAMED) {
        let lead = if warning.is_empty() { "The font lacks" } else { "," };
        write!(warning, "{lead} {character} (U+{:04X}, line {line})", u32::from(character))?;
    }
    if lacking.len() > MOST_NAMED {
        write!(warning, " and {} more", lacking.len() - MOST_NAMED)?;
    }
    Ok((!warning.is_empty()).then(|| printable(&warning)))
}
