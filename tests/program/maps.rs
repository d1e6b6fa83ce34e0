use crate::{number, panzer, printed, refuses, report, screenshot};
use std::fs;
use std::process::Command;
use tempfile::TempDir;

fn within(folder: &TempDir, arguments: &str) -> Command {
    let mut command = panzer(arguments);
    command.current_dir(folder).args(["--config-dir", "settings"]);
    command
}

#[test]
fn an_exported_maze_is_won_by_the_autopilot() {
    let folder = TempDir::new().unwrap();
    printed(within(&folder, "map export maze.map --seed 3").output().unwrap());
    let found = report(&mut within(&folder, "check maze.map"));
    assert!(found["kind"] == "map" && found["warnings"] == serde_json::json!([]), "{found}");
    let play = "play operations --map maze.map --autoplay --headless --difficulty easy --size 8x8";
    let end = report(&mut within(&folder, play));
    assert!(end["outcome"] == "won" && number(&end["player"]["kills"]) >= 4.0, "{end}");
}

#[test]
fn the_example_is_won_by_the_autopilot() {
    let end = report(&mut panzer(
        "play operations --map assets/maps/example.map --autoplay --headless --difficulty easy",
    ));
    assert!(end["outcome"] == "won" && end["objectives"] == 2, "{end}");
}

#[test]
fn export_and_setup_keep_a_mappers_work() {
    let folder = TempDir::new().unwrap();
    printed(within(&folder, "map setup editor").output().unwrap());
    let definitions = fs::read_to_string(folder.path().join("editor/Panzerjaeger.fgd")).unwrap();
    assert!(["= func_door :", "= tank_scout :"].iter().all(|it| definitions.contains(it)));
    let example = "editor/maps/example.map";
    assert!(number(&report(&mut within(&folder, &format!("check {example}")))["lights"]) > 0.0);

    let own = [example, "editor/textures/common/water.png"].map(|it| folder.path().join(it));
    own.iter().for_each(|path| fs::write(path, "mine").unwrap());
    printed(within(&folder, "map setup editor").output().unwrap());
    refuses(&mut within(&folder, &format!("map export {example}")), 1, "it exists");
    assert!(own.iter().all(|path| fs::read(path).unwrap() == b"mine"));
}

#[test]
fn a_broken_map_is_refused_with_its_line() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.map"), "\n\n{\n").unwrap();
    for command in ["check", "view --headless", "play operations --headless --map"] {
        refuses(&mut within(&folder, &format!("{command} a.map")), 1, "a.map: line 3");
    }
}

#[test]
fn a_cached_map_plays_and_looks_the_same() {
    let folder = TempDir::new().unwrap();
    fs::copy("assets/maps/example.map", folder.path().join("a.map")).unwrap();
    let play = || {
        within(
            &folder,
            "play operations --map a.map --autoplay --headless --ticks 600 --size 160x120",
        )
    };
    assert!(screenshot(&mut play()) == screenshot(&mut play()));
    assert_eq!(
        folder
            .path()
            .join("settings/cache")
            .read_dir()
            .unwrap()
            .flatten()
            .filter(|it| it.path().extension().is_some_and(|it| it == "bin"))
            .count(),
        1
    );
}
