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
        assert_eq!(number(&sweep[0]["speedup"]), 1.0);
        assert!(
            (number(&sweep[1]["speedup"]) - 2.0 * number(&sweep[1]["efficiency"])).abs() < 1e-9
        );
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
    let mut run = report(&mut panzer("bench --frames 3 --size 160x120 --threads 2 --score-time 0"));
    assert_eq!((&run["size"], &run["quality"]), (&"160x120".into(), &"high".into()));
    assert_eq!((&run["threads"], &run["simd"]), (&2.into(), &Backend::best().name().into()));
    assert!(number(&run["score"]) > 0.0 && run["version"].is_string() && run["cpu"].is_string());
    for scene in run["scenes"].as_array().unwrap() {
        let [median, p99] = ["median_ms", "p99_ms"].map(|key| number(&scene[key]));
        let pixels = number(&scene["stages_ms"]["pixels"]);
        assert!(0.0 < pixels && pixels < median && median <= p99, "{scene}");
        let mut times = Vec::from_iter(scene["frame_ms"].as_array().unwrap().iter().map(number));
        times.sort_by(f64::total_cmp);
        assert_eq!(
            times,
            ["min_ms", "median_ms", "slowest_1_percent_ms"].map(|it| number(&scene[it]))
        );
        assert!((3.0 * number(&scene["mean_ms"]) - times.iter().sum::<f64>()).abs() < 1e-6);
    }
    for headline in ["one_thread", "all_threads", "game"] {
        let rounds = run["scores"][headline]["rounds"].as_array().unwrap();
        assert!(rounds.len() == 3 && rounds.contains(&run["scores"][headline]["points"]));
    }
    assert_eq!(run["score"], run["scores"]["all_threads"]["points"]);
    assert!(number(&run["machine"]["cores"]) >= 1.0 && number(&run["machine"]["memory_mb"]) > 16.0);
    assert!(run["machine"]["compiler"].as_str().unwrap().starts_with("rustc 1."));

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

#[test]
fn a_comparison_names_every_option_that_differs() {
    let (folder, bench) = (tempfile::tempdir().unwrap(), "bench --scene fill");
    let (saved, plain) = (folder.path().join("plain.json"), "--size 32x24 --frames 2 --threads 2");
    std::fs::write(&saved, report(&mut panzer(&format!("{bench} {plain}"))).to_string()).unwrap();
    let differences = |options: &str| {
        let mut again = panzer(&format!("{bench} {options} --compare"));
        let table = printed(again.arg(&saved).output().unwrap());
        let line = |start| table.lines().find_map(|it| it.strip_prefix(start)).unwrap_or_default();
        let mut names =
            Vec::from_iter(line("They differ in: ").split_terminator(", ").map(String::from));
        // The clock changes by itself.
        names.retain(|name| name != "clock-mhz");
        assert!(names.is_empty() || line("Then:").trim() != line("Now:").trim(), "{table}");
        names
    };
    assert!(differences(plain).is_empty());
    assert_eq!(differences("--size 32x25 --frames 3 --threads 1"), ["threads", "size", "frames"]);
    let options = "--bump off,--culling off,--stereo anaglyph,--full,--quality low,--swap-eyes,\
        --stereo-depth 0.5,--screen-size 30,--screen-distance 30,--blank-band 2,--preset 1080p";
    for option in options.split(',') {
        let name = option[2..].split(' ').next().unwrap();
        assert_eq!(differences(&format!("{plain} {option}")), [name]);
    }
}

#[test]
fn a_loop_finds_the_known_frames_and_its_scores_stand_under_their_own_settings() {
    let text = printed(panzer("bench --loop 0 --size 1280x720 --quality low").output().unwrap());
    assert!(text.contains("90 frames were checked") && text.contains("All were right"), "{text}");
    assert!(text.contains("Scores, always at 640x480, bilinear"), "{text}");
    assert!(!text.contains("1280x720") && !text.contains("low quality"), "{text}");
}
