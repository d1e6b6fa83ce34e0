//! The Landship's march, in F sharp Phrygian. It is in seven-eight, so that it lurches like a track
//! with a shoe missing.

use crate::music::song::{Part, Song, Style};
use crate::music::{percussion, pitched};

const TROMBONES: Part = Part::new(&pitched::BRASS, -19.5, -10);
const TRUMPETS: Part = Part::new(&pitched::BRASS, -20.5, 15);
const STABS: Part = Part::new(&pitched::BRASS, -28.0, 40).lowest("c#4");
const HORN: Part = Part::new(&pitched::HORN, -23.0, 30);
const LEAD: Part = Part::new(&pitched::LEAD_GUITAR, -21.0, 10).echo(4);
const CHOIR: Part = Part::new(&pitched::CHOIR, -28.5, 0).lowest("a3");
const GEARS: Part = Part::new(&pitched::SPICCATO, -27.0, 50).lowest("e3");
const CHUG: Part = Part::new(&pitched::CHUG, -23.5, -50).lowest("e1");
const GUITAR: Part = Part::new(&pitched::POWER_CHORD, -25.0, -50).lowest("e1");
const BASS: Part = Part::new(&pitched::BASS_GUITAR, -20.5, 0).lowest("e1");
const KICK: Part = Part::new(&percussion::KICK, -18.5, 0).lowest("bb3");
const DRUM: Part = Part::new(&percussion::WAR_DRUM, -22.0, 0);
const SNARE: Part = Part::new(&percussion::SNARE, -21.5, 0).lowest("a3");
const TRACKS: Part = Part::new(&percussion::FIELD_DRUM, -31.0, 30).lowest("g3");
const HAMMER: Part = Part::new(&percussion::ANVIL, -27.0, 45).lowest("f#5");
const STEAM: Part = Part::new(&percussion::STEAM, -29.0, -55).lowest("g3");
const TIMPANI: Part = Part::new(&percussion::TIMPANI, -22.0, -15).lowest("f#2");
const BELL: Part = Part::new(&percussion::TOWER_BELL, -25.0, -30);
const CRASH: Part = Part::new(&percussion::CRASH, -27.0, 30).lowest("a3");

const RIFF: &str = "f#1:2! f#1:1 f#1 f#1:2! f#1:1 f#1 g1:2! f#1 c2 |
     f#1:2! f#1:1 f#1 f#1:2! f#1:1 f#1 a1:2! g1 e1";
const GRIND: &str = "1:2! 1:1 1 1:2! 1:1 1 1:2! 1 1";
const COGS: &str = "8:1! 5 1 5 8! 5 1 5 10! 8 5 10 8 5";

const MARCH_CHORDS: &str = "F#m | F#m | G | F#m | F#m | A | G | C#";
const MARCH: &str = "f#3:6 f#3:2 c#4:6 | d4:4 c#4 a3:2 b3 c#4 | d4:6 b3:2 g3:6 | a3:4 g3 f#3:6 |
     f#3:6 f#3:2 c#4:6 | e4:4 c#4 a3:2 c#4 e4 | g4:6 d4:2 b3:6 | c#4:4 g#3 e#3:2 g#3 c#4";
const BROADSIDE_CHORDS: &str = "D | Bm | F#m | F#m | D | Bm | G | C#7";
const BROADSIDE: &str = "a4:8 d5:2 e5 f#5 | f#5:4 d5 b4:6 | c#5:8 a4:2 b4 c#5 | f#4:14 |
     a4:8 d5:2 e5 f#5 | b5:4 f#5 d5:6 | g5:4 d5 b4:2 d5 g5 | g#5:4 e#5 c#5:6";
const BROADSIDE_TENOR: &str = "f#4:14 | d4:8 f#4:6 | a4:8 f#4:6 | c#4:4 a3 c#4:2 d4 e4 |
     f#4:14 | d4:8 b3:6 | b3:8 d4:6 | e#4:8 g#4:6";

pub fn song() -> Song {
    let style = Style { sixteenths_per_bar: 14, gain: -0.7, ..Style::new("Dreadnought", 120, 1.9) };
    let mut song = Song::new(style);

    riff(&mut song);
    march(&mut song);
    song.bars(1, 8).play(TROMBONES, MARCH);
    march(&mut song);
    song.bars(1, 8).play(TRUMPETS.octave(1), MARCH).play(HORN, MARCH).play(GEARS, COGS);
    broadside(&mut song);
    riff(&mut song);
    song.bars(1, 4).play(STABS.louder(3.0), "*:2 r:12 | *:2 r *:2 r:8");

    // The engine room: the march's opening climbs by minor thirds as the pressure builds.
    song.section("F#m | F#m | Am | Am | Cm | Cm | D | C#7").play(CRASH, "c4:112");
    song.play(
        LEAD,
        "f#4:6 f#4:2 c#5:6 | d5:4 c#5 a4:6 | a4:6 a4:2 e5:6 | f5:4 e5 c5:6 |
         c5:6 c5:2 g5:6 | ab5:4 g5 eb5:6 | d5:4 f#5 a5:6 | g#5:8 e#5:2 c#5 b4",
    );
    song.play(BASS, "1:8 1:6").play(STEAM.louder(2.0), "r:8 c4:6").play(TIMPANI, "1:4 1:4? 1:6");
    song.beat(HAMMER, "x... o... x.o.o.").swell(-2.0, 3.0).play(GEARS, COGS);
    song.bars(5, 8).swell(-7.0, 0.0).play(CHUG, GRIND).hold(CHOIR).beat(KICK, "x.");
    song.bars(7, 8).swell(-12.0, -1.0).beat(SNARE, "x");

    march(&mut song);
    song.bars(1, 8).play(TROMBONES.louder(-2.0), MARCH).play(LEAD.octave(1).louder(-1.0), MARCH);
    song.hold(CHOIR).play(BELL, "f#4:56");
    broadside(&mut song);
    song.bars(1, 8).play(LEAD.louder(-6.0), BROADSIDE);
    song
}

fn riff(song: &mut Song) {
    song.section("F#m | F#m | F#m | F#m").play(CHUG.louder(1.0), RIFF).play(BASS, RIFF);
    song.play(BELL, "f#4:28 c4").play(STEAM, "r:22 c4:6");
    drums(song, 4);
}

/// The accompaniment only: the tune changes hands each time.
fn march(song: &mut Song) {
    song.section(MARCH_CHORDS).play(CHUG, GRIND).play(BASS, GRIND).play(STEAM, "r:50 c4:6");
    drums(song, 8);
}

fn broadside(song: &mut Song) {
    song.section(BROADSIDE_CHORDS).play(TRUMPETS, BROADSIDE).play(HORN, BROADSIDE_TENOR);
    song.hold(CHOIR).play(GUITAR, "1:8 1:6").play(BASS, "1:2! 1 1 1 8! 5 1");
    drums(song, 8);
}

/// For a section of `bars`, with a fill in the last.
fn drums(song: &mut Song, bars: u32) {
    song.play(CRASH, "c4:56").beat(KICK, "x... ..o. x...o.").beat(DRUM, "x... .... ......");
    song.beat(TRACKS, "xoxo xoxo Xoxoxo").beat(HAMMER, ".... .... x..... .... .... x.o.o.");
    song.bars(1, bars - 1).beat(SNARE, ".... x... ..x...");
    song.bars(bars, bars).beat(SNARE, ".... x.xo ......").play(TIMPANI, "r:8 8:1 8? 5 5? 1:2");
}
