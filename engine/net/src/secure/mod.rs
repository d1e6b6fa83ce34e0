//! The cryptography: who a player is, the handshake, and the channel that it opens.

mod channel;
mod handshake;
mod keys;

pub use channel::{Channel, SEAL_BYTES};
pub use handshake::{Initiator, Responder};
pub use keys::{Password, PlayerId, PlayerKey};

/// From the operating system.
pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}

pub fn random() -> u64 {
    u64::from_le_bytes(random_bytes())
}
