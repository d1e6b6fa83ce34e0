//! Keeps compiled maps. An entry is used only if it is whole, and was made from the same input by
//! the same program.

use crate::compiled::Map;
use crate::lighting::Lighting;
use anyhow::Result;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

const MAX_BYTES: usize = 1 << 30;

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Tells one build of the program from another.
pub fn program() -> impl Hash {
    let file = std::env::current_exe().and_then(std::fs::metadata).ok();
    (env!("CARGO_PKG_VERSION"), file.map(|file| (file.len(), file.modified().ok())))
}

/// `key` is a hash of all that it was made from.
pub fn read(path: &Path, key: u64) -> Option<(Map, Lighting)> {
    let bytes = files::disk::read_within(path, MAX_BYTES).ok()?;
    let (contents, check) = bytes.split_last_chunk()?;
    (u64::from_le_bytes(*check) == hash((key, contents)))
        .then(|| postcard::from_bytes(contents).ok())?
}

pub fn write(path: &Path, key: u64, entry: (&Map, &Lighting)) -> Result<()> {
    let mut bytes = postcard::to_allocvec(&entry)?;
    bytes.extend(hash((key, &bytes[..])).to_le_bytes());
    let _lock = files::disk::lock_folder_of(path)?;
    files::disk::replace(path, &bytes)
}
