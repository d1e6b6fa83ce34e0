//! The client: a socket, the [`Connection`] to a server, the [`ClientSession`], and the [`Match`].

mod client_match;
mod clock;
mod connection;
mod connector;
mod heartbeat;
mod prediction_errors;
mod replica;
mod round;
mod session;
mod smoothing;

pub use client_match::Match;
pub use connection::{Connection, Credentials};
pub use connector::Connector;
pub use heartbeat::Heartbeat;
pub use prediction_errors::PredictionErrors;
pub use round::Round;
pub use session::{ClientSession, SessionHandle};

use super::error::ConnectionError;
use super::limits::{BATCHES_PER_SECOND, DISCONNECT_COPIES, MAX_DATAGRAM_BYTES};
use super::socket::Socket;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

const BATCH_PERIOD: Duration = Duration::from_nanos(1_000_000_000 / BATCHES_PER_SECOND as u64);

/// In bytes of UDP payload.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    pub received: u64,
    pub sent: u64,
}

/// A connection on its socket. It disconnects when it is dropped.
struct Endpoint {
    socket: Socket,
    server: SocketAddr,
    connection: Connection,
    traffic: Traffic,
}

impl Endpoint {
    fn open(server: SocketAddr, credentials: Credentials) -> io::Result<Self> {
        let here: IpAddr = match server.ip() {
            IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(ip) if ip.is_loopback() => Ipv6Addr::LOCALHOST.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let (socket, traffic) = (Socket::bind((here, 0).into())?, Traffic::default());
        Ok(Self { socket, server, connection: Connection::new(server, credentials), traffic })
    }

    fn receive(
        &mut self,
        now: Duration,
        mut take: impl FnMut(&[u8]),
    ) -> Result<(), ConnectionError> {
        let buffer = &mut [0; MAX_DATAGRAM_BYTES];
        self.socket.receive(|from, datagram| {
            // A server with several addresses may answer from another.
            if from.port() == self.server.port() {
                self.traffic.received += datagram.len() as u64;
                self.connection.receive(datagram, buffer).into_iter().for_each(&mut take);
            }
        });
        self.transmit(|connection, transmit| connection.update(now, transmit))
    }

    fn send(&mut self, payload: &[u8]) {
        self.transmit(|connection, transmit| connection.send(payload, transmit));
    }

    fn transmit<T>(&mut self, act: impl FnOnce(&mut Connection, &mut dyn FnMut(&[u8])) -> T) -> T {
        act(&mut self.connection, &mut |datagram| {
            self.traffic.sent += datagram.len() as u64;
            self.socket.send(self.server, datagram);
        })
    }
}

impl Drop for Endpoint {
    fn drop(&mut self) {
        // A disconnect gives up the seat, which a crash must not.
        if !std::thread::panicking() {
            (0..DISCONNECT_COPIES).for_each(|_| self.send(&[]));
        }
    }
}

pub struct Client {
    endpoint: Endpoint,
    session: SessionHandle,
    next_batch: Duration,
}

impl Client {
    pub fn session(&self) -> &SessionHandle {
        &self.session
    }

    pub fn server(&self) -> SocketAddr {
        self.endpoint.server
    }

    pub fn traffic(&self) -> Traffic {
        self.endpoint.traffic
    }

    /// For work during which nothing else will be sent.
    pub fn heartbeat(&mut self) -> Option<Heartbeat> {
        Heartbeat::start(&mut self.endpoint)
    }

    /// Reads the waiting datagrams. In a match, do this just before a tick.
    pub fn receive(&mut self, now: Duration) -> Result<(), ConnectionError> {
        let mut session = self.session.borrow_mut();
        let received = self.endpoint.receive(now, |payload| session.receive(payload, now));
        session.disconnect_reason().map_or(received, |reason| Err(reason.into()))
    }

    /// Sends a batch, if one is due. In a match, do this just after a tick.
    pub fn send(&mut self, now: Duration) {
        if now >= self.next_batch {
            self.next_batch = (self.next_batch + BATCH_PERIOD).max(now + BATCH_PERIOD / 2);
            self.endpoint.send(self.session.borrow_mut().batch(now, &mut [0; MAX_DATAGRAM_BYTES]));
        }
    }
}
