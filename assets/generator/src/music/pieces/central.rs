//! CENTRAL's theme, in D minor: a tune of repeated notes over minor chords a third apart. It
//! gathers instruments and climbs, until the intro's horn call breaks in over it.

use crate::music::song::{Part, Song, Style};
use crate::music::{percussion, pitched};

const VOICE: Part = Part::new(&pitched::SAW_LEAD, -21.0, 10).echo(3);
const BRASS: Part = Part::new(&pitched::BRASS, -20.0, -10);
const STRINGS: Part = Part::new(&pitched::STRINGS, -21.0, -20);
const ORGAN: Part = Part::new(&pitched::ORGAN, -29.0, 20).lowest("a3");
const CHOIR: Part = Part::new(&pitched::CHOIR, -28.0, 0).lowest("c4");
const GLASS: Part = Part::new(&pitched::GLASS, -27.5, 0).lowest("a3");
const LAMPS: Part = Part::new(&pitched::ELECTRIC_PIANO, -25.0, -45).lowest("a3");
const CHIMES: Part = Part::new(&percussion::BELL, -27.0, 45).lowest("a4");
const RELAYS: Part = Part::new(&pitched::ACID, -27.0, 50).lowest("a2");
const GUITAR: Part = Part::new(&pitched::POWER_CHORD, -26.0, -50).lowest("f1");
const BASS: Part = Part::new(&pitched::SYNTH_BASS, -20.5, 0).lowest("f1");
const KICK: Part = Part::new(&percussion::KICK, -18.0, 0);
const SNARE: Part = Part::new(&percussion::SNARE, -22.0, 0).lowest("d4");
const HAT: Part = Part::new(&percussion::HAT, -35.0, 30);
const OPEN_HAT: Part = Part::new(&percussion::OPEN_HAT, -34.0, 30);
const PRINTER: Part = Part::new(&percussion::RIM, -31.0, -30).lowest("g4");
const TIMPANI: Part = Part::new(&percussion::TIMPANI, -22.0, -15).lowest("f2");
const CRASH: Part = Part::new(&percussion::CRASH, -27.0, -30);
const SWELL: Part = Part::new(&percussion::SWELL, -27.0, 20);
const THUNDER: Part = Part::new(&percussion::THUNDER, -23.0, 0);

/// Figures of six and five notes, which drift against the bar and against each other.
const SIXES: &str = "1:1! 5 8 10 8 5";
const FIVES: &str = "8:2 5 10 3 12";
const SEQUENCE: &str = "1:1! 8 5 1! 8 5 10! 8";
const MORSE: &str = "x.xx ..x. x.x. .... xxx. x... x.xx ....";

const ORDERS_CHORDS: &str = "Dm | Dm | Bbm | Bbm | Fm | Fm | C#m | A";
const ORDERS: &str = "d5:4 d5 d5 a5 | f5:12 e5:2 d5 | db5:4 db5 db5 f5 | bb4:12 c5:2 db5 |
     c5:4 c5 c5 ab5 | f5:12 g5:2 ab5 | g#5:4 e5 c#5 e5 | a5:8 e5:4 c#5";
const CALL_CHORDS: &str =
    "Dm | Dm | Bb | F | Gm | Dm/F | Eb | A | Dm | Dm | Bb | F | Gm | Dm/A | Gm A | D";
/// As in the intro, but for its last chord, which is major.
const CALL: &str = "d4:3 d4:1 a4:8 g4:2 f4 | e4:3 f4:1 d4:8 r:2 a3 |
     d4:3 d4:1 bb4:8 a4:2 g4 | a4:6 f4:2 c4:8 |
     bb3:3 d4:1 g4:6 a4:2 bb4:4 | a4:3 g4:1 f4:4 d4 f4 |
     g4:6 bb4:2 eb4:4 g4 | e4:6 d4:2 c#4:4 a3 |
     d4:3 d4:1 a4:8 g4:2 f4 | e4:3 f4:1 d4:8 r:2 a3 |
     d4:3 d4:1 bb4:8 a4:2 g4 | a4:6 f4:2 c4:8 |
     bb3:3 d4:1 g4:6 a4:2 bb4:4 | d5:6 a4:2 f4:4 a4 | bb4:3 a4:1 g4:4 e4:6 c#4:2 | d4:16";

