//! A war dance in six-eight, in G Dorian: flute and shawm over harp, drone and drums, and a chant
//! under the tower's bell.

use crate::music::song::{Part, Song, Style};
use crate::music::{percussion, pitched};

const FLUTE: Part = Part::new(&pitched::FLUTE, -19.5, 15);
const SHAWM: Part = Part::new(&pitched::SHAWM, -21.0, -15);
const HORN: Part = Part::new(&pitched::HORN, -23.0, 30);
const CHANT: Part = Part::new(&pitched::CHOIR, -19.0, 0);
const CHOIR: Part = Part::new(&pitched::CHOIR, -30.0, 0).lowest("a3");
const DRONE: Part = Part::new(&pitched::STRINGS, -29.0, 25).lowest("d2");
const FIDDLES: Part = Part::new(&pitched::SPICCATO, -28.0, 45).lowest("bb3");
const HARP: Part = Part::new(&pitched::HARP, -25.0, -45).lowest("c3");
const BASS: Part = Part::new(&pitched::DEEP_BASS, -20.0, 0).lowest("f1");
const DRUM: Part = Part::new(&percussion::WAR_DRUM, -19.0, 0);
const TABOR: Part = Part::new(&percussion::TOM, -26.0, -25).lowest("d3");
const SNARE: Part = Part::new(&percussion::FIELD_DRUM, -28.0, 20);
const TAMBOURINE: Part = Part::new(&percussion::JINGLES, -33.0, 50);
const BELL: Part = Part::new(&percussion::TOWER_BELL, -24.0, -30);
const CYMBAL: Part = Part::new(&percussion::CRASH, -29.0, 30);

const DANCE_CHORDS: &str =
    "Gm | Gm | F | Dm | Gm | C | Bb | Dm | Gm | Gm | F | C | Bb | C | Dm | Gm";
const DANCE: &str = "g4:4 d5:2 d5:3 c5:1 bb4:2 | a4:2 bb4 c5 d5:6 |
     c5:4 a4:2 f4 a4 c5 | a4:3 g4:1 f4:2 d4:6 |
     g4:4 d5:2 d5:3 c5:1 d5:2 | e5:4 g5:2 e5 d5 c5 |
     d5:4 f5:2 d5 c5 bb4 | a4:10 r:2 |
     g4:4 d5:2 d5:3 c5:1 bb4:2 | a4:2 bb4 c5 d5:4 g5:2 |
     a5:4 f5:2 c5 f5 a5 | g5:3 f5:1 e5:2 c5:6 |
     d5:2 f5 d5 bb4:4 d5:2 | e5:2 g5 e5 c5:4 bb4:2 |
     a4:3 bb4:1 a4:2 f4:4 a4:2 | g4:10 r:2";
/// Mostly in contrary motion to the dance.
const TENOR: &str = "bb3:12 | d4:6 bb3 | a3 c4 | d4 f4 | d4 bb3 | c4 e4 | f4 d4 | d4:4 e4:2 f4:6 |
     g4:6 d4 | d4 bb3 | a3 c4 | e4 g4 | f4 d4 | c4 e4 | d4 a3 | bb3:10 r:2";
const REFRAIN_CHORDS: &str = "Bb | F | C | Gm | Bb | F | Eb | D";
const REFRAIN: &str = "f5:6 f5:2 g5 f5 | c5:4 a4:2 c5:6 | e5:6 e5:2 f5 e5 | d5:4 bb4:2 g4 bb4 d5 |
     f5:6 bb5:2 a5 g5 | a5:4 f5:2 c5:4 f5:2 | g5:3 f5:1 eb5:2 bb4 eb5 g5 | f#5:6 d5:4 r:2";

