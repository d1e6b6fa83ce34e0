//! A UDP socket that does not block, and treats errors as packet loss, on IPv4, IPv6 or both.

use super::address::{canonical, own_addresses};
use super::limits::{MAX_DATAGRAM_BYTES, MAX_READS_PER_POLL};
use socket2::{Domain, SockRef, Type};
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

/// A port that was free on IPv4 may be taken on IPv6.
const FREE_PORT_TRIES: usize = 8;
const MAX_ALIASES: usize = 32;

/// One system socket for each family, as not every system lets one serve both.
pub struct Socket {
    v4: Option<UdpSocket>,
    v6: Option<UdpSocket>,
}

impl Socket {
    /// `[::]` stands for every address of both families, or of the one that the machine has.
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        match canonical(address) {
            address @ SocketAddr::V4(_) => Ok(Self { v4: Some(open(address)?), v6: None }),
            address if address.ip().is_unspecified() => {
                let retries = if address.port() == 0 { FREE_PORT_TRIES } else { 0 };
                let bind = || Self::bind_both(address.port());
                (0..retries).find_map(|_| bind().ok()).map_or_else(bind, Ok)
            }
            address => Ok(Self { v4: None, v6: Some(open(address)?) }),
        }
    }

    fn bind_both(port: u16) -> io::Result<Self> {
        let v4 = open((Ipv4Addr::UNSPECIFIED, port).into())?;
        match open((Ipv6Addr::UNSPECIFIED, v4.local_addr()?.port()).into()) {
            Err(error) if error.kind() == ErrorKind::AddrInUse => Err(error),
            v6 => Ok(Self { v4: Some(v4), v6: v6.ok() }),
        }
    }

    /// A wildcard socket sends from whichever address the system prefers, and a client's firewall
    /// drops a reply from any but the one that it asked. So where the machine has several of one
    /// family, as it usually has with IPv6, this gives a socket on the same port for each.
    pub fn bind_aliases(&self) -> Vec<Self> {
        let (own, mut aliases) = (own_addresses(), Vec::new());
        for wildcard in self.v4.iter().chain(&self.v6) {
            let Ok(bound) = wildcard.local_addr() else { continue };
            let family = own.iter().filter(|ip| ip.is_ipv4() == bound.is_ipv4());
            if bound.ip().is_unspecified() && family.clone().count() > 1 {
                // Where one cannot be bound, the wildcard still receives.
                let alias = |&ip| open_beside(wildcard, (ip, bound.port()).into()).ok();
                aliases.extend(family.filter_map(alias).take(MAX_ALIASES).map(|socket| {
                    let (v4, v6) =
                        if bound.is_ipv4() { (Some(socket), None) } else { (None, Some(socket)) };
                    Self { v4, v6 }
                }));
            }
        }
        aliases
    }

    pub fn allow_broadcast(&self) -> io::Result<()> {
        self.v4.iter().try_for_each(|socket| socket.set_broadcast(true))
    }

    pub fn try_clone(&self) -> io::Result<Self> {
        let [v4, v6] = [&self.v4, &self.v6].map(|it| it.as_ref().map(UdpSocket::try_clone));
        Ok(Self { v4: v4.transpose()?, v6: v6.transpose()? })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.v6.as_ref().or(self.v4.as_ref()).ok_or(ErrorKind::NotConnected)?.local_addr()
    }

    /// A datagram that cannot be sent is one more that was lost.
    pub fn send(&self, to: SocketAddr, datagram: &[u8]) {
        if let Some(socket) = if to.is_ipv4() { &self.v4 } else { &self.v6 } {
            let _ = socket.send_to(datagram, to);
        }
    }

    /// Passes on the waiting datagrams, up to a limit. Gives the number of reads.
    pub fn receive(&self, mut take: impl FnMut(SocketAddr, &[u8])) -> usize {
        let mut buffer = [0; MAX_DATAGRAM_BYTES + 1];
        let mut drain = |socket: &UdpSocket| {
            for reads in 0..MAX_READS_PER_POLL {
                match socket.recv_from(&mut buffer) {
                    Ok((length @ ..=MAX_DATAGRAM_BYTES, from)) => take(from, &buffer[..length]),
                    Err(error) if error.kind() == ErrorKind::WouldBlock => return reads,
                    // Windows reports an oversized datagram, and an earlier one's refusal, as errors.
                    Ok(_) | Err(_) => {}
                }
            }
            MAX_READS_PER_POLL
        };
        self.v4.iter().chain(&self.v6).map(&mut drain).sum()
    }
}

fn open(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = unbound(address)?;
    socket.bind(&address.into())?;
    Ok(socket.into())
}

/// Shares `wildcard`'s port. Reuse is allowed only meanwhile, so no other program can take it later.
fn open_beside(wildcard: &UdpSocket, address: SocketAddr) -> io::Result<UdpSocket> {
    let (wildcard, socket) = (SockRef::from(wildcard), unbound(address)?);
    let allow_reuse =
        |allowed| wildcard.set_reuse_address(allowed).and(socket.set_reuse_address(allowed));
    let bound = allow_reuse(true).and_then(|()| socket.bind(&address.into()));
    allow_reuse(false).and(bound)?;
    Ok(socket.into())
}

fn unbound(address: SocketAddr) -> io::Result<socket2::Socket> {
    let socket = socket2::Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(true)?;
    }
    socket.set_nonblocking(true)?;
    Ok(socket)
}
