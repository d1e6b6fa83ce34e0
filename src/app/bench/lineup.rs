//! Runs that are set side by side, each under a name of its own.

use super::report::Report;
use super::sweep::{self, Scaling};
use files::text::printable;
use std::path::Path;

pub struct Lineup<'a> {
    pub runs: Vec<&'a Report>,
    /// Each is one line of text.
    pub names: Vec<String>,
}

impl<'a> Lineup<'a> {
    /// A run with no label is named after its file, or else its processor.
    pub fn new(runs: impl IntoIterator<Item = (&'a Report, Option<&'a Path>)>) -> Self {
        let name = |(run, path): (&'a Report, Option<&Path>)| {
            let label = run.label.clone().filter(|label| !label.trim().is_empty());
            let file = || Some(path?.file_stem()?.to_string_lossy().into_owned());
            (run, printable(label.or_else(file).as_ref().unwrap_or(&run.cpu)))
        };
        let (runs, names): (Vec<_>, Vec<_>) = runs.into_iter().map(name).unzip();
        let distinct = |(index, name): (usize, &String)| {
            let is_shared = names.iter().filter(|other| *other == name).count() > 1;
            if is_shared { format!("{name} ({})", index + 1) } else { name.clone() }
        };
        Self { runs, names: names.iter().enumerate().map(distinct).collect() }
    }

    /// Of any run, in the order in which they first come.
    pub fn scenes(&self) -> Vec<&'a str> {
        once_each(self.runs.iter().flat_map(|run| &run.scenes).map(|scene| scene.name.as_str()))
    }

    /// For each run, over the scenes that they share.
    pub fn sweeps(&self) -> Vec<Vec<Scaling<'a>>> {
        let shared = sweep::shared_scenes(&self.runs);
        self.runs.iter().map(|run| sweep::scaling(&run.sweep, &shared)).collect()
    }

    /// The indices of the runs that have scores, in groups whose scores compare.
    pub fn score_groups(&self) -> Vec<Vec<usize>> {
        let scored =
            || (0..self.runs.len()).filter(|&run| self.runs[run].scores.all_threads.is_some());
        let alike = |run: usize| {
            scored().filter(|&other| self.runs[run].scores_compare_with(self.runs[other])).collect()
        };
        once_each(scored().map(alike))
    }
}

pub fn once_each<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
