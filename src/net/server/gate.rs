//! Answers questions, lets in those who have the password, and seals and opens their datagrams.

use crate::net::limits::{
    ALL_STRANGERS_RATE, Allowance, HANDSHAKE, PEER_RATE, SILENCE, STRANGER_RATE, TICK,
};
use crate::net::wire::greeting::{Answer, Listing, Question, Salt, Secret};
use crate::net::wire::{Hello, NETCODE_PROTOCOL, TOKEN_ADDRESS, TOKEN_SECONDS, may_be_sealed};
use crate::sim::multiplayer::MAX_PLAYERS;
use renetcode::{NetcodeServer, ServerAuthentication, ServerConfig, ServerResult};
use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;
use std::time::Duration;

/// More than can play, so that the one too many can be told why not.
const CONNECTIONS: usize = 2 * MAX_PLAYERS;
/// Unconnected machines share this many allowances, by a hash of their address.
const STRANGERS: usize = 256;
/// As many as can connect within a token's life, at two datagrams each.
const SPENT_IDS: usize = ALL_STRANGERS_RATE.per_second as usize * TOKEN_SECONDS as usize;
/// Where a connection request states its expiry: after the prefix, the version and the protocol.
const EXPIRY_AT: usize = 1 + 13 + 8;

pub type Send<'a> = &'a mut dyn FnMut(SocketAddr, &[u8]);

/// Each names its connection.
pub enum Arrival<'a> {
    Came(u64, Hello),
    Said(u64, &'a [u8]),
    Left(u64),
}

struct Peer {
    id: u64,
    address: SocketAddr,
    allowance: Allowance,
    /// Only what is sealed and new counts as hearing from it.
    patience_ends: Duration,
    /// Until it has spoken, it may not know that it is in.
    has_spoken: bool,
}

pub struct Gate {
    netcode: NetcodeServer,
    salt: Salt,
    secret: Secret,
    locked: bool,
    peers: Vec<Peer>,
    /// Of past connections, so that a recording of one cannot be played again.
    spent: VecDeque<u64>,
    strangers: [Allowance; STRANGERS],
    all_strangers: Allowance,
    hasher: RandomState,
}

impl Gate {
    pub fn new(password: &str) -> Self {
        let salt = renetcode::generate_random_bytes();
        let secret = Secret::new(password, &salt);
        let netcode = NetcodeServer::new(ServerConfig {
            current_time: Duration::ZERO,
            max_clients: CONNECTIONS,
            protocol_id: NETCODE_PROTOCOL,
            public_addresses: vec![TOKEN_ADDRESS],
            authentication: ServerAuthentication::Secure { private_key: secret.0 },
        });
        Self {
            netcode,
            salt,
            secret,
            locked: !password.is_empty(),
            peers: Vec::new(),
            spent: VecDeque::new(),
            strangers: [Allowance::default(); STRANGERS],
            all_strangers: Allowance::default(),
            hasher: RandomState::new(),
        }
    }

