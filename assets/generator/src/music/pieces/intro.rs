//! A march in D minor for orchestra. Its first sixteen bars are cut to the opening film, a bar to
//! two seconds; the rest repeats under the menu. All of it grows from a horn call: a dotted figure,
//! and a leap that widens each time.

use crate::music::song::{Part, Song, Style};
use crate::music::{percussion, pitched};

const HORN: Part = Part::new(&pitched::HORN, -19.0, -20);
const TRUMPETS: Part = Part::new(&pitched::BRASS, -19.0, 15);
const TROMBONES: Part = Part::new(&pitched::BRASS, -26.0, 30).lowest("f3");
const VIOLINS: Part = Part::new(&pitched::STRINGS, -21.0, -30);
const VIOLAS: Part = Part::new(&pitched::STRINGS, -30.0, 0).lowest("g3");
const CELLOS: Part = Part::new(&pitched::SPICCATO, -24.0, 35).lowest("f2");
const BASSES: Part = Part::new(&pitched::STRINGS, -23.0, 5).lowest("a1");
const CHOIR: Part = Part::new(&pitched::CHOIR, -29.0, 0).lowest("d4");
const HARP: Part = Part::new(&pitched::HARP, -27.0, -50).lowest("c3");
const FLUTE: Part = Part::new(&pitched::FLUTE, -24.0, 25);
const SNARE: Part = Part::new(&percussion::FIELD_DRUM, -28.0, -15);
const DRUM: Part = Part::new(&percussion::WAR_DRUM, -18.0, 0);
const TIMPANI: Part = Part::new(&percussion::TIMPANI, -20.0, 20).lowest("f2");
const CYMBAL: Part = Part::new(&percussion::CRASH, -25.0, 30);
const SWELL: Part = Part::new(&percussion::SWELL, -25.0, -20);

const MARCH: &str = "X..o x.oo x..o x.rr X..o x.oo x.ox rrxo";
const GALLOP: &str = "1:2! 1:1 1 1:2 1:1 1 5:2! 1:1 1 8:2 5";

const CALL_CHORDS: &str = "Dm | Dm | Bb | F";
const CALL: &str = "d4:3 d4:1 a4:8 g4:2 f4 | e4:3 f4:1 d4:8 r:2 a3 |
     d4:3 d4:1 bb4:8 a4:2 g4 | a4:6 f4:2 c4:8";
const QUESTION_CHORDS: &str = "Gm | Dm/F | Eb | A";
const QUESTION: &str = "bb3:3 d4:1 g4:6 a4:2 bb4:4 | a4:3 g4:1 f4:4 d4 f4 |
     g4:6 bb4:2 eb4:4 g4 | e4:6 d4:2 c#4:4 a3";
const ANSWER_CHORDS: &str = "Gm | Dm/A | Gm A | Dm";
const ANSWER: &str =
    "bb3:3 d4:1 g4:6 a4:2 bb4:4 | d5:6 a4:2 f4:4 a4 | bb4:3 a4:1 g4:4 e4:6 c#4:2 | d4:12 r:4";
/// Moves while the call and its answer hold still.
const DESCANT: &str = "r:8 f5:4 e5:2 d5 | a5:8 f5:4 e5 | f5:8 d5:4 f5 | f5:4 a5 g5:2 f5 e5 c5 |
     d5:8 bb5:4 g5 | f5:8 a5:4 f5 | d5:8 c#5:4 e5 | f5:4 e5:2 f5 d5:8";

pub fn song() -> Song {
    let mut song = Song::new(Style::new("Panzerjäger", 120, 2.2));
    film(&mut song);
    song.repeat_from_here();
    menu(&mut song);
    song
}

