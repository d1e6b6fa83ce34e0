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
    if let Some((_, bytes)) = DEFLATED.iter().find(|it| it.0 == name) {
        return Ok(miniz_oxide::inflate::decompress_to_vec(bytes)
            .expect("the build deflated it")
            .into());
    }
    Ok(Embedded::get(name).with_context(|| format!("there is no asset named {name}"))?.data)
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
