//! Industrial metal in C minor, leaning on the flat second. After the eye of the storm, the
//! intro's horn call comes back for the last fight.

use crate::music::song::{Part, Song, Style};
use crate::music::{percussion, pitched};

const LEAD: Part = Part::new(&pitched::SAW_LEAD, -20.5, 10).echo(3);
const BRASS: Part = Part::new(&pitched::BRASS, -19.5, -10);
const CHOIR: Part = Part::new(&pitched::CHOIR, -28.0, 0).lowest("c4");
const ACID: Part = Part::new(&pitched::ACID, -27.0, 50).lowest("g2");
const CHUG: Part = Part::new(&pitched::CHUG, -23.0, -50).lowest("f1");
const GUITAR: Part = Part::new(&pitched::POWER_CHORD, -24.0, -50).lowest("f1");
const BASS: Part = Part::new(&pitched::SYNTH_BASS, -21.0, 0).lowest("f1");
const KICK: Part = Part::new(&percussion::KICK, -17.5, 0).lowest("c#4");
const SNARE: Part = Part::new(&percussion::SNARE, -21.0, 0).lowest("c#4");
const HAT: Part = Part::new(&percussion::HAT, -35.0, 30);
const OPEN_HAT: Part = Part::new(&percussion::OPEN_HAT, -34.0, 30);
const TOMS: Part = Part::new(&percussion::TOM, -20.0, -15);
const CRASH: Part = Part::new(&percussion::CRASH, -27.0, -30);
const GIRDER: Part = Part::new(&percussion::ANVIL, -28.0, 45).lowest("c5");
const THUNDER: Part = Part::new(&percussion::THUNDER, -21.0, 0);
const SWELL: Part = Part::new(&percussion::SWELL, -27.0, 20);

/// The guitar's riff is in two halves that interlock: damped, and open.
const DAMPED: &str = "c2:1 c2 r c2 c2 r c2 c2 r c2 c2 c2 r:4 | c2:1 c2 r c2 c2 r c2 c2 r:8";
const OPEN: &str = "r:12 db2:4 | r:8 eb2:3 db2 bb1:2";
const SEQUENCE: &str = "1:1! 1 8 1 5! 1 8 10? 1! 1 8 1 12! 8 5 8?";

const STORM_CHORDS: &str = "Cm | Cm | Db | Cm | Cm | Eb | Db | G";
const STORM: &str = "g4:3 c5 eb5:2 d5:3 c5 g4:2 | c5:2 eb5 g5:8 f5:2 eb5 |
     f5:3 db5 ab4:2 f5:4 eb5:2 db5 | c5:12 r:4 |
     g4:3 c5 eb5:2 d5:3 c5 g4:2 | eb5:2 g5 bb5:8 ab5:2 g5 |
     ab5:3 f5 db5:2 f5:3 ab5 f5:2 | g5:8 d5:4 b4";
const CHORUS_CHORDS: &str = "Ab | Bb | Gm | Cm | Fm | Ab | Gsus | G";
const CHORUS: &str =
    "c5:4 eb5 ab5:6 g5:2 | f5:6 d5:2 bb4:8 | bb4:4 d5 g5:6 f5:2 | eb5:6 d5:2 c5:8 |
     ab4:4 c5 f5:6 g5:2 | ab5:6 bb5:2 c6:8 | c6:4 g5 d5 c5 | b4:4 d5 g5:8";
const CALL: &str = "c4:3 c4:1 g4:8 f4:2 eb4 | d4:3 eb4:1 c4:8 r:2 g3 |
     c4:3 c4:1 ab4:8 g4:2 f4 | g4:6 eb4:2 bb3:8 |
     ab3:3 c4:1 f4:6 g4:2 ab4:4 | g4:3 f4:1 eb4:4 c4 eb4 |
     f4:6 ab4:2 db4:4 f4 | d4:6 c4:2 b3:4 g3";

