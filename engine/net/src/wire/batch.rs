//! A run of inputs, from the newest back. Each is a flag that says whether it differs from the one
//! before it in the batch; if so, a flag that says whether there is any input; and if so,
//! its changes.

use super::bits::{Reader, Writer};
use crate::limits::BATCH_TICKS;
use sim::multiplayer::PackedInput;

#[derive(Default)]
pub struct Batch(Writer);

impl Batch {
    /// Codes as many as fit in `max_bytes`.
    pub fn write(
        &mut self,
        inputs: impl Iterator<Item = Option<PackedInput>>,
        max_bytes: usize,
    ) -> &[u8] {
        self.0.clear();
        let mut last = None;
        for input in inputs.take(BATCH_TICKS) {
            let fits = self.0.item(max_bytes, |out| {
                out.flag(input != last);
                if input != last {
                    out.flag(input.is_some());
                    input.inspect(|input| out.changes(input, &last.unwrap_or_default()));
                }
            });
            if !fits {
                break;
            }
            last = input;
        }
        self.0.bytes()
    }
}

pub fn read(batch: &[u8]) -> impl Iterator<Item = Option<PackedInput>> {
    let (mut bits, mut last) = (Reader::new(batch), None);
    let next = move || {
        bits.has_item().then_some(())?;
        if bits.flag()? {
            last = if bits.flag()? { Some(bits.changes(last.unwrap_or_default())?) } else { None };
        }
        Some(last)
    };
    std::iter::from_fn(next).take(BATCH_TICKS)
}
