//! The ways in which a connection is refused or ends.

use super::greeting::VERSION;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::net::SocketAddr;

/// Why a server sends a client away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Farewell {
    Full,
    Closed,
    TooSlow,
    Garbled,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    UnknownHost(String),
    NoSocket(String),
    NoAnswer(SocketAddr),
    OtherVersion(String),
    UnknownMode(String),
    NeedsPassword,
    WrongPassword,
    Lost,
    Dismissed(Farewell),
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = match self {
            Self::UnknownHost(host) => {
                &format!("there is no host called \"{host}\"; check the name, or give its address")
            }
            Self::NoSocket(cause) => &format!("cannot use the network: {cause}"),
            Self::NoAnswer(address) => &format!(
                "no game answers at {address}; check the address, and that its firewall lets UDP in"
            ),
            Self::OtherVersion(theirs) => &format!(
                "the server runs version {theirs} and this is {VERSION}; both need the same"
            ),
            Self::UnknownMode(mode) => {
                &format!("the server plays {mode}, which this version lacks")
            }
            Self::NeedsPassword => "this game needs a password; ask its host for it",
            Self::WrongPassword => "the password is wrong; ask the host for it",
            Self::Lost => "the connection to the server was lost; try joining again",
            Self::Dismissed(Farewell::Full) => "the server is full; try again when a seat is free",
            Self::Dismissed(Farewell::Closed) => "the host has closed the game",
            Self::Dismissed(Farewell::TooSlow) => {
                "the connection is too slow to keep up with the game"
            }
            Self::Dismissed(Farewell::Garbled) => {
                "the server and this game do not understand each other"
            }
        };
        f.write_str(text)
    }
}

impl std::error::Error for Failure {}
