//! Fuzzes the 3DS reader. Whatever it accepts must be a sound model.

#![no_main]

use content::{LoadOptions, Model};
use tempfile::TempDir;

thread_local! {
    static FOLDER: TempDir = TempDir::new().unwrap();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = FOLDER.with(|folder| folder.path().join("model.3ds"));
    std::fs::write(&path, bytes).unwrap();
    let texture = &|_, _| anyhow::bail!("no textures are made");
    let Ok(model) = Model::open(&path, &LoadOptions { unlit: false, texture, warn: &|_| {} })
    else {
        return;
    };
    for (index, part) in model.parts.iter().enumerate() {
        assert!(part.parent < Some(index) && part.pivot().is_finite());
    }
});
