//! Heavy funk in E minor, with the brighter sixth of the Dorian mode for the sunset. The works
//! keep time: an anvil, and a valve letting off steam.

use crate::music::song::{Part, Song, Style};
use crate::music::{percussion, pitched};

const LEAD: Part = Part::new(&pitched::LEAD_GUITAR, -20.5, 10).echo(3);
const SOLO_ORGAN: Part = Part::new(&pitched::ORGAN, -21.0, -15);
const ORGAN: Part = Part::new(&pitched::ORGAN, -29.0, -35).lowest("a3");
const HORNS: Part = Part::new(&pitched::BRASS, -27.0, 35).lowest("d4");
const CHUG: Part = Part::new(&pitched::CHUG, -25.0, 55).lowest("e1");
const GUITAR: Part = Part::new(&pitched::POWER_CHORD, -26.0, 55).lowest("e1");
const BASS: Part = Part::new(&pitched::BASS_GUITAR, -19.0, 0).lowest("e1");
const KICK: Part = Part::new(&percussion::KICK, -17.0, 0);
const SNARE: Part = Part::new(&percussion::SNARE, -21.0, 0);
const HAT: Part = Part::new(&percussion::HAT, -35.0, -35);
const OPEN_HAT: Part = Part::new(&percussion::OPEN_HAT, -33.0, -35);
const TOMS: Part = Part::new(&percussion::TOM, -20.0, 15);
const CRASH: Part = Part::new(&percussion::CRASH, -27.0, 35);
const ANVIL: Part = Part::new(&percussion::ANVIL, -31.0, -55).lowest("e6");
const STEAM: Part = Part::new(&percussion::STEAM, -32.0, 60);

const RIFF: &str = "e2:2! r:1 e2 r e2? g2:2 e2:1 r a2:2 bb2:1 a2 g2:2 |
     e2:2! r:1 e2 r e2? d2:2 e2:1 r b1:2 d2 d#2";
const WALK: &str = "1:2! r:1 1 r 1? 5:2 8:1 r 1:2 5:1 8? 5:2";

const VERSE_CHORDS: &str = "Em7 | Em7 | A7 | Em7 | Em7 | G | A7 | B7";
const VERSE: &str = "r:2 b3 e4 g4:3 e4:1 a4:4 g4:2 | e4:6 d4:2 e4:4 r |
     r:2 c#4 e4 g4:3 e4:1 b4:4 a4:2 | g4:3 a4:1 g4:2 e4:6 r:4";
const VERSE_END: &str = "r:2 b3 e4 g4:3 e4:1 a4:4 b4:2 | d5:6 b4:2 g4:4 b4 |
     c#5:3 b4 a4:2 e4:3 g4 a4:2 | b4:8 a4:2 f#4 d#4:4";
const CHORUS_CHORDS: &str = "C | D | Em | G | C | D | A | B7";
const CHORUS: &str = "e5:6 d5:2 e5 g5:4 e5:2 | f#5:6 e5:2 d5:4 a4 |
     b4:3 e5 f#5:2 g5:4 f#5:2 e5 | d5:12 b4:2 d5 |
     e5:6 d5:2 e5 g5:4 e5:2 | a5:6 g5:2 f#5:4 d5 |
     e5:3 c#5 e5:2 a5:4 g5:2 e5 | f#5:8 d#5:4 b4";
const SOLO: &str =
    "a4:1 c5 e5 g5:3 e5:2 g5:1 a5:3 g5:1 e5 d5 c5 | d5:2 f#5:1 a5:3 f#5:2 e5:1 d5 c5:2 a4:4 |
     r:2 b4:1 d5 e5:2 e5:1 d5 g5:2 e5:1 d5 bb4 a4 g4 e4 | g4:1 a4 g4 e4:7 r:2 e4:1 g4 a4 b4 |
     c5:3 e5 a5:2 c5:3 e5 g5:2 | f#5:1 g5 f#5 d5 a4:2 d5 f#5 a5 c6:4 |
     b5:3 g5 e5:2 c5:1 e5 g5 b5 a5 g5 e5:2 | f#5:3 d#5 b4:2 a4:1 b4 a4 f#4 d#4:4";

