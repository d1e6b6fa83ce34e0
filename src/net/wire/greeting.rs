//! The question that anybody may ask a server, to find it or to learn whether they can join.
//!
//! A question is `QUESTION`, a [`Question`] and padding. An answer is `ANSWER`, the question's
//! nonce and the server's version, which no version may change, and then the rest. An answer is
//! never longer than its question, so a server cannot be used to amplify a flood.

use crate::net::limits::LONGEST_NAME;
use crate::net::messages::clean;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The number after the dash goes up with any change to what travels, or to a game's rules.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "-1");
/// No sealed datagram begins with this byte.
const QUESTION: &[u8] = b"\xffPJ?";
const ANSWER: &[u8] = b"\xffPJ!";
const GREETING_BYTES: usize = 160;
/// Rounds of hashing, which make each guess at a password cost about a millisecond.
const STRETCH: u32 = 20_000;

pub type Salt = [u8; 16];
pub type Proof = [u8; 16];

#[derive(Serialize, Deserialize)]
pub struct Question {
    pub nonce: u64,
    /// That the asker has the password.
    pub proof: Option<Proof>,
}

/// What a server tells of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub name: String,
    pub mode: String,
    pub people: u8,
    pub seats: u8,
    pub playing: bool,
    pub locked: bool,
    /// New with each run of the server.
    pub salt: Salt,
    /// The seconds that it has run. Tokens expire by this clock.
    pub clock: u32,
}

pub struct Answer {
    /// Or the server's version, if that is another.
    pub listing: Result<Listing, String>,
    /// Whether the question's proof was right, if it had one.
    pub proved: Option<bool>,
}

impl Question {
    pub fn write(&self) -> [u8; GREETING_BYTES] {
        let mut datagram = [0; GREETING_BYTES];
        let (head, body) = datagram.split_at_mut(QUESTION.len());
        head.copy_from_slice(QUESTION);
        postcard::to_slice(self, body).expect("a question is short");
        datagram
    }

    pub fn read(datagram: &[u8]) -> Option<Self> {
        let body = datagram.strip_prefix(QUESTION).filter(|_| datagram.len() >= GREETING_BYTES)?;
        postcard::from_bytes(body).ok()
    }
}

impl Answer {
    pub fn write(nonce: u64, listing: &Listing, proved: Option<bool>) -> Option<Vec<u8>> {
        let mut body = [0; GREETING_BYTES - ANSWER.len()];
        let body = postcard::to_slice(&(nonce, VERSION, listing, proved), &mut body).ok()?;
        Some([ANSWER, body].concat())
    }

    /// If it answers the question with this `nonce`.
    pub fn read(datagram: &[u8], nonce: u64) -> Option<Self> {
        let body = datagram.strip_prefix(ANSWER)?;
        let ((echo, version), rest) = postcard::take_from_bytes::<(u64, &str)>(body).ok()?;
        if echo != nonce {
            return None;
        } else if version != VERSION {
            return Some(Self { listing: Err(clean(version, LONGEST_NAME)), proved: None });
        }
        let (mut listing, proved): (Listing, _) = postcard::from_bytes(rest).ok()?;
        listing.name = clean(&listing.name, LONGEST_NAME);
        listing.mode = clean(&listing.mode, LONGEST_NAME);
        Some(Self { listing: Ok(listing), proved })
    }
}

/// What a password opens. Tokens are sealed with it, so nobody without it can make one.
#[derive(Clone, Copy)]
pub struct Secret(pub [u8; 32]);

impl Secret {
    pub fn new(password: &str, salt: &Salt) -> Self {
        let rounds = if password.is_empty() { 1 } else { STRETCH };
        let first = hash(salt, password.as_bytes());
        Self((0..rounds).fold(first, |key, _| hash(salt, &key)))
    }

    pub fn proof(&self, nonce: u64) -> Proof {
        let digest = hash(&self.0, &nonce.to_le_bytes());
        std::array::from_fn(|n| digest[n])
    }
}

fn hash(first: &[u8], second: &[u8]) -> [u8; 32] {
    Sha256::new().chain_update(first).chain_update(second).finalize().into()
}
