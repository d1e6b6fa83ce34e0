//! The server: a socket, the [`Listener`] that secures its connections, and the [`ServerSession`].

mod admin;
mod bans;
mod hosted;
mod inputs;
mod listener;
mod remote;
mod roster;
mod round;
mod session;
mod snapshots;
mod sockets;
mod throttle;

pub use admin::{AdminCommand, Target};
pub use bans::{Ban, BanList};
pub use hosted::HostedServer;
pub use listener::{Arrival, Incoming, Listener};
pub use session::ServerSession;

use super::limits::{DISCONNECT_COPIES, MAX_DATAGRAM_BYTES, MAX_READS_PER_POLL, TICK};
use super::lobby::MatchSettings;
use super::rules::Rules;
use super::secure::{Password, PlayerId, random};
use super::socket::Socket;
use super::wire::{ServerPacket, encode};
use sockets::ServerSockets;
use std::io;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

/// A server that falls further behind than this skips the time.
const MAX_CATCH_UP: Duration = Duration::from_millis(500);
/// With more datagrams than this in a tick, it reads more often, so that the socket does not overflow.
const BUSY_READS: usize = MAX_READS_PER_POLL / 16;
const BUSY_SLEEP: Duration = Duration::from_millis(2);

pub struct ServerConfig {
    pub rules: Rules,
    /// As the list of games shows it.
    pub name: String,
    pub password: Password,
    /// Of the first match. Each later one has the next.
    pub seed: u64,
    pub settings: MatchSettings,
    /// A dedicated server has none.
    pub host: Option<PlayerId>,
    pub bans: BanList,
}

impl ServerConfig {
    /// With the default settings, and a new seed.
    pub fn new(rules: Rules, name: &str) -> Self {
        Self {
            rules,
            name: name.into(),
            password: Password::default(),
            // Short enough to pass on to a friend.
            seed: random() % 1_000_000,
            settings: rules.default_settings(),
            host: None,
            bans: BanList::default(),
        }
    }
}

pub struct Server {
    sockets: ServerSockets,
    listener: Listener,
    session: ServerSession,
}

impl Server {
    /// `[::]` stands for every address, of IPv4 as well.
    pub fn bind(address: SocketAddr, config: ServerConfig) -> io::Result<Self> {
        Ok(Self::new(Socket::bind(address)?, config))
    }

    fn new(socket: Socket, config: ServerConfig) -> Self {
        let listener = Listener::new(config.password.clone(), config.rules.name);
        Self { sockets: ServerSockets::new(socket), listener, session: ServerSession::new(config) }
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.sockets.address()
    }

    pub fn session(&mut self) -> &mut ServerSession {
        &mut self.session
    }

    /// Reads the waiting datagrams, and gives their number.
    pub fn receive(&mut self) -> usize {
        let Self { sockets, listener, session } = self;
        let buffer = &mut [0; MAX_DATAGRAM_BYTES];
        sockets.receive(|socket, from, datagram| {
            let transmit = &mut |to, datagram: &[u8]| socket.send(to, datagram);
            let incoming =
                listener.receive((from, datagram), buffer, || session.listing(), transmit);
            let is_new = matches!(incoming, Some(Incoming::Connected(_)));
            incoming.into_iter().for_each(|incoming| session.handle(incoming));
            is_new
        })
    }

    /// Runs one tick, and sends what is due.
    pub fn tick(&mut self) {
        let Self { sockets, listener, session } = self;
        let transmit = &mut |to, datagram: &[u8]| sockets.send(to, datagram);
        listener.tick().for_each(|id| session.time_out(id));
        session.tick(&mut |id, payload| listener.send(id, payload, transmit));
        self.send_disconnects();
        self.sockets.retain_clients(|address| self.listener.is_connected(address));
    }

    /// Ticks in real time until `stop` is set, and then disconnects everybody.
    pub fn run(mut self, stop: &AtomicBool, mut after_tick: impl FnMut(&mut ServerSession)) {
        let mut due = Instant::now();
        while !stop.load(Ordering::Relaxed) {
            let is_busy = self.receive() > BUSY_READS;
            let now = Instant::now();
            if now >= due {
                due = if now - due > MAX_CATCH_UP { now } else { due } + TICK;
                self.tick();
                after_tick(&mut self.session);
            }
            let spare = due.saturating_duration_since(Instant::now());
            thread::sleep(if is_busy { spare.min(BUSY_SLEEP) } else { spare });
        }
        self.session.close();
        self.send_disconnects();
    }

    fn send_disconnects(&mut self) {
        let transmit = &mut |to, datagram: &[u8]| self.sockets.send(to, datagram);
        for (id, reason) in self.session.take_disconnects() {
            let payload = encode(&[], &ServerPacket::Disconnect(reason));
            (0..DISCONNECT_COPIES).for_each(|_| self.listener.send(id, &payload, transmit));
            self.listener.disconnect(id);
        }
    }
}
