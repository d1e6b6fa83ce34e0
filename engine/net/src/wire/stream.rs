//! A reliable, ordered stream of messages, sent in the spare bytes of each datagram.
//!
//! They are laid end to end, each after two bytes of length, and the bytes are numbered. Each side
//! acknowledges how many it has.

use crate::limits::{MAX_BACKLOG_BYTES, MAX_MESSAGE_BYTES};
use serde::{Deserialize, Serialize};

/// A backlog this short is repeated in every datagram, so that a loss hardly delays it.
const EAGER_BYTES: usize = 32;
/// After this many datagrams with no progress, all that is unacknowledged is sent again.
const RESEND_AFTER: u32 = 5;
const MAX_INBOX_BYTES: usize = 4 * MAX_MESSAGE_BYTES;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Segment<'a> {
    /// How many bytes the sender has received.
    pub received: u32,
    /// The number of the first of `bytes`.
    pub offset: u32,
    pub bytes: &'a [u8],
}

#[derive(Default)]
pub struct Stream {
    /// What is not yet acknowledged, the number of its first byte, and how much has been sent.
    outbox: Vec<u8>,
    acknowledged: u32,
    sent: usize,
    stalled: u32,
    inbox: Vec<u8>,
    received: u32,
}

impl Stream {
    pub fn backlog(&self) -> usize {
        self.outbox.len()
    }

    /// Tells whether there was room for it.
    pub fn push(&mut self, message: &impl Serialize) -> bool {
        let mut buffer = [0; MAX_MESSAGE_BYTES];
        let Ok(bytes) = postcard::to_slice(message, &mut buffer) else { return false };
        let fits = self.outbox.len() + 2 + bytes.len() <= MAX_BACKLOG_BYTES;
        if fits {
            self.outbox.extend((bytes.len() as u16).to_le_bytes());
            self.outbox.extend_from_slice(bytes);
        }
        fits
    }

    /// What to send next, of at most `max_bytes`.
    pub fn segment(&mut self, max_bytes: usize) -> Segment<'_> {
        self.stalled += 1;
        if self.outbox.len() <= EAGER_BYTES || self.stalled > RESEND_AFTER {
            (self.sent, self.stalled) = (0, 0);
        }
        let start = self.sent;
        self.sent = self.outbox.len().min(start + max_bytes);
        let bytes = &self.outbox[start..self.sent];
        let offset =
            if bytes.is_empty() { 0 } else { self.acknowledged.wrapping_add(start as u32) };
        Segment { received: self.received, offset, bytes }
    }

    pub fn receive(&mut self, segment: &Segment) {
        let delivered = segment.received.wrapping_sub(self.acknowledged) as usize;
        if (1..=self.outbox.len()).contains(&delivered) {
            self.outbox.drain(..delivered);
            self.acknowledged = segment.received;
            (self.sent, self.stalled) = (self.sent.saturating_sub(delivered), 0);
        }
        let known = self.received.wrapping_sub(segment.offset) as usize;
        if let Some(new) = segment.bytes.get(known..).filter(|_| self.inbox.len() < MAX_INBOX_BYTES)
        {
            self.inbox.extend_from_slice(new);
            self.received = self.received.wrapping_add(new.len() as u32);
        }
    }

    /// Takes the next message, if all of it has come.
    pub fn pop<'a, T: Deserialize<'a>>(
        &mut self,
        buffer: &'a mut [u8; MAX_MESSAGE_BYTES],
    ) -> Result<Option<T>, postcard::Error> {
        let Some((length, rest)) = self.inbox.split_first_chunk() else { return Ok(None) };
        let length = usize::from(u16::from_le_bytes(*length));
        let message = buffer.get_mut(..length).ok_or(postcard::Error::DeserializeBadEncoding)?;
        let Some(bytes) = rest.get(..length) else { return Ok(None) };
        message.copy_from_slice(bytes);
        self.inbox.drain(..2 + length);
        postcard::from_bytes(message).map(Some)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use sim::rng::Rng;

    #[test]
    fn messages_arrive_once_and_in_order_over_a_link_that_loses_repeats_and_shuffles() {
        let mut rng = Rng::new(1, 0);
        let messages: Vec<_> = (0..40).map(|n| "ä".repeat(n * n % 190)).collect();
        let (mut ends, mut line) = ([Stream::default(), Stream::default()], Vec::new());
        assert!(messages.iter().all(|message| ends[0].push(message)));
        let mut arrived: Vec<String> = Vec::new();
        for turn in 0..20_000 {
            let Segment { received, offset, bytes } = ends[turn % 2].segment(50);
            let copies = rng.int(0, 2) as usize;
            line.extend(vec![(1 - turn % 2, received, offset, bytes.to_vec()); copies]);
            while line.len() > 4 {
                let (to, received, offset, bytes) = line.remove(rng.int(0, 4) as usize);
                ends[to].receive(&Segment { received, offset, bytes: &bytes });
            }
            arrived.extend(ends[1].pop::<String>(&mut [0; MAX_MESSAGE_BYTES]).unwrap());
        }
        assert_eq!(arrived, messages);
        assert_eq!(ends[0].backlog(), 0);
    }
}
