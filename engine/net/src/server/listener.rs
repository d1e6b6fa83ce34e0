//! Answers queries, runs handshakes, and seals and opens the datagrams of each connection.
//!
//! It keeps no state for an address, and does no costly work, until that has echoed a cookie.

use super::throttle::Throttle;
use crate::address::{interfaces, is_private};
use crate::limits::{CLIENT_RATE, MAX_DATAGRAM_BYTES, RateLimiter, TICK, TIMEOUT};
use crate::secure::{Channel, Password, PlayerId, Responder, random_bytes};
use crate::wire::Hello;
use crate::wire::cleartext::{Cookie, HandshakePacket, Listing, Query, ServerInfo, Step};
use hmac::{Hmac, KeyInit, Mac};
use ipnet::IpNet;
use sha2::Sha256;
use std::collections::HashMap;
use std::net::SocketAddr;
use std::time::Duration;

/// A cookie is good in the period in which it was made, and in the next.
const COOKIE_PERIOD: Duration = Duration::from_secs(10);

pub type ConnectionId = u64;
pub type Transmit<'a> = &'a mut dyn FnMut(SocketAddr, &[u8]);

pub enum Incoming<'a> {
    Connected(Arrival),
    Payload(ConnectionId, &'a [u8]),
    /// The client disconnected.
    Closed(ConnectionId),
}

/// A client that has completed the handshake.
pub struct Arrival {
    pub connection: ConnectionId,
    pub address: SocketAddr,
    pub player: PlayerId,
    pub hello: Hello,
}

struct Connection {
    id: ConnectionId,
    address: SocketAddr,
    channel: Channel,
    limiter: RateLimiter,
    last_heard: Duration,
}

enum Handshake {
    /// With the response, to send again if it was lost.
    Responded(Box<Responder>, Vec<u8>),
    Accepted,
    Rejected,
}

pub struct Listener {
    password: Password,
    mode: &'static str,
    local_networks: Vec<IpNet>,
    cookie_key: Hmac<Sha256>,
    throttle: Throttle,
    /// By address and nonce, with their start. Each outlasts its cookie, so none can be run twice.
    handshakes: HashMap<(SocketAddr, u64), (Duration, Handshake)>,
    connections: Vec<Connection>,
    last_id: ConnectionId,
    now: Duration,
}

impl Listener {
    pub fn new(password: Password, mode: &'static str) -> Self {
        Self {
            password,
            mode,
            local_networks: interfaces().map(|interface| interface.network).collect(),
            cookie_key: Hmac::new(&random_bytes().into()),
            throttle: Throttle::default(),
            handshakes: HashMap::new(),
            connections: Vec::new(),
            last_id: 0,
            now: Duration::ZERO,
        }
    }

