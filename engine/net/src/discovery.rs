//! Finds games on the local network, by IPv4 broadcast and IPv6 multicast.

use super::address::{Interface, interfaces};
use super::limits::PORTS;
use super::secure::random;
use super::socket::Socket;
use super::wire::cleartext::{Listing, Query};
use ipnet::IpNet;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV6};
use std::time::Duration;

const QUERY_PERIOD: Duration = Duration::from_secs(1);
const FORGET_AFTER: Duration = Duration::from_secs(4);
const MAX_GAMES: usize = 32;
const ALL_NODES: Ipv6Addr = Ipv6Addr::new(0xff02, 0, 0, 0, 0, 0, 0, 1);

#[derive(Clone, Debug)]
pub struct DiscoveredGame {
    pub address: SocketAddr,
    /// Or the version that it runs, if that is another.
    pub listing: Result<Listing, String>,
    pub has_password: bool,
    heard: Duration,
}

impl DiscoveredGame {
    /// One game may answer at several addresses.
    fn is_same_as(&self, other: &Self) -> bool {
        match (&self.listing, &other.listing) {
            (Ok(one), Ok(other)) => one.id == other.id,
            _ => self.address == other.address,
        }
    }
}

pub struct Discovery {
    socket: Socket,
    targets: Vec<SocketAddr>,
    query: Query,
    next_query: Duration,
    games: Vec<DiscoveredGame>,
}

impl Discovery {
    /// Asks this machine, and every network that it is on.
    pub fn on_lan() -> io::Result<Self> {
        let mut targets = Vec::new();
        for Interface { network, index } in interfaces() {
            targets.extend(PORTS.map(|port| match network {
                IpNet::V4(network) => SocketAddr::from((network.broadcast(), port)),
                IpNet::V6(_) => SocketAddrV6::new(ALL_NODES, port, 0, index).into(),
            }));
        }
        targets.extend(PORTS.map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port))));
        targets.sort_unstable();
        targets.dedup();
        let discovery = Self::new(Ipv6Addr::UNSPECIFIED.into(), targets)?;
        discovery.socket.allow_broadcast()?;
        Ok(discovery)
    }

    pub fn new(from: IpAddr, targets: Vec<SocketAddr>) -> io::Result<Self> {
        let (socket, query) = (Socket::bind((from, 0).into())?, Query { nonce: random() });
        Ok(Self { socket, targets, query, next_query: Duration::ZERO, games: Vec::new() })
    }

    /// The games that are there, in the order in which they were found.
    pub fn poll(&mut self, now: Duration) -> &[DiscoveredGame] {
        self.socket.receive(|address, datagram| {
            let Some(reply) = self.query.read_reply(datagram) else { return };
            let has_password = reply.as_ref().is_ok_and(|info| info.has_password);
            let Some(listing) = reply.map(|info| info.listing).transpose() else { return };
            let game = DiscoveredGame { address, listing, has_password, heard: now };
            match self.games.iter().position(|known| known.is_same_as(&game)) {
                Some(index) => {
                    let known = &mut self.games[index];
                    // An IPv4 address is the easier to read out.
                    let address = std::cmp::min_by_key(known.address, address, SocketAddr::is_ipv6);
                    *known = DiscoveredGame { address, ..game };
                }
                None if self.games.len() < MAX_GAMES => self.games.push(game),
                None => {}
            }
        });
        self.games.retain(|game| now < game.heard + FORGET_AFTER);
        if now >= self.next_query {
            self.next_query = now + QUERY_PERIOD;
            let query = self.query.write();
            self.targets.iter().for_each(|&target| self.socket.send(target, &query));
        }
        &self.games
    }
}
