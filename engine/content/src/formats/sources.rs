//! The files that a model refers to, wherever its author kept them, and its warnings.

use super::IMAGE_ENDINGS;
use super::blob::Blob;
use super::limits::shortened;
use crate::folder::Folder;
use crate::pixels::{IMAGE_FORMATS, is_image};
use anyhow::{Context, Result};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Of a path, only so many folders before the file's name are heeded.
const MOST_STEPS: usize = 8;
const DOS_STEM_LETTERS: usize = 8;
const MOST_WARNINGS: usize = 20;
const MOST_LEFT_OUT: usize = 40;
/// Enough to tell an image's format by.
const SIGNATURE_BYTES: usize = 32;

pub struct ModelFiles<'a> {
    /// None for a model that is built in.
    folder: Option<Folder>,
    report: &'a dyn Fn(&str),
    warned: RefCell<BTreeSet<String>>,
    left_out: RefCell<BTreeSet<String>>,
}

impl<'a> ModelFiles<'a> {
    pub fn new(folder: Option<&Path>, report: &'a dyn Fn(&str)) -> Self {
        let folder = folder.map(Folder::new);
        Self { folder, report, warned: RefCell::default(), left_out: RefCell::default() }
    }

    pub fn is_built_in(&self) -> bool {
        self.folder.is_none()
    }

    /// Says each thing once, and only so many things.
    pub fn warn(&self, warning: String) {
        if self.warned.borrow_mut().insert(warning.clone())
            && self.warned.borrow().len() <= MOST_WARNINGS
        {
            (self.report)(&warning);
        }
    }

    /// Notes a feature that the file has and the model will lack.
    pub fn leave_out(&self, feature: &str) {
        let mut left_out = self.left_out.borrow_mut();
        if left_out.len() < MOST_LEFT_OUT {
            left_out.insert(shortened(feature));
        }
    }

    /// Gives the warnings that sum up the whole file.
    pub fn finish(self) {
        let unsaid = self.warned.into_inner().len().saturating_sub(MOST_WARNINGS);
        if unsaid > 0 {
            (self.report)(&format!("it has {unsaid} more warnings"));
        }
        let left_out = Vec::from_iter(self.left_out.into_inner()).join(", ");
        if !left_out.is_empty() {
            (self.report)(&format!("it is shown without its {left_out}"));
        }
    }

    pub fn required(&self, name: &str) -> Result<Blob<'static>> {
        let missing = || format!("it needs the file {}, which is missing", shortened(name));
        open(&self.find(name).with_context(missing)?)
    }

    /// Warns if it is missing.
    pub fn optional(&self, name: &str, what: &str) -> Result<Option<Blob<'static>>> {
        let path = self.find(name);
        if path.is_none() {
            self.warn(format!("the {what} {} is missing", file_name(name)));
        }
        path.map(|path| open(&path)).transpose()
    }

    /// Warns if it is missing, or in a format that is not read. A copy in another format will do.
    pub fn image(&self, name: &str) -> Result<Option<Blob<'static>>> {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let copies = IMAGE_ENDINGS.map(|ending| format!("{stem}.{ending}"));
        let mut fault = "is missing".to_owned();
        for name in [name].into_iter().chain(copies.iter().map(String::as_str)) {
            let Some(path) = self.find(name) else { continue };
            let file = open(&path)?;
            // TGA has no signature.
            let is_tga = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("tga"));
            if is_tga || is_image(&file.head(SIGNATURE_BYTES)?) {
                return Ok(Some(file));
            }
            fault = format!("must be saved as {IMAGE_FORMATS}");
        }
        self.warn(format!("the texture {} {fault}", file_name(name)));
        Ok(None)
    }

    /// Tries the whole path from the model's folder, and then less and less of it.
    fn find(&self, name: &str) -> Option<PathBuf> {
        let folder = self.folder.as_ref()?;
        let is_step = |step: &&str| !matches!(*step, "" | ".") && !step.contains(':');
        let mut steps: Vec<&str> =
            name.rsplit(['/', '\\']).filter(is_step).take(MOST_STEPS).collect();
        steps.reverse();
        let file = *steps.last()?;
        let mut tails = (0..steps.len()).filter_map(|start| folder.find(&steps[start..]));
        let uncut = || {
            let (stem, ending) = file.split_at(file.rfind('.')?);
            (stem.len() == DOS_STEM_LETTERS).then(|| folder.find_longer(stem, ending))?
        };
        let found = tails.next().or_else(|| folder.find(&["textures", file])).or_else(uncut);
        found.filter(|path| path.is_file())
    }
}

/// The last step of a path, for messages.
pub fn file_name(path: &str) -> String {
    shortened(path.rsplit(['/', '\\']).next().unwrap_or(path))
}

fn open(path: &Path) -> Result<Blob<'static>> {
    Blob::file(path).with_context(|| path.display().to_string())
}
