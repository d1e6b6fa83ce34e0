//! Raid's last base, in B flat minor and five-four time: an organ and a choir over a sequencer.

use crate::music::song::{Part, Song, Style};
use crate::music::{percussion, pitched};

const PIANO: Part = Part::new(&pitched::ELECTRIC_PIANO, -19.0, 15).echo(6);
const GUITAR: Part = Part::new(&pitched::LEAD_GUITAR, -22.5, -15).echo(6);
const BRASS: Part = Part::new(&pitched::BRASS, -21.0, -10);
const ORGAN: Part = Part::new(&pitched::ORGAN, -30.0, 20).lowest("f3");
const CHOIR: Part = Part::new(&pitched::CHOIR, -28.0, 0).lowest("bb3");
const SEQUENCER: Part = Part::new(&pitched::ACID, -27.0, 45).lowest("f2");
const BASS: Part = Part::new(&pitched::BASS_GUITAR, -19.0, 0).lowest("f1");
const BELL: Part = Part::new(&percussion::TOWER_BELL, -27.0, -35).lowest("f4");
const KICK: Part = Part::new(&percussion::KICK, -19.0, 0);
const SNARE: Part = Part::new(&percussion::SNARE, -23.0, 0).lowest("bb3");
const RIM: Part = Part::new(&percussion::RIM, -28.0, -20);
const HAT: Part = Part::new(&percussion::HAT, -35.0, 30);
const CRASH: Part = Part::new(&percussion::CRASH, -29.0, -30);

/// Each bar is counted as three, three, two and two eighths.
const OSTINATO: &str = "1:4! 1:2? 1:4 1:2? 3:4 5";
const SEQUENCE: &str = "1:2! 5 8 1! 5 8 10 8 5 8";
const PROWL_CHORDS: &str = "Bbm | Bbm | Gb | Gb | Ebm | Ebm | B | F";
const PROWL: &str = "f5:6 db5 bb4:8 | c5:6 db5 f5:4 ab5 | gb5:12 f5:4 db5 | bb4:16 r:4 |
     eb5:6 gb5 bb5:8 | ab5:6 gb5 f5:4 eb5 | d#5:6 f#5 b4:8 | c5:12 a4:8";
const THRONE_CHORDS: &str = "Db | Ab | Bbm | Gb | Ebm | Bbm | Gb | F";
const THRONE: &str = "f4:6 ab4 db5:8 | c5:12 ab4:8 | bb4:6 db5 f5:8 | eb5:6 db5 bb4:8 |
     gb4:6 bb4 eb5:8 | db5:6 c5 bb4:8 | bb4:6 db5 gb4:4 bb4 | a4:12 c5:8";

pub fn song() -> Song {
    let style = Style { sixteenths_per_bar: 20, gain: 0.9, ..Style::new("Black Glass", 125, 2.6) };
    let mut song = Song::new(style);

    song.section(PROWL_CHORDS).hold(CHOIR).play(BASS, OSTINATO).play(BELL, "1:40");
    song.play(SEQUENCER, SEQUENCE).beat(KICK, "x..... x..... .... ....").beat(HAT, "..x.");

    song.section(PROWL_CHORDS).play(PIANO, PROWL).hold(ORGAN).play(BASS, OSTINATO);
    drums(&mut song, RIM);

    song.section(THRONE_CHORDS).play(BRASS, THRONE).hold(CHOIR).play(BASS, OSTINATO);
    song.play(SEQUENCER, SEQUENCE).play(CRASH, "c4:80");
    drums(&mut song, SNARE);

    song.section("Bbm | B | Bbm | B | Abm | Ebm | Gb | F").hold(ORGAN.louder(3.0));
    song.play(PIANO.lowest("f4").louder(-2.0), "8:6 5 3:4 5").play(BASS, "1:12 5:8");
    song.play(BELL, "5:40")
        .beat(KICK, "x..o.. ...... .... ....")
        .beat(RIM, "...... x..... .... o.o.");

    song.section(PROWL_CHORDS).play(GUITAR, PROWL).hold(CHOIR).play(BASS, OSTINATO);
    song.play(SEQUENCER, SEQUENCE).play(CRASH, "c4:80");
    drums(&mut song, SNARE);
    song
}

/// Eight bars, with a fill in the last.
fn drums(song: &mut Song, backbeat: Part) {
    song.beat(KICK, "x..... ....o. x... ....").beat(HAT, "x.o.o. x.o.o. x.o. x.oo");
    song.bars(1, 7).beat(backbeat, "...... x..... .... x...");
    song.bars(8, 8).beat(backbeat, "...... x...o. x.o. xoxx");
}
