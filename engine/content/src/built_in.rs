//! The files under `assets`, embedded in the program. Only the maps are compressed for it.

use anyhow::{Context, Result};
use std::borrow::Cow;
use std::sync::LazyLock;

#[derive(rust_embed::Embed)]
#[folder = "../../assets"]
#[exclude = "generator/*"]
#[exclude = "maps/*.map"]
struct Embedded;

const DEFLATED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/maps.rs"));

pub fn names() -> impl Iterator<Item = &'static str> {
    static NAMES: LazyLock<Vec<Cow<str>>> = LazyLock::new(|| Embedded::iter().collect());
    NAMES.iter().map(AsRef::as_ref).chain(DEFLATED.iter().map(|it| it.0))
}

pub fn bytes(name: &str) -> Result<Cow<'static, [u8]>> {
    #[cfg(target_os = "linux")]
    release_pages();
    if let Some((_, bytes)) = DEFLATED.iter().find(|it| it.0 == name) {
        return Ok(miniz_oxide::inflate::decompress_to_vec(bytes)
            .expect("the build deflated it")
            .into());
    }
    Ok(Embedded::get(name).with_context(|| format!("there is no asset named {name}"))?.data)
}

/// Unmaps the files that were read before. Nearly all are read once, and they would be 14 MB of a mission's memory.
#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
fn release_pages() {
    /// A multiple of any system's.
    const PAGE: usize = 64 << 10;
    static EXTENT: LazyLock<[usize; 2]> = LazyLock::new(|| {
        let files = Embedded::iter().filter_map(|name| match Embedded::get(&name)?.data {
            Cow::Borrowed(bytes) => Some(bytes.as_ptr_range()),
            Cow::Owned(_) => None,
        });
        let [start, end] = files.fold([usize::MAX, 0], |[start, end], it| {
            [start.min(it.start.addr()), end.max(it.end.addr())]
        });
        [(start / PAGE + 1).saturating_mul(PAGE), end / PAGE * PAGE]
    });
    let [start, end] = *EXTENT;
    // SAFETY: these pages lie between constants that hold no address, and so in a segment that is never
    // written. They are read from the program's file again whenever they are touched.
    unsafe { libc::madvise(start as _, end.saturating_sub(start), libc::MADV_DONTNEED) };
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{fs, path::Path};

    #[test]
    fn every_asset_is_embedded_unchanged_and_the_generator_is_not() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets");
        let walk = walkdir::WalkDir::new(&root).into_iter();
        let entries = walk.filter_entry(|entry| entry.file_name() != "generator").flatten();
        assert_eq!(names().count(), entries.filter(|entry| entry.file_type().is_file()).count());
        for name in names() {
            assert!(bytes(name).unwrap() == fs::read(root.join(name)).unwrap(), "{name}");
        }
    }
}
