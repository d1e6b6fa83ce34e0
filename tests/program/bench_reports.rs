//! `panzer bench --report`, on saved runs of each format.

use crate::{panzer, printed, refuses};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};

/// With a score and a sweep, as the first release saved it, and as this one does.
const FIRST: &str = "tests/stored/bench-whole.json";
const SECOND: &str = "tests/stored/bench-2.json";

fn read(path: &str) -> Value {
    serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

fn edited(folder: &Path, name: &str, edit: impl FnOnce(&mut Value)) -> PathBuf {
    let (mut run, path) = (read(SECOND), folder.join(name));
    edit(&mut run);
    fs::write(&path, run.to_string()).unwrap();
    path
}

fn report_on(runs: &[&Path], options: &str) -> String {
    printed(panzer(&format!("bench {options} --report")).args(runs).output().unwrap())
}

fn rows(runs: &[&Path]) -> Vec<Vec<String>> {
    let text = report_on(runs, "--format csv");
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

fn cells<'a>(rows: &'a [Vec<String>], section: &str, measure: &str) -> &'a [String] {
    let row = rows.iter().find(|row| row[0].starts_with(section) && row[1] == measure);
    &row.unwrap_or_else(|| panic!("no {section}, {measure} in {rows:?}"))[2..]
}

/// Whether `whole` has all that `part` has.
fn holds(whole: &Value, part: &Value) -> bool {
    match part {
        Value::Object(keys) => keys.iter().all(|(key, part)| holds(&whole[key], part)),
        Value::Array(items) => items.iter().enumerate().all(|(at, part)| holds(&whole[at], part)),
        Value::Number(part) => (crate::number(whole) - part.as_f64().unwrap()).abs() < 1e-9,
        _ => whole == part,
    }
}

#[test]
fn runs_of_every_format_open_whole() {
    let paths = ["tests/stored/bench.json", FIRST, SECOND];
    let again = crate::report(panzer("bench --report").args(paths));
    for (index, path) in paths.into_iter().enumerate() {
        assert!(holds(&again["runs"][index], &read(path)), "{path}");
    }
}

#[test]
fn an_old_run_is_compared_in_its_score_scenes_and_sweep() {
    let (rows, old) = (rows(&[FIRST.as_ref(), SECOND.as_ref()]), read(FIRST));
    let rounded = |value: &Value, decimals| format!("{:.*}", decimals, crate::number(value));
    assert_eq!(rows[0][2], "bench-whole");
    assert_eq!(cells(&rows, "Scores", "All threads")[0], rounded(&old["score"], 1));
    assert_eq!(cells(&rows, "Scores", "Game")[0], "");
    assert_eq!(cells(&rows, "Median", "campaign")[0], rounded(&old["scenes"][0]["median_ms"], 3));
    assert_eq!(cells(&rows, "In the runs that record", "bump"), ["", "on"]);
    assert_eq!(cells(&rows, "Sweep: speed-up", "sse2, 1 thread"), ["1.00", "1.00"]);
}

#[test]
fn a_sweep_gives_speed_up_and_efficiency_and_scores_of_other_work_get_no_ratio() {
    let folder = tempfile::tempdir().unwrap();
    let other = edited(folder.path(), "other.json", |run| {
        let row = |threads, times: [f64; 2]| {
            let scene = |name, ms| json!({"name": name, "median_ms": ms, "p99_ms": ms});
            let scenes = [scene("fill", times[0]), scene("blend", times[1])];
            json!({"simd": "neon", "threads": threads, "scenes": scenes})
        };
        run["sweep"] = json!([row(1, [8.0, 9.0]), row(8, [2.0, 1.0])]);
        run["workload"] = 2.into();
    });
    let rows = rows(&[SECOND.as_ref(), &other]);
    assert_eq!(cells(&rows, "Sweep: speed-up", "neon, 8 threads"), ["", "6.00"]);
    assert_eq!(cells(&rows, "Sweep: efficiency", "neon, 8 threads"), ["", "75"]);
    let table = report_on(&[SECOND.as_ref(), &other], "");
    let games = Vec::from_iter(table.lines().filter(|line| line.starts_with("  Game ")));
    assert!(games.len() == 2 && games.iter().all(|line| !line.contains('x')), "{table}");
}

#[test]
fn text_from_a_file_stays_text_in_every_format() {
    let (folder, text) =
        (tempfile::tempdir().unwrap(), "=1+1,\"Ж\" | <b>&*x*\u{1b}[2J\n\u{ffff};@A1");
    let run = edited(folder.path(), "run.json", |run| {
        for place in ["/label", "/cpu", "/date", "/machine/os", "/scenes/0/name", "/sweep/0/simd"] {
            *run.pointer_mut(place).unwrap() = text.into();
        }
    });
    let runs = [&run, Path::new(FIRST)];
    let rows = rows(&runs);
    assert_eq!(rows[0][2], "'=1+1,\"Ж\" | <b>&*x* [2J \u{ffff}; @A1");
    assert!(rows.iter().flatten().all(|cell| !cell.starts_with('=')));
    assert!(!report_on(&runs, "").contains('\u{1b}'));
    let markdown = report_on(&runs, "--format markdown");
    assert!(markdown.contains(r"\| \<b\>\&\*x\*") && !markdown.contains("<b>"));

    let [svg, png] = ["chart.svg", "chart.PNG"].map(|name| folder.path().join(name));
    let mut charts = panzer("bench --report");
    printed(charts.args(runs).arg("--chart").arg(&svg).arg("--chart").arg(&png).output().unwrap());
    let svg = fs::read_to_string(svg).unwrap();
    assert!(svg.contains(">=1+1,\"Ж\" | &lt;b&gt;&amp;*x* [2J ;@A1</text>"));
    assert!(!svg.contains("<b>") && !svg.contains(['\u{1b}', '\u{ffff}']) && !svg.contains("NaN"));
    let png = image::open(png).unwrap().into_rgb8();
    assert!(svg.contains(&format!(r#"width="{}" height="{}""#, png.width(), png.height())));
    assert!(png.pixels().filter(|pixel| pixel.0 == [0xff, 0xc0, 0x44]).count() > 20_000);
}

#[test]
fn a_run_with_impossible_figures_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (place, value) in [
        ("/scenes/0/median_ms", json!(0)),
        ("/scores/game/points", json!(-1)),
        ("/sweep/0/threads", json!(0)),
        ("/sweep/0/scenes", json!([])),
        ("/threads", json!("many")),
    ] {
        let run = edited(folder.path(), "odd.json", |run| *run.pointer_mut(place).unwrap() = value);
        refuses(panzer("bench --report").arg(run), 1, "odd.json");
    }
}
