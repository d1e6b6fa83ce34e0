//! A UDP socket that never waits and never fails, and the finding of addresses.

use super::limits::{DEFAULT_PORT, LARGEST_DATAGRAM, READS_AT_ONCE};
use super::messages::clean;
use super::wire::Failure;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr, ToSocketAddrs, UdpSocket};

const LONGEST_HOST: usize = 260;

pub struct Socket(UdpSocket);

impl Socket {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        Ok(Self(socket))
    }

    pub fn allow_broadcast(&self) -> io::Result<()> {
        self.0.set_broadcast(true)
    }

    pub fn try_clone(&self) -> io::Result<Self> {
        self.0.try_clone().map(Self)
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }

    /// A datagram that cannot be sent is one more that was lost.
    pub fn send(&self, to: SocketAddr, datagram: &[u8]) {
        let _ = self.0.send_to(datagram, to);
    }

    /// Hands over what has come, up to a limit, and tells how many reads that took.
    pub fn receive(&self, mut take: impl FnMut(SocketAddr, &mut [u8])) -> usize {
        let mut buffer = [0; LARGEST_DATAGRAM + 1];
        for reads in 0..READS_AT_ONCE {
            match self.0.recv_from(&mut buffer) {
                Ok((length @ ..=LARGEST_DATAGRAM, from)) => take(from, &mut buffer[..length]),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return reads,
                // Windows reports an oversized datagram, and an earlier one's refusal, as errors.
                Ok(_) | Err(_) => {}
            }
        }
        READS_AT_ONCE
    }
}

/// Finds `HOST[:PORT]`. It may wait for a name server.
pub fn resolve(host: &str) -> Result<SocketAddr, Failure> {
    let host = host.trim();
    let unknown = || Failure::UnknownHost(clean(host, LONGEST_HOST));
    if let Ok(address) = host.trim_matches(['[', ']']).parse::<IpAddr>() {
        return Ok(SocketAddr::new(address, DEFAULT_PORT));
    }
    let found = match host.contains(':') {
        true => host.to_socket_addrs(),
        false => (host, DEFAULT_PORT).to_socket_addrs(),
    };
    // Servers listen on IPv4 unless they are told otherwise.
    found.map_err(|_| unknown())?.min_by_key(SocketAddr::is_ipv6).ok_or_else(unknown)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_may_leave_out_its_port() {
        for (typed, meant) in [
            (" 10.0.0.7 ", "10.0.0.7:19440"),
            ("10.0.0.7:9", "10.0.0.7:9"),
            ("::1", "[::1]:19440"),
            ("[::1]", "[::1]:19440"),
            ("[::1]:9", "[::1]:9"),
        ] {
            assert_eq!(resolve(typed), Ok(meant.parse().unwrap()));
        }
        assert!(matches!(resolve("10.0.0.7:port"), Err(Failure::UnknownHost(_))));
    }
}
