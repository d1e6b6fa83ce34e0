use crate::{number, panzer, printed, report, screenshot};
use raster::Backend;
use serde_json::Value;

fn hashes(run: &Value) -> Vec<&str> {
    let scenes = run["scenes"].as_array().unwrap();
    scenes.iter().map(|scene| scene["frame_hash"].as_str().unwrap()).collect()
}

#[test]
fn every_back_end_and_thread_count_draws_the_same_frames() {
    let scenes: String =
        panzerjaeger::app::bench::scene_names().map(|name| format!(" --scene {name}")).collect();
    let mut seen = Vec::new();
    for quality in ["medium", "high"] {
        let options = format!("--sweep --threads 2 --frames 8 --size 331x203 --quality {quality}");
        let run = report(&mut panzer(&format!("bench {options} {scenes}")));
        let sweep = run["sweep"].as_array().unwrap();
        assert_eq!(sweep.len(), 2 * Backend::available().count());
        for row in sweep {
            assert_eq!(hashes(row), hashes(&run), "{quality}, {} x{}", row["simd"], row["threads"]);
        }
        for hash in hashes(&run) {
            assert!(!seen.contains(&hash.to_owned()), "two scenes or qualities look the same");
            seen.push(hash.to_owned());
        }
    }
}

#[test]
fn the_hash_covers_every_frame_of_a_fight_and_culling_leaves_it_alone() {
    let run = |options: &str| {
        let scenes = "bench --scene campaign --scene campaign-worst --size 160x120";
        report(&mut panzer(&format!("{scenes} {options}")))
    };
    let (culled, whole) = (run("--frames 300"), run("--frames 300 --culling off"));
    assert_eq!(hashes(&culled), hashes(&whole));
    assert!(number(&culled["scenes"][0]["triangles"]) < number(&whole["scenes"][0]["triangles"]));
    assert_ne!(hashes(&culled), hashes(&run("--frames 299")));
}

#[test]
fn a_full_frame_is_two_ticks_with_sound_and_scaling() {
    let bench = "bench --scene campaign --size 160x120 --quality low";
    let [full, plain] = ["--full --frames 20", "--frames 40"].map(|more| format!("{bench} {more}"));
    assert!(screenshot(&mut panzer(&full)) == screenshot(&mut panzer(&plain)));
    let [full, plain] = [full, plain].map(|options| report(&mut panzer(&options)));
    for stage in ["sound", "scaling"] {
        let time = |run: &Value| number(&run["scenes"][0]["stages_ms"][stage]);
        assert!(time(&full) > time(&plain), "{stage}");
    }
}

#[test]
fn a_whole_run_has_a_score_and_can_be_compared_with() {
    let mut run = report(&mut panzer("bench --frames 3 --size 160x120 --threads 2"));
    assert_eq!((&run["size"], &run["quality"]), (&"160x120".into(), &"high".into()));
    assert_eq!((&run["threads"], &run["simd"]), (&2.into(), &Backend::best().name().into()));
    assert!(number(&run["score"]) > 0.0 && run["version"].is_string() && run["cpu"].is_string());
    for scene in run["scenes"].as_array().unwrap() {
        let [median, p99] = ["median_ms", "p99_ms"].map(|key| number(&scene[key]));
        let pixels = number(&scene["stages_ms"]["pixels"]);
        assert!(0.0 < pixels && pixels < median && median <= p99, "{scene}");
    }

    run["scenes"][0]["median_ms"] = 1234.5.into();
    let saved = format!("\u{feff}{run:#}\r\n");
    let wide = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [wide, saved.into_bytes()] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let mut again = panzer("bench --scene campaign --frames 3 --size 160x120 --compare");
        let table = printed(again.arg(file.path()).output().unwrap());
        let row = table.lines().last().unwrap();
        assert!(
            row.starts_with("campaign") && row.contains("1234.50") && row.ends_with("same"),
            "{row}"
        );
    }
}

#[test]
fn a_run_that_the_first_release_saved_can_be_compared_with() {
    let line = "bench --scene fill --frames 1 --size 64x48 --compare tests/stored/bench.json";
    let table = printed(panzer(line).output().unwrap());
    let row = table.lines().last().unwrap();
    assert_eq!(row.split_whitespace().take(2).collect::<Vec<_>>(), ["fill", "0.02"], "{row}");
}
