//! What travels, and how it is coded.
//!
//! A datagram is either a [`greeting`], in the clear, or is sealed by `renetcode`. Inside the seal
//! is one [`Down`] or [`Up`], in `postcard`'s coding.

pub mod batch;
mod bits;
mod failure;
pub mod greeting;
pub mod records;
pub mod stream;

pub use failure::{Failure, Farewell};

use super::lobby::{Lobby, Results, Terms};
use super::messages::Tone;
use crate::sim::multiplayer::{MAX_PLAYERS, Seat, Setup};
use serde::{Deserialize, Serialize};
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use stream::Segment;

/// What sealing adds: a prefix, up to three bytes of sequence in two weeks of play, and a tag.
pub const SEAL_BYTES: usize = 1 + 3 + TAG_BYTES;
const TAG_BYTES: usize = 16;
pub const NETCODE_PROTOCOL: u64 = u64::from_le_bytes(*b"panzerjg");
/// Tokens name their server. Ours cannot know how it is reached, so all bear this address.
pub const TOKEN_ADDRESS: SocketAddr = SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::LOCALHOST, 1));
pub const TOKEN_SECONDS: u64 = 15;

/// A client's first word, inside its token.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hello {
    pub name: String,
    /// The secret by which a server knows the player who started it.
    pub host_key: Option<u64>,
    pub pick: Option<u8>,
}

/// From the server.
#[derive(Debug, Serialize, Deserialize)]
pub enum Down<'a> {
    Frame {
        /// Counts from 1.
        number: u32,
        /// Of [`Notice`]s.
        #[serde(borrow)]
        segment: Segment<'a>,
        snapshot: Option<Snapshot<'a>>,
    },
    Farewell(Farewell),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Snapshot<'a> {
    /// Tells one match from the next.
    pub round: u8,
    pub tick: u32,
    /// The least [`Inputs::shift`] with which the latest inputs would have come in time.
    pub needed_shift: Option<i32>,
    /// The game's events, end to end.
    pub events: &'a [u8],
    pub records: &'a [u8],
}

/// From a client.
#[derive(Debug, Serialize, Deserialize)]
pub struct Up<'a> {
    /// The number of the latest frame, and the milliseconds since it came.
    pub heard: u32,
    pub held: u8,
    /// Bit `n` is set if the client has the snapshot of frame `heard - n`.
    pub snapshots: u8,
    /// Of [`Request`]s.
    #[serde(borrow)]
    pub segment: Segment<'a>,
    pub inputs: Option<Inputs<'a>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Inputs<'a> {
    pub round: u8,
    pub last_tick: u32,
    /// By how many ticks the client has moved its clock, in all.
    pub shift: i32,
    pub batch: &'a [u8],
}

/// What the server sends reliably.
#[derive(Debug, Serialize, Deserialize)]
pub enum Notice<'a> {
    Lobby {
        you: Seat,
        lobby: Box<Lobby>,
    },
    /// In milliseconds.
    Pings([u16; MAX_PLAYERS]),
    Begin {
        round: u8,
        setup: Setup,
    },
    Event(&'a [u8]),
    Results(Box<Results>),
    Line {
        tone: Tone,
        speaker: Option<&'a str>,
        text: &'a str,
    },
}

/// What a client sends reliably.
#[derive(Debug, Serialize, Deserialize)]
pub enum Request<'a> {
    Ready(bool),
    Pick(u8),
    /// Only the host's are heeded.
    Terms(Terms),
    Chat(&'a str),
    Taunt(u8),
    Order {
        round: u8,
        order: &'a [u8],
    },
}

/// Whether `renetcode` can be given a datagram. It panics on one that is shorter than its prefix
/// says, and can overflow on a sequence number of eight bytes.
pub fn may_be_sealed(datagram: &[u8]) -> bool {
    datagram.first().is_some_and(|prefix| {
        let sequence_bytes = usize::from(prefix >> 4);
        sequence_bytes < 8 && datagram.len() >= 1 + sequence_bytes + TAG_BYTES
    })
}

/// A number that nobody can guess.
pub fn random() -> u64 {
    u64::from_le_bytes(renetcode::generate_random_bytes())
}
