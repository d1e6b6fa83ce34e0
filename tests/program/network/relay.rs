//! A lossy link between a server and its clients, which counts what it carries.

use sim::rng::Rng;
use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

/// Each way. Times are in seconds, and the rest are chances.
#[derive(Clone, Copy, Default)]
pub struct Faults {
    pub delay: f32,
    /// More or less than the delay, by up to this.
    pub jitter: f32,
    pub loss: f32,
    pub duplication: f32,
    /// Held back until the next has passed.
    pub reordering: f32,
}

pub const LOSSY: Faults =
    Faults { delay: 0.1, jitter: 0.03, loss: 0.05, duplication: 0.02, reordering: 0.02 };
const HELD_BACK: f32 = 0.12;

/// The bytes that reached or left a client, by the second since it began.
#[derive(Default)]
pub struct Meter(Vec<usize>);

impl Meter {
    fn add(&mut self, since: Duration, bytes: usize) {
        let second = since.as_secs() as usize;
        self.0.resize(self.0.len().max(second + 1), 0);
        self.0[second] += bytes;
    }

    /// Over its whole seconds, the handshake's included.
    pub fn mean(&self) -> usize {
        let whole = &self.0[..self.0.len() - 1];
        whole.iter().sum::<usize>() / whole.len()
    }

    /// In its busiest second after the handshake.
    pub fn peak(&self) -> usize {
        self.0.iter().skip(3).copied().max().unwrap()
    }
}

/// One client's.
pub struct Route {
    client: SocketAddr,
    /// The server takes this for the client.
    pub socket: UdpSocket,
    began: Duration,
    pub is_cut: bool,
    pub received: Meter,
    pub sent: Meter,
    /// What the client has sent, and what the server has sent to it.
    pub recording: Vec<Vec<u8>>,
    pub replies: Vec<Vec<u8>>,
}

struct InFlight {
    due: Duration,
    route: usize,
    is_for_server: bool,
    bytes: Vec<u8>,
}

pub struct Relay {
    pub server: SocketAddr,
    pub routes: Vec<Route>,
    pub faults: Faults,
    socket: UdpSocket,
    rng: Rng,
    in_flight: Vec<InFlight>,
}

pub fn loopback() -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    socket
}

impl Relay {
    pub fn new(server: SocketAddr, faults: Faults, seed: u64) -> Self {
        let (socket, rng) = (loopback(), Rng::new(seed, 0));
        Self { server, routes: Vec::new(), faults, socket, rng, in_flight: Vec::new() }
    }

    pub fn address(&self) -> SocketAddr {
        self.socket.local_addr().unwrap()
    }

    pub fn pump(&mut self, now: Duration) {
        let mut buffer = [0; 2048];
        while let Ok((length, client)) = self.socket.recv_from(&mut buffer) {
            let index = self.route_of(client, now);
            let route = &mut self.routes[index];
            route.sent.add(now - route.began, length);
            route.recording.push(buffer[..length].to_vec());
            self.post(index, true, &buffer[..length], now);
        }
        for index in 0..self.routes.len() {
            while let Ok(length) = self.routes[index].socket.recv(&mut buffer) {
                self.routes[index].replies.push(buffer[..length].to_vec());
                self.post(index, false, &buffer[..length], now);
            }
        }
        for datagram in self.in_flight.extract_if(.., |datagram| datagram.due <= now) {
            let route = &mut self.routes[datagram.route];
            if datagram.is_for_server {
                route.socket.send_to(&datagram.bytes, self.server).unwrap();
            } else {
                self.socket.send_to(&datagram.bytes, route.client).unwrap();
            }
        }
    }

    fn route_of(&mut self, client: SocketAddr, began: Duration) -> usize {
        self.routes.iter().position(|route| route.client == client).unwrap_or_else(|| {
            let (is_cut, received, sent, recording, replies) = Default::default();
            let socket = loopback();
            self.routes.push(Route {
                client,
                socket,
                began,
                is_cut,
                received,
                sent,
                recording,
                replies,
            });
            self.routes.len() - 1
        })
    }

    fn post(&mut self, index: usize, is_for_server: bool, bytes: &[u8], now: Duration) {
        let (faults, route) = (self.faults, &mut self.routes[index]);
        for _ in 0..1 + u8::from(self.rng.chance(faults.duplication)) {
            // What is then lost counts too.
            if !is_for_server {
                route.received.add(now - route.began, bytes.len());
            }
            if !route.is_cut && !self.rng.chance(faults.loss) {
                let held = if self.rng.chance(faults.reordering) { HELD_BACK } else { 0.0 };
                let delay = faults.delay + self.rng.spread(faults.jitter) + held;
                let due = now + Duration::from_secs_f32(delay);
                self.in_flight.push(InFlight {
                    due,
                    route: index,
                    is_for_server,
                    bytes: bytes.into(),
                });
            }
        }
    }
}
