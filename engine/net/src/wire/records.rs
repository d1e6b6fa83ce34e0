//! The records of a snapshot, each delta-coded against the last version that the client acknowledged.
//!
//! An entry is its key, two bits that say what follows, and the changes to its fields.

use super::bits::{Reader, Writer};
use sim::multiplayer::{Fields, Key, MAX_FIELDS};

const AGE_BITS: u32 = 5;
/// How many frames both sides remember. A record that has no younger base is sent whole.
pub const HISTORY_FRAMES: u32 = 1 << AGE_BITS;

const GONE: u32 = 0;
const WHOLE: u32 = 1;
/// Its base is in the same frame as the last one's.
const SAME_AGE: u32 = 2;
/// The age of its base follows, in frames.
const NEW_AGE: u32 = 3;

/// With no fields, the record is gone.
pub type Entry = (Key, Option<Fields>);

/// The entries of the latest frames.
#[derive(Default)]
pub struct History([(u32, Vec<Entry>); HISTORY_FRAMES as usize]);

impl History {
    pub fn entries(&self, frame: u32) -> &[Entry] {
        let (number, entries) = &self.0[(frame % HISTORY_FRAMES) as usize];
        if *number == frame { entries } else { &[] }
    }

    /// Clears and gives the list for a frame.
    pub fn start(&mut self, frame: u32) -> &mut Vec<Entry> {
        let (number, entries) = &mut self.0[(frame % HISTORY_FRAMES) as usize];
        *number = frame;
        entries.clear();
        entries
    }

    /// Decodes a frame's records and remembers them, unless any is malformed.
    pub fn read(&mut self, frame: u32, records: &[u8]) -> Option<&[Entry]> {
        let mut entries = std::mem::take(self.start(frame));
        let (mut bits, mut age) = (Reader::new(records), 0);
        while bits.has_item() {
            let key = Key::try_from(bits.number()?).ok()?;
            let base = match bits.fixed(2)? {
                GONE => None,
                WHOLE => Some([0; MAX_FIELDS]),
                kind => {
                    age = if kind == NEW_AGE { bits.fixed(AGE_BITS)? } else { age };
                    let older = self.entries(frame.checked_sub(age)?);
                    Some(older.iter().find(|entry| entry.0 == key)?.1?)
                }
            };
            entries
                .push((key, if let Some(base) = base { Some(bits.changes(base)?) } else { None }));
        }
        *self.start(frame) = entries;
        Some(self.entries(frame))
    }
}

#[derive(Default)]
pub struct Records {
    bits: Writer,
    age: u32,
}

impl Records {
    pub fn clear(&mut self) {
        self.bits.clear();
        self.age = 0;
    }

    pub fn bytes(&self) -> &[u8] {
        self.bits.bytes()
    }

    /// Adds an entry, if all still fit in `max_bytes`. `base` comes with its age in frames.
    pub fn add(
        &mut self,
        (key, fields): &Entry,
        base: Option<(u32, &Fields)>,
        max_bytes: usize,
    ) -> bool {
        let base = base.filter(|&(age, _)| age < HISTORY_FRAMES && fields.is_some());
        let fits = self.bits.item(max_bytes, |out| {
            out.number((*key).into());
            let Some(fields) = fields else { return out.fixed(GONE, 2) };
            match base {
                None => out.fixed(WHOLE, 2),
                Some((age, _)) if age == self.age => out.fixed(SAME_AGE, 2),
                Some((age, _)) => out.fixed(NEW_AGE | age << 2, 2 + AGE_BITS),
            }
            out.changes(fields, base.map_or(&[0; MAX_FIELDS], |(_, base)| base));
        });
        if let (true, Some((age, _))) = (fits, base) {
            self.age = age;
        }
        fits
    }
}
