//! The music files in the player's folder, in the order of their paths.

use anyhow::{Context, Result, ensure};
use content::{SOUND_ENDINGS, has_ending};
use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const MAX_DEPTH: usize = 8;
const MAX_ENTRIES: usize = 50_000;

#[derive(Clone, Copy)]
pub enum Direction {
    Forward,
    Back,
}

/// A path in lower case, to sort by, and as it is.
type Key = (PathBuf, PathBuf);

pub struct Playlist {
    folder: Option<PathBuf>,
    files: BTreeSet<Key>,
    /// A place in the order, which stays one when its file is removed.
    current: Option<Key>,
}

impl Playlist {
    pub fn new(folder: Option<&Path>) -> Self {
        Self { folder: folder.map(Path::to_owned), files: BTreeSet::new(), current: None }
    }

    /// Lists the folder afresh. After an error, what could be listed is still played.
    pub fn refresh(&mut self) -> Result<()> {
        self.files.clear();
        let Some(folder) = self.folder.as_ref().filter(|folder| folder.exists()) else {
            return Ok(());
        };
        let walk = WalkDir::new(folder).follow_links(true).min_depth(1).max_depth(MAX_DEPTH);
        // Hidden files include the `._song.mp3` that macOS leaves beside each song.
        let entries =
            walk.into_iter().filter_entry(|entry| entry.depth() == 0 || !entry.is_hidden());
        let mut outcome = Ok(());
        for (count, entry) in entries.enumerate() {
            ensure!(count < MAX_ENTRIES, "Only {MAX_ENTRIES} files of the music folder are read");
            match entry {
                Ok(entry) if entry.file_type().is_file() => {
                    let path = entry.into_path();
                    if has_ending(&path, &SOUND_ENDINGS) {
                        let order = path.to_string_lossy().to_lowercase();
                        self.files.insert((order.into(), path));
                    }
                }
                Ok(_) => {}
                Err(error) => outcome = Err(error),
            }
        }
        outcome.context("Skipped part of the music folder")
    }

    pub fn step(&mut self, direction: Direction) -> Option<PathBuf> {
        let here = self.current.as_ref().map_or(Unbounded, Excluded);
        let found = match direction {
            Direction::Forward => self.files.range::<Key, _>((here, Unbounded)).next(),
            Direction::Back => self.files.range::<Key, _>((Unbounded, here)).next_back(),
        };
        self.current = found.cloned();
        found.map(|(_, path)| path.clone())
    }

    /// Steps forward, and from the last file to the first.
    pub fn step_wrapping(&mut self) -> Option<PathBuf> {
        self.step(Direction::Forward).or_else(|| self.step(Direction::Forward))
    }

    /// Leaves out the current file until the next refresh.
    pub fn remove_current(&mut self) {
        if let Some(key) = &self.current {
            self.files.remove(key);
        }
    }
}
