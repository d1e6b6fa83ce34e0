//! Raid's second base, in A with a flat second and a major third: a shawm over hand drums and a harp.

use crate::music::song::{Part, Song, Style};
use crate::music::{percussion, pitched};

const SHAWM: Part = Part::new(&pitched::SHAWM, -22.0, 15).echo(6);
const HORN: Part = Part::new(&pitched::HORN, -20.0, -15);
const HARP: Part = Part::new(&pitched::HARP, -24.0, -40).lowest("e3");
const BOWS: Part = Part::new(&pitched::SPICCATO, -25.0, 35).lowest("g2");
const DRONE: Part = Part::new(&pitched::STRINGS, -28.0, 0).lowest("e3");
const CHOIR: Part = Part::new(&pitched::CHOIR, -29.0, 0).lowest("a3");
const BASS: Part = Part::new(&pitched::DEEP_BASS, -19.0, 0).lowest("f1");
const LOW_DRUM: Part = Part::new(&percussion::WAR_DRUM, -23.0, -10);
const HAND_DRUM: Part = Part::new(&percussion::TOM, -28.0, 30).lowest("a3");
const RIM: Part = Part::new(&percussion::RIM, -29.0, -30);
const JINGLES: Part = Part::new(&percussion::JINGLES, -35.0, 50);
const GONG: Part = Part::new(&percussion::CRASH, -29.0, -20).lowest("f3");

const STRIDE: &str = "1:3 1 5:2 1:4 8:2? 5";
const EMBERS_CHORDS: &str = "A | A | Bb | A | Gm | Gm | Bb | A";
const EMBERS: &str = "a4:3 bb4:1 c#5:4 d5:2 e5:6 | f5:2 e5 d5 c#5 e5:8 | f5:6 d5:2 bb4:4 d5 |
     c#5:3 bb4:1 a4:12 | g4:3 a4:1 bb4:4 d5:6 e5:2 | g5:4 f5:2 e5 d5:8 |
     f5:3 e5:1 d5:4 bb4:6 c#5:2 | a4:12 r:4";
const RAMPARTS_CHORDS: &str = "Dm | Dm | Gm | Gm | Bb | F | Gm | A";
const RAMPARTS: &str = "d4:6 f4:2 a4:8 | bb4:4 a4 f4:8 | g4:6 bb4:2 d5:8 | c5:4 bb4 g4:8 |
     f4:6 bb4:2 d5:4 bb4 | c5:8 a4 | bb4:6 a4:2 g4:4 bb4 | a4:16";

pub fn song() -> Song {
    let mut song = Song::new(Style { gain: 0.8, ..Style::new("Banked Fires", 112, 2.2) });

    song.section(EMBERS_CHORDS).hold(DRONE).play(HARP.louder(2.0), "1:3 5 8:2 r 5 10 8");
    rhythm(&mut song);

    song.section(EMBERS_CHORDS).play(SHAWM, EMBERS).hold(DRONE).play(HARP, "1:3 5 8:10");
    rhythm(&mut song);

    song.section(RAMPARTS_CHORDS).play(HORN, RAMPARTS).play(BOWS, "1:2! 1 5 1 8! 1 5 1");
    song.play(GONG, "c4:128").beat(JINGLES, "x.o.");
    rhythm(&mut song);

    // The harp has the tune, with the drums at a distance.
    song.section(EMBERS_CHORDS).play(HARP.louder(6.0), EMBERS).hold(CHOIR.louder(1.0));
    song.play(BASS, "1:12 5:4").beat(HAND_DRUM, "x..o ..o. .... o.o.").beat(JINGLES, "..o.");

    song.section(RAMPARTS_CHORDS).play(SHAWM.octave(1).louder(-3.0), RAMPARTS).play(HORN, RAMPARTS);
    song.play(BOWS, "1:2! 1 5 1 8! 1 5 1").play(GONG, "c4:128");
    rhythm(&mut song);

    song.section(EMBERS_CHORDS).play(SHAWM, EMBERS).hold(CHOIR).play(HARP, "1:2 5 8 10 8 5 8 5");
    song.beat(JINGLES, "x.oo");
    rhythm(&mut song);
    song
}

/// Eight bars of bass and drums.
fn rhythm(song: &mut Song) {
    song.play(BASS, STRIDE).beat(LOW_DRUM, "x..o .... x... ....").beat(RIM, ".... ..x. .... x..o");
    song.bars(1, 7).beat(HAND_DRUM, "..o. x... ..oo ..x.");
    song.bars(8, 8).beat(HAND_DRUM, "..o. x.o. xoxo rrxx");
}
