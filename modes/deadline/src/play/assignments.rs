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
/// A seed picks among the shipped assignments of one round, which come first.
const PICKED_BY_SEED: u64 = 8;

/// `name` is one of the shipped assignments, or else a file. With none, the seed picks.
pub fn open(assets: &Assets, name: Option<&Path>, seed: u64) -> Result<AssignmentFile> {
    let Some(name) = name else {
        return AssignmentFile::shipped(assets, SHIPPED[(seed % PICKED_BY_SEED) as usize]);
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
    let seconds: u32 = it.rounds.iter().map(|round| round.seconds).sum();
    let mut summary = format!("{}, {seconds} s", it.title);
    if let Some(maze) = it.maze {
        write!(summary, ", maze {maze}")?;
    }
    if let Some(difficulty) = it.difficulty {
        write!(summary, ", always on {difficulty:?}")?;
    }
    if !it.allows_flashlight {
        write!(summary, ", no flashlight")?;
    }
    for (number, round) in (1..).zip(&it.rounds) {
        if it.rounds.len() > 1 {
            write!(summary, "\n\nround {number} of {}, {} s", it.rounds.len(), round.seconds)?;
        }
        write!(summary, "\n{}", round.question)?;
        for (name, answers) in [("right", &round.right), ("wrong", &round.wrong)] {
            write!(summary, "\n{name} ({}): {}", answers.len(), answers.join(" | "))?;
        }
        for (answer, explanation) in &round.explanations {
            write!(summary, "\nwhy {answer}: {explanation}")?;
        }
    }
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
