//! `results.csv`: a row for each round that a pupil has played. `docs/results.md` gives the format.
//!
//! Two more files in that format keep a spreadsheet from losing a row. Rows that cannot go in yet
//! are kept in a waiting file. Those that went in are also in a log, from which they are put back
//! if a program saves an older state over them. The log's lock keeps the pupils' games apart.

mod row;
mod sheet;
mod table;
#[cfg(test)]
mod tests;

pub use sheet::is_named_csv;

use crate::app::output;
use anyhow::{Context, Result, bail, ensure};
use client::GradedRound;
use files::disk;
use files::text::printable;
use row::{ID, PUPIL, Row};
use sheet::Sheet;
use sim::hash::StateHasher;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const USUAL_NAME: &str = "results.csv";
/// For the rest of a class that finishes at the same moment.
const LOCK_TIMEOUT: Duration = Duration::from_secs(5);
const RETRY_PERIOD: Duration = Duration::from_secs(5);

pub struct Results {
    path: PathBuf,
    /// In the player's own folder, for when the shared one is out of reach.
    own_waiting: Option<PathBuf>,
    /// Rows that no file has taken yet.
    unsaved: Vec<Row>,
    /// When to try again, while any row is not in the file.
    retry_at: Option<Instant>,
}

/// Why rows are not in the file, and where this game's are instead.
struct Delay {
    cause: anyhow::Error,
    waiting: Option<PathBuf>,
}

impl Results {
    /// The file in the settings' `folder`.
    pub fn usual(folder: &Path) -> Self {
        Self::at(folder.join(USUAL_NAME), Some(folder))
    }

    /// Refuses a path that could never work, before anyone has played.
    pub fn named(path: &Path, settings_folder: Option<&Path>) -> Result<Self> {
        let check = || {
            let path = std::path::absolute(path)?;
            let folder = path.parent().unwrap_or(&path);
            ensure!(folder.is_dir(), "there is no folder {}", folder.display());
            match sheet::read(&path) {
                // It may be missing, or locked for now.
                Err(error) if !error.is::<std::io::Error>() => Err(error),
                _ => Ok(Self::at(path, settings_folder)),
            }
        };
        check().with_context(|| format!("cannot keep results in {}", path.display()))
    }

    fn at(path: PathBuf, settings_folder: Option<&Path>) -> Self {
        // Two classes' files may have the same name.
        let letters = path.as_os_str().as_encoded_bytes().iter().map(|&byte| byte.into());
        let name =
            format!("results.waiting-{:016x}.csv", StateHasher::default().u32s(letters).finish());
        Self {
            own_waiting: settings_folder.map(|folder| folder.join(name)),
            path: if path.is_symlink() { fs::canonicalize(&path).unwrap_or(path) } else { path },
            unsaved: Vec::new(),
            retry_at: None,
        }
    }

    /// Gives a line for the player on where the row went.
    pub fn add(&mut self, pupil: &str, round: &GradedRound) -> String {
        self.unsaved.push(row::row(pupil, round));
        let name = |path: &Path| printable(&path.file_name().unwrap_or_default().to_string_lossy());
        let Err(Delay { cause, waiting }) = self.save() else {
            return format!("Result: saved for {pupil} in {}", name(&self.path));
        };
        let path = self.path.display();
        let Some(waiting) = waiting else {
            output::warn(&format!("cannot add to {path}: {cause}"));
            return format!(
                "Result: not saved yet, so leave the game open. {}: {cause}",
                name(&self.path)
            );
        };
        output::warn(&format!(
            "cannot add to {path}: {cause}. The result waits in {}",
            waiting.display()
        ));
        format!("Result: kept for {pupil}, to go into {} later: {cause}", name(&self.path))
    }

    /// Brings in the rows that wait, and those that were saved over.
    pub fn catch_up(&mut self) {
        let files =
            [Some(self.path.clone()), Some(waiting_file(&self.path)), self.own_waiting.clone()];
        if !self.unsaved.is_empty() || files.iter().flatten().any(|path| path.exists()) {
            // Nothing new has gone wrong, and it will be tried again.
            let _ = self.save();
        }
    }

    pub fn retry_if_due(&mut self, now: Instant) {
        if self.retry_at.take_if(|due| *due <= now).is_some() {
            self.catch_up();
        }
    }

    /// Fails if a row would be lost, and then prints it.
    pub fn close(mut self) -> Result<()> {
        if self.retry_at.is_some()
            && let Err(Delay { cause, .. }) = self.save()
            && !self.unsaved.is_empty()
        {
            self.unsaved.iter().for_each(|row| output::print_error(&row.join(", ")));
            bail!("the results above are not in {}: {cause}", self.path.display());
        }
        Ok(())
    }

