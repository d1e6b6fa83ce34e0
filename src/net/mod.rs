//! Play over UDP: a server that runs the one true game, and clients that predict it.
//!
//! It carries any [`Game`](crate::sim::multiplayer::Game). `docs/network.md` explains the protocol.
//! Only [`Server`], [`Client`] and [`Finder`] touch a socket; the rest turns bytes into bytes.

pub mod client;
mod discovery;
pub mod limits;
mod lobby;
mod messages;
mod rules;
pub mod server;
mod socket;
pub mod wire;

pub use client::{Client, Joining, Link, Match, Session, Ticket};
pub use discovery::{Finder, Found, own_addresses};
pub use lobby::{Lobby, Person, Results, Stage, Terms};
pub use messages::{Line, Messages, TAUNTS, Tone, clean};
pub use rules::{RULES, Rules};
pub use server::{Config, Hosted, Server};
pub use socket::resolve;
pub use wire::{Failure, Request};
