//! Raid's first base, in C sharp minor: a pulsing bass and a sonar ping, under a flute's long tune.

use crate::music::song::{Part, Song, Style};
use crate::music::{percussion, pitched};

const FLUTE: Part = Part::new(&pitched::FLUTE, -21.0, 10).echo(6);
const LEAD: Part = Part::new(&pitched::SAW_LEAD, -23.0, -10).echo(3);
const SONAR: Part = Part::new(&percussion::BELL, -26.0, 40).lowest("c#5").echo(3);
const PLUCKS: Part = Part::new(&pitched::HARP, -25.0, -45).lowest("g#3");
const PAD: Part = Part::new(&pitched::GLASS, -28.0, 0).lowest("g#3");
const STRINGS: Part = Part::new(&pitched::STRINGS, -28.0, 10).lowest("e3");
const BASS: Part = Part::new(&pitched::SYNTH_BASS, -19.5, 0).lowest("f#1");
const KICK: Part = Part::new(&percussion::KICK, -19.0, 0);
const RIM: Part = Part::new(&percussion::RIM, -28.0, -20);
const SNARE: Part = Part::new(&percussion::SNARE, -24.0, 0);
const HAT: Part = Part::new(&percussion::HAT, -36.0, 35);
const SWELL: Part = Part::new(&percussion::SWELL, -30.0, -30);

const PULSE: &str = "1:2! 1 1 8:1? 1 1:2 1 5 1";
const WATCH_CHORDS: &str = "C#m | C#m | Amaj7 | Amaj7 | F#m7 | F#m7 | G#sus | G#";
const WATCH: &str = "g#4:6 c#5:2 e5:8 | d#5:4 e5:2 d#5 c#5:8 | e5:6 a5:2 g#5:8 | ~:8 e5:4 c#5 |
     f#5:6 e5:2 c#5:8 | a4:4 c#5 e5 f#5 | d#5:8 c#5 | c5:12 r:4";
const AURORA_CHORDS: &str = "Amaj7 | B | E | C#m | F#m7 | B | Amaj7 | G#7";
const AURORA: &str = "c#5:4 e5 a5:6 g#5:2 | f#5:8 d#5:4 f#5 | g#5:6 b5:2 g#5:4 f#5 | e5:12 c#5:4 |
     a5:6 g#5:2 f#5:4 e5 | d#5:4 f#5 b5:8 | g#5:6 e5:2 c#5:4 e5 | d#5:8 c5";

pub fn song() -> Song {
    let mut song = Song::new(Style { gain: 0.8, ..Style::new("Polar Watch", 100, 2.8) });

    song.section(WATCH_CHORDS).hold(PAD.louder(2.0)).play(BASS, PULSE).play(SONAR, "5:24 1:8");
    song.beat(KICK, "x..o .... .... ....").beat(HAT, "..x.");
    song.bars(5, 8).play(PLUCKS, "1:3 5 8:2 10:3 8 5:2");

    song.section(WATCH_CHORDS).play(FLUTE, WATCH).hold(PAD).play(BASS, PULSE);
    drums(&mut song, RIM);

    song.section(AURORA_CHORDS).play(FLUTE, AURORA).hold(STRINGS).play(BASS, PULSE);
    song.play(PLUCKS, "1:2 5 8 10 12 10 8 5");
    drums(&mut song, SNARE);

    // Footsteps in the next room: only the bass and the plucks move.
    song.section("C#m | Dmaj7 | C#m | Dmaj7 | Bm7 | F#m7 | Dmaj7 | G#").hold(PAD.louder(2.0));
    song.play(BASS, "1:3! 1 1:2 r:4 5:2 1").play(PLUCKS.louder(3.0), "r:2 8 5 10:4 8:2 5 3");
    song.play(SONAR, "r:8 8:24").beat(KICK, "x..x ..o. .... ....").beat(RIM, ".... .... x... ..o.");
    song.bars(8, 8).play(SWELL, "r:9 c4:7");

    song.section(WATCH_CHORDS).play(LEAD, WATCH).hold(STRINGS).play(BASS, PULSE);
    song.play(PLUCKS, "1:3 5 8:2 10:3 8 5:2").play(SONAR, "5:32");
    drums(&mut song, SNARE);
    song
}

/// Eight bars, with a fill in the last.
fn drums(song: &mut Song, backbeat: Part) {
    song.beat(KICK, "x..o .... x.o. ....").beat(HAT, "xoxo x.xo");
    song.bars(1, 7).beat(backbeat, ".... x... .... x..o");
    song.bars(8, 8).beat(backbeat, ".... x... ..o. xoxo");
}