pub fn song() -> Song {
    let style = Style { gain: 0.2, ..Style::new("Iron Weather", 150, 1.7) };
    let mut song = Song::new(style);

    riff(&mut song);
    song.bars(1, 4).play(THUNDER, "c4:64").beat(KICK, "x...").beat(HAT, "..x.");
    song.bars(5, 8).play(ACID, SEQUENCE);
    drums(&mut song, 5, "x..x ..x. .x.. x...");

    storm(&mut song);
    chorus(&mut song);
    riff(&mut song);
    song.play(ACID.louder(2.0), SEQUENCE)
        .play(BRASS.louder(-3.0), "c4:3 c4:1 g4:8 ab4:4 | r:16 | r:16 | r:8 g4:3 f4 db4:2");
    drums(&mut song, 1, "xx.x x.xx .x.. x...");
    storm(&mut song);
    song.bars(1, 8).hold(CHOIR).beat(GIRDER, ".... x...");

    // The eye of the storm.
    song.section("Cm | Ab/C | Fm/C | Cm | Db | Bbm | Gsus | G").hold(CHOIR.louder(3.0));
    song.play(THUNDER, "c4:64 a3")
        .play(CRASH, "c4:128")
        .play(BASS, "_:6 _:10?")
        .beat(GIRDER, "........ x.....o.");
    song.play(
        LEAD.louder(-4.0),
        "g5:16 | ab5:12 eb5:4 | f5:12 ab5:4 | g5:16 | f5:12 ab5:4 | db5:8 f5 | d5:16 | ~:8 r",
    );
    song.swell(-6.0, 2.0).play(ACID, SEQUENCE).bars(1, 4).beat(KICK, "x..o .... .... ....");
    song.bars(5, 8).beat(KICK, "x...").swell(-8.0, 0.0).play(CHUG, "1:2 1:1 1");
    song.bars(7, 8)
        .play(SWELL, "r:22 c4:10")
        .swell(-12.0, 0.0)
        .beat(SNARE, "x.x. x.x. x.x. x.x. xxxx xxxx xxxx xxxx");

    song.section("Cm | Cm | Ab | Eb | Fm | Cm | Db | G")
        .play(BRASS.octave(1), CALL)
        .play(BRASS.louder(-4.0), CALL);
    song.hold(CHOIR)
        .play(CHUG, "1:2 1:1 1")
        .play(BASS, "1:2 1:1 1")
        .play(THUNDER.louder(-3.0), "c4:128");
    drums(&mut song, 1, "x.oo x.oo x.oo x.oo");

    chorus(&mut song);
    song.bars(1, 8).play(BRASS.octave(-1).louder(-5.0), CHORUS);
    song
}

fn riff(song: &mut Song) {
    song.section("Cm | Cm | Cm | Cm | Cm | Cm | Cm | Cm").play(CHUG, DAMPED).play(GUITAR, OPEN);
    song.play(BASS, DAMPED)
        .play(BASS, OPEN)
        .beat(GIRDER, ".... .... .... x... .... .... x..o ..o.");
}

fn storm(song: &mut Song) {
    song.section(STORM_CHORDS).play(LEAD, STORM).play(CHUG, "1:1! 1 r 1! 1 r 1! 1 r 1 1 1 1:2! 1");
    song.play(BASS, "1:2 8:1 1").play(ACID.louder(-2.0), "r:2 8:1 5? r:2 10:1 8?");
    drums(song, 1, "x... ..x. x..x ....");
}

fn chorus(song: &mut Song) {
    song.section(CHORUS_CHORDS).play(LEAD, CHORUS).hold(CHOIR).play(GUITAR, "1:6 1:6 1:4");
    song.play(BASS, "1:1? 1 8 1").play(ACID.louder(-1.0), SEQUENCE).beat(OPEN_HAT, "..x.");
    drums(song, 1, "x... x... x... x...");
}

/// From bar `first` to a fill in bar 8.
fn drums(song: &mut Song, first: u32, kick: &str) {
    song.bars(first, 7)
        .play(CRASH, "c4:64")
        .beat(KICK, kick)
        .beat(SNARE, ".... x...")
        .beat(HAT, "xoxo");
    song.bars(8, 8).beat(KICK, "x...").beat(SNARE, "..xo x.xx .... ..xx");
    song.play(TOMS, "r:8 g3:1 eb3 c3 c3 g2 g2 r:2");
}
