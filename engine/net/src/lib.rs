//! Play over UDP: an authoritative server, and clients that predict it.
//!
//! It runs any [`NetGame`](sim::multiplayer::NetGame). `docs/network.md` explains the protocol.
//! Only [`Server`], [`Client`] and [`Discovery`] touch a socket; the rest turns bytes into bytes.

pub mod address;
pub mod client;
mod discovery;
mod error;
pub mod limits;
mod lobby;
mod messages;
mod rules;
pub mod secure;
pub mod server;
mod socket;
pub mod wire;

pub use client::{Client, ClientSession, Connector, Credentials, Match, SessionHandle};
pub use discovery::{DiscoveredGame, Discovery};
pub use error::{ConnectionError, DisconnectReason};
pub use lobby::{Lobby, MatchSettings, Person, Phase, Results, Slot};
pub use messages::{ChatLine, LineKind, Messages, TAUNTS, clean};
pub use rules::Rules;
pub use secure::{Password, PlayerKey};
pub use server::{HostedServer, Server, ServerConfig};
pub use wire::Request;
