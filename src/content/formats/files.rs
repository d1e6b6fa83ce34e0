//! The files that a model refers to, wherever its author kept them.

use super::super::folder::{Folder, read_file};
use super::super::pixels::Bitmap;
use super::IMAGE_ENDINGS;
use super::limits::{Allowance, MAX_FILE_BYTES, MAX_TEXELS, shortened};
use anyhow::{Context, Result};
use image::ImageFormat;
use raster::MAX_SIDE;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Of a path, only so many folders before the file's name are heeded.
const MOST_STEPS: usize = 8;
const DOS_STEM_LETTERS: usize = 8;
const MOST_WARNINGS: usize = 20;

pub struct Neighbours<'a> {
    /// None for a model that is built in.
    folder: Option<Folder>,
    report: &'a dyn Fn(&str),
    warned: RefCell<BTreeSet<String>>,
    texels: RefCell<Allowance>,
}

impl<'a> Neighbours<'a> {
    pub fn new(folder: Option<&Path>, report: &'a dyn Fn(&str)) -> Self {
        let texels = Allowance::new(MAX_TEXELS, "texels").into();
        Self { folder: folder.map(Folder::new), report, warned: RefCell::default(), texels }
    }

    /// Says each thing once, and only so many things.
    pub fn warn(&self, warning: String) {
        let mut warned = self.warned.borrow_mut();
        if warned.len() < MOST_WARNINGS && warned.insert(warning.clone()) {
            (self.report)(&warning);
        }
    }

    pub fn required(&self, name: &str) -> Result<Vec<u8>> {
        let missing = || format!("it refers to {}, which is out of reach", shortened(name));
        read(&self.find(name).with_context(missing)?)
    }

    /// Warns if it is missing.
    pub fn optional(&self, name: &str, what: &str) -> Result<Option<Vec<u8>>> {
        let path = self.find(name);
        if path.is_none() {
            self.warn(format!("the {what} {} is missing", shortened(file_name(name))));
        }
        path.map(|path| read(&path)).transpose()
    }

    /// Warns if it is missing, or of a kind that is not read. A copy saved as PNG or JPEG will do.
    pub fn image(&self, name: &str) -> Result<Option<Bitmap>> {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let copies = IMAGE_ENDINGS.map(|ending| format!("{stem}.{ending}"));
        let shown = shortened(file_name(name));
        let mut fault = "is missing";
        for name in [name].into_iter().chain(copies.iter().map(String::as_str)) {
            let Some(path) = self.find(name) else { continue };
            let bytes = read(&path)?;
            if let Ok(ImageFormat::Png | ImageFormat::Jpeg) = image::guess_format(&bytes) {
                return self.decode(&bytes).map(Some).context(shown);
            }
            fault = "must be saved as PNG or JPEG";
        }
        self.warn(format!("the texture {shown} {fault}"));
        Ok(None)
    }

    pub fn decode(&self, bytes: &[u8]) -> Result<Bitmap> {
        let image = Bitmap::decode(bytes, MAX_SIDE)?;
        let (width, height) = image.size();
        self.texels.borrow_mut().spend(width as usize * height as usize)?;
        Ok(image)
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

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    read_file(path, MAX_FILE_BYTES).with_context(|| path.display().to_string())
}