    pub fn receive<'a>(
        &mut self,
        (from, datagram): (SocketAddr, &[u8]),
        buffer: &'a mut [u8; MAX_DATAGRAM_BYTES],
        listing: impl FnOnce() -> Listing,
        transmit: Transmit,
    ) -> Option<Incoming<'a>> {
        let mut reply = |reply: &[u8]| {
            if reply.len() <= datagram.len() {
                transmit(from, reply);
            }
        };
        if let Some(query) = Query::read(datagram) {
            reply(&query.write_reply(&self.info(from, query.nonce, listing)));
            return None;
        }
        let Some(HandshakePacket { nonce, step }) = HandshakePacket::read(datagram) else {
            return self.open(from, datagram, buffer);
        };
        let reply = &mut |step: Step| reply(&HandshakePacket { nonce, step }.write());
        match step {
            Step::Initiate(cookie, message) if self.is_valid(&cookie, from, nonce) => {
                self.respond((from, nonce), message, reply);
                None
            }
            Step::Finish(message) => {
                self.finish((from, nonce), message, reply).map(Incoming::Connected)
            }
            _ => None,
        }
    }

    pub fn send(&mut self, id: ConnectionId, payload: &[u8], transmit: Transmit) {
        if let Some(connection) = self.connections.iter_mut().find(|it| it.id == id)
            && let Some(datagram) = connection.channel.seal(payload, &mut [0; MAX_DATAGRAM_BYTES])
        {
            transmit(connection.address, datagram);
        }
    }

    /// Gives the connections that have timed out.
    pub fn tick(&mut self) -> impl Iterator<Item = ConnectionId> {
        self.now += TICK;
        let now = self.now;
        self.handshakes.retain(|_, (start, _)| now < *start + 2 * COOKIE_PERIOD);
        self.connections.extract_if(.., move |it| now > it.last_heard + TIMEOUT).map(|it| it.id)
    }

    pub fn is_connected(&self, address: SocketAddr) -> bool {
        self.connections.iter().any(|connection| connection.address == address)
    }

    pub fn disconnect(&mut self, id: ConnectionId) {
        self.connections.retain(|connection| connection.id != id);
    }

    fn info(&self, to: SocketAddr, nonce: u64, listing: impl FnOnce() -> Listing) -> ServerInfo {
        let digest = self.cookie_mac(to, nonce, 0).finalize().into_bytes();
        let is_local =
            is_private(to.ip()) || self.local_networks.iter().any(|it| it.contains(&to.ip()));
        ServerInfo {
            has_password: self.password.is_set(),
            cookie: std::array::from_fn(|n| digest[n]),
            listing: is_local.then(listing),
        }
    }

    fn is_valid(&self, cookie: &Cookie, from: SocketAddr, nonce: u64) -> bool {
        (0..2).any(|age| self.cookie_mac(from, nonce, age).verify_truncated_left(cookie).is_ok())
    }

    /// `age` is in periods.
    fn cookie_mac(&self, address: SocketAddr, nonce: u64, age: u64) -> Hmac<Sha256> {
        let period = (self.now.as_secs() / COOKIE_PERIOD.as_secs()).wrapping_sub(age);
        let mac = self.cookie_key.clone().chain_update(period.to_le_bytes());
        mac.chain_update(nonce.to_le_bytes()).chain_update(address.to_string())
    }

    fn respond(&mut self, key: (SocketAddr, u64), message: &[u8], reply: &mut dyn FnMut(Step)) {
        if !self.handshakes.contains_key(&key) {
            if !self.throttle.allow(key.0.ip(), self.password.is_set(), self.now) {
                return reply(Step::Throttled);
            }
            let handshake = match Responder::start(&self.password, message, self.mode.as_bytes()) {
                Some((responder, response)) => Handshake::Responded(Box::new(responder), response),
                None => Handshake::Rejected,
            };
            self.handshakes.insert(key, (self.now, handshake));
        }
        if let (_, Handshake::Responded(_, response)) = &self.handshakes[&key] {
            reply(Step::Respond(response));
        }
    }

    fn finish(
        &mut self,
        key @ (address, _): (SocketAddr, u64),
        message: &[u8],
        reply: &mut dyn FnMut(Step),
    ) -> Option<Arrival> {
        let (_, handshake) = self.handshakes.get_mut(&key)?;
        let finished = match std::mem::replace(handshake, Handshake::Accepted) {
            Handshake::Responded(responder, _) => responder.finish(message),
            Handshake::Accepted => return None,
            Handshake::Rejected => None,
        };
        let Some((channel, player, hello)) = finished else {
            *handshake = Handshake::Rejected;
            reply(Step::Rejected);
            return None;
        };
        let hello = postcard::from_bytes(&hello).ok()?;
        self.throttle.record_success(address.ip());
        self.last_id += 1;
        let (id, limiter, last_heard) = (self.last_id, RateLimiter::default(), self.now);
        self.connections.push(Connection { id, address, channel, limiter, last_heard });
        Some(Arrival { connection: id, address, player, hello })
    }

    /// Only what is authentic counts against a client's rate, so nobody else can use that up.
    fn open<'a>(
        &mut self,
        from: SocketAddr,
        datagram: &[u8],
        buffer: &'a mut [u8],
    ) -> Option<Incoming<'a>> {
        // A router may give a restarted client the address of its old connection.
        let mut candidates = self.connections.iter_mut().filter(|it| it.address == from);
        let (length, connection) =
            candidates.find_map(|it| Some((it.channel.open(datagram, buffer)?.len(), it)))?;
        let id = connection.id;
        connection.last_heard = self.now;
        if length == 0 {
            self.disconnect(id);
            return Some(Incoming::Closed(id));
        }
        let is_allowed = connection.limiter.take(CLIENT_RATE, self.now);
        is_allowed.then_some(Incoming::Payload(id, &buffer[..length]))
    }
}
