//! Names of notes and chords. A key is a MIDI note number: `c4`, middle C, is 60.

/// Splits the letter, with its sharp or flat, from the rest of a name.
fn pitch_class(name: &str) -> (i32, &str) {
    let natural = "c d ef g a b".find(&name[..1].to_lowercase());
    let natural = natural.unwrap_or_else(|| panic!("{name} is not a note")) as i32;
    match name[1..].split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, &name[1..]),
    }
}

/// Of a name such as `c4`, `f#3` or `bb2`.
pub fn key(name: &str) -> i32 {
    let (class, octave) = pitch_class(name);
    class + 12 * (1 + octave.parse::<i32>().unwrap_or_else(|_| panic!("{name} has no octave")))
}

/// The first key of a pitch class at or above `lowest`.
fn above(lowest: i32, class: i32) -> i32 {
    lowest + (class - lowest).rem_euclid(12)
}

#[derive(Clone, Copy, PartialEq)]
pub struct Chord {
    root: i32,
    bass: i32,
    /// Semitones from the root to the third, the fifth and any seventh.
    intervals: &'static [i32],
}

impl Chord {
    /// Reads a symbol such as `Dm`, `Bbmaj7` or `C/E`.
    pub fn new(symbol: &str) -> Self {
        let (symbol, bass) = symbol.split_once('/').unwrap_or((symbol, symbol));
        let (root, quality) = pitch_class(symbol);
        let intervals: &[i32] = match quality {
            "" => &[4, 7],
            "m" => &[3, 7],
            "sus" => &[5, 7],
            "7" => &[4, 7, 10],
            "m7" => &[3, 7, 10],
            "maj7" => &[4, 7, 11],
            _ => panic!("{symbol} is not a known chord"),
        };
        Self { root, bass: pitch_class(bass).0, intervals }
    }

    pub fn bass(self, lowest: i32) -> i32 {
        above(lowest, self.bass)
    }

    /// 1 is the root, 3 the third, 8 the octave, 10 the third above that, and so on.
    pub fn degree(self, degree: i32, lowest: i32) -> i32 {
        let interval = match (degree - 1) % 7 {
            0 => 0,
            1 => 2,
            2 => self.intervals[0],
            4 => self.intervals[1],
            6 => self.intervals.get(2).copied().unwrap_or(12),
            _ => panic!("a chord has no degree {degree}"),
        };
        above(lowest, self.root) + interval + 12 * ((degree - 1) / 7)
    }

    /// Three notes within the octave from `lowest`, so that from one chord to the next the common
    /// notes stay and the others move by the least step. A seventh chord omits its root.
    pub fn voicing(self, lowest: i32) -> Vec<i32> {
        let tones = self.intervals.iter().copied().chain([0]).take(3);
        tones.map(|interval| above(lowest, self.root + interval)).collect()
    }
}