fn film(song: &mut Song) {
    // Dusk: a horn far off.
    song.section("Dm | Dm | Bb | A").play(BASSES.louder(-2.0), "d2:32 bb1:16 a1");
    song.play(
        HORN.louder(-3.0),
        "r:4 d4:3 d4:1 a4:8 | ~:4 g4:2 f4 e4:3 f4:1 d4:4 | r:4 d4:3 d4:1 bb4:8 | a4:14 r:2",
    );
    song.play(DRUM, "c4:32 c4:16 c4").swell(-7.0, 0.0).hold(VIOLAS);
    song.bars(4, 4).swell(-12.0, 0.0).beat(SNARE, ".... rrrr rrrr rrrr");

    // The tanks roll.
    song.section("Dm | Dm | Gm | A").play(BASSES, "_:16").hold(VIOLAS).play(CYMBAL, "c4:64");
    song.play(
        HORN,
        "d4:3 d4:1 a4:8 g4:2 f4 | e4:3 f4:1 d4:8 e4:2 f4 |
         g4:3 g4:1 d5:8 c5:2 bb4 | a4:3 bb4:1 a4:4 e4 c#4",
    );
    song.swell(-2.0, 1.0).play(CELLOS, GALLOP).beat(SNARE, MARCH).beat(DRUM, "x....... o...o...");

    // The hunter takes aim, fires on the last stab, and the missile flies through silence.
    let stabs = "X:3 r:13 | X:3 r:13 | X:3 r:5 X:3 r:5 | X:2 r X r X r:6";
    song.section("Bb | C | Gm Eb | A").play(TROMBONES.louder(2.0), &stabs.replace('X', "*"));
    song.play(TRUMPETS.lowest("d4").louder(-3.0), &stabs.replace('X', "8"));
    song.play(TIMPANI.louder(-2.0), &stabs.replace('X', "1"))
        .play(DRUM.louder(-2.0), &stabs.replace('X', "c4"));
    song.play(VIOLINS, "d5:8 f5 | e5 g5 | g5 bb5 | a5:9 r:7")
        .play(BASSES, "_:16 | _ | _:8 _ | _:9 r:7");
    song.play(SWELL.louder(3.0), "r:56 c4:8").play(CYMBAL, "c4:32 c4");
    song.bars(1, 3).swell(0.0, 3.0).play(CELLOS, "1:1! 1 5 1").beat(SNARE, "Xoox ooXo").hold(CHOIR);
    song.bars(4, 4).beat(SNARE.louder(3.0), "Xrrr Xrrr X... ....");

    // The title, closing in the major.
    let fanfare = "d5:3! d5:1 a5:8 g5:2 f5 | f5:3 f5:1 bb5:8 a5:2 f5 |
         e5:3 f5:1 g5:4 e5:2 g5 c6:3 g5:1 | a5:13 r:3";
    song.section("Dm | Bb | C | D").play(TRUMPETS, fanfare).play(HORN.octave(-1), fanfare);
    song.hold(CHOIR.louder(2.0)).play(BASSES.louder(2.0), "_:16");
    song.play(TROMBONES.louder(1.0), "*:8! *:3 *:1 *:4 | *:8 *:3 *:1 *:4 | *:4 * * * | *:13 r:3");
    song.play(DRUM.louder(1.0), "c4:16! c4 c4:8 c4 c4:16")
        .play(CYMBAL.louder(3.0), "c4:16! c4:32 c4:16");
    song.play(TIMPANI, "1:12 1:2? 1? | 1:12 1:2? 1? | 1:4? 1? 1:2? 1? 1? 1? | 1:16");
    song.play(Part::new(&percussion::THUNDER, -19.0, 0), "c4:64")
        .bars(1, 3)
        .beat(SNARE, "X..o x.oo x.ox rrrr");
}

