//! Numbers packed into bits, lowest first.

/// A number is sent in groups of this many bits, each followed by one that says if more come.
const GROUP: u32 = 3;
/// Enough to count the fields of a record.
const COUNT_BITS: u32 = 5;

#[derive(Default)]
pub struct Writer {
    bytes: Vec<u8>,
    bits: usize,
}

impl Writer {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn clear(&mut self) {
        self.truncate(0);
    }

    /// Keeps what `write` adds only if a bit to end the list still fits in `max_bytes`.
    pub fn item(&mut self, max_bytes: usize, write: impl FnOnce(&mut Self)) -> bool {
        let before = self.bits;
        self.flag(true);
        write(self);
        let fits = self.bits < 8 * max_bytes;
        if !fits {
            self.truncate(before);
        }
        fits
    }

    pub fn flag(&mut self, set: bool) {
        if self.bits.is_multiple_of(8) {
            self.bytes.push(0);
        }
        self.bytes[self.bits / 8] |= u8::from(set) << (self.bits % 8);
        self.bits += 1;
    }

    pub fn fixed(&mut self, value: u32, bits: u32) {
        (0..bits).for_each(|bit| self.flag(value >> bit & 1 == 1));
    }

    /// The smaller, the shorter.
    pub fn number(&mut self, mut value: u32) {
        loop {
            self.fixed(value, GROUP);
            value >>= GROUP;
            self.flag(value != 0);
            if value == 0 {
                return;
            }
        }
    }

    /// How many fields there are up to the last that differs from `base`, and then for each a flag
    /// and any difference, with its sign in the lowest bit.
    pub fn changes(&mut self, fields: &[i32], base: &[i32]) {
        let changes = fields.iter().zip(base).map(|(now, before)| now.wrapping_sub(*before));
        let count = changes.clone().rposition(|change| change != 0).map_or(0, |last| last + 1);
        self.fixed(count as u32, COUNT_BITS);
        for change in changes.take(count) {
            self.flag(change != 0);
            if change != 0 {
                self.number(((change << 1) ^ (change >> 31)) as u32 - 1);
            }
        }
    }

    fn truncate(&mut self, bits: usize) {
        self.bits = bits;
        self.bytes.truncate(bits.div_ceil(8));
        if let Some(partial) = self.bytes.get_mut(bits / 8) {
            *partial &= (1 << (bits % 8)) - 1;
        }
    }
}

/// Gives `None` past the end, and for anything that a [`Writer`] cannot have written.
pub struct Reader<'a> {
    bytes: &'a [u8],
    bits: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, bits: 0 }
    }

    /// A list ends with a clear bit, or with the bytes.
    pub fn has_item(&mut self) -> bool {
        self.flag() == Some(true)
    }

    pub fn flag(&mut self) -> Option<bool> {
        let set = self.bytes.get(self.bits / 8)? >> (self.bits % 8) & 1 == 1;
        self.bits += 1;
        Some(set)
    }

    pub fn fixed(&mut self, bits: u32) -> Option<u32> {
        (0..bits).try_fold(0, |value, bit| Some(value | u32::from(self.flag()?) << bit))
    }

    pub fn number(&mut self) -> Option<u32> {
        let mut value = 0;
        for shift in (0..u32::BITS).step_by(GROUP as usize) {
            value |= self.fixed(GROUP)? << shift;
            if !self.flag()? {
                return Some(value);
            }
        }
        None
    }

    pub fn changes<const N: usize>(&mut self, mut base: [i32; N]) -> Option<[i32; N]> {
        for field in base.get_mut(..self.fixed(COUNT_BITS)? as usize)? {
            if self.flag()? {
                let folded = self.number()?.checked_add(1)?;
                *field = field.wrapping_add((folded >> 1) as i32 ^ -((folded & 1) as i32));
            }
        }
        Some(base)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn field() -> impl Strategy<Value = i32> {
        prop_oneof![Just(0), Just(i32::MIN), Just(i32::MAX), -9..9, any::<i32>()]
    }

    proptest! {
        #[test]
        fn the_items_that_fit_are_read_back_exactly(
            items in prop::collection::vec(([field(), field(), field()], [field(), field(), field()]), 0..12),
            max_bytes in 0..60_usize,
        ) {
            let mut writer = Writer::default();
            let mut kept = items;
            kept.retain(|(fields, base)| writer.item(max_bytes, |out| out.changes(fields, base)));
            prop_assert!(writer.bytes().len() <= max_bytes);
            let mut reader = Reader::new(writer.bytes());
            for (fields, base) in kept {
                prop_assert!(reader.has_item());
                prop_assert_eq!(reader.changes(base), Some(fields));
            }
            prop_assert!(!reader.has_item());
        }
    }
}
