//! Encrypts and authenticates datagrams, and drops replays.
//!
//! A sealed datagram is a big-endian sequence number, which is its nonce, then the ciphertext and
//! its tag. Each direction has a key of its own.

use snow::StatelessTransportState;

const SEQUENCE_BYTES: usize = 4;
const TAG_BYTES: usize = 16;
pub const SEAL_BYTES: usize = SEQUENCE_BYTES + TAG_BYTES;
/// Nine years of play. Datagrams that begin with `0xff` are not sealed ones.
const SEQUENCE_END: u32 = 0xff00_0000;

/// It is not `Clone`: a copy would use the same nonces.
pub struct Channel {
    keys: StatelessTransportState,
    next_sequence: u32,
    window: ReplayWindow,
}

impl Channel {
    pub(super) fn new(keys: StatelessTransportState) -> Self {
        Self { keys, next_sequence: 0, window: ReplayWindow::default() }
    }

    /// Gives `None` if it does not fit in `buffer`, or the nonces have run out.
    pub fn seal<'a>(&mut self, payload: &[u8], buffer: &'a mut [u8]) -> Option<&'a [u8]> {
        let sequence = Some(self.next_sequence).filter(|&next| next < SEQUENCE_END)?;
        self.next_sequence += 1;
        let (head, body) = buffer.split_first_chunk_mut()?;
        *head = sequence.to_be_bytes();
        let length = self.keys.write_message(sequence.into(), payload, body).ok()?;
        Some(&buffer[..SEQUENCE_BYTES + length])
    }

    /// Gives the payload, if the other side sealed it and it has not come before.
    pub fn open<'a>(&mut self, datagram: &[u8], buffer: &'a mut [u8]) -> Option<&'a [u8]> {
        let (head, body) = datagram.split_first_chunk()?;
        let sequence = u32::from_be_bytes(*head);
        let length = self.keys.read_message(sequence.into(), body, buffer).ok()?;
        self.window.admit(sequence).then_some(&buffer[..length])
    }
}

#[derive(Default)]
struct ReplayWindow {
    newest: u32,
    /// Bit `n` is set if `newest - n` has come.
    seen: u64,
}

impl ReplayWindow {
    /// One that is older than the window is taken for a replay.
    fn admit(&mut self, sequence: u32) -> bool {
        if sequence > self.newest {
            self.seen = self.seen.unbounded_shl(sequence - self.newest);
            self.newest = sequence;
        }
        let bit = 1_u64.unbounded_shl(self.newest - sequence);
        let is_new = bit & !self.seen != 0;
        self.seen |= bit;
        is_new
    }
}

#[cfg(test)]
mod tests {
    use super::super::handshake::tests::connect;
    use super::*;

    fn seal(channel: &mut Channel, payload: &[u8]) -> Vec<u8> {
        channel.seal(payload, &mut [0; 99]).unwrap().to_vec()
    }

    fn opens(channel: &mut Channel, datagram: &[u8]) -> bool {
        channel.open(datagram, &mut [0; 99]).is_some()
    }

    #[test]
    fn a_datagram_opens_once_in_any_order_unless_it_is_very_old() {
        let [mut client, mut server] = connect("", "").unwrap();
        let sealed = Vec::from_iter((0..100).map(|n| seal(&mut client, &[n])));
        let opened = [0, 0, 5, 3, 5, 3, 99, 36, 35, 5].map(|n| opens(&mut server, &sealed[n]));
        assert_eq!(opened, [true, false, true, true, false, false, true, true, false, false]);
    }

    #[test]
    fn a_changed_cut_or_reflected_datagram_is_dropped_and_spoils_nothing() {
        let [mut client, mut server] = connect("", "").unwrap();
        let sealed = seal(&mut client, b"fire");
        for bit in 0..8 * sealed.len() {
            let mut changed = sealed.clone();
            changed[bit / 8] ^= 1 << (bit % 8);
            assert!(!opens(&mut server, &changed) && !opens(&mut server, &sealed[..bit / 8]));
        }
        assert!(!opens(&mut client, &sealed));
        assert_eq!(server.open(&sealed, &mut [0; 99]), Some(&b"fire"[..]));
    }

    #[test]
    fn sealing_fails_once_the_nonces_have_run_out() {
        let [mut client, _] = connect("", "").unwrap();
        client.next_sequence = SEQUENCE_END - 1;
        let sealed = [(); 3].map(|()| client.seal(&[], &mut [0; 99]).is_some());
        assert_eq!(sealed, [true, false, false]);
    }
}
