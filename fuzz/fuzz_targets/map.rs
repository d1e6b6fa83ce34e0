//! Fuzzes the map compiler. Whatever it accepts must have a start to play from.

#![no_main]

use content::{Assets, Quality};
use map::classes::Game;
use map::{Loader, Origin};
use sim::Cylinder;
use tempfile::TempDir;

const GAME: Game = Game { actors: Vec::new, sizes: &[Cylinder { radius: 0.4, height: 1.8 }] };

thread_local! {
    static FOLDER: TempDir = TempDir::new().unwrap();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = FOLDER.with(|folder| folder.path().join("fuzzed.map"));
    std::fs::write(&path, bytes).unwrap();
    let assets = Assets::new(None, Quality::Low).unwrap();
    if let Ok(loaded) =
        (Loader { origin: Origin::File(path), game: &GAME, assets, cache: None }).open()
    {
        assert!(loaded.map.start.0.is_finite());
    }
});