    fn save(&mut self) -> Result<(), Delay> {
        let mut log = Sheet::open(&sheet::sibling(&self.path, ".", ".log"), LOCK_TIMEOUT).ok();
        let own_lock = self.own_waiting.as_deref().and_then(|it| disk::lock_folder_of(it).ok());
        // Each waiting file is used only under its lock.
        let shared = log.as_ref().map(|_| waiting_file(&self.path));
        let own = own_lock.as_ref().and(self.own_waiting.clone());
        let places = Vec::from_iter(shared.into_iter().chain(own));

        let waiting = places.iter().filter_map(|path| Some((path, sheet::read(path).ok()?.rows())));
        let (sources, rows): (Vec<_>, Vec<_>) = waiting.unzip();
        let rows = [rows.concat(), self.unsaved.clone()].concat();
        let delivery = self.deliver(rows, log.as_mut());
        log.iter().for_each(|log| log.share_like(&self.path));
        self.retry_at = delivery.is_err().then(|| Instant::now() + RETRY_PERIOD);
        let Err(cause) = delivery else {
            self.unsaved.clear();
            // One that cannot be removed does no harm, since its ids are known.
            sources.into_iter().for_each(|path| drop(fs::remove_file(path)));
            return Ok(());
        };
        let keep = |path: &PathBuf| {
            let mut sheet = Sheet::open(path, Duration::ZERO)?;
            sheet.share_like(&self.path);
            sheet.add(&self.unsaved)
        };
        let waiting = places.iter().find(|path| !self.unsaved.is_empty() && keep(path).is_ok());
        if waiting.is_some() {
            self.unsaved.clear();
        }
        Err(Delay { cause, waiting: waiting.cloned() })
    }

    fn deliver(&self, mut rows: Vec<Row>, mut log: Option<&mut Sheet>) -> Result<()> {
        // Whoever holds this lock but not the log's is no pupil, and may keep it for hours.
        let mut sheet =
            Sheet::open(&self.path, if log.is_some() { Duration::ZERO } else { LOCK_TIMEOUT })?;
        let (present, mut logged) =
            (sheet.table.rows(), log.as_ref().map_or(Vec::new(), |it| it.table.rows()));
        let mut known = ids(&logged);
        if let Some(log) = log.as_mut().filter(|_| present.is_empty() && !logged.is_empty()) {
            // The teacher has started afresh. A file left with only its headings might also be an
            // older state, so its rows are then kept.
            if !sheet.table.is_blank() {
                log.copy_beside(&self.path)?;
            }
            log.clear()?;
            logged.clear();
        }
        known.extend(ids(&present));
        rows.retain(|row| known.insert(row[ID].clone()));
        let added = [saved_over(&logged, &present), &rows].concat();
        if added.is_empty() {
            return Ok(());
        }
        sheet.table.restore_letters(&logged);
        if let Some(copy) = sheet.add(&added)? {
            let (path, copy) = (self.path.display(), copy.display());
            output::warn(&format!("{path} is now UTF-8 again; it is kept as it was in {copy}"));
        }
        log.map_or(Ok(()), |log| log.add(&rows).map(drop))
    }
}

fn waiting_file(path: &Path) -> PathBuf {
    path.with_extension("waiting.csv")
}

fn ids(rows: &[Row]) -> HashSet<String> {
    rows.iter().map(|row| row[ID].clone()).collect()
}

/// An older state lacks the newest rows. One that is missing from before those was deleted on purpose.
fn saved_over<'a>(logged: &'a [Row], present: &[Row]) -> &'a [Row] {
    let present = ids(present);
    let newest = logged.iter().rposition(|row| present.contains(&row[ID]));
    &logged[newest.map_or(0, |index| index + 1)..]
}

/// For `panzer check`: a summary, and the warnings.
pub fn check_results(path: &Path) -> Result<(String, Vec<String>)> {
    let table = sheet::read(path).with_context(|| format!("cannot use {}", path.display()))?;
    let (rows, waiting) = (table.rows(), waiting_file(path));
    let pupils: HashSet<&String> = rows.iter().map(|row| &row[PUPIL]).collect();
    let (rounds, pupils) = (rows.len() as u32, pupils.len() as u32);
    let summary = format!(
        "{} by {}",
        ui::count(rounds, "round", "rounds"),
        ui::count(pupils, "pupil", "pupils")
    );

    let read = |path: &Path| sheet::read(path).map_or(Vec::new(), |table| table.rows());
    let logged = read(&sheet::sibling(path, ".", ".log"));
    let lost = if rows.is_empty() { 0 } else { saved_over(&logged, &rows).len() };
    let mut warnings = Vec::new();
    for (count, place) in [
        (read(&waiting).len(), format!("waiting in {}", waiting.display())),
        (lost, "saved over".into()),
    ] {
        let count = (count > 0).then(|| ui::count(count as u32, "result", "results"));
        warnings.extend(count.map(|count| format!("the next game will add {count}, now {place}")));
    }
    if !table.is_whole {
        warnings.push("it is not UTF-8, so the next game will convert it and keep a copy".into());
    }
    Ok((summary, warnings))
}
