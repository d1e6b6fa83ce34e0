//! The client: a socket, the [`Line`] to a server, the [`Session`] on it, and the [`Match`].

mod errors;
mod heartbeat;
mod lead;
mod line;
mod play;
mod replica;
mod round;
mod session;
mod smoothing;

pub use errors::Errors;
pub use heartbeat::Heartbeat;
pub use line::{Line, Ticket};
pub use play::Match;
pub use round::Round;
pub use session::{Link, Session};

use super::limits::{BATCHES_PER_SECOND, LARGEST_DATAGRAM};
use super::rules::Rules;
use super::socket::Socket;
use super::wire::Failure;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

const BATCH_PERIOD: Duration = Duration::from_nanos(1_000_000_000 / BATCHES_PER_SECOND as u64);
/// Nothing acknowledges a goodbye.
const GOODBYE_COPIES: usize = 3;

/// In bytes of UDP payload.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    pub received: u64,
    pub sent: u64,
}

/// A line on its socket. It says goodbye when it is dropped.
struct Connection {
    socket: Socket,
    server: SocketAddr,
    line: Line,
    traffic: Traffic,
}

impl Connection {
    fn receive(&mut self, now: Duration, mut take: impl FnMut(&[u8])) -> Result<(), Failure> {
        self.socket.receive(|from, datagram| {
            // A server with several addresses may answer from another.
            if from.port() == self.server.port() {
                self.traffic.received += datagram.len() as u64;
                self.line.receive(datagram).into_iter().for_each(&mut take);
            }
        });
        self.transmit(|line, send| line.update(now, send))
    }

    fn transmit<T>(&mut self, act: impl FnOnce(&mut Line, &mut dyn FnMut(&[u8])) -> T) -> T {
        act(&mut self.line, &mut |datagram| {
            self.traffic.sent += datagram.len() as u64;
            self.socket.send(self.server, datagram);
        })
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.transmit(|line, send| (0..GOODBYE_COPIES).for_each(|_| line.hang_up(send)));
    }
}

/// A client that is not in yet. Every `now` is the time since any one moment.
pub struct Joining(Option<Connection>, &'static [Rules]);

impl Joining {
    /// `known` are the games that this program can play.
    pub fn new(
        server: SocketAddr,
        ticket: Ticket,
        known: &'static [Rules],
    ) -> Result<Self, Failure> {
        let here: IpAddr = match server.ip() {
            IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(ip) if ip.is_loopback() => Ipv6Addr::LOCALHOST.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let socket = Socket::bind((here, 0).into());
        let socket = socket.map_err(|error| Failure::NoSocket(error.to_string()))?;
        let line = Line::new(server, ticket);
        Ok(Self(Some(Connection { socket, server, line, traffic: Traffic::default() }), known))
    }

    /// Gives the client once, when it is in.
    pub fn poll(&mut self, now: Duration) -> Result<Option<Client>, Failure> {
        let Some(connection) = &mut self.0 else { return Ok(None) };
        connection.receive(now, |_| {})?;
        let Some(mode) = connection.line.mode() else { return Ok(None) };
        let rules = self.1.iter().find(|rules| rules.name == mode);
        let link =
            Session::new(*rules.ok_or_else(|| Failure::UnknownMode(mode.into()))?).into_link();
        Ok(self.0.take().map(|connection| Client { connection, link, next_batch: now }))
    }
}

pub struct Client {
    connection: Connection,
    link: Link,
    next_batch: Duration,
}

impl Client {
    pub fn link(&self) -> &Link {
        &self.link
    }

    pub fn server(&self) -> SocketAddr {
        self.connection.server
    }

    pub fn traffic(&self) -> Traffic {
        self.connection.traffic
    }

    /// For work during which nothing else will be sent.
    pub fn heartbeat(&mut self) -> Option<Heartbeat> {
        Heartbeat::start(&mut self.connection)
    }

    /// Takes in what has come. In a match, do this just before a tick.
    pub fn receive(&mut self, now: Duration) -> Result<(), Failure> {
        let mut session = self.link.borrow_mut();
        let heard = self.connection.receive(now, |payload| session.receive(payload, now));
        session.dismissal().map_or(heard, |farewell| Err(Failure::Dismissed(farewell)))
    }

    /// Sends a batch, if one is due. In a match, do this just after a tick.
    pub fn send(&mut self, now: Duration) {
        if now >= self.next_batch {
            self.next_batch = (self.next_batch + BATCH_PERIOD).max(now + BATCH_PERIOD / 2);
            let buffer = &mut [0; LARGEST_DATAGRAM];
            let payload = self.link.borrow_mut().batch(now, buffer);
            self.connection.transmit(|line, send| line.send(payload, send));
        }
    }
}
