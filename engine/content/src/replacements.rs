//! Matches the files in a player's folder with the built-in ones that they replace.

use super::built_in;
use super::folder::folded;
use super::kind::{Kind, has_ending};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const MAX_DEPTH: usize = 8;
const MAX_ENTRIES: usize = 50_000;
const MAX_WARNINGS: usize = 20;
/// Windows leaves these in any folder.
const SYSTEM_FILES: [&str; 2] = ["thumbs.db", "desktop.ini"];

#[derive(Debug, Default)]
pub struct Replacements {
    files: BTreeMap<&'static str, PathBuf>,
    unused: Vec<String>,
}

impl Replacements {
    /// A file replaces the one with its relative path, in any letter case and any format of the
    /// same kind. The folder need not exist.
    pub fn in_folder(root: &Path) -> Self {
        if !root.is_dir() {
            return Self::default();
        }
        let listing = list(root);
        let find = |name| Some((name, forms(name).find_map(|form| listing.get(&form))?.clone()));
        let mut this =
            Self { files: built_in::names().filter_map(find).collect(), unused: Vec::new() };
        let mut unused = listing.iter().filter(|(name, path)| !this.uses(name, path));
        let describe = |(name, path): (&String, &PathBuf)| this.advice(name, path);
        let mut lines: Vec<_> = unused.by_ref().take(MAX_WARNINGS).map(describe).collect();
        if let more @ 1.. = unused.count() {
            lines.push(format!("{more} more files in {} replace nothing", root.display()));
        }
        this.unused = lines;
        this
    }

    /// For a folder that the player named, and so expects to replace something.
    pub fn required_in(root: &Path) -> Result<Self> {
        ensure!(root.is_dir(), "{root:?} is not a folder; give --assets one that exists");
        let this = Self::in_folder(root);
        let advice = "files in it need paths such as factory/wall1.png";
        let example = this.unused.first().map(|line| format!(". {line}")).unwrap_or_default();
        ensure!(!this.files.is_empty(), "{root:?} replaces nothing; {advice}{example}");
        Ok(this)
    }

    /// The player's files, by the name of the built-in file that each replaces.
    pub fn files(&self) -> &BTreeMap<&'static str, PathBuf> {
        &self.files
    }

    /// A line for each file that replaces nothing.
    pub fn unused(&self) -> &[String] {
        &self.unused
    }

    fn uses(&self, name: &str, path: &Path) -> bool {
        if self.files.values().any(|used| used == path) {
            return true;
        }
        // What lies beside a model may be its texture, unless it is all but a built-in name.
        let is_picture = Kind::of(path) == Some(Kind::Picture);
        let mut models = self.files.values().filter(|it| Kind::of(it) == Some(Kind::Model));
        (is_picture || has_ending(path, &["mtl", "bin"]))
            && models.any(|model| model.parent().is_some_and(|folder| path.starts_with(folder)))
            && !(is_picture && distance(name, nearest(name)) <= 1)
    }

    fn advice(&self, name: &str, path: &Path) -> String {
        let nearest = nearest(name);
        match self.files.get(nearest).filter(|_| forms(nearest).any(|form| form == name)) {
            Some(used) => format!("{} is not used, since {} is", path.display(), used.display()),
            None => {
                // The player's own ending will do, if it is of the right kind.
                let ending = name.rfind('.').map(|dot| &name[dot..]);
                let suited =
                    forms(nearest).find(|form| ending.is_some_and(|it| form.ends_with(it)));
                let suggested = suited.unwrap_or_else(|| nearest.into());
                format!("{} replaces nothing; did you mean {suggested}?", path.display())
            }
        }
    }
}

/// Each file by its relative path in lower case, with `/` between the steps.
fn list(root: &Path) -> BTreeMap<String, PathBuf> {
    let entries = WalkDir::new(root).min_depth(1).max_depth(MAX_DEPTH).follow_links(true);
    let is_hidden = |name: &str| name.starts_with('.') || SYSTEM_FILES.contains(&name);
    let entries = entries.sort_by_file_name().into_iter();
    let shown = entries.filter_entry(|it| !is_hidden(&folded(&it.file_name().to_string_lossy())));
    let files = shown.take(MAX_ENTRIES).flatten().filter(|entry| !entry.file_type().is_dir());
    let named = files.map(|entry| {
        let steps = entry.path().strip_prefix(root).into_iter().flatten();
        let name = Vec::from_iter(steps.map(|step| folded(&step.to_string_lossy())));
        (name.join("/"), entry.into_path())
    });
    named.collect()
}

/// A score counts as a sound, since a recording may replace it.
fn kind_of(name: &str) -> Option<Kind> {
    Kind::of(name.as_ref()).or(name.ends_with(".score").then_some(Kind::Sound))
}

/// The paths that replace the built-in `name`, in order of preference.
fn forms(name: &'static str) -> impl Iterator<Item = String> {
    let endings = kind_of(name).map_or(&[][..], Kind::endings).iter();
    [name.to_owned()].into_iter().chain(endings.map(move |it| format!("{}.{it}", stem(name))))
}

/// The built-in file that was most likely meant. One of the same kind comes first, and then a like
/// name counts for more than a like folder.
fn nearest(name: &str) -> &'static str {
    let file = |name: &'_ str| name.rsplit('/').next().unwrap_or(name).to_owned();
    let rank = |built_in: &&str| {
        let other_kind = kind_of(name).is_some() && kind_of(name) != kind_of(built_in);
        (other_kind, 2 * distance(&file(name), &file(built_in)) + distance(name, built_in))
    };
    built_in::names().min_by_key(rank).unwrap_or_default()
}

/// The edit distance between two names, without their endings.
fn distance(one: &str, other: &str) -> usize {
    strsim::osa_distance(stem(one), stem(other))
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
