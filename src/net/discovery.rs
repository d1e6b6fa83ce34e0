//! Finds games on the local network, by asking everybody.

use super::limits::PORTS;
use super::socket::Socket;
use super::wire::greeting::{Answer, Listing, Question};
use super::wire::random;
use if_addrs::{IfAddr, Ifv4Addr};
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

const ASK_EVERY: Duration = Duration::from_secs(1);
const FORGET_AFTER: Duration = Duration::from_secs(4);
const MOST_FOUND: usize = 32;

#[derive(Clone, Debug)]
pub struct Found {
    pub address: SocketAddr,
    /// Or the version that it runs, if that is another.
    pub listing: Result<Listing, String>,
    heard: Duration,
}

pub struct Finder {
    socket: Socket,
    targets: Vec<SocketAddr>,
    nonce: u64,
    next_question: Duration,
    found: Vec<Found>,
}

impl Finder {
    /// Asks this machine, and every network that it is on.
    pub fn on_lan() -> io::Result<Self> {
        // An interface need not have been told its broadcast address.
        let hosts = interfaces().map(|it| it.ip | !it.netmask).chain([Ipv4Addr::LOCALHOST]);
        let targets = hosts.flat_map(|host| PORTS.map(move |port| (host, port).into()));
        let finder = Self::asking(Ipv4Addr::UNSPECIFIED, targets.collect())?;
        finder.socket.allow_broadcast()?;
        Ok(finder)
    }

    pub fn asking(from: Ipv4Addr, targets: Vec<SocketAddr>) -> io::Result<Self> {
        let socket = Socket::bind((from, 0).into())?;
        let found = Vec::new();
        Ok(Self { socket, targets, nonce: random(), next_question: Duration::ZERO, found })
    }

    /// The games that are there, in the order in which they were found.
    pub fn poll(&mut self, now: Duration) -> &[Found] {
        self.socket.receive(|address, datagram| {
            let Some(Answer { listing, .. }) = Answer::read(datagram, self.nonce) else { return };
            // A game on this machine answers at each of its addresses.
            let salt =
                |listing: &Result<Listing, String>| listing.as_ref().ok().map(|one| one.salt);
            let is_same = |known: &Found| match salt(&listing) {
                None => known.address == address,
                some => salt(&known.listing) == some,
            };
            match self.found.iter().position(is_same) {
                Some(known) => {
                    (self.found[known].listing, self.found[known].heard) = (listing, now)
                }
                None if self.found.len() < MOST_FOUND => {
                    self.found.push(Found { address, listing, heard: now });
                }
                None => {}
            }
        });
        self.found.retain(|game| now < game.heard + FORGET_AFTER);
        if now >= self.next_question {
            self.next_question = now + ASK_EVERY;
            let question = Question { nonce: self.nonce, proof: None }.write();
            self.targets.iter().for_each(|&target| self.socket.send(target, &question));
        }
        &self.found
    }
}

/// Those at which other machines can reach this one.
pub fn own_addresses() -> Vec<Ipv4Addr> {
    interfaces().map(|interface| interface.ip).collect()
}

fn interfaces() -> impl Iterator<Item = Ifv4Addr> {
    let all = if_addrs::get_if_addrs().unwrap_or_default();
    all.into_iter().filter_map(|interface| match interface.addr {
        IfAddr::V4(address) if !address.ip.is_loopback() => Some(address),
        _ => None,
    })
}
