//! The ways in which a connection is refused or ends.

use super::wire::VERSION;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::net::SocketAddr;

/// Why a server ends a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DisconnectReason {
    Full,
    TooManySpectators,
    Closed,
    TooSlow,
    Garbled,
    Kicked,
    Banned,
    /// Its player has joined again.
    Replaced,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConnectionError {
    UnknownHost(String),
    NoSocket(String),
    NoAnswer(Vec<SocketAddr>),
    OtherVersion(String),
    UnknownMode(String),
    NeedsPassword,
    WrongPassword,
    /// The client has a password, and the server says that it has none.
    NoPassword,
    /// The client has a password, and the server broke off before it proved its own.
    Unproven,
    Throttled,
    Lost,
    Disconnected(DisconnectReason),
}

impl fmt::Display for DisconnectReason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Full => "the server is full; try again when a seat is free, or spectate",
            Self::TooManySpectators => "the server is full: it has no room for another spectator",
            Self::Closed => "the host has closed the game",
            Self::TooSlow => "the connection is too slow to keep up with the game",
            Self::Garbled => "the server and this game do not understand each other",
            Self::Kicked => "the host has kicked you from the game",
            Self::Banned => "you are banned from this server",
            Self::Replaced => "you have joined again from another copy of the game",
        })
    }
}

impl fmt::Display for ConnectionError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = match self {
            Self::UnknownHost(host) => {
                &format!("there is no host called \"{host}\"; check the name, or give its address")
            }
            Self::NoSocket(cause) => &format!("cannot use the network: {cause}"),
            Self::NoAnswer(addresses) => &format!(
                "no game answers at {}; check the address, and that its firewall lets UDP in",
                Vec::from_iter(addresses.iter().map(ToString::to_string)).join(" or ")
            ),
            Self::OtherVersion(theirs) => &format!(
                "the server runs version {theirs} and this is {VERSION}; both need the same"
            ),
            Self::UnknownMode(mode) => {
                &format!("the server plays {mode}, which this version lacks")
            }
            Self::NeedsPassword => "this game needs a password; ask its host for it",
            Self::WrongPassword => {
                "the password is wrong, or this is another server; ask the host for it"
            }
            Self::NoPassword => {
                "this server has no password, so it cannot prove that it is the one you mean; \
                 give no password to join it anyway"
            }
            Self::Unproven => {
                "the server did not prove that it knows the password; it may be an impostor"
            }
            Self::Throttled => {
                "the server has had too many attempts to join; wait a little, and try again"
            }
            Self::Lost => "the connection to the server was lost; join again to get your seat back",
            Self::Disconnected(reason) => return reason.fmt(f),
        };
        f.write_str(text)
    }
}

impl std::error::Error for ConnectionError {}

impl From<DisconnectReason> for ConnectionError {
    fn from(reason: DisconnectReason) -> Self {
        Self::Disconnected(reason)
    }
}
