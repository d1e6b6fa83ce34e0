//! A freight train in A minor. The field drum is the exhaust, the rim is the rail joints, and three
//! flutes are the whistle.

use crate::music::song::{Part, Song, Style};
use crate::music::{percussion, pitched};

const REED: Part = Part::new(&pitched::SHAWM, -20.5, -10).echo(3);
const GUITAR: Part = Part::new(&pitched::LEAD_GUITAR, -21.0, 15).echo(3);
const BRASS: Part = Part::new(&pitched::BRASS, -20.0, 10);
const HORN: Part = Part::new(&pitched::HORN, -22.0, -25);
const WHISTLE: Part = Part::new(&pitched::FLUTE, -27.0, -45).echo(6);
const RODS: Part = Part::new(&pitched::SPICCATO, -27.0, 45).lowest("e3");
const BANJO: Part = Part::new(&pitched::HARP, -28.0, -50).lowest("e3");
const ORGAN: Part = Part::new(&pitched::ORGAN, -31.0, -20).lowest("a3");
const MIST: Part = Part::new(&pitched::GLASS, -29.0, 0).lowest("a3");
const BASS: Part = Part::new(&pitched::BASS_GUITAR, -19.5, 0).lowest("e1");
const KICK: Part = Part::new(&percussion::KICK, -18.0, 0);
const SNARE: Part = Part::new(&percussion::SNARE, -23.0, 0);
const EXHAUST: Part = Part::new(&percussion::FIELD_DRUM, -29.0, 20).lowest("a3");
const JOINTS: Part = Part::new(&percussion::RIM, -28.0, -40).lowest("g3");
const CROSSING: Part = Part::new(&percussion::ANVIL, -33.0, 60).lowest("e6");
const STEAM: Part = Part::new(&percussion::STEAM, -30.0, 50);
const TOMS: Part = Part::new(&percussion::TOM, -21.0, -15);
const CRASH: Part = Part::new(&percussion::CRASH, -28.0, 30);

const PISTONS: &str = "1:2! 1:1 1 5:2 1:1 1";
const BOOGIE: &str = "1:2! 1 5 1 8! 1 5 8";
const ROLL: &str = "8:1! 5 10 8! 5 10 12! 8";

const LINE_CHORDS: &str = "Am | Am | C | D | Am | Am | G | E7 | Am | Am | C | D | F | E7 | Am | Am";
const LINE: &str = "a4:6 c5:2 e5:8 | ~:4 d5:2 c5 d5:3 c5 a4:2 |
     g4:6 c5:2 e5:4 g5 | f#5:6 e5:2 d5:8 |
     a4:6 c5:2 e5:8 | ~:4 g5:2 e5 a5:3 g5 e5:2 |
     d5:6 b4:2 g4:4 b4:2 d5 | e5:6 d5:2 b4:4 g#4 |
     a4:6 c5:2 e5:8 | ~:4 d5:2 c5 d5:3 c5 a4:2 |
     g4:6 c5:2 e5:4 g5 | f#5:6 g5:2 a5:8 |
     a5:3 g5 f5:2 c5:4 f5 | e5:3 d5 b4:2 g#4:4 b4 | a4:16 | r:16";
/// Moves while the tune holds its long notes.
const SECOND_LINE: &str = "r:8 a3:2 c4 e4 g4 | a4:8 e4 | e4:8 c4:4 e4 | d4:8 f#4:2 a4 f#4 d4 |
     e4:8 a3:2 c4 e4 g4 | a4:8 c5 | b4:4 g4 d4:8 | g#4:8 e4:4 d4 |
     c4:8 a3:2 c4 e4 g4 | a4:8 e4 | e4:8 g4:4 e4 | a4:8 f#4:2 e4 d4:4 |
     c4:8 a4 | g#4:8 e4:4 d4 | c4:4 e4:2 d4 c4:4 b3 | a3:12 r:4";
