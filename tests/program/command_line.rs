use crate::{MODES, panzer, printed, refuses, report};
use raster::Backend;

#[test]
fn wrong_usage_gets_one_line_and_status_2() {
    for (arguments, words) in [
        ("--sise 640x480", "'--size'"),
        ("--size 0x0", "1 to 8192"),
        ("--size 100000x100000", "1 to 8192"),
        ("--size 640", "1280x720"),
        ("--threads 0", "1 to 256"),
        ("--quality best", "low, medium, high"),
        ("--stereo-depth NaN", "0 to 1"),
        ("dance", "dance"),
        ("play", "<MODE>"),
        ("play chess", "campaign"),
        ("play campaign --level 5", "1 to 4"),
        ("play campaign --seed soon", "give a number"),
        ("--seed 1 bench", "play MODE"),
        ("view", "<FILE>"),
        ("bench --scene nowhere", "campaign-worst"),
        ("bench --frames 0", "1 to 100000"),
        ("bench --watch --headless", "--headless"),
        ("bench --loop soon", "10m"),
        ("bench --loop 10 --scene fill", "--scene"),
        ("bench --chart chart.jpg", ".png or .svg"),
        ("bench --format csv", "--report"),
        ("bench --report a.json --sweep", "--sweep"),
    ] {
        refuses(&mut panzer(arguments), 2, words);
    }
}

#[test]
fn an_option_that_the_mode_would_not_heed_is_wrong_usage() {
    for (arguments, words) in [
        ("--bots 3", "`play arena` or `play command`"),
        ("play campaign --bots 3", "`play arena` or `play command`"),
        ("play raid --set time=night", "`play arena` or `play command`"),
        ("play raid --level 4", "1 to 3"),
        ("play deadline --level 2", "only one level"),
        ("play arena --guide", "`play command`"),
        ("play arena --continue", "`play campaign` or `play operations` or `play raid`"),
        ("play command --guide --autoplay", "--autoplay"),
        ("play command --guide --bots 0", "needs a bot"),
    ] {
        refuses(panzer(arguments).args(["--headless", "--ticks", "0"]), 2, words);
    }
}

#[test]
fn every_mode_takes_a_seed_a_difficulty_and_level_1() {
    let play = "play --headless --ticks 0 --quality low --seed 5 --level 1 --difficulty hard";
    for mode in MODES {
        let start = report(panzer(play).arg(mode));
        assert_eq!([&start["seed"], &start["level"]], [5, 1], "{mode}");
    }
}

#[test]
fn a_failure_gets_one_line_and_status_1() {
    for (arguments, words) in [
        ("view missing.glb --headless", "missing.glb"),
        ("view Cargo.toml --headless", "not a glTF"),
        ("view src --headless", "not a file"),
        ("--headless --assets missing", "--assets"),
        ("--headless --ticks 0 --screenshot missing/frame.png", "missing/frame.png"),
        ("bench --compare Cargo.toml", "bench --json"),
        ("bench --report tests/stored/bench.json missing.json", "missing.json"),
    ] {
        refuses(&mut panzer(arguments), 1, words);
    }
    refuses(panzer("view --headless").arg("two\nlines.glb"), 1, "two lines.glb");
}

#[cfg(unix)]
#[test]
fn a_screenshot_that_does_not_fit_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("frame.png");
    std::fs::write(&path, "old").unwrap();
    let viewer = panzer("view tests/models/front.gltf --headless --screenshot");
    // A limit on the size of files fails a write as a full disk does.
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$@\"", "sh"]);
    refuses(shell.arg(viewer.get_program()).args(viewer.get_args()).arg(&path), 1, "cannot save");
    assert_eq!(std::fs::read(&path).unwrap(), b"old");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_back_end_that_the_processor_lacks_is_answered_with_those_it_has() {
    let names: Vec<_> = Backend::available().map(Backend::name).collect();
    let lacking = if names.contains(&"neon") { "avx2" } else { "neon" };
    refuses(panzer("bench --simd").arg(lacking), 1, &names.join(", "));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_points_to_the_bench() {
    for arguments in ["", "play campaign", "view assets/models/scout.glb", "bench --watch"] {
        refuses(&mut panzer(arguments), 1, "`panzer bench`");
    }
}

#[test]
fn the_manual_names_every_option() {
    let manual = concat!(
        include_str!("../../docs/command-line.md"),
        include_str!("../../docs/benchmark.md")
    );
    for command in ["play", "join", "view", "bench"] {
        let help = printed(panzer(command).arg("--help").output().unwrap());
        let options: Vec<_> =
            help.split_whitespace().filter(|word| word.starts_with("--")).collect();
        assert!(options.contains(&"--size"));
        for option in options.iter().map(|option| option.trim_end_matches([']', ','])) {
            assert!(manual.contains(&format!("`{option}")), "the manual lacks {option}");
        }
    }
}
