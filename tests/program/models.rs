//! Holds the table of files and parts in `docs/models.md` to the game.

use crate::{MODES, panzer};
use std::collections::BTreeMap;
use std::fs;

/// The parts that it lists for each file, by its path without an ending.
fn listed() -> BTreeMap<String, Vec<&'static str>> {
    let page = include_str!("../../docs/models.md");
    let section = page.split("## ").find(|it| it.starts_with("Files and parts")).unwrap();
    let mut listed = BTreeMap::new();
    for row in section.lines().filter(|line| line.starts_with("| `")) {
        let quoted = |column| row.split('|').nth(column).unwrap().split('`').skip(1).step_by(2);
        for path in quoted(1).flat_map(|folder| quoted(2).map(move |it| format!("{folder}/{it}"))) {
            listed.insert(path, quoted(3).collect());
        }
    }
    listed
}

#[test]
fn every_model_is_listed_with_parts_that_it_has() {
    let mut listed = listed();
    for entry in walkdir::WalkDir::new("assets") {
        let path = entry.unwrap().path().to_str().unwrap().replace('\\', "/");
        let Some(stem) = path.strip_suffix(".glb") else { continue };
        let parts = listed.remove(&stem["assets/".len()..]);
        let model = gltf::Gltf::open(&path).unwrap();
        for part in parts.unwrap_or_else(|| panic!("docs/models.md does not list {path}")) {
            assert!(model.nodes().any(|node| node.name() == Some(part)), "{path} has no {part}");
        }
    }
    assert!(listed.is_empty(), "{listed:?} do not exist");
}

#[test]
fn every_mode_plays_with_one_triangle_for_each_model_and_misses_only_listed_parts() {
    let (listed, folder) = (listed(), tempfile::tempdir().unwrap());
    for stem in listed.keys() {
        let path = folder.path().join(format!("{stem}.obj"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3").unwrap();
    }
    for mode in MODES {
        let mut play =
            panzer("play --headless --autoplay --ticks 600 --quality low --size 160x120");
        let output = play.arg(mode).arg("--assets").arg(folder.path()).output().unwrap();
        let warnings = String::from_utf8(output.stderr).unwrap().replace('\\', "/");
        assert!(output.status.success() && !warnings.is_empty(), "{mode}: {warnings}");
        for warning in warnings.lines() {
            let (path, parts) = warning.split_once(".obj: it has no part named ").expect(warning);
            let (_, known) = listed.iter().find(|(stem, _)| path.ends_with(*stem)).unwrap();
            assert!(parts.split(", ").all(|part| known.contains(&part)), "{warning}");
        }
    }
}
