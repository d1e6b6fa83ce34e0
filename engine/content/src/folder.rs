//! Finds files whose names were written on another system.

use crate::name::only_match;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

/// What is in one folder, by its name in lower case.
type Listing = BTreeMap<String, PathBuf>;

/// Finds files under a root. It lists each folder once, so it does not see later changes.
pub struct Folder {
    root: PathBuf,
    listings: RefCell<BTreeMap<PathBuf, Listing>>,
}

impl Folder {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), listings: RefCell::default() }
    }

    /// The file at the end of `steps`, in any letter case.
    pub fn find(&self, steps: &[&str]) -> Option<PathBuf> {
        steps.iter().try_fold(self.root.clone(), |folder, step| {
            let exact = folder.join(step);
            if exact.exists() {
                return Some(exact);
            }
            self.search(&folder, |listing| {
                let name = folded(step);
                let entries = listing.iter().map(|(name, path)| (name.as_str(), path));
                listing.get(&name).or_else(|| only_match(&name, entries))
            })
        })
    }

    /// A file whose name was cut to `stem`, as DOS needed.
    pub fn find_longer(&self, stem: &str, ending: &str) -> Option<PathBuf> {
        let (stem, ending) = (folded(stem), folded(ending));
        self.search(&self.root, |listing| {
            let mut alike = listing.range(stem.clone()..).take_while(|it| it.0.starts_with(&stem));
            alike.find(|(name, _)| name.ends_with(&ending)).map(|(_, path)| path)
        })
    }

    fn search(
        &self,
        folder: &Path,
        pick: impl Fn(&Listing) -> Option<&PathBuf>,
    ) -> Option<PathBuf> {
        let mut listings = self.listings.borrow_mut();
        pick(listings.entry(folder.to_owned()).or_insert_with(|| list(folder))).cloned()
    }
}

fn list(folder: &Path) -> Listing {
    // The folder of a bare file name is an empty path, which cannot be listed.
    let entries = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
    names.sort();
    names.iter().map(|name| (folded(&name.to_string_lossy()), folder.join(name))).collect()
}

pub fn folded(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use files::text;

    #[test]
    fn a_name_in_latin_1_finds_its_file_unless_two_could_be_meant() {
        let root = tempfile::tempdir().unwrap();
        for name in ["Größe.png", "Grosse.png", "bär.png", "bör.png"] {
            fs::write(root.path().join(name), "").unwrap();
        }
        let find = |name: &[u8]| Folder::new(root.path()).find(&[&text::decode(name)]);
        assert_eq!(find(b"gr\xf6\xdfe.png"), Some(root.path().join("Größe.png")));
        assert_eq!(find(b"b\xe4r.png"), None);
    }
}
