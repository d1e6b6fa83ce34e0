//! The datagrams that are sent before there are keys. No answer is longer than its request, so a
//! server cannot amplify a flood.
//!
//! A query is `QUERY`, a nonce and padding. A reply is `REPLY`, that nonce and the server's version,
//! and then a [`ServerInfo`]. No release may change what comes before that, since it is how two
//! releases find out that they differ.

use super::{VERSION, encode};
use crate::limits::MAX_NAME_CHARS;
use crate::messages::clean;
use serde::{Deserialize, Serialize};

const QUERY: &[u8] = b"\xffPJ?";
const REPLY: &[u8] = b"\xffPJ!";
const HANDSHAKE: &[u8] = b"\xffPJ#";
const QUERY_BYTES: usize = 160;

/// A client repeats it to show that it receives at the address that it sends from.
pub type Cookie = [u8; 16];

pub struct Query {
    pub nonce: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ServerInfo {
    pub has_password: bool,
    pub cookie: Cookie,
    /// Only the server's own network is told.
    pub listing: Option<Listing>,
}

/// A line in the list of games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    /// New with each run of the server, and the same at all of its addresses.
    pub id: u64,
    pub name: String,
    pub mode: String,
    pub people: u8,
    pub seats: u8,
    pub playing: bool,
}

/// One step of a handshake. Its nonce is that of the query before it.
#[derive(Debug, Serialize, Deserialize)]
pub struct HandshakePacket<'a> {
    pub nonce: u64,
    #[serde(borrow)]
    pub step: Step<'a>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Step<'a> {
    Initiate(Cookie, &'a [u8]),
    Respond(&'a [u8]),
    Finish(&'a [u8]),
    /// In place of a response: the client is to ask again.
    Throttled,
    /// The finish did not prove the password.
    Rejected,
}

impl Query {
    pub fn write(&self) -> Vec<u8> {
        let mut datagram = encode(QUERY, &self.nonce);
        datagram.resize(QUERY_BYTES, 0);
        datagram
    }

    pub fn read(datagram: &[u8]) -> Option<Self> {
        let body = datagram.strip_prefix(QUERY).filter(|_| datagram.len() >= QUERY_BYTES)?;
        Some(Self { nonce: postcard::from_bytes(body).ok()? })
    }

    pub fn write_reply(&self, info: &ServerInfo) -> Vec<u8> {
        encode(REPLY, &(self.nonce, VERSION, info))
    }

    /// A server of another version gives only that.
    pub fn read_reply(&self, datagram: &[u8]) -> Option<Result<ServerInfo, String>> {
        let body = datagram.strip_prefix(REPLY)?;
        let ((nonce, version), rest) = postcard::take_from_bytes::<(u64, &str)>(body).ok()?;
        if nonce != self.nonce {
            return None;
        } else if version != VERSION {
            return Some(Err(clean(version, MAX_NAME_CHARS)));
        }
        let mut info: ServerInfo = postcard::from_bytes(rest).ok()?;
        if let Some(Listing { name, mode, .. }) = &mut info.listing {
            (*name, *mode) = (clean(name, MAX_NAME_CHARS), clean(mode, MAX_NAME_CHARS));
        }
        Some(Ok(info))
    }
}

impl<'a> HandshakePacket<'a> {
    pub fn write(&self) -> Vec<u8> {
        encode(HANDSHAKE, self)
    }

    pub fn read(datagram: &'a [u8]) -> Option<Self> {
        postcard::from_bytes(datagram.strip_prefix(HANDSHAKE)?).ok()
    }
}