pub fn song() -> Song {
    let style = Style { gain: -1.3, ..Style::new("Last Orders", 138, 2.4) };
    let mut song = Song::new(style);

    song.section(ORDERS_CHORDS).play(LAMPS.louder(1.0), SIXES).hold(GLASS).beat(PRINTER, MORSE);
    song.play(BASS.louder(-3.0), "1:2! 1 1 1")
        .play(THUNDER, "c4:128")
        .beat(KICK, "x..o .... .... ....");
    song.bars(5, 8).play(CHIMES, FIVES).beat(HAT, "..x.");

    song.section(ORDERS_CHORDS).play(VOICE.louder(-1.0), ORDERS).play(LAMPS, SIXES).hold(GLASS);
    song.play(BASS, "1:2! 1:1 1").beat(KICK, "x...").beat(HAT, "xoxo").beat(PRINTER, MORSE);
    song.bars(8, 8).play(SWELL, "r:7 c4:9").beat(SNARE, ".... .... ..o. xoxx");

    song.section(ORDERS_CHORDS).play(VOICE, ORDERS).play(STRINGS.octave(-1).louder(-4.0), ORDERS);
    song.play(RELAYS, SEQUENCE).play(LAMPS, SIXES).play(BASS, "1:1? 1 8 1");
    drums(&mut song, 8, "x...");

    // The bass climbs by semitones.
    song.section("Dm | Eb | C/E | Fm | D/F# | Gm | E/G# | A").play(CRASH, "c4:128");
    song.play(BASS.lowest("d2"), "_:2! _:1 _").beat(KICK, "x...").play(LAMPS, SIXES);
    song.swell(-3.0, 2.0).hold(CHOIR).play(RELAYS, SEQUENCE).play(TIMPANI, "_:6 _:6? _:4?");
    song.play(STRINGS, "a4:8 d5 | bb4 eb5 | c5 e5 | c5 f5 | d5 f#5 | d5 g5 | e5 g#5 | a5:16");
    song.bars(5, 8).swell(-14.0, 0.0).beat(SNARE, "xoxo").bars(8, 8).play(SWELL, "r:7 c4:9");

    song.section(CALL_CHORDS).play(BRASS.octave(1), CALL).play(BRASS.louder(-4.0), CALL);
    song.hold(CHOIR).play(RELAYS, SEQUENCE).play(BASS, "_:2! _:1 _").play(THUNDER, "c4:128");
    drums(&mut song, 16, "x..o x... x.o. x...");
    song.bars(9, 16).play(GUITAR, "1:6 1:6 1:4").play(CHIMES, "8:4 5 10").beat(OPEN_HAT, "..x.");

    // The machine has the last word, with everything that it has.
    song.section(ORDERS_CHORDS).play(VOICE, ORDERS).play(BRASS.octave(-1).louder(-2.0), ORDERS);
    song.hold(ORGAN).play(GUITAR, "1:4 1 1 1 | 1:16").play(LAMPS, SIXES);
    song.play(BASS, "1:1? 1 8 1").play(TIMPANI, "1:4 1 1 1 | 1:16");
    drums(&mut song, 8, "x.oo");

    song.section("Dm | Bbm | Dm | A").play(CRASH, "c4:64").hold(GLASS).play(BASS, "1:2! 1 1 1");
    song.play(LAMPS, SIXES).beat(KICK, "x.......").swell(2.0, -8.0).play(RELAYS, SEQUENCE);
    song.play(CHIMES, FIVES);
    song
}

/// For a section of `bars`, with a fill in the last.
fn drums(song: &mut Song, bars: u32, kick: &str) {
    song.play(CRASH, "c4:64").beat(KICK, kick).beat(HAT, "xoxo");
    song.bars(1, bars - 1).beat(SNARE, ".... x...");
    song.bars(bars, bars).beat(SNARE, ".... x..o x.xo xxxx");
}
