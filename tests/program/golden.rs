//! Pins what each mode does and shows, so that no refactoring changes the game unnoticed.

use crate::{MODES, panzer, report, screenshot};
use std::fmt::Write;

const FOLDER: &str = "tests/program/golden";

/// The name, the mode with its options, and the tick.
const PICTURES: [(&str, &str, u32); 23] = [
    ("campaign-1", "campaign --seed 1", 420),
    ("campaign-2", "campaign --seed 2 --level 2 --stereo side-by-side", 900),
    ("campaign-3", "campaign --seed 3 --level 3 --quality low", 1500),
    ("campaign-4", "campaign --seed 4 --level 4 --quality ultra", 1800),
    ("operations-briefing", "operations --seed 1", 10),
    ("operations-1", "operations --seed 1 --level 1", 600),
    ("operations-2", "operations --seed 1 --level 2", 1500),
    ("operations-3", "operations --seed 1 --level 3 --quality low", 1500),
    ("operations-4", "operations --seed 1 --level 4", 1500),
    ("operations-5", "operations --seed 1 --level 5 --quality ultra", 1500),
    ("operations-6", "operations --seed 1 --level 6", 2700),
    ("raid-1", "raid --seed 1", 600),
    ("raid-2", "raid --seed 2 --level 2 --quality low", 1200),
    ("raid-3", "raid --seed 3 --level 3 --stereo anaglyph", 900),
    ("deadline-1", "deadline --seed 1", 500),
    ("deadline-2", "deadline --seed 2 --stereo above-below", 1500),
    ("deadline-3", "deadline --seed 3 --quality low", 2400),
    ("arena-1", "arena --seed 1 --quality ultra", 900),
    ("arena-2", "arena --seed 2 --quality low", 1800),
    ("arena-3", "arena --seed 3 --stereo side-by-side", 1300),
    ("command-1", "command --seed 1", 3600),
    ("command-2", "command --seed 2 --bots 3 --quality low", 3000),
    ("command-3", "command --seed 3 --stereo anaglyph", 1200),
];

#[test]
fn state_hashes() {
    let mut table = String::new();
    for mode in MODES.into_iter().chain(["operations"]) {
        for (seed, difficulty) in [(1, "easy"), (2, "normal"), (3, "hard")] {
            let game = format!("{mode} --seed {seed} --difficulty {difficulty}");
            let options = "--autoplay --headless --ticks 14400 --quality low --size 8x8";
            let end = report(&mut panzer(&format!("play {game} {options}")));
            let [outcome, ticks, hash] = ["outcome", "ticks", "state_hash"].map(|key| &end[key]);
            writeln!(table, "{game}: {outcome} at {ticks}, {hash}").unwrap();
        }
    }
    golden::assert_text(format!("{FOLDER}/state_hashes.txt"), &table);
}

#[test]
fn pictures() {
    for (name, game, ticks) in PICTURES {
        let line = format!("play {game} --autoplay --headless --ticks {ticks} --size 320x240");
        golden::assert_picture(format!("{FOLDER}/{name}.png"), &screenshot(&mut panzer(&line)));
    }
}
