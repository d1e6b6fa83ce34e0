//! The wire format.
//!
//! A datagram is either [`cleartext`], or is sealed by a [`Channel`](super::secure::Channel).
//! A sealed one holds one [`ServerPacket`] or [`ClientPacket`], in `postcard`'s coding.

pub mod batch;
mod bits;
pub mod cleartext;
pub mod records;
pub mod stream;

use super::error::DisconnectReason;
use super::limits::SLOTS;
use super::lobby::{Lobby, MatchSettings, Results, Slot};
use super::messages::LineKind;
use serde::{Deserialize, Serialize};
use sim::multiplayer::{Seat, Setup, Viewer};
use stream::Segment;

/// The number after the dash goes up with any change to the wire format, or to a game's rules.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "-3");

/// What a client says of itself, in the last message of the handshake.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hello {
    pub name: String,
    pub spectates: bool,
    /// Its key is lost with its connection, so there is no point in holding its seat.
    pub is_transient: bool,
}

/// From the server.
#[derive(Debug, Serialize, Deserialize)]
pub enum ServerPacket<'a> {
    Frame {
        /// Counts from 1.
        number: u32,
        /// Of [`Notice`]s.
        #[serde(borrow)]
        segment: Segment<'a>,
        snapshot: Option<Snapshot<'a>>,
    },
    Disconnect(DisconnectReason),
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
pub struct ClientPacket<'a> {
    /// The number of the latest frame, and the milliseconds since it came.
    pub ack: u32,
    pub ack_delay_ms: u8,
    /// Bit `n` is set if the client has the snapshot of frame `ack - n`.
    pub ack_bits: u8,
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
        you: Slot,
        lobby: Box<Lobby>,
    },
    /// In milliseconds.
    Pings([u16; SLOTS]),
    Begin {
        round: u8,
        setup: Setup,
        viewer: Viewer,
    },
    Event(&'a [u8]),
    Results(Box<Results>),
    Line {
        kind: LineKind,
        speaker: Option<&'a str>,
        text: &'a str,
    },
}

/// What a client sends reliably.
#[derive(Debug, Serialize, Deserialize)]
pub enum Request<'a> {
    Ready(bool),
    Pick(u8),
    /// Ignored unless it is from the host.
    Settings(MatchSettings),
    Chat(&'a str),
    Taunt(u8),
    /// Ignored unless it is from a spectator or latecomer.
    Follow(Seat),
    Order {
        round: u8,
        order: &'a [u8],
    },
}

/// `prefix`, and then `value`.
pub fn encode(prefix: &[u8], value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, prefix.to_vec()).expect("a vector has room for it")
}