pub fn song() -> Song {
    let mut song = Song::new(Style::new("Sundown Shift", 108, 1.2));

    song.section("Em7 | Em7 | Em7 | Em7")
        .play(BASS, RIFF)
        .play(CHUG.octave(-1), RIFF)
        .play(CRASH, "c4:64");
    works(&mut song, 3.0);
    song.beat(KICK, "x...").beat(HAT, "..x.").bars(3, 4).play(ORGAN, "r:6 *:2 r:2 *:1 r:5");
    song.bars(4, 4).beat(SNARE, ".... x... ..ox .xxx");

    verse(&mut song);
    chorus(&mut song);

    // The line stops, and starts up again.
    song.section("Em7 | Em7 | Em7 | A7").play(CRASH, "c4:64").hold(ORGAN).play(BASS, RIFF);
    works(&mut song, 4.0);
    song.play(TOMS.louder(-2.0), "e2:3 e2 b2:2? r e2 g2:1? g2? b2:2").beat(HAT, "xoxo");
    song.bars(3, 4).play(HORNS, "r:10 *:1 r * r *:2").bars(4, 4).swell(-9.0, 0.0).beat(SNARE, "x");

    song.section("Am7 | D7 | Em7 | Em7 | Am7 | D7 | Cmaj7 | B7")
        .play(SOLO_ORGAN, SOLO)
        .play(BASS, WALK);
    song.play(CHUG, "r:2 1:1 1 r:2 1 r:1 1 r 1 r:2 1").play(HORNS.louder(-2.0), "*:2 r:12 *:1 r");
    drums(&mut song, "x.x. ..x. ..x. .o..", "xoxo xoxo xoxo xo..");

    verse(&mut song);
    // The horns answer in the tune's gaps, and the organ doubles it.
    song.bars(1, 4)
        .play(HORNS, "r:28 *:1 r *:2")
        .bars(5, 8)
        .play(SOLO_ORGAN.octave(1).louder(-6.0), VERSE_END);
    chorus(&mut song);
    song.bars(1, 8).play(
        HORNS.louder(3.0),
        "g4:8 c5 | a4 f#4 | g4 b4 | b4:6 a4:2 g4:8 | g4 c5 | d5 a4 | c#5 a4 | b4 a4:4 f#4",
    );
    song
}

fn works(song: &mut Song, decibels: f32) {
    song.beat(ANVIL.louder(decibels), "..x. ...o ..x. .... ..x. ...o ..x. .o.o");
    song.play(STEAM.louder(decibels), "r:28 c4:4");
}

/// Eight bars, with a small fill halfway and a big one at the end.
fn drums(song: &mut Song, kick: &str, hat: &str) {
    song.play(CRASH, "c4:128").bars(1, 7).beat(KICK, kick).beat(HAT, hat);
    song.beat(SNARE, ".... x..o .o.. x...").beat(OPEN_HAT, ".... .... .... ..x.");
    song.bars(4, 4).beat(SNARE, ".... .... .... ..rx");
    song.bars(8, 8)
        .beat(KICK, "x..x ..x. .... ..x.")
        .beat(SNARE, ".... x..o xx.. ....")
        .beat(HAT, "x.x. x.x. .... ....");
    song.play(TOMS, "r:10 e3:1 e3 b2 b2 g2 e2");
}

fn verse(song: &mut Song) {
    song.section(VERSE_CHORDS)
        .play(LEAD, &[VERSE, VERSE_END].join(" | "))
        .play(ORGAN, "r:2 *:1 r:3 *:2 r:2 *:1 r:5");
    works(song, -1.0);
    drums(song, "x..x ..x. ..x. ....", "x.xo x.xo x.xo x...");
    song.bars(1, 2).play(BASS, RIFF).play(CHUG.octave(-1), RIFF);
    song.bars(3, 8).play(BASS, WALK).play(CHUG, "1:2 r:1 1 r:2 1 r 1 r:4");
}

fn chorus(song: &mut Song) {
    song.section(CHORUS_CHORDS)
        .play(LEAD, CHORUS)
        .hold(ORGAN.louder(-1.0))
        .play(GUITAR, "1:6 1:8 1:2");
    song.play(BASS, "1:2! 1 1 8:1 1:3 1:2 5 8").beat(ANVIL, ".... x...");
    drums(song, "x... ..x. x.x. ....", "X.x. X.x. X.x. X...");
}
