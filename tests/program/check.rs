use crate::{number, panzer, printed, refuses, report, screenshot};
use image::{Rgb, RgbImage};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

fn check(path: impl AsRef<Path>) -> Command {
    let mut command = panzer("check");
    command.arg(path.as_ref());
    command
}

fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn png(side: u32) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    let picture = RgbImage::from_pixel(side, side, Rgb([200, 30, 30]));
    picture.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

fn only_warning(found: &Value) -> String {
    assert_eq!(found["warnings"].as_array().unwrap().len(), 1, "{found}");
    found["warnings"][0].as_str().unwrap().replace('\\', "/")
}

#[test]
fn each_kind_of_file_is_read_and_named() {
    for (path, kind) in [
        ("assets/models/scout.glb", "model"),
        ("assets/factory/wall1.png", "picture"),
        ("tests/stored/assignment.toml", "assignment"),
        ("tests/stored/assignment-2.toml", "assignment"),
        ("tests/stored/results.csv", "results"),
        ("tests/stored/settings.toml", "settings"),
    ] {
        assert_eq!(report(&mut check(path)), json!({ "kind": kind, "warnings": [] }));
    }
    let copy = folder_with(&[("Settings.toml.broken-1", b"[display]")]);
    assert_eq!(report(&mut check(copy.path().join("Settings.toml.broken-1")))["kind"], "settings");
    let music = report(&mut check("tests/sounds/min-block.flac"));
    assert_eq!((&music["kind"], number(&music["seconds"])), (&json!("music"), 2.0));
    let said = printed(check("tests/stored/assignment.toml").output().unwrap());
    assert!(said.contains("right (3): Ant | Scarabée | Μέλισσα"), "{said}");
}

#[test]
fn a_file_that_cannot_be_used_gets_one_line_and_status_1() {
    for name in ["a.glb", "a.PNG", "a.mp3", "a.xm", "a.toml", "settings.toml", "a.docx"] {
        let folder = folder_with(&[(name, b"<html>")]);
        refuses(&mut check(folder.path().join(name)), 1, name);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "it only reads");
    }
    refuses(&mut check("absent.ogg"), 1, "cannot read absent.ogg");
}

#[test]
fn a_folder_is_loaded_as_every_mode_would() {
    let folder = folder_with(&[("factory/wall1.png", &png(8)), ("factory/wal2.png", &png(8))]);
    let found = report(&mut check(&folder));
    assert_eq!(found["kind"], "assets");
    assert!(only_warning(&found).ends_with("did you mean factory/wall2.png?"));
    for name in ["bunker/cap.png", "raid/keep/yard.png", "sounds/launch.ogg", "music/depot.mp3"] {
        refuses(
            &mut check(folder_with(&[(name, b"<html>")]).path()),
            1,
            name.rsplit('/').next().unwrap(),
        );
    }
    refuses(&mut check(folder_with(&[("hud/icons.png", &png(5))]).path()), 1, "must divide evenly");
}

#[test]
fn assets_beside_the_settings_need_no_option() {
    let picture = |option: &str, folder: &Path| {
        screenshot(
            panzer("play campaign --headless --ticks 1 --size 160x120").arg(option).arg(folder),
        )
    };
    let own = folder_with(&[("assets/factory/ground.png", &png(8))]);
    let idle = folder_with(&[("assets/notes.txt", b"")]);
    let replaced = picture("--config-dir", own.path());
    assert!(replaced == picture("--assets", &own.path().join("assets")));
    assert!(replaced != picture("--config-dir", idle.path()));
}
