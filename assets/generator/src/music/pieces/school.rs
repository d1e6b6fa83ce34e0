//! A tiptoeing swing in D minor. A rim ticks like a clock over a walking bass, and the tower
//! strikes the hour.

use crate::music::song::{Part, Song, Style};
use crate::music::{percussion, pitched};

const FLUTE: Part = Part::new(&pitched::FLUTE, -20.0, -15).echo(6);
const CELESTA: Part = Part::new(&percussion::BELL, -21.0, 20).echo(3);
const SOLO_PIANO: Part = Part::new(&pitched::ELECTRIC_PIANO, -19.0, -10);
const PIANO: Part = Part::new(&pitched::ELECTRIC_PIANO, -27.0, 35).lowest("g3");
const TIPTOES: Part = Part::new(&pitched::SPICCATO, -24.0, -40).lowest("a3");
const PAD: Part = Part::new(&pitched::GLASS, -30.0, 0).lowest("b3");
const BASS: Part = Part::new(&pitched::BASS_GUITAR, -18.0, 0).lowest("e1");
const KICK: Part = Part::new(&percussion::KICK, -21.0, 0);
const SNARE: Part = Part::new(&percussion::SNARE, -26.0, 0);
const TICK: Part = Part::new(&percussion::RIM, -28.0, -45).lowest("e4");
const TOCK: Part = Part::new(&percussion::RIM, -28.0, 45).lowest("a3");
const HAT: Part = Part::new(&percussion::HAT, -35.0, 25);
const TOWER: Part = Part::new(&percussion::TOWER_BELL, -25.0, 10);

const CREEP_CHORDS: &str = "Dm | Dm | Bb7 | A7 | Dm | Gm | Bb7 A7 | Dm";
const CREEP: &str = "r:2 c#5:1 d5 r:2 e5:1 f5 r:4 a5:3 g#5:1 | a5:2 r f5 r d5:6 r:2 |
     r:2 c#5:1 d5 r:2 e5:1 f5 r:4 ab5:3 f5:1 | e5:8 c#5:2 r a4 r |
     r:2 c#5:1 d5 r:2 e5:1 f5 r:4 a5:3 c6:1 | bb5:2 r g5 r d5:6 r:2 |
     f5:3 d5:1 ab5:4 g5:3 e5:1 c#5:4 | d5:10 r:6";
const STAIRS_CHORDS: &str = "Gm7 | C7 | Fmaj7 | Bbmaj7 | Gm | Gm7 | Asus | A7";
const STAIRS: &str = "bb4:4 d5 f5:6 g5:2 | e5:6 c5:2 bb4:8 | a4:4 c5 e5:6 f5:2 | d5:6 bb4:2 a4:8 |
     g4:3 bb4:1 d5:4 g5:3 a5:1 bb5:4 | a5:3 g5:1 f5:4 d5:8 | e5:6 d5:2 e5:4 a5 | g5:3 e5:1 c#5:4 a4:8";

pub fn song() -> Song {
    let style = Style { swing: 2, gain: 1.5, ..Style::new("After Hours", 116, 2.2) };
    let mut song = Song::new(style);

    song.section("Dm | Dm | Bb7 | A7").play(TOWER, "a4:8 f4 | g4:8 d4 | d4:8 f4 | a4:16").hold(PAD);
    walk(&mut song);

    song.section(CREEP_CHORDS).play(CELESTA, CREEP).play(TIPTOES, "r:4 *:2 r");
    walk(&mut song);

    song.section(CREEP_CHORDS).play(FLUTE, CREEP).play(PIANO, "*:3 r *:2? r:8");
    drums(walk(&mut song));

    song.section(STAIRS_CHORDS).play(FLUTE, STAIRS).hold(PAD).play(TIPTOES, "1:2 5 8 5");
    drums(walk(&mut song));

    song.section(CREEP_CHORDS).play(TIPTOES, "r:4 *:2 r").play(
        SOLO_PIANO,
        "a4:3 d5:1 f5:2 d5:1 f5 g5:2 g#5:1 a5:5 | r:2 f5:1 d5 c5:2 a4 c5:3 d5:5 |
         f4:3 ab4:1 bb4:2 d5 f5:3 d5:1 ab4:4 | g4:3 a4:1 c#5:2 e5 bb5:3 a5:5 |
         f5:2 e5:1 d5 a4:4 f5:2 e5:1 d5 g#4:4 | g4:3 bb4:1 d5:2 e5 g5:3 e5:1 d5:4 |
         d5:2 f5:1 d5 bb4:4 c#5:2 e5:1 c#5 a4:4 | d5:3 a4:1 f4:2 e4 d4:8",
    );
    drums(walk(&mut song));

    song.section(STAIRS_CHORDS).play(CELESTA, STAIRS).hold(PAD).play(PIANO, "*:6 *:4? r:6");
    walk(&mut song).bars(8, 8).swell(-8.0, 0.0).beat(SNARE, ".... .... o.oo rrxx");

    song.section(CREEP_CHORDS).play(FLUTE, CREEP).play(CELESTA.louder(-5.0), CREEP).hold(PAD);
    drums(walk(&mut song)).play(TIPTOES, "r:4 *:2 r");
    song
}

fn walk(song: &mut Song) -> &mut Song {
    song.play(BASS, "1:4 3 5 3:3 5:1? | 1:4 5 8 5").beat(TICK, "x... ....").beat(TOCK, ".... x...")
}

fn drums(song: &mut Song) -> &mut Song {
    song.beat(KICK, "x... .... x..o ....").beat(SNARE, ".... x... ...o x...").beat(HAT, "x... x..o")
}
