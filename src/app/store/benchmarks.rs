//! `benchmarks`: a file for each of the main menu's runs, as `panzer bench --json` would print it.

use super::Store;
use crate::app::bench::Report;
use anyhow::Context;
use files::disk;
use std::ffi::OsStr;
use std::path::PathBuf;

const FOLDER: &str = "benchmarks";
/// No file is ever removed, but only so many are read.
const MOST_LOADED: usize = 20;

impl Store {
    /// The newest first.
    pub fn load_benchmarks(&mut self) -> Vec<Report> {
        let entries = self.folder().and_then(|folder| folder.join(FOLDER).read_dir().ok());
        let is_json = |it: &OsStr| it.eq_ignore_ascii_case("json");
        let paths = entries.into_iter().flatten().flatten().map(|entry| entry.path());
        let mut paths =
            Vec::from_iter(paths.filter(|it| it.is_file() && it.extension().is_some_and(is_json)));
        let saved = |path: &PathBuf| path.metadata().and_then(|it| it.modified()).ok();
        paths.sort_by_cached_key(|path| (saved(path), path.clone()));
        let load = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().display();
            let complain = |error: anyhow::Error| {
                self.report(format!("Cannot read the benchmark {name}: {}", error.root_cause()));
            };
            Report::load(path).map_err(complain).ok()
        };
        let mut runs = Vec::from_iter(paths.iter().rev().filter_map(load).take(MOST_LOADED));
        runs.sort_by(|a, b| b.date.cmp(&a.date));
        runs
    }

    /// It is named after its date.
    pub fn save_benchmark(&mut self, run: &Report) {
        let Some(folder) = self.folder().map(|folder| folder.join(FOLDER)) else { return };
        let date = run.date.as_deref().unwrap_or_default().replace(':', "");
        let save = || {
            std::fs::create_dir_all(&folder)?;
            let repeats = (2..=u32::MAX).map(|count| format!("{date}-{count}.json"));
            let mut paths =
                [format!("{date}.json")].into_iter().chain(repeats).map(|it| folder.join(it));
            let path = paths.find(|path| !path.exists()).context("every name is taken")?;
            disk::replace(&path, (serde_json::to_string(run)? + "\n").as_bytes())
        };
        if let Err(error) = save() {
            self.report(format!("Cannot save the benchmark in {}: {error}", folder.display()));
        }
    }
}