    pub fn receive<'a>(
        &mut self,
        from: SocketAddr,
        datagram: &'a mut [u8],
        listing: impl FnOnce() -> Listing,
        send: Send,
    ) -> Option<Arrival<'a>> {
        let now = self.netcode.current_time();
        if let Some(question) = Question::read(datagram) {
            return self
                .allows(from)
                .then(|| self.answer(from, &question, listing(), send))
                .and(None);
        } else if !may_be_sealed(datagram) || outstays(datagram, now) || !self.allows(from) {
            return None;
        }
        match self.netcode.process_packet(from, datagram) {
            ServerResult::None => None,
            ServerResult::PacketToSend { addr, payload } => {
                send(addr, payload);
                None
            }
            ServerResult::ClientConnected { client_id, addr, payload, .. } => {
                send(addr, payload);
                self.connect(client_id, addr);
                None
            }
            ServerResult::Payload { client_id, payload } => {
                let peer = self.peers.iter_mut().find(|peer| peer.id == client_id)?;
                peer.patience_ends = now + SILENCE;
                if std::mem::replace(&mut peer.has_spoken, true) {
                    return Some(Arrival::Said(client_id, payload));
                }
                let hello = postcard::from_bytes(&self.netcode.user_data(client_id)?);
                Some(Arrival::Came(client_id, hello.unwrap_or_default()))
            }
            ServerResult::ClientDisconnected { client_id, .. } => {
                self.forget(client_id);
                Some(Arrival::Left(client_id))
            }
        }
    }

    pub fn send(&mut self, id: u64, payload: &[u8], send: Send) {
        if let Ok((address, datagram)) = self.netcode.generate_payload_packet(id, payload) {
            send(address, datagram);
        }
    }

    pub fn tick(&mut self, send: Send) {
        self.netcode.update(TICK);
        for peer in self.peers.iter().filter(|peer| !peer.has_spoken) {
            if let ServerResult::PacketToSend { addr, payload } =
                self.netcode.update_client(peer.id)
            {
                send(addr, payload);
            }
        }
    }

    /// Drops a connection that has fallen silent, if there is one.
    pub fn next_vanished(&mut self, send: Send) -> Option<u64> {
        let now = self.netcode.current_time();
        let is_gone =
            |peer: &&Peer| now > peer.patience_ends || !self.netcode.is_client_connected(peer.id);
        let id = self.peers.iter().find(is_gone)?.id;
        if let ServerResult::ClientDisconnected { addr, payload: Some(datagram), .. } =
            self.netcode.disconnect(id)
        {
            send(addr, datagram);
        }
        self.forget(id);
        Some(id)
    }

    pub fn forget(&mut self, id: u64) {
        self.peers.retain(|peer| peer.id != id);
        self.disconnect(id);
    }

    fn disconnect(&mut self, id: u64) {
        // A forged handshake can give two connections one id.
        while self.netcode.disconnect(id) != ServerResult::None {}
    }

    fn connect(&mut self, id: u64, address: SocketAddr) {
        if self.spent.contains(&id) || self.peers.iter().any(|peer| peer.id == id) {
            return self.disconnect(id);
        }
        if self.spent.len() == SPENT_IDS {
            self.spent.pop_front();
        }
        self.spent.push_back(id);
        let patience_ends = self.netcode.current_time() + HANDSHAKE;
        let allowance = Allowance::default();
        self.peers.push(Peer { id, address, allowance, patience_ends, has_spoken: false });
    }

    fn answer(&self, to: SocketAddr, question: &Question, listing: Listing, send: Send) {
        let clock = self.netcode.current_time().as_secs() as u32;
        let listing = Listing { locked: self.locked, salt: self.salt, clock, ..listing };
        let proved = question.proof.map(|proof| {
            // It takes as long whichever byte is wrong.
            let right = self.secret.proof(question.nonce);
            proof.iter().zip(right).fold(0, |wrong, (given, right)| wrong | (given ^ right)) == 0
        });
        if let Some(datagram) = Answer::write(question.nonce, &listing, proved) {
            send(to, &datagram);
        }
    }

    fn allows(&mut self, from: SocketAddr) -> bool {
        let now = self.netcode.current_time();
        if let Some(peer) = self.peers.iter_mut().find(|peer| peer.address == from) {
            return peer.allowance.take(PEER_RATE, now);
        }
        let stranger = (self.hasher.hash_one(from.ip()) % STRANGERS as u64) as usize;
        self.strangers[stranger].take(STRANGER_RATE, now)
            && self.all_strangers.take(ALL_STRANGERS_RATE, now)
    }
}

/// Whether this is a connection request that would be remembered for longer than a token may live.
fn outstays(datagram: &[u8], now: Duration) -> bool {
    let is_request = datagram.first().is_some_and(|prefix| prefix & 0xf == 0);
    let expiry = datagram.get(EXPIRY_AT..).and_then(<[u8]>::first_chunk);
    is_request && expiry.is_none_or(|&at| u64::from_le_bytes(at) > now.as_secs() + TOKEN_SECONDS)
}
