//! A slow, swung breakbeat in B minor. A celesta falls like snow over seventh chords, with sleigh
//! bells and the wind.

use crate::music::song::{Part, Song, Style};
use crate::music::{percussion, pitched};

const CELESTA: Part = Part::new(&percussion::BELL, -20.0, -10).echo(3);
const FLAKES: Part = Part::new(&percussion::BELL, -31.0, 45).lowest("e4");
const STRINGS: Part = Part::new(&pitched::STRINGS, -21.0, 15);
const SOLO_PIANO: Part = Part::new(&pitched::ELECTRIC_PIANO, -19.0, 15).echo(6);
const PIANO: Part = Part::new(&pitched::ELECTRIC_PIANO, -27.0, -35).lowest("g3");
const PAD: Part = Part::new(&pitched::GLASS, -30.0, 0).lowest("b3");
const BASS: Part = Part::new(&pitched::DEEP_BASS, -18.5, 0).lowest("e1");
const KICK: Part = Part::new(&percussion::KICK, -18.0, 0).lowest("bb3");
const SNARE: Part = Part::new(&percussion::SNARE, -23.0, 0).lowest("a3");
const RIM: Part = Part::new(&percussion::RIM, -28.0, 20);
const HAT: Part = Part::new(&percussion::HAT, -36.0, 35);
const SLEIGH: Part = Part::new(&percussion::JINGLES, -35.0, -50).lowest("a3");
const CYMBAL: Part = Part::new(&percussion::CRASH, -31.0, 30).lowest("a3");
const SWELL: Part = Part::new(&percussion::SWELL, -30.0, -30);
const WIND: Part = Part::new(&percussion::WIND, -27.0, 40);

const SNOW_CHORDS: &str = "Bm7 | Gmaj7 | Em7 | F#m7 | Bm7 | Gmaj7 | Em7 | F#sus F#";
const SNOW: &str = "f#5:3 d5 b4:2 c#5:4 d5:2 f#5 | b5:6 a5:2 f#5:8 |
     g5:3 e5 b4:2 d5:4 e5:2 g5 | f#5:6 e5:2 c#5:8 |
     f#5:3 d5 b4:2 c#5:4 d5:2 f#5 | d6:6 c#6:2 b5:4 f#5 |
     g5:3 b5 g5:2 f#5:4 e5:2 d5 | c#5:4 b4 a#4:8";
const THAW_CHORDS: &str = "Gmaj7 | A | F#m7 | Bm7 | Em7 | A7 | Dmaj7 | F#7";
const THAW: &str = "b4:6 d5:2 f#5:8 | e5:6 c#5:2 a4:8 | a4:6 c#5:2 e5:8 | d5:4 c#5:2 d5 b4:8 |
     g4:4 b4 e5 g5 | g5:6 f#5:2 e5:4 a5 | f#5:12 e5:2 d5 | c#5:6 e5:2 a#4:8";

pub fn song() -> Song {
    let style = Style { swing: 1, gain: 1.5, ..Style::new("Cold Storage", 90, 3.0) };
    let mut song = Song::new(style);

    song.section("Bm7 | Gmaj7").hold(PAD.louder(2.0)).play(WIND, "c4:32").play(BASS, "1:14 5:2");
    song.play(FLAKES.louder(4.0), "8:2 5 9 10 5 9 8 5")
        .beat(SLEIGH, "x.o.")
        .beat(KICK, "x....... ..o.....");
    song.bars(2, 2).play(SWELL, "r:10 c4:6");

    song.section(SNOW_CHORDS).play(CELESTA, SNOW).hold(PAD);
    groove(&mut song, RIM);
    song.bars(5, 8).play(PIANO, "*:6 *:4? r:6");

    song.section(THAW_CHORDS)
        .play(STRINGS, THAW)
        .play(PIANO, "*:3 *:3? r:4 *:4 r:2")
        .play(CYMBAL, "c4:128");
    song.play(FLAKES, "r:8 8:2 10 12 10").beat(SLEIGH, "x.o.");
    groove(&mut song, SNARE);

    // Whiteout: the harmony drifts a semitone from home.
    song.section("Bm7 | Cmaj7 | Bm7 | Cmaj7 | Am7 | Em7 | Cmaj7 | F#sus F#").hold(PAD.louder(1.0));
    song.play(
        SOLO_PIANO,
        "r:2 f#4:1 a4 b4:2 d5:6 c#5:1 b4 a4:2 | b4:6 g4:2 e4:8 |
         r:2 f#4:1 a4 b4:2 f#5:6 e5:1 d5 b4:2 | e5:3 g5 f#5:2 e5:8 |
         r:2 e5:1 d5 c5:2 a4 b4:3 c5 e5:2 | d5:6 b4:2 g4:4 b4 |
         e5:3 g5 b5:2 a5:3 g5 e5:2 | f#5:4 c#5:2 b4 a#4:4 c#5",
    );
    song.play(WIND, "c4:32 a3").play(BASS, "1:10 1:2? 5:4").beat(SLEIGH, "..o. x..o");
    song.beat(KICK.louder(-2.0), "x....... ..o.....")
        .bars(5, 8)
        .beat(RIM, ".... x..o .... x...")
        .beat(HAT, "x.xo");
    song.bars(8, 8).play(SWELL, "r:10 c4:6").swell(-8.0, 0.0).beat(SNARE, ".... .... o.oo rrxx");

    song.section(SNOW_CHORDS)
        .play(CELESTA, SNOW)
        .play(PIANO, "*:6 *:4? r:6")
        .play(CYMBAL, "c4:128");
    song.play(
        STRINGS.louder(-3.0),
        "d4:8 f#4 | g4:8 b4:4 a4 | g4:8 b3 | c#4:8 e4:4 f#4 | d4:8 f#4 | b4:8 d5 | b4 g4 | f#4:16",
    );
    song.beat(SLEIGH, "x.o.");
    groove(&mut song, SNARE);

    song.section(THAW_CHORDS)
        .play(STRINGS.louder(-1.0), THAW)
        .play(CELESTA.octave(1).louder(-6.0), THAW);
    song.hold(PAD).play(PIANO, "1:2 5 7 10 12 10 7 5").play(CYMBAL, "c4:64").beat(SLEIGH, "xoxo");
    groove(&mut song, SNARE);
    song
}

/// Eight bars of bass and drums.
fn groove(song: &mut Song, backbeat: Part) {
    song.play(BASS, "1:5 r:2 1:1? r:2 1:3 5:1? 8:2 | 1:5 r:2 1:1? r:2 5:4 1:2");
    song.beat(KICK, "x... ...o ..x. .... x.o. ...o ..x. .o..").beat(HAT, "x.xo x.x. xoxo x.xo");
    song.bars(1, 7).beat(backbeat, ".... x... .o.. x..o");
    song.bars(8, 8).beat(backbeat, ".... x..o .ox. xorr");
}