fn menu(song: &mut Song) {
    // The theme on a horn, and again with a descant.
    song.section(&[CALL_CHORDS, QUESTION_CHORDS].join(" | "))
        .play(HORN, &[CALL, QUESTION].join(" | "));
    song.hold(VIOLAS).play(BASSES, "_:16").play(HARP, "1:2 5 8 10 12 10 8 5");
    song.beat(DRUM.louder(-5.0), "x....... ........")
        .bars(5, 8)
        .swell(-9.0, -3.0)
        .beat(SNARE, MARCH);
    song.section(&[CALL_CHORDS, ANSWER_CHORDS].join(" | ")).play(HORN, &[CALL, ANSWER].join(" | "));
    song.play(FLUTE, DESCANT)
        .hold(VIOLAS)
        .play(BASSES, "_:8")
        .play(CELLOS.louder(-2.0), "1:3 1:1 5:4 8 5");
    song.beat(SNARE.louder(-2.0), MARCH).beat(DRUM.louder(-3.0), "x....... o.......");
    song.bars(8, 8).play(SWELL.louder(-4.0), "r:8 c4");

    // A broad tune in F major.
    let tune = "a4:4 c5 f5:6 e5:2 | e5:4 d5:2 c5 g4:8 | f4:4 a4 d5:6 c5:2 | c5:4 b4:2 a4 e4:8 |
         d4:4 f4 bb4 d5 | c5:6 f5:2 a5:8 | g5:4 f5:2 e5 d5:4 bb4 | a4:8 c#5:4 e5";
    song.section("F | C/E | Dm | Am/C | Bb | F/A | Gm | A").play(VIOLINS.louder(1.0), tune);
    song.play(
        HORN.louder(-6.0),
        "c4:16 | c4:8 e4 | d4 f4 | e4 c4 | bb3 d4 | f4:16 | bb3:8 d4 | c#4 e4",
    );
    song.hold(CHOIR.louder(-2.0)).play(BASSES, "_:16").play(HARP, "1:1 5 8 10 12:2 10 8 10 5 8");
    song.play(TIMPANI.louder(-6.0), "_:32").bars(8, 8).swell(-12.0, 0.0).beat(SNARE, "r");

    // The call, thrown between horns and trumpets.
    song.section("Gm | Dm | Gm | Dm | Eb | Bb | Gm | A").play(CELLOS, GALLOP).play(BASSES, "_:16");
    song.play(
        HORN,
        "g3:3 g3:1 d4:12 | r:16 | g3:3 g3:1 d4:8 g4:4 | f4:8 r |
         eb4:3 eb4:1 bb4:12 | r:16 | g4:3 g4:1 bb4:4 g4 bb4 | a4:16",
    );
    song.play(
        TRUMPETS.louder(-2.0),
        "r:16 | d4:3 d4:1 a4:12 | r:16 | a4:3 a4:1 d5:12 |
         r:16 | bb4:3 bb4:1 f5:12 | r:8 d5:3 d5:1 g5:4 | e5:3 e5:1 e5:4 c#5 a4",
    );
    song.swell(-3.0, 1.0)
        .hold(VIOLAS)
        .beat(SNARE, "Xoox ooXo oxoo Xorr")
        .beat(DRUM.louder(-2.0), "x.....o. ....o...");
    song.bars(8, 8).play(SWELL, "r:8 c4").swell(-12.0, -3.0).play(TIMPANI, "1:1");

    // Everyone, and then fewer and fewer.
    let theme = [CALL, QUESTION].join(" | ");
    song.section(&[CALL_CHORDS, QUESTION_CHORDS].join(" | "))
        .play(TRUMPETS.octave(1).louder(-1.0), &theme);
    song.play(HORN.louder(-3.0), &theme)
        .hold(CHOIR)
        .play(TROMBONES.louder(-3.0), "*:3 r:3 *:2 r:4 *:3 r:1");
    song.play(BASSES, "_:8")
        .play(CELLOS.louder(-1.0), GALLOP)
        .beat(SNARE, MARCH)
        .play(CYMBAL, "c4:64");
    song.beat(DRUM.louder(-1.0), "x....... o...o...");
    song.section(&[CALL_CHORDS, ANSWER_CHORDS].join(" | ")).play(HORN, &[CALL, ANSWER].join(" | "));
    song.play(VIOLINS.louder(-1.0), DESCANT)
        .hold(VIOLAS)
        .play(BASSES, "_:8")
        .play(CYMBAL, "c4:128");
    song.swell(0.0, -9.0)
        .play(CELLOS, GALLOP)
        .beat(SNARE, MARCH)
        .beat(DRUM.louder(-2.0), "x....... o.......");
    song.bars(7, 8).play(HARP, "1:2 5 8 10").play(TIMPANI.louder(-4.0), "r:8 1:8 | 1:16");
}
