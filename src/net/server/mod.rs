//! The server: a socket, the [`Gate`] that lets clients in, and the [`Hall`] where they play.

mod gate;
mod guest;
mod hall;
mod inputs;
mod round;
mod snapshots;

pub use gate::{Arrival, Gate};
pub use hall::Hall;

use super::limits::{LARGEST_DATAGRAM, PORTS, READS_AT_ONCE, TICK};
use super::lobby::Terms;
use super::rules::Rules;
use super::socket::Socket;
use super::wire::{Down, Farewell, random};
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// A server that falls further behind than this lets the time go.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(500);
/// With more datagrams than this in a tick, it reads more often, so that none crowds out another.
const BUSY_READS: usize = READS_AT_ONCE / 16;
const BUSY_NAP: Duration = Duration::from_millis(2);
/// Nothing acknowledges a farewell.
const FAREWELL_COPIES: usize = 3;

#[derive(Clone, Debug)]
pub struct Config {
    pub rules: Rules,
    /// As the list of games shows it.
    pub name: String,
    /// Empty for none.
    pub password: String,
    /// Of the first match. Each later one has the next.
    pub seed: u64,
    pub terms: Terms,
    /// Whoever joins with this is the host.
    pub host_key: Option<u64>,
}

impl Config {
    /// On the usual terms, with a new seed.
    pub fn new(rules: Rules, name: &str, password: &str) -> Self {
        let (name, password, terms) = (name.into(), password.into(), rules.usual_terms());
        // Short enough to pass on to a friend.
        Self { rules, name, password, seed: random() % 1_000_000, terms, host_key: None }
    }
}

pub struct Server {
    socket: Socket,
    gate: Gate,
    hall: Hall,
}

impl Server {
    pub fn bind(address: SocketAddr, config: Config) -> io::Result<Self> {
        Ok(Self::on(Socket::bind(address)?, config))
    }

    fn on(socket: Socket, config: Config) -> Self {
        Self { socket, gate: Gate::new(&config.password), hall: Hall::new(config) }
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.address()
    }

    pub fn hall(&mut self) -> &mut Hall {
        &mut self.hall
    }

    /// Takes in what has come, and tells how many datagrams that was.
    pub fn listen(&mut self) -> usize {
        let Self { socket, gate, hall } = self;
        socket.receive(|from, datagram| {
            let send = &mut |to, datagram: &[u8]| socket.send(to, datagram);
            match gate.receive(from, datagram, || hall.listing(), send) {
                Some(Arrival::Came(id, hello)) => hall.admit(id, &hello, from),
                Some(Arrival::Said(id, payload)) => hall.receive(id, payload),
                Some(Arrival::Left(id)) => hall.remove(id, "left"),
                None => {}
            }
        })
    }

    /// Runs one tick, and sends what is due.
    pub fn tick(&mut self) {
        let Self { socket, gate, hall } = self;
        let send = &mut |to, datagram: &[u8]| socket.send(to, datagram);
        while let Some(id) = gate.next_vanished(send) {
            hall.remove(id, "lost the connection");
        }
        hall.tick(&mut |id, payload| gate.send(id, payload, send));
        gate.tick(send);
        self.see_off();
    }

    /// Ticks in real time until `stop` is set, and then sends everybody away.
    pub fn run(mut self, stop: &AtomicBool, mut log: impl FnMut(&str)) {
        let mut due = Instant::now();
        while !stop.load(Ordering::Relaxed) {
            let is_busy = self.listen() > BUSY_READS;
            let now = Instant::now();
            if now >= due {
                due = if now - due > LONGEST_CATCH_UP { now } else { due } + TICK;
                self.tick();
                self.hall.take_log().for_each(|line| log(&line));
            }
            let spare = due.saturating_duration_since(Instant::now());
            thread::sleep(if is_busy { spare.min(BUSY_NAP) } else { spare });
        }
        self.close();
    }

    pub fn close(mut self) {
        self.hall.close();
        self.see_off();
    }

    fn see_off(&mut self) {
        let send = &mut |to, datagram: &[u8]| self.socket.send(to, datagram);
        for (id, farewell) in self.hall.take_dismissed() {
            let mut buffer = [0; LARGEST_DATAGRAM];
            let payload = say(farewell, &mut buffer);
            (0..FAREWELL_COPIES).for_each(|_| self.gate.send(id, payload, send));
            self.gate.forget(id);
        }
    }
}

fn say(farewell: Farewell, buffer: &mut [u8]) -> &[u8] {
    postcard::to_slice(&Down::Farewell(farewell), buffer).expect("a farewell is short")
}

/// A server on a thread of the game. It ends when this is dropped.
pub struct Hosted {
    pub port: u16,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Hosted {
    pub fn start(config: Config) -> io::Result<Self> {
        let bind = |port| Socket::bind((Ipv4Addr::UNSPECIFIED, port).into());
        let socket = PORTS.map(bind).find(Result::is_ok).unwrap_or_else(|| bind(*PORTS.start()))?;
        let (port, stop) = (socket.address()?.port(), Arc::new(AtomicBool::new(false)));
        let stopped = Arc::clone(&stop);
        let serve = move || Server::on(socket, config).run(&stopped, |_| {});
        let thread = thread::Builder::new().name("server".into()).spawn(serve)?;
        Ok(Self { port, stop, thread: Some(thread) })
    }
}

impl Drop for Hosted {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        // A server that panicked has said so already.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
