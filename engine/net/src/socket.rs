//! A UDP socket that never waits and never fails, on IPv4, IPv6 or both.

use super::address::canonical;
use super::limits::{LARGEST_DATAGRAM, READS_AT_ONCE};
use socket2::{Domain, Type};
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

/// A port that was free on IPv4 may be taken on IPv6.
const FREE_PORT_TRIES: usize = 8;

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

    /// Hands over what has come, up to a limit, and tells how many reads that took.
    pub fn receive(&self, mut take: impl FnMut(SocketAddr, &[u8])) -> usize {
        let mut buffer = [0; LARGEST_DATAGRAM + 1];
        let mut drain = |socket: &UdpSocket| {
            for reads in 0..READS_AT_ONCE {
                match socket.recv_from(&mut buffer) {
                    Ok((length @ ..=LARGEST_DATAGRAM, from)) => take(from, &buffer[..length]),
                    Err(error) if error.kind() == ErrorKind::WouldBlock => return reads,
                    // Windows reports an oversized datagram, and an earlier one's refusal, as errors.
                    Ok(_) | Err(_) => {}
                }
            }
            READS_AT_ONCE
        };
        self.v4.iter().chain(&self.v6).map(&mut drain).sum()
    }
}

fn open(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = socket2::Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(true)?;
    }
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    Ok(socket.into())
}