pub fn song() -> Song {
    let style =
        Style { sixteenths_per_bar: 12, gain: -1.2, ..Style::new("Moss and Mortar", 138, 2.6) };
    let mut song = Song::new(style);

    song.section("Gm | Gm | F | Gm")
        .play(BELL, "g4:24 d4")
        .play(DRONE, "g2:48")
        .play(DRONE, "d3:48");
    song.play(HARP.louder(2.0), "1:2! 5 8 10 8 5").play(BASS, "1:12").beat(DRUM, "x..... ....o.");
    song.bars(3, 4).swell(-6.0, 0.0).beat(TABOR, "x.o.o. x.ooo.");

    song.section(DANCE_CHORDS).play(FLUTE, DANCE).play(HARP, "1:2! 5 8 10 8 5").play(DRONE, "5:12");
    song.play(BASS, "1:6 1:4 5:2")
        .beat(DRUM.louder(-1.0), "x..... ...... x..... o...o.")
        .beat(TABOR, "x...o. x.o.o.");
    song.bars(9, 16).beat(TAMBOURINE, "...... x...o.").hold(CHOIR.louder(-2.0));
    fill(&mut song, 16);

    refrain(&mut song);
    song.bars(1, 8).play(SHAWM, REFRAIN);

    song.section(DANCE_CHORDS)
        .play(SHAWM, DANCE)
        .play(HORN, TENOR)
        .play(FIDDLES, "r:2 * *? r * *?");
    full_drums(&mut song);
    song.bars(9, 16).play(HARP, "1:1 5 8 10 12:2 10 8 5");
    fill(&mut song, 16);

    // The chant is the dance's opening, four times as slow.
    song.section("Gm | Gm | Eb | Bb | Cm | Gm | Dsus | D | Gm | Gm | Eb | Bb | Cm | Eb | Dsus | D");
    song.play(
        CHANT,
        "g3:12 | d4 | eb4 | d4:6 bb3 | c4:8 eb4:4 | d4:6 bb3 | a3:12 | ~ |
         g4 | d4:6 g4 | bb4:12 | f4:6 d4 | eb4:8 g4:4 | bb4:6 g4 | a4:12 | ~:6 f#4",
    );
    song.play(BELL, "g4:48 c4:24 d4")
        .play(DRONE.louder(3.0), "1:12")
        .play(BASS.louder(-1.0), "1:12");
    song.play(HARP, "1:2 5 8 9 10 12 | 15:4 12:2 10:4 8:2")
        .beat(DRUM.louder(-2.0), "x...o. ......");
    song.bars(9, 16).play(
        FLUTE.louder(-4.0),
        "r:6 bb4:2 c5 d5 | g5:12 | r:6 g5:2 f5 eb5 | d5:12 |
         r:6 c5:2 d5 eb5 | g5:6 eb5 | d5:12 | ~",
    );
    song.swell(-10.0, 0.0).beat(SNARE, "x.o.rr x.o.o.").beat(TABOR, "x.o.o.");
    fill(&mut song, 16);

    refrain(&mut song);
    song.bars(1, 8).play(FLUTE, REFRAIN).play(HORN.octave(-1), REFRAIN);

    song.section(DANCE_CHORDS)
        .play(SHAWM.louder(-1.0), DANCE)
        .play(FLUTE.octave(1).louder(-6.0), DANCE);
    song.play(HORN, TENOR).hold(CHOIR).play(HARP, "1:2! 5 8 10 8 5").play(BELL, "g4:96");
    full_drums(&mut song);
    fill(&mut song, 16);
    song
}

fn refrain(song: &mut Song) {
    song.section(REFRAIN_CHORDS)
        .hold(CHOIR)
        .play(FIDDLES.lowest("f3").louder(2.0), "1:2! 5 8 10! 8 5");
    full_drums(song);
    fill(song, 8);
}

fn full_drums(song: &mut Song) {
    song.play(BASS, "1:4! 1:2 5:4 8:2").play(CYMBAL, "c4:96").beat(DRUM, "x..... o...o.");
    song.beat(SNARE, "..o.o. X...rr x.o.o. X.ooo.").beat(TAMBOURINE, "x.o.o. X.o.oo");
}

fn fill(song: &mut Song, bar: u32) {
    song.bars(bar, bar).play(TABOR.louder(2.0), "r:4 g3:1 g3 d3:2! d3:1 d3 g2 g2");
}