const SIGNALS_CHORDS: &str = "F | G | C | Am | Dm | G | Esus | E7";
const SIGNALS: &str = "c5:3 c5 c5:2 f5:6 e5:2 | d5:3 d5 d5:2 g5:6 f5:2 |
     e5:4 g5 c6 b5:2 g5 | a5:12 e5:4 |
     f5:3 f5 f5:2 a5:6 f5:2 | d5:3 d5 d5:2 g5:4 d5 |
     e5:4 a5 b5 a5 | g#5:8 e5:4 d5:2 b4";

pub fn song() -> Song {
    let style = Style { gain: -1.0, ..Style::new("The Night Freight", 144, 1.8) };
    let mut song = Song::new(style);

    // The exhaust quickens as the train pulls away.
    song.section("Am | Am | Am | Am").play(BASS, "1:4! 1").beat(KICK, "x...").hold(MIST);
    song.play(STEAM.louder(3.0), "c4:8 c4 | c4:4 c4 c4 c4 | c4:16 | r:16");
    song.play(CRASH, "c4:64").bars(1, 2).beat(EXHAUST.louder(2.0), "X.x.");
    whistle(&mut song, 2);
    song.bars(3, 4).swell(-4.0, 1.0).play(RODS, PISTONS).beat(EXHAUST, "xoXo");
    fill(&mut song, 4);

    song.section(LINE_CHORDS).play(REED, LINE).play(RODS, PISTONS);
    wheels(&mut song, 16);
    song.bars(9, 16).play(BANJO, ROLL).beat(SNARE.louder(-2.0), ".... x...");
    whistle(&mut song, 15);

    signals(&mut song);

    // A tunnel, and a level crossing beyond it.
    song.section("Dm | Dm | Am | Am | F | Dm | Esus | E7").hold(MIST.louder(1.0));
    song.play(
        HORN.louder(1.0),
        "d4:6 f4:2 a4:8 | ~:4 g4:2 f4 g4:3 f4 d4:2 | e4:16 | ~:4 c4 a3 c4 |
         f4:6 a4:2 c5:8 | d5:6 a4:2 f4:4 a4 | b4:8 a4 | g#4:8 b4",
    );
    song.play(BASS, "1:6 1:2 5:6 1:2").play(BANJO.louder(2.0), ROLL).play(CRASH, "c4:128");
    song.beat(KICK, "x....... x.....o.").beat(JOINTS.louder(3.0), "xx.. xx.. .... ....");
    song.swell(-6.0, 1.0).beat(EXHAUST, "xoXo").bars(5, 8).swell(-6.0, 4.0).beat(CROSSING, "x...");
    song.play(RODS, PISTONS);
    fill(&mut song, 8);

    song.section(LINE_CHORDS).play(GUITAR, LINE).play(HORN.louder(-1.0), SECOND_LINE);
    song.play(RODS, PISTONS).play(ORGAN, "r:2 *:1 r").beat(SNARE, ".... x...");
    wheels(&mut song, 16);
    whistle(&mut song, 15);

    signals(&mut song);
    song.bars(1, 8).play(GUITAR.octave(-1).louder(-4.0), SIGNALS).beat(CROSSING, "..x.");
    song
}

fn signals(song: &mut Song) {
    song.section(SIGNALS_CHORDS).play(BRASS, SIGNALS).hold(ORGAN).play(BANJO, ROLL);
    song.beat(SNARE, ".... x... .... x..o").beat(KICK.louder(-3.0), ".... x...");
    wheels(song, 8);
}

/// Bass and drums for a section of `bars`.
fn wheels(song: &mut Song, bars: u32) {
    song.play(BASS, BOOGIE).play(CRASH, "c4:128").play(STEAM, "r:56 c4:8");
    song.beat(KICK, "x....... x.....o.").beat(EXHAUST, "xoXo");
    song.beat(JOINTS, ".... .... xx.. xx..");
    fill(song, bars);
}

/// Short and long, over two bars from `bar`.
fn whistle(song: &mut Song, bar: u32) {
    for note in ["a4", "c5", "e5"] {
        song.bars(bar, bar + 1).play(WHISTLE.octave(1), &format!("r:8 {note}:3 r:1 {note}:14 r:6"));
    }
}

fn fill(song: &mut Song, bar: u32) {
    song.bars(bar, bar).play(TOMS, "r:8 e3:1 e3 c3:2 a2:1 a2 e2:2");
}
