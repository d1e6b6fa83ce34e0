//! A waltz in F minor for a town with nobody left to dance it. In the middle it remembers the fair,
//! in the major, on a barrel organ; an army's drum is never far off.

use crate::music::song::{Part, Song, Style};
use crate::music::{percussion, pitched};

const FLUTE: Part = Part::new(&pitched::FLUTE, -19.0, 15);
const OBOE: Part = Part::new(&pitched::SHAWM, -20.5, -15);
const VIOLINS: Part = Part::new(&pitched::STRINGS, -20.0, -20);
const CELLO: Part = Part::new(&pitched::STRINGS, -24.0, 35);
const HORN: Part = Part::new(&pitched::HORN, -24.0, 35);
const BARREL_ORGAN: Part = Part::new(&pitched::ORGAN, -22.0, 10);
const MUSIC_BOX: Part = Part::new(&percussion::BELL, -25.0, -35);
const HARP: Part = Part::new(&pitched::HARP, -25.0, -45).lowest("c3");
const OFFBEATS: Part = Part::new(&pitched::SPICCATO, -27.0, 40).lowest("ab3");
const CHOIR: Part = Part::new(&pitched::CHOIR, -31.0, 0).lowest("ab3");
const BASS: Part = Part::new(&pitched::DEEP_BASS, -18.5, 0).lowest("f1");
const TIMPANI: Part = Part::new(&percussion::TIMPANI, -24.0, -10).lowest("f2");
const DRUM: Part = Part::new(&percussion::FIELD_DRUM, -31.0, 25);
const TAMBOURINE: Part = Part::new(&percussion::JINGLES, -35.0, 50);
const BELL: Part = Part::new(&percussion::TOWER_BELL, -23.0, -30);
const CYMBAL: Part = Part::new(&percussion::CRASH, -31.0, 30);
const WIND: Part = Part::new(&percussion::WIND, -30.0, 40);

const PAH_PAH: &str = "r:4 *:3 r:1 *:3? r:1";
const RIPPLE: &str = "1:2! 5 8 10 8 5";

const WALTZ_CHORDS: &str = "Fm | Fm/Eb | Dbmaj7 | C7 | Fm | F7 | Bbm | Bbm |
     Eb7 | Eb7 | Ab | Db | Bbm | C7 | Fm | Fm";
const WALTZ: &str = "c5:8 f5:4 | ab5:6 g5:2 f5:4 | f5:8 c5:4 | e5:6 db5:2 bb4:4 |
     ab4:8 c5:4 | eb5:6 c5:2 a4:4 | c5:4 db5:8 | ~:4 bb4 db5 |
     g5:8 f5:4 | eb5:6 db5:2 bb4:4 | db5:4 c5 eb5 | ab4:8 f5:4 |
     f5:4 db5 bb4 | ab4:4 g4 e4 | f4:12 | ~:4 r:8";
const TENOR: &str = "ab3:12 | c4 | ab3 | g3:8 e4:4 | f4:12 | c4:8 eb4:4 | f4:12 | ~:4 db4 bb3 |
     bb3:12 | g3:8 eb4:4 | eb4:8 c4:4 | f4:8 db4:4 | bb3:8 db4:4 | c4:8 bb3:4 |
     ab3:4 c4 db4 | c4:12";
const FAIR_CHORDS: &str =
    "F | F | Am | Am | Bb | Bbm | F | D7 | Gm | C7 | Am | Dm | Db | Bbm | Csus | C7";
const FAIR: &str = "a4:4 c5 f5 | a5:8 g5:2 f5 | e5:8 c5:4 | a4:8 c5:4 |
     d5:4 f5 bb5 | bb5:6 f5:2 db5:4 | c5:8 a4:4 | f#4:4 a4 c5 |
     bb4:4 d5 g5 | g5:6 e5:2 c5:4 | e5:4 a5 e5 | f5:8 d5:4 |
     f5:4 ab5 f5 | db5:6 c5:2 bb4:4 | g4:4 c5 f5 | e5:8 r:4";

pub fn song() -> Song {
    let style = Style { sixteenths_per_bar: 12, gain: 0.5, ..Style::new("Market Day", 126, 2.8) };
    let mut song = Song::new(style);

    song.section("Fm | Db | Bbm | C").play(BELL, "f4:24 bb3").play(WIND, "c4:48");
    song.play(HARP.louder(2.0), RIPPLE).play(BASS, "1:12").hold(CHOIR);
    song.play(MUSIC_BOX.louder(2.0), "c6:8 f6:4 | f6:8 ab5:4 | db6:8 bb5:4 | g5:8 e5:4");

    song.section(WALTZ_CHORDS).play(FLUTE, WALTZ).play(BASS, "_:10 r:2");
    song.play(HARP.lowest("ab3"), PAH_PAH).bars(9, 16).hold(CHOIR);
    song.bars(15, 16).play(MUSIC_BOX, "r:4 ab5 c6 | f6:4 c6 ab5");

    song.section(WALTZ_CHORDS).play(OBOE, WALTZ).play(CELLO, TENOR).play(OFFBEATS, PAH_PAH);
    song.play(BASS, "_:10 r:2").beat(DRUM, "x... o.oo o... x... o... rrrr");
    song.bars(9, 16).play(HARP, RIPPLE).bars(16, 16).play(FLUTE.louder(-3.0), "r:4 c4:2 d4 e4 g4");

    song.section(FAIR_CHORDS).play(BARREL_ORGAN, FAIR).play(MUSIC_BOX.octave(1).louder(-2.0), FAIR);
    song.play(BARREL_ORGAN.lowest("a3").louder(-8.0), PAH_PAH).play(BASS, "1:6 r:2 5:4?");
    song.bars(1, 12).beat(TAMBOURINE, ".... x... x.o.");
    // The memory darkens, and the drum comes back.
    song.bars(13, 16).play(BELL, "f4:12 bb3:36").swell(-4.0, 4.0).hold(CHOIR);
    song.beat(DRUM, "x.oo rrrr rrrr")
        .bars(16, 16)
        .swell(-10.0, 0.0)
        .beat(TIMPANI.lowest("c3"), "x.");

    song.section(WALTZ_CHORDS).play(VIOLINS, WALTZ).play(FLUTE.octave(1).louder(-8.0), WALTZ);
    song.play(HORN, TENOR).play(HARP, RIPPLE).play(BASS, "_:8 _:4?").hold(CHOIR);
    song.play(CYMBAL, "c4:96").play(BELL, "f4:144 bb3:24 f4");
    song.bars(1, 14).play(TIMPANI, "_:24").play(OFFBEATS.louder(-2.0), PAH_PAH);
    song.beat(DRUM, "X... x.oo x... x... x.oo rrrr");
    song
}
